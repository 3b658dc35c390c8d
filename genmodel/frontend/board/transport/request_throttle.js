/** Derives the limit on requests in flight, and the response timeout, from one connection's round-trip times. */

const DISPLAY_REFRESH_MS = 16;
const [MIN_IN_FLIGHT, MAX_IN_FLIGHT] = [2, 16];
const MIN_TIMEOUT_MS = 2500;
const MIN_BYTES_PER_MS = 16;

export class RequestThrottle {
  /** Oldest first. @type {{sentAt: number, length: number}[]} */
  #inFlight = [];
  #answeredCount = 0;
  /** Estimates the round-trip time without queueing. */
  #minRoundTripMs = Infinity;
  /** Decays with each faster round trip. */
  #peakRoundTripMs = 0;
  #isServerBusy = false;

  get isIdle() {
    return this.#inFlight.length === 0;
  }

  /** The limit allows one frame per display refresh. More requests would only queue on the server or the link. */
  get hasCapacity() {
    const refreshesPerRoundTrip = this.#answeredCount ? Math.floor(this.#minRoundTripMs / DISPLAY_REFRESH_MS) : 0;
    const capacity = Math.min(MIN_IN_FLIGHT + refreshesPerRoundTrip, MAX_IN_FLIGHT);
    // Each request costs a busy server time, even if it is superseded before it is rendered.
    return this.#inFlight.length < (this.#isServerBusy ? Math.floor(capacity / 2) : capacity);
  }

  /** The silence after which the connection counts as broken, not just slow. */
  get timeoutMs() {
    const byteCount = this.#inFlight.reduce((total, { length }) => total + length, 0);
    return MIN_TIMEOUT_MS + 3 * this.#peakRoundTripMs + byteCount / MIN_BYTES_PER_MS;
  }

  /** @param {number} length of the message */
  recordRequest(length) {
    this.#inFlight.push({ sentAt: performance.now(), length });
  }

  /**
   * @param {number} total the cumulative count of answered requests
   * @param {boolean} isServerBusy
   */
  recordResponse(total, isServerBusy) {
    this.#isServerBusy = isServerBusy;
    const newest = this.#inFlight.splice(0, total - this.#answeredCount).at(-1);
    this.#answeredCount = total;
    if (!newest) return;
    const roundTripMs = performance.now() - newest.sentAt;
    this.#minRoundTripMs = Math.min(this.#minRoundTripMs, roundTripMs);
    this.recordRoundTrip(roundTripMs);
  }

  /** @param {number} milliseconds */
  recordRoundTrip(milliseconds) {
    this.#peakRoundTripMs = Math.max(0.98 * this.#peakRoundTripMs, milliseconds);
  }
}
