/**
 * The owner of the user's tables: each one's file and choices, and this tab's current table.
 *
 * Choices change only through the methods of `TableLibrary`. A document's `source.table` is an immutable snapshot of
 * the choices that produced its points. It replaces the current choices only through `restoreSnapshot`.
 */
/** @import { File as TableFile, TableChoices } from "../common/schema.js" */
/** @import { BoardStorage } from "../board/store/browser_storage.js" */
import { generateId } from "../board/store/store.js";
import { FileStore } from "./file_store.js";

/**
 * @typedef {"second" | "labels" | "test_labels"} AttachmentRole the field of `TableChoices` that holds the file
 * @typedef {"first" | AttachmentRole} FileRole
 * @typedef {Pick<TableChoices, "selection" | "pair"> & {threshold: number}} ClassColumnChoices
 *
 * @typedef {object} Entry
 * @property {TableChoices} choices
 * @property {number} time
 * @property {TableFile[]} seconds its test files and label files, including replaced ones, which Undo can restore
 * @property {"pending" | "refused"} [uploadState] absent once the upload has given a data set
 * @property {Record<string, ClassColumnChoices>} [byClassColumn] the last choices for each earlier class column
 */

const CURRENT_TABLE_KEY = "table";
const ENTRY_KEY_PREFIX = "table:";

/** @param {TableFile} file */
const getEntryKey = ({ origin, id }) => `${ENTRY_KEY_PREFIX}${origin}:${id}`;

/** Choices for a class column are valid only for the same parsed table. */
const getClassColumnKey = (/** @type {TableChoices} */ { file, labels }, /** @type {string} */ label) =>
  JSON.stringify([file.options, labels, label]);

export class TableLibrary {
  files = new FileStore();
  #storage;
  /** The last snapshot and choices that the server found to give the same points, as JSON. */
  #equivalenceKey = "";
  /** The choices that the last upload replaced. @type {TableChoices | null} */
  #choicesBeforeUpload = null;
  /** @type {TableFile[]} */
  #deletedFiles = [];

  /** @param {BoardStorage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** This tab's choices or, in a new tab, the most recently used. @returns {TableChoices | null} */
  get choices() {
    const { tab, device } = this.#storage;
    const choices = (tab.get(CURRENT_TABLE_KEY) ?? device.get(CURRENT_TABLE_KEY))?.choices;
    return choices?.file && this.hasFile(choices.file) ? choices : null;
  }

  /** Whether the server has yet to fill in the current choices. */
  get isUnresolved() {
    return this.choices !== null && !this.choices.comparing;
  }

