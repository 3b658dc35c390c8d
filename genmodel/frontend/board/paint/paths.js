/** Decodes each path encoding of a Line mark to coordinates. */
import { decodeBase64 } from "./base64.js";

/** @typedef {import("../../common/schema.js").Line["paths"][number]} Path */
const ARC_SEGMENT_COUNT = 32;

/**
 * Return interleaved coordinates: x, y, x, y and so on.
 * @param {Path} path
 */
export function decodePath(path) {
  if (typeof path === "string") return new Float64Array(decodeBase64(path));
  if (Array.isArray(path)) return sampleArc(path);
  const { centre, step, cells } = path;
  return Float64Array.from(new Int16Array(decodeBase64(cells)), (cell, i) => centre[i % 2] + cell * step[i % 2]);
}

/**
 * Sample a rational quadratic Bézier curve, which canvas lacks. Samples are denser at the ends, where it bends most.
 * @param {Extract<Path, unknown[]>} arc
 */
function sampleArc([start, control, end, weight]) {
  const segmentCount = weight ? ARC_SEGMENT_COUNT : 1;
  const xy = new Float64Array(2 * (segmentCount + 1));
  for (let i = 0; i <= segmentCount; i++) {
    const t = (1 - Math.cos((Math.PI * i) / segmentCount)) / 2;
    const [a, b, c] = [(1 - t) ** 2, 2 * weight * t * (1 - t), t ** 2];
    for (const axis of [0, 1]) xy[2 * i + axis] = (a * start[axis] + b * control[axis] + c * end[axis]) / (a + b + c);
  }
  return xy;
}
