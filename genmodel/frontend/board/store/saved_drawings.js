/** The user's saved drawings, one storage key each. A drawing stays until it is deleted or fully undone. */
/** @import { Document } from "../../common/schema.js" */
/** @import { BoardStorage } from "./browser_storage.js" */
/** @import { State } from "./store.js" */
import { generateId } from "./store.js";

/** @typedef {{id: string, revision: string | null, name: string, time: number, document: Document}} SavedDrawing */

export const DRAWING_KEY_PREFIX = "drawing:";

export class SavedDrawings {
  #device;
  #blank;
  /** Deleted by this board, and kept so that undo restores the name. @type {Map<string, SavedDrawing>} */
  #deleted = new Map();

  /**
   * @param {BoardStorage} storage
   * @param {Document} blank
   */
  constructor(storage, blank) {
    this.#device = storage.device;
    this.#blank = blank;
  }

  /** Newest first. */
  listDrawings() {
    const keys = this.#device.keys().filter((key) => key.startsWith(DRAWING_KEY_PREFIX));
    return keys
      .flatMap((key) => this.getDrawing(key.slice(DRAWING_KEY_PREFIX.length)) ?? [])
      .sort((a, b) => b.time - a.time);
  }

  /**
   * @param {string} id
   * @returns {SavedDrawing | null}
   */
  getDrawing(id) {
    const saved = this.#device.get(DRAWING_KEY_PREFIX + id);
    return isUsableDocument(saved?.document, this.#blank) ? saved : null;
  }

  /** @param {SavedDrawing} saved */
  saveDrawing(saved) {
    this.#deleted.delete(saved.id);
    this.#device.set(DRAWING_KEY_PREFIX + saved.id, saved);
    this.#device.requestPersistence();
  }

  /** @param {string} id */
  removeDrawing(id) {
    const saved = this.getDrawing(id);
    if (saved) this.#deleted.set(id, saved);
    this.#device.remove(DRAWING_KEY_PREFIX + id);
  }

  /**
   * Add a drawing from a backup. A different revision with the same id is kept alongside it.
   * @param {SavedDrawing} saved
   * @returns {boolean} false if this revision is already stored
   */
  addIfAbsent(saved) {
    const copyId = `${saved.id}-${saved.revision}`;
    const [original, copy] = [this.getDrawing(saved.id), this.getDrawing(copyId)];
    if ([original, copy].some((each) => each && each.revision === (saved.revision ?? null))) return false;
    let id = saved.id;
    if (original) id = copy ? generateId() : copyId;
    this.saveDrawing({ ...saved, id, revision: saved.revision ?? null });
    return true;
  }

  /**
   * Whether another tab has changed or deleted this drawing, while this board has not edited it.
   * @param {State} state
   */
  isStale({ doc, drawing: { slot, revision } }) {
    if (revision !== slot.lastSeenRevision) return false;
    const saved = this.getDrawing(slot.id);
    if (saved) return saved.revision !== revision;
    return hasEditedPoints(doc, revision) && this.#deleted.get(slot.id)?.revision !== revision;
  }

  /**
   * Save or remove the drawing to match `state`. Mutates `slot`, which the states in the undo history share.
   * @param {State} state
   */
  syncState({ doc, drawing: { slot, revision } }) {
    let saved = this.getDrawing(slot.id);
    const hasConflict = saved && saved.revision !== slot.lastSeenRevision && saved.revision !== revision;
    if (hasConflict) {
      slot.id = generateId(); // fork, so that both tabs' revisions are kept
      saved = null;
    }
    slot.lastSeenRevision = revision;
    const name = saved?.name ?? this.#deleted.get(slot.id)?.name ?? "";
    const time = saved?.revision === revision ? saved.time : Date.now();
    if (hasEditedPoints(doc, revision) || name) this.saveDrawing({ id: slot.id, revision, name, time, document: doc });
    else this.removeDrawing(slot.id);
  }
}

/**
 * @param {Document} doc
 * @param {string | null} revision
 */
export function hasEditedPoints(doc, revision) {
  return revision !== null && doc.points.x.length > 0;
}

/**
 * @param {SavedDrawing} saved
 * @returns {State}
 */
export function convertToState({ id, revision, document }) {
  return { doc: document, drawing: { slot: { id, lastSeenRevision: revision }, revision } };
}

/**
 * Whether `stored` has the version and structure needed to paint it. The engine validates the rest.
 * @param {any} stored
 * @param {Document} blank
 */
export function isUsableDocument(stored, blank) {
  return stored?.version === blank.version && hasSameShape(stored, { ...blank, settings: {} });
}

/**
 * @param {any} value
 * @param {unknown} example
 * @returns {boolean}
 */
function hasSameShape(value, example) {
  if (example === null) return true;
  if (typeof example !== "object") return typeof value === typeof example;
  if (typeof value !== "object" || value === null || Array.isArray(value) !== Array.isArray(example)) return false;
  return Object.entries(example).every(([key, part]) => hasSameShape(value[key], part));
}
