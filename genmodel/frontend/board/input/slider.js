/** A slider that ignores touches that become scrolls. Browsers move the thumb on the first touch. */

const DRAG_THRESHOLD_PIXELS = 8;

/**
 * @param {HTMLInputElement} input
 * @param {(value: number) => void} onInput
 * @param {() => void} onCommit
 */
export function listenToSlider(input, onInput, onCommit) {
  /** A touch that is not yet known to be a drag or a scroll. */
  let pendingTouch = /** @type {{x: number, y: number, initialValue: string, pendingValue: number | null} | null} */ (
    null
  );

  const acceptTouch = () => {
    const pendingValue = pendingTouch?.pendingValue ?? null;
    pendingTouch = null;
    if (pendingValue !== null) onInput(pendingValue);
  };

  input.onpointerdown = ({ pointerType, clientX: x, clientY: y }) => {
    pendingTouch = pointerType === "touch" ? { x, y, initialValue: input.value, pendingValue: null } : null;
  };
  input.oninput = () => {
    if (!pendingTouch) return onInput(input.valueAsNumber);
    pendingTouch.pendingValue = input.valueAsNumber;
    input.value = pendingTouch.initialValue;
  };
  input.onpointermove = ({ clientX, clientY }) => {
    if (!pendingTouch) return;
    const [dx, dy] = [Math.abs(clientX - pendingTouch.x), Math.abs(clientY - pendingTouch.y)];
    if (dx > Math.max(DRAG_THRESHOLD_PIXELS, dy)) acceptTouch();
  };
  input.onpointerup = () => {
    acceptTouch();
    onCommit();
  };
  input.onchange = onCommit;
  // A scroll cancels the pointer, but touch events continue until the touch ends.
  for (const name of ["touchend", "touchcancel"]) {
    input.addEventListener(name, () => {
      pendingTouch = null;
      onCommit();
    });
  }
}
