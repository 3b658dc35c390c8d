import assert from "node:assert/strict";
import { test } from "node:test";
import { JsonStore } from "../../../genmodel/frontend/board/store/browser_storage.js";
import { Outbox } from "../../../genmodel/frontend/classroom/outbox.js";
import { FakeStorage } from "./fixtures.js";

const createOutbox = (storage = new FakeStorage(), secret = "ann") =>
  new Outbox(new JsonStore(() => storage, ""), secret);
const createVote = (createdAt, step = 1) => ({ type: "Vote", step, created_at: createdAt, choice: "a" });
const createShare = (isHandIn) => ({ type: "Share", step: 1, created_at: 1, document: {}, is_hand_in: isHandIn });

test("votes are sent first, then hand-ins, then boards", () => {
  const outbox = createOutbox();
  const expectedOrder = [createVote(1), createShare(true), createShare(false)];
  for (const request of expectedOrder.toReversed()) outbox.addRequest(request);
  for (const request of expectedOrder) {
    assert.deepEqual(outbox.findNextRequest(), request);
    outbox.removeRequest(request);
  }
  assert.equal(outbox.findNextRequest(), null);
});

test("the newest request of each kind and step is kept, in any order of arrival", () => {
  const outbox = createOutbox();
  for (const request of [createVote(1), createVote(3), createVote(2), createVote(1, 2)]) outbox.addRequest(request);
  assert.deepEqual(outbox.findRequest("vote", 1), createVote(3));
  assert.deepEqual(outbox.findRequest("vote", 2), createVote(1, 2));
});

test("acknowledging a request keeps a newer one from another tab", () => {
  const storage = new FakeStorage();
  const [firstTab, secondTab] = [createOutbox(storage), createOutbox(storage)];
  firstTab.addRequest(createVote(1));
  secondTab.addRequest(createVote(2));
  firstTab.removeRequest(createVote(1));
  assert.deepEqual(firstTab.findNextRequest(), createVote(2));
});

test("memberships that share a device neither read nor clear each other's requests", () => {
  const storage = new FakeStorage();
  const [ann, anna] = [createOutbox(storage, "ann"), createOutbox(storage, "anna")];
  anna.addRequest(createVote(1));
  ann.addRequest(createVote(2));
  ann.clearRequests();
  assert.equal(ann.findNextRequest(), null);
  assert.deepEqual(anna.findNextRequest(), createVote(1));
});
