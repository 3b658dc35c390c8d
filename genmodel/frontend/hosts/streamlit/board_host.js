/** Streamlit as the board's host. A page shows the user's own board, or their board of the class's step. */
/** @import { Host, MountedBoard } from "../../board/mount.js" */
/** @import { Spec, TableSpec } from "../../common/schema.js" */
/** @import { Component } from "./component.js" */
import { mount } from "../../board/mount.js";
import { isGuest, openLinkFromUrl, storage } from "../../board/shell/address_bar.js";
import { StepBoardView } from "../../classroom/step_board.js";
import { createSocketTransport } from "../../common/socket.js";
import { navigateTo } from "./connection.js";
import { getClassroom, getShareableUrl, getSocketUrl } from "./shell_host.js";
import { createTableView } from "./table_host.js";

/** @typedef {Component<{spec: string, tables: TableSpec, site_address: string}>} BoardComponent */
/**
 * @typedef {object} BoardView
 * @property {HTMLElement} element
 * @property {Promise<MountedBoard>} mounting
 * @property {ReturnType<typeof createTableView>} [tables]
 */

/** Keyed by spec. Boards outlive their pages, so undo survives navigation. @type {Map<string, BoardView>} */
const ownViews = new Map();
/** @type {StepBoardView | null} */
let stepView = null;
/** @type {BoardView | null} */
let shownView = null;
/** Aborts the listeners of the previous `mountBoard` call. */
let activeAbortController = new AbortController();

/**
 * @param {BoardComponent} component
 * @param {URL} baseUrl
 */
export function mountBoard({ data, parentElement }, baseUrl) {
  const { session, banner } = getClassroom(data, baseUrl);

  function selectView() {
    if (!stepView?.isCurrent) stepView = null;
    if (session.isLoading) return null;
    if (!session.openStep || session.openStep.id !== session.stepBoard?.step)
      return getOwnView(data, parentElement, baseUrl);
    stepView ??= new StepBoardView(session, session.stepBoard, createHost(data, baseUrl), () =>
      banner.requestOwnPointsConsent(),
    );
    stepView.refreshBoard();
    return stepView;
  }

  function renderView(isForced = false) {
    // The shell is notified of a new page before this page's listeners are removed.
    if (session.navigation.page !== data.page) return;
    const view = selectView();
    if (view !== shownView || isForced) showView(view, parentElement);
  }

  function handleUrlChange() {
    if (location.hash) session.navigation.pinTab();
    renderView(true);
    session.syncWithClass();
  }

  activeAbortController.abort();
  const abortController = new AbortController();
  activeAbortController = abortController;
  banner.loadOwnPoints = () => stepView?.loadOwnPoints() ?? false;
  session.addEventListener("change", () => renderView(), { signal: abortController.signal });
  window.addEventListener("hashchange", handleUrlChange, { signal: abortController.signal });
  handleUrlChange();
  return () => {
    if (abortController.signal.aborted) return;
    abortController.abort();
    pauseShownView();
  };
}

/**
 * @param {BoardView | null} view null leaves the page empty
 * @param {HTMLElement} parent
 */
async function showView(view, parent) {
  if (view !== shownView) pauseShownView();
  shownView = view;
  if (!view) return parent.replaceChildren();
  if (parent.childElementCount !== 1 || view.element.parentElement !== parent) parent.replaceChildren(view.element);
  const mounted = await view.mounting;
  if (view !== shownView) return;
  mounted.resumeBoard();
  if (view !== stepView) openLinkFromUrl(mounted);
  view.tables?.resumeView();
}

async function pauseShownView() {
  const view = shownView;
  shownView = null;
  const mounted = await view?.mounting;
  if (view === shownView) return;
  mounted?.pauseBoard();
  view?.tables?.page.cancelRefresh();
}

/**
 * @param {BoardComponent["data"]} data
 * @param {URL} baseUrl
 * @returns {Host}
 */
function createHost(data, baseUrl) {
  /** @type {Spec} */
  const spec = JSON.parse(data.spec);
  const transport = createSocketTransport(getSocketUrl("live", spec.language, baseUrl));
  const homeUrl = data.site_address || getShareableUrl(baseUrl, data.class_address).href;
  const links = { page: new URL(data.page, homeUrl).href, playground: homeUrl };
  return { spec, transport, storage, ownsPage: true, isGuest, links, openPage: (page) => navigateTo(page, baseUrl) };
}

/**
 * @param {BoardComponent["data"]} data
 * @param {HTMLElement} parent
 * @param {URL} baseUrl
 */
function getOwnView(data, parent, baseUrl) {
  const existing = ownViews.get(data.spec);
  if (existing) return existing;
  const element = parent.appendChild(document.createElement("div"));
  const host = createHost(data, baseUrl);
  const tables =
    host.spec.is_playground && !isGuest ? createTableView(data.tables, host.spec.language, baseUrl) : undefined;
  const view = { element, tables, mounting: mount(element, { ...host, tables }) };
  if (tables) {
    element.append(tables.page.root);
    tables.acceptDrops(element);
    view.mounting.then((mounted) => tables.page.attachBoard(mounted));
  }
  ownViews.set(data.spec, view);
  return view;
}
