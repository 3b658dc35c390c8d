/** Dragging on the chart sets `chart.setting`, if the frame names one. */
/** @import { Board } from "../board.js" */
/** @import { Plot } from "../paint/plot.js" */

/**
 * @param {Board} board
 * @param {Plot} plot
 */
export function listenToChart(board, plot) {
  const { element } = plot.canvas;
  const updateSetting = (/** @type {PointerEvent} */ event) => {
    const chart = board.frame?.chart;
    if (!chart?.setting) return;
    const viewport = plot.createChartViewport(chart);
    const position = viewport.clampPosition(plot.getPointerPosition(event));
    board.setSetting(chart.setting, viewport.roundToPixel(viewport.toData(position))[0]);
  };
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    if (event.pointerType !== "touch") updateSetting(event); // a touch may become a scroll
  };
  element.onpointermove = (event) => {
    if (element.hasPointerCapture(event.pointerId)) updateSetting(event);
  };
  element.onpointerup = () => board.store.finishStep();
  element.onpointercancel = () => board.store.cancelStep();
}
