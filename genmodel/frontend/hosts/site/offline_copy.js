/** The client of the service worker, offline.js. */
import { createNotice } from "./notice.js";

const NOTICE_DURATION_MS = 6000;

/**
 * Registers the service worker, which browsers allow only over HTTPS and at localhost. Once it has cached the whole
 * site, the footer says so, and on the first visit so does a notice.
 * @param {URL} baseUrl
 */
export async function installOfflineCopy(baseUrl) {
  if (!navigator.serviceWorker) return;
  const registration = await navigator.serviceWorker.register(new URL("offline.js", baseUrl));
  const isFirstInstall = !registration.active;
  await navigator.serviceWorker.ready;
  document.documentElement.classList.add("gm-offline-ready");
  const message = document.querySelector(".gm-offline-status")?.textContent;
  if (!isFirstInstall || !message) return;
  const notice = createNotice(message);
  setTimeout(() => notice.element.remove(), NOTICE_DURATION_MS);
}
