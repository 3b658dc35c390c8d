/** The static site's host. Navigation does not reload the page, so Python starts only once. */
/** @import { MountedBoard } from "../../board/mount.js" */
/** @import { SitePage } from "../../common/schema.js" */

import { mount } from "../../board/mount.js";
import { isGuest, openLinkFromUrl, storage } from "../../board/shell/address_bar.js";
import { Shell } from "../../board/shell/shell.js";
import { findElement } from "../../common/dom.js";
import { listenToTerms } from "../../common/term_tooltip.js";
import { selectLanguage } from "./language.js";
import { installOfflineCopy } from "./offline_copy.js";
import { PythonWorker } from "./python_worker.js";

const ASSETS_URL = new URL("../../", import.meta.url);
const BASE_URL = new URL("../", ASSETS_URL);
const language = selectLanguage(storage.device);
const getPageUrl = (/** @type {string} */ page) => new URL(page && `${page}/`, BASE_URL).href;
const main = findElement(document, "main", HTMLElement);
const python = new PythonWorker(language);
const shell = new Shell(storage, { getPageUrl, openPage, switchLanguage: (tag) => location.assign(`?lang=${tag}`) });

/** Pages are cached, so that undo history survives navigation. @type {Map<string, ReturnType<typeof loadPage>>} */
const pages = new Map();
/** @type {MountedBoard | null} */
let activeBoard = null;

/** @param {string} page */
function openPage(page) {
  if (page === getCurrentPath()) return;
  history.pushState(null, "", getPageUrl(page));
  scrollTo(0, 0);
  showCurrentPage().catch(() => location.reload()); // the reload shows the browser's network error
}

function getCurrentPath() {
  return location.pathname.slice(BASE_URL.pathname.length).replace(/\/?(index\.html)?$/, "");
}

async function showCurrentPage() {
  const path = getCurrentPath();
  const page = await (pages.get(path) ?? loadPage(path));
  if (path !== getCurrentPath()) return;
  document.title = page.content.title;
  if (activeBoard !== page.mounted) activeBoard?.pauseBoard();
  if (main.firstChild !== page.element) main.replaceChildren(page.element);
  activeBoard = page.mounted;
  activeBoard?.resumeBoard();
  shell.renderHeader(page.content.header, language);
  if (activeBoard) openLinkFromUrl(activeBoard);
}

/**
 * @param {string} path
 * @returns {Promise<{content: SitePage, element: HTMLElement, mounted: MountedBoard | null}>}
 */
function loadPage(path) {
  const pagePromise = (async () => {
    const response = await fetch(new URL(`pages/${language}/${path || "playground"}.json`, ASSETS_URL));
    /** @type {SitePage} */
    const content = await response.json();
    const { spec, first_frame, footer } = content;
    if (spec) startPython(content);
    const element = document.createElement("div");
    const links = { page: getPageUrl(path), playground: BASE_URL.href };
    const host = { transport: python.transport, storage, ownsPage: true, isGuest, links, openPage };
    const mounted = spec && (await mount(element, { ...host, spec, firstFrame: first_frame ?? undefined }));
    mounted?.pauseBoard();
    element.insertAdjacentHTML("beforeend", footer);
    const licenseLink = findElement(element, ".gm-license-link", HTMLAnchorElement);
    licenseLink.href = new URL(licenseLink.getAttribute("href") ?? "", ASSETS_URL).href;
    return { content, element, mounted };
  })();
  pagePromise.catch(() => pages.delete(path));
  pages.set(path, pagePromise);
  return pagePromise;
}

let isPythonStarted = false;

/** The offline copy waits for Python, so that the two do not download the same files. @param {SitePage} page */
async function startPython(page) {
  if (isPythonStarted) return;
  isPythonStarted = true;
  await python.startWorker(page);
  if (!isGuest) await installOfflineCopy(BASE_URL);
}

// Browsers resolve the icon's URL again after each pushState, which changes the depth of the page's own.
const icon = findElement(document, "link[rel=icon]", HTMLLinkElement);
icon.setAttribute("href", icon.href);
document.body.prepend(shell.header);
listenToTerms(document.body);
window.addEventListener("popstate", showCurrentPage);
showCurrentPage();
