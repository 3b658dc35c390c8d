/** Mouse, touch and pen on the plot. One pointer uses the tool; two zoom and pan. */
/** @import { Board } from "../board.js" */
/** @import { Point } from "../paint/viewport.js" */
/** @import { InputController } from "./input_controller.js" */
import { zoomView } from "../paint/viewport.js";
import { isDraggableAt, MOUSE_HIT_RADIUS, TOUCH_HIT_RADIUS } from "./targets.js";

const SPRAY_REPEAT_MS = 70;
const WHEEL_DEBOUNCE_MS = 200;
/** A second touch within this time starts a pinch, and cancels the first touch's stroke. */
const PINCH_WINDOW_MS = 500;
const RIGHT_BUTTON = 2;
/** The middle button, and a pen's eraser. @type {Record<number, string>} */
const TOOL_BY_BUTTON = { 1: "pan", 5: "erase" };

/**
 * @param {Board} board
 * @param {InputController} controller
 */
export function listenToPointers(board, controller) {
  const { canvas } = board;
  if (board.isGuest) board.root.tabIndex = -1;
  /** @type {Map<number, Point>} */
  const activePointers = new Map();
  /** @type {(() => void) | null} */
  let updatePinch = null;
  let isSpraying = false;
  let lastPointerType = "";
  let pressedAt = 0;
  let sprayTimer = 0;
  let wheelTimer = 0;

  /** Repeat the spray while the pointer is held still. */
  const scheduleSprayRepeat = () => {
    clearTimeout(sprayTimer);
    if (!isSpraying || !controller.isStroking) return;
    sprayTimer = setTimeout(() => {
      controller.moveTo(controller.position);
      scheduleSprayRepeat();
    }, SPRAY_REPEAT_MS);
  };

  const releasePointers = () => {
    activePointers.clear();
    updatePinch = null;
    isSpraying = false;
    controller.endStroke();
  };

  // Only the keyboard focuses the canvas. Otherwise a mouse user's shortcut would show the keyboard help.
  canvas.onmousedown = (event) => event.preventDefault();

  /** Palm rejection: ignore other pointer types while one is down. @param {PointerEvent} event */
  const isOtherPointerType = (event) => activePointers.size > 0 && event.pointerType !== lastPointerType;

  canvas.onpointerdown = (event) => {
    if (isOtherPointerType(event)) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (board.isGuest) board.root.focus({ preventScroll: true }); // or the host page would get the keys
    if (!activePointers.size) board.activateSubplotAt(event);
    const position = board.getPointerPosition(event);
    lastPointerType = event.pointerType;
    const opensMenu = event.button === RIGHT_BUTTON || event.ctrlKey; // Ctrl+click opens it on macOS
    if (opensMenu || !board.viewport.containsPosition(position)) return;
    canvas.setPointerCapture(event.pointerId);
    activePointers.set(event.pointerId, position);
    if (activePointers.size === 1) {
      const tool = TOOL_BY_BUTTON[event.button] ?? controller.tool;
      controller.beginStroke(position, event.pointerType === "touch" ? TOUCH_HIT_RADIUS : MOUSE_HIT_RADIUS, tool);
      pressedAt = event.timeStamp;
      isSpraying = tool === "spray";
      scheduleSprayRepeat();
    } else if (board.spec.has_axes) {
      if (event.timeStamp - pressedAt < PINCH_WINDOW_MS) controller.cancelStroke();
      else controller.endStroke();
      updatePinch = startPinch(board, activePointers);
    }
  };

  canvas.onpointermove = (event) => {
    if (isOtherPointerType(event)) return;
    const hasMissedRelease = activePointers.has(event.pointerId) && event.pointerType === "mouse" && !event.buttons;
    if (hasMissedRelease) releasePointers();
    // A stroke stays in the subplot in which it began.
    if (!activePointers.size) board.activateSubplotAt(event);
    if (activePointers.has(event.pointerId)) activePointers.set(event.pointerId, board.getPointerPosition(event));
    if (updatePinch) return updatePinch();
    controller.moveTo(board.getPointerPosition(event));
    scheduleSprayRepeat();
  };

  for (const name of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
    canvas.addEventListener(name, (event) => {
      if (!activePointers.has(event.pointerId)) return;
      // A cancelled pointer means that the touch has become a scroll.
      if (name === "pointercancel" && (board.isGuest || !board.spec.is_playground)) controller.cancelStroke();
      releasePointers();
    });
  }

  // In a lesson a touch scrolls the page, unless it starts on a draggable target.
  canvas.addEventListener(
    "touchstart",
    (event) =>
      (event.touches.length > 1 || isDraggableAt(board, board.getPointerPosition(event.touches[0]))) &&
      event.preventDefault(),
    { passive: false },
  );

  // A context menu suppresses pointerup. A long press continues the spray, and must not open the menu.
  canvas.oncontextmenu = (event) => (lastPointerType === "mouse" ? releasePointers() : event.preventDefault());

  canvas.onpointerleave = (event) => isOtherPointerType(event) || controller.moveTo(null);

  // A plain wheel scrolls the page, so that the axes never move by accident.
  canvas.onwheel = (event) => {
    if (!event.ctrlKey && !event.metaKey && controller.tool !== "pan") return;
    event.preventDefault();
    if (controller.isStroking) return;
    board.activateSubplotAt(event);
    board.zoomBy(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 150), board.getPointerPosition(event));
    clearTimeout(wheelTimer);
    wheelTimer = setTimeout(() => controller.isStroking || controller.endStroke(), WHEEL_DEBOUNCE_MS);
  };
}

/**
 * @param {Board} board
 * @param {Map<number, Point>} activePointers
 */
function startPinch({ viewport, store, homeView }, activePointers) {
  const { visible } = viewport;
  const measurePinch = () => {
    const [[u0, v0], [u1, v1]] = activePointers.values();
    return { midpoint: viewport.toData([(u0 + u1) / 2, (v0 + v1) / 2]), distance: Math.hypot(u1 - u0, v1 - v0) || 1 };
  };
  const start = measurePinch();
  return () => {
    const current = measurePinch();
    store.setView(zoomView(visible, homeView, current.distance / start.distance, start.midpoint, current.midpoint));
  };
}
