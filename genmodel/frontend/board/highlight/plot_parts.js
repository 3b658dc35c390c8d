/** What a board's plot shows for a highlight key, and which key is at a position. */
/** @import { Board } from "../board.js" */
/** @import { Mark } from "../../common/schema.js" */
/** @import { Point, Viewport } from "../paint/viewport.js" */
/** @import { Selection } from "./overlay.js" */
import { decodeBase64 } from "../paint/base64.js";
import { HANDLE_RADIUS } from "../paint/marks.js";
import { getRestriction } from "../store/restrictions.js";
import { areKeysLinked, computeMarkDistance, listCellKeys, listParts, selectMarks } from "./parts.js";

const ANSWER_REGIONS = ["result", "layers", "controls"];

/**
 * Return each subplot's marks and cells that the panels describe. A single plot counts as one subplot.
 * @param {Board} board
 * @returns {{viewport: Viewport, marks: Mark[], hiddenMarks: Mark[], cellKeys: string[]}[]}
 */
function listSubplots({ frame, viewport, store, engine }) {
  // A density plot has no contours, and its solid line is the user's own threshold.
  if (!frame || engine.isStale || frame.axes?.[1] === "") return [];
  // The predictions would reveal a decision boundary that the activity hides.
  const isRestricted = ANSWER_REGIONS.some((region) => getRestriction(store.doc, region));
  const predictions = new Uint8Array(decodeBase64(isRestricted ? "" : frame.predictions));
  const commonMarks = [...frame.under, ...frame.over];
  return viewport.listSubplotViewports().map((subplotViewport, i) => {
    const subplot = frame.subplots.at(i);
    const isDescribed = subplot?.is_selected ?? true;
    return {
      viewport: subplotViewport,
      marks: subplot && isDescribed ? [...subplot.under, ...subplot.over, ...commonMarks] : commonMarks,
      hiddenMarks: frame.hidden_layers,
      cellKeys: isDescribed ? listCellKeys(store.doc.points, predictions) : [],
    };
  });
}

/**
 * @param {Board} board
 * @param {string} key
 * @returns {Selection[]} one for each subplot, or none if the plot has nothing for `key`
 */
export function selectParts(board, key) {
  const subplots = listSubplots(board);
  const selections = subplots.map(({ viewport, marks, hiddenMarks, cellKeys }) => ({
    viewport,
    marks: selectMarks(key, [...marks, ...hiddenMarks], board.spec.appearance, viewport),
    pointIndices: [...cellKeys.keys()].filter((i) => cellKeys[i] === key),
  }));
  // A cell that counts no points still dims the plot.
  const isCell = key.startsWith("cell:") && subplots.some(({ cellKeys }) => cellKeys.length);
  return isCell || selections.some(({ marks }) => marks.length) ? selections : [];
}

/**
 * Return the key of the visible part nearest to `position`. Handles take priority over points, and points over lines.
 * @param {Board} board
 * @param {Point} position from `board.getPointerPosition`
 * @param {number} hitRadius
 * @param {string[]} panelKeys only parts that are linked to one of these count
 */
export function findKeyAt(board, position, hitRadius, panelKeys) {
  const { viewport } = board;
  const subplots = listSubplots(board);
  const subplot = subplots[board.activeSubplotIndex] ?? subplots[0];
  if (!subplot || !viewport.containsPosition(position)) return null;
  const { marks, cellKeys } = subplot;
  const { x, y } = board.store.doc.points;
  const parts = listParts(marks, board.spec.appearance).map(({ key, mark }) => ({
    key,
    distance: computeMarkDistance(mark, position, viewport),
    isHandle: mark.type === "Handle",
  }));
  const points = cellKeys.map((key, i) => ({
    key,
    distance: Math.hypot(viewport.toScreenX(x[i]) - position[0], viewport.toScreenY(y[i]) - position[1]),
  }));
  const findNearest = (/** @type {{key: string, distance: number}[]} */ candidates, /** @type {number} */ radius) =>
    candidates
      .filter(({ key, distance }) => distance <= radius && panelKeys.some((each) => areKeysLinked(each, key)))
      .sort((a, b) => a.distance - b.distance)[0]?.key;
  const handles = parts.filter(({ isHandle }) => isHandle);
  return (
    findNearest(handles, HANDLE_RADIUS + hitRadius) ??
    findNearest(points, hitRadius) ??
    findNearest(parts, hitRadius) ??
    null
  );
}
