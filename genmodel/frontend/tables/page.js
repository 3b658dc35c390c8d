/** A table's form and results. It sends the choices and pending changes, and renders the HTML in the response. */
/** @import { Change, Document, Form, LoadedTable, TableResponse, TableRequest, TableSpec } from "../common/schema.js" */
/** @import { MountedBoard } from "../board/mount.js" */
/** @import { TableLibrary } from "./library.js" */

import { drawFigures } from "../board/paint/figures.js";
import { watchTheme } from "../board/paint/theme.js";
import { findElement, findElements, setHtml, setText } from "../common/dom.js";
import { runJob } from "./job.js";
import { UploadSummary } from "./upload_summary.js";

const PROGRESS_DELAY_MS = 250;
const INFER_SELECTION = { name: "infer-selection", key: "", value: "" };

export class TablePage {
  root = document.createElement("div");
  uploadSummary = new UploadSummary(this.root);
  /** Called when an upload gives a data set that the board cannot plot. */
  onUnplottableUpload = () => {};
  /** Whether to scroll to the next results if they are below the viewport, as they are on a phone. */
  shouldRevealResults = false;
  /** The stage of the last upload, until it gives a data set. @type {"sent" | "refused" | null} */
  #uploadStage = null;
  /** The displayed choices, which are the server's defaults until the user makes one. @type {Form["choices"]} */
  displayedChoices = null;
  /** Kept until the server has applied them. @type {Change[]} */
  #pendingChanges = [];
  #refreshAbortController = new AbortController();
  #progressTimer = 0;
  #url;
  /** On the playground, the board that displays the table. @type {MountedBoard | null} */
  #board = null;

  /**
   * @param {TableSpec} spec
   * @param {TableLibrary} library
   * @param {URL} url
   */
  constructor(spec, library, url) {
    this.spec = spec;
    this.library = library;
    this.#url = url;
    watchTheme(() => drawFigures(this.root));
    this.root.className = `gm-root gm-tables gm-for-${spec.page}`;
    this.root.innerHTML = `<input type="file" hidden>
      <p class="gm-text gm-alert gm-error" role="alert" hidden></p>
      <div class="gm-table-page"><div class="gm-form"></div><div class="gm-results"></div></div>
      <p class="gm-progress" role="status" hidden><span></span><progress aria-hidden="true"></progress></p>`;
  }

