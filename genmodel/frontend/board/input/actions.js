/** The handlers of the buttons that have a `data-action`. */
/** @import { Board } from "../board.js" */
/** @import { InputController } from "./input_controller.js" */
/** @import { Host } from "../mount.js" */
import { showClassesDialog } from "../dialogs/classes.js";
import { showDrawingsDialog } from "../dialogs/drawings.js";
import { showExportDialog } from "../dialogs/export.js";
import { showHandInDialog } from "../dialogs/hand_in.js";
import { assignRandomSeed, PENDING_DOCUMENT_KEY } from "../store/autosave.js";
import { computeBoundingView } from "../store/points.js";
import { getRevisionId, loadOwnPoints } from "./own_points.js";

const ZOOM_STEP = 1.4;

/**
 * @param {Board} board
 * @param {InputController} controller
 * @param {Host} host
 * @returns {Record<string, () => void>}
 */
export function createActions(board, controller, host) {
  const { spec, store, autosave } = board;
  const loadInitialDocument = () => board.loadDocument(assignRandomSeed(spec.initial_document, spec));
  const loadPlaygroundPoints = () => {
    const playgroundState = autosave.loadPlaygroundState();
    if (!playgroundState) return board.showNotice(spec.messages.no_drawing);
    loadOwnPoints(playgroundState, board);
  };
  /** @type {Record<string, () => void>} */
  const actions = {
    undo() {
      board.showNotice("");
      store.undo();
    },
    redo: () => store.redo(),
    clear() {
      if (!store.doc.activity) board.loadPoints(spec.blank_document);
      else if (store.isEditable) board.loadDocument({ ...store.doc, points: spec.blank_document.points });
    },
    zoomIn: () => board.zoomBy(ZOOM_STEP),
    zoomOut: () => board.zoomBy(1 / ZOOM_STEP),
    home: () => store.setView(computeBoundingView({ ...store.doc, home: board.homeView })),
    upload: () => host.tables?.chooseFile(),
    export: () => showExportDialog(board, host),
    drawings: () => showDrawingsDialog(board),
    classes: () => showClassesDialog(board, controller),
    async openInPlayground() {
      const response = await board.engine.sendRequest({ type: "CreatePlaygroundDocument", document: store.doc });
      if (response.type === "ErrorResponse") board.showNotice(response.reason);
      if (response.type !== "DocumentResponse") return;
      host.storage.tab.set(PENDING_DOCUMENT_KEY, response.document);
      host.openPage?.("");
    },
    handIn: () => showHandInDialog(board, host),
    restartActivity() {
      const start = board.activityStore.findStartDocument(store.doc);
      if (start) board.loadDocument({ ...start, activity: store.doc.activity });
    },
    leaveActivity() {
      const previousState = autosave.loadStateBeforeActivity();
      if (previousState) board.loadDocument(previousState.doc, previousState.drawing);
      else loadInitialDocument();
    },
    loadInitial: loadInitialDocument,
    mine: loadPlaygroundPoints,
    restart: () => (store.doc.source.copy_of ? loadPlaygroundPoints() : loadInitialDocument()),
    syncWithPlayground() {
      const playgroundState = autosave.loadPlaygroundState();
      if (playgroundState && getRevisionId(playgroundState) !== store.doc.source.copy_of) loadPlaygroundPoints();
    },
  };
  const overrides = { ...(host.tables ? {} : { upload: null }), ...host.actions };
  for (const [name, action] of Object.entries(overrides)) {
    if (action) actions[name] = action;
    else board.root.querySelector(`[data-action=${name}]`)?.remove();
  }
  return actions;
}
