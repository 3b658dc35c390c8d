/** Computes a figure for its own size and settings, and paints it. The board's store is only read. */
/** @import { Board } from "../board.js" */
/** @import { Document, Frame, LegendEntry, ViewportState } from "../../common/schema.js" */
/** @import { FigureView, Layers } from "./views.js" */
import { Plot } from "../paint/plot.js";
import { SvgContext } from "../paint/svg_context.js";
import { createFigureTheme } from "../paint/theme.js";
import { getRestriction } from "../store/restrictions.js";
import { paintSurfaces, parseSurfaces } from "./surfaces.js";
import { getMarkLayer, removeLayers, SETTING_LAYERS } from "./views.js";

/**
 * @typedef {object} FigureOptions
 * @property {FigureView} view
 * @property {{width: number, height: number, scale: number}} size in pixels, with `scale` pixels per plot unit
 * @property {"light" | "dark"} theme
 * @property {Layers} layers
 */

const NO_POINTS = { x: [], y: [], labels: [], held_out: [] };
/** Around the plot, in plot units. */
const PADDING = 6;
const MAX_REQUEST_COUNT = 3;
/** Canvas pixels per device pixel in the preview. A browser aliases a canvas that it reduces further. */
const PREVIEW_OVERSAMPLING = 2;

export class Figure {
  #board;
  #options;
  #doc;
  /** The layers that are applied as settings, so that the engine can add one that the board does not show. */
  #settingLayers;
  /** @type {Frame | null} */
  #frame;
  /** @type {ReturnType<typeof parseSurfaces>} */
  #surfaces = null;

  /**
   * @param {Board} board
   * @param {FigureOptions} options
   */
  constructor(board, options) {
    const { doc } = board.store;
    const canSetLayers = board.spec.is_playground && options.view.source === "plot" && !getRestriction(doc, "layers");
    this.#board = board;
    this.#options = options;
    this.#frame = board.engine.frame;
    this.#settingLayers = canSetLayers ? SETTING_LAYERS.filter((name) => doc.axes[1] || name === "mistakes") : [];
    const layerSettings = Object.fromEntries(this.#settingLayers.map((name) => [name, options.layers[name]]));
    this.#doc = { ...doc, settings: { ...doc.settings, ...options.view.settings, ...layerSettings } };
  }

  /** Request the frame. Resolves to the engine's error message, or to "". */
  async loadFrame() {
    // The plot area depends on the frame's legend and subplots, and the frame's marks cover only the requested area.
    let requestedState = "";
    for (let count = 0; count < MAX_REQUEST_COUNT; count++) {
      const viewport_state = this.#captureViewportState();
      if (JSON.stringify(viewport_state) === requestedState) break;
      requestedState = JSON.stringify(viewport_state);
      const response = await this.#board.engine.sendRequest({
        type: "DrawFigure",
        document: this.#doc,
        viewport_state,
      });
      if (response.type !== "FigureResponse") return response.type === "ErrorResponse" ? response.reason : "";
      this.#frame = response.frame;
    }
    if (this.#frame && this.#options.view.source === "surfaces")
      this.#surfaces = parseSurfaces(this.#frame, this.#board.root);
    return "";
  }

