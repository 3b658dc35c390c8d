/** The socket of a student's page or of the teacher's, which exchanges JSON. */
import { ReconnectingConnection } from "../common/connection.js";
import { createSocketTransport } from "../common/socket.js";

const SILENCE_TIMEOUT_MS = 10_000;

/**
 * @template Response
 * @param {URL} url
 * @param {{createFirstRequest: () => object, onResponse: (response: Response) => void, onClose: () => void}} listeners
 */
export function connectToClass(url, { createFirstRequest, onResponse, onClose }) {
  /** @type {ReconnectingConnection} */
  const connection = new ReconnectingConnection(
    createSocketTransport(url),
    {
      onOpen: () => connection.send(JSON.stringify(createFirstRequest())),
      onMessage(message) {
        connection.resetBackoff();
        onResponse(JSON.parse(message));
      },
      onClose,
    },
    SILENCE_TIMEOUT_MS,
  );
  connection.open();
  return connection;
}
