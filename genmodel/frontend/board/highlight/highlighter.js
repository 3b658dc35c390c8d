/** Linked highlighting: a symbol in a panel and its part of the plot light up together. It sends no request. */
/** @import { Board } from "../board.js" */
/** @import { InputController } from "../input/input_controller.js" */
/** @import { Point } from "../paint/viewport.js" */
import { findElements } from "../../common/dom.js";
import { isHoverEvent } from "../../common/term_tooltip.js";
import { Overlay } from "./overlay.js";
import { areKeysLinked } from "./parts.js";
import { findKeyAt, selectParts } from "./plot_parts.js";

const LINKED_SELECTOR = "[data-highlight]";
const HOVER_RADIUS = 5;
const TAP_RADIUS = 12;
/** The row and column offsets in a confusion matrix. @type {Record<string, number[]>} */
const OFFSET_BY_KEY = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {EventTarget | null} target */
const findLinkedElement = (target) => (target instanceof Element ? target.closest(LINKED_SELECTOR) : null);
/** An update may have removed `element`, or given it another key. @param {Element | null} element */
const getKey = (element) => (element?.isConnected ? element.getAttribute("data-highlight") : null);

export class Highlighter {
  #board;
  #controller;
  #overlay;
  /** @type {Element | null} */
  #hoveredElement = null;
  /** It was tapped, or has the keyboard focus. @type {Element | null} */
  #selectedElement = null;
  /** The key of a part of the plot that was tapped. @type {string | null} */
  #tappedKey = null;
  /** @type {Point} */
  #pressPosition = [0, 0];
  #isShown = false;
  #animationFrameId = 0;
  /** What the overlay was last painted from. @type {unknown[]} */
  #paintedInputs = [];

  /**
   * Construct it after the `Painter`, so that it runs after the panels are updated.
   * @param {Board} board
   * @param {InputController} controller
   */
  constructor(board, controller) {
    this.#board = board;
    this.#controller = controller;
    this.#overlay = new Overlay(board);
    const { root } = board;
    board.addEventListener("change", () => this.#scheduleUpdate());
    new ResizeObserver(() => this.refreshOverlay()).observe(board.canvas);
    root.addEventListener("pointerover", (event) => this.#setHovered(isHoverEvent(event) ? event.target : null));
    root.addEventListener("pointerleave", () => this.#setHovered(null));
    root.addEventListener("pointerdown", (event) => {
      this.#pressPosition = board.getPointerPosition(event);
    });
    root.addEventListener("pointerup", (event) => event.pointerType === "touch" && this.#handleTap(event));
    root.addEventListener("focusin", ({ target }) => {
      if (target instanceof Element && target.matches(":focus-visible")) this.#setSelected(target);
    });
    root.addEventListener("focusout", ({ target }) => target === this.#selectedElement && this.#setSelected(null));
    root.addEventListener("keydown", (event) => this.#handleKey(event));
  }

  /** Call when the theme or the plot's size changes. */
  refreshOverlay() {
    this.#paintedInputs = [];
    this.#scheduleUpdate();
  }

  /** @param {EventTarget | null} target */
  #setHovered(target) {
    this.#hoveredElement = findLinkedElement(target);
    this.#scheduleUpdate();
  }

  /** @param {EventTarget | null} target */
  #setSelected(target) {
    this.#selectedElement = findLinkedElement(target);
    this.#tappedKey = null;
    this.#scheduleUpdate();
  }

  /** A scroll ends without a pointerup, so the selection lasts while the user scrolls to the plot. @param {PointerEvent} event */
  #handleTap(event) {
    this.#setSelected(event.target);
    const [u, v] = this.#board.getPointerPosition(event);
    const isDrag = Math.hypot(u - this.#pressPosition[0], v - this.#pressPosition[1]) > TAP_RADIUS;
    if (event.target === this.#board.canvas && !isDrag) this.#tappedKey = this.#findKeyAt([u, v], TAP_RADIUS);
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    if (event.key === "Escape") this.#setSelected(null);
    const cell = findLinkedElement(event.target);
    if (!(cell instanceof HTMLTableCellElement) || !Object.hasOwn(OFFSET_BY_KEY, event.key)) return;
    event.preventDefault();
    const [rowOffset, columnOffset] = OFFSET_BY_KEY[event.key];
    const { rowIndex } = /** @type {HTMLTableRowElement} */ (cell.parentElement);
    cell.closest("table")?.rows[rowIndex + rowOffset]?.cells[cell.cellIndex + columnOffset]?.focus();
  }

  /**
   * @param {Point} position
   * @param {number} hitRadius
   */
  #findKeyAt(position, hitRadius) {
    const panelKeys = findElements(this.#board.root, LINKED_SELECTOR)
      .filter((element) => element.getClientRects().length > 0)
      .map((element) => getKey(element) ?? "");
    return panelKeys.length ? findKeyAt(this.#board, position, hitRadius, panelKeys) : null;
  }

  #scheduleUpdate() {
    if (this.#controller.isStroking && !this.#isShown) return;
    // Requeue behind the painter, whose update of a panel removes the highlight's class.
    cancelAnimationFrame(this.#animationFrameId);
    this.#animationFrameId = requestAnimationFrame(() => this.#updateHighlight());
  }

  /** The plot is dimmed only for a panel's symbol, so that it does not flicker under a moving brush. */
  #getActiveKey() {
    const { position, isStroking } = this.#controller;
    if (isStroking) return { key: null, dimsPlot: false };
    const hoveredKey = getKey(this.#hoveredElement);
    const plotKey = position ? this.#findKeyAt(position, HOVER_RADIUS) : this.#tappedKey;
    if (plotKey && !hoveredKey) return { key: plotKey, dimsPlot: false };
    return { key: hoveredKey ?? getKey(this.#selectedElement), dimsPlot: true };
  }

  #updateHighlight() {
    const board = this.#board;
    const { key, dimsPlot } = this.#getActiveKey();
    if (key === null && !this.#isShown) return;
    this.#isShown = key !== null;
    for (const element of findElements(board.root, LINKED_SELECTOR))
      element.classList.toggle("gm-is-highlighted", key !== null && areKeysLinked(getKey(element) ?? "", key));

    const inputs = [key, dimsPlot, board.frame, board.store.doc];
    if (inputs.every((input, i) => input === this.#paintedInputs[i])) return;
    this.#paintedInputs = inputs;
    this.#overlay.paintSelections(key === null ? [] : selectParts(board, key), dimsPlot);
  }
}
