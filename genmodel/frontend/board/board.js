/** The components of one board: its elements, store, engine client and plot. */
/** @import { Host } from "./mount.js" */
/** @import { Document, Frame, ViewportState } from "../common/schema.js" */
/** @import { Point } from "./paint/viewport.js" */
/** @import { State } from "./store/store.js" */
import { findElement } from "../common/dom.js";
import { createNoticePresenter } from "./paint/notice.js";
import { Plot } from "./paint/plot.js";
import { zoomView } from "./paint/viewport.js";
import { ActivityStore } from "./store/activities.js";
import { Autosave } from "./store/autosave.js";
import { getRestriction } from "./store/restrictions.js";
import { SavedDrawings } from "./store/saved_drawings.js";
import { applyDefaultSettings, computeSettingChanges } from "./store/settings.js";
import { createState, Store } from "./store/store.js";
import { EngineClient } from "./transport/engine_client.js";

/** Dispatches "change" when a repaint is needed, and "step", with the previous document, when a step is stored. */
export class Board extends EventTarget {
  /** While true, frames during a stroke can omit the numbers panel. */
  isNumbersPanelOffScreen = false;
  /** While true, the next current frame's `home` becomes the view. Set after parameters are typed. */
  shouldResetView = false;
  /** The subplot that the pointer is in. Tools work in the first subplot's coordinates, whichever this is. */
  activeSubplotIndex = 0;
  /** The legend that the layout makes room for. It is fixed during a stroke. @type {Frame["legend"]} */
  #layoutLegend = [];
  #requestedRange = "";
  #wasMoving = false;
  #hadEqualScales = true;
  /** @type {Frame | null} */
  #firstFrame = null;
  #storage;

