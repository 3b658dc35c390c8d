import assert from "node:assert/strict";
import { test } from "node:test";
import { computeSegmentDistance, Viewport, zoomView } from "../../../genmodel/frontend/board/paint/viewport.js";

const AREA = { left: 50, top: 20, width: 400, height: 200 };
const HOME = [0, 100, 0, 100];

test("the view's corners map to the area's corners, with y inverted", () => {
  const viewport = new Viewport(HOME, AREA, false);
  assert.deepEqual(viewport.toScreen([0, 100]), [50, 20]);
  assert.deepEqual(viewport.toScreen([100, 0]), [450, 220]);
  assert.deepEqual(viewport.toData(viewport.toScreen([25, 75])), [25, 75]);
  assert.deepEqual(viewport.visible, HOME);
});

test("equal scales widen the view about its centre", () => {
  assert.deepEqual(new Viewport(HOME, AREA, true).visible, [-50, 150, 0, 100]);
});

test("roundToPixel keeps the precision of one pixel on each axis", () => {
  const viewport = new Viewport([0, 1, 0, 10_000], AREA, false);
  assert.deepEqual(viewport.roundToPixel([0.123456, 1234.56]), [0.123, 1230]);
});

test("clampPosition returns the nearest position inside the area", () => {
  const viewport = new Viewport(HOME, AREA, false);
  assert.equal(viewport.containsPosition([0, 999]), false);
  assert.deepEqual(viewport.clampPosition([0, 999]), [50, 220]);
  assert.equal(viewport.containsPosition([50, 220]), true);
});

test("zoomView keeps its anchor fixed, and pans when the factor is 1", () => {
  assert.deepEqual(zoomView(HOME, HOME, 2, [20, 100]), [10, 60, 50, 100]);
  assert.deepEqual(zoomView(HOME, HOME, 1, [0, 0], [10, -10]), [-10, 90, 10, 110]);
});

test("zoomView ignores a factor beyond the zoom limits or float precision", () => {
  assert.deepEqual(zoomView(HOME, HOME, 1001, [50, 50]), HOME);
  assert.deepEqual(zoomView(HOME, HOME, 1 / 101, [50, 50]), HOME);
  const distantView = [1e12, 1e12 + 1, 0, 1];
  assert.deepEqual(zoomView(distantView, distantView, 2, [1e12, 0]), distantView);
});

test("computeSegmentDistance handles the interior, an endpoint and zero length", () => {
  assert.equal(computeSegmentDistance([5, 3], [0, 0], [10, 0]), 3);
  assert.equal(computeSegmentDistance([13, 4], [0, 0], [10, 0]), 5);
  assert.equal(computeSegmentDistance([3, 4], [0, 0], [0, 0]), 5);
});
