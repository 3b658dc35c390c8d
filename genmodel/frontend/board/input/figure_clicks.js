/** Sets a slider from a click or a tap on a Plotly figure. `ui/figures.py` defines the targets. */

/**
 * @typedef {[x: number, y: number, value: number]} ClickTarget
 * @typedef {{xaxis: {range: number[]}, yaxis: {range: number[]}}} Layout
 */

/**
 * @param {HTMLElement} container
 * @param {Layout} layout
 * @param {{slider: string, targets: ClickTarget[]} | undefined} click undefined removes the listeners
 */
export function listenToFigureClicks(container, layout, click) {
  container.onpointerdown = container.onclick = null;
  if (!click) return;
  // Plotly re-dispatches `click` without coordinates after a tap, so they come from `pointerdown`.
  /** @type {number | null} */
  let pressedValue = null;
  container.onpointerdown = (event) => {
    const isOnPlotArea = event.button === 0 && event.target instanceof Element && event.target.matches(".nsewdrag");
    pressedValue = isOnPlotArea
      ? findNearestValue(event, event.target.getBoundingClientRect(), layout, click.targets)
      : null;
  };
  container.onclick = () => {
    const slider = container.closest(".gm-root")?.querySelector(`input[type=range][name="${click.slider}"]`);
    if (pressedValue === null || !(slider instanceof HTMLInputElement)) return;
    slider.value = String(pressedValue);
    pressedValue = null;
    // A focused control keeps its own value after an update, so the slider's number field must not hold the focus.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    slider.dispatchEvent(new Event("change", { bubbles: true }));
  };
}

/**
 * @param {PointerEvent} event
 * @param {DOMRect} plotArea
 * @param {Layout} layout
 * @param {ClickTarget[]} targets
 */
function findNearestValue({ clientX, clientY }, plotArea, { xaxis, yaxis }, targets) {
  const distances = targets.map(([x, y]) =>
    Math.hypot(
      plotArea.left + plotArea.width * computeFraction(x, xaxis.range) - clientX,
      plotArea.bottom - plotArea.height * computeFraction(y, yaxis.range) - clientY,
    ),
  );
  return targets[distances.indexOf(Math.min(...distances))][2];
}

/**
 * @param {number} value
 * @param {number[]} range
 */
function computeFraction(value, [minimum, maximum]) {
  return (value - minimum) / (maximum - minimum);
}
