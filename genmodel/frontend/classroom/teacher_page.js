/** The teacher's view and the projector view. The server renders them, and this sends back what is pressed. */
/** @import { Command, Picture, TeacherResponse, ViewState } from "../common/schema.js" */
/** @import { Component } from "../hosts/streamlit/component.js" */
import { openDialog, setCopyField } from "../board/dialogs/dialog.js";
import { createNoticePresenter } from "../board/paint/notice.js";
import { watchTheme } from "../board/paint/theme.js";
import { storage } from "../board/shell/address_bar.js";
import { downloadBlob, setHtml } from "../common/dom.js";
import { getShareableUrl, getSocketUrl } from "../hosts/streamlit/shell_host.js";
import { connectToClass } from "./connect.js";
import { Pictures } from "./pictures.js";
import { getTeacherKey, KEY_CHANGE, LINK_PREFIX, setTeacherKey } from "./teacher_key.js";

/** @typedef {Component<{appearance: string, dialogs: string, messages: {offline: string, copied: string}}>} TeacherComponent */

const VIEW_KEY = "teacher-view";
/** The class CSV has this in place of a link that is too long for a spreadsheet's cell. */
const WORK_LINK = /^#work\.(\w+)\.(\d+)\.(\d+)$/;

/** @type {TeacherPage | null} */
let current = null;

/**
 * @param {TeacherComponent} component
 * @param {URL} base
 */
export function mountTeacherPage({ data, parentElement }, base) {
  if (current?.address !== data.page) {
    current?.close();
    current = new TeacherPage(data, base);
  }
  const page = current;
  if (page.root.parentElement !== parentElement) parentElement.replaceChildren(page.root);
  return () => {
    if (page.root.parentElement !== parentElement) return;
    page.close();
    if (current === page) current = null;
  };
}

class TeacherPage {
  root = Object.assign(document.createElement("div"), { className: "gm-root gm-class-page" });
  #content = Object.assign(document.createElement("div"), { className: "gm-stack" });
  #listening = new AbortController();
  /** @type {Partial<ViewState>} */
  #view = {};
  /** @type {string[]} */
  #csvChunks = [];
  /** The form whose command is awaiting its response. @type {HTMLFormElement | null} */
  #submittedForm = null;
  #showNotice;
  #pictures;
  #connection;
  #data;
  #base;