  /** @param {Host} host */
  constructor({ spec, transport, storage, isGuest = false }) {
    super();
    this.isGuest = isGuest;
    this.spec = spec;
    this.root = document.createElement("div");
    this.root.className = "gm-root";
    this.root.lang = spec.language;
    this.root.innerHTML = `<style>${spec.css}</style>${spec.html}`;
    this.canvas = findElement(this.root, "[data-testid=board]", HTMLCanvasElement);
    this.plot = new Plot(this.canvas, spec.appearance, spec.has_axes);
    this.showNotice = createNoticePresenter(findElement(this.root, ".gm-notice", HTMLElement));
    this.drawings = new SavedDrawings(storage, spec.blank_document);
    this.autosave = new Autosave(storage, spec, this.drawings);
    this.activityStore = new ActivityStore(storage, spec.blank_document);
    this.#storage = storage;
    /** The user has never interacted with this scene. */
    this.isFirstUse = !storage.device.get(`used:${spec.blank_document.scene}`);
    this.store = new Store(spec.blank_document, {
      onChange: () => this.requestRedraw(),
      onStep: (state, previousState) => {
        this.autosave.saveState(state);
        this.activityStore.saveIfEdited(state.doc);
        if (this.#wasMoving) this.engine.requestFrame();
        this.dispatchEvent(new CustomEvent("step", { detail: previousState.doc }));
      },
    });
    this.engine = new EngineClient(transport, {
      getState: () =>
        this.store.isInitialized ? { doc: this.store.doc, viewportState: this.#captureViewportState() } : null,
      onUpdate: () => this.#handleEngineUpdate(),
      isSlow: spec.is_slow,
    });
  }

  get viewport() {
    return this.createViewport(this.plot);
  }

  /**
   * @param {Plot} plot on screen, or for an exported figure
   * @param {Document} [doc]
   * @param {Frame | null} [frame]
   */
  createViewport(plot, doc = this.store.doc, frame = this.engine.frame ?? this.frame) {
    const hasEqualScales = doc.common_unit && frame?.has_equal_scales !== false && frame?.axes?.[1] !== "";
    const legend = plot === this.plot ? this.#layoutLegend : frame?.legend;
    return plot.createViewport(doc.view, hasEqualScales, { legend, subplots: frame?.subplots });
  }

  /**
   * Return the position of `pointer` in the coordinates of `viewport`, as if the active subplot were the first.
   * @param {{clientX: number, clientY: number}} pointer
   * @returns {Point}
   */
  getPointerPosition(pointer) {
    const [u, v] = this.plot.getPointerPosition(pointer);
    const [du, dv] = this.viewport.offsets[this.activeSubplotIndex] ?? [0, 0];
    return [u - du, v - dv];
  }

  /** @param {{clientX: number, clientY: number}} pointer */
  activateSubplotAt(pointer) {
    this.activeSubplotIndex = this.viewport.findSubplotIndex(this.plot.getPointerPosition(pointer));
  }

  /** The default view, before it is expanded to contain the points. */
  get homeView() {
    return this.engine.frame?.home ?? this.store.doc.home;
  }

  /** The frame to paint. A stale frame loses its marks, so an outdated model is neither drawn nor draggable. */
  get frame() {
    const { frame, isStale } = this.engine;
    if (!frame && this.#firstFrame) return this.#filterFirstFrame(this.#firstFrame);
    if (!frame || !isStale || !this.spec.has_axes) return frame;
    const subplots = frame.subplots.map((subplot) => {
      const caption = subplot.caption.map(({ label }) => ({ label, value: "–" }));
      return { ...subplot, caption, under: [], over: [] };
    });
    return { ...frame, under: [], over: [], subplots };
  }

  /** @param {Frame} frame of `spec.initial_document` */
  showFirstFrame(frame) {
    this.#firstFrame = frame;
    if (!this.engine.frame) this.#layoutLegend = frame.legend;
    this.requestRepaint();
  }

  /** @param {string} name of a class or an axis */
  getDisplayName(name) {
    const { names } = this.spec.messages;
    return this.store.doc.source.file === null && Object.hasOwn(names, name) ? names[name] : name;
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  setSetting(name, value) {
    this.store.setSettings(computeSettingChanges(this.store.doc.settings, name, value, this.spec.alternatives));
  }

  markUsed() {
    if (this.isFirstUse) this.#storage.device.set(`used:${this.spec.blank_document.scene}`, true);
    this.isFirstUse = false;
  }

  requestRepaint() {
    this.dispatchEvent(new Event("change"));
  }

  /** Request a new frame, and repaint the points without waiting for it. */
  requestRedraw() {
    this.engine.requestFrame();
    this.requestRepaint();
  }

  /**
   * @param {number} factor
   * @param {Point} [position] the fixed point of the zoom, in screen coordinates
   */
  zoomBy(factor, position) {
    const { viewport, store } = this;
    const anchor = position ? viewport.toData(position) : viewport.centre;
    if (this.spec.has_axes) store.setView(zoomView(viewport.visible, this.homeView, factor, anchor));
  }

  /**
   * Replace the document, as one undo step.
   * @param {Document} doc
   * @param {State["drawing"]} [drawing] if `doc` is a saved drawing
   */
  loadDocument(doc, drawing) {
    const completeDoc = applyDefaultSettings(doc, this.spec.blank_document);
    this.showNotice("");
    this.store.loadState(drawing ? { doc: completeDoc, drawing } : createState(completeDoc));
  }

  /**
   * Load the data of `doc`, keeping the current scene, activity and data-independent settings.
   * @param {Document} doc
   * @param {Document["settings"]} [requiredSettings] override the current settings
   */
  loadPoints(doc, requiredSettings = {}) {
    const { scene, settings, activity } = this.store.doc;
    if (getRestriction(this.store.doc, "data")) return this.showNotice(this.spec.messages.fixed_points);
    const retainedSettings = Object.entries(settings).filter(([name]) => !this.spec.data_settings.includes(name));
    this.loadDocument({
      ...doc,
      scene,
      activity,
      settings: { ...Object.fromEntries(retainedSettings), ...requiredSettings },
    });
  }

  /**
   * Unless the document matches `spec.initial_document`, only the layout of `frame` is valid.
   * @param {Frame} frame
   * @returns {Frame}
   */
  #filterFirstFrame(frame) {
    const serializeInputs = (/** @type {Document} */ { points, settings }) =>
      JSON.stringify([points, { ...settings, seed: 0 }]);
    if (serializeInputs(this.store.doc) === serializeInputs(this.spec.initial_document)) return frame;
    const controls = { ...frame.controls, buttons: {} };
    return { ...frame, under: [], over: [], panels: {}, status: "", notes: [], tooltip: null, chart: null, controls };
  }

  /** @returns {ViewportState} */
  #captureViewportState() {
    const { viewport } = this;
    const { width, height } = viewport.area;
    this.#requestedRange = viewport.visible.join();
    this.#wasMoving = this.store.hasUnfinishedChange;
    return {
      visible: viewport.visible,
      size: [width, height],
      is_moving: this.#wasMoving,
      hides_numbers: this.isNumbersPanelOffScreen,
    };
  }

  #handleEngineUpdate() {
    const { frame, isCurrent } = this.engine;
    if (frame && !this.store.hasUnfinishedChange) this.#layoutLegend = frame.legend;
    // A frame's layout can change the visible range, and its marks cover only the range that was requested.
    if (isCurrent && this.viewport.visible.join() !== this.#requestedRange) this.engine.requestFrame();
    if (frame?.controls.invalid_settings.length && isCurrent) {
      const defaults = frame.controls.invalid_settings.map((name) => [name, this.spec.blank_document.settings[name]]);
      this.store.repairSettings(Object.fromEntries(defaults));
    }
    if (this.shouldResetView && isCurrent && frame?.home && !this.store.hasUnfinishedChange) {
      this.shouldResetView = false;
      this.store.amendStep({ view: frame.home });
    }
    if (frame && frame.has_equal_scales !== this.#hadEqualScales) {
      this.#hadEqualScales = frame.has_equal_scales;
      this.engine.requestFrame(); // the visible range has changed
    }
    this.requestRepaint();
  }
}
