/** The board's entry point. A host supplies an element, a transport to the engine, and storage. */
/** @import { Document, Frame, Spec } from "../common/schema.js" */
/** @import { BoardStorage } from "./store/browser_storage.js" */
/** @import { Transport } from "../common/connection.js" */
import { listenToTerms } from "../common/term_tooltip.js";
import { Board } from "./board.js";
import { Highlighter } from "./highlight/highlighter.js";
import { createActions } from "./input/actions.js";
import { listenToChart } from "./input/chart.js";
import { listenToControls } from "./input/controls.js";
import { InputController } from "./input/input_controller.js";
import { listenToKeys } from "./input/keyboard.js";
import { loadOwnPoints } from "./input/own_points.js";
import { listenToPointers } from "./input/pointer.js";
import { listenToShortcuts } from "./input/shortcuts.js";
import { Painter } from "./paint/painter.js";
import { loadMathsFont, watchTheme } from "./paint/theme.js";
import { listenToPrediction } from "./shell/progress.js";
import { PENDING_DOCUMENT_KEY } from "./store/autosave.js";
import { applyDefaultSettings } from "./store/settings.js";
import { createState } from "./store/store.js";
import { upgradeStoredWork } from "./store/upgrade.js";

/**
 * @typedef {object} Host
 * @property {Spec} spec from `scenes/spec.py`
 * @property {Transport} transport
 * @property {BoardStorage} storage one per board, unless boards should share their work
 * @property {boolean} [ownsPage] if true, shortcuts work wherever the focus is
 * @property {boolean} [isGuest] embedded in another page, whose scrolling and keys it must not capture
 * @property {{page: string, playground: string}} [links] base URLs for links. If absent, the board offers none.
 * @property {Frame} [firstFrame] of `spec.initial_document`, shown until the engine is ready
 * @property {(page: string) => void} [openPage] navigates to another page of the site
 * @property {TableHost} [tables] if absent, there is no Upload button
 * @property {Document} [initialDocument] overrides the stored document
 * @property {Record<string, (() => void) | null>} [actions] override the built-in actions. null removes the button.
 * @property {import("./shell/progress.js").Poll} [poll] makes a lesson's prediction a vote
 *
 * @typedef {Awaited<ReturnType<typeof mount>>} MountedBoard
 *
 * @typedef {object} TableHost
 * @property {() => void} chooseFile opens the file picker
 * @property {(doc: Document) => boolean} hasUneditedTable if so, the table's choices own the test split of `doc`
 * @property {(fraction: number) => void} setTestFraction of that table, whose points the host then loads again
 * @property {(doc: Document, file: string) => Promise<Blob | string>} exportAllRows the file, or an error message
 */

/**
 * @param {HTMLElement} element
 * @param {Host} host
 */
