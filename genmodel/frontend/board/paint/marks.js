/** Paints the geometric marks of a frame. `MarkerLayer` paints the Dots and Circled marks. */
/** @import { Canvas } from "./canvas.js" */
/** @import { Arrow, Handle, Line, Appearance, Mark, Mixture, Pixels, Rings, Shade } from "../../common/schema.js" */
/** @import { Point, Viewport } from "./viewport.js" */
import { decodePath } from "./paths.js";
import { renderShading } from "./shading.js";

export const HANDLE_RADIUS = 10.5;

export class MarkPainter {
  /** The positions of handles and of labels already painted. @type {Point[]} */
  #occupiedPositions = [];

  /**
   * @param {Canvas} canvas
   * @param {Viewport} viewport
   * @param {Appearance} appearance
   * @param {HTMLCanvasElement} shading a low-resolution buffer for the shading, which is scaled up
   */
  constructor(canvas, viewport, appearance, shading) {
    this.canvas = canvas;
    this.viewport = viewport;
    this.appearance = appearance;
    this.shading = shading;
  }

  /** @param {Mark[]} marks */
  paintMarks(marks) {
    for (const mark of marks) if (mark.type === "Handle") this.#occupiedPositions.push(this.viewport.toScreen(mark.at));
    for (const mark of marks) {
      if (mark.type === "Shade" || mark.type === "Mixture") this.#paintShading(mark);
      else if (mark.type === "Line") this.#paintLine(mark);
      else if (mark.type === "Rings") this.#paintContours(mark);
      else if (mark.type === "Arrow") this.#paintArrow(mark);
      else if (mark.type === "Handle") this.#paintHandle(mark);
      else if (mark.type === "Pixels") this.#paintPixels(mark);
      else if (mark.type === "Label")
        this.canvas.drawText(mark.text, ...this.viewport.toScreen(mark.at), { halo: true });
    }
  }

