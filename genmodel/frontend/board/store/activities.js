/** Stores the user's work on each activity, so that reopening its link resumes it. */
/** @import { Document } from "../../common/schema.js" */
/** @import { BoardStorage } from "./browser_storage.js" */
import { isUsableDocument } from "./saved_drawings.js";

export const ACTIVITY_KEY_PREFIX = "activity-";

export class ActivityStore {
  #device;
  #blank;
  #previousDoc;

  /**
   * @param {BoardStorage} storage
   * @param {Document} blank
   */
  constructor(storage, blank) {
    this.#device = storage.device;
    this.#blank = this.#previousDoc = blank;
  }

  /**
   * Return the stored work, or else the first start document that was stored for this activity.
   * @param {Document} start
   */
  resumeActivity(start) {
    const storedStart = this.findStartDocument(start);
    if (!storedStart) this.#device.set(getStorageKey("start", start), { document: start });
    return this.#readDocument("work", start) ?? storedStart ?? start;
  }

  /** @param {Document} doc */
  findStartDocument(doc) {
    return this.#readDocument("start", doc);
  }

  /**
   * Store `doc` only if the user edited it, so that viewport_state an old tab or a classmate's link overwrites no work.
   * @param {Document} doc
   */
  saveIfEdited(doc) {
    const previous = this.#previousDoc;
    this.#previousDoc = doc;
    const hasJustOpened = doc.activity !== previous.activity;
    if (!doc.activity || doc.activity.student || hasJustOpened) return;
    const hasChanged =
      doc.points !== previous.points || doc.settings !== previous.settings || doc.classes !== previous.classes;
    if (hasChanged) this.#device.set(getStorageKey("work", doc), { document: doc });
  }

  /**
   * @param {string} stage
   * @param {Document} doc
   * @returns {Document | null}
   */
  #readDocument(stage, doc) {
    const stored = this.#device.get(getStorageKey(stage, doc))?.document;
    return isUsableDocument(stored, this.#blank) ? stored : null;
  }
}

/**
 * @param {string} stage
 * @param {Document} doc
 */
const getStorageKey = (stage, doc) => `${ACTIVITY_KEY_PREFIX}${stage}:${doc.activity?.id}`;
