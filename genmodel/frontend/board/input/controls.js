/** Binds the server-rendered buttons and inputs to the store. */
/** @import { Board } from "../board.js" */
/** @import { TableHost } from "../mount.js" */
/** @import { InputController } from "./input_controller.js" */
import { findElements } from "../../common/dom.js";
import { BUTTON_SELECTOR } from "../paint/control_states.js";
import { assignTestSplit } from "../store/points.js";
import { setClassPrior } from "../store/priors.js";
import { getSetting } from "../store/settings.js";
import { listenToDisclosures } from "./disclosures.js";
import { suppressSecondClicks } from "./double_click.js";
import { listenToEntry } from "./entry.js";
import { listenToSlider } from "./slider.js";

/**
 * @param {Board} board
 * @param {InputController} controller
 * @param {Record<string, () => void>} actions
 * @param {TableHost} [tables]
 */
export function listenToControls(board, controller, actions, tables) {
  const { root, store } = board;

  let committedDoc = store.doc;
  board.addEventListener("step", () => {
    committedDoc = store.doc;
  });

  /** End a control's step. A new test split of an unedited table goes to the table's choices instead. */
  function commitStep() {
    const { doc } = store;
    const isNewSplit = store.hasUnfinishedEdit && doc.settings.holdout !== committedDoc.settings.holdout;
    if (isNewSplit && !doc.activity && tables?.hasUneditedTable(committedDoc)) {
      store.cancelStep();
      tables.setTestFraction(Number(doc.settings.holdout));
    }
    controller.endStroke();
  }

  for (const input of /** @type {HTMLInputElement[]} */ (findElements(root, ".gm-controls [name]"))) {
    const previewValue = (/** @type {unknown} */ value) => {
      if (!board.spec.is_playground) board.markUsed();
      applySetting(board, input.name, value);
    };
    const commitValue = (/** @type {unknown} */ value) => {
      previewValue(value);
      if (input.name === "panel") controller.selectToolForTab(value);
      board.shouldResetView = input.closest(".gm-before") !== null;
      controller.endStroke();
    };
    const setting = {
      get: () => getSetting(store.doc.settings, input.name) ?? null,
      set: commitValue,
      onBlur: () => board.requestRepaint(),
    };
    if (input.type === "range") listenToSlider(input, previewValue, commitStep);
    else if (input.type === "text") listenToEntry(input, setting, board.spec.messages.not_a_number);
    else input.oninput = () => commitValue(input.type === "checkbox" ? input.checked : input.value);
  }
  for (const button of findElements(root, BUTTON_SELECTOR)) {
    button.onclick = () => {
      if (button.ariaDisabled === "true") return;
      handleButtonClick(button.dataset, board, controller, actions);
      commitStep();
    };
  }
  listenToDisclosures(board);
  suppressSecondClicks(root);
}

/**
 * Change a setting, together with whatever must stay consistent with it.
 * @param {Board} board
 * @param {string} name
 * @param {unknown} value
 */
function applySetting(board, name, value) {
  const { store } = board;
  const { points, settings, view } = store.doc;
  const [rootName, index] = name.split(".");
  if (board.spec.is_playground && rootName === "priors" && index) {
    const priors = /** @type {(number | null)[]} */ (settings.priors);
    return board.setSetting(rootName, setClassPrior(priors, Number(index), Number(value), [...new Set(points.labels)]));
  }
  if (rootName === "probe" && index) {
    if (value === null) return board.setSetting(rootName, null);
    if (!settings.probe) board.setSetting(rootName, board.viewport.roundToPixel(board.viewport.centre));
  }
  board.setSetting(name, value);
  if (name === "holdout") store.setPoints(assignTestSplit(points, Number(value)), view);
}

/**
 * @param {DOMStringMap} dataset of the button
 * @param {Board} board
 * @param {InputController} controller
 * @param {Record<string, () => void>} actions
 */
function handleButtonClick({ action, tool, preset, button, class: k }, board, controller, actions) {
  // During a stroke, undo applies only to that stroke, even if it has changed nothing yet.
  const isEmptyUndo = action === "undo" && controller.isStroking && !board.store.hasUnfinishedUndoStep;
  controller.endStroke();
  if (action && !isEmptyUndo) actions[action]();
  if (tool) controller.selectTool(tool);
  if (k) controller.selectClass(Number(k));
  if (action === "clear") controller.selectClass(controller.activeClass);
  if (preset) {
    board.loadPoints(board.spec.presets[preset]);
    board.canvas.scrollIntoView({ block: "nearest", behavior: "smooth" }); // on a phone the canvas is off-screen
  }
  if (button) {
    const view = board.frame?.controls.button_views[button];
    board.markUsed();
    const changes = Object.entries(board.frame?.controls.buttons[button] ?? {});
    for (const [name, value] of changes) applySetting(board, name, value);
    board.shouldResetView = changes.some(([name]) => name === "means");
    if (view) board.store.setView(view);
  }
}
