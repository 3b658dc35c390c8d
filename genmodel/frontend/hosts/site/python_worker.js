/** The client of worker.js. It shows the loading progress, and provides the boards' transport. */
/** @import { Listeners, Transport } from "../../common/connection.js" */
import { createNotice } from "./notice.js";

/** @typedef {{progress?: number, isReady?: boolean, hasFailed?: boolean, channelId?: number, reply?: string}} WorkerMessage */

export class PythonWorker {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Map<number, Listeners>} */
  #channels = new Map();
  #channelCount = 0;
  #isReady = false;
  #language;

  /** @param {string} language */
  constructor(language) {
    this.#language = language;
  }

  /** @type {Transport} */
  transport = Object.assign(
    (/** @type {Listeners} */ listeners) => {
      const channelId = ++this.#channelCount;
      this.#channels.set(channelId, listeners);
      if (this.#isReady) queueMicrotask(() => this.#channels.get(channelId)?.onOpen());
      return {
        send: (/** @type {string} */ message) =>
          this.#worker?.postMessage({ channelId, language: this.#language, message }),
        close: () => {
          this.#channels.delete(channelId);
          if (this.#isReady) this.#worker?.postMessage({ channelId });
        },
      };
    },
    { isLocal: true },
  );

  /**
   * Call it once.
   * @param {{loading: string, failed: string}} messages
   * @returns {Promise<void>}
   */
  startWorker(messages) {
    return new Promise((resolve) => {
      const progressBar = document.createElement("progress");
      const notice = createNotice(messages.loading, progressBar);
      this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      this.#worker.onerror = () => notice.setText(messages.failed);
      this.#worker.onmessage = (/** @type {{data: WorkerMessage}} */ { data }) => {
        if (data.reply !== undefined) this.#channels.get(data.channelId ?? 0)?.onMessage(data.reply);
        if (data.progress !== undefined) progressBar.value = data.progress;
        if (data.hasFailed) notice.setText(messages.failed);
        if (!data.isReady) return;
        this.#isReady = true;
        notice.element.remove();
        for (const listeners of this.#channels.values()) listeners.onOpen();
        resolve();
      };
    });
  }
}
