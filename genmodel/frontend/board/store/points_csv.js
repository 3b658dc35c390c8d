/** Builds points.csv with empty prediction columns, for when no model or engine is available. */
/** @import { Document, SpreadsheetPatterns } from "../../common/schema.js" */

const BYTE_ORDER_MARK = "\ufeff";

/**
 * @param {Document} doc
 * @param {SpreadsheetPatterns} patterns
 */
export function createPointsCsv({ points, axes, classes, source }, patterns) {
  const [formulaPattern, numberPattern] = [
    new RegExp(`^(?:${patterns.formula})`),
    new RegExp(`^(?:${patterns.number})$`),
  ];
  /** @param {string} name */
  const formatCell = (name) => {
    const escaped = formulaPattern.test(name) && !numberPattern.test(name) ? `'${name}` : name;
    return `"${escaped.replaceAll('"', '""')}"`;
  };
  const predictions = ["predicted", ...classes.map((name) => `P(${name})`)];
  const header = [...axes.filter(Boolean), source.label, "split", ...predictions].map(formatCell);
  const rows = points.x.map((x, i) => {
    const split = points.held_out[i] ? "test" : "train";
    return [
      ...(axes[1] ? [x, points.y[i]] : [x]),
      formatCell(classes[points.labels[i]]),
      formatCell(split),
      ...predictions.map(() => ""),
    ];
  });
  return new Blob([BYTE_ORDER_MARK, ...[header, ...rows].map((row) => `${row.join(",")}\n`)], { type: "text/csv" });
}
