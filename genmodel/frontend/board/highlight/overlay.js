/** A canvas above the plot that emphasises some of its marks and points. It is in the DOM only while it shows any. */
/** @import { Board } from "../board.js" */
/** @import { Mark } from "../../common/schema.js" */
/** @import { Viewport } from "../paint/viewport.js" */
/** @typedef {{viewport: Viewport, marks: Mark[], pointIndices: number[]}} Selection */
import { Canvas, readTheme } from "../paint/canvas.js";
import { HANDLE_RADIUS, MarkPainter } from "../paint/marks.js";

const DIMMING_OPACITY = 0.62;
const HALO_OPACITY = 0.3;
const HALO_WIDTH = 7;
const POINT_SIZE = 4.5;

/** Paints each stroked path with a translucent halo of its own colour. */
class HaloCanvas extends Canvas {
  hasHalo = false;

  /** @type {Canvas["strokePath"]} */
  strokePath(colour, width, dash, opacity) {
    if (this.hasHalo && colour !== "paper") super.strokePath(colour, width + HALO_WIDTH, "solid", HALO_OPACITY);
    super.strokePath(colour, width, dash, opacity);
  }
}

export class Overlay {
  #board;
  #canvas = new HaloCanvas();

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.#canvas.element.className = "gm-highlight-overlay";
    this.#canvas.element.ariaHidden = "true";
  }

  /**
   * @param {Selection[]} selections one for each subplot. If there are none, the overlay is removed.
   * @param {boolean} dimsPlot
   */
  paintSelections(selections, dimsPlot) {
    const [canvas, { root, plot, spec }] = [this.#canvas, this.#board];
    if (!selections.length) return canvas.element.remove();
    if (!canvas.element.isConnected) this.#board.canvas.after(canvas.element);
    const scale = plot.zoom * Math.min(devicePixelRatio, 2);
    canvas.resetSurface({ ...plot.size, scale, theme: readTheme(root, spec.appearance) });
    for (const { viewport, marks, pointIndices } of selections) {
      const { left, top, width, height } = viewport.area;
      canvas.context.save();
      canvas.context.beginPath();
      canvas.context.rect(left, top, width, height);
      canvas.context.clip();
      if (dimsPlot) canvas.fillPath("paper", DIMMING_OPACITY);
      this.#paintPoints(pointIndices, viewport);
      this.#paintMarks(marks, viewport);
      canvas.context.restore();
    }
  }

  /**
   * @param {number[]} indices
   * @param {Viewport} viewport
   */
  #paintPoints(indices, viewport) {
    const { x, y, labels } = this.#board.store.doc.points;
    for (const i of indices) {
      const style = this.#board.spec.appearance.classes[labels[i]];
      this.#canvas.drawMarker(...viewport.toScreen([x[i], y[i]]), {
        ...style,
        size: POINT_SIZE * viewport.markerScale,
      });
    }
  }

  /**
   * @param {Mark[]} marks
   * @param {Viewport} viewport
   */
  #paintMarks(marks, viewport) {
    const canvas = this.#canvas;
    for (const { at, colour } of marks.filter((mark) => mark.type === "Handle")) {
      canvas.context.beginPath();
      canvas.context.arc(...viewport.toScreen(at), (HANDLE_RADIUS + HALO_WIDTH) * viewport.markerScale, 0, 2 * Math.PI);
      canvas.fillPath(colour, 1.5 * HALO_OPACITY);
    }
    // The contours' labels avoid other marks, so they would not land on the plot's own.
    const unlabelledMarks = marks.map((mark) => (mark.type === "Rings" ? { ...mark, labels: [] } : mark));
    canvas.hasHalo = true;
    new MarkPainter(canvas, viewport, this.#board.spec.appearance, canvas.element).paintMarks(unlabelledMarks);
    canvas.hasHalo = false;
  }
}
