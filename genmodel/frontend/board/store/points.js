/** Pure functions on `Points`. None mutates its arguments. */
/** @import { Document, Points } from "../../common/schema.js" */
/** @import { Box, Point } from "../paint/viewport.js" */

const VIEW_MARGIN_FRACTION = 0.03;
const SIGNIFICANT_DIGITS = 15;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/**
 * @param {Points} points
 * @param {Point[]} newPoints
 * @param {number} label
 * @param {number} testFraction the fraction of the class to hold out
 * @returns {Points}
 */
export function appendPoints(points, newPoints, label, testFraction) {
  // On thousands of decimals, this is far faster than `concat`.
  const [x, y, labels, held_out] = [points.x.slice(), points.y.slice(), points.labels.slice(), points.held_out.slice()];
  let rank = testFraction ? labels.filter((each) => each === label).length : 0;
  for (const point of newPoints) {
    x.push(point[0]);
    y.push(point[1]);
    labels.push(label);
    held_out.push(isHeldOut(rank++, testFraction));
  }
  return { x, y, labels, held_out };
}

/**
 * A golden-ratio sequence spreads test points evenly, and a larger `testFraction` selects a superset.
 * @param {number} rank the point's index within its class. Rank 0 is never held out.
 * @param {number} testFraction
 */
function isHeldOut(rank, testFraction) {
  return Number(1 - ((rank * GOLDEN_RATIO) % 1) < testFraction);
}

/**
 * @param {Points} points
 * @param {number} testFraction
 * @returns {Points}
 */
export function assignTestSplit(points, testFraction) {
  /** @type {number[]} */
  const rankByLabel = [];
  const held_out = points.labels.map((label) => {
    rankByLabel[label] = (rankByLabel[label] ?? -1) + 1;
    return isHeldOut(rankByLabel[label], testFraction);
  });
  return { ...points, held_out };
}

/**
 * @param {Points} points
 * @param {(index: number) => boolean} predicate
 * @returns {Points} `points` itself, if `predicate` accepts every index
 */
export function filterPoints(points, predicate) {
  const indices = [...points.x.keys()].filter(predicate);
  if (indices.length === points.x.length) return points;
  const selectValues = (/** @type {number[]} */ values) => indices.map((index) => values[index]);
  return {
    x: selectValues(points.x),
    y: selectValues(points.y),
    labels: selectValues(points.labels),
    held_out: selectValues(points.held_out),
  };
}

/**
 * @param {Points} points
 * @param {Point} offset
 * @param {(index: number) => boolean} isSelected
 * @returns {Points}
 */
export function translatePoints(points, offset, isSelected) {
  return {
    ...points,
    x: translateValues(points.x, offset[0], isSelected),
    y: translateValues(points.y, offset[1], isSelected),
  };
}

/**
 * Sums are rounded, so that 0.1 + 0.2 is stored as 0.3.
 * @param {number[]} values
 * @param {number} offset
 * @param {(index: number) => boolean} isSelected
 */
function translateValues(values, offset, isSelected) {
  if (!offset) return values;
  const maxMagnitude = values.reduce((max, value, i) => (isSelected(i) ? Math.max(max, Math.abs(value)) : max), 0);
  const scale = Number(`1e${SIGNIFICANT_DIGITS - Math.ceil(Math.log10(maxMagnitude + Math.abs(offset)))}`);
  return values.map((value, i) => (isSelected(i) ? Math.round((value + offset) * scale) / scale : value));
}

/**
 * The home view, expanded to contain every point.
 * @param {Document} doc
 * @returns {Box}
 */
export function computeBoundingView({ points, home }) {
  return [...expandRange(home[0], home[1], points.x), ...expandRange(home[2], home[3], points.y)];
}

/**
 * @param {number} low
 * @param {number} high
 * @param {number[]} values
 * @returns {Point}
 */
function expandRange(low, high, values) {
  const [min, max] = [Math.min(...values), Math.max(...values)];
  const margin = VIEW_MARGIN_FRACTION * (Math.max(high, max) - Math.min(low, min));
  return [min <= low ? min - margin : low, max >= high ? max + margin : high];
}

/**
 * @param {Points} points
 * @param {Points} prefix
 */
export function hasPrefix(points, prefix) {
  for (const name of /** @type {(keyof Points)[]} */ (Object.keys(prefix))) {
    const [values, prefixValues] = [points[name], prefix[name]];
    if (values === prefixValues) continue;
    for (let i = 0; i < prefixValues.length; i++) if (prefixValues[i] !== values[i]) return false;
  }
  return true;
}
