/** The pointer position, the selected tool and class, and the current stroke, for mouse, touch, pen and keyboard. */
/** @import { Board } from "../board.js" */
/** @import { Point } from "../paint/viewport.js" */
/** @import { Stroke } from "./tools.js" */
import { getRestriction } from "../store/restrictions.js";
import { TOOLS } from "./tools.js";

export class InputController {
  /** In screen coordinates. @type {Point | null} */
  position = null;
  isKeyboardInput = false;
  #selectedClass = 0;
  #selectedTool;
  /** The document's `source` when the tool was selected. @type {object | null} */
  #toolSource = null;
  /** @type {Stroke | null} */
  #stroke = null;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.#selectedTool = board.spec.is_playground ? "spray" : "move";
  }

  get tool() {
    const { isEditable, doc } = this.#board.store;
    if (this.#selectedTool === "probe" && !getRestriction(doc, "tabs")) return "probe";
    if (!isEditable) return doc.source.summary ? "pan" : "move";
    // A click on a newly opened table must not add or erase rows.
    const isUploadedTable = doc.source.file !== null && !doc.activity && !this.#board.isGuest;
    const isNewTable = isUploadedTable && doc.source !== this.#toolSource;
    return isNewTable || this.#selectedTool === "probe" ? "move" : this.#selectedTool;
  }

  get activeClass() {
    return Math.min(this.#selectedClass, this.#board.store.doc.classes.length - 1);
  }

  get isStroking() {
    return this.#stroke !== null;
  }

  /** @param {string} tool */
  selectTool(tool) {
    this.#selectedTool = tool;
    this.#toolSource = this.#board.store.doc.source;
  }

  /** The Probe tab selects its tool, so that a click on the plot adds no points. @param {unknown} tab */
  selectToolForTab(tab) {
    if (tab === "probe") this.selectTool("probe");
    else if (this.tool === "probe") this.selectTool(this.#board.store.doc.source.file === null ? "spray" : "move");
  }

  /** @param {number} k */
  selectClass(k) {
    this.#selectedClass = k;
    this.selectTool(this.#selectedTool === "add" ? "add" : "spray");
  }

  /**
   * @param {Point} position
   * @param {number} hitRadius the maximum distance to a target, in pixels
   */
  beginStroke(position, hitRadius, tool = this.tool) {
    this.endStroke();
    this.position = position;
    this.#board.showNotice("");
    this.#stroke = TOOLS[tool](this.#board, position, { hitRadius, label: this.activeClass });
    if (this.#stroke || tool === "add") this.#board.markUsed();
  }

  /** @param {Point | null} position */
  moveTo(position, isKeyboardInput = false) {
    const board = this.#board;
    this.position = position && (this.#stroke || board.viewport.containsPosition(position)) ? position : null;
    this.isKeyboardInput = isKeyboardInput;
    if (position) this.#stroke?.(position);
    board.requestRepaint();
  }

  /** End any stroke, and finish the store's current step. */
  endStroke() {
    this.#stroke = null;
    this.#board.store.finishStep();
    this.#board.requestRepaint();
  }

  cancelStroke() {
    if (this.#stroke) this.#board.store.cancelStep();
    this.#stroke = null;
  }
}
