import assert from "node:assert/strict";
import { test } from "node:test";
import { clipPolygon, Projection } from "../../../genmodel/frontend/board/export/projection.js";
import { computeFigureScale } from "../../../genmodel/frontend/board/export/sizes.js";

const createAxis = (low, high) => ({ title: { text: "" }, range: [low, high] });
// The camera looks along +y, from 45° above the floor.
const SCENE = {
  xaxis: createAxis(0, 10),
  yaxis: createAxis(-1, 1),
  zaxis: createAxis(0, 1),
  aspectratio: { x: 1, y: 1, z: 1 },
  camera: { eye: { x: 0, y: -1, z: 1 } },
};

test("a projection foreshortens depth and height by the camera's elevation", () => {
  const projection = new Projection(SCENE, { width: 224, height: 1000 }, 0); // the margins leave 100 units for x
  const [u, v] = projection.toScreen([0, -1, 0]);
  const getOffset = (point) => projection.toScreen(point).map((value, i) => Math.round(value - [u, v][i]) + 0);
  assert.deepEqual(getOffset([10, -1, 0]), [100, 0]);
  assert.deepEqual(getOffset([0, 1, 0]), [0, -71]);
  assert.deepEqual(getOffset([0, -1, 1]), [0, -71]);
});

test("a projection excludes points beyond the floor", () => {
  const projection = new Projection(SCENE, { width: 400, height: 400 }, 0);
  assert.equal(projection.containsPoint([10, 1, 2]), true);
  assert.equal(projection.containsPoint([5, 1.1, 0]), false);
});

test("clipping a polygon interpolates every coordinate", () => {
  const triangle = [
    [0, 0, 0],
    [2, 0, 4],
    [2, 2, 8],
  ];
  assert.deepEqual(
    clipPolygon(triangle, ([x]) => 1 - x),
    [
      [0, 0, 0],
      [1, 0, 2],
      [1, 1, 4],
    ],
  );
});

test("text grows with a figure, unless its shorter side has no room", () => {
  assert.equal(computeFigureScale(300, 300), 1);
  assert.equal(computeFigureScale(1680, 1680), 3);
  assert.equal(computeFigureScale(4000, 600), 2);
});
