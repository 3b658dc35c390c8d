/** State derived from the page's URL: the link in its fragment, and whether the page is embedded. */
/** @import { MountedBoard } from "../mount.js" */
import { createBrowserStorage, createMemoryStorage } from "../store/browser_storage.js";
import { GUEST_PARAMETER } from "../store/link.js";

export const isGuest = new URLSearchParams(location.search).has(GUEST_PARAMETER);
export const storage = isGuest ? createMemoryStorage() : createBrowserStorage("genmodel:");
document.documentElement.classList.toggle("gm-embedded", isGuest);

let pendingFragment = "";

/** @param {MountedBoard} mounted */
export async function openLinkFromUrl(mounted) {
  const fragment = location.hash.slice(1);
  if (!fragment || fragment === pendingFragment) return;
  pendingFragment = fragment;
  mounted.root.classList.add("gm-awaits-link");
  await mounted.openLink(fragment);
  mounted.root.classList.remove("gm-awaits-link");
  pendingFragment = "";
  // Clear the fragment only now, so that it survives a reload while offline. A guest has no storage, so keeps it.
  if (location.hash.slice(1) !== fragment || isGuest) return;
  history.replaceState(history.state, "", location.pathname + location.search);
}
