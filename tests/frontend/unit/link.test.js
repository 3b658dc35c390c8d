import assert from "node:assert/strict";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import {
  createLatestFragmentEncoder,
  createLink,
  encodeFragment,
} from "../../../genmodel/frontend/board/store/link.js";
import { createDocument, createPoints } from "./fixtures.js";

function decodeFragment(fragment) {
  return JSON.parse(inflateSync(Uint8Array.fromBase64(fragment.split(".")[1], { alphabet: "base64url" })));
}

test("a fragment is the version and the deflated document in unpadded base64url", async () => {
  const rows = Array.from({ length: 200 }, (_, i) => [Math.sin(i), Math.cos(i), i % 2]);
  const doc = createDocument({ points: createPoints(...rows), classes: ["蓝", "橙"] });
  const fragment = await encodeFragment(doc);
  assert.match(fragment, /^v2\.[\w-]+$/);
  assert.deepEqual(decodeFragment(fragment), { ...doc, source: { preset: null, summary: null, label: "label" } });
});

test("a fragment omits file details and fields that are not in the allowlist", async () => {
  const fileDetails = { file: "SECRET.csv", label: "SECRET", table: { file: "SECRET" }, skipped: ["SECRET"] };
  const doc = createDocument({ source: { preset: null, summary: null, ...fileDetails }, future_field: "SECRET" });
  const decoded = decodeFragment(await encodeFragment(doc));
  assert.deepEqual(decoded.source, { preset: null, summary: null, file: "" });
  assert.doesNotMatch(JSON.stringify(decoded), /SECRET/);
});

test("a superseded call of the latest-fragment encoder resolves to null", async () => {
  const encodeLatestFragment = createLatestFragmentEncoder();
  const docs = ["first", "second"].map((scene) => createDocument({ scene }));
  const [first, second] = await Promise.all(docs.map(encodeLatestFragment));
  assert.equal(first, null);
  assert.equal(decodeFragment(second).scene, "second");
});

test("createLink returns a relative link when there is no page URL", () => {
  assert.equal(createLink("https://example.org/app/", "v2.abc"), "https://example.org/app/#v2.abc");
  assert.equal(createLink(undefined, "v2.abc"), "#v2.abc");
});
