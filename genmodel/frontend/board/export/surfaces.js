/** Paints the 3-D view as polygons, because Plotly's WebGL output is a bitmap even in an SVG. */
/** @import { Canvas } from "../paint/canvas.js" */
/** @import { Frame, LegendEntry } from "../../common/schema.js" */
/** @import { Vector } from "./projection.js" */
import { computeLegendHeight, paintLegend } from "../paint/legend.js";
import { paintBox, paintBoxLabels } from "./box_axes.js";
import { clipPolygon, Projection, tracePath } from "./projection.js";

/**
 * The fields that are read from the Plotly figure of `scenes/common/surfaces.py`.
 * @typedef {{type: "surface", x: number[], y: number[], z: number[][], colorscale: [number, string][]}} Surface
 * @typedef {{type: "scatter3d", x: number[], y: number[], z: number[]}} Polyline
 * @typedef {NonNullable<ReturnType<typeof parseSurfaces>>} Surfaces
 * @typedef {{depth: number, paint: () => void}} Primitive
 */

const LEGEND_LEFT = 12;
/** The height at which a surface reaches its class's colour. */
const FULL_COLOUR_HEIGHT = 0.25;
/** Paints a boundary after the cells that it lies on, as a fraction of the box's side. */
const LINE_DEPTH_BIAS = 0.025;
const SEAM_WIDTH = 0.5;

/**
 * Return the 3-D view in `frame`, or null if it has none. The camera is that of the view in `root`, if it is open.
 * @param {Frame} frame
 * @param {Element} root
 */
export function parseSurfaces(frame, root) {
  const template = Object.assign(document.createElement("template"), { innerHTML: frame.panels.numbers ?? "" });
  const json = template.content.querySelector("[data-figure]")?.getAttribute("data-figure");
  if (!json) return null;
  /** @type {{data: (Surface | Polyline)[], layout: {scene: import("./projection.js").Scene}}} */
  const { data, layout } = JSON.parse(json);
  const plotlyElement = root.querySelector("[data-figure] > *");
  const camera = (plotlyElement && Reflect.get(plotlyElement, "layout")?.scene?.camera) ?? layout.scene.camera;
  const surfaces = data.filter((trace) => trace.type === "surface");
  return {
    surfaces,
    colours: surfaces.map(({ colorscale }) => colorscale[colorscale.length - 1][1]),
    boundaries: data.filter((trace) => trace.type === "scatter3d"),
    scene: { ...layout.scene, camera },
  };
}

/**
 * Paint from the back to the front, so that nearer cells cover farther ones.
 * @param {Canvas} canvas
 * @param {Surfaces} content
 * @param {LegendEntry[]} legend
 * @param {boolean} showsBoundary
 */
export function paintSurfaces(canvas, { surfaces, boundaries, scene }, legend, showsBoundary) {
  const legendHeight = legend.length && computeLegendHeight(canvas, legend, canvas.width, LEGEND_LEFT);
  const projection = new Projection(scene, canvas, legendHeight);
  canvas.context.beginPath();
  canvas.context.rect(0, 0, canvas.width, canvas.height);
  canvas.fillPath("paper");
  paintBox(canvas, projection);
  const primitives = [
    ...createCells(canvas, projection, surfaces),
    ...(showsBoundary ? boundaries : []).flatMap((line) => createSegments(canvas, projection, line)),
  ];
  for (const { paint } of primitives.sort((a, b) => b.depth - a.depth)) paint();
  paintBoxLabels(canvas, projection);
  paintLegend(canvas, legend, LEGEND_LEFT, legendHeight);
}

/**
 * @param {Canvas} canvas
 * @param {Projection} projection
 * @param {Surface[]} surfaces on one grid
 * @returns {Primitive[]}
 */
