import assert from "node:assert/strict";
import { test } from "node:test";
import { appendPoints, translatePoints } from "../../../genmodel/frontend/board/store/points.js";
import { FrameRequestEncoder } from "../../../genmodel/frontend/board/transport/frame_request_encoder.js";
import { createDocument, createViewportState } from "./fixtures.js";

const DOC = createDocument();
const [IDLE, MOVING] = [createViewportState(), createViewportState({ is_moving: true })];

test("the first request has the whole document, and later ones only the changed fields", () => {
  const encoder = new FrameRequestEncoder();
  assert.deepEqual(encoder.encodeRequest(DOC, IDLE), {
    type: "Draw",
    changes: DOC,
    edit: undefined,
    viewport_state: IDLE,
  });
  const request = encoder.encodeRequest({ ...DOC, settings: { prior: 0.9 } }, createViewportState());
  assert.deepEqual(request.changes, { settings: { prior: 0.9 } });
  assert.equal(request.viewport_state, undefined);
});

test("an edit is sent instead of the points", () => {
  const encoder = new FrameRequestEncoder();
  encoder.encodeRequest(DOC, IDLE);
  const request = encoder.encodeRequest({ ...DOC, points: appendPoints(DOC.points, [[4, 4]], 0, 0) }, MOVING);
  assert.deepEqual([request.edit.type, request.changes], ["Added", {}]);
});

test("the exact points are sent once when a class drag ends", () => {
  const encoder = new FrameRequestEncoder();
  encoder.encodeRequest(DOC, IDLE);
  const moved = { ...DOC, points: translatePoints(DOC.points, [0.1, 0], (i) => DOC.points.labels[i] === 0) };
  assert.equal(encoder.encodeRequest(moved, MOVING).edit.type, "MovedClass");
  assert.deepEqual(encoder.encodeRequest(moved, IDLE).changes, { points: moved.points });
  assert.deepEqual(encoder.encodeRequest(moved, IDLE).changes, {});
});
