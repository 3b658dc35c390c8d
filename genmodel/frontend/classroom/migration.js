/** Migrates version 1 of the browser's class storage, whose outbox was one object with boards as links. */
/** @import { BoardStorage } from "../board/store/browser_storage.js" */
import { MEMBERSHIP_KEY } from "./membership.js";
import { Outbox } from "./outbox.js";
import { START_CREATED_AT } from "./step_board.js";

const OUTBOX_KEY = "class-outbox";

/** @param {BoardStorage} storage */
export async function migrateClassStorage({ device, tab }) {
  // The server has what was acknowledged. The secrets by name let anyone rejoin by typing a classmate's name.
  for (const key of ["class-stored", "class-secrets", "student-name"]) device.remove(key);
  tab.remove("class-followed");
  const [requests, membership] = [device.get(OUTBOX_KEY), device.get(MEMBERSHIP_KEY)];
  if (!requests || !membership) return device.remove(OUTBOX_KEY);

  const outbox = new Outbox(device, membership.secret);
  for (const { fragment, ...request } of Object.values(requests)) {
    if (fragment) request.document = await decodeFragment(fragment).catch(() => null);
    outbox.addRequest({ ...request, created_at: START_CREATED_AT + 1 });
  }
  if (!device.hasPendingWrites) device.remove(OUTBOX_KEY);
}

/** @param {string} fragment */
async function decodeFragment(fragment) {
  const binary = atob(fragment.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"));
  const compressed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
  return new Response(compressed.stream().pipeThrough(new DecompressionStream("deflate"))).json();
}
