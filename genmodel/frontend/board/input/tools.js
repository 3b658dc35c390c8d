/** The tools. Each begins a stroke at a screen position, and returns the handler for pointer moves. */
/** @import { Board } from "../board.js" */
/** @import { Point } from "../paint/viewport.js" */
/** @import { Handle, Pixels } from "../../common/schema.js" */
/** @typedef {(position: Point) => void} Stroke */
/** @typedef {(board: Board, start: Point, options: {hitRadius: number, label: number}) => Stroke | null} Tool */
import { computeSegmentDistance, zoomView } from "../paint/viewport.js";
import { appendPoints, filterPoints, translatePoints } from "../store/points.js";
import { findTarget } from "./targets.js";

export const BRUSH_RADIUS = 26;

/**
 * @param {Board} board
 * @param {Point[]} positions
 * @param {number} label
 */
function addPoints(board, positions, label) {
  const { viewport, spec, store } = board;
  const capacity = spec.limits.points - store.doc.points.x.length;
  if (capacity < positions.length) board.showNotice(spec.messages.full);
  const visiblePositions = positions.filter((position) => viewport.containsPosition(position)).slice(0, capacity);
  const newPoints = visiblePositions.map((position) => viewport.roundToPixel(viewport.toData(position)));
  if (newPoints.length)
    store.setPoints(
      appendPoints(store.doc.points, newPoints, label, Number(store.doc.settings.holdout ?? 0)),
      viewport.visible,
    );
}

/** @type {Tool} */
function beginSpray(board, start, { label }) {
  const sprayPoints = (/** @type {Point} */ [u, v], /** @type {number} */ count) => {
    const positions = Array.from({ length: count }, () => {
      const [radius, angle] = [BRUSH_RADIUS * Math.sqrt(Math.random()), 2 * Math.PI * Math.random()];
      return /** @type {Point} */ ([u + radius * Math.cos(angle), v + radius * Math.sin(angle)]);
    });
    addPoints(board, positions, label);
  };
  let [lastPosition, lastTime] = [start, performance.now()];
  sprayPoints(start, 4);
  return (position) => {
    const distance = Math.hypot(position[0] - lastPosition[0], position[1] - lastPosition[1]);
    // Throttle, so that a 1,000 Hz mouse adds points no faster than a slower one.
    if (distance < 6 && performance.now() - lastTime < 12) return;
    sprayPoints(position, Math.min(3, 1 + Math.floor(distance / 20)));
    [lastPosition, lastTime] = [position, performance.now()];
  };
}

/** @type {Tool} */
function beginAdd(board, start, { label }) {
  const index = board.store.doc.points.x.length;
  addPoints(board, [start], label);
  return board.store.hasUnfinishedEdit ? dragPoints(board, start, (i) => i === index) : null;
}

/** @type {Tool} */
function beginErase(board, start) {
  let lastPosition = start;
  /** @type {Stroke} */
  const eraseTo = (position) => {
    const { viewport, store } = board;
    const { points } = store.doc;
    const remaining = filterPoints(
      points,
      (i) =>
        computeSegmentDistance(viewport.toScreen([points.x[i], points.y[i]]), lastPosition, position) > BRUSH_RADIUS,
    );
    if (remaining !== points) store.setPoints(remaining, viewport.visible);
    lastPosition = position;
  };
  eraseTo(start);
  return eraseTo;
}

/**
 * @param {Board} board
 * @param {Point} start
 * @param {(index: number) => boolean} isSelected
 * @returns {Stroke}
 */
function dragPoints({ viewport, store }, start, isSelected) {
  const { points } = store.doc;
  const from = viewport.toData(start);
  return (position) => {
    const to = viewport.toData(viewport.clampPosition(position));
    const offset = viewport.roundToPixel([to[0] - from[0], to[1] - from[1]]);
    store.setPoints(offset[0] || offset[1] ? translatePoints(points, offset, isSelected) : points, viewport.visible);
  };
}

/**
 * @param {Board} board
 * @param {Handle} handle
 * @param {Point} start
 * @returns {Stroke}
 */
