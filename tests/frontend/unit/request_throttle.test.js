import assert from "node:assert/strict";
import { test } from "node:test";
import { RequestThrottle } from "../../../genmodel/frontend/board/transport/request_throttle.js";
import { mockClock } from "./fixtures.js";

/** Record requests until `throttle` is full, and return their count. */
function fillThrottle(throttle) {
  let requestCount = 0;
  for (; throttle.hasCapacity; requestCount++) throttle.recordRequest(0);
  return requestCount;
}

for (const [roundTripMs, isServerBusy, expectedCapacity] of [
  [1, false, 2],
  [64, false, 6],
  [64, true, 3],
  [1000, false, 16],
]) {
  test(`capacity is ${expectedCapacity} after a ${roundTripMs} ms round trip, isServerBusy=${isServerBusy}`, (context) => {
    const advanceClock = mockClock(context);
    const throttle = new RequestThrottle();
    throttle.recordRequest(0);
    advanceClock(roundTripMs);
    throttle.recordResponse(1, isServerBusy);
    assert.equal(fillThrottle(throttle), expectedCapacity);
  });
}

test("one response acknowledges every request up to its cumulative count", () => {
  const throttle = new RequestThrottle();
  assert.equal(fillThrottle(throttle), 2);
  throttle.recordResponse(2, false);
  assert.equal(throttle.isIdle, true);
});

test("the timeout grows with the peak round trip and the bytes in flight", () => {
  const throttle = new RequestThrottle();
  assert.equal(throttle.timeoutMs, 2500);
  throttle.recordRoundTrip(1000);
  assert.equal(throttle.timeoutMs, 5500);
  throttle.recordRequest(16_000);
  assert.equal(throttle.timeoutMs, 6500);
});
