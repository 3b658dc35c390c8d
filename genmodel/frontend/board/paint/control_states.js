/** Renders each control's value, pressed state and disabled state from the store. */
/** @import { Board } from "../board.js" */
/** @import { InputController } from "../input/input_controller.js" */
import { findElement, findElements, isFocusedField, setText } from "../../common/dom.js";
import { formatEntry, setEntryValue } from "../input/entry.js";
import { getRestriction } from "../store/restrictions.js";
import { getSetting } from "../store/settings.js";

export const BUTTON_SELECTOR = ":is(.gm-toolbar, .gm-stage, .gm-tools, .gm-scores, .gm-controls, .gm-activity) button";

/**
 * @param {Board} board
 * @param {InputController} controller
 */
export function renderControls(board, controller) {
  const { root, frame } = board;
  const { doc } = board.store;
  // The engine normalises the priors, so a settled slider shows the engine's value, as its label does.
  const isSettled = board.engine.isCurrent && !board.store.hasUnfinishedChange;
  for (const input of /** @type {HTMLInputElement[]} */ (findElements(root, ".gm-controls [name]"))) {
    const [settingValue, implied] = [getSetting(doc.settings, input.name), frame?.controls.implied_values[input.name]];
    input.disabled = frame?.controls.disabled.some((name) => name === input.name) ?? false;
    if (input.type === "radio") input.checked = input.value === settingValue;
    else if (input.type === "checkbox") input.checked = Boolean(settingValue);
    else if (input.type === "text") renderEntry(input, settingValue ?? null, implied);
    else if (input.name.startsWith("priors.") && isSettled) renderSlider(input, implied ?? settingValue);
    else renderSlider(input, settingValue ?? implied);
  }
  for (const element of frame?.controls.visible_groups.length ? findElements(root, "[data-optional]") : []) {
    element.hidden = !frame?.controls.visible_groups.some((id) => id === element.dataset.optional);
  }
  for (const element of findElements(root, "[data-region]")) {
    const restriction = getRestriction(doc, element.dataset.region ?? "");
    if (element.inert !== Boolean(restriction)) element.inert = Boolean(restriction);
    element.classList.toggle("gm-is-hidden", restriction === "hidden");
  }
  root.classList.toggle("gm-has-activity", Boolean(doc.activity));
  root.classList.toggle("gm-has-hand-in", Boolean(doc.activity?.student));
  root.classList.toggle("gm-has-many-classes", doc.classes.length > 2);
  root.classList.toggle("gm-is-side-by-side", Boolean(doc.settings.side_by_side));
  root.classList.toggle("gm-has-own-points", doc.source.copy_of !== null);
  for (const button of findElements(root, BUTTON_SELECTOR)) {
    // The `disabled` attribute would remove the focus from the button.
    setAriaState(button, "aria-disabled", !canPress(button.dataset, board));
    setAriaState(button, "aria-pressed", isPressed(button.dataset, board, controller));
    const k = button.dataset.class;
    if (k) button.hidden = Number(k) >= doc.classes.length;
    if (k && !button.hidden)
      setText(findElement(button, "span", HTMLElement), board.getDisplayName(doc.classes[Number(k)]));
  }
}

/**
 * The focused field keeps its text and its selection.
 * @param {HTMLInputElement} input
 * @param {number | null} settingValue
 * @param {number | undefined} implied
 */
function renderEntry(input, settingValue, implied) {
  if (implied !== undefined) input.placeholder = formatEntry(Number(implied.toFixed(3)));
  if (!isFocusedField(input)) setEntryValue(input, settingValue);
}

/**
 * @param {DOMStringMap} dataset of the button
 * @param {Board} board
 */
function canPress({ action, tool, button, class: k }, { store, frame, spec }) {
  if (action === "undo") return store.canUndo;
  if (action === "redo") return store.canRedo;
  if (action === "clear" && store.doc.activity) return store.isEditable && store.doc.points.x.length > 0;
  if (action === "clear") return store.doc.points.x.length > 0 || !hasBlankMetadata(store.doc, spec.blank_document);
  if (tool === "probe") return !getRestriction(store.doc, "tabs");
  if (button === "make-test-set" && !store.isEditable) return false;
  if (button) return Boolean(frame?.controls.buttons[button]);
  if (k && Number(k) >= store.doc.classes.length) return false;
  if (k || action === "classes" || (tool && tool !== "pan")) return store.isEditable;
  return !frame?.controls.disabled.some((name) => name === action);
}

/**
 * @param {Board["store"]["doc"]} doc
 * @param {Board["store"]["doc"]} blank
 */
function hasBlankMetadata(doc, blank) {
  const fields = /** @type {const} */ (["classes", "axes", "home", "source"]);
  return fields.every((field) => JSON.stringify(doc[field]) === JSON.stringify(blank[field]));
}

/**
 * @param {DOMStringMap} dataset
 * @param {Board} board
 * @param {InputController} controller
 * @returns {boolean | null} null if the button is not a toggle
 */
function isPressed({ action, tool, preset, class: k }, { store: { doc } }, controller) {
  if (tool) return tool === controller.tool;
  if (k) return Number(k) === controller.activeClass;
  if (preset) return preset === doc.source.preset && !doc.edited;
  if (action === "mine") return doc.source.copy_of !== null;
  if (action === "loadInitial") return doc.source.copy_of === null;
  return null;
}

/**
 * @param {HTMLElement} button
 * @param {string} attribute
 * @param {boolean | null} value
 */
function setAriaState(button, attribute, value) {
  if (value !== null && button.getAttribute(attribute) !== String(value)) button.setAttribute(attribute, String(value));
}

/**
 * @param {HTMLInputElement} input
 * @param {unknown} value undefined until the first frame arrives
 */
function renderSlider(input, value) {
  if (value !== undefined && input.value !== String(value)) input.value = String(value);
}
