/** The strip under the header that shows a student their class, with its dialogs. The server writes all of its text. */
/** @import { StudentSession } from "./student_session.js" */
import { openDialog } from "../board/dialogs/dialog.js";
import { createNoticePresenter } from "../board/paint/notice.js";
import { findElements, setHtml, setText } from "../common/dom.js";

export class Banner {
  element = Object.assign(document.createElement("aside"), { className: "gm-root gm-banner" });
  /** Set by the page that shows the step's board. @type {() => boolean} */
  loadOwnPoints = () => false;
  #body = this.element.appendChild(document.createElement("div"));
  #departureNotice = this.#appendAlert();
  #notice = this.#appendAlert();
  #showNotice = createNoticePresenter(this.#notice);
  #isIdentityModal = false;
  #session;

  /** @param {StudentSession} session */
  constructor(session) {
    this.#session = session;
    session.addEventListener("change", () => this.#renderBanner());
    session.addEventListener("notice", (event) => {
      this.#showNotice(/** @type {CustomEvent<string>} */ (event).detail, { isPersistent: !session.client });
    });
    this.element.onclick = ({ target }) => {
      if (target === this.#notice) this.#showNotice("");
      const action = /** @type {HTMLElement} */ (target).dataset.classAction;
      if (!action) return;
      this.#actions[action]();
      session.syncWithClass();
    };
  }

  /** After a break, the banner first asks who the user is. */
  confirmLeave() {
    if (this.#session.memberships.isConfirmed) openDialog(this.element, "leave");
  }

  requestOwnPointsConsent() {
    openDialog(this.element, "own-points");
  }

  /** @type {Record<string, () => unknown>} */
  #actions = {
    openStep: () => this.#session.status && this.#session.navigation.openStep(this.#session.status),
    closeStep: () => this.#session.navigation.closeStep(),
    confirmIdentity: () => this.#session.memberships.recordActivity(),
    showPersonalCode: () => openDialog(this.element, "personal-code"),
    offerLeave: () => this.confirmLeave(),
    offerOwnPoints: () => this.requestOwnPointsConsent(),
    bringOwnPoints: () => {
      for (const dialog of this.element.querySelectorAll("dialog")) dialog.close();
      if (!this.loadOwnPoints()) this.#showNotice(this.#readTemplate("no-drawing"));
    },
    leave: () => this.#session.leaveClass(),
    leaveAndErase: () => this.#session.leaveAndErase(),
    offerSwitch: () => openDialog(this.element, "switch"),
    switchStudent: () => this.#session.switchStudent(),
  };

  #appendAlert() {
    const alert = Object.assign(document.createElement("p"), { className: "gm-alert", role: "alert", hidden: true });
    return this.element.appendChild(alert);
  }

  /** @param {string} name */
  #readTemplate(name) {
    const template = this.#body.querySelector(`template[data-${name}]`);
    return template instanceof HTMLTemplateElement ? (template.content.textContent ?? "") : "";
  }

  #renderBanner() {
    const session = this.#session;
    setHtml(this.#body, session.status?.html ?? "");
    session.departureMessage = this.#readTemplate("departure") || session.departureMessage;
    const conditions = this.#evaluateConditions();
    for (const part of findElements(this.#body, "[data-when]")) part.hidden = !conditions[part.dataset.when ?? ""];
    this.#renderIdentityCheck();
    const pendingMessage = session.departures.getPendingMessage(session.isResetting);
    setText(this.#departureNotice, pendingMessage);
    this.#departureNotice.hidden = !pendingMessage;
    document.documentElement.classList.toggle("gm-is-resetting", session.isResetting);
    this.element.classList.toggle("gm-is-shared", conditions["on-step"]);
    document.documentElement.classList.toggle("gm-in-class", session.status !== null);
  }

  /** @returns {Record<string, boolean>} by the names in `data-when` */
  #evaluateConditions() {
    const { status, client, memberships, openStep } = this.#session;
    const [step, isEnded] = [status?.step, status?.state === "ended"];
    const isSending = Boolean(
      step && (client?.outbox.findRequest("vote", step.id) || client?.outbox.findRequest("hand-in", step.id)),
    );
    const hasUnsentBoard = Boolean(step && client?.outbox.findRequest("board", step.id));
    const isHandedIn = Boolean(openStep?.is_handed_in) && !isSending;
    const { hasPersonalData } = memberships;
    return {
      confirmed: memberships.isConfirmed,
      "on-step": openStep !== null,
      "off-step": openStep === null,
      "can-open-step": Boolean(step) && openStep === null && !isEnded,
      waiting: !isEnded && (!step || status?.state === "paused"),
      ended: isEnded,
      voted: Boolean(openStep?.vote) && !isSending,
      "handed-in": isHandedIn,
      changed:
        !isEnded &&
        isHandedIn &&
        (Boolean(step?.is_changed_since_hand_in) || (hasUnsentBoard && Boolean(client?.isOffline))),
      sending: isSending,
      offline: Boolean(client?.isOffline),
      "has-personal-data": hasPersonalData,
      "has-no-personal-data": !hasPersonalData,
    };
  }

  /** The question is modal only where the class is waiting for its answer. Elsewhere it stands in the banner. */
  #renderIdentityCheck() {
    const { status, memberships, navigation, isEntering } = this.#session;
    const dialog = this.#body.querySelector(".gm-identity");
    if (!status || !(dialog instanceof HTMLDialogElement)) return;
    const isModal = isEntering || navigation.shouldFollow(status) || navigation.openStepId === status.step?.id;
    if (memberships.isConfirmed || isModal !== this.#isIdentityModal) dialog.close();
    this.#isIdentityModal = isModal;
    if (memberships.isConfirmed || dialog.open || !dialog.isConnected) return;
    if (isModal) dialog.showModal();
    else dialog.open = true;
  }
}
