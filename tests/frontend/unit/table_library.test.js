import assert from "node:assert/strict";
import { test } from "node:test";
import { createMemoryStorage } from "../../../genmodel/frontend/board/store/browser_storage.js";
import { TableLibrary } from "../../../genmodel/frontend/tables/library.js";

const SNAPSHOT = { file: { origin: "teacher", id: "pets.csv" }, pair: ["a", "b"] };
const WITH_OPTIONS = { ...SNAPSHOT, comparing: { model: "separate" } };

function createLibrary(choices, storage = createMemoryStorage()) {
  const library = new TableLibrary(storage);
  library.acceptResolvedChoices(choices, true);
  return library;
}

test("choices cannot be assigned from outside the library", () => {
  assert.throws(() => Object.assign(createLibrary(SNAPSHOT), { choices: null }), TypeError);
});

test("the server's defaults are stored only on request, and never replace a selection", () => {
  const library = new TableLibrary(createMemoryStorage());
  library.acceptResolvedChoices(SNAPSHOT, false);
  assert.equal(library.choices, null);
  library.ensureChoices(SNAPSHOT);
  library.ensureChoices(WITH_OPTIONS);
  assert.deepEqual(library.choices, SNAPSHOT);
});

test("restoreSnapshot keeps equivalent choices, until they change", () => {
  const library = createLibrary(WITH_OPTIONS);
  library.markEquivalent(SNAPSHOT);
  assert.equal(library.restoreSnapshot(SNAPSHOT), false);
  assert.deepEqual(library.choices, WITH_OPTIONS);
  library.acceptResolvedChoices({ ...WITH_OPTIONS, pair: ["b", "c"] }, true);
  assert.equal(library.restoreSnapshot(SNAPSHOT), true);
  assert.deepEqual(library.choices, SNAPSHOT);
});

test("restoreSnapshot ignores a snapshot of a removed upload", () => {
  const library = createLibrary(SNAPSHOT);
  assert.equal(library.restoreSnapshot({ file: { origin: "upload", id: "removed" } }), false);
  assert.deepEqual([library.choices, library.uploads], [SNAPSHOT, []]);
});

test("each tab keeps its own choices, and a new tab opens the most recent", () => {
  const { device } = createMemoryStorage();
  const createTabStorage = () => ({ tab: createMemoryStorage().tab, device });
  const first = createLibrary(SNAPSHOT, createTabStorage());
  const second = createLibrary(WITH_OPTIONS, createTabStorage());
  first.markMostRecent();
  assert.deepEqual(second.choices, WITH_OPTIONS);
  assert.deepEqual(new TableLibrary(createTabStorage()).choices, SNAPSHOT);
});

test("choices stored by the released version are neither inferred again nor deleted when refused", () => {
  const storage = createMemoryStorage();
  const choices = { ...WITH_OPTIONS, file: { origin: "upload", id: "old" }, selection: null, second: null };
  storage.device.set("table", { choices });
  storage.device.set("table:upload:old", { choices, time: 1, seconds: [] });
  const library = new TableLibrary(storage);
  assert.deepEqual([library.choices, library.isUnresolved], [choices, false]);
  library.recordUsability(false);
  library.selectTable("teacher:pets.csv");
  assert.deepEqual(library.uploads, [choices.file]);
});

test("label files are listed in the entry's `seconds`, which leaving a class deletes", async () => {
  const storage = createMemoryStorage();
  const library = createLibrary(SNAPSHOT, storage);
  const roles = ["second", "labels", "test_labels"];
  for (const role of roles) await library.addFile(role, new ArrayBuffer(1), role);
  const storedNames = storage.device.get("table:teacher:pets.csv").seconds.map(({ name }) => name);
  assert.deepEqual(storedNames, roles);
});
