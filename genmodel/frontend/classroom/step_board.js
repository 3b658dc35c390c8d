/** The board of one student at one step. It is separate from their own boards, and has none of their storage. */
/** @import { Host, MountedBoard } from "../board/mount.js" */
/** @import { Document, StepBoard } from "../common/schema.js" */
/** @import { StudentSession } from "./student_session.js" */
import { mount } from "../board/mount.js";
import { Autosave } from "../board/store/autosave.js";
import { createMemoryStorage } from "../board/store/browser_storage.js";
import { SavedDrawings } from "../board/store/saved_drawings.js";

/** Earlier than any edit, so that an untouched board never replaces work from another tab or device. */
export const START_CREATED_AT = 1;

export class StepBoardView {
  element = document.createElement("div");
  /** @type {MountedBoard | null} */
  #mounted = null;
  /** Of the version on the screen. */
  #createdAt;
  #isApplying = false;
  #stepBoard;
  #session;
  #secret;
  #host;

  /**
   * @param {StudentSession} session
   * @param {StepBoard} stepBoard
   * @param {Host} host of the student's own board on this page
   * @param {() => void} requestOwnPointsConsent asks for consent
   */
  constructor(session, stepBoard, host, requestOwnPointsConsent) {
    this.#session = session;
    this.#secret = session.client?.secret;
    this.#stepBoard = stepBoard;
    this.#host = host;
    const newest = this.#findNewestBoard();
    this.#createdAt = newest?.createdAt ?? START_CREATED_AT;
    const restartBoard = () => this.#mounted?.loadDocument(stepBoard.start);
    this.mounting = mount(this.element, {
      ...host,
      storage: createMemoryStorage(),
      initialDocument: newest?.doc ?? stepBoard.start,
      poll: {
        getVote: () => this.#getVote(),
        isOpen: () => session.status?.step?.is_vote_open ?? false,
        castVote: (choice) => this.isCurrent && session.castVote(stepBoard.step, choice),
      },
      actions: {
        handIn: () => this.#publishEdit(true),
        leaveActivity() {
          session.navigation.closeStep();
          session.syncWithClass();
        },
        mine: requestOwnPointsConsent,
        loadInitial: restartBoard,
        restart: restartBoard,
        restartActivity: restartBoard,
        drawings: null,
        openInPlayground: null,
      },
    });
    this.mounting.then((mounted) => {
      this.#mounted = mounted;
      mounted.addStepListener(() => this.#isApplying || this.#publishEdit(false));
      if (!newest) this.#publishBoard(false);
      this.refreshBoard();
    });
  }

  /** Whether it still belongs to the student who is signed in, and to the class's step. */
  get isCurrent() {
    return this.#isOwnerSignedIn && this.#session.stepBoard?.step === this.#stepBoard.step;
  }

  get #isOwnerSignedIn() {
    return this.#secret === this.#session.client?.secret;
  }

  /** Show the vote, and any newer board from another tab or device. */
  refreshBoard() {
    if (!this.#mounted || !this.isCurrent) return;
    this.#mounted.renderPrediction();
    const newest = this.#findNewestBoard();
    if (!newest || newest.createdAt <= this.#createdAt) return;
    this.#createdAt = newest.createdAt;
    this.#isApplying = true;
    this.#mounted.applyRemoteStep(newest.doc);
    this.#isApplying = false;
  }

  /** @returns {boolean} false if the student has no board of their own */
  loadOwnPoints() {
    const { storage, spec } = this.#host;
    const own = new Autosave(storage, spec, new SavedDrawings(storage, spec.blank_document)).loadPlaygroundState();
    if (own) this.#mounted?.loadOwnPoints(own);
    return own !== null;
  }

  #getVote() {
    const pending = this.#session.client?.outbox.findRequest("vote", this.#stepBoard.step);
    return pending?.type === "Vote" ? pending.choice : (this.#session.status?.step?.vote ?? null);
  }

  /** @returns {{doc: Document, createdAt: number} | undefined} among the server's and the unsent ones */
  #findNewestBoard() {
    const { board, created_at } = this.#session.stepBoard ?? this.#stepBoard;
    const versions = board ? [{ doc: board, createdAt: created_at }] : [];
    for (const kind of /** @type {const} */ (["board", "hand-in"])) {
      const request = this.#session.client?.outbox.findRequest(kind, this.#stepBoard.step);
      const doc = /** @type {Document | null} */ (request?.type === "Share" ? request.document : null);
      if (request && doc) versions.push({ doc, createdAt: request.created_at });
    }
    const newest = versions.sort((a, b) => b.createdAt - a.createdAt).at(0);
    if (!newest) return undefined;
    const source = { ...this.#host.spec.blank_document.source, ...newest.doc.source }; // a request has only the shared fields
    return { ...newest, doc: { ...newest.doc, source } };
  }

  /** @param {boolean} isHandIn */
  #publishEdit(isHandIn) {
    this.#createdAt = this.#session.createTimestamp(this.#createdAt);
    this.#publishBoard(isHandIn);
  }

  /** @param {boolean} isHandIn */
  #publishBoard(isHandIn) {
    if (!this.#mounted || !this.#isOwnerSignedIn) return;
    this.#session.publishBoard(this.#stepBoard.step, this.#mounted.getDocument(), {
      createdAt: this.#createdAt,
      isHandIn,
    });
  }
}