  /** False if the board's points and model have no such view. */
  get exists() {
    const { source, settings } = this.#options.view;
    if (settings.side_by_side && !this.#frame?.subplots.length) return false;
    return Boolean({ plot: this.#frame, chart: this.#frame?.chart, surfaces: this.#surfaces }[source]);
  }

  /** The names of the layers that have an effect on this figure. */
  listLayers() {
    const frame = this.#selectContent();
    const marks = [frame, ...frame.subplots].flatMap(({ under, over }) => [...under, ...over]);
    const layers = new Set([...this.#settingLayers, ...marks.flatMap((mark) => getMarkLayer(mark) ?? [])]);
    if (frame.legend.length) layers.add("legend");
    if (this.#options.view.source === "plot" && this.#doc.points.x.length) layers.add("points");
    if (this.#surfaces) layers.add("boundary");
    if (this.#options.view.source === "chart") layers.delete("boundary"); // its line in the ink colour is a curve
    if (this.#frame?.controls.disabled.includes("arrow")) layers.delete("arrow");
    return layers;
  }

  /** @param {HTMLCanvasElement} canvas */
  paintPreview(canvas) {
    const { width, height } = this.#options.size;
    const displayScale = Math.min(canvas.clientWidth / width, canvas.clientHeight / height) * devicePixelRatio;
    if (displayScale) this.#paintBitmap(canvas, Math.min(1, PREVIEW_OVERSAMPLING * displayScale));
  }

  /**
   * @param {string} format "png" or "svg"
   * @returns {Promise<Blob | null>} null if the browser cannot encode the image
   */
  async encodeImage(format) {
    if (format === "svg") return new Blob([this.#serializeSvg()], { type: "image/svg+xml" });
    const canvas = document.createElement("canvas");
    this.#paintBitmap(canvas, 1);
    return new Promise((resolve) => canvas.toBlob(resolve));
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} reduction the canvas's size, as a fraction of the figure's
   */
  #paintBitmap(canvas, reduction) {
    const { width, height, scale } = this.#options.size;
    const plot = Object.assign(this.#createPlot(), { scale: scale * reduction });
    this.#paintPlot(plot);
    Object.assign(canvas, { width: Math.round(width * reduction), height: Math.round(height * reduction) });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const offset = Math.round(PADDING * plot.scale);
    context.fillStyle = plot.canvas.theme.colours.paper;
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(plot.canvas.element, offset, offset);
  }

  #serializeSvg() {
    const { width, height, scale } = this.#options.size;
    const [plot, context] = [this.#createPlot(), new SvgContext()];
    const viewBox = /** @type {const} */ ([-PADDING, -PADDING, width / scale, height / scale]);
    context.fillStyle = plot.canvas.theme.colours.paper;
    context.fillRect(...viewBox);
    Object.assign(plot.canvas, { context });
    this.#paintPlot(plot);
    return context.serializeSvg(viewBox, width, height);
  }

  /** @returns {ViewportState} */
  #captureViewportState() {
    const board = this.#board;
    const { visible, area } =
      this.#options.view.source === "plot"
        ? board.createViewport(this.#createPlot(), this.#doc, this.#frame && this.#createVisibleFrame())
        : board.viewport;
    return { visible, size: [area.width, area.height], is_moving: false, hides_numbers: false };
  }

  #createVisibleFrame() {
    const hiddenLayers = [...this.listLayers()].filter((name) => !this.#options.layers[name]);
    return removeLayers(this.#selectContent(), hiddenLayers);
  }

  #createPlot() {
    const { appearance, has_axes } = this.#board.spec;
    const { width, height, scale } = this.#options.size;
    const plot = new Plot(
      document.createElement("canvas"),
      appearance,
      has_axes || this.#options.view.source !== "plot",
    );
    plot.canvas.theme = createFigureTheme(appearance, this.#options.theme); // the layout measures text in its font
    return Object.assign(plot, {
      scale,
      size: { width: width / scale - 2 * PADDING, height: height / scale - 2 * PADDING },
    });
  }

  /**
   * The frame, with the marks and the legend of the chosen view. A chart is painted as a frame, which has a legend.
   * @returns {Frame}
   */
  #selectContent() {
    const frame = /** @type {Frame} */ (this.#frame);
    const { source, legend } = this.#options.view;
    if (source === "plot") return frame;
    const marks = (source === "chart" && frame.chart?.marks) || [];
    const isUsed = (/** @type {LegendEntry} */ { shape, colour, hollow }) =>
      this.#surfaces
        ? this.#surfaces.colours.includes(this.#board.spec.appearance.palette[colour]) && shape && !hollow
        : marks.some((mark) => mark.type === "Dots" && mark.shape === shape && mark.colour === colour);
    const axes = frame.chart?.axes ?? null;
    return {
      ...frame,
      under: marks,
      over: [],
      subplots: [],
      axes,
      legend: legend.length ? legend : frame.legend.filter(isUsed),
    };
  }

  /** @param {Plot} plot */
  #paintPlot(plot) {
    const board = this.#board;
    const { view, layers } = this.#options;
    const { theme } = plot.canvas;
    const frame = this.#createVisibleFrame();
    if (this.#surfaces) {
      plot.canvas.resetSurface({ ...plot.size, scale: plot.scale ?? 1, theme });
      return paintSurfaces(plot.canvas, this.#surfaces, frame.legend, layers.boundary);
    }
    const chart = view.source === "chart" ? frame.chart : null;
    const doc = {
      ...this.#doc,
      points: layers.points && !chart ? this.#doc.points : NO_POINTS,
      axes: /** @type {Document["axes"]} */ (this.#doc.axes.map((name) => board.getDisplayName(name))),
    };
    const viewport = chart ? plot.createViewport(chart.view, false, frame) : board.createViewport(plot, doc, frame);
    plot.paintFrame(doc, viewport, frame, theme);
  }
}
