/** A shortcut clicks the button with the matching `data-key`, on the active board only. */
import { findElements } from "../../common/dom.js";

const TEXT_INPUT_SELECTOR = `textarea, select, dialog *, [role=dialog] *, [contenteditable],
  input:not([type=radio], [type=checkbox], [type=range])`;

/**
 * @param {HTMLElement} root
 * @param {boolean} ownsPage if false, the board is active only while the last click or focus was inside it
 * @param {AbortSignal} signal
 */
export function listenToShortcuts(root, ownsPage, signal) {
  let isActive = ownsPage;
  const updateIsActive = (/** @type {Event} */ event) => {
    isActive = ownsPage || event.composedPath().includes(root);
  };
  document.addEventListener("pointerdown", updateIsActive, { signal, capture: true });
  document.addEventListener("focusin", updateIsActive, { signal, capture: true });
  document.addEventListener("keydown", (event) => isActive && dispatchShortcut(event, root), { signal, capture: true });
}

/**
 * @param {KeyboardEvent} event
 * @param {HTMLElement} root
 */
function dispatchShortcut(event, root) {
  const [target] = event.composedPath();
  const isTyping = target instanceof Element && target.matches(TEXT_INPUT_SELECTOR);
  if (event.altKey || isTyping || root.querySelector("dialog[open]")) return;
  const shortcut = formatShortcut(event);
  const button = findElements(root, "[data-key]").find(
    (element) => element.dataset.key?.toLowerCase() === shortcut && !element.closest("[inert]"),
  );
  if (!button) return;
  event.preventDefault();
  button.click();
}

/** @param {KeyboardEvent} event */
function formatShortcut(event) {
  const key = event.key === "=" ? "+" : event.key.toLowerCase();
  if (!event.ctrlKey && !event.metaKey) return key;
  return key === "z" && event.shiftKey ? "ctrl+y" : `ctrl+${key}`;
}
