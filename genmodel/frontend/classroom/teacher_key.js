/** The teacher's key, which this browser holds from opening the teacher's link until Sign out. */
import { storage } from "../board/shell/address_bar.js";

const STORAGE_KEY = "teachers-key";
export const LINK_PREFIX = "#teacher.";
/** Raised on `window` when any tab changes the key. */
export const KEY_CHANGE = "gm-teacher-key";

/** @returns {string} empty if there is none */
export function getTeacherKey() {
  return storage.device.get(STORAGE_KEY) ?? "";
}

/** @param {string} key empty signs out */
export function setTeacherKey(key) {
  if (key) storage.device.set(STORAGE_KEY, key);
  else storage.device.remove(STORAGE_KEY);
  dispatchKeyChange();
}

export function watchTeacherKey() {
  readKeyFromAddress();
  dispatchKeyChange();
  window.addEventListener("hashchange", readKeyFromAddress);
  window.addEventListener("storage", ({ key }) => key?.endsWith(STORAGE_KEY) && dispatchKeyChange());
}

/** The key leaves the address bar at once, because this screen may be on the projector. */
function readKeyFromAddress() {
  if (!location.hash.startsWith(LINK_PREFIX)) return;
  const key = location.hash.slice(LINK_PREFIX.length);
  history.replaceState(history.state, "", location.pathname + location.search);
  setTeacherKey(key);
}

function dispatchKeyChange() {
  document.documentElement.classList.toggle("gm-is-teacher", getTeacherKey() !== "");
  window.dispatchEvent(new Event(KEY_CHANGE));
}
