import assert from "node:assert/strict";
import { test } from "node:test";
import { createState, Store } from "../../../genmodel/frontend/board/store/store.js";
import { createDocument, createPoints } from "./fixtures.js";

const VIEW = [-1, 1, -1, 1];

function createStore(fields = {}) {
  const initial = createDocument(fields);
  const storedStates = [];
  const store = new Store(initial, { onChange() {}, onStep: (state) => storedStates.push(state) });
  store.initializeState(createState(initial));
  storedStates.length = 0;
  return { store, initial, storedStates };
}

test("the changes of one stroke are stored once and undone together", () => {
  const { store, initial, storedStates } = createStore();
  const finalPoints = createPoints([1, 1], [2, 2]);
  store.setPoints(createPoints([1, 1]), VIEW);
  store.setPoints(finalPoints, VIEW);
  assert.equal(storedStates.length, 0);
  store.finishStep();
  store.finishStep();
  assert.equal(storedStates.length, 1);
  assert.equal(store.doc.edited, true);

  store.undo();
  assert.deepEqual(store.doc, { ...initial, view: VIEW });
  assert.equal(store.canUndo, false);
  store.redo();
  assert.equal(store.doc.points, finalPoints);
});

test("cancelStep restores the last finished state and stores nothing", () => {
  const { store, initial, storedStates } = createStore();
  store.setPoints(createPoints([1, 1]), VIEW);
  store.cancelStep();
  assert.equal(store.doc, initial);
  assert.deepEqual(storedStates, []);
});

test("a drag that returns to its start is not an edit", () => {
  const { store, initial } = createStore();
  store.setPoints(createPoints([1, 1]), VIEW);
  store.setPoints(initial.points, VIEW);
  store.finishStep();
  assert.deepEqual([store.doc.edited, store.canUndo, store.state.drawing.revision], [false, false, null]);
});

test("each edit creates a revision in the same slot, and a change of view does not", () => {
  const { store, storedStates } = createStore();
  for (const x of [1, 2]) {
    store.setPoints(createPoints([x, 0]), VIEW);
    store.finishStep();
  }
  store.setView([0, 9, 0, 9]);
  store.finishStep();
  const [first, second, third] = storedStates.map(({ drawing }) => drawing);
  assert.equal(first.slot, second.slot);
  assert.notEqual(first.revision, second.revision);
  assert.equal(second.revision, third.revision);
});

test("undo restores one change of settings at a time", () => {
  const { store } = createStore();
  for (const prior of [0.7, 0.9]) {
    store.setSettings({ prior });
    store.finishStep();
  }
  store.undo();
  assert.equal(store.doc.settings.prior, 0.7);
});

test("undoing a load restores the whole document and its drawing", () => {
  const { store } = createStore();
  const before = store.state;
  store.loadState(createState(createDocument({ axes: ["a", "b"], view: VIEW, settings: {} })));
  store.undo();
  assert.deepEqual(store.state, before);
});

test("amendStep stores its fields without adding an undo step", () => {
  const { store, storedStates } = createStore();
  store.amendStep({ view: VIEW });
  assert.equal(storedStates.at(-1).doc.view, VIEW);
  assert.equal(store.canUndo, false);
});

test("after detachHistory, undo moves to a different slot", () => {
  const { store } = createStore();
  store.setPoints(createPoints([1, 1]), VIEW);
  store.finishStep();
  const savedId = store.state.drawing.slot.id;
  store.detachHistory();
  store.undo();
  assert.notEqual(store.state.drawing.slot.id, savedId);
});

for (const [name, fields] of Object.entries({
  "an activity with locked points": { activity: { regions: { points: "locked" } } },
  "a sample of a large table": { source: { summary: {} } },
})) {
  test(`setPoints is ignored for ${name}`, () => {
    const { store, initial } = createStore(fields);
    store.setPoints(createPoints([1, 1]), VIEW);
    assert.equal(store.doc, initial);
  });
}
