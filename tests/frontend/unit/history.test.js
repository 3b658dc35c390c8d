import assert from "node:assert/strict";
import { test } from "node:test";
import { History } from "../../../genmodel/frontend/board/store/history.js";

const createState = (doc, drawing = { slot: {}, revision: null }) => ({ doc, drawing });

test("undo and redo restore only the recorded fields", () => {
  const history = new History();
  history.recordStep(createState({ points: "old", view: "old" }), ["points"]);
  const undone = history.undo(createState({ points: "new", view: "new" }));
  assert.deepEqual(undone.doc, { points: "old", view: "new" });
  assert.deepEqual(history.redo(createState({ ...undone.doc, view: "panned" })).doc, { points: "new", view: "panned" });
});

test("undo and redo return their argument when the stack is empty", () => {
  const [history, state] = [new History(), createState({})];
  assert.equal(history.undo(state), state);
  assert.equal(history.redo(state), state);
});

test("recording a step clears the redo stack", () => {
  const history = new History();
  history.recordStep(createState({ points: 0 }), ["points"]);
  const undone = history.undo(createState({ points: 1 }));
  assert.equal(history.canRedo, true);
  history.recordStep(undone, ["points"]);
  assert.equal(history.canRedo, false);
});

test("only the newest 200 steps are kept", () => {
  const history = new History();
  for (let points = 0; points < 250; points++) history.recordStep(createState({ points }), ["points"]);
  let state = createState({ points: 250 });
  while (history.canUndo) state = history.undo(state);
  assert.equal(state.doc.points, 50);
});

test("reassignDrawing changes only the steps that share the slot", () => {
  const history = new History();
  const [other, from, to] = ["other", "from", "to"].map((id) => ({ slot: { id }, revision: null }));
  history.recordStep(createState({}, other), []);
  history.recordStep(createState({}, { ...from, revision: "earlier" }), []);
  history.reassignDrawing(from, to);
  assert.equal(history.undo(createState({})).drawing, to);
  assert.equal(history.undo(createState({})).drawing, other);
});
