/** Renders the brush outline, the keyboard crosshair and the tooltip at the pointer. */
/** @import { Board } from "../board.js" */
/** @import { InputController } from "../input/input_controller.js" */
/** @import { PosteriorTooltip } from "../../common/schema.js" */
/** @import { Point } from "./viewport.js" */
import { findElement, setText } from "../../common/dom.js";
import { findTarget, MOUSE_HIT_RADIUS } from "../input/targets.js";
import { BRUSH_RADIUS } from "../input/tools.js";
import { evaluateQuadratic } from "./shading.js";

/** In the subplots that the pointer is not in, so that the brush is not mistaken for a contour. */
const MIRRORED_BRUSH_OPACITY = 0.3;

/**
 * @param {Board} board
 * @param {InputController} controller
 */
export function renderCursor(board, controller) {
  const { position } = controller;
  const { frame, viewport, plot } = board;
  const subplotIndex = controller.isKeyboardInput ? 0 : Math.min(board.activeSubplotIndex, viewport.offsets.length - 1);
  const tooltip = findElement(board.root, ".gm-tooltip", HTMLElement);
  const posteriors = frame?.tooltip && (frame.subplots[subplotIndex]?.tooltip ?? frame.tooltip);
  tooltip.hidden = !position || !posteriors || controller.isStroking || board.engine.isStale;
  if (!position) return;

  const subplotPositions = viewport.offsets.map(([du, dv]) => [position[0] + du, position[1] + dv]);
  if (posteriors && !tooltip.hidden) {
    const [u, v] = subplotPositions[subplotIndex];
    setText(tooltip, formatTooltip(posteriors, viewport.toData(position)));
    const corner = [Math.max(0, Math.min(u - 60, plot.canvas.width - 130)), v + (v < 70 ? 32 : -54)];
    tooltip.style.translate = corner.map((length) => `${length * plot.zoom}px`).join(" ");
  }
  board.canvas.style.cursor = getCursorStyle(board, controller, position);
  // A stroke that has left its subplot must not appear to be in the next one.
  if (subplotPositions.length > 1 && !viewport.containsPosition(position)) return;
  for (const [i, subplotPosition] of subplotPositions.entries())
    paintCursor(board, controller, subplotPosition, i === subplotIndex ? 1 : MIRRORED_BRUSH_OPACITY);
}

/**
 * @param {Board} board
 * @param {InputController} controller
 * @param {number[]} position
 * @param {number} brushOpacity
 */
function paintCursor(board, controller, [u, v], brushOpacity) {
  const [{ tool }, { canvas }] = [controller, board.plot];
  const { context } = canvas;
  if (tool === "spray" || tool === "erase") {
    context.beginPath();
    context.arc(u, v, BRUSH_RADIUS, 0, 2 * Math.PI);
    if (tool === "erase") canvas.strokePath("ink", 1.5, "dotted", brushOpacity);
    else canvas.strokePath(board.spec.appearance.classes[controller.activeClass].colour, 2, "solid", brushOpacity);
  }
  if (controller.isKeyboardInput) {
    context.beginPath();
    context.rect(u - 16, v, 32, 0);
    context.rect(u, v - 16, 0, 32);
    canvas.strokePath("paper", 4);
    canvas.strokePath("ink", controller.isStroking ? 3 : 1.5);
  }
}

/**
 * @param {Board} board
 * @param {InputController} controller
 * @param {Point} position
 */
function getCursorStyle(board, controller, position) {
  if (controller.tool === "pan") return "grab";
  if (controller.tool !== "move") return "crosshair";
  return controller.isStroking || findTarget(board, position, MOUSE_HIT_RADIUS) ? "grab" : "default";
}

/**
 * @param {PosteriorTooltip} tip
 * @param {Point} point
 */
function formatTooltip({ centre, terms, labels }, [x, y]) {
  const scores = terms.map((each) => evaluateQuadratic(each, x - centre[0], y - centre[1]));
  const maxScore = Math.max(...scores.slice(0, labels.length));
  const posterior = 1 / scores.reduce((total, score) => total + Math.exp(score - maxScore), 0);
  const label = labels[scores.indexOf(maxScore)];
  // Never round a posterior to 0 or 1.
  if (posterior > 0.999) return `${label} > 0.999`;
  if (posterior < 0.001) return `${label} < 0.001`;
  return `${label} = ${posterior.toFixed(3)}`;
}
