/** @import { Transport } from "./connection.js" */

/**
 * A WebSocket transport. Messages are sent as binary frames, unless `carriesFiles` reserves those for file data.
 * @param {URL} url
 * @returns {Transport}
 */
export function createSocketTransport(url, { carriesFiles = false } = {}) {
  return ({ onOpen, onMessage, onBinary, onClose }) => {
    const socket = new WebSocket(url.href.replace(/^http/, "ws"));
    socket.binaryType = "arraybuffer";
    socket.onopen = onOpen;
    socket.onclose = onClose;
    socket.onmessage = ({ data }) => {
      if (typeof data === "string") onMessage(data);
      else if (carriesFiles) onBinary?.(data);
      else onMessage(new TextDecoder().decode(data));
    };
    return {
      send: (message) => socket.send(carriesFiles ? message : new TextEncoder().encode(message)),
      sendBinary: (bytes) => socket.send(bytes),
      close() {
        socket.onopen = socket.onclose = socket.onmessage = null;
        socket.close();
      },
    };
  };
}
