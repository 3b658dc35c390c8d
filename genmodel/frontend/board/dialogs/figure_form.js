/** The export dialog's figure: its form, its preview, and the buttons that save it. */
/** @import { Board } from "../board.js" */
/** @import { FigureOptions } from "../export/figure.js" */
/** @import { FigureView } from "../export/views.js" */
/** @import { BoardStorage } from "../store/browser_storage.js" */
import { downloadBlob, findElement, findElements, setText } from "../../common/dom.js";
import { Figure } from "../export/figure.js";
import { computeFigureScale } from "../export/sizes.js";
import { isViewAllowed, isViewOnScreen, SETTING_LAYERS } from "../export/views.js";
import { getRestriction } from "../store/restrictions.js";

const CHOICES_KEY = "figure-choices";

/** @typedef {Record<string, string | boolean>} Values keyed by the names of the form's fields */

export class FigureForm {
  #board;
  #storage;
  #form;
  #status;
  /** @type {Record<string, FigureView>} */
  #views;
  /** @type {Record<string, FigureOptions["size"]>} */
  #sizes;
  /** The values that reproduce the board. @type {Values} */
  #defaults;
  /** The newest figure, or the reason why there is none. @type {Promise<Figure | string>} */
  #pendingFigure = Promise.resolve("");
  #updateCount = 0;

  /**
   * @param {HTMLDialogElement} dialog
   * @param {Board} board
   * @param {BoardStorage} storage
   */
  constructor(dialog, board, storage) {
    this.#board = board;
    this.#storage = storage.device;
    this.#form = findElement(dialog, ".gm-figure-form", HTMLFormElement);
    this.#status = findElement(this.#form, "[role=status]", HTMLElement);
    this.#views = JSON.parse(this.#getField("view").dataset.views ?? "");
    this.#sizes = JSON.parse(this.#getField("size").dataset.sizes ?? "");
    this.#defaults = this.#getDefaults();
    this.#restoreChoices();
    this.#form.onsubmit = (event) => event.preventDefault();
    this.#form.oninput = ({ target }) => this.#handleInput(/** @type {HTMLInputElement} */ (target).name);
    this.#clearPreview("");
    this.#updateFigure();
  }

  /**
   * @param {string} format "png" or "svg"
   * @param {(text: string) => void} showMessage
   */
  async saveImage(format, showMessage) {
    const { engine, spec } = this.#board;
    showMessage(engine.isStale ? spec.messages.waiting : "");
    const figure = await this.#pendingFigure;
    if (typeof figure === "string") return showMessage(figure);
    const image = await figure.encodeImage(format);
    showMessage(image ? "" : spec.messages.image_failed);
    if (image) downloadBlob(image, `genmodel.${format}`);
  }

  /** @param {string} name */
  #getField(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }

