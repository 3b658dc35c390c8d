/** JSON stores over sessionStorage and localStorage, which can be full, blocked or corrupt. */

/** @typedef {{tab: JsonStore, device: JsonStore}} BoardStorage `tab` ends with the tab, and `device` persists */

/**
 * @param {string} prefix of every key
 * @returns {BoardStorage}
 */
export function createBrowserStorage(prefix) {
  return { tab: new JsonStore(() => sessionStorage, prefix), device: new JsonStore(() => localStorage, prefix) };
}

let hasRequestedPersistence = false;

export class JsonStore {
  /** Values that the browser rejected. They are served from memory, and retried on each write. */
  #pendingWrites = /** @type {Map<string, string>} */ (new Map());
  #getStorage;
  #prefix;

  /**
   * @param {() => Storage} getStorage a function, because accessing a blocked storage object throws
   * @param {string} prefix
   */
  constructor(getStorage, prefix) {
    this.#getStorage = getStorage;
    this.#prefix = prefix;
  }

  get hasPendingWrites() {
    return this.#pendingWrites.size > 0;
  }

  /** Ask the browser not to evict this site's data. Call it once there is work to lose, as Firefox asks the user. */
  requestPersistence() {
    if (hasRequestedPersistence) return;
    hasRequestedPersistence = true;
    navigator.storage?.persist?.().catch(() => false); // absent over plain HTTP
  }

  keys() {
    const storedKeys =
      tryOrNull(() => Object.keys(this.#getStorage()))?.filter((key) => key.startsWith(this.#prefix)) ?? [];
    return [...new Set([...storedKeys.map((key) => key.slice(this.#prefix.length)), ...this.#pendingWrites.keys()])];
  }

  /**
   * @param {string} key
   * @returns {any} null if `key` is missing or its value is corrupt
   */
  get(key) {
    return tryOrNull(() =>
      JSON.parse(this.#pendingWrites.get(key) ?? this.#getStorage().getItem(this.#prefix + key) ?? "null"),
    );
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    this.#pendingWrites.set(key, JSON.stringify(value));
    this.#flushWrites();
  }

  /** @param {string} key */
  remove(key) {
    this.#pendingWrites.delete(key);
    tryOrNull(() => this.#getStorage().removeItem(this.#prefix + key));
    this.#flushWrites();
  }

  #flushWrites() {
    for (const [key, text] of this.#pendingWrites) {
      tryOrNull(() => {
        this.#getStorage().setItem(this.#prefix + key, text);
        this.#pendingWrites.delete(key);
      });
    }
  }
}

/**
 * @template T
 * @param {() => T} action
 */
function tryOrNull(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

/**
 * In-memory storage, for a board that must not read or write the user's saved work.
 * @returns {BoardStorage}
 */
export function createMemoryStorage() {
  return { tab: new MemoryStore(), device: new MemoryStore() };
}

/** Every write stays pending, and so in memory. That is not reported as a failure. */
class MemoryStore extends JsonStore {
  constructor() {
    super(() => {
      throw new Error("MemoryStore has no backing storage.");
    }, "");
  }

  get hasPendingWrites() {
    return false;
  }

  requestPersistence() {}
}
