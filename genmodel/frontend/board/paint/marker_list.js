/** Converts marks and points to groups of markers. */
/** @import { Marker } from "./canvas.js" */
/** @import { ClassStyle, Mark, Points } from "../../common/schema.js" */
import { decodeBase64 } from "./base64.js";

/**
 * @typedef {object} StyledPoints
 * @property {Points} points
 * @property {(ClassStyle | null)[]} styles only classes with a style are shown
 * @property {number} size
 * @property {number} testOpacity of the test set's hollow markers
 */
/** @typedef {{marker: Marker, xy: ArrayLike<number>}} MarkerGroup */

const MAX_LARGE_MARKER_COUNT = 1500;
const [LARGE_POINT_SIZE, SMALL_POINT_SIZE] = [3.8, 2.2];
const FADED_TEST_OPACITY = 0.5;

/**
 * A test set that outnumbers the training set is faded, so that the points behind the fit stay visible.
 * @param {Points} points
 * @param {StyledPoints["styles"]} styles
 * @param {number} markerScale
 * @returns {StyledPoints}
 */
export function stylePoints(points, styles, markerScale) {
  const size = points.x.length > MAX_LARGE_MARKER_COUNT ? SMALL_POINT_SIZE : LARGE_POINT_SIZE * markerScale;
  const testCount = points.held_out.reduce((total, isTest) => total + isTest, 0);
  return { points, styles, size, testOpacity: 2 * testCount > points.x.length ? FADED_TEST_OPACITY : 1 };
}

/** Translucent markers are painted beneath the points. @param {MarkerGroup} group */
export const isBeneathPoints = ({ marker }) => (marker.opacity ?? 1) < 1;

/**
 * The markers that are not the document's points.
 * @param {Mark[]} marks
 * @param {StyledPoints | null} styledPoints
 * @returns {MarkerGroup[]}
 */
export function collectMarkerGroups(marks, styledPoints) {
  return marks.flatMap((mark) => {
    if (mark.type === "Dots")
      return /** @type {MarkerGroup} */ ({ marker: mark, xy: new Float64Array(decodeBase64(mark.points)) });
    // If points were erased since the frame was computed, the bit indices no longer match.
    if (mark.type !== "Circled" || !styledPoints || styledPoints.points.x.length < mark.count) return [];
    const { points } = styledPoints;
    const [bits, xy] = [new Uint8Array(decodeBase64(mark.bits)), /** @type {number[]} */ ([])];
    for (let i = 0; i < mark.count; i++) if ((bits[i >> 3] >> (i & 7)) & 1) xy.push(points.x[i], points.y[i]);
    const size = mark.size - (LARGE_POINT_SIZE - styledPoints.size);
    return { marker: { shape: "circle", colour: "ink", size, hollow: true, opacity: mark.opacity }, xy };
  });
}

/**
 * The document's points, one group for each.
 * @param {StyledPoints} drawn
 * @returns {MarkerGroup[]}
 */
export function convertPointsToGroups({ points, styles, size, testOpacity }) {
  return points.labels.flatMap((label, i) => {
    const style = styles[label];
    const hollow = points.held_out[i] === 1;
    const marker = style && { ...style, size, hollow, opacity: hollow ? testOpacity : 1 };
    return marker ? { marker, xy: [points.x[i], points.y[i]] } : [];
  });
}
