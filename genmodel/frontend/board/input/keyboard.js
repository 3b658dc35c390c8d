/** A keyboard-driven cursor with the same operations as a pointer. */
/** @import { Board } from "../board.js" */
/** @import { Point } from "../paint/viewport.js" */
/** @import { InputController } from "./input_controller.js" */
import { listTargets, MOUSE_HIT_RADIUS } from "./targets.js";

/** @type {Record<string, Point>} */
const ARROW_DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [STEP_PIXELS, LONG_STEP_PIXELS] = [8, 40];
const EXACT_HIT_RADIUS = 0.001;

/**
 * @param {Board} board
 * @param {InputController} controller
 */
export function listenToKeys(board, controller) {
  let targetIndex = -1;
  /** After N, Enter selects exactly the target under the cursor, however close its neighbours are. */
  let hitRadius = MOUSE_HIT_RADIUS;

  /** @param {Point} cursor */
  const toggleStroke = (cursor) => {
    if (controller.isStroking) return controller.endStroke();
    controller.beginStroke(cursor, hitRadius);
    const isDragTool = ["move", "pan"].includes(controller.tool) && board.spec.has_axes;
    if (!isDragTool) controller.endStroke();
  };

  /** @param {boolean} backwards */
  const selectNextTarget = (backwards) => {
    const visibleTargets = listTargets(board).filter(({ position }) => board.viewport.containsPosition(position));
    const lastIndex = visibleTargets.length - 1;
    if (backwards) targetIndex = targetIndex > 0 ? Math.min(targetIndex - 1, lastIndex) : lastIndex;
    else targetIndex = targetIndex < lastIndex ? targetIndex + 1 : 0;
    return visibleTargets[targetIndex]?.position;
  };

  board.canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { viewport } = board;
    const cursor = controller.position ?? viewport.toScreen(viewport.centre);
    const direction = ARROW_DIRECTIONS[event.key];
    if (direction) {
      const step = event.shiftKey ? LONG_STEP_PIXELS : STEP_PIXELS;
      controller.moveTo(
        viewport.clampPosition([cursor[0] + step * direction[0], cursor[1] + step * direction[1]]),
        true,
      );
      hitRadius = MOUSE_HIT_RADIUS;
    } else if (event.key.toLowerCase() === "n" && !controller.isStroking) {
      controller.moveTo(selectNextTarget(event.shiftKey) ?? cursor, true);
      hitRadius = EXACT_HIT_RADIUS;
    } else if (event.key === "Enter" || event.key === " ") {
      toggleStroke(cursor);
      controller.moveTo(cursor, true);
      hitRadius = MOUSE_HIT_RADIUS;
    } else if (event.key === "Escape") controller.cancelStroke();
    else return;
    event.preventDefault();
  };
  board.canvas.onblur = () => {
    controller.endStroke();
    controller.moveTo(null);
  };
}
