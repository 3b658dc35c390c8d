/** Recovery from a disconnection of Streamlit's own socket, and navigation through that socket. */
/** @import { Component } from "./component.js" */
import { findElements } from "../../common/dom.js";

const STATE_ATTRIBUTE = "data-test-connection-state";
const NAVIGATION_TIMEOUT_MS = 4000;
let wasConnected = true;
let fallbackTimer = 0;
/** @type {Component<{}>["setTriggerValue"]} */
let sendTrigger = () => {};

const observer = new MutationObserver(() => {
  const isConnected = document.querySelector(`.stApp[${STATE_ATTRIBUTE}="CONNECTED"]`) !== null;
  // A new Streamlit session ignores its first event until the page has run once, so trigger a run.
  if (isConnected && !wasConnected) sendTrigger("reconnected", true);
  wasConnected = isConnected;
  // Streamlit's "Connection error" dialog would block drawing. The board shows its own notice.
  if (!isConnected) for (const button of findElements(document, '.stDialog button[aria-label="Close"]')) button.click();
});
observer.observe(document.body, { childList: true });
for (const app of findElements(document, ".stApp")) observer.observe(app, { attributeFilter: [STATE_ATTRIBUTE] });

/** @param {Component<{}>} component must be mounted on every run of every page */
export function bindComponent({ setTriggerValue }) {
  sendTrigger = setTriggerValue;
  clearTimeout(fallbackTimer);
}

/**
 * Navigate without a reload. Falls back to a page load after `NAVIGATION_TIMEOUT_MS`, in case the socket is dead.
 * @param {string} page its path, which is empty for the playground
 * @param {URL} baseUrl
 */
export function navigateTo(page, baseUrl) {
  const url = new URL(page, baseUrl);
  if (url.pathname === location.pathname) return;
  sendTrigger("go", `/${page}`);
  clearTimeout(fallbackTimer);
  fallbackTimer = setTimeout(async () => {
    const isServed = (await fetch(new URL("_stcore/health", baseUrl)).catch(() => null))?.ok;
    if (isServed && url.pathname !== location.pathname) location.assign(url);
  }, NAVIGATION_TIMEOUT_MS);
}
