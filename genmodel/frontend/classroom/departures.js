/** Students who have left this browser. Their unsent work is delivered, and then their secret is revoked and erased. */
/** @import { JsonStore } from "../board/store/browser_storage.js" */
/** @import { Membership } from "./membership.js" */
import { Outbox } from "./outbox.js";
import { StudentClient } from "./student_client.js";

/** @typedef {Membership & {message: string}} Departure with the message to show while its work is unsent */

const PREFIX = "class-departure:";

export class Departures {
  /** By their keys. @type {Map<string, StudentClient>} */
  #clients = new Map();
  #store;
  #url;
  #onChange;

  /**
   * @param {JsonStore} store
   * @param {URL} url
   * @param {() => void} onChange
   */
  constructor(store, url, onChange) {
    this.#store = store;
    this.#url = url;
    this.#onChange = onChange;
  }

  get isEmpty() {
    return this.#listDepartures().length === 0;
  }

  /** Empty once the server has everything. With `includesSignOut`, that means the revoking of each secret too. */
  getPendingMessage(includesSignOut = false) {
    const isPending = (/** @type {Departure} */ { secret }) =>
      includesSignOut || new Outbox(this.#store, secret).findNextRequest();
    return this.#listDepartures().find(isPending)?.message ?? "";
  }

  /** @param {Departure} departure */
  addDeparture(departure) {
    this.#store.set(PREFIX + departure.secret, departure);
    this.connectAll();
  }

  connectAll() {
    for (const departure of this.#listDepartures()) {
      if (!this.#clients.has(departure.secret)) this.#clients.set(departure.secret, this.#createClient(departure));
    }
  }

  /** @returns {Departure[]} */
  #listDepartures() {
    return this.#store.keys().flatMap((key) => (key.startsWith(PREFIX) && this.#store.get(key)) || []);
  }

  /** @param {Departure} departure */
  #createClient(departure) {
    /** @type {StudentClient} */
    const client = new StudentClient(this.#url, this.#store, departure, {
      onEmpty: () => client.requestLeave(),
      onResponse: ({ type }) => {
        if (type === "Closed") {
          client.outbox.clearRequests();
          this.#store.remove(PREFIX + departure.secret);
          this.#clients.delete(departure.secret);
        }
        this.#onChange();
      },
    });
    return client;
  }
}
