/** Renders the store and the engine's last frame, at most once per display refresh. It modifies neither. */
/** @import { Board } from "../board.js" */
/** @import { InputController } from "../input/input_controller.js" */
import { findElement, findElements, setHtml, setText } from "../../common/dom.js";
import { generateId } from "../store/store.js";
import { readTheme } from "./canvas.js";
import { renderControls } from "./control_states.js";
import { renderCue } from "./cue.js";
import { renderCursor } from "./cursor.js";
import { drawFigures } from "./figures.js";
import { FrameRateMonitor } from "./frame_rate_monitor.js";
import { Plot } from "./plot.js";
import { createThumbnail } from "./thumbnail.js";

const ANNOUNCE_DELAY_MS = 400;
const DETAIL_INTERVAL_MS = 100;
const MAX_UNTHROTTLED_POINT_COUNT = 3000;

export class Painter {
  #board;
  #controller;
  /** They hold w and b, and are updated with every painted frame. */
  #resultPanels;
  #detailPanels;
  #theme;
  /** @type {Set<Element>} */
  #offScreenPanels = new Set();
  #isPaintScheduled = false;
  #detailTimer = 0;
  #frameRate = new FrameRateMonitor();
  #announcement = "";
  #announceTimer = 0;

  /**
   * @param {Board} board
   * @param {InputController} controller
   */
  constructor(board, controller) {
    const { root, spec, canvas } = board;
    const chart = root.querySelector(".gm-chart");
    this.#board = board;
    this.#controller = controller;
    this.chart = chart instanceof HTMLCanvasElement ? new Plot(chart, spec.appearance, true) : null;
    this.#resultPanels = findElements(root, spec.is_playground ? "[data-panel=result]" : "[data-panel=numbers]");
    this.#detailPanels = findElements(root, "[data-panel]").filter((panel) => !this.#resultPanels.includes(panel));
    this.#theme = readTheme(root, spec.appearance);
    for (const button of findElements(root, "[data-preset]")) {
      button.prepend(createThumbnail(spec.presets[button.dataset.preset ?? ""], spec.appearance));
    }
    const descriptions = findElements(root, ".gm-status, .gm-help");
    for (const description of descriptions) description.id = generateId();
    canvas.setAttribute("aria-describedby", descriptions.map(({ id }) => id).join(" "));

    const visibilityObserver = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries)
        this.#offScreenPanels[isIntersecting ? "delete" : "add"](target);
    });
    visibilityObserver.observe(findElement(root, "[data-panel=numbers]", HTMLElement));

    board.addEventListener("change", () => this.#schedulePaint());
    const resizeObserver = new ResizeObserver(() => {
      this.#measurePlots();
      board.engine.requestFrame();
      this.#paintFrame();
    });
    for (const each of findElements(root, "canvas")) resizeObserver.observe(each);
  }

  refreshTheme() {
    this.#theme = readTheme(this.#board.root, this.#board.spec.appearance);
    this.#measurePlots();
    this.#schedulePaint();
  }

  #getDisplayDocument() {
    const { doc } = this.#board.store;
    return { ...doc, axes: /** @type {[string, string]} */ (doc.axes.map((name) => this.#board.getDisplayName(name))) };
  }

  #measurePlots() {
    this.#board.plot.measureSize();
    this.chart?.measureSize();
  }

  #schedulePaint() {
    if (this.#isPaintScheduled) return;
    this.#isPaintScheduled = true;
    requestAnimationFrame((time) => {
      this.#isPaintScheduled = false;
      this.#frameRate.measureFrame(time, this.#controller.isStroking);
      this.#paintFrame();
    });
  }

  #paintFrame() {
    const board = this.#board;
    const { frame, viewport, plot } = board;
    const [{ isStroking }, { isSlow }] = [this.#controller, this.#frameRate];
    // A slow device paints at a lower resolution during a stroke.
    plot.scale = isSlow && isStroking ? plot.zoom : null;
    board.isNumbersPanelOffScreen = this.#offScreenPanels.size > 0;
    plot.paintFrame(this.#getDisplayDocument(), viewport, frame, this.#theme);
    renderCursor(board, this.#controller);
    this.#renderPanels(this.#resultPanels);
    // On a slow device, or with many classes or points, the detail panels and controls are throttled.
    const { classes, points } = board.store.doc;
    const isThrottled = isStroking && (isSlow || classes.length > 2 || points.x.length > MAX_UNTHROTTLED_POINT_COUNT);
    if (!isThrottled) return this.#renderDetails();
    this.#detailTimer ||= setTimeout(() => this.#renderDetails(), DETAIL_INTERVAL_MS);
    if (board.root.dataset.state === "current") board.root.dataset.state = "waiting";
  }

  #renderDetails() {
    clearTimeout(this.#detailTimer);
    this.#detailTimer = 0;
    const board = this.#board;
    const { root, engine, frame, viewport, plot } = board;
    this.chart?.paintChart(frame?.chart ?? null, this.#theme);
    this.#renderText();
    renderCue(board);
    renderControls(board, this.#controller);
    findElement(root, ".gm-margin-top", HTMLElement).style.height = `${viewport.area.top * plot.zoom}px`;
    findElement(root, ".gm-margin-left", HTMLElement).style.width = `${viewport.area.left * plot.zoom}px`;
    const bottom = viewport.area.top + viewport.area.height + Math.max(...viewport.offsets.map(([, dv]) => dv));
    findElement(root, ".gm-margin-bottom", HTMLElement).style.top = `${bottom * plot.zoom}px`;
    findElement(root, ".gm-offline", HTMLElement).hidden = !engine.isStale;
    findElement(root, ".gm-unsaved", HTMLElement).hidden = !board.autosave.isFailing;

    let state = frame && engine.isCurrent && !root.inert ? "current" : "waiting";
    if (engine.isStale) state = "stale";
    if (root.dataset.state !== state) root.dataset.state = state;
    if (state !== "waiting" && !this.#controller.isStroking) this.#announceResult();
  }

  /** @param {HTMLElement[]} panels */
  #renderPanels(panels) {
    const { frame } = this.#board;
    if (!frame) return;
    // Defer the layout of off-screen panels until the stroke ends.
    const canDefer = (/** @type {HTMLElement} */ panel) =>
      frame.postponed.some((id) => id === panel.dataset.panel) ||
      (this.#controller.isStroking && this.#offScreenPanels.has(panel));
    for (const panel of panels) {
      const isDeferred = canDefer(panel);
      panel.classList.toggle("gm-is-waiting", isDeferred && !this.#offScreenPanels.has(panel));
      if (!isDeferred) setHtml(panel, frame.panels[panel.dataset.panel ?? ""] ?? "");
    }
  }

  #renderText() {
    const { root, frame } = this.#board;
    if (!frame) return;
    this.#renderPanels(this.#detailPanels);
    const status = findElement(root, ".gm-status", HTMLElement);
    status.classList.toggle("gm-is-waiting", frame.postponed.includes("status"));
    setText(status, frame.status);
    setText(findElement(root, ".gm-notes", HTMLElement), frame.notes.join(" "));
    drawFigures(root);
  }

  /** Update the screen reader's live region, debounced. Called when no stroke or request is in progress. */
  #announceResult() {
    const { root, engine } = this.#board;
    const elements = engine.isStale ? [] : findElements(root, ".gm-status, .gm-result, .gm-comparison-summary");
    const text = elements.map((element) => element.textContent).join(" ");
    if (text === this.#announcement) return;
    this.#announcement = text;
    clearTimeout(this.#announceTimer);
    this.#announceTimer = setTimeout(
      () => setText(findElement(root, ".gm-live-region", HTMLElement), text),
      ANNOUNCE_DELAY_MS,
    );
  }
}
