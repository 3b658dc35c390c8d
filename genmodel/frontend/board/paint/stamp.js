/**
 * Rasterises markers in software. Reading pixels back from a canvas would be shorter, but browsers with
 * fingerprinting protection return noise.
 */
/** @import { Canvas, Marker } from "./canvas.js" */
import { EDGE_WIDTH, getOutlineWidth } from "./canvas.js";
import { computeSegmentDistance } from "./viewport.js";

/**
 * Return a pair for each visible pixel: its index offset from the centre in an image of `imageWidth`, and its RGBA.
 * @param {Canvas} canvas
 * @param {Marker} marker
 * @param {number} imageWidth
 */
export function rasterizeMarker(canvas, { shape, colour, size = 4, hollow = false, opacity = 1 }, imageWidth) {
  const { scale, theme } = canvas;
  const vertices = theme.polygons[shape]?.map(([x, y]) => [x * size * scale, y * size * scale]);
  const [markerRgb, paperRgb] = [colour, "paper"].map((name) => parseRgb(theme.colours[name]));
  const radius = Math.ceil((1.35 * size + EDGE_WIDTH) * scale);
  const stamp = [];
  for (let v = -radius; v < radius; v++) {
    for (let u = -radius; u < radius; u++) {
      const signedDistance = vertices
        ? computeSignedDistance(vertices, u + 0.5, v + 0.5)
        : Math.hypot(u + 0.5, v + 0.5) - size * scale;
      const coverage = computeCoverage(
        hollow ? Math.abs(signedDistance) - (getOutlineWidth(colour) * scale) / 2 : signedDistance,
      );
      const pixel = hollow
        ? packRgba(markerRgb, opacity * coverage)
        : blendPixels(
            packRgba(markerRgb, coverage),
            packRgba(paperRgb, computeCoverage(signedDistance - EDGE_WIDTH * scale)),
          );
      if (pixel >>> 24) stamp.push(v * imageWidth + u, pixel);
    }
  }
  return new Int32Array(stamp);
}

/**
 * Composite `source` over `destination`. Red and blue share one multiplication, and green takes another.
 * @param {number} source
 * @param {number} destination
 */
export function blendPixels(source, destination) {
  const alpha = source >>> 24;
  if (alpha === 255 || !destination) return source;
  const total = alpha + (((destination >>> 24) * (255 - alpha)) >> 8);
  const weight = ((alpha << 8) / total) | 0;
  const redBlue = (Math.imul(source & 0xff00ff, weight) + Math.imul(destination & 0xff00ff, 256 - weight)) >>> 8;
  const green = (Math.imul(source & 0xff00, weight) + Math.imul(destination & 0xff00, 256 - weight)) >>> 8;
  return (total << 24) | (redBlue & 0xff00ff) | (green & 0xff00);
}

/** The fraction of a pixel that a shape covers. @param {number} signedDistance from its centre to the shape */
const computeCoverage = (signedDistance) => Math.min(1, Math.max(0, 0.5 - signedDistance));

/**
 * @param {number[]} rgb
 * @param {number} opacity
 */
const packRgba = ([red, green, blue], opacity) => (Math.round(255 * opacity) << 24) | (blue << 16) | (green << 8) | red;

/** @param {string} colour any CSS colour */
function parseRgb(colour) {
  const probe = document.documentElement.appendChild(document.createElement("i"));
  probe.style.color = `color-mix(in srgb, ${colour}, ${colour})`; // forces the form color(srgb r g b)
  const channels = getComputedStyle(probe).color.match(/[\d.]+/g) ?? [];
  probe.remove();
  return channels.map((channel) => Math.round(255 * Number(channel)));
}

/**
 * The distance from (x, y) to the polygon's outline, negative inside.
 * @param {number[][]} vertices
 * @param {number} x
 * @param {number} y
 */
function computeSignedDistance(vertices, x, y) {
  let [distance, isInside] = [Infinity, false];
  vertices.forEach(([x0, y0], i) => {
    const [x1, y1] = vertices[(i + 1) % vertices.length];
    const [dx, dy] = [x1 - x0, y1 - y0];
    distance = Math.min(distance, computeSegmentDistance([x, y], [x0, y0], [x1, y1]));
    if (y0 > y !== y1 > y && x < x0 + (dx * (y - y0)) / dy) isInside = !isInside;
  });
  return isInside ? -distance : distance;
}
