/** The collapsible sections and the Data menu. The device stores whether each section is expanded. */
/** @import { Board } from "../board.js" */
/** @import { Document } from "../../common/schema.js" */
import { findElement, findElements } from "../../common/dom.js";
import { getRestriction } from "../store/restrictions.js";
import { isSameValue } from "../store/settings.js";

/** @param {Board} board */
export function listenToDisclosures(board) {
  const { root, store, autosave, spec } = board;
  for (const section of findElements(root, "[data-section]")) {
    const name = section.dataset.section ?? "";
    const button = findElement(root, `[data-disclosure=${name}]`, HTMLElement);
    const renderState = (/** @type {boolean} */ isExpanded) => {
      section.hidden = !isExpanded;
      button.setAttribute("aria-expanded", String(isExpanded));
      root.classList.toggle(`gm-shows-${name}`, isExpanded);
    };
    const setExpanded = (/** @type {boolean} */ isExpanded) => {
      renderState(isExpanded);
      autosave.saveSectionState(name, isExpanded);
    };
    const defaults = spec.blank_document;
    renderState(autosave.loadSectionState(name) ?? needsSection(section, store.doc, defaults, defaults));
    button.onclick = () => setExpanded(Boolean(section.hidden));
    board.addEventListener("step", (event) => {
      const previousDoc = /** @type {CustomEvent<Document>} */ (event).detail;
      if (section.hidden && needsSection(section, store.doc, previousDoc, defaults)) setExpanded(true);
    });
  }
  for (const menu of root.querySelectorAll("details.gm-menu")) listenToMenu(/** @type {HTMLDetailsElement} */ (menu));
}

/**
 * Whether the step from `previousDoc` gave a setting of `section` a value other than its default, or started an
 * activity that restricts the points and leaves one of the section's inputs free.
 * @param {HTMLElement} section
 * @param {Document} doc
 * @param {Document} previousDoc
 * @param {Document} defaults
 */
function needsSection(section, doc, previousDoc, defaults) {
  const isNewActivity = doc.activity?.id !== previousDoc.activity?.id;
  const inputRestrictions = findElements(section, "[data-region]:has(input)").map(({ dataset }) =>
    getRestriction(doc, dataset.region ?? ""),
  );
  if (isNewActivity && getRestriction(doc, "points") && inputRestrictions.includes(null)) return true;
  if (inputRestrictions.every((restriction) => restriction === "hidden")) return false;
  const hasNewValue = (/** @type {string} */ name) =>
    [previousDoc, defaults].every(({ settings }) => !isSameValue(settings[name], doc.settings[name]));
  return (section.dataset.settings ?? "").split(" ").some(hasNewValue);
}

/**
 * Close `menu` after a choice, on Escape, and on a press or a focus outside it.
 * @param {HTMLDetailsElement} menu
 */
function listenToMenu(menu) {
  let listenerAbortController = new AbortController();
  const closeAndRestoreFocus = () => {
    menu.open = false;
    findElement(menu, "summary", HTMLElement).focus({ preventScroll: true });
  };
  /** @param {Event} event */
  const closeIfOutside = (event) => {
    if (!menu.open || event.composedPath().includes(menu)) return;
    menu.open = false;
    if (event.target instanceof HTMLCanvasElement) event.stopPropagation(); // this press must not add points
  };
  // In the capture phase, so that a dialog that the choice opens returns the focus to the summary.
  menu.addEventListener(
    "click",
    ({ target }) => target instanceof Element && target.closest("button") && closeAndRestoreFocus(),
    { capture: true },
  );
  menu.addEventListener("keydown", ({ key }) => key === "Escape" && closeAndRestoreFocus());
  menu.ontoggle = () => {
    listenerAbortController.abort();
    listenerAbortController = new AbortController();
    if (!menu.open) return;
    const options = { capture: true, signal: listenerAbortController.signal };
    for (const type of ["pointerdown", "focusin"]) {
      document.addEventListener(type, closeIfOutside, options);
    }
  };
}
