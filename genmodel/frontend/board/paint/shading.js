/** Renders the posterior shading on a coarse grid, from quadratic coefficients that Python supplies. */
/** @import { Appearance, Mixture, Shade } from "../../common/schema.js" */
/** @import { Viewport } from "./viewport.js" */
import { decodeBase64 } from "./base64.js";

const CELL_PIXELS = 5;
const ALPHA_BYTE = 62;

/**
 * @param {Shade | Mixture} mark
 * @param {Viewport} viewport
 * @param {Appearance} appearance
 */
export function renderShading(mark, { area, visible: [x0, x1, y0, y1] }, appearance) {
  const getColour = mark.type === "Shade" ? createRampShader(mark, appearance) : createMixtureShader(mark, appearance);
  const image = new ImageData(Math.ceil(area.width / CELL_PIXELS), Math.ceil(area.height / CELL_PIXELS));
  const { width, height } = image;
  const cells = new Uint32Array(image.data.buffer);
  for (let row = 0; row < height; row++) {
    const v = y1 - mark.centre[1] - ((row + 0.5) / height) * (y1 - y0);
    for (let column = 0; column < width; column++) {
      cells[row * width + column] = getColour(x0 - mark.centre[0] + ((column + 0.5) / width) * (x1 - x0), v);
    }
  }
  return image;
}

/**
 * @param {number[]} t xx, xy, yy, x, y, c
 * @param {number} u
 * @param {number} v
 */
export const evaluateQuadratic = (t, u, v) => (t[0] * u + 2 * t[1] * v + t[3]) * u + (t[2] * v + t[4]) * v + t[5];

/**
 * @param {Shade} mark
 * @param {Appearance} appearance
 * @returns {(u: number, v: number) => number} RGBA, as one number
 */
function createRampShader({ terms }, { ramp }) {
  const colours = new Uint32Array(decodeBase64(ramp.colours));
  const middle = (colours.length - 1) / 2;
  return (u, v) =>
    colours[Math.round(middle * (1 + Math.max(-1, Math.min(1, evaluateQuadratic(terms, u, v) / ramp.limit))))];
}

/**
 * @param {Mixture} mark
 * @param {Appearance} appearance
 * @returns {(u: number, v: number) => number}
 */
function createMixtureShader({ terms, colours }, { palette, ramp }) {
  const rgb = colours.map((name) => Number.parseInt(palette[name].slice(1), 16));
  const scores = new Float64Array(terms.length);
  return (u, v) => {
    let maxScore = -Infinity;
    for (let k = 0; k < terms.length; k++) {
      scores[k] = evaluateQuadratic(terms[k], u, v);
      maxScore = Math.max(maxScore, scores[k]);
    }
    let red = 0;
    let green = 0;
    let blue = 0;
    let total = 0;
    for (let k = 0; k < terms.length; k++) {
      if (scores[k] < maxScore - ramp.limit) continue;
      const weight = Math.exp(scores[k] - maxScore);
      red += weight * (rgb[k] >> 16);
      green += weight * ((rgb[k] >> 8) & 255);
      blue += weight * (rgb[k] & 255);
      total += weight;
    }
    return (ALPHA_BYTE << 24) | ((blue / total) << 16) | ((green / total) << 8) | (red / total);
  };
}
