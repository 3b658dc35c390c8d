/** The layer of markers. Writing its pixels directly is several times faster than 5,000 canvas calls. */
/** @import { Marker, Canvas } from "./canvas.js" */
/** @import { Points } from "../../common/schema.js" */
/** @import { StyledPoints, MarkerGroup } from "./marker_list.js" */
/** @import { Viewport } from "./viewport.js" */
import { hasPrefix } from "../store/points.js";
import { isBeneathPoints } from "./marker_list.js";
import { blendPixels, rasterizeMarker } from "./stamp.js";

/** The layer extends this far beyond the plot area, which is at least the radius of any marker. */
const PADDING = 14;

/** It covers one plot area, so subplots reuse the pixels of the document's points. */
export class MarkerLayer {
  #layer = document.createElement("canvas");
  #image = new ImageData(1, 1);
  #stamps = /** @type {Map<string, Int32Array>} */ (new Map());
  /** Already in `#cachedPixels`, so strokes paint incrementally. @type {{points: Points, styleKey: string} | null} */
  #cache = null;
  #cachedPixels = new Int32Array();

  /**
   * @param {Canvas} canvas
   * @param {Viewport} viewport
   * @param {StyledPoints | null} styledPoints
   * @param {MarkerGroup[]} groups
   */
  paintMarkers(canvas, viewport, styledPoints, groups) {
    const { area } = viewport;
    const { scale } = canvas;
    const [width, height] = [area.width, area.height].map((length) => Math.ceil((length + 2 * PADDING) * scale));
    if (this.#image.width !== width || this.#image.height !== height) {
      Object.assign(this.#layer, { width, height });
      this.#image = new ImageData(width, height);
      this.#cachedPixels = new Int32Array(width * height);
      this.#cache = null;
      this.#stamps.clear();
    }
    if (styledPoints) this.#updateCache(canvas, viewport, styledPoints);
    const pixels = new Int32Array(this.#image.data.buffer);
    pixels.set(this.#cachedPixels);
    const blitStamp = createBlitter(pixels, width, viewport, scale);
    for (const group of groups) {
      const [stamp, isBeneath, { xy }] = [this.#getStamp(canvas, group.marker), isBeneathPoints(group), group];
      for (let i = 0; i < xy.length; i += 2) blitStamp(stamp, xy[i], xy[i + 1], isBeneath);
    }
    this.#layer.getContext("2d")?.putImageData(this.#image, 0, 0);
    const [left, top] = [area.left, area.top].map((edge) => Math.round((edge - PADDING) * scale) / scale);
    canvas.context.drawImage(this.#layer, left, top, width / scale, height / scale);
  }

  /**
   * @param {Canvas} canvas
   * @param {Viewport} viewport
   * @param {StyledPoints} drawn
   */
  #updateCache(canvas, viewport, { points, styles, size, testOpacity }) {
    const { x, y, labels, held_out } = points;
    const { scale, theme } = canvas;
    const blitStamp = createBlitter(this.#cachedPixels, this.#image.width, viewport, scale);
    const { centre, unitsPerPixel, area } = viewport;
    const geometry = [centre, unitsPerPixel, area.width, area.height, scale];
    const styleKey = JSON.stringify([geometry, theme.colours, size, styles, testOpacity]);
    const cachedPoints = this.#cache?.styleKey === styleKey ? this.#cache.points : null;
    const paintedCount = cachedPoints && hasPrefix(points, cachedPoints) ? cachedPoints.x.length : 0;
    if (!paintedCount) this.#cachedPixels.fill(0);
    const [filled, hollow] = [{}, { hollow: true, opacity: testOpacity }].map((variant) =>
      styles.map((style) => style && this.#getStamp(canvas, { ...style, size, ...variant })),
    );
    for (let i = paintedCount; i < x.length; i++) {
      const stamp = (held_out[i] ? hollow : filled)[labels[i]];
      if (stamp) blitStamp(stamp, x[i], y[i], held_out[i] === 1 && testOpacity < 1);
    }
    this.#cache = { points, styleKey };
  }

  /**
   * @param {Canvas} canvas
   * @param {Marker} marker
   */
  #getStamp(canvas, marker) {
    const { shape, colour, size, hollow, opacity } = marker;
    const { colours } = canvas.theme;
    const key = [shape, colours[colour], colours.paper, size, hollow, opacity, canvas.scale].join();
    const stamp = this.#stamps.get(key) ?? rasterizeMarker(canvas, marker, this.#image.width);
    this.#stamps.set(key, stamp);
    return stamp;
  }
}

/**
 * Return a function that blends a stamp into `pixels` at a data point. Overflow wraps into the clipped padding.
 * @param {Int32Array} pixels
 * @param {number} width
 * @param {Viewport} viewport
 * @param {number} scale
 * @returns {(stamp: Int32Array, x: number, y: number, isBeneath: boolean) => void}
 */
function createBlitter(pixels, width, viewport, scale) {
  const [left, top] = [viewport.area.left - PADDING, viewport.area.top - PADDING];
  return (stamp, x, y, isBeneath) => {
    const u = (viewport.toScreenX(x) - left) * scale;
    const v = (viewport.toScreenY(y) - top) * scale;
    if (u < 0 || u > width || v < 0 || v * width > pixels.length) return;
    const centre = (Math.round(v) * width + Math.round(u)) | 0;
    for (let j = 0; j < stamp.length; j += 2) {
      const index = centre + stamp[j];
      pixels[index] = isBeneath ? blendPixels(pixels[index], stamp[j + 1]) : blendPixels(stamp[j + 1], pixels[index]);
    }
  };
}
