/** An orthographic projection of a Plotly 3-D scene onto a canvas. */
/** @import { Canvas } from "../paint/canvas.js" */
/** @import { Point } from "../paint/viewport.js" */

/**
 * @typedef {[number, number, number]} Vector
 * @typedef {{x: number, y: number, z: number}} Components
 * @typedef {{title: {text: string}, range: [number, number], showticklabels?: boolean}} Axis
 * @typedef {{xaxis: Axis, yaxis: Axis, zaxis: Axis, aspectratio: Components, camera: {eye: Components}}} Scene
 */

/** Space for the tick labels and the axis names. */
const MARGINS = { side: 62, top: 8, bottom: 40 };
/** In radians. Painting from the back to the front assumes a camera above the floor. */
const MIN_ELEVATION = 0.1;

export class Projection {
  #azimuth;
  #elevation;
  #heightRatio;
  #scale = 1;
  /** @type {Point} */
  #centre = [0, 0];

  /**
   * @param {Scene} scene
   * @param {{width: number, height: number}} size of the canvas
   * @param {number} top the height that is reserved above the scene
   */
  constructor({ xaxis, yaxis, zaxis, aspectratio, camera: { eye } }, { width, height }, top) {
    this.axes = [xaxis, yaxis, zaxis];
    this.#azimuth = Math.atan2(eye.y, eye.x);
    this.#elevation = Math.max(Math.atan2(eye.z, Math.hypot(eye.x, eye.y)), MIN_ELEVATION);
    this.#heightRatio = aspectratio.z;
    const corners = this.floorCorners.flatMap(([x, y]) => zaxis.range.map((z) => this.toScreen([x, y, z])));
    const [boxWidth, boxHeight] = [0, 1].map((axis) => 2 * Math.max(...corners.map((corner) => corner[axis])));
    const availableHeight = height - top - MARGINS.top - MARGINS.bottom;
    this.#scale = Math.min((width - 2 * MARGINS.side) / boxWidth, availableHeight / boxHeight);
    this.#centre = [width / 2, top + MARGINS.top + availableHeight / 2];
  }

  /** @returns {Point[]} in data units */
  get floorCorners() {
    return this.axes[0].range.flatMap((x) => this.axes[1].range.map((y) => /** @type {Point} */ ([x, y])));
  }

  /**
   * @param {Vector} point in data units
   * @returns {Point}
   */
  toScreen(point) {
    const [x, y, z] = this.#normalizePoint(point);
    const u = y * Math.cos(this.#azimuth) - x * Math.sin(this.#azimuth);
    const depth = this.computeDepth(point[0], point[1]);
    const v = depth * Math.sin(this.#elevation) + z * this.#heightRatio * Math.cos(this.#elevation);
    return [this.#centre[0] + this.#scale * u, this.#centre[1] - this.#scale * v];
  }

  /**
   * The horizontal distance behind the box's centre, as a fraction of its side.
   * @param {number} x
   * @param {number} y
   */
  computeDepth(x, y) {
    const [normalizedX, normalizedY] = this.#normalizePoint([x, y]);
    return -normalizedX * Math.cos(this.#azimuth) - normalizedY * Math.sin(this.#azimuth);
  }

  /** Whether `point` is above or below the floor. @param {Vector} point */
  containsPoint([x, y]) {
    return this.#normalizePoint([x, y]).every((value) => Math.abs(value) <= 0.5);
  }

  /** Map each axis's range to [−½, ½]. @param {number[]} point */
  #normalizePoint(point) {
    return point.map((value, axis) => {
      const [low, high] = this.axes[axis].range;
      return (value - low) / (high - low) - 0.5;
    });
  }
}

/**
 * Begin a path through `vertices`.
 * @param {Canvas} canvas
 * @param {Projection} projection
 * @param {Vector[]} vertices
 */
export function tracePath({ context }, projection, vertices) {
  context.beginPath();
  for (const vertex of vertices) context.lineTo(...projection.toScreen(vertex));
}

/**
 * Return the part of `polygon` where `getValue` is positive, with every coordinate interpolated linearly.
 * @param {number[][]} polygon
 * @param {(vertex: number[]) => number} getValue
 */
export function clipPolygon(polygon, getValue) {
  return polygon.flatMap((start, i) => {
    const end = polygon[(i + 1) % polygon.length];
    const [startValue, endValue] = [getValue(start), getValue(end)];
    const vertices = startValue > 0 ? [start] : [];
    if (startValue > 0 === endValue > 0) return vertices;
    const t = startValue / (startValue - endValue);
    return [...vertices, start.map((value, axis) => value + t * (end[axis] - value))];
  });
}
