/** Arranges subplots on a canvas, and paints their titles and captions. */
/** @import { Canvas } from "./canvas.js" */
/** @import { Subplot } from "../../common/schema.js" */
/** @import { Area, Point, Viewport } from "./viewport.js" */
/** @typedef {{area: Area, offsets: Point[]}} Arrangement the first subplot's area, and each one's offset from it */

const GAP = 10;
const LINE_HEIGHT = 17;
const CAPTION_WIDTH = 138;
const MAX_CAPTION_WIDTH = 190;
const CAPTION_FONT_SIZE = 12.5;
const MIN_SIDE = 10;

/**
 * Arrange `subplots` in a row with captions above, or in a column with captions on the right, whichever is larger.
 * @param {Area} bounds
 * @param {Subplot[]} subplots
 * @param {number} [aspectRatio] of each subplot. By default, the subplots fill `bounds`.
 * @returns {Arrangement}
 */
export function arrangeSubplots({ left, top, width, height }, subplots, aspectRatio) {
  const divideLength = (/** @type {number} */ length) => (length - GAP * (subplots.length - 1)) / subplots.length;
  const captionHeight = computeCaptionHeight(subplots[0]);
  const rowSize = constrainSize(divideLength(width), height - captionHeight, aspectRatio);
  const columnSize = constrainSize(width - CAPTION_WIDTH - GAP, divideLength(height), aspectRatio);
  const isRowLarger = Math.min(rowSize.width, rowSize.height) >= Math.min(columnSize.width, columnSize.height);
  if (isRowLarger && rowSize.width >= CAPTION_WIDTH) {
    const area = { left, top: top + captionHeight, ...rowSize };
    return { area, offsets: subplots.map((_, i) => [i * (area.width + GAP), 0]) };
  }
  const area = { left, top, ...columnSize };
  return { area, offsets: subplots.map((_, i) => [0, i * (area.height + GAP)]) };
}

/**
 * Arrange `subplots` in a square grid with no room for captions, for a thumbnail.
 * @param {Area} bounds
 * @param {Subplot[]} subplots
 * @returns {Arrangement}
 */
export function arrangeThumbnails(bounds, subplots) {
  const columnCount = Math.ceil(Math.sqrt(subplots.length));
  const [stepU, stepV] = [bounds.width, bounds.height].map((length) => (length + GAP / 2) / columnCount);
  return {
    area: { ...bounds, width: stepU - GAP / 2, height: stepV - GAP / 2 },
    offsets: subplots.map((_, i) => [(i % columnCount) * stepU, Math.floor(i / columnCount) * stepV]),
  };
}

/** @param {Viewport} viewport */
export const isColumnLayout = ({ offsets }) => offsets.length > 1 && offsets[1][0] === 0;

/**
 * @param {Canvas} canvas
 * @param {Subplot} subplot
 * @param {Area} area of `subplot`
 * @param {boolean} isBeside whether the caption is on the right of `area`, and not above it
 */
export function paintCaption(canvas, subplot, area, isBeside) {
  const left = isBeside ? area.left + area.width + GAP : area.left + 3;
  const top = (isBeside ? area.top : area.top - computeCaptionHeight(subplot)) + LINE_HEIGHT / 2;
  const width = (isBeside ? CAPTION_WIDTH : Math.min(area.width, MAX_CAPTION_WIDTH)) - 3;
  canvas.drawText(subplot.title, left, top, { size: 14, align: "left", bold: true });
  for (const [i, { label, value, is_highlighted: bold = false }] of subplot.caption.entries()) {
    const v = top + 2 + (i + 1) * LINE_HEIGHT;
    if (bold) {
      canvas.context.beginPath();
      canvas.context.rect(left - 3, v - LINE_HEIGHT / 2 - 1, width + 6, LINE_HEIGHT);
      canvas.fillPath("green", 0.25);
    }
    canvas.drawText(label, left, v, { size: CAPTION_FONT_SIZE, align: "left", colour: bold ? "ink" : "muted" });
    canvas.drawText(value, left + width, v, { size: CAPTION_FONT_SIZE, align: "right", bold });
  }
}

/** @param {Subplot} subplot */
const computeCaptionHeight = ({ caption }) => LINE_HEIGHT * (1 + caption.length) + 6;

/**
 * Return the largest whole-pixel size within `width` and `height` that has `aspectRatio`.
 * @param {number} width
 * @param {number} height
 * @param {number} [aspectRatio]
 */
function constrainSize(width, height, aspectRatio) {
  const lengths = aspectRatio
    ? [Math.min(width, height * aspectRatio), Math.min(height, width / aspectRatio)]
    : [width, height];
  const [constrainedWidth, constrainedHeight] = lengths.map((length) => Math.max(Math.floor(length), MIN_SIDE));
  return { width: constrainedWidth, height: constrainedHeight };
}
