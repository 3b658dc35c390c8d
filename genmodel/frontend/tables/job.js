/** The client of `server/jobs.py`. */
/** @import { JobMessage, TableResponse, TableRequest } from "../common/schema.js" */
import { ReconnectingConnection } from "../common/connection.js";
import { createSocketTransport } from "../common/socket.js";

const CHUNK_BYTES = 2 ** 18;
const SILENCE_TIMEOUT_MS = 8000;

/**
 * @typedef {object} JobOptions
 * @property {(id: string) => Promise<ArrayBuffer | undefined>} readFile
 * @property {(response: TableResponse) => void} [onResponse]
 * @property {(text: string | null, fraction: number | null) => void} [onProgress] `text` is null during an upload
 * @property {() => void} [onRetry] if given, the job restarts after a connection failure
 * @property {AbortSignal} [signal]
 */

/**
 * @param {URL} url
 * @param {() => TableRequest} createRequest called for each attempt
 * @param {JobOptions} options
 * @returns {Promise<Blob | string | null>} the download, an error message, or null if the job failed or was aborted
 */
export function runJob(url, createRequest, { readFile, onResponse, onProgress, onRetry, signal }) {
  return new Promise((resolve) => {
    /** @type {Blob[]} */
    const chunks = [];

    const finishJob = (/** @type {Blob | string | null} */ result) => {
      connection.close();
      resolve(result);
    };
    const sendFile = async (/** @type {string} */ id) => {
      const attempt = connection.failureCount;
      const bytes = (await readFile(id)) ?? new ArrayBuffer(0);
      if (!connection.isOpen || connection.failureCount !== attempt) return;
      onProgress?.(null, null);
      for (let start = 0; start === 0 || start < bytes.byteLength; start += CHUNK_BYTES) {
        connection.sendBinary(bytes.slice(start, start + CHUNK_BYTES));
      }
    };
    const handleMessage = (/** @type {JobMessage | TableResponse} */ message) => {
      if (message.type === "JobComplete") finishJob(new Blob(chunks));
      else if (message.type === "ErrorResponse") finishJob(message.reason);
      else if (message.type === "FileRequest") sendFile(message.id);
      else if (message.type === "Progress") onProgress?.(message.text, message.fraction);
      else if (message.type !== "Heartbeat") onResponse?.(message);
    };

    /** @type {ReconnectingConnection} */
    const connection = new ReconnectingConnection(
      createSocketTransport(url, { carriesFiles: true }),
      {
        onOpen: () => connection.send(JSON.stringify(createRequest())),
        onMessage: (message) => handleMessage(JSON.parse(message)),
        onBinary: (bytes) => chunks.push(new Blob([bytes])),
        onClose: onRetry ?? (() => finishJob(null)),
      },
      SILENCE_TIMEOUT_MS,
    );
    signal?.addEventListener("abort", () => finishJob(null));
    connection.open();
  });
}