  /** @param {MountedBoard} board */
  attachBoard(board) {
    this.#board = board;
    board.addStepListener((doc, previousDoc) => this.#handleBoardStep(doc, previousDoc));
  }

  /** Clear the board if it displays the current table, unedited. */
  clearTableFromBoard() {
    const loaded = this.#getLoadedTable();
    if (loaded && !loaded.edited && loaded.table.file.id === this.library.choices?.file.id) this.#board?.clearPoints();
  }

  get pendingChanges() {
    return [...this.#pendingChanges];
  }

  /** Treat the next form as the result of an upload. */
  expectUpload() {
    this.#uploadStage = "sent";
  }

  /**
   * Split the table that is on the board.
   * @param {number} fraction
   */
  setTestFraction(fraction) {
    const loaded = this.#getLoadedTable();
    if (loaded) this.library.restoreSnapshot(loaded.table);
    this.submitChange({ name: "test-fraction", key: "", value: String(fraction) });
  }

  /** @param {Document} doc */
  hasUneditedTable(doc) {
    return this.#getLoadedTable(doc)?.edited === false;
  }

  /** @param {Change} change */
  submitChange(change) {
    this.#pendingChanges.push(change);
    this.refreshForm();
  }

  /** Discard the pending changes and refresh. Call it after a command that replaces `library.choices`. */
  resetChanges(loadOnBoard = true) {
    this.#uploadStage = null;
    this.#pendingChanges = loadOnBoard ? [{ name: "load-on-board", key: "", value: "" }] : [];
    this.refreshForm();
  }

  cancelRefresh() {
    this.#refreshAbortController.abort();
    this.uploadSummary.hide();
    this.#showProgress("");
  }

  async refreshForm() {
    this.#refreshAbortController.abort();
    this.#refreshAbortController = new AbortController();
    const { signal } = this.#refreshAbortController;
    const { library, spec } = this;
    /** @returns {TableRequest} */
    const createRequest = () => ({
      type: "RenderPage",
      page: spec.page,
      choices: library.choices,
      changes: [...(library.isUnresolved ? [INFER_SELECTION] : []), ...this.#pendingChanges],
      uploads: library.uploads,
      on_board: this.#getLoadedTable(),
    });
    const deletedFiles = library.takeDeletedFiles();
    if (deletedFiles.length) this.runRequest({ type: "EvictFiles", files: deletedFiles });
    this.root.dataset.table = "waiting";
    const result = await this.#runJob(createRequest, {
      signal,
      onResponse: (response) => this.#renderResponse(response),
      onRetry: () => this.#showProgress(library.choices || spec.page === "all" ? spec.messages.offline : ""),
    });
    if (signal.aborted) return;
    if (typeof result === "string") {
      this.#pendingChanges = [];
      this.showError(result);
    }
    this.root.dataset.table = "current";
  }

  /**
   * Run a job once, with no retry.
   * @param {TableRequest} request
   * @param {(response: TableResponse) => void} [onResponse]
   */
  runRequest(request, onResponse) {
    if (request.type === "Download") this.#showProgress(this.spec.messages.preparing);
    return this.#runJob(() => request, { onResponse });
  }

  /**
   * @param {() => TableRequest} createRequest
   * @param {Omit<import("./job.js").JobOptions, "readFile">} options
   */
  async #runJob(createRequest, options) {
    const result = await runJob(this.#url, createRequest, {
      ...options,
      readFile: (id) => this.library.files.readFile(id),
      onProgress: (text, fraction) => this.#showProgress(text ?? this.spec.messages.sending, fraction),
    });
    if (!options.signal?.aborted) this.#showProgress("");
    return result;
  }

  /** @param {string} text empty hides the error */
  showError(text) {
    const alert = findElement(this.root, ".gm-error", HTMLElement);
    alert.textContent = text;
    alert.hidden = !text;
    if (text) this.#board?.showNotice(text, { isPersistent: true });
  }

  /** @param {TableResponse} response */
  #renderResponse(response) {
    if (response.type === "DocumentResponse") return;
    const area = findElement(this.root, response.type === "Form" ? ".gm-form" : ".gm-results", HTMLElement);
    const focusedKey = area.querySelector("input:focus")?.getAttribute("data-about");
    setHtml(area, response.html);
    syncControlValues(area, focusedKey);
    drawFigures(area);
    if (response.type !== "Form") return this.#revealResults(area);
    this.library.acceptResolvedChoices(response.choices, this.#pendingChanges.length > 0);
    this.displayedChoices = response.choices;
    const changes = this.#pendingChanges.splice(0);
    if (this.#handleTableStatus()) this.#updateBoard(response, changes);
  }

  /** @param {HTMLElement} area */
  #revealResults(area) {
    if (this.shouldRevealResults && area.getBoundingClientRect().top > innerHeight / 2) area.scrollIntoView();
    this.shouldRevealResults = false;
  }

  /** Act on the status of the displayed table. Return false if the form is about to be replaced. */
  #handleTableStatus() {
    const { status, text } = this.uploadSummary;
    const stage = this.#uploadStage;
    const isUsable = status === "ready" || status === "unplottable";
    this.library.recordUsability(isUsable);
    this.#uploadStage = stage && !isUsable ? "refused" : null;
    if (status === "unreadable" && this.library.discardRefusedUpload()) {
      this.resetChanges(false);
      this.showError(text);
      return false;
    }
    if (stage && status === "unplottable") {
      this.onUnplottableUpload();
      return false;
    }
    if (stage === "sent") this.uploadSummary.show();
    return true;
  }

  /**
   * @param {Form} form
   * @param {Change[]} changes that produced `form`
   */
  #updateBoard({ document: doc, notice, matches_board }, changes) {
    if (!this.#board) return;
    const isNewSplit = changes.length > 0 && changes.every(({ name }) => name === "test-fraction");
    if (doc && isNewSplit) this.#board.loadTestSplit(doc, Number(changes.at(-1)?.value));
    else if (doc && !this.#board.loadPoints(doc)) return;
    if (notice && !(doc && isNewSplit)) this.#board.showNotice(notice, { isPersistent: !doc });
    const loaded = this.#getLoadedTable();
    if (matches_board && loaded) this.library.markEquivalent(loaded.table);
  }

  /**
   * @param {Document} doc
   * @param {Document} previousDoc
   */
  #handleBoardStep(doc, previousDoc) {
    const [loaded, previous] = [this.#getLoadedTable(doc), this.#getLoadedTable(previousDoc)];
    const isReplaced = loaded?.table !== previous?.table;
    if (loaded && isReplaced && this.library.restoreSnapshot(loaded.table)) return this.resetChanges(false);
    if (loaded) this.library.markMostRecent(); // autosave has made this tab's board the most recent
    if (isReplaced || loaded?.edited !== previous?.edited) this.refreshForm();
  }

  /** @returns {LoadedTable | null} null unless the points of `doc` come from a table in the library */
  #getLoadedTable(doc = this.#board?.getDocument()) {
    const table = doc?.source.table;
    return table && this.library.hasFile(table.file) ? { table, edited: doc.edited } : null;
  }

  /**
   * Progress appears only after `PROGRESS_DELAY_MS`, so that fast jobs do not cause flicker.
   * @param {string} text
   * @param {number | null} fraction
   */
  #showProgress(text, fraction = null) {
    const toast = findElement(this.root, ".gm-progress", HTMLElement);
    const bar = findElement(toast, "progress", HTMLProgressElement);
    setText(findElement(toast, "span", HTMLElement), text);
    if (fraction === null) bar.removeAttribute("value");
    else bar.value = fraction;
    if (text) this.#progressTimer ||= setTimeout(() => toast.removeAttribute("hidden"), PROGRESS_DELAY_MS);
    else {
      clearTimeout(this.#progressTimer);
      this.#progressTimer = 0;
      toast.hidden = true;
    }
  }
}

/**
 * Reset controls to their attributes, which edited ones no longer follow. One being typed in or dragged is skipped.
 * @param {HTMLElement} area
 * @param {string | null | undefined} focusedKey of the focused control before the update. A new key means stale text.
 */
function syncControlValues(area, focusedKey) {
  for (const control of findElements(area, "input, option")) {
    if (control instanceof HTMLOptionElement) control.selected = control.defaultSelected;
    else if (control instanceof HTMLInputElement) {
      control.checked = control.defaultChecked;
      const isFocused = control.matches("[type=number]:focus, [type=range]:focus, [type=text]:focus");
      const isInUse = isFocused && control.dataset.about === focusedKey;
      if (!isInUse && control.value !== control.defaultValue) control.value = control.defaultValue;
    }
  }
}
