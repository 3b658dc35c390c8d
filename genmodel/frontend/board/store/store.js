/**
 * The owner of a board's document. Documents are immutable: each change replaces the document.
 *
 * A step is any number of changes, such as those of one stroke, followed by `finishStep`. Only finished steps are
 * stored. Loads, edits of the points and changes of settings can be undone.
 */
/** @import { Document, Points } from "../../common/schema.js" */
/** @import { Box } from "../paint/viewport.js" */

import { History } from "./history.js";
import { getRestriction } from "./restrictions.js";
import { isSameValue } from "./settings.js";

/**
 * @typedef {object} Slot A drawing's identity in the saved drawings, shared by all of its states.
 * @property {string} id
 * @property {string | null} lastSeenRevision the saved revision that this board last read or wrote
 *
 * @typedef {object} State
 * @property {Document} doc
 * @property {{slot: Slot, revision: string | null}} drawing each edit creates a revision; null if unedited
 */

/** @type {(keyof Document)[]} */
const EDIT_FIELDS = ["points", "classes", "edited"];

export function generateId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("");
}

/**
 * @param {Document} doc
 * @returns {State}
 */
export function createState(doc) {
  return { doc, drawing: { slot: { id: generateId(), lastSeenRevision: null }, revision: null } };
}

export class Store {
  isInitialized = false;
  #state;
  #committedState;
  #history = new History();
  #options;

  /**
   * @param {Document} placeholder shown until `initializeState`, and never stored
   * @param {object} options
   * @param {() => void} options.onChange
   * @param {(state: State, previousState: State) => void} options.onStep
   */
  constructor(placeholder, options) {
    this.#state = this.#committedState = createState(placeholder);
    this.#options = options;
  }

  get state() {
    return this.#state;
  }

  get doc() {
    return this.#state.doc;
  }

  /** False for a sample of a large table, and for points that an activity restricts. */
  get isEditable() {
    return !this.doc.source.summary && !getRestriction(this.doc, "points");
  }

  get hasUnfinishedEdit() {
    const before = this.#committedState.doc;
    return this.doc.points !== before.points || this.doc.classes !== before.classes;
  }

  get hasUnfinishedUndoStep() {
    return this.hasUnfinishedEdit || this.doc.settings !== this.#committedState.doc.settings;
  }

  get hasUnfinishedChange() {
    return this.#state !== this.#committedState;
  }

  get canUndo() {
    return this.hasUnfinishedUndoStep || this.#history.canUndo;
  }

  /** What Undo would restore. */
  get previousDocument() {
    return this.#history.previousState?.doc;
  }

  get canRedo() {
    return !this.hasUnfinishedUndoStep && this.#history.canRedo;
  }

  /** @param {State} state */
  initializeState(state) {
    this.isInitialized = true;
    this.#commitState(state);
  }

  /**
   * @param {Points} points
   * @param {Box} visible becomes the view, so that the points are also visible at other aspect ratios
   */
  setPoints(points, visible) {
    if (!this.isEditable) return;
    const before = this.#committedState.doc;
    if (points === before.points) this.#updateDocument({ points, edited: before.edited });
    else this.#updateDocument({ points, edited: true, view: this.hasUnfinishedEdit ? this.doc.view : visible });
  }

  /** @param {Document["settings"]} settings */
  setSettings(settings) {
    const [before, after] = [this.#committedState.doc.settings, { ...this.doc.settings, ...settings }];
    // Settings that end as they began are not an undo step.
    this.#updateDocument({ settings: isSameValue(before, after) ? before : after });
  }

  /**
   * Replace invalid `settings` without an undo step, which would restore them.
   * @param {Document["settings"]} settings
   */
  repairSettings(settings) {
    this.finishStep();
    this.amendStep({ settings: { ...this.doc.settings, ...settings } });
  }

  /**
   * Change the classes, and with them the points and the settings.
   * @param {Pick<Document, "classes" | "points" | "settings">} fields
   */
  setClasses(fields) {
    this.#updateDocument({ ...fields, edited: true });
  }

  /** @param {Box} view */
  setView(view) {
    this.#updateDocument({ view });
  }

  finishStep() {
    if (this.#state === this.#committedState) return;
    if (this.hasUnfinishedEdit) {
      const hasChangedSettings = this.doc.settings !== this.#committedState.doc.settings;
      this.#history.recordStep(this.#committedState, hasChangedSettings ? [...EDIT_FIELDS, "settings"] : EDIT_FIELDS);
      this.#state = { doc: this.doc, drawing: { slot: this.#state.drawing.slot, revision: generateId() } };
    } else if (this.hasUnfinishedUndoStep) this.#history.recordStep(this.#committedState, ["settings", "view"]);
    const previousState = this.#committedState;
    this.#committedState = this.#state;
    this.#options.onStep(this.#state, previousState);
  }

  /**
   * Change `fields` as part of the last step.
   * @param {Partial<Document>} fields
   */
  amendStep(fields) {
    this.#commitState({ ...this.#state, doc: { ...this.doc, ...fields } });
  }

  cancelStep() {
    this.#state = this.#committedState;
    this.#options.onChange();
  }

  /** @param {State} state */
  loadState(state) {
    this.finishStep();
    this.#history.recordStep(this.#state, /** @type {(keyof Document)[]} */ (Object.keys(this.doc)));
    this.#commitState(state);
  }

  /** Reassign the undo history to a new drawing, so that undo does not modify the saved one. */
  detachHistory() {
    this.#history.reassignDrawing(this.#state.drawing, createState(this.doc).drawing);
  }

  clearHistory() {
    this.#history = new History();
  }

  undo() {
    this.finishStep();
    this.#commitState(this.#history.undo(this.#state));
  }

  redo() {
    this.finishStep();
    this.#commitState(this.#history.redo(this.#state));
  }

  /** @param {Partial<Document>} fields */
  #updateDocument(fields) {
    this.#state = { ...this.#state, doc: { ...this.doc, ...fields } };
    this.#options.onChange();
  }

  /** @param {State} state */
  #commitState(state) {
    const previousState = this.#committedState;
    this.#state = this.#committedState = state;
    this.#options.onStep(state, previousState);
    this.#options.onChange();
  }
}
