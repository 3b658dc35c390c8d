/** The site's header: its menu, theme switch and navigation. */
/** @import { BoardStorage } from "../store/browser_storage.js" */
import { findElements } from "../../common/dom.js";
import { renderProgress } from "./progress.js";

/**
 * @typedef {object} Navigation
 * @property {(page: string) => string} getPageUrl
 * @property {(page: string) => void} openPage
 * @property {(tag: string) => void} switchLanguage
 */

export class Shell {
  header = document.createElement("header");
  #storage;
  #html = "";

  /**
   * @param {BoardStorage} storage
   * @param {Navigation} navigation
   */
  constructor(storage, navigation) {
    this.#storage = storage;
    this.header.className = "gm-root gm-shell";
    this.#applyTheme();

    // Any mounted component can add page links.
    const resolvePageLinks = () => {
      for (const link of findElements(document, "a[data-page]:not([href])")) {
        link.setAttribute("href", navigation.getPageUrl(link.dataset.page ?? ""));
      }
    };
    document.addEventListener("gm-mounted", resolvePageLinks);
    document.addEventListener("click", (event) => this.#handleClick(event, navigation));
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.#closeMenu());
    this.header.onchange = ({ target }) =>
      target instanceof HTMLSelectElement && navigation.switchLanguage(target.value);
  }

  /**
   * @param {string} html
   * @param {string} language
   */
  renderHeader(html, language) {
    if (html !== this.#html) this.header.innerHTML = this.#html = html;
    document.documentElement.lang = language;
    document.dispatchEvent(new Event("gm-mounted"));
    renderProgress(this.header, this.#storage);
  }

  /**
   * @param {MouseEvent} event
   * @param {Navigation} navigation
   */
  #handleClick(event, navigation) {
    const target = /** @type {Element} */ (event.target);
    const link = /** @type {HTMLElement | null} */ (target.closest("a[data-page]"));
    if (link || !target.closest(".gm-pages")) this.#closeMenu();
    if (target.closest("button[data-theme]")) {
      const isDark = getComputedStyle(document.documentElement).colorScheme === "dark";
      this.#storage.device.set("theme", isDark ? "light" : "dark");
      this.#applyTheme();
    }
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigation.openPage(link.dataset.page ?? "");
  }

  #closeMenu() {
    this.header.querySelector(".gm-pages")?.removeAttribute("open");
  }

  #applyTheme() {
    document.documentElement.dataset.gmTheme = this.#storage.device.get("theme") ?? "system";
  }
}
