/** One membership's unacknowledged requests. Each has a key of its own, so that tabs never overwrite each other's. */
/** @import { Share, Vote } from "../common/schema.js" */
/** @import { JsonStore } from "../board/store/browser_storage.js" */

/** @typedef {Vote | Share} Request */
/** @typedef {"vote" | "hand-in" | "board"} Kind */

/** In the order of sending. @type {Kind[]} */
const KINDS = ["vote", "hand-in", "board"];

/**
 * @param {Request} request
 * @returns {Kind}
 */
function getKind(request) {
  if (request.type === "Vote") return "vote";
  return request.is_hand_in ? "hand-in" : "board";
}

export class Outbox {
  #store;
  #prefix;

  /**
   * @param {JsonStore} store
   * @param {string} secret of the membership, or the `owner` of requests whose membership was revoked
   */
  constructor(store, secret) {
    this.#store = store;
    this.#prefix = `class-outbox:${secret}:`;
  }

  /**
   * @param {Kind} kind
   * @param {number} stepId
   * @returns {Request | null}
   */
  findRequest(kind, stepId) {
    return this.#store.get(`${this.#prefix}${kind}:${stepId}`);
  }

  /** @returns {Request | null} */
  findNextRequest() {
    const keys = this.#store.keys();
    const orderedKeys = KINDS.flatMap((kind) => keys.filter((key) => key.startsWith(this.#prefix + kind)));
    return orderedKeys.map((key) => this.#store.get(key)).find(Boolean) ?? null;
  }

  /** @param {Request} request replaces an older one of its kind and step */
  addRequest(request) {
    if (!this.#hasNewer(request)) this.#store.set(this.#getKey(request), request);
  }

  /** @param {Request} request */
  removeRequest(request) {
    if (!this.#hasNewer(request)) this.#store.remove(this.#getKey(request));
  }

  /** @param {Outbox} target receives every request */
  moveRequests(target) {
    for (let request = this.findNextRequest(); request; request = this.findNextRequest()) {
      this.removeRequest(request);
      target.addRequest(request);
    }
  }

  clearRequests() {
    for (const key of this.#store.keys()) if (key.startsWith(this.#prefix)) this.#store.remove(key);
  }

  /** @param {Request} request */
  #getKey(request) {
    return `${this.#prefix}${getKind(request)}:${request.step}`;
  }

  /** @param {Request} request */
  #hasNewer(request) {
    return this.#store.get(this.#getKey(request))?.created_at > request.created_at;
  }
}
