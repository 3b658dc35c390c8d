import assert from "node:assert/strict";
import { test } from "node:test";
import {
  appendPoints,
  assignTestSplit,
  filterPoints,
  translatePoints,
} from "../../../genmodel/frontend/board/store/points.js";
import { diffPoints } from "../../../genmodel/frontend/board/transport/edits.js";
import { createPoints } from "./fixtures.js";

const POINTS = createPoints([0, 0, 0], [1, 1, 1], [2, 2, 0], [3, 3, 0]);

test("appended points become an Added edit", () => {
  const after = appendPoints(POINTS, [[7, 8]], 1, 0);
  assert.deepEqual(diffPoints(POINTS, after), { type: "Added", points: createPoints([7, 8, 1]) });
});

test("removed points become an Erased edit with their original indices", () => {
  const after = filterPoints(POINTS, (i) => i % 2 === 0);
  assert.deepEqual(diffPoints(POINTS, after), { type: "Erased", indices: [1, 3] });
});

test("coincident points are distinguished by label when one is erased", () => {
  const edit = diffPoints(createPoints([1, 1, 0], [1, 1, 1]), createPoints([1, 1, 1]));
  assert.deepEqual(edit, { type: "Erased", indices: [0] });
});

test("one translated point becomes a MovedPoint edit", () => {
  const after = translatePoints(POINTS, [0.5, -1], (i) => i === 2);
  assert.deepEqual(diffPoints(POINTS, after), { type: "MovedPoint", index: 2, to: [2.5, 1] });
});

test("a translated class becomes a MovedClass edit", () => {
  const after = translatePoints(POINTS, [0.1, 0.2], (i) => POINTS.labels[i] === 0);
  assert.deepEqual(diffPoints(POINTS, after), { type: "MovedClass", label: 0, step: [0.1, 0.2] });
});

for (const [name, after] of Object.entries({
  "unchanged points": POINTS,
  "a translation of part of a class": translatePoints(POINTS, [1, 0], (i) => i >= 2),
  "a new test split": assignTestSplit(POINTS, 0.5),
  "fewer, unrelated points": createPoints([9, 9]),
  "more, unrelated points": createPoints(...Array(5).fill([9, 9])),
})) {
  test(`diffPoints returns null for ${name}`, () => assert.equal(diffPoints(POINTS, after), null));
}

test("translatePoints rounds away floating-point error", () => {
  assert.deepEqual(translatePoints(createPoints([0.1, 0]), [0.2, 0], () => true).x, [0.3]);
});

test("a larger test fraction holds out a superset, and never a class's first point", () => {
  const points = createPoints(...Array.from({ length: 100 }, (_, i) => [i, 0]));
  const [smaller, larger] = [0.2, 0.5].map((fraction) => assignTestSplit(points, fraction).held_out);
  assert.ok(Math.abs(smaller.filter(Boolean).length - 20) <= 1);
  assert.ok(smaller.every((flag, i) => flag <= larger[i]));
  assert.equal(larger[0], 0);
});
