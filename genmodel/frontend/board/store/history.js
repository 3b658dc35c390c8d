/** Undo and redo. A step restores only the fields that it changed, so undoing a stroke keeps the view. */
/** @import { Document } from "../../common/schema.js" */
/** @import { State } from "./store.js" */
/** @typedef {{state: State, fields: (keyof Document)[]}} Step */

const MAX_STEP_COUNT = 200;

export class History {
  /** @type {Step[]} */
  #undoStack = [];
  /** @type {Step[]} */
  #redoStack = [];

  get canUndo() {
    return this.#undoStack.length > 0;
  }

  get previousState() {
    return this.#undoStack.at(-1)?.state;
  }

  get canRedo() {
    return this.#redoStack.length > 0;
  }

  /**
   * @param {State} before
   * @param {Step["fields"]} fields
   */
  recordStep(before, fields) {
    this.#undoStack = [...this.#undoStack.slice(1 - MAX_STEP_COUNT), { state: before, fields }];
    this.#redoStack = [];
  }

  /**
   * Attribute the undo states of drawing `from` to drawing `to`.
   * @param {State["drawing"]} from
   * @param {State["drawing"]} to
   */
  reassignDrawing(from, to) {
    this.#undoStack = this.#undoStack.map((step) =>
      step.state.drawing.slot === from.slot ? { ...step, state: { ...step.state, drawing: to } } : step,
    );
  }

  /** @param {State} state */
  undo(state) {
    return applyStep(state, this.#undoStack, this.#redoStack);
  }

  /** @param {State} state */
  redo(state) {
    return applyStep(state, this.#redoStack, this.#undoStack);
  }
}

/**
 * @param {State} state
 * @param {Step[]} from
 * @param {Step[]} to
 * @returns {State}
 */
function applyStep(state, from, to) {
  const step = from.pop();
  if (!step) return state;
  to.push({ state, fields: step.fields });
  const restored = Object.fromEntries(step.fields.map((field) => [field, step.state.doc[field]]));
  return { doc: { ...state.doc, ...restored }, drawing: step.state.drawing };
}
