import assert from "node:assert/strict";
import { test } from "node:test";
import { JsonStore } from "../../../genmodel/frontend/board/store/browser_storage.js";
import { FakeStorage } from "./fixtures.js";

test("keys are scoped by the prefix, and a corrupt value reads as null", () => {
  const storage = Object.assign(new FakeStorage(), { "app:corrupt": "{", "other:key": "1" });
  const store = new JsonStore(() => storage, "app:");
  assert.deepEqual(store.keys(), ["corrupt"]);
  assert.equal(store.get("corrupt"), null);
});

test("a rejected write is served from memory, and retried on the next write", () => {
  const storage = new FakeStorage();
  const store = new JsonStore(() => storage, "");
  storage.setFull(true);
  store.set("first", [1]);
  assert.deepEqual([store.get("first"), store.hasPendingWrites], [[1], true]);
  storage.setFull(false);
  store.set("second", 2);
  assert.deepEqual([storage.getItem("first"), store.hasPendingWrites], ["[1]", false]);
});

test("a blocked storage object falls back to memory", () => {
  const store = new JsonStore(() => {
    throw new DOMException("Access is denied.", "SecurityError");
  }, "");
  store.set("key", 1);
  assert.deepEqual([store.keys(), store.get("key")], [["key"], 1]);
});