  get #checkboxes() {
    return /** @type {HTMLInputElement[]} */ (findElements(this.#form, "[type=checkbox]"));
  }

  /** @returns {Values} */
  #getDefaults() {
    const { doc } = this.#board.store;
    const isCurrent = (/** @type {string} */ name) =>
      name in this.#views && isViewOnScreen(this.#views[name], doc) && isViewAllowed(this.#views[name], doc);
    const isLayerShown = (/** @type {string} */ name) => !SETTING_LAYERS.includes(name) || doc.settings[name] !== false;
    return {
      view: ["compare", "surfaces"].find(isCurrent) ?? "board",
      theme: "light",
      size: "slide",
      width: "",
      height: "",
      ...Object.fromEntries(this.#checkboxes.map(({ name }) => [name, isLayerShown(name)])),
    };
  }

  /** A stored choice applies until the board's own value, which is stored with it, changes. */
  #restoreChoices() {
    const { store, engine, spec } = this.#board;
    for (const option of /** @type {HTMLOptionElement[]} */ (findElements(this.#getField("view"), "option"))) {
      const view = this.#views[option.value];
      const isAbsent = !spec.is_playground && view.source === "chart" && !engine.frame?.chart;
      option.hidden = option.disabled = isAbsent || !isViewAllowed(view, store.doc);
    }
    const choices = this.#storage.get(CHOICES_KEY) ?? {};
    for (const [name, defaultValue] of Object.entries(this.#defaults)) {
      const field = this.#getField(name);
      const isLocked = SETTING_LAYERS.includes(name) && getRestriction(store.doc, "layers");
      const value = !isLocked && choices[name]?.defaultValue === defaultValue ? choices[name].value : defaultValue;
      field[field.type === "checkbox" ? "checked" : "value"] = /** @type {never} */ (value);
      if (field instanceof HTMLSelectElement && field.selectedOptions[0]?.disabled !== false)
        field.value = String(defaultValue);
    }
    this.#showNamedSize();
  }

  #showNamedSize() {
    const size = this.#sizes[this.#getField("size").value];
    if (!size) return;
    this.#getField("width").value = String(size.width);
    this.#getField("height").value = String(size.height);
  }

  /** @param {string} name of the changed field */
  #handleInput(name) {
    const sizeFields = ["size", "width", "height"];
    if (name === "size") this.#showNamedSize();
    else if (sizeFields.includes(name)) this.#getField("size").value = "custom";
    if (this.#form.checkValidity()) this.#storeChoices(sizeFields.includes(name) ? sizeFields : [name]);
    this.#updateFigure();
  }

  /** @param {string[]} names of fields */
  #storeChoices(names) {
    const changes = names.map((name) => {
      const { type, checked, value } = this.#getField(name);
      return [name, { value: type === "checkbox" ? checked : value, defaultValue: this.#defaults[name] }];
    });
    this.#storage.set(CHOICES_KEY, { ...this.#storage.get(CHOICES_KEY), ...Object.fromEntries(changes) });
  }

  /** @returns {FigureOptions} */
  #readOptions() {
    const [width, height] = ["width", "height"].map((name) => this.#getField(name).valueAsNumber);
    return {
      view: this.#views[this.#getField("view").value],
      size: this.#sizes[this.#getField("size").value] ?? { width, height, scale: computeFigureScale(width, height) },
      theme: this.#getField("theme").value === "dark" ? "dark" : "light",
      layers: Object.fromEntries(this.#checkboxes.map(({ name, checked }) => [name, checked])),
    };
  }

  /** One figure loads at a time, and an update that a newer one has replaced is skipped. */
  #updateFigure() {
    const updateIndex = ++this.#updateCount;
    const preview = findElement(this.#form, "canvas", HTMLCanvasElement);
    preview.ariaBusy = "true";
    this.#pendingFigure = this.#pendingFigure.then(async (previousFigure) => {
      if (updateIndex < this.#updateCount) return previousFigure;
      const figure = await this.#loadFigure();
      if (typeof figure === "string") this.#clearPreview(figure);
      else this.#showFigure(figure, preview);
      if (updateIndex === this.#updateCount) preview.ariaBusy = null;
      return figure;
    });
  }

  async #loadFigure() {
    const { invalidSize = "", missingView = "" } = this.#status.dataset;
    if (!this.#form.checkValidity()) return invalidSize;
    const figure = new Figure(this.#board, this.#readOptions());
    return (await figure.loadFrame()) || (figure.exists ? figure : missingView);
  }

  /** @param {string} message replaces the preview */
  #clearPreview(message) {
    findElement(this.#form, "canvas", HTMLCanvasElement).width = 0;
    setText(this.#status, message);
  }

  /**
   * @param {Figure} figure
   * @param {HTMLCanvasElement} preview
   */
  #showFigure(figure, preview) {
    const layers = figure.listLayers();
    for (const checkbox of this.#checkboxes) checkbox.disabled = !layers.has(checkbox.name);
    setText(this.#status, "");
    figure.paintPreview(preview);
  }
}