  /**
   * @param {TeacherComponent["data"]} data
   * @param {URL} base
   */
  constructor(data, base) {
    this.address = data.page;
    this.#data = data;
    this.#base = base;
    const notice = Object.assign(document.createElement("p"), {
      className: "gm-progress",
      role: "alert",
      hidden: true,
    });
    this.root.innerHTML = data.dialogs;
    this.root.append(notice, this.#content);
    this.#showNotice = createNoticePresenter(notice);
    this.#pictures = new Pictures(this.root, JSON.parse(data.appearance));
    this.#readViewFromAddress();
    this.#connection = connectToClass(getSocketUrl("teacher", data.language, base), {
      createFirstRequest: () => {
        this.#csvChunks = [];
        this.#submittedForm = null;
        this.#showNotice("");
        return this.#createRequest();
      },
      onResponse: (/** @type {TeacherResponse} */ response) => this.#handleResponse(response),
      onClose: () => this.#showNotice(data.messages.offline, { isPersistent: true }),
    });
    this.#addListeners();
  }

  close() {
    this.#connection.close();
    this.#listening.abort();
  }

  #addListeners() {
    const { signal } = this.#listening;
    this.#content.onclick = (event) => this.#handleClick(event);
    this.#content.onsubmit = (event) => this.#handleSubmit(event);
    watchTheme(() => this.#pictures.repaintAll(), signal);
    window.addEventListener("resize", () => this.#pictures.repaintAll(), { signal });
    const handleHashChange = () => {
      this.#readViewFromAddress();
      this.#sendRequest();
    };
    window.addEventListener("hashchange", handleHashChange, { signal });
    const handleKeyChange = () => {
      setHtml(this.#content, "");
      this.#connection.close();
      this.#connection.open();
    };
    window.addEventListener(KEY_CHANGE, handleKeyChange, { signal });
  }

  #readViewFromAddress() {
    if (this.address === "projector") {
      this.#view = { code: location.hash.slice(1, 20), is_projector: true, hides_names: true };
      return;
    }
    this.#view = storage.tab.get(VIEW_KEY) ?? {};
    const [, code, step, student] = WORK_LINK.exec(location.hash) ?? [];
    if (!code) return;
    this.#updateView({ code, step: Number(step), student: Number(student), overlay: null, shows_code: false });
    history.replaceState(history.state, "", location.pathname + location.search);
  }

  /** @param {Partial<ViewState>} changes */
  #updateView(changes) {
    this.#view = { ...this.#view, ...changes };
    if (!this.#view.is_projector) storage.tab.set(VIEW_KEY, this.#view);
  }

  /** @param {Command} [command] */
  #createRequest(command) {
    const address = getShareableUrl(this.#base, this.#data.class_address).href;
    return { key: getTeacherKey(), address, view: this.#view, command };
  }

  /** @param {Command} [command] */
  #sendRequest(command) {
    this.#connection.send(JSON.stringify(this.#createRequest(command)));
  }

  /** @param {MouseEvent} event */
  #handleClick(event) {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button) return;
    // The second click of a double click would repeat a command, or land on whatever the first one brought up.
    if (event.detail > 1) return event.preventDefault();
    const { view, command, confirm: question } = button.dataset;
    if (view) {
      this.#updateView(JSON.parse(view));
      this.#sendRequest();
    } else if (command) {
      if (!question || confirm(question)) this.#sendRequest(JSON.parse(command));
    } else if ("signOut" in button.dataset) {
      this.#view = {};
      storage.tab.remove(VIEW_KEY);
      setTeacherKey("");
    } else if ("fullscreen" in button.dataset) {
      if (document.fullscreenElement) document.exitFullscreen();
      else document.documentElement.requestFullscreen?.();
    }
  }

  /** @param {SubmitEvent} event */
  #handleSubmit(event) {
    event.preventDefault();
    if (this.#submittedForm || !this.#connection.isOpen) return;
    const form = /** @type {HTMLFormElement} */ (event.target);
    this.#submittedForm = form;
    this.#sendRequest({ ...JSON.parse(form.dataset.command ?? ""), ...Object.fromEntries(new FormData(form)) });
  }

  /** @param {TeacherResponse} response */
  #handleResponse(response) {
    switch (response.type) {
      case "ScreenUpdate":
        if (response.html !== null) setHtml(this.#content, response.html);
        this.#pictures.updatePictures(/** @type {Record<string, Picture>} */ (response.pictures));
        break;
      case "CommandResult":
        for (const input of this.#submittedForm?.querySelectorAll("input") ?? []) input.value = "";
        this.#submittedForm = null;
        this.#updateView(response.view);
        this.#showNotice("");
        break;
      case "ErrorResponse":
        this.#submittedForm = null;
        this.#showNotice(response.reason);
        break;
      case "KeyIssued":
        setTeacherKey(response.key);
        setCopyField(
          openDialog(this.root, "teacher-key"),
          this.#base + LINK_PREFIX + response.key,
          this.#data.messages.copied,
        );
        break;
      case "CsvChunk":
        this.#csvChunks.push(response.text);
        if (response.is_last)
          downloadBlob(new Blob(this.#csvChunks.splice(0), { type: "text/csv" }), `class-${this.#view.code}.csv`);
        break;
      case "Closed":
        this.#connection.close();
        setHtml(this.#content, Object.assign(document.createElement("p"), { textContent: response.reason }).outerHTML);
    }
  }
}
