/** Whether this tab shows the class's step, and when the class may move it there. A link that the user opens wins. */
/** @import { StudentStatus } from "../common/schema.js" */
/** @import { JsonStore } from "../board/store/browser_storage.js" */

/**
 * @typedef {object} TabState
 * @property {number} [studentId]
 * @property {number} [sendCount] of the last send that this tab has followed or ignored
 * @property {{id: number, page: string}} [step] the one that this tab has open
 * @property {boolean} [isPinned] a link was opened here, so the class never moves this tab
 */

const KEY = "class-tab";
const CLASS_PAGES = ["join", "teach", "projector"];
const NAVIGATION_TIMEOUT_MS = 3000;

export class TabNavigation {
  /** Whether a page change is under way. */
  isNavigating = false;
  #hasFirstStatus = false;
  /** The page being loaded, and the one that the latest step needs, which differ after two quick sends. */
  #pending = /** @type {{loadingPage: string, targetPage: string} | null} */ (null);
  #store;
  #host;

  /**
   * @param {JsonStore} store the tab's
   * @param {string} page
   * @param {{openPage: (page: string) => void, onChange: () => void}} host
   */
  constructor(store, page, host) {
    this.#store = store;
    this.page = page;
    this.#host = host;
    if (location.hash && !CLASS_PAGES.includes(page)) this.pinTab();
  }

  /** The step that this page has open. */
  get openStepId() {
    const { step } = this.#state;
    return step?.page === this.page ? step.id : null;
  }

  get isPinned() {
    return Boolean(this.#state.isPinned);
  }

  /** @returns {TabState} */
  get #state() {
    return this.#store.get(KEY) ?? {};
  }

  /** @param {string} page */
  setPage(page) {
    if (page === this.page) return;
    const pending = this.#pending;
    this.#pending = null;
    this.isNavigating = false;
    this.page = page;
    if (pending?.loadingPage === page) this.#navigateTo(pending.targetPage);
  }

  /** @param {StudentStatus} status */
  handleStatus({ student_id, state, step, send_count }) {
    if (this.#state.studentId !== student_id)
      this.#store.set(KEY, { studentId: student_id, isPinned: this.#state.isPinned });
    if (this.#hasFirstStatus) return;
    this.#hasFirstStatus = true;
    // An address that names another page is a link too, but later sends still apply.
    if (this.page !== "" && this.page !== step?.page) this.#updateState({ sendCount: send_count });
    if (state === "ended") this.closeStep();
  }

  /**
   * Each send moves a tab once, so that the student can then go elsewhere.
   * @param {StudentStatus} status
   */
  shouldFollow({ state, step, send_count }) {
    const { isPinned, sendCount } = this.#state;
    return (
      state === "live" && step !== null && sendCount !== send_count && !isPinned && !CLASS_PAGES.includes(this.page)
    );
  }

  /** @param {StudentStatus} status */
  openStep({ step, send_count }) {
    if (!step) return;
    this.#updateState({ step: { id: step.id, page: step.page }, sendCount: send_count, isPinned: false });
    this.#navigateTo(step.page);
  }

  /**
   * After joining, go to the step of a live class, or else to the playground.
   * @param {StudentStatus} status
   */
  enterClass(status) {
    if (status.state === "live" && status.step) return this.openStep(status);
    this.#updateState({ step: undefined, isPinned: false });
    this.#navigateTo("");
  }

  closeStep() {
    this.#updateState({ step: undefined });
  }

  pinTab() {
    this.#updateState({ step: undefined, isPinned: true });
  }

  resetState() {
    this.#store.set(KEY, { isPinned: this.#state.isPinned });
  }

  /** @param {TabState} changes */
  #updateState(changes) {
    this.#store.set(KEY, { ...this.#state, ...changes });
  }

  /** @param {string} page */
  #navigateTo(page) {
    if (this.#pending) this.#pending.targetPage = page;
    if (page === this.page) return;
    this.#pending = { loadingPage: page, targetPage: page };
    this.isNavigating = true;
    this.#host.openPage(page);
    setTimeout(() => {
      this.isNavigating = false;
      this.#host.onChange();
    }, NAVIGATION_TIMEOUT_MS);
  }
}
