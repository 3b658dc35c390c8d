/** Lays out and paints a plot's legend, in rows above the plot. */
/** @import { Canvas } from "./canvas.js" */
/** @import { LegendEntry } from "../../common/schema.js" */
/** @typedef {Pick<Canvas, "measureText" | "truncateText">} TextMeasurer */

const ROW_HEIGHT = 16;
const PADDING = 8;
const ENTRY_GAP = 14;
const MAX_ROW_COUNT = 3;
const NARROW_CANVAS_WIDTH = 560;
/** The limits on an entry's text width, which are tried in order until the legend fits its rows. */
const TEXT_WIDTH_LIMITS = [260, 200, 150, 130, 110, 95, 80, 65, 50, 35, 20];

/**
 * @param {TextMeasurer} measurer
 * @param {LegendEntry[]} entries
 * @param {number} canvasWidth
 * @param {number} left
 */
export function computeLegendHeight(measurer, entries, canvasWidth, left) {
  const minRowCount = canvasWidth < NARROW_CANVAS_WIDTH ? 2 : 1;
  const rowCount = countRows(wrapEntries(measurer, entries, canvasWidth - left, TEXT_WIDTH_LIMITS[0]));
  return PADDING + ROW_HEIGHT * Math.min(Math.max(rowCount, minRowCount), MAX_ROW_COUNT);
}

/**
 * Position `entries` within `width` and `height`, truncating their text as little as possible.
 * @param {TextMeasurer} measurer
 * @param {LegendEntry[]} entries
 * @param {number} width
 * @param {number} height
 */
export function layOutLegend(measurer, entries, width, height) {
  const rowCount = Math.floor((height - PADDING) / ROW_HEIGHT);
  for (const limit of TEXT_WIDTH_LIMITS) {
    const items = wrapEntries(measurer, entries, width, limit);
    if (countRows(items) <= rowCount) return items;
  }
  return wrapEntries(measurer, entries, width, Math.min(...TEXT_WIDTH_LIMITS)).filter(({ row }) => row < rowCount);
}

/**
 * @param {Canvas} canvas
 * @param {LegendEntry[]} entries
 * @param {number} left
 * @param {number} height
 */
export function paintLegend(canvas, entries, left, height) {
  for (const { entry, text, offset, row } of layOutLegend(canvas, entries, canvas.width - left, height)) {
    const [u, v] = [left + offset, 11 + row * ROW_HEIGHT];
    if (entry.shape) canvas.drawMarker(u + 6, v, { ...entry, shape: entry.shape, size: 4.5 });
    else {
      canvas.context.beginPath();
      canvas.context.moveTo(u, v);
      canvas.context.lineTo(u + 22, v);
      canvas.strokePath(entry.colour, 2, entry.dash);
    }
    canvas.drawText(text, u + getIndent(entry), v, { align: "left" });
  }
}

/** @param {LegendEntry} entry */
const getIndent = (entry) => (entry.shape ? 16 : 26);

/** @param {{row: number}[]} items */
const countRows = (items) => (items.at(-1)?.row ?? -1) + 1;

/**
 * @param {TextMeasurer} measurer
 * @param {LegendEntry[]} entries
 * @param {number} width
 * @param {number} maxTextWidth
 */
function wrapEntries(measurer, entries, width, maxTextWidth) {
  let [nextOffset, row] = [0, 0];
  return entries.map((entry) => {
    const text = measurer.truncateText(entry.text, maxTextWidth);
    const entryWidth = getIndent(entry) + measurer.measureText(text);
    if (nextOffset > 0 && nextOffset + entryWidth > width) [nextOffset, row] = [0, row + 1];
    const offset = nextOffset;
    nextOffset += entryWidth + ENTRY_GAP;
    return { entry, text, offset, row };
  });
}
