/** Streamlit as the host of the two pages that have a table's form. */
/** @import { Document, TableSpec } from "../../common/schema.js" */
/** @import { Component } from "./component.js" */
import { storage } from "../../board/shell/address_bar.js";
import { PENDING_DOCUMENT_KEY } from "../../board/store/autosave.js";
import { listenToTableControls } from "../../tables/controls.js";
import { TableLibrary } from "../../tables/library.js";
import { TablePage } from "../../tables/page.js";
import { navigateTo } from "./connection.js";
import { getSocketUrl } from "./shell_host.js";

const library = new TableLibrary(storage);
let shouldLoadTable = false;
let shouldShowUpload = false;

/**
 * @param {TableSpec} spec
 * @param {string} language
 * @param {URL} baseUrl
 */
export function createTableView(spec, language, baseUrl) {
  const page = new TablePage(spec, library, getSocketUrl("tables", language, baseUrl));
  const { chooseFile, acceptDrops } = listenToTableControls(page, (path, payload) => {
    shouldLoadTable = payload === "table";
    shouldShowUpload = payload === "upload";
    if (typeof payload === "object") storage.tab.set(PENDING_DOCUMENT_KEY, payload);
    navigateTo(path, baseUrl);
  });
  return {
    page,
    acceptDrops,
    chooseFile,
    hasUneditedTable: (/** @type {Document} */ doc) => page.hasUneditedTable(doc),
    setTestFraction: (/** @type {number} */ fraction) => page.setTestFraction(fraction),
    /**
     * @param {Document} document
     * @param {string} name
     */
    exportAllRows: async (document, name) =>
      (await page.runRequest({ type: "ExportBoard", document, name })) ?? spec.messages.offline,
    resumeView() {
      if (shouldLoadTable && spec.page === "board") page.resetChanges();
      else page.refreshForm();
      if (spec.page === "board") shouldLoadTable = false;
      else if (shouldShowUpload) {
        page.expectUpload();
        page.shouldRevealResults = true;
        shouldShowUpload = false;
      }
    },
  };
}

/** @type {ReturnType<typeof createTableView> | null} */
let comparisonView = null;

/**
 * @param {Component<{tables: TableSpec}>} component
 * @param {URL} baseUrl
 */
export function mountAllFeatures({ data, parentElement }, baseUrl) {
  comparisonView ??= createTableView(data.tables, data.language, baseUrl);
  const { page, acceptDrops, resumeView } = comparisonView;
  if (page.root.parentElement !== parentElement) parentElement.replaceChildren(page.root);
  acceptDrops(page.root);
  resumeView();
  return () => {
    if (page.root.parentElement === parentElement) page.cancelRefresh();
  };
}