  /** Oldest first. A refused file is listed only while it is the current table. */
  get uploads() {
    const keys = this.#storage.device.keys().filter((key) => key.startsWith(`${ENTRY_KEY_PREFIX}upload:`));
    const entries = keys.flatMap((key) => this.#getEntry(key) ?? []);
    return entries
      .filter(({ choices, uploadState }) => uploadState !== "refused" || choices.file.id === this.choices?.file.id)
      .sort((a, b) => a.time - b.time)
      .map(({ choices }) => choices.file);
  }

  /** @param {TableFile} file */
  hasFile(file) {
    return file.origin !== "upload" || this.#getEntry(getEntryKey(file)) !== null;
  }

  /** @param {string} table in the form "origin:id" */
  selectTable(table) {
    const [origin, ...id] = table.split(":");
    const defaultChoices = /** @type {TableChoices} */ ({ file: { origin, id: id.join(":") } });
    this.#saveChoices(this.#getEntry(ENTRY_KEY_PREFIX + table)?.choices ?? defaultChoices);
  }

  /** Select `defaultChoices`, unless a table is selected. @param {TableChoices | null} defaultChoices */
  ensureChoices(defaultChoices) {
    if (!this.choices) this.#saveChoices(defaultChoices);
  }

  /**
   * Store the choices in the server's response. Its defaults are not stored until the user makes a change.
   * @param {TableChoices | null} choices
   * @param {boolean} hasUserChanges
   */
  acceptResolvedChoices(choices, hasUserChanges) {
    if (hasUserChanges || this.choices) this.#saveChoices(choices);
  }

  /**
   * Record whether the current table gives a data set. An upload that never has is deleted when another is selected.
   * @param {boolean} isUsable
   */
  recordUsability(isUsable) {
    if (this.#currentEntry?.uploadState) this.#updateCurrentEntry({ uploadState: isUsable ? undefined : "refused" });
  }

  /** Delete the current table if it is a refused upload, and select the previous one. Return whether it was. */
  discardRefusedUpload() {
    if (this.#currentEntry?.uploadState !== "refused") return false;
    const previous = this.#choicesBeforeUpload;
    this.#saveChoices(previous && this.hasFile(previous.file) ? previous : null);
    return true;
  }

  /**
   * Store the current choices under the class column `previousLabel`, and restore any stored under `label`.
   * @param {string} previousLabel
   * @param {string} label
   * @returns {boolean} whether choices were restored
   */
  switchClassColumn(previousLabel, label) {
    const { choices } = this;
    if (!choices?.comparing) return false;
    const { selection, pair, comparing } = choices;
    const byClassColumn = { ...this.#currentEntry?.byClassColumn };
    if (previousLabel)
      byClassColumn[getClassColumnKey(choices, previousLabel)] = { selection, pair, threshold: comparing.threshold };
    this.#updateCurrentEntry({ byClassColumn });
    const stored = byClassColumn[getClassColumnKey(choices, label)];
    if (!stored) return false;
    const { threshold, ...columnChoices } = stored;
    this.#saveChoices({ ...choices, ...columnChoices, comparing: { ...comparing, threshold } });
    return true;
  }

  /** Record that `snapshot` gives the same points as the current choices. @param {TableChoices} snapshot */
  markEquivalent(snapshot) {
    this.#equivalenceKey = JSON.stringify([snapshot, this.choices]);
  }

  /**
   * Return to the choices of a document that the user has restored, by undo, redo or opening a drawing.
   * Equivalent current choices are kept, because they can hold newer options for the All features page.
   * @param {TableChoices} snapshot
   * @returns {boolean} whether the choices were replaced
   */
  restoreSnapshot(snapshot) {
    if (!this.hasFile(snapshot.file) || JSON.stringify([snapshot, this.choices]) === this.#equivalenceKey) return false;
    this.#saveChoices(snapshot);
    return true;
  }

  /** Make this tab's choices the ones that a new tab opens. */
  markMostRecent() {
    this.#saveChoices(this.choices);
  }

  /**
   * @param {string} name
   * @param {ArrayBuffer} bytes
   * @param {FileRole} role
   * @returns {Promise<{storing: Promise<boolean>}>} resolves once the file is readable; `storing`, once it is persisted
   */
  async addFile(name, bytes, role) {
    const duplicate = role === "first" ? await this.#findDuplicate(name, bytes) : null;
    const added = /** @type {TableFile} */ ({
      origin: "upload",
      id: generateId(),
      name: name.slice(-200),
      size: bytes.byteLength,
    });
    const currentChoices = this.choices;
    if (duplicate) this.selectTable(`upload:${duplicate.id}`);
    else if (role !== "first" && currentChoices) this.#saveChoices(setAttachment(currentChoices, role, added));
    else {
      if (this.#currentEntry?.uploadState !== "refused") this.#choicesBeforeUpload = currentChoices;
      this.#saveChoices(/** @type {TableChoices} */ ({ file: added }));
      this.#updateCurrentEntry({ uploadState: "pending" });
    }
    return { storing: duplicate ? Promise.resolve(true) : this.files.saveFile(added.id, bytes) };
  }

  /**
   * Remove the current table with all its files, or only the file in another `role`.
   * @param {FileRole} role
   */
  removeFile(role) {
    const { choices } = this;
    if (!choices) return;
    if (role === "first") {
      this.#deleteEntry(getEntryKey(choices.file));
      return this.#saveChoices(null);
    }
    const remaining = setAttachment(choices, role, null);
    const seconds = listAttachments(remaining);
    this.#deleteFiles(excludeFiles(this.#currentEntry?.seconds ?? [], seconds));
    this.#updateCurrentEntry({ seconds });
    this.#saveChoices(remaining);
  }

  /** Return the files deleted since the last call, which the server should evict from its cache. */
  takeDeletedFiles() {
    return this.#deletedFiles.splice(0);
  }

  get #currentEntry() {
    return this.choices && this.#getEntry(getEntryKey(this.choices.file));
  }

  /** @param {Partial<Entry>} fields */
  #updateCurrentEntry(fields) {
    const entry = this.#currentEntry;
    if (entry) this.#storage.device.set(getEntryKey(entry.choices.file), { ...entry, ...fields });
  }

  /** @param {string} key */
  #deleteEntry(key) {
    const entry = this.#getEntry(key);
    if (entry) this.#deleteFiles([...(entry.seconds ?? []), entry.choices.file]);
    this.#storage.device.remove(key);
  }

  /** @param {TableFile[]} files */
  #deleteFiles(files) {
    for (const { id } of files) this.files.removeFile(id);
    this.#deletedFiles.push(...files);
  }

  /** @param {TableChoices | null} choices */
  #saveChoices(choices) {
    const { tab, device } = this.#storage;
    const previous = this.#currentEntry;
    if (previous?.uploadState === "refused" && previous.choices.file.id !== choices?.file.id)
      this.#deleteEntry(getEntryKey(previous.choices.file));
    for (const store of [tab, device]) store.set(CURRENT_TABLE_KEY, { choices });
    if (!choices) return;
    const key = getEntryKey(choices.file);
    const entry = { time: Date.now(), seconds: [], ...this.#getEntry(key) };
    const seconds = [...entry.seconds, ...excludeFiles(listAttachments(choices), entry.seconds)];
    device.set(key, { ...entry, choices, seconds });
  }

  /**
   * Return the upload with the same `name` and `bytes`, if there is one.
   * @param {string} name
   * @param {ArrayBuffer} bytes
   */
  async #findDuplicate(name, bytes) {
    const content = new Uint8Array(bytes);
    for (const file of this.uploads.filter((each) => each.name === name && each.size === content.length)) {
      const stored = await this.files.readFile(file.id);
      if (stored && new Uint8Array(stored).every((byte, i) => byte === content[i])) return file;
    }
    return null;
  }

  /**
   * @param {string} key
   * @returns {Entry | null}
   */
  #getEntry(key) {
    const entry = this.#storage.device.get(key);
    return entry?.choices?.file ? entry : null;
  }
}

/**
 * A label file changes the table's columns, so the result has no selection, and the server infers a new one.
 * A test label file is dropped with the test file whose rows it labels.
 * @param {TableChoices} choices
 * @param {AttachmentRole} role
 * @param {TableFile | null} attachment
 * @returns {TableChoices}
 */
function setAttachment(choices, role, attachment) {
  if (role === "second") return { ...choices, second: attachment, test_labels: null };
  if (role === "test_labels") return { ...choices, test_labels: attachment };
  const { file, second, test_labels } = choices;
  return /** @type {TableChoices} */ ({ file, second, test_labels, labels: attachment });
}

/** @param {TableChoices} choices */
function listAttachments({ second, labels, test_labels }) {
  return [second, labels, test_labels].flatMap((file) => file ?? []);
}

/**
 * @param {TableFile[]} files
 * @param {TableFile[]} excluded
 */
function excludeFiles(files, excluded) {
  return files.filter((file) => !excluded.some(({ id }) => id === file.id));
}
