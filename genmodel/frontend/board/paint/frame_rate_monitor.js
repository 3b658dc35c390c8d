/** Detects a device that cannot paint a stroke at the display's rate. */

const SLOW_FRAME_MS = 26;
const WINDOW_FRAME_COUNT = 24;
const MAX_SLOW_FRAME_COUNT = 9; // with more, the rate is under 45 a second
const RETRY_AFTER_MS = 30_000;

export class FrameRateMonitor {
  /** It latches for the stroke and for `RETRY_AFTER_MS`, so that the render resolution does not oscillate. */
  isSlow = false;
  #slowSince = 0;
  /** @type {number[]} */
  #durations = [];

  /**
   * Measure the time to the next animation frame, which does not depend on the rate of pointer events.
   * @param {number} startTime of the animation frame that is painting
   * @param {boolean} isStroking
   */
  measureFrame(startTime, isStroking) {
    if (this.isSlow) {
      this.isSlow = isStroking || startTime - this.#slowSince < RETRY_AFTER_MS;
    } else if (isStroking) {
      requestAnimationFrame((endTime) => this.#recordDuration(endTime - startTime, endTime));
    }
  }

  /**
   * @param {number} duration
   * @param {number} time
   */
  #recordDuration(duration, time) {
    this.#durations = [...this.#durations.slice(1 - WINDOW_FRAME_COUNT), duration];
    if (this.#durations.filter((each) => each > SLOW_FRAME_MS).length <= MAX_SLOW_FRAME_COUNT) return;
    this.isSlow = true;
    this.#slowSince = time;
    this.#durations = [];
  }
}
