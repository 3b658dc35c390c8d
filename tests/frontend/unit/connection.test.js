import assert from "node:assert/strict";
import { test } from "node:test";
import { ReconnectingConnection } from "../../../genmodel/frontend/common/connection.js";
import { createFakeTransport, mockClock } from "./fixtures.js";

function openConnection(context, { onClose = () => {}, silenceTimeoutMs } = {}) {
  context.mock.method(Math, "random", () => 0); // no jitter
  const advanceClock = mockClock(context);
  const { transport, channels } = createFakeTransport();
  const listeners = { onOpen() {}, onMessage() {}, onClose: () => onClose(connection) };
  const connection = new ReconnectingConnection(transport, listeners, silenceTimeoutMs);
  connection.open();
  return { connection, channels, advanceClock };
}

test("messages are dropped until the channel opens", (context) => {
  const { connection, channels } = openConnection(context);
  connection.send("1");
  channels[0].onOpen();
  connection.send("2");
  assert.deepEqual(channels[0].sent, [2]);
});

test("the backoff doubles up to its maximum, until resetBackoff", (context) => {
  const { connection, channels, advanceClock } = openConnection(context);
  const assertBackoff = (expectedMs) => {
    const channelCount = channels.length;
    channels.at(-1).onClose();
    advanceClock(expectedMs - 1);
    assert.equal(channels.length, channelCount);
    advanceClock(1);
    assert.equal(channels.length, channelCount + 1);
  };
  for (const expectedMs of [100, 200, 400, 800, 1500, 1500]) assertBackoff(expectedMs);
  connection.resetBackoff();
  assertBackoff(100);
});

test("calling close from onClose prevents the next attempt", (context) => {
  const { channels, advanceClock } = openConnection(context, { onClose: (connection) => connection.close() });
  channels[0].onClose();
  advanceClock(5000);
  assert.equal(channels.length, 1);
});

test("each message renews the silence timeout", (context) => {
  const { channels, advanceClock } = openConnection(context, { silenceTimeoutMs: 1000 });
  channels[0].onOpen();
  advanceClock(999);
  channels[0].receive({ type: "Heartbeat" });
  advanceClock(999);
  assert.equal(channels[0].isClosed, false);
  advanceClock(1);
  assert.equal(channels[0].isClosed, true);
});
