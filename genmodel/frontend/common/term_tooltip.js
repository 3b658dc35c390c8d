/** The tooltip of a glossary term, from `ui/glossary.py`. Screen readers get the term's `aria-description` instead. */
import { findElements, setText } from "./dom.js";

const TERM_SELECTOR = ".gm-term[data-definition]";
/** A pointer that only crosses a term must not cover the control that it is moving to. */
const SHOW_DELAY_MS = 250;
/** Long enough for the pointer to cross from the term to the tooltip. */
const HIDE_DELAY_MS = 150;
const MARGIN_PIXELS = 6;

/** @type {TermTooltip | null} */
let activeTooltip = null;
let showTimer = 0;

/**
 * Show a term's definition on hover, tap or focus. Repeated calls and nested roots are harmless.
 * @param {HTMLElement} root
 */
export function listenToTerms(root) {
  for (const type of ["pointerover", "click", "focusin"]) root.addEventListener(type, handleTermEvent);
}

/** @param {Event} event */
function handleTermEvent(event) {
  const term = event.target instanceof Element && event.target.closest(TERM_SELECTOR);
  if (!(term instanceof HTMLElement)) return;
  if (event.type !== "pointerover") return showTooltip(term);
  if (!isHoverEvent(/** @type {PointerEvent} */ (event))) return;
  clearTimeout(showTimer);
  showTimer = setTimeout(() => term.matches(":hover") && showTooltip(term), SHOW_DELAY_MS);
}

/** @param {HTMLElement} term */
function showTooltip(term) {
  clearTimeout(showTimer);
  if (term === activeTooltip?.term) return;
  activeTooltip?.close();
  activeTooltip = new TermTooltip(term);
}

/** A touch may be the start of a scroll, and a pressed button means a drag. @param {PointerEvent} event */
export const isHoverEvent = (event) => event.pointerType !== "touch" && !event.buttons;

class TermTooltip {
  #element = Object.assign(document.createElement("div"), { className: "gm-definition", popover: "manual" });
  #abortController = new AbortController();
  #definition;
  #panel;
  #hasKeyboardFocus = false;
  #hideTimer = 0;

  /** @param {HTMLElement} term */
  constructor(term) {
    this.term = term;
    this.#definition = term.dataset.definition ?? "";
    this.#panel = term.closest("[data-panel], dialog, .gm-root") ?? document.body;
    this.#element.ariaHidden = "true";
    this.#element.dataset.keep = "";
    setText(this.#element, this.#definition);

    const options = { signal: this.#abortController.signal, capture: true };
    const closeIfOutside = (/** @type {Event} */ event) => this.#containsTarget(event) || this.close();
    window.addEventListener("pointerdown", closeIfOutside, options);
    window.addEventListener("focusin", closeIfOutside, options);
    window.addEventListener("pointerover", (event) => this.#handleHover(event), options);
    window.addEventListener("keydown", (event) => this.#handleKey(event), options);
    this.#trackTerm();
  }

  close() {
    this.#abortController.abort();
    clearTimeout(this.#hideTimer);
    this.#element.remove();
    if (activeTooltip === this) activeTooltip = null;
  }

  /** @param {Event} event */
  #containsTarget(event) {
    return event.composedPath().some((target) => target === this.term || target === this.#element);
  }

  /** @param {PointerEvent} event */
  #handleHover(event) {
    clearTimeout(this.#hideTimer);
    if (event.pointerType === "touch" || this.#hasKeyboardFocus || this.#containsTarget(event)) return;
    this.#hideTimer = setTimeout(() => this.close(), HIDE_DELAY_MS);
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    if (event.key !== "Escape") return;
    // An enclosing dialog stays open.
    event.preventDefault();
    event.stopPropagation();
    this.close();
  }

  /** Runs on every animation frame while open, because a scroll or a panel's update can move or replace the term. */
  #trackTerm() {
    if (this.#abortController.signal.aborted) return;
    const isMatch = (/** @type {HTMLElement} */ term) =>
      term.dataset.definition === this.#definition && term.getClientRects().length > 0;
    if (!isMatch(this.term)) {
      const replacement = findElements(this.#panel, TERM_SELECTOR).find(isMatch);
      if (!replacement) return this.close();
      this.term = replacement;
      if (this.#hasKeyboardFocus) replacement.focus({ preventScroll: true });
    }
    this.#hasKeyboardFocus = this.term.matches(":focus-visible");
    if (!this.#element.isConnected) {
      (this.term.closest("dialog, .gm-root") ?? document.body).append(this.#element);
      this.#element.showPopover?.();
    }
    this.#updatePosition();
    requestAnimationFrame(() => this.#trackTerm());
  }

  /** Above the term, where a finger does not cover it, or else below. */
  #updatePosition() {
    const anchor = this.term.getBoundingClientRect();
    const { width, height } = this.#element.getBoundingClientRect();
    const { clientWidth } = document.documentElement;
    const topIfAbove = anchor.top - height - MARGIN_PIXELS;
    const top = topIfAbove >= MARGIN_PIXELS ? topIfAbove : anchor.bottom + MARGIN_PIXELS;
    const clampOffset = (/** @type {number} */ offset, /** @type {number} */ maxOffset) =>
      Math.round(Math.max(MARGIN_PIXELS, Math.min(offset, maxOffset - MARGIN_PIXELS)));
    const left = anchor.left + (anchor.width - width) / 2;
    this.#element.style.translate = `${clampOffset(left, clientWidth - width)}px ${clampOffset(top, innerHeight - height)}px`;
    this.#element.hidden = anchor.bottom < 0 || anchor.top > innerHeight;
  }
}
