import assert from "node:assert/strict";
import { test } from "node:test";
import { Canvas } from "../../../genmodel/frontend/board/paint/canvas.js";
import { computeLegendHeight, layOutLegend } from "../../../genmodel/frontend/board/paint/legend.js";
import { stylePoints } from "../../../genmodel/frontend/board/paint/marker_list.js";
import { arrangeSubplots, arrangeThumbnails } from "../../../genmodel/frontend/board/paint/subplots.js";
import { Viewport } from "../../../genmodel/frontend/board/paint/viewport.js";

const SUBPLOTS = Array(3).fill({ title: "", caption: [{}, {}, {}] });
const MEASURER = { measureText: (text) => 7 * text.length, truncateText: Canvas.prototype.truncateText };
const createEntries = (count, text) => Array(count).fill({ text, colour: "ink", shape: "circle" });

test("subplots form a row on a wide canvas, and a column on a narrow one", () => {
  assert.deepEqual(arrangeSubplots({ left: 50, top: 20, width: 920, height: 374 }, SUBPLOTS), {
    area: { left: 50, top: 94, width: 300, height: 300 },
    offsets: [
      [0, 0],
      [310, 0],
      [620, 0],
    ],
  });
  assert.deepEqual(arrangeSubplots({ left: 50, top: 20, width: 318, height: 500 }, SUBPLOTS), {
    area: { left: 50, top: 20, width: 170, height: 160 },
    offsets: [
      [0, 0],
      [0, 170],
      [0, 340],
    ],
  });
});

test("subplots keep a fixed aspect ratio", () => {
  const { area } = arrangeSubplots({ left: 0, top: 0, width: 920, height: 600 }, SUBPLOTS, 4 / 3);
  assert.deepEqual([area.width, area.height], [300, 225]);
});

test("a thumbnail's subplots form a grid", () => {
  const { offsets } = arrangeThumbnails({ left: 0, top: 0, width: 395, height: 295 }, SUBPLOTS);
  assert.deepEqual(offsets, [
    [0, 0],
    [200, 0],
    [0, 150],
  ]);
});

test("every subplot shows the same range, and a position selects the nearest one", () => {
  const { area, offsets } = arrangeSubplots({ left: 50, top: 20, width: 920, height: 374 }, SUBPLOTS);
  const viewport = Object.assign(new Viewport([0, 30, 0, 30], area, true), { offsets });
  const positions = viewport.listSubplotViewports().map((each) => each.toScreen([30, 0]));
  assert.deepEqual(positions, [
    [350, 394],
    [660, 394],
    [970, 394],
  ]);
  assert.deepEqual(
    positions.map((position) => viewport.findSubplotIndex(position)),
    [0, 1, 2],
  );
});

test("the legend fits above the plot at any width, with every entry", () => {
  for (const width of [320, 390, 600, 1300]) {
    const entries = createEntries(9, "a very long class name".repeat(2));
    const height = computeLegendHeight(MEASURER, entries, width, 52);
    const items = layOutLegend(MEASURER, entries, width - 52, height);
    assert.equal(items.length, 9);
    for (const { row, offset, text } of items) {
      assert.ok(16 * (row + 1) <= height && offset + 16 + 7 * text.length <= width - 52);
    }
  }
});

test("a legend that fits one row is not truncated", () => {
  const entries = createEntries(3, "misclassified");
  assert.equal(computeLegendHeight(MEASURER, entries, 700, 52), 24);
  assert.deepEqual(
    layOutLegend(MEASURER, entries, 648, 24).map(({ text }) => text),
    Array(3).fill("misclassified"),
  );
});

test("test points are faded only if they outnumber the training points", () => {
  const getOpacity = (held_out) => stylePoints({ x: held_out, held_out }, [], 1).testOpacity;
  assert.deepEqual([getOpacity([0, 1]), getOpacity([0, 1, 1])], [1, 0.5]);
});
