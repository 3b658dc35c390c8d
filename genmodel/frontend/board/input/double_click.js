/** After a click that removes its own button, the second click of a double click would hit whatever replaces it. */

const SELF_REMOVING_BUTTON_SELECTOR = `[data-remove], [data-delete], [data-restore], [data-open], [data-close],
  [data-preset], [data-action=drawings], [data-action=leaveActivity], [data-button=make-test-set]`;
const DOUBLE_CLICK_INTERVAL_MS = 500;
const DOUBLE_CLICK_RADIUS = 8;

/** @param {HTMLElement} root */
export function suppressSecondClicks(root) {
  /** @type {MouseEvent | null} */
  let firstClick = null;

  /** @param {MouseEvent} event */
  const handleClick = (event) => {
    if (firstClick && event.detail > 1) {
      event.stopPropagation();
      event.preventDefault();
      return;
    }
    const isSelfRemoving = event.target instanceof Element && event.target.closest(SELF_REMOVING_BUTTON_SELECTOR);
    firstClick = isSelfRemoving ? event : null;
  };

  /** The plot and a dialog's backdrop act on pointerdown, which has no click count. @param {PointerEvent} event */
  const handlePointerDown = (event) => {
    if (!firstClick || event.timeStamp - firstClick.timeStamp > DOUBLE_CLICK_INTERVAL_MS) return;
    const distance = Math.hypot(event.clientX - firstClick.clientX, event.clientY - firstClick.clientY);
    if (distance < DOUBLE_CLICK_RADIUS) event.stopPropagation();
  };

  root.addEventListener("click", handleClick, { capture: true });
  root.addEventListener("pointerdown", handlePointerDown, { capture: true });
}
