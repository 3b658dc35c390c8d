/** The client side of the board protocol. Several frame requests can be in flight, each with the newest state. */
/** @import { QueryResponse, Document, Frame, Query, QuickFrame, ViewportState } from "../../common/schema.js" */
/** @import { Listeners, Transport } from "../../common/connection.js" */
import { ReconnectingConnection } from "../../common/connection.js";
import { FrameRequestEncoder } from "./frame_request_encoder.js";
import { RequestThrottle } from "./request_throttle.js";

const CONNECT_TIMEOUT_MS = 5000;
const SLOW_SCENE_EXTRA_TIMEOUT_MS = 20_000;
const RECONNECT_TIMEOUT_MS = 4000;
const MIN_REQUEST_INTERVAL_MS = 10;
const FULL_FRAME_DELAY_MS = 400;

export class EngineClient {
  /** @type {Frame | null} */
  frame = null;
  /** The engine has stopped responding. */
  isStale = false;
  #connection;
  #openedAt = 0;
  #encoder = new FrameRequestEncoder();
  #throttle = new RequestThrottle();
  #needsFrame = false;
  /** Requests other than for frames. They survive a reconnection, and are sent one at a time. */
  #requestQueue = /** @type {{request: Query, resolve: (response: QueryResponse) => void}[]} */ ([]);
  #isAwaitingResponse = false;
  #frameRequestedAt = 0;
  #intervalTimer = 0;
  /** After a quick frame, requests the omitted panels if the pointer stays still. */
  #fullFrameTimer = 0;
  #needsFullFrame = false;
  #transport;
  #board;

  /**
   * @param {Transport} transport
   * @param {{getState: () => {doc: Document, viewportState: ViewportState} | null, onUpdate: () => void, isSlow: boolean}} board
   */
  constructor(transport, board) {
    this.#transport = transport;
    this.#board = board;
    this.#connection = new ReconnectingConnection((listeners) => this.#openChannel(listeners), {
      onOpen: () => {
        this.#throttle.recordRoundTrip(performance.now() - this.#openedAt);
        this.#resumeSending();
      },
      onMessage: (message) => this.#handleResponse(JSON.parse(message)),
      onClose: () => {
        this.#isAwaitingResponse = false;
        this.#markStale();
      },
    });
  }

  /** Whether the last frame reflects the newest state. */
  get isCurrent() {
    return this.#connection.isOpen && this.#throttle.isIdle && !this.#needsFrame && !this.#requestQueue.length;
  }

  open() {
    this.#connection.open();
  }

  close() {
    this.#connection.close();
    this.#isAwaitingResponse = false;
  }

  requestFrame() {
    this.#needsFrame = true;
    this.#needsFullFrame = false;
    // A microtask batches synchronous changes into one request.
    queueMicrotask(() => this.#sendPending());
  }

  /**
   * @param {Query} request
   * @returns {Promise<QueryResponse>}
   */
  sendRequest(request) {
    return new Promise((resolve) => {
      this.#requestQueue.push({ request, resolve });
      this.#sendPending();
    });
  }

  /**
   * Each channel starts from an empty replica of the document.
   * @param {Listeners} listeners
   */
  #openChannel(listeners) {
    this.#openedAt = performance.now();
    this.#encoder = new FrameRequestEncoder();
    this.#throttle = new RequestThrottle();
    this.#needsFrame = true;
    this.#setResponseDeadline(CONNECT_TIMEOUT_MS);
    return this.#transport(listeners);
  }

  /** @param {Frame | QuickFrame | QueryResponse} response */
  #handleResponse(response) {
    if (response.type === "Frame" || response.type === "QuickFrame") {
      this.frame = response.type === "Frame" ? response : this.frame && mergeQuickFrame(this.frame, response);
      this.isStale = false;
      this.#throttle.recordResponse(response.request_count, response.type === "QuickFrame");
      clearTimeout(this.#fullFrameTimer);
      if (response.type === "QuickFrame")
        this.#fullFrameTimer = setTimeout(() => this.#requestFullFrame(), FULL_FRAME_DELAY_MS);
    } else {
      this.#requestQueue.shift()?.resolve(response);
      this.#isAwaitingResponse = false;
      this.#needsFrame ||= this.isStale;
    }
    this.#connection.resetBackoff();
    this.#resumeSending();
    this.#board.onUpdate();
  }

  #requestFullFrame() {
    if (!this.isCurrent) return;
    this.#needsFrame = this.#needsFullFrame = true;
    this.#sendPending();
  }

  #resumeSending() {
    this.#connection.clearDeadline();
    this.#sendPending();
  }

  #sendPending() {
    if (!this.#connection.isOpen) return;
    if (this.#requestQueue.length && !this.#isAwaitingResponse) {
      this.#isAwaitingResponse = true;
      this.#connection.send(JSON.stringify(this.#requestQueue[0].request));
    }
    if (this.#needsFrame && this.#throttle.hasCapacity) this.#sendFrameRequest();
    if (this.#connection.hasDeadline || (this.#throttle.isIdle && !this.#isAwaitingResponse)) return;
    this.#setResponseDeadline(this.#throttle.timeoutMs + (this.#board.isSlow ? SLOW_SCENE_EXTRA_TIMEOUT_MS : 0));
  }

  #sendFrameRequest() {
    const delayMs = this.#frameRequestedAt + MIN_REQUEST_INTERVAL_MS - performance.now();
    clearTimeout(this.#intervalTimer);
    if (delayMs > 0) {
      this.#intervalTimer = setTimeout(() => this.#sendPending(), delayMs + 1);
      return;
    }
    const state = this.#board.getState();
    if (!state) return;
    const viewportState = this.#needsFullFrame ? { ...state.viewportState, is_moving: false } : state.viewportState;
    const message = JSON.stringify(this.#encoder.encodeRequest(state.doc, viewportState));
    this.#needsFrame = false;
    this.#frameRequestedAt = performance.now();
    this.#throttle.recordRequest(message.length);
    this.#connection.send(message);
  }

  /**
   * Mark the engine stale after `timeoutMs`, and reconnect later. A dropped Wi-Fi link fires no close event.
   * @param {number} timeoutMs
   */
  #setResponseDeadline(timeoutMs) {
    if (this.#transport.isLocal) return;
    this.#connection.setDeadline(timeoutMs, () => {
      this.#markStale();
      this.#connection.setDeadline(RECONNECT_TIMEOUT_MS * (1 + Math.min(this.#connection.failureCount, 2)));
    });
  }

  #markStale() {
    this.isStale = true;
    this.#board.onUpdate();
  }
}

/**
 * @param {Frame} frame
 * @param {QuickFrame} quickFrame
 * @returns {Frame}
 */
function mergeQuickFrame(frame, quickFrame) {
  return { ...frame, ...quickFrame, type: "Frame", panels: { ...frame.panels, ...quickFrame.panels }, tooltip: null };
}
