/** Composes a plot in layers: axes, `frame.under`, the points, and `frame.over`. */
/** @import { Theme } from "./canvas.js" */
/** @import { Chart, Document, Frame, Appearance, LegendEntry, Mark } from "../../common/schema.js" */
/** @import { StyledPoints } from "./marker_list.js" */
/** @import { Box, Point } from "./viewport.js" */
import { computeLeftMargin, MIN_LEFT_MARGIN, paintAxes } from "./axes.js";
import { Canvas } from "./canvas.js";
import { computeLegendHeight, paintLegend } from "./legend.js";
import { MarkerLayer } from "./marker_layer.js";
import { collectMarkerGroups, convertPointsToGroups, isBeneathPoints, stylePoints } from "./marker_list.js";
import { MarkPainter } from "./marks.js";
import { arrangeSubplots, arrangeThumbnails, isColumnLayout, paintCaption } from "./subplots.js";
import { SvgContext } from "./svg_context.js";
import { Viewport } from "./viewport.js";

const BASE_FONT_PIXELS = 14;
const CHART_TOP_MARGIN = 8;
/** A subplot with a shorter side than this has smaller markers. */
const SMALL_SUBPLOT_SIDE = 240;
const SMALL_MARKER_SCALE = 0.7;

/**
 * @param {Frame | null} frame
 * @param {number} k
 */
export function isClassVisible(frame, k) {
  const onlyClass = frame?.only_class ?? null;
  return onlyClass === null || onlyClass === k;
}

export class Plot {
  /** Canvas pixels per unit, or null to follow `devicePixelRatio`. @type {number | null} */
  scale = null;
  /** Scales marks with the font size. Sizes and positions are in CSS pixels divided by `zoom`. */
  zoom = 1;
  #legendHeightCache = { key: "", height: 0 };
  #markers = new MarkerLayer();
  #shading = document.createElement("canvas");

  /**
   * @param {HTMLCanvasElement} element
   * @param {Appearance} appearance
   * @param {boolean} hasAxes
   */
  constructor(element, appearance, hasAxes) {
    this.canvas = new Canvas(element);
    this.appearance = appearance;
    this.hasAxes = hasAxes;
    this.size = { width: 600, height: 500 };
  }

  measureSize() {
    const { clientWidth: width, clientHeight: height } = this.canvas.element;
    if (!width || !height) return;
    this.#legendHeightCache.key = ""; // a font may have loaded
    this.zoom = Math.max(1, Number.parseFloat(getComputedStyle(this.canvas.element).fontSize) / BASE_FONT_PIXELS);
    this.size = { width: width / this.zoom, height: height / this.zoom };
  }

  /**
   * @param {{clientX: number, clientY: number}} pointer
   * @returns {Point}
   */
  getPointerPosition({ clientX, clientY }) {
    const { left, top } = this.canvas.element.getBoundingClientRect();
    return [(clientX - left) / this.zoom, (clientY - top) / this.zoom];
  }