function createCells(canvas, projection, surfaces) {
  const [{ x, y }] = surfaces;
  return y.slice(1).flatMap((_, row) =>
    x.slice(1).map((_, column) => {
      const corners = [
        [row, column],
        [row, column + 1],
        [row + 1, column + 1],
        [row + 1, column],
      ].map(([i, j]) => [x[j], y[i], ...surfaces.map(({ z }) => z[i][j])]);
      return {
        depth: projection.computeDepth((x[column] + x[column + 1]) / 2, (y[row] + y[row + 1]) / 2),
        paint: () => paintCell(canvas, projection, surfaces, corners),
      };
    }),
  );
}

/**
 * Paint the surfaces from the lowest to the highest. Where the top two intersect, the cell is split.
 * @param {Canvas} canvas
 * @param {Projection} projection
 * @param {Surface[]} surfaces
 * @param {number[][]} corners each is x, y and every surface's height
 */
function paintCell(canvas, projection, surfaces, corners) {
  const layers = surfaces
    .map((surface, k) => {
      const heights = corners.map((corner) => corner[2 + k]);
      const meanHeight = heights.reduce((sum, height) => sum + height) / heights.length;
      return { surface, index: 2 + k, heights, meanHeight };
    })
    .sort((a, b) => a.meanHeight - b.meanHeight)
    // Of the surfaces that lie on the floor, only the last is visible.
    .filter((_, i, sorted) => sorted[i + 1]?.meanHeight !== 0);
  const paintPolygon = (/** @type {number[][]} */ polygon, /** @type {(typeof layers)[0]} */ layer) => {
    const { context } = canvas;
    const colour = computeCellColour(layer.surface, layer.heights, layer.meanHeight);
    const vertices = polygon.map((vertex) => /** @type {Vector} */ ([vertex[0], vertex[1], vertex[layer.index]]));
    tracePath(canvas, projection, vertices);
    context.closePath();
    Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: SEAM_WIDTH });
    context.fill();
    context.stroke(); // covers the antialiasing seams between cells
  };
  for (const layer of layers) paintPolygon(corners, layer);
  const [second, top] = layers.slice(-2);
  if (!top) return;
  const intersection = clipPolygon(corners, (vertex) => vertex[second.index] - vertex[top.index]);
  if (intersection.length) paintPolygon(intersection, second);
}

/**
 * Interpolate the surface's colour scale, and shade the result by the slope along x.
 * @param {Surface} surface
 * @param {number[]} heights of the cell's corners
 * @param {number} meanHeight
 */
function computeCellColour({ colorscale }, heights, meanHeight) {
  const [low, high] = [colorscale[0][1], colorscale[colorscale.length - 1][1]];
  const weight = Math.min(meanHeight / FULL_COLOUR_HEIGHT, 1);
  const rise = heights[1] + heights[2] - heights[0] - heights[3];
  const brightness = 0.9 + 0.18 * Math.tanh(6 * rise);
  const channels = [1, 3, 5].map((offset) => {
    const [from, to] = [low, high].map((colour) => Number.parseInt(colour.slice(offset, offset + 2), 16));
    return Math.min(255, Math.round(brightness * (from + weight * (to - from))));
  });
  return `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/**
 * @param {Canvas} canvas
 * @param {Projection} projection
 * @param {Polyline} line
 * @returns {Primitive[]}
 */
function createSegments(canvas, projection, { x, y, z }) {
  const vertices = x.map((_, i) => /** @type {Vector} */ ([x[i], y[i], z[i]]));
  // A boundary extends beyond the view. Each piece overlaps the previous one, which leaves no gap at the joins.
  const pieces = vertices
    .map((_, i) => vertices.slice(Math.max(i - 1, 0), i + 2).filter((vertex) => projection.containsPoint(vertex)))
    .filter((piece) => piece.length > 1);
  return pieces.map((piece) => ({
    depth: Math.min(...piece.map((vertex) => projection.computeDepth(vertex[0], vertex[1]))) - LINE_DEPTH_BIAS,
    paint() {
      tracePath(canvas, projection, piece);
      // The surfaces are light in both themes.
      Object.assign(canvas.context, { strokeStyle: "#111111", lineWidth: 2 });
      canvas.context.stroke();
    },
  }));
}
