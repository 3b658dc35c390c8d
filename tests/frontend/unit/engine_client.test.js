import assert from "node:assert/strict";
import { test } from "node:test";
import { EngineClient } from "../../../genmodel/frontend/board/transport/engine_client.js";
import { createDocument, createFakeTransport, createViewportState, mockClock } from "./fixtures.js";

const MAX_FIRST_BACKOFF_MS = 200;

/** Open a client, which sends its first frame request on `channels[0]`. */
function openClient(context, { isLocal = false, isMoving = false } = {}) {
  const advanceClock = mockClock(context);
  const { transport, channels } = createFakeTransport();
  const state = { doc: createDocument(), viewportState: createViewportState({ is_moving: isMoving }) };
  const board = { getState: () => state, onUpdate() {}, isSlow: false };
  const client = new EngineClient(Object.assign(transport, { isLocal }), board);
  client.open();
  channels[0].onOpen();
  return { client, state, channels, advanceClock };
}

test("the client is current once every request is answered", (context) => {
  const { client, channels } = openClient(context);
  assert.equal(client.isCurrent, false);
  channels[0].receive({ type: "Frame", request_count: 1 });
  assert.equal(client.isCurrent, true);
});

test("changes made while the throttle is full are sent as one request with the newest state", async (context) => {
  const { client, state, channels, advanceClock } = openClient(context);
  for (const prior of [0.1, 0.2, 0.3]) {
    advanceClock(20);
    state.doc = { ...state.doc, settings: { prior } };
    client.requestFrame();
    await Promise.resolve();
  }
  channels[0].receive({ type: "Frame", request_count: 2 });
  const sentPriors = channels[0].sent.map(({ changes }) => changes.settings.prior);
  assert.deepEqual(sentPriors, [0.5, 0.1, 0.3]);
});

test("a reconnection resends the unanswered request and the whole document", async (context) => {
  const { client, state, channels, advanceClock } = openClient(context);
  const [first, second] = ["a", "b"].map((text) => ({ type: "CreateQrCode", text }));
  const pendingResponse = client.sendRequest(first);
  client.sendRequest(second);
  channels[0].onClose();
  assert.equal(client.isStale, true);

  advanceClock(MAX_FIRST_BACKOFF_MS);
  channels[1].onOpen();
  assert.deepEqual(channels[1].sent, [
    first,
    { type: "Draw", changes: state.doc, viewport_state: state.viewportState },
  ]);
  channels[1].receive({ type: "QrCode", image: "a" });
  assert.deepEqual(await pendingResponse, { type: "QrCode", image: "a" });
  assert.deepEqual(channels[1].sent.at(-1), second);
});

test("an unanswered request marks the client stale, and later closes the channel", (context) => {
  const { client, channels, advanceClock } = openClient(context);
  advanceClock(2400);
  assert.equal(client.isStale, false);
  advanceClock(200);
  assert.deepEqual([client.isStale, channels[0].isClosed], [true, false]);
  advanceClock(4000);
  assert.equal(channels[0].isClosed, true);
});

test("a local transport never times out", (context) => {
  const { client, channels, advanceClock } = openClient(context, { isLocal: true });
  advanceClock(30_000);
  assert.deepEqual([client.isStale, channels.length], [false, 1]);
});

test("a quick frame is merged into the last frame, and a full frame is requested after a pause", (context) => {
  const { client, channels, advanceClock } = openClient(context, { isMoving: true });
  channels[0].receive({ type: "Frame", request_count: 1, panels: { result: "old", numbers: "old" }, tooltip: {} });
  channels[0].receive({ type: "QuickFrame", request_count: 1, panels: { result: "new" } });
  assert.deepEqual(client.frame, {
    type: "Frame",
    request_count: 1,
    panels: { result: "new", numbers: "old" },
    tooltip: null,
  });
  advanceClock(400);
  const movingFlags = channels[0].sent.map(({ viewport_state }) => viewport_state.is_moving);
  assert.deepEqual(movingFlags, [true, false]);
});
