/** Which student this browser is signed in as, whether they are still the one using it, and what it holds of theirs. */
/** @import { BoardStorage } from "../board/store/browser_storage.js" */
import { STUDENT_NAME_KEY } from "../board/dialogs/hand_in.js";
import { PROGRESS_KEY } from "../board/shell/progress.js";
import { ACTIVITY_KEY_PREFIX } from "../board/store/activities.js";
import { LATEST_KEY } from "../board/store/autosave.js";
import { DRAWING_KEY_PREFIX } from "../board/store/saved_drawings.js";
import { FileStore } from "../tables/file_store.js";

/** @typedef {{code: string, secret: string, owner?: string}} Membership `owner` identifies the student on any device */

export const MEMBERSHIP_KEY = "class";
/** Its change tells the other tabs to drop what they hold in memory. */
export const ERASED_AT_KEY = "erased-at";
const ACTIVE_AT_KEY = "class-active-at";
const SEEN_BY_TAB_KEY = "class-seen";
const ACTIVITY_RESOLUTION_MS = 5000;
const BREAK_MS = 15 * 60_000;
/** A new tab may mean that the browser was closed, so a shorter break counts there. */
const NEW_TAB_BREAK_MS = 2 * 60_000;
const ARCHIVE_PREFIX = "archive:";
const TABLE_PREFIX = "table:";
const WORK_PREFIXES = [DRAWING_KEY_PREFIX, ACTIVITY_KEY_PREFIX, PROGRESS_KEY, `${LATEST_KEY}:`, TABLE_PREFIX];
const PERSONAL_PREFIXES = [...WORK_PREFIXES, LATEST_KEY, "table", "used:"];

export class MembershipStore {
  #storage;

  /** @param {BoardStorage} storage */
  constructor(storage) {
    this.#storage = storage;
    if (!this.membership) return;
    if (!storage.tab.get(SEEN_BY_TAB_KEY) && this.#inactiveMs > NEW_TAB_BREAK_MS) this.requireConfirmation();
    storage.tab.set(SEEN_BY_TAB_KEY, true);
  }

  /** @returns {Membership | null} */
  get membership() {
    return this.#storage.device.get(MEMBERSHIP_KEY);
  }

  /** False after a break, until the user says that they are the same student. */
  get isConfirmed() {
    return this.#inactiveMs < BREAK_MS;
  }

  /** Drawings, files or answers that the teacher does not have. */
  get hasPersonalData() {
    return this.#listKeys(WORK_PREFIXES).length > 0;
  }

  get #inactiveMs() {
    return Math.abs(Date.now() - (this.#storage.device.get(ACTIVE_AT_KEY) ?? 0));
  }

  recordActivity() {
    if (this.#inactiveMs > ACTIVITY_RESOLUTION_MS) this.#storage.device.set(ACTIVE_AT_KEY, Date.now());
  }

  requireConfirmation() {
    this.#storage.device.remove(ACTIVE_AT_KEY);
  }

  /** @param {Membership} membership */
  signIn(membership) {
    this.recordActivity();
    this.#storage.tab.set(SEEN_BY_TAB_KEY, true);
    this.#storage.device.set(MEMBERSHIP_KEY, membership);
  }

  /** @param {string} owner of the present membership */
  recordOwner(owner) {
    const { membership } = this;
    if (membership && membership.owner !== owner) this.#storage.device.set(MEMBERSHIP_KEY, { ...membership, owner });
  }

  signOut() {
    for (const key of [MEMBERSHIP_KEY, ACTIVE_AT_KEY]) this.#storage.device.remove(key);
    this.#storage.tab.remove(STUDENT_NAME_KEY);
  }

  async erasePersonalData() {
    const { device } = this.#storage;
    const files = this.#listKeys([TABLE_PREFIX]).flatMap((key) =>
      [device.get(key)?.choices?.file, device.get(key)?.seconds].flat(),
    );
    for (const key of this.#listKeys(PERSONAL_PREFIXES)) device.remove(key);
    device.set(ERASED_AT_KEY, Date.now());
    await Promise.all(files.filter(Boolean).map(({ id }) => new FileStore().removeFile(id)));
  }

  /**
   * Hide this browser's drawings, files and answers until `owner` signs in here again.
   * @param {string} owner
   */
  archivePersonalData(owner) {
    for (const key of this.#listKeys(PERSONAL_PREFIXES)) this.#moveValue(key, `${ARCHIVE_PREFIX}${owner}:${key}`);
    this.#storage.device.set(ERASED_AT_KEY, Date.now());
  }

  /** @param {string} owner */
  restorePersonalData(owner) {
    const prefix = `${ARCHIVE_PREFIX}${owner}:`;
    for (const key of this.#listKeys([prefix])) this.#moveValue(key, key.slice(prefix.length));
  }

  /**
   * @param {string} sourceKey
   * @param {string} targetKey
   */
  #moveValue(sourceKey, targetKey) {
    const { device } = this.#storage;
    const value = device.get(sourceKey);
    device.remove(sourceKey); // first, since there may be no room for two copies
    if (value !== null) device.set(targetKey, value);
  }

  /** @param {string[]} prefixes */
  #listKeys(prefixes) {
    return this.#storage.device.keys().filter((key) => prefixes.some((prefix) => key.startsWith(prefix)));
  }
}
