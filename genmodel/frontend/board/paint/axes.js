/** Paints a plot's grid, ticks and axis names. */
/** @import { Canvas } from "./canvas.js" */
/** @import { Viewport } from "./viewport.js" */

export const MIN_LEFT_MARGIN = 52;

/**
 * Return round tick values from `low` to `high`, with their labels.
 * @param {number} low
 * @param {number} high
 * @param {number} maxCount
 * @returns {[number, string][]}
 */
export function computeTicks(low, high, maxCount) {
  const minStep = (high - low) / Math.max(maxCount, 2);
  const power = 10 ** Math.floor(Math.log10(minStep));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= minStep) ?? 10);
  const first = Math.ceil(low / step);
  const values = Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) =>
    Number(((first + i) * step).toPrecision(15)),
  );
  const decimalLabels = values.map(String);
  const exponentLabels = values.map((value) => (value ? value.toExponential().replace("e+", "e") : "0"));
  const getMaxLength = (/** @type {string[]} */ labels) => Math.max(...labels.map((label) => label.length));
  const labels =
    getMaxLength(decimalLabels) > 6 && getMaxLength(exponentLabels) < getMaxLength(decimalLabels)
      ? exponentLabels
      : decimalLabels;
  return values.map((value, i) => [value, labels[i].replaceAll("-", "−")]);
}

/** The left margin that the tick labels need. @param {import("./viewport.js").Box} view */
export function computeLeftMargin([, , bottom, top]) {
  const maxLabelLength = Math.max(...computeTicks(bottom, top, 8).map(([, label]) => label.length));
  return Math.max(MIN_LEFT_MARGIN, Math.round(26 + 6.5 * maxLabelLength));
}

/**
 * @param {Canvas} canvas
 * @param {Viewport} viewport
 * @param {[string, string]} names
 * @param {{hasXLabels?: boolean, hasYLabels?: boolean}} [options] subplots label a shared axis only once
 */
export function paintAxes(canvas, viewport, names, { hasXLabels = true, hasYLabels = true } = {}) {
  const { context } = canvas;
  const { left, top, width, height } = viewport.area;
  const [x0, x1, y0, y1] = viewport.visible;
  const maxLabelLength = Math.max(...computeTicks(x0, x1, 8).map(([, label]) => label.length));
  // Thin rectangles, which are much cheaper to paint than a stroked path.
  const paintRule = (/** @type {number[]} */ [u, v, ruleWidth, ruleHeight], opacity = 0.08) => {
    Object.assign(context, { fillStyle: canvas.theme.colours.ink, globalAlpha: opacity });
    context.fillRect(Math.round(u), Math.round(v), ruleWidth, ruleHeight);
    context.globalAlpha = 1;
  };
  for (const [value, label] of computeTicks(x0, x1, width / Math.max(55, 9 * maxLabelLength))) {
    const u = viewport.toScreenX(value);
    paintRule([u, top, 1, height]);
    if (hasXLabels && u + 3.5 * label.length < left + width + 2)
      canvas.drawText(label, u, top + height + 11, { size: 12, colour: "muted" });
  }
  for (const [value, label] of names[1] ? computeTicks(y0, y1, height / 40) : []) {
    const v = viewport.toScreenY(value);
    paintRule([left, v, width, 1]);
    if (hasYLabels) canvas.drawText(label, left - 5, v, { size: 12, colour: "muted", align: "right" });
  }
  for (const v of [top, top + height - 1]) paintRule([left, v, width, 1], 0.3);
  for (const u of [left, left + width - 1]) paintRule([u, top, 1, height], 0.3);

  if (hasXLabels) canvas.drawText(canvas.truncateText(names[0], width), left + width / 2, top + height + 27);
  if (!hasYLabels) return;
  context.save();
  context.rotate(-Math.PI / 2);
  canvas.drawText(canvas.truncateText(names[1], height), -top - height / 2, 9);
  context.restore();
}
