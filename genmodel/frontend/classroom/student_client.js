/** One membership's connection. It sends the outbox one request at a time, and removes each once it is answered. */
/** @import { StudentResponse } from "../common/schema.js" */
/** @import { JsonStore } from "../board/store/browser_storage.js" */
/** @import { Membership } from "./membership.js" */
/** @import { Request } from "./outbox.js" */
import { connectToClass } from "./connect.js";
import { Outbox } from "./outbox.js";

export class StudentClient {
  isOffline = false;
  #isAuthenticated = false;
  /** @type {Request | null} */
  #inFlight = null;
  #connection;
  #listeners;

  /**
   * @param {URL} url
   * @param {JsonStore} store
   * @param {Membership} membership
   * @param {object} listeners
   * @param {(response: StudentResponse) => void} listeners.onResponse
   * @param {(request: Request) => void} [listeners.onStored]
   * @param {() => void} [listeners.onOffline]
   * @param {() => void} [listeners.onEmpty] the server has everything
   */
  constructor(url, store, { code, secret }, listeners) {
    this.secret = secret;
    this.outbox = new Outbox(store, secret);
    this.#listeners = listeners;
    this.#connection = connectToClass(url, {
      createFirstRequest: () => ({ type: "Join", code, secret }),
      onResponse: (/** @type {StudentResponse} */ response) => this.#handleResponse(response),
      onClose: () => {
        this.isOffline = true;
        this.#isAuthenticated = false;
        this.#inFlight = null;
        listeners.onOffline?.();
      },
    });
  }

  /** @param {Request} request */
  enqueueRequest(request) {
    this.outbox.addRequest(request);
    this.#sendNextRequest();
  }

  /** Ask the server to revoke the secret. It answers with Closed. */
  requestLeave() {
    this.#isAuthenticated = false;
    this.#connection.send(JSON.stringify({ type: "Leave" }));
  }

  close() {
    this.#isAuthenticated = false;
    this.#connection.close();
  }

  /** @param {StudentResponse} response */
  #handleResponse(response) {
    const { type } = response;
    this.isOffline = false;
    if (type === "StudentStatus") this.#isAuthenticated = true;
    if (type === "Closed") this.close();
    if (this.#inFlight && type === "Acknowledgement") this.#listeners.onStored?.(this.#inFlight);
    if (this.#inFlight && (type === "Acknowledgement" || type === "ErrorResponse"))
      this.outbox.removeRequest(this.#inFlight);
    if (type === "Acknowledgement" || type === "ErrorResponse" || type === "Deferred") this.#inFlight = null;
    this.#listeners.onResponse(response);
    if (type !== "Deferred") this.#sendNextRequest(); // a deferred request waits for the next heartbeat
  }

  #sendNextRequest() {
    if (!this.#isAuthenticated || this.#inFlight) return;
    this.#inFlight = this.outbox.findNextRequest();
    if (this.#inFlight) this.#connection.send(JSON.stringify(this.#inFlight));
    else this.#listeners.onEmpty?.();
  }
}
