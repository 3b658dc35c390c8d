/** The type size of a figure whose width and height the user types. */

/** In plot units. A figure is scaled so that its area is that of a square with this side. */
const TARGET_SIDE = 560;
/** In plot units. The axes and the legend need this much. */
const MIN_SIDE = 300;

/**
 * Return the pixels per plot unit. Text grows with the figure, and is never smaller than on the screen.
 * @param {number} width in pixels
 * @param {number} height
 */
export function computeFigureScale(width, height) {
  return Math.max(1, Math.min(Math.sqrt(width * height) / TARGET_SIDE, Math.min(width, height) / MIN_SIDE));
}