export async function mount(element, host) {
  const board = new Board(host);
  const { root, spec, store, engine, autosave } = board;
  const controller = new InputController(board);
  const painter = new Painter(board, controller);
  const highlighter = new Highlighter(board, controller);
  const actions = createActions(board, controller, host);
  const renderPrediction = listenToPrediction(root, host.storage, host.poll);
  /** @type {AbortController | null} */
  let listenerAbortController = null;
  let isHostLoading = false;

  function refreshTheme() {
    painter.refreshTheme();
    highlighter.refreshOverlay();
  }

  function resumeBoard() {
    refreshTheme();
    renderPrediction();
    document.dispatchEvent(new Event("gm-mounted"));
    if (listenerAbortController) return;
    listenerAbortController = new AbortController();
    const { signal } = listenerAbortController;
    watchTheme(refreshTheme, signal);
    listenToShortcuts(root, host.ownsPage ?? false, signal);
    window.addEventListener("pagehide", () => controller.endStroke(), { signal });
    window.addEventListener("blur", () => controller.endStroke(), { signal });
    if (store.doc.source.copy_of) actions.syncWithPlayground();
    if (!root.inert) loadPendingDocument();
    engine.open();
  }

  function loadPendingDocument() {
    const doc = spec.is_playground && host.storage.tab.get(PENDING_DOCUMENT_KEY);
    if (!doc) return;
    host.storage.tab.remove(PENDING_DOCUMENT_KEY);
    if (store.doc.activity) actions.leaveActivity();
    board.loadPoints(doc, doc.settings);
  }

  /** Close the connection and remove the global listeners. The undo history is kept. */
  function pauseBoard() {
    controller.endStroke();
    listenerAbortController?.abort();
    listenerAbortController = null;
    engine.close();
  }

  /**
   * Load the points of `doc`, as one undo step. Returns false if an activity forbids it.
   * @param {Document} doc
   * @param {Document["settings"]} [settings] override the current settings
   */
  function loadPoints(doc, settings) {
    isHostLoading = true;
    try {
      controller.endStroke();
      board.loadPoints(doc, settings);
    } finally {
      isHostLoading = false;
    }
    return store.doc.points === doc.points;
  }

  /**
   * Load `doc`, which has the board's rows with another test split, keeping the view and the settings.
   * @param {Document} doc
   * @param {number} testFraction
   */
  function loadTestSplit(doc, testFraction) {
    loadPoints({ ...doc, view: store.doc.view }, { ...store.doc.settings, holdout: testFraction });
  }

  /**
   * Call `listener` after each finished step, except for those of the host's own calls to `loadPoints`.
   * @param {(doc: Document, previousDoc: Document) => void} listener
   */
  function addStepListener(listener) {
    board.addEventListener("step", (event) => {
      if (!isHostLoading) listener(store.doc, /** @type {CustomEvent<Document>} */ (event).detail);
    });
  }

  /**
   * Show a step that another view of the same document has finished. A change of points or classes can be undone.
   * @param {Document} doc
   */
  function applyRemoteStep(doc) {
    controller.endStroke();
    const serializeEdits = (/** @type {Document | undefined} */ each) => JSON.stringify([each?.points, each?.classes]);
    const edits = serializeEdits(doc);
    if (edits !== serializeEdits(store.doc)) {
      if (edits !== serializeEdits(store.previousDocument)) return board.loadDocument(doc);
      store.undo(); // mirrors an undo in the other view
    }
    store.amendStep(applyDefaultSettings(doc, spec.blank_document));
  }

  /** @param {string} fragment */
  async function openLink(fragment) {
    const response = await engine.sendRequest({ type: "OpenLink", fragment: fragment.slice(0, spec.limits.link + 1) });
    if (response.type === "ErrorResponse") board.showNotice(response.reason, { isPersistent: true });
    if (response.type !== "DocumentResponse") return;
    if (response.document.scene !== store.doc.scene)
      return board.showNotice(spec.messages.other_scene, { isPersistent: true });
    controller.endStroke();
    const doc = response.starts_activity ? board.activityStore.resumeActivity(response.document) : response.document;
    autosave.resetInitialSettings();
    board.loadDocument(doc);
    if (board.isGuest || response.starts_activity) store.clearHistory(); // undo must not leave the activity
    if (doc !== response.document) board.showNotice(spec.messages.resumed);
    else if (!doc.activity) board.showNotice(spec.messages.link_opened);
  }

  loadMathsFont();
  root.classList.toggle("gm-is-guest", board.isGuest);
  root.classList.toggle("gm-has-links", Boolean(host.links));
  element.append(root);
  root.inert = true;
  resumeBoard();
  await upgradeStoredWork(host.storage, spec.blank_document.version, engine);
  store.initializeState(
    host.initialDocument
      ? createState(applyDefaultSettings(host.initialDocument, spec.blank_document))
      : autosave.loadInitialState(),
  );
  if (host.firstFrame) board.showFirstFrame(host.firstFrame);
  if (store.doc.source.copy_of) actions.syncWithPlayground();
  root.inert = false;
  listenToControls(board, controller, actions, host.tables);
  listenToPointers(board, controller);
  listenToKeys(board, controller);
  listenToTerms(root);
  if (painter.chart) listenToChart(board, painter.chart);
  loadPendingDocument();
  return {
    resumeBoard,
    pauseBoard,
    loadPoints,
    loadTestSplit,
    openLink,
    applyRemoteStep,
    addStepListener,
    root,
    clearPoints: actions.clear,
    renderPrediction,
    loadDocument: (/** @type {Document} */ doc) => board.loadDocument(doc),
    loadOwnPoints: (/** @type {import("./store/store.js").State} */ playgroundState) =>
      loadOwnPoints(playgroundState, board),
    showNotice: board.showNotice,
    getDocument: () => store.doc,
  };
}