function dragHandle(board, { at, moves, setting, origin = null, along, other_axis, scale = 1 }, start) {
  const { viewport, store } = board;
  const { labels } = store.doc.points;
  if (!setting) return dragPoints(board, start, (i) => labels[i] === moves);
  const from = viewport.toData(start);
  return (position) => {
    const to = viewport.toData(viewport.clampPosition(position));
    const [x, y] = at.map((value, axis) => value + to[axis] - from[axis] - (origin?.[axis] ?? 0));
    if (other_axis) {
      // The handles are on the ellipse's axes as drawn, so y is converted to the units of x, and back.
      const [unitX, unitY] = viewport.unitsPerPixel;
      const matrix = computeEllipseMatrix(x / scale, (y / scale) * (unitX / unitY), other_axis, unitX);
      const sigma = matrix.map((entry, power) => Number((entry * (unitY / unitX) ** power).toPrecision(4)));
      board.setSetting(setting, sigma);
    } else board.setSetting(setting, along ? viewport.roundToPixel([x, y])[0] : viewport.roundToPixel([x, y]));
  };
}

/**
 * Return [xx, xy, yy] for the ellipse with semi-axis (x, y). Axes are clamped, so rounding cannot make it singular.
 * @param {number} x
 * @param {number} y
 * @param {number} otherLength of the other semi-axis
 * @param {number} minLength
 */
function computeEllipseMatrix(x, y, otherLength, minLength) {
  const [angle, length] = [Math.atan2(y, x), Math.max(Math.hypot(x, y), otherLength / 20, minLength)];
  const [c, s, a, b] = [Math.cos(angle), Math.sin(angle), length ** 2, Math.max(otherLength, length / 20) ** 2];
  return [a * c * c + b * s * s, (a - b) * c * s, a * s * s + b * c * c];
}

/**
 * @param {Board} board
 * @param {Pixels} image
 * @param {Point} start
 * @returns {Stroke | null}
 */
function togglePixels({ viewport, store }, { corner, side, values, setting }, start) {
  const count = Math.sqrt(values.length);
  const findCellIndex = (/** @type {Point} */ position) => {
    const [x, y] = viewport.toData(position);
    const [column, row] = [x - corner[0], corner[1] - y].map((offset) => Math.floor((offset / side) * count));
    return [column, row].every((index) => index >= 0 && index < count) ? row * count + column : null;
  };
  const startIndex = findCellIndex(start);
  if (!setting || startIndex === null) return null;
  const bits = [...String(store.doc.settings[setting] ?? values.join(""))];
  const bit = bits[startIndex] === "1" ? "0" : "1";
  let lastPosition = start;
  /** @type {Stroke} */
  const paintTo = (position) => {
    // Interpolate, because a fast stroke skips cells between pointer events.
    const steps = Math.ceil(Math.hypot(position[0] - lastPosition[0], position[1] - lastPosition[1]) / 3) || 1;
    for (let step = 1; step <= steps; step++) {
      const cell = findCellIndex([
        lastPosition[0] + ((position[0] - lastPosition[0]) * step) / steps,
        lastPosition[1] + ((position[1] - lastPosition[1]) * step) / steps,
      ]);
      if (cell !== null) bits[cell] = bit;
    }
    lastPosition = position;
    store.setSettings({ [setting]: bits.join("") });
  };
  paintTo(start);
  return paintTo;
}

/** @type {Tool} */
function beginMove(board, start, { hitRadius }) {
  const image = board.frame?.over.find((mark) => mark.type === "Pixels" && mark.setting);
  if (image?.type === "Pixels") return togglePixels(board, image, start);
  const target = findTarget(board, start, hitRadius);
  if (!target) return null;
  return target.handle ? dragHandle(board, target.handle, start) : dragPoints(board, start, (i) => i === target.index);
}

/** @type {Tool} */
function beginPan({ viewport, store, spec, homeView }, start) {
  if (!spec.has_axes) return null;
  const { visible } = viewport;
  return (position) => store.setView(zoomView(visible, homeView, 1, viewport.toData(start), viewport.toData(position)));
}

/** @type {Tool} */
function beginProbe({ viewport, store }, start) {
  /** @type {Stroke} */
  const moveProbe = (position) =>
    store.setSettings({
      probe: viewport.roundToPixel(viewport.toData(viewport.clampPosition(position))),
      panel: "probe",
    });
  moveProbe(start);
  return moveProbe;
}

/** @type {Record<string, Tool>} */
export const TOOLS = {
  spray: beginSpray,
  add: beginAdd,
  move: beginMove,
  erase: beginErase,
  pan: beginPan,
  probe: beginProbe,
};
