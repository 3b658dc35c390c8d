/** A student's class, as this tab knows it. The server owns votes and boards, and the outbox holds what it lacks. */
/** @import { Document, StepBoard, StudentResponse, StudentStatus } from "../common/schema.js" */
/** @import { BoardStorage } from "../board/store/browser_storage.js" */
/** @import { Membership } from "./membership.js" */
import { selectSharedFields } from "../board/store/link.js";
import { Departures } from "./departures.js";
import { ERASED_AT_KEY, MembershipStore } from "./membership.js";
import { migrateClassStorage } from "./migration.js";
import { Outbox } from "./outbox.js";
import { StudentClient } from "./student_client.js";
import { TabNavigation } from "./tab_navigation.js";

/** It raises "change", and "notice" with a message as its detail. */
export class StudentSession extends EventTarget {
  /** @type {StudentStatus | null} */
  status = null;
  /** @type {StepBoard | null} */
  stepBoard = null;
  /** @type {StudentClient | null} */
  client = null;
  /** Once the student is confirmed, this tab goes to the class. */
  isEntering = false;
  /** What to show while a student who has left still has unsent work. */
  departureMessage = "";
  /** This tab's memory holds the last student's work. It is hidden, and the tab reloads once the server is reachable. */
  isResetting = false;
  /** The reload waits for this. @type {Promise<unknown> | null} */
  #cleanup = null;
  #clockOffsetMs = 0;
  #lastCreatedAt = 0;
  #wasConfirmed = true;
  #storage;
  #url;

  /**
   * @param {BoardStorage} storage
   * @param {{url: URL, page: string, openPage: (page: string) => void}} host
   */
  constructor(storage, { url, page, openPage }) {
    super();
    const handleChange = () => this.syncWithClass();
    this.#storage = storage;
    this.#url = url;
    this.memberships = new MembershipStore(storage);
    this.navigation = new TabNavigation(storage.tab, page, { openPage, onChange: handleChange });
    this.departures = new Departures(storage.device, url, handleChange);
    for (const type of ["pointerdown", "keydown", "wheel"]) {
      document.addEventListener(type, (event) => this.#handleInput(event), { capture: true, passive: true });
    }
    document.addEventListener("visibilitychange", handleChange);
    window.addEventListener("storage", ({ key }) => {
      if (key?.endsWith(`:${ERASED_AT_KEY}`)) this.#resetTab();
      else if (key === null || key.includes(":class")) this.#syncMembership();
    });
    migrateClassStorage(storage).then(() => this.#syncMembership());
  }

  /** The class's step, if this page shows it. */
  get openStep() {
    const step = this.status?.step;
    return step && step.id === this.navigation.openStepId && this.memberships.isConfirmed ? step : null;
  }

  /** It is not yet known which board this page should show. */
  get isLoading() {
    if (this.navigation.isNavigating || this.isResetting) return true;
    if (this.client?.isOffline || !this.memberships.membership || !this.memberships.isConfirmed) return false;
    return this.status
      ? this.openStep !== null && this.openStep.id !== this.stepBoard?.step
      : this.navigation.openStepId !== null;
  }

  /** Follow the class if it is due, and notify the views. */
  syncWithClass() {
    const { status, navigation, memberships } = this;
    this.#wasConfirmed = memberships.isConfirmed;
    if (status && memberships.isConfirmed && !this.client?.isOffline && !document.hidden) {
      if (this.isEntering) navigation.enterClass(status);
      else if (navigation.shouldFollow(status)) navigation.openStep(status);
      this.isEntering = false;
    }
    this.dispatchEvent(new Event("change"));
    if (this.#cleanup && this.departures.isEmpty) {
      this.#cleanup.then(() => this.#reloadTab());
      this.#cleanup = null;
    }
  }

  /** @param {Membership} membership replaces any other student's */
  joinClass(membership) {
    if (this.memberships.membership?.secret !== membership.secret) this.leaveClass();
    this.memberships.signIn(membership);
    this.#syncMembership();
    this.isEntering = true;
    this.#showNotice("");
  }

  leaveClass() {
    const { membership } = this.memberships;
    if (!membership) return;
    this.departures.addDeparture({ ...membership, message: this.departureMessage });
    this.memberships.signOut();
    this.#syncMembership();
  }

  leaveAndErase() {
    this.leaveClass();
    if (this.memberships.hasPersonalData) this.#resetTab(this.memberships.erasePersonalData());
  }

  /** Someone else is using the browser. They start from the join form, unless they came for a link. */
  switchStudent() {
    const { code, owner } = this.memberships.membership ?? {};
    if (!owner) return;
    const { isPinned, page } = this.navigation;
    if (!isPinned && page !== "join") history.replaceState(history.state, "", new URL(`join#${code}`, this.#url));
    this.leaveClass();
    this.memberships.archivePersonalData(owner);
    this.#resetTab();
  }

  /** @param {Promise<unknown>} cleanup */
  #resetTab(cleanup = Promise.resolve()) {
    this.isResetting = true;
    this.#cleanup = cleanup;
    this.#clearTabStorage();
    this.#syncMembership();
  }

  #reloadTab() {
    this.#clearTabStorage();
    location.reload();
  }

  #clearTabStorage() {
    for (const key of this.#storage.tab.keys()) this.#storage.tab.remove(key);
  }

  /**
   * @param {number} stepId
   * @param {string} choice
   */
  castVote(stepId, choice) {
    this.client?.enqueueRequest({ type: "Vote", step: stepId, created_at: this.createTimestamp(), choice });
    this.syncWithClass();
  }

  /**
   * @param {number} stepId
   * @param {Document} doc
   * @param {{createdAt: number, isHandIn: boolean}} options
   */
  publishBoard(stepId, doc, { createdAt, isHandIn }) {
    const request = { step: stepId, created_at: createdAt, document: selectSharedFields(doc), is_hand_in: isHandIn };
    this.client?.enqueueRequest({ type: "Share", ...request });
    this.syncWithClass();
  }

  /** By the server's clock, so that requests from several devices have one order. */
  createTimestamp(notBefore = 0) {
    this.#lastCreatedAt = Math.max(this.#lastCreatedAt + 1, notBefore + 1, Date.now() + this.#clockOffsetMs);
    return this.#lastCreatedAt;
  }

  /** Connect as whoever is signed in, which another tab may have changed. */
  #syncMembership() {
    const { membership } = this.memberships;
    if (membership?.secret !== this.client?.secret) {
      if (this.client || !membership) this.navigation.resetState();
      this.client?.close();
      this.client = this.status = this.stepBoard = null;
      this.isEntering &&= membership !== null;
    }
    if (membership) {
      this.client ??= new StudentClient(this.#url, this.#storage.device, membership, {
        onResponse: (response) => this.#handleResponse(response),
        onStored: (request) => this.#recordStoredBoard(request),
        onOffline: () => this.syncWithClass(),
      });
    }
    this.departures.connectAll();
    this.syncWithClass();
  }