  /** @param {Shade | Mixture} mark */
  #paintShading(mark) {
    const { left, top, width, height } = this.viewport.area;
    const image = renderShading(mark, this.viewport, this.appearance);
    const { shading } = this;
    if (shading.width !== image.width || shading.height !== image.height) {
      Object.assign(shading, { width: image.width, height: image.height });
    }
    shading.getContext("2d")?.putImageData(image, 0, 0);
    this.canvas.context.drawImage(shading, left, top, width, height);
  }

  /** @param {Line} mark */
  #paintLine({ paths, colour, width, dash, opacity, fill }) {
    const { canvas, viewport } = this;
    canvas.context.beginPath();
    for (const path of paths) {
      const xy = decodePath(path);
      canvas.context.moveTo(viewport.toScreenX(xy[0]), viewport.toScreenY(xy[1]));
      for (let i = 2; i < xy.length; i += 2)
        canvas.context.lineTo(viewport.toScreenX(xy[i]), viewport.toScreenY(xy[i + 1]));
    }
    if (fill) canvas.fillPath(colour, fill);
    if (width) canvas.strokePath(colour, width, dash, opacity);
  }

  /** @param {Rings} mark */
  #paintContours({ centre, axes, radii, colour, labels = [], dash, label_right }) {
    const { canvas, viewport } = this;
    const [u, v] = viewport.toScreen(centre);
    const [[au, av], [bu, bv]] = axes.map(([x, y]) => [x / viewport.unitsPerPixel[0], -y / viewport.unitsPerPixel[1]]);
    /** The screen offset from the centre at parameter `t`, on the contour of radius 1. */
    const getOffset = (/** @type {number} */ t) => [
      Math.cos(t) * au + Math.sin(t) * bu,
      Math.cos(t) * av + Math.sin(t) * bv,
    ];
    const majorParameter = Math.atan2(2 * (au * bu + av * bv), au * au + av * av - bu * bu - bv * bv) / 2;
    const [majorAxis, minorAxis] = [getOffset(majorParameter), getOffset(majorParameter + Math.PI / 2)];
    const rotation = Math.atan2(majorAxis[1], majorAxis[0]);
    for (const radius of radii) {
      canvas.context.beginPath();
      canvas.context.ellipse(
        u,
        v,
        radius * Math.hypot(...majorAxis),
        radius * Math.hypot(...minorAxis),
        rotation,
        0,
        2 * Math.PI,
      );
      canvas.strokePath(colour, 1.6, dash);
    }
    const labelAngle = Math.atan2(bv, av) + (label_right ? 0 : Math.PI);
    const directions = [0, 0.5, -0.5, 1, -1].map((angleOffset) => getOffset(labelAngle + angleOffset));
    for (const [i, label] of labels.entries()) {
      this.#placeLabel(
        directions.map(([du, dv]) => [u + radii[i] * du, v + radii[i] * dv]),
        label,
      );
    }
  }

  /**
   * @param {Point[]} positions candidates. The first that is unoccupied and inside the plot is used.
   * @param {string} label
   */
  #placeLabel(positions, label) {
    const isInsidePlot = (/** @type {Point} */ [u, v]) =>
      this.viewport.containsPosition([u - 14, v - 6]) && this.viewport.containsPosition([u + 14, v + 6]);
    const position = positions.find((each) => isInsidePlot(each) && this.#isUnoccupied(each));
    if (!position) return;
    this.#occupiedPositions.push(position);
    this.canvas.drawText(label, ...position, { size: 11.5, halo: true });
  }

  /** @param {Point} position */
  #isUnoccupied([u, v]) {
    return this.#occupiedPositions.every((other) => Math.abs(other[0] - u) > 28 || Math.abs(other[1] - v) > 14);
  }

  /** @param {Arrow} mark */
  #paintArrow({ start, end, label }) {
    const { canvas } = this;
    const [u0, v0] = this.viewport.toScreen(start);
    const [u, v] = this.viewport.toScreen(end);
    const angle = Math.atan2(v - v0, u - u0);
    canvas.context.beginPath();
    canvas.context.moveTo(u0, v0);
    canvas.context.lineTo(u, v);
    for (const angleOffset of [-0.45, 0.45]) {
      canvas.context.moveTo(u, v);
      canvas.context.lineTo(u - 11 * Math.cos(angle + angleOffset), v - 11 * Math.sin(angle + angleOffset));
    }
    canvas.strokePath("paper", 5);
    canvas.strokePath("ink", 2.2);
    const normalAngle = angle + (Math.cos(angle) < 0 ? -1 : 1) * (Math.PI / 2);
    const labelPosition = [(u + u0) / 2 + 13 * Math.cos(normalAngle), (v + v0) / 2 + 13 * Math.sin(normalAngle)];
    canvas.drawText(label, labelPosition[0], labelPosition[1], { size: 15, halo: true, bold: true });
  }

  /** @param {Handle} mark */
  #paintHandle({ at, colour, shape, label }) {
    const [u, v] = this.viewport.toScreen(at);
    const { markerScale } = this.viewport;
    this.canvas.drawMarker(u, v, { shape, colour: "ink", size: HANDLE_RADIUS * markerScale });
    this.canvas.drawMarker(u, v, { shape, colour, size: 7 * markerScale });
    if (label && markerScale === 1) this.canvas.drawText(label, u, v - 21, { size: 14, halo: true, bold: true });
  }

  /** @param {Pixels} mark */
  #paintPixels({ corner, side, values, colours, setting }) {
    const { canvas } = this;
    const [left, top] = this.viewport.toScreen(corner);
    const cellsPerSide = Math.sqrt(values.length);
    const size = side / this.viewport.unitsPerPixel[0];
    const getCellOffset = (/** @type {number} */ index) => (index * size) / cellsPerSide;
    values.forEach((value, i) => {
      const [u, v] = [
        Math.round(left + getCellOffset(i % cellsPerSide)),
        Math.round(top + getCellOffset(Math.floor(i / cellsPerSide))),
      ];
      const [right, bottom] = [
        left + getCellOffset((i % cellsPerSide) + 1),
        top + getCellOffset(Math.floor(i / cellsPerSide) + 1),
      ].map(Math.round);
      canvas.context.beginPath();
      canvas.context.rect(u, v, right - u, bottom - v);
      canvas.fillPath(colours[value < 0 ? 1 : 0], Math.abs(value));
      if (setting) canvas.strokePath("muted", 0.5);
    });
    canvas.context.beginPath();
    canvas.context.rect(Math.round(left), Math.round(top), Math.round(size), Math.round(size));
    canvas.strokePath("muted", setting ? 2 : 0.5);
  }
}
