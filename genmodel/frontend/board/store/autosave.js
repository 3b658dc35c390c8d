/**
 * Stores the state after every finished step: for this tab's reloads, for the next new tab, and in the saved
 * drawings. A lesson's state is stored only for its tab.
 */
/** @import { Spec } from "../../common/schema.js" */
/** @import { BoardStorage } from "./browser_storage.js" */
/** @import { SavedDrawings } from "./saved_drawings.js" */
/** @import { State } from "./store.js" */
import { convertToState, hasEditedPoints, isUsableDocument } from "./saved_drawings.js";
import { applyDefaultSettings } from "./settings.js";
import { createState } from "./store.js";

export const TAB_KEY = "tab";
export const LATEST_KEY = "latest";
/** Holds a document that another page has passed to the playground. */
export const PENDING_DOCUMENT_KEY = "handed-over";
const SECTION_KEY_PREFIX = "expanded:";
const BEFORE_ACTIVITY_SUFFIX = ":before-activity";

export class Autosave {
  #storage;
  #spec;
  #drawings;
  #tabKey;
  /** The settings that the board or a link opened with. The device record is written only once they change. */
  #initialSettings = /** @type {State["doc"]["settings"] | null} */ (null);

  /**
   * @param {BoardStorage} storage
   * @param {Spec} spec
   * @param {SavedDrawings} drawings
   */
  constructor(storage, spec, drawings) {
    this.#storage = storage;
    this.#spec = spec;
    this.#drawings = drawings;
    this.#tabKey = spec.is_playground ? TAB_KEY : `${TAB_KEY}:${spec.blank_document.scene}`;
  }

  get isFailing() {
    return this.#storage.tab.hasPendingWrites || this.#storage.device.hasPendingWrites;
  }

  /** @param {State} state */
  saveState(state) {
    const { doc, drawing } = state;
    const { tab, device } = this.#storage;
    const { is_playground, is_persistent } = this.#spec;
    this.#initialSettings ??= doc.settings;
    const isStale = is_playground && this.#drawings.isStale(state);
    if (is_playground && !isStale) this.#drawings.syncState(state);
    if (doc.activity) this.#saveStateBeforeActivity();

    const isListed = is_playground && !device.hasPendingWrites && hasEditedPoints(doc, drawing.revision);
    const record = { id: drawing.slot.id, revision: drawing.revision, is_listed: isListed, document: doc };
    tab.set(this.#tabKey, record);
    if (is_playground) {
      if (!isStale && !doc.activity?.student) device.set(LATEST_KEY, record);
      if (doc.source.table) device.requestPersistence();
    } else if (is_persistent && !doc.activity && doc.settings !== this.#initialSettings) {
      device.set(this.#deviceKey, record);
      device.requestPersistence();
    }
  }

  /**
   * @param {string} name of a collapsible section
   * @param {boolean} isExpanded
   */
  saveSectionState(name, isExpanded) {
    this.#storage.device.set(SECTION_KEY_PREFIX + name, isExpanded);
  }

  /**
   * @param {string} name of a collapsible section
   * @returns {boolean | null} whether it is expanded, or null if it has never been
   */
  loadSectionState(name) {
    return this.#storage.device.get(SECTION_KEY_PREFIX + name);
  }

  /** Call this before loading a link, so that its settings do not count as an edit. */
  resetInitialSettings() {
    this.#initialSettings = null;
  }

  /** The stored state, or else `spec.initial_document`. */
  loadInitialState() {
    const last = this.#spec.is_playground
      ? this.loadPlaygroundState()
      : (this.#parseRecord(this.#storage.tab.get(this.#tabKey)) ??
        this.#parseRecord(this.#storage.device.get(this.#deviceKey)));
    if (!last) return createState(assignRandomSeed(this.#spec.initial_document, this.#spec));
    return {
      ...last,
      doc: applyDefaultSettings({ ...last.doc, scene: this.#spec.blank_document.scene }, this.#spec.blank_document),
    };
  }

  /** The state to restore when the user leaves an activity. */
  loadStateBeforeActivity() {
    const state = this.#parseRecord(this.#storage.tab.get(this.#tabKey + BEFORE_ACTIVITY_SUFFIX));
    if (state) return state;
    if (!this.#spec.is_playground) return this.#parseRecord(this.#storage.device.get(this.#deviceKey));
    return this.#parseRecord(this.#drawings.listDrawings().find((saved) => !saved.document.activity));
  }

  /** This tab's playground state or, in a new tab, the most recently used one. */
  loadPlaygroundState() {
    const { tab, device } = this.#storage;
    return (
      this.#parseRecord(tab.get(TAB_KEY)) ??
      this.#parseRecord(device.get(LATEST_KEY)) ??
      this.#parseRecord(this.#drawings.listDrawings()[0])
    );
  }

  get #deviceKey() {
    return `${LATEST_KEY}:${this.#spec.blank_document.scene}`;
  }

  #saveStateBeforeActivity() {
    const last = this.#storage.tab.get(this.#tabKey);
    if (last && !last.document?.activity) this.#storage.tab.set(this.#tabKey + BEFORE_ACTIVITY_SUFFIX, last);
  }

  /**
   * @param {any} record
   * @returns {State | null} null if `record` is corrupt, or its drawing has been deleted
   */
  #parseRecord(record) {
    if (!isUsableDocument(record?.document, this.#spec.blank_document)) return null;
    const state = convertToState(record);
    if (record.is_listed) return this.#drawings.getDrawing(record.id) ? state : null;
    // Storage may have been full, so treat the state as an edit that the saved drawings do not have yet.
    state.drawing.slot.lastSeenRevision = null;
    return state;
  }
}

/**
 * Randomise the `seed` setting, so that each student gets different samples.
 * @param {Spec["initial_document"]} doc
 * @param {Spec} spec
 */
export function assignRandomSeed(doc, spec) {
  if (!("seed" in spec.blank_document.settings)) return doc;
  return { ...doc, settings: { ...doc.settings, seed: Math.floor(Math.random() * spec.seed_count) } };
}
