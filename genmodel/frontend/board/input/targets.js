/** Hit testing for the move tool, whose targets are handles and points. */
/** @import { Board } from "../board.js" */
/** @import { Point } from "../paint/viewport.js" */
/** @import { Handle, Pixels } from "../../common/schema.js" */
/** @typedef {{position: Point, handle?: Handle, index?: number}} Target */
import { HANDLE_RADIUS } from "../paint/marks.js";
import { isClassVisible } from "../paint/plot.js";
import { getRestriction } from "../store/restrictions.js";

export const MOUSE_HIT_RADIUS = 14;
export const TOUCH_HIT_RADIUS = 26;
const DIRECT_HIT_RADIUS = 1.5;
const ISOLATION_RADIUS = 5;

/**
 * Handles come first.
 * @param {Board} board
 * @returns {Target[]}
 */
export function listTargets({ frame, viewport, store }) {
  const { x, y, labels } = store.doc.points;
  const areControlsLocked = getRestriction(store.doc, "controls") !== null;
  const handles = (frame?.over ?? [])
    .filter((mark) => mark.type === "Handle")
    .filter(({ setting }) => !(setting && areControlsLocked));
  if (!store.isEditable) {
    return handles
      .filter(({ setting }) => setting)
      .map((handle) => ({ position: viewport.toScreen(handle.at), handle }));
  }
  const visibleIndices = [...labels.keys()].filter((i) => isClassVisible(frame, labels[i]));
  return [
    ...handles.map((handle) => ({ position: viewport.toScreen(handle.at), handle })),
    ...visibleIndices.map((index) => ({ position: viewport.toScreen([x[index], y[index]]), index })),
  ];
}

/**
 * @param {Board} board
 * @param {Point} position
 * @param {number} hitRadius
 * @returns {Target | undefined}
 */
export function findTarget(board, [u, v], hitRadius) {
  const getDistance = (/** @type {Target | undefined} */ target) =>
    target ? Math.hypot(target.position[0] - u, target.position[1] - v) : Infinity;
  const candidates = listTargets(board)
    .filter((target) => getDistance(target) <= hitRadius)
    .sort((a, b) => getDistance(a) - getDistance(b));
  const handle = candidates.find((target) => target.handle);
  const [point, nextPoint] = candidates.filter((target) => !target.handle);
  if (!handle || !point) return handle ?? point;
  // Distance to a handle is measured to its edge. A direct hit on an isolated point wins even under a handle.
  const isDirectHit =
    getDistance(point) < Math.min(DIRECT_HIT_RADIUS, getDistance(handle)) && getDistance(nextPoint) > ISOLATION_RADIUS;
  return isDirectHit || getDistance(point) < getDistance(handle) - HANDLE_RADIUS ? point : handle;
}

/**
 * Whether a touch at `position` hits a handle or an editable image.
 * @param {Board} board
 * @param {Point} position
 */
export function isDraggableAt(board, position) {
  const [x, y] = board.viewport.toData(position);
  const containsPosition = (/** @type {Pixels} */ { corner: [left, top], side }) =>
    x >= left && x <= left + side && y <= top && y >= top - side;
  const isOnImage = board.frame?.over.some((mark) => mark.type === "Pixels" && mark.setting && containsPosition(mark));
  return isOnImage || Boolean(findTarget(board, position, TOUCH_HIT_RADIUS)?.handle);
}
