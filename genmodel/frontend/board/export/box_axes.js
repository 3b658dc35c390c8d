/** Paints the grid, the ticks and the axis names of the 3-D view. */
/** @import { Canvas } from "../paint/canvas.js" */
/** @import { Projection, Vector } from "./projection.js" */
import { computeTicks } from "../paint/axes.js";
import { tracePath } from "./projection.js";

const MAX_TICK_COUNT = 5;
const TICK_OFFSET = 13;
const NAME_OFFSET = 32;

/**
 * Paint the grid of the two far walls.
 * @param {Canvas} canvas
 * @param {Projection} projection
 */
export function paintBox(canvas, projection) {
  const { axes } = projection;
  const farCorner = sortCornersByDepth(projection)[3];
  for (const wallAxis of [0, 1]) {
    const createPoint = (/** @type {number} */ value, /** @type {number} */ z) =>
      /** @type {Vector} */ ([...farCorner.with(wallAxis, value), z]);
    const listGridValues = (/** @type {number} */ axis) =>
      computeTicks(...axes[axis].range, MAX_TICK_COUNT).map(([value]) => value);
    const lines = [
      ...[...axes[wallAxis].range, ...listGridValues(wallAxis)].map((value) =>
        axes[2].range.map((z) => createPoint(value, z)),
      ),
      ...listGridValues(2).map((z) => axes[wallAxis].range.map((value) => createPoint(value, z))),
    ];
    for (const line of lines) {
      tracePath(canvas, projection, line);
      canvas.strokePath("ink", 0.7, "solid", 0.2);
    }
  }
}

/**
 * Label the two near edges of the floor, and the leftmost vertical edge.
 * @param {Canvas} canvas
 * @param {Projection} projection
 */
export function paintBoxLabels(canvas, projection) {
  const corners = sortCornersByDepth(projection);
  const getScreenX = (/** @type {number[]} */ [x, y]) => projection.toScreen([x, y, 0])[0];
  const [leftCorner] = corners.toSorted((a, b) => getScreenX(a) - getScreenX(b));
  for (const axis of [0, 1, 2]) paintEdgeLabels(canvas, projection, axis, axis === 2 ? leftCorner : corners[0]);
}

/** From the nearest to the farthest. @param {Projection} projection */
function sortCornersByDepth(projection) {
  return projection.floorCorners.sort((a, b) => projection.computeDepth(...a) - projection.computeDepth(...b));
}

/**
 * @param {Canvas} canvas
 * @param {Projection} projection
 * @param {number} axis
 * @param {number[]} corner of the floor, at one end of the edge
 */
function paintEdgeLabels(canvas, projection, axis, corner) {
  const { range, title, showticklabels = true } = projection.axes[axis];
  const toScreen = (/** @type {number} */ value) =>
    projection.toScreen(/** @type {Vector} */ ([...corner, 0].with(axis, value)));
  const [[u0, v0], [u1, v1]] = range.map(toScreen);
  const length = Math.hypot(u1 - u0, v1 - v0);
  if (length < NAME_OFFSET) return; // the axis points at the camera
  const angle = axis === 2 ? -Math.PI / 2 : Math.atan((v1 - v0) / (u1 - u0));
  const [normalU, normalV] = axis === 2 ? [-1, 0] : [-Math.sin(angle), Math.cos(angle)];
  const ticks = showticklabels ? computeTicks(...range, Math.min(MAX_TICK_COUNT, length / 30)) : [];
  // A label's half-width adds to its offset, so that it clears the edge.
  const extent = (Math.abs(normalU) * Math.max(0, ...ticks.map(([, label]) => canvas.measureText(label)))) / 2;
  for (const [value, label] of ticks) {
    const [u, v] = toScreen(value);
    const offset = TICK_OFFSET + extent;
    canvas.drawText(label, u + normalU * offset, v + normalV * offset, { size: 12, colour: "muted" });
  }
  const nameOffset = ticks.length ? NAME_OFFSET + 1.5 * extent : TICK_OFFSET;
  const name = new DOMParser().parseFromString(title.text, "text/html").body.textContent ?? ""; // escaped for Plotly
  canvas.context.save();
  canvas.context.translate((u0 + u1) / 2 + normalU * nameOffset, (v0 + v1) / 2 + normalV * nameOffset);
  canvas.context.rotate(angle);
  canvas.drawText(canvas.truncateText(name, Math.max(length, 120)), 0, 0);
  canvas.context.restore();
}
