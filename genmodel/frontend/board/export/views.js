/** The views that can be exported, which `ui/figure_form.py` defines, and the layers of each. */
/** @import { Document, Frame, LegendEntry, Mark } from "../../common/schema.js" */
import { getRestriction } from "../store/restrictions.js";

/**
 * @typedef {object} FigureView
 * @property {"plot" | "chart" | "surfaces"} source
 * @property {Document["settings"]} settings
 * @property {string[]} required_regions
 * @property {string[]} shown_in
 * @property {LegendEntry[]} legend
 *
 * @typedef {Record<string, boolean>} Layers whether each layer is shown
 */

/** The playground has a setting for each of these layers. */
export const SETTING_LAYERS = ["shading", "contours", "boundary", "means", "arrow", "mistakes"];
/** @type {Partial<Record<Mark["type"], string>>} */
const MARK_LAYERS = {
  Shade: "shading",
  Mixture: "shading",
  Rings: "contours",
  Arrow: "arrow",
  Circled: "mistakes",
};

/**
 * Whether the activity of `doc`, if it has one, lets the user see `view` on the screen.
 * @param {FigureView} view
 * @param {Document} doc
 */
export function isViewAllowed(view, doc) {
  if (view.shown_in.some((region) => getRestriction(doc, region) === "hidden")) return false;
  return isViewOnScreen(view, doc) || !view.required_regions.some((region) => getRestriction(doc, region));
}

/**
 * @param {FigureView} view
 * @param {Document} doc
 */
export function isViewOnScreen({ settings }, doc) {
  return Object.entries(settings).every(([name, value]) => (doc.settings[name] ?? false) === value);
}

/**
 * Return the name of the layer that `mark` belongs to, or null if it is always shown.
 * @param {Mark} mark
 */
export function getMarkLayer(mark) {
  if (mark.type === "Handle") return mark.shape === "plus" ? "means" : "handles";
  const isOperatingPoint = mark.type === "Dots" && mark.colour === "green" && mark.shape === "diamond";
  if (mark.type === "Dots" && !isOperatingPoint) return "points";
  if (mark.type === "Line" && hasBoundaryStyle(mark)) return "boundary";
  return MARK_LAYERS[mark.type] ?? null;
}

/**
 * Whether a line or its legend entry has the style of the model's decision boundary.
 * @param {{colour: string, dash?: string}} line
 */
const hasBoundaryStyle = ({ colour, dash = "solid" }) => colour === "ink" && dash === "solid";

/** As `getMarkLayer`. A class's entry belongs to no layer, because it also names a colour. @param {LegendEntry} entry */
function getEntryLayer(entry) {
  if (entry.hollow) return entry.colour === "ink" ? "mistakes" : "points";
  return !entry.shape && hasBoundaryStyle(entry) ? "boundary" : null;
}

/**
 * Return `frame` without the marks and the legend entries of `hiddenLayers`.
 * @param {Frame} frame
 * @param {string[]} hiddenLayers
 * @returns {Frame}
 */
export function removeLayers(frame, hiddenLayers) {
  const isShown = (/** @type {string | null} */ layer) => !layer || !hiddenLayers.includes(layer);
  const filterMarks = (/** @type {Pick<Frame, "under" | "over">} */ { under, over }) => ({
    under: under.filter((mark) => isShown(getMarkLayer(mark))),
    over: over.filter((mark) => isShown(getMarkLayer(mark))),
  });
  return {
    ...frame,
    ...filterMarks(frame),
    subplots: frame.subplots.map((subplot) => ({ ...subplot, ...filterMarks(subplot) })),
    legend: frame.legend.filter((entry) => isShown("legend") && isShown(getEntryLayer(entry))),
  };
}