  /** @param {StudentResponse} response */
  #handleResponse(response) {
    const isSignedIn = this.client?.secret === this.memberships.membership?.secret;
    if (!isSignedIn) return this.#syncMembership();
    if (response.type === "StudentStatus") {
      this.status = response;
      this.#clockOffsetMs = response.server_time - Date.now();
      this.navigation.handleStatus(response);
      this.#importStoredWork(`${response.code}-${response.student_id}`);
    } else if (response.type === "StepBoard") {
      this.stepBoard = response;
    } else if (response.type === "Closed") {
      const { owner } = this.memberships.membership ?? {};
      if (owner) this.client?.outbox.moveRequests(new Outbox(this.#storage.device, owner));
      this.client?.outbox.clearRequests();
      this.memberships.signOut();
      this.#syncMembership();
    }
    if ("reason" in response) this.#showNotice(response.reason);
    this.syncWithClass();
  }

  /**
   * Take back what this student left in this browser: their archive, and requests that a revoked secret could not send.
   * @param {string} owner
   */
  #importStoredWork(owner) {
    this.memberships.recordOwner(owner);
    this.memberships.restorePersonalData(owner);
    if (this.client) new Outbox(this.#storage.device, owner).moveRequests(this.client.outbox);
  }

  /**
   * The server does not send back a board that it got from this connection.
   * @param {import("./outbox.js").Request} request
   */
  #recordStoredBoard(request) {
    const known = this.stepBoard;
    if (request.type !== "Share" || request.step !== known?.step || request.created_at <= known.created_at) return;
    this.stepBoard = { ...known, board: /** @type {Document} */ (request.document), created_at: request.created_at };
  }

  /** @param {Event} event */
  #handleInput(event) {
    if (!this.client) return;
    if (this.memberships.isConfirmed) return this.memberships.recordActivity();
    if (!this.#wasConfirmed) return;
    event.stopPropagation(); // the first input after a break must not change the last student's board
    this.syncWithClass();
  }

  /** @param {string} text */
  #showNotice(text) {
    this.dispatchEvent(new CustomEvent("notice", { detail: text }));
  }
}
