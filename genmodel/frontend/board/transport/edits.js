/** Expresses a change of points as one edit, so that only the edit is sent. `engine/edits.py` applies it. */
/** @import { Draw, Points } from "../../common/schema.js" */
import { hasPrefix } from "../store/points.js";

/** @typedef {NonNullable<Draw["edit"]>} Edit */

/**
 * @param {Points} before
 * @param {Points} after
 * @returns {Edit | null} null if no single edit turns `before` into `after`
 */
export function diffPoints(before, after) {
  if (after.x.length > before.x.length) return diffAdded(before, after);
  if (after.x.length < before.x.length) return diffErased(before, after);
  return after.labels === before.labels && after.held_out === before.held_out ? diffMoved(before, after) : null;
}

/** @type {typeof diffPoints} */
function diffAdded(before, after) {
  if (!hasPrefix(after, before)) return null;
  const [x, y, labels, held_out] = [after.x, after.y, after.labels, after.held_out].map((list) =>
    list.slice(before.x.length),
  );
  return { type: "Added", points: { x, y, labels, held_out } };
}

/** @type {typeof diffPoints} */
function diffErased(before, after) {
  const indices = [];
  for (let i = 0; i < before.x.length; i++) {
    const j = i - indices.length;
    const hasSamePosition = after.x[j] === before.x[i] && after.y[j] === before.y[i];
    if (!hasSamePosition || after.labels[j] !== before.labels[i] || after.held_out[j] !== before.held_out[i])
      indices.push(i);
  }
  return before.x.length - indices.length === after.x.length ? { type: "Erased", indices } : null;
}

/** @type {typeof diffPoints} */
function diffMoved(before, after) {
  const hasMoved = (/** @type {unknown} */ _, /** @type {number} */ i) =>
    after.x[i] !== before.x[i] || after.y[i] !== before.y[i];
  const [first, last] = [after.x.findIndex(hasMoved), after.x.findLastIndex(hasMoved)];
  if (first < 0) return null;
  if (first === last) return { type: "MovedPoint", index: first, to: [after.x[first], after.y[first]] };
  const [label, dx, dy] = [after.labels[first], after.x[first] - before.x[first], after.y[first] - before.y[first]];
  const tolerance = 1e-6 * (Math.abs(dx) + Math.abs(dy));
  const isWholeClass = after.labels.every((each, i) => {
    const weight = each === label ? 1 : 0;
    return (
      Math.abs(after.x[i] - before.x[i] - weight * dx) + Math.abs(after.y[i] - before.y[i] - weight * dy) <= tolerance
    );
  });
  return isWholeClass ? { type: "MovedClass", label, step: [dx, dy] } : null;
}
