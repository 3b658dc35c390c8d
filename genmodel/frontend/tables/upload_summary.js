/** The bar that `views/upload_summary.py` renders. It opens after an upload, and closes on any input outside it. */

const SELECTOR = ".gm-upload-summary";

export class UploadSummary {
  #root;
  #listenerAbortController = new AbortController();

  /** @param {HTMLElement} root of the table page */
  constructor(root) {
    this.#root = root;
  }

  /** The `TableStatus` of the displayed form, or undefined if it has no table. */
  get status() {
    return this.#root.querySelector(SELECTOR)?.getAttribute("data-status") ?? undefined;
  }

  get text() {
    return this.#root.querySelector(`${SELECTOR} p`)?.textContent ?? "";
  }

  show() {
    this.hide();
    this.#listenerAbortController = new AbortController();
    const options = { capture: true, signal: this.#listenerAbortController.signal };
    const hideIfOutside = (/** @type {Event} */ { target }) => {
      if (!(target instanceof Element && target.closest(SELECTOR))) this.hide();
    };
    for (const type of ["pointerdown", "input"]) document.addEventListener(type, hideIfOutside, options);
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.hide(), options);
    this.#root.classList.add("gm-shows-summary");
  }

  hide() {
    this.#listenerAbortController.abort();
    this.#root.classList.remove("gm-shows-summary");
  }

  /** Scroll to the form, and focus the class column or, if the file was not parsed, its first read option. */
  focusForm() {
    this.hide();
    const control = this.#root.querySelector("[name=label]") ?? this.#root.querySelector("[data-about=first]");
    if (!(control instanceof HTMLElement)) return;
    control.scrollIntoView({ block: "center" });
    control.focus({ preventScroll: true });
  }
}