  /**
   * @param {Box} view
   * @param {boolean} hasEqualScales
   * @param {Partial<Pick<Frame, "legend" | "subplots">> | null} [frame] what the layout makes room for
   * @param {number} [aspectRatio] of each subplot, if it is fixed
   */
  createViewport(view, hasEqualScales, frame = null, aspectRatio = undefined) {
    const { legend = [], subplots = [] } = frame ?? {};
    return this.#fitMargins((left) => {
      const legendHeight = this.hasAxes ? this.#measureLegendHeight(legend) : 0;
      const bounds = this.#computeBounds(left, legendHeight);
      if (!subplots.length) return Object.assign(new Viewport(view, bounds, hasEqualScales), { legendHeight });
      const { area, offsets } = (this.hasAxes ? arrangeSubplots : arrangeThumbnails)(bounds, subplots, aspectRatio);
      const markerScale = Math.min(area.width, area.height) < SMALL_SUBPLOT_SIDE ? SMALL_MARKER_SCALE : 1;
      return Object.assign(new Viewport(view, area, hasEqualScales), { legendHeight, offsets, markerScale });
    });
  }

  /**
   * @param {Pick<Document, "points" | "axes">} doc
   * @param {Viewport} viewport
   * @param {Frame | null} frame
   * @param {Theme} theme
   */
  paintFrame(doc, viewport, frame, theme) {
    const { canvas } = this;
    const { under = [], over = [], legend = [], subplots = [] } = frame ?? {};
    const styles = this.appearance.classes.map((style, k) => (isClassVisible(frame, k) ? style : null));
    const styledPoints = stylePoints(doc.points, styles, viewport.markerScale);
    const isColumn = isColumnLayout(viewport);
    this.#paintBackground(theme);
    paintLegend(canvas, legend, MIN_LEFT_MARGIN, viewport.legendHeight);
    for (const [i, subplotViewport] of viewport.listSubplotViewports().entries()) {
      const [subplot, { area }] = [subplots.at(i), subplotViewport];
      const labels = isColumn ? { hasXLabels: i === viewport.offsets.length - 1 } : { hasYLabels: i === 0 };
      if (this.hasAxes) paintAxes(canvas, subplotViewport, frame?.axes ?? doc.axes, labels);
      const layers = { under: [...(subplot?.under ?? []), ...under], over: [...(subplot?.over ?? []), ...over] };
      this.#paintLayers(subplotViewport, layers, styledPoints);
      if (!subplot) continue;
      if (this.hasAxes) paintCaption(canvas, subplot, area, isColumn);
      else canvas.drawText(subplot.title, area.left + 4, area.top + 12, { size: 16, align: "left", halo: true });
    }
  }

  /**
   * @param {Chart | null} chart
   * @param {Theme} theme
   */
  paintChart(chart, theme) {
    if (!chart) return this.canvas.resetSurface({ ...this.size, scale: 1, theme });
    const viewport = this.createChartViewport(chart);
    this.#paintBackground(theme);
    paintAxes(this.canvas, viewport, chart.axes);
    this.#paintLayers(viewport, { under: chart.marks, over: [] }, null);
  }

  /** @param {Chart} chart */
  createChartViewport(chart) {
    return this.#fitMargins((left) => new Viewport(chart.view, this.#computeBounds(left, CHART_TOP_MARGIN), false));
  }

  /**
   * The left margin must fit the tick labels of the visible range, which can exceed the view.
   * @param {(left: number) => Viewport} createWithMargin
   */
  #fitMargins(createWithMargin) {
    return createWithMargin(computeLeftMargin(createWithMargin(MIN_LEFT_MARGIN).visible));
  }

  /**
   * @param {number} left
   * @param {number} top
   */
  #computeBounds(left, top) {
    const { width, height } = this.size;
    if (!this.hasAxes) return { left: 0, top: 0, width, height };
    return { left, top, width: Math.max(width - left - 2, 10), height: Math.max(height - top - 37, 10) };
  }

  /** @param {LegendEntry[]} legend */
  #measureLegendHeight(legend) {
    const key = [this.size.width, this.canvas.theme.font, ...legend.map(({ text }) => text)].join();
    if (key !== this.#legendHeightCache.key)
      this.#legendHeightCache = {
        key,
        height: computeLegendHeight(this.canvas, legend, this.size.width, MIN_LEFT_MARGIN),
      };
    return this.#legendHeightCache.height;
  }

  /** @param {Theme} theme */
  #paintBackground(theme) {
    const { canvas } = this;
    canvas.resetSurface({ ...this.size, scale: this.scale ?? this.zoom * Math.min(devicePixelRatio, 2), theme });
    canvas.context.beginPath();
    canvas.context.rect(0, 0, canvas.width, canvas.height);
    canvas.fillPath("paper");
  }

  /**
   * Paint `under`, the markers and `over`, clipped to the area of `viewport`.
   * @param {Viewport} viewport
   * @param {{under: Mark[], over: Mark[]}} layers
   * @param {StyledPoints | null} styledPoints
   */
  #paintLayers(viewport, { under, over }, styledPoints) {
    const [{ canvas }, { area }] = [this, viewport];
    const { context } = canvas;
    const markPainter = new MarkPainter(canvas, viewport, this.appearance, this.#shading);
    const groups = collectMarkerGroups([...under, ...over], styledPoints);
    context.save();
    context.beginPath();
    context.rect(area.left, area.top, area.width, area.height);
    context.clip();
    markPainter.paintMarks(under);
    if (context instanceof SvgContext) this.#paintVectorMarkers(viewport, styledPoints, groups);
    else this.#markers.paintMarkers(canvas, viewport, styledPoints, groups);
    markPainter.paintMarks(over);
    context.restore();
  }

  /**
   * @param {Viewport} viewport
   * @param {StyledPoints | null} styledPoints
   * @param {import("./marker_list.js").MarkerGroup[]} groups
   */
  #paintVectorMarkers(viewport, styledPoints, groups) {
    const allGroups = [...(styledPoints ? convertPointsToGroups(styledPoints) : []), ...groups];
    const orderedGroups = [
      ...allGroups.filter(isBeneathPoints).reverse(),
      ...allGroups.filter((group) => !isBeneathPoints(group)),
    ];
    for (const { marker, xy } of orderedGroups) {
      for (let i = 0; i < xy.length; i += 2)
        this.canvas.drawMarker(viewport.toScreenX(xy[i]), viewport.toScreenY(xy[i + 1]), marker);
    }
  }
}
