/** Migrates records stored by earlier releases. A document that the engine cannot migrate is left unchanged. */
/** @import { EngineClient } from "../transport/engine_client.js" */
/** @import { BoardStorage } from "./browser_storage.js" */
import { ACTIVITY_KEY_PREFIX } from "./activities.js";
import { LATEST_KEY, TAB_KEY } from "./autosave.js";
import { DRAWING_KEY_PREFIX } from "./saved_drawings.js";

/**
 * @param {BoardStorage} storage
 * @param {number} version
 * @param {EngineClient} engine
 */
export async function upgradeStoredWork({ tab, device }, version, engine) {
  for (const store of [tab, device]) {
    for (const key of store.keys().filter(isDocumentKey)) {
      const record = store.get(key);
      const stored = record?.document ?? record; // in version 1, the record was the document
      if (!(stored?.version < version)) continue;
      const response = await engine.sendRequest({ type: "OpenStored", stored });
      if (response.type !== "DocumentResponse") continue;
      const { document } = response;
      const id = key.startsWith(DRAWING_KEY_PREFIX)
        ? key.slice(DRAWING_KEY_PREFIX.length)
        : resolveDrawingId(record, device);
      // Version 1 had no revisions, so the timestamp identifies the content.
      const { time = 0, name = "", revision = document.edited ? String(time) : null } = record;
      store.set(key, { id, revision, name, time, document });
    }
  }
}

/** @param {string} key */
function isDocumentKey(key) {
  return [TAB_KEY, LATEST_KEY, DRAWING_KEY_PREFIX, ACTIVITY_KEY_PREFIX].some((prefix) => key.startsWith(prefix));
}

/**
 * Version 1 listed an untouched upload as "table", whatever its id.
 * @param {{id: string, time?: number}} record
 * @param {BoardStorage["device"]} device
 */
function resolveDrawingId({ id, time }, device) {
  return time && device.get(`${DRAWING_KEY_PREFIX}table`)?.time === time ? "table" : id;
}
