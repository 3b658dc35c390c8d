/**
 * Maps between a plot's marks and highlight keys, which `ui/highlight.py` and `ui/confusion.py` write:
 * "weights", "bias", "mean" and "covariance" with an optional ":class", and "cell:true class:predicted class".
 */
/** @import { Appearance, Arrow, Line, Mark, Points, Rings } from "../../common/schema.js" */
/** @import { Point, Viewport } from "../paint/viewport.js" */
/** @typedef {{key: string, mark: Mark}} Part */
import { decodePath } from "../paint/paths.js";
import { computeSegmentDistance } from "../paint/viewport.js";

const MIN_BOUNDARY_WIDTH = 2;
const NORMAL_LENGTH_PIXELS = 60;
const SUBSCRIPTS = "₁₂₃₄₅₆";

/**
 * A key without a class matches that symbol of every class.
 * @param {string} first
 * @param {string} second
 */
export function areKeysLinked(first, second) {
  return first === second || first.startsWith(`${second}:`) || second.startsWith(`${first}:`);
}

/**
 * Return the marks that stand for a symbol, with their keys.
 * @param {Mark[]} marks
 * @param {Appearance} appearance
 * @returns {Part[]}
 */
export function listParts(marks, { classes }) {
  const getClassIndex = (/** @type {string} */ colour) => classes.findIndex((style) => style.colour === colour);
  return marks.flatMap((/** @type {Mark} */ mark) => {
    let key = null;
    if (mark.type === "Handle" && mark.shape === "plus") key = `mean:${getClassIndex(mark.colour)}`;
    else if (mark.type === "Rings") key = `covariance:${getClassIndex(mark.colour)}`;
    else if (mark.type === "Arrow" && mark.label === "w") key = "weights";
    else if (mark.type === "Line" && isModelBoundary(mark)) key = "bias";
    return key ? [{ key, mark }] : [];
  });
}

/** Other classifiers' boundaries are coloured, dashed or thin. @param {Line} line */
function isModelBoundary({ colour, dash = "solid", width }) {
  return colour === "ink" && dash === "solid" && width >= MIN_BOUNDARY_WIDTH;
}

/**
 * Return the marks to paint for `key`. A mean or a w that has no mark of its own is derived from the other marks.
 * @param {string} key
 * @param {Mark[]} marks
 * @param {Appearance} appearance
 * @param {Viewport} viewport
 * @returns {Mark[]}
 */
export function selectMarks(key, marks, appearance, viewport) {
  const parts = listParts(marks, appearance);
  const filterMarks = (/** @type {string} */ each) =>
    parts.filter((part) => areKeysLinked(part.key, each)).map(({ mark }) => mark);
  const selected = filterMarks(key);
  if (selected.length) return selected;
  if (key === "weights") {
    const boundaries = filterMarks("bias");
    return boundaries.length ? [...boundaries, ...createNormal(boundaries[0], marks, viewport)] : [];
  }
  if (!key.startsWith("mean")) return [];
  return /** @type {Rings[]} */ (filterMarks(key.replace("mean", "covariance"))).map(({ centre, colour }) => {
    const subscript = SUBSCRIPTS[appearance.classes.findIndex((style) => style.colour === colour)] ?? "";
    return { type: "Handle", at: centre, colour, shape: "plus", label: `μ${subscript}` };
  });
}

/**
 * Return an arrow along w from the middle of `boundary`, if the shading shows a linear z.
 * @param {Mark} boundary
 * @param {Mark[]} marks
 * @param {Viewport} viewport
 * @returns {Arrow[]}
 */
function createNormal(boundary, marks, { unitsPerPixel }) {
  const shading = marks.find((mark) => mark.type === "Shade");
  if (!shading || boundary.type !== "Line" || boundary.paths.length !== 1) return [];
  const [xx, xy, yy, wx, wy] = shading.terms;
  if (xx || xy || yy || !(wx || wy)) return [];
  const path = decodePath(boundary.paths[0]);
  const [x, y] = [0, 1].map((axis) => (path[axis] + path[path.length - 2 + axis]) / 2);
  const scale = NORMAL_LENGTH_PIXELS / Math.hypot(wx / unitsPerPixel[0], wy / unitsPerPixel[1]);
  return [{ type: "Arrow", start: [x, y], end: [x + scale * wx, y + scale * wy], label: "w" }];
}

/**
 * Return each point's cell of the confusion matrix, or no cell at all if `predictions` is for other points.
 * @param {Points} points
 * @param {Uint8Array} predictions
 */
export function listCellKeys({ labels }, predictions) {
  return predictions.length === labels.length ? labels.map((label, i) => `cell:${label}:${predictions[i]}`) : [];
}

/**
 * Return the distance in pixels from `position` to the centre of a handle, or to the nearest line of another mark.
 * @param {Mark} mark
 * @param {Point} position
 * @param {Viewport} viewport
 */
export function computeMarkDistance(mark, position, viewport) {
  if (mark.type === "Handle") {
    const [u, v] = viewport.toScreen(mark.at);
    return Math.hypot(u - position[0], v - position[1]);
  }
  let distance = Infinity;
  for (const polyline of listPolylines(mark)) {
    const vertices = polyline.map((point) => viewport.toScreen(point));
    for (let i = 1; i < vertices.length; i++)
      distance = Math.min(distance, computeSegmentDistance(position, vertices[i - 1], vertices[i]));
  }
  return distance;
}

/**
 * @param {Mark} mark
 * @returns {Point[][]}
 */
function listPolylines(mark) {
  if (mark.type === "Arrow") return [[mark.start, mark.end]];
  if (mark.type === "Rings") return mark.radii.map((radius) => sampleContour(mark, radius));
  if (mark.type !== "Line") return [];
  return mark.paths
    .map(decodePath)
    .map((xy) => Array.from({ length: xy.length / 2 }, (_, i) => [xy[2 * i], xy[2 * i + 1]]));
}

/**
 * @param {Rings} contours
 * @param {number} radius
 * @returns {Point[]}
 */
function sampleContour({ centre, axes: [a, b] }, radius, segmentCount = 48) {
  return Array.from({ length: segmentCount + 1 }, (_, i) => {
    const angle = (2 * Math.PI * i) / segmentCount;
    const [cosine, sine] = [radius * Math.cos(angle), radius * Math.sin(angle)];
    return [centre[0] + cosine * a[0] + sine * b[0], centre[1] + cosine * a[1] + sine * b[1]];
  });
}
