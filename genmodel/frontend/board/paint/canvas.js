/** A canvas with a theme, and the drawing primitives that all marks use. */
/** @import { Appearance } from "../../common/schema.js" */

/** @typedef {{shape: string, colour: string, size?: number, hollow?: boolean, opacity?: number}} Marker */
/** @typedef {{colours: Record<string, string>, polygons: Appearance["polygons"], font: string}} Theme */

/** @type {Record<string, number[]>} */
const DASHES = { solid: [], dashed: [8, 5], dotted: [2, 4] };
/** The width of the background-coloured edge that separates overlapping filled markers. */
export const EDGE_WIDTH = 1;
/** The line width of a hollow marker. @param {string} colour */
export const getOutlineWidth = (colour) => (colour === "ink" ? 1 : 1.5);

/**
 * @param {Element} element
 * @param {Appearance} appearance
 * @returns {Theme}
 */
export function readTheme(element, { palette, polygons }) {
  const style = getComputedStyle(element);
  const pageColours = ["ink", "muted", "paper"].map((name) => [name, style.getPropertyValue(`--gm-${name}`)]);
  return { colours: { ...palette, ...Object.fromEntries(pageColours) }, polygons, font: style.fontFamily };
}

export class Canvas {
  width = 0;
  height = 0;
  scale = 1;
  /** @type {Theme} */
  theme = { colours: {}, polygons: {}, font: "sans-serif" };

  constructor(element = document.createElement("canvas")) {
    this.element = element;
    this.context = /** @type {CanvasRenderingContext2D} */ (element.getContext("2d"));
  }

  /**
   * Resize and clear the canvas. `width` and `height` are in CSS pixels.
   * @param {{width: number, height: number, scale: number, theme: Theme}} options
   */
  resetSurface({ width, height, scale, theme }) {
    Object.assign(this, { width, height, scale, theme });
    const [pixelWidth, pixelHeight] = [Math.round(width * scale), Math.round(height * scale)];
    if (this.element.width !== pixelWidth) this.element.width = pixelWidth;
    if (this.element.height !== pixelHeight) this.element.height = pixelHeight;
    this.context.setTransform(scale, 0, 0, scale, 0, 0);
    this.context.clearRect(0, 0, width, height);
    this.context.lineJoin = "bevel";
  }

  /**
   * @param {string} colour
   * @param {number} width
   */
  strokePath(colour, width, dash = "solid", opacity = 1) {
    const { context } = this;
    Object.assign(context, { strokeStyle: this.theme.colours[colour], lineWidth: width, globalAlpha: opacity });
    context.setLineDash(DASHES[dash]);
    context.stroke();
    context.setLineDash([]);
    context.globalAlpha = 1;
  }

  /** @param {string} colour */
  fillPath(colour, opacity = 1) {
    Object.assign(this.context, { fillStyle: this.theme.colours[colour], globalAlpha: opacity });
    this.context.fill();
    this.context.globalAlpha = 1;
  }

  /**
   * @param {string} text
   * @param {number} u
   * @param {number} v
   * @param {{size?: number, colour?: string, align?: CanvasTextAlign, halo?: boolean, bold?: boolean}} style
   */
  drawText(text, u, v, { size = 13, colour = "ink", align = "center", halo = false, bold = false } = {}) {
    const { context, theme } = this;
    const font = `${bold ? 700 : 400} ${size}px ${theme.font}`;
    Object.assign(context, { font, textAlign: align, textBaseline: "middle", fillStyle: theme.colours[colour] });
    if (halo) {
      Object.assign(context, { strokeStyle: theme.colours.paper, lineWidth: 3 });
      context.strokeText(text, u, v);
    }
    context.fillText(text, u, v);
  }

  /** @param {string} text */
  measureText(text) {
    this.context.font = `13px ${this.theme.font}`;
    return this.context.measureText(text).width;
  }

  /**
   * @param {string} text
   * @param {number} maxWidth
   */
  truncateText(text, maxWidth) {
    const width = this.measureText(text);
    if (width <= maxWidth) return text;
    const characters = [...text];
    const truncateTo = (/** @type {number} */ length) => `${characters.slice(0, length).join("")}…`;
    let length = Math.floor((characters.length * maxWidth) / width);
    while (length > 1 && this.measureText(truncateTo(length)) > maxWidth) length--;
    return truncateTo(length);
  }

  /**
   * @param {number} u
   * @param {number} v
   * @param {Marker} marker
   */
  drawMarker(u, v, { shape, colour, size = 4, hollow = false, opacity = 1 }) {
    const { context } = this;
    const vertices = this.theme.polygons[shape];
    context.beginPath();
    if (vertices) for (const [x, y] of vertices) context.lineTo(u + size * x, v + size * y);
    else context.arc(u, v, size, 0, 2 * Math.PI);
    context.closePath();
    if (hollow) {
      this.strokePath(colour, getOutlineWidth(colour), "solid", opacity);
      return;
    }
    this.strokePath("paper", 2 * EDGE_WIDTH);
    this.fillPath(colour);
    if (shape !== "plus") return;
    context.beginPath();
    context.rect(u - 0.6 * size, v - 1, 1.2 * size, 2);
    context.rect(u - 1, v - 0.6 * size, 2, 1.2 * size);
    this.fillPath("paper");
  }
}
