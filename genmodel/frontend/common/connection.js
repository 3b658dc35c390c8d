/** The one reconnecting connection, for boards, classes and table jobs. */

/**
 * @typedef {{send: (message: string) => void, sendBinary?: (bytes: ArrayBuffer) => void, close: () => void}} Channel
 * @typedef {object} Listeners
 * @property {() => void} onOpen
 * @property {(message: string) => void} onMessage
 * @property {(bytes: ArrayBuffer) => void} [onBinary]
 * @property {() => void} onClose
 * @typedef {((listeners: Listeners) => Channel) & {isLocal?: boolean}} Transport opens one channel, and calls back
 *   asynchronously. A local one may be slow, but is never lost.
 */

const [FIRST_BACKOFF_MS, MAX_BACKOFF_MS] = [100, 1500];

export class ReconnectingConnection {
  isOpen = false;
  /** Since the last `resetBackoff`. */
  failureCount = 0;
  /** @type {Channel | null} */
  #channel = null;
  /** For the deadline of a message, or for the next attempt. */
  #timer = 0;
  #transport;
  #listeners;
  #silenceTimeoutMs;

  /**
   * @param {Transport} transport
   * @param {Listeners} listeners `onClose` is called for each failure, and can call `close` to prevent the next attempt
   * @param {number} [silenceTimeoutMs] for a server that sends heartbeats. A dropped Wi-Fi link reports no error.
   */
  constructor(transport, listeners, silenceTimeoutMs) {
    this.#transport = transport;
    this.#listeners = listeners;
    this.#silenceTimeoutMs = silenceTimeoutMs;
  }

  get hasDeadline() {
    return this.#timer !== 0;
  }

  open() {
    if (this.#channel) return;
    this.clearDeadline();
    this.#resetSilenceDeadline();
    this.#channel = this.#transport({
      onOpen: () => {
        this.isOpen = true;
        this.#listeners.onOpen();
      },
      onMessage: (message) => {
        this.#resetSilenceDeadline();
        this.#listeners.onMessage(message);
      },
      onBinary: (bytes) => {
        this.#resetSilenceDeadline();
        this.#listeners.onBinary?.(bytes);
      },
      onClose: () => this.reconnect(),
    });
  }

  close() {
    this.clearDeadline();
    this.#channel?.close();
    this.#channel = null;
    this.isOpen = false;
  }

  /** The jitter keeps a whole class from reconnecting at the same instant. */
  reconnect() {
    this.close();
    const backoffMs = Math.min(FIRST_BACKOFF_MS * 2 ** this.failureCount++, MAX_BACKOFF_MS);
    this.setDeadline(backoffMs * (1 + Math.random()), () => this.open());
    this.#listeners.onClose();
  }

  /** Call it when the server has done useful work. */
  resetBackoff() {
    this.failureCount = 0;
  }

  /** @param {string} message is dropped while the connection is not open */
  send(message) {
    if (this.isOpen) this.#channel?.send(message);
  }

  /** @param {ArrayBuffer} bytes */
  sendBinary(bytes) {
    if (this.isOpen) this.#channel?.sendBinary?.(bytes);
  }

  /**
   * Replaces any earlier deadline.
   * @param {number} milliseconds
   * @param {() => void} onExpired
   */
  setDeadline(milliseconds, onExpired = () => this.reconnect()) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(onExpired, milliseconds);
  }

  clearDeadline() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  #resetSilenceDeadline() {
    if (this.#silenceTimeoutMs) this.setDeadline(this.#silenceTimeoutMs);
  }
}
