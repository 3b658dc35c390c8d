/** The notebook host. Its transport is the widget's custom messages to the kernel. */
/** @import { Transport } from "../../common/connection.js" */
import { assets } from "../../board/assets.js";
import { mount } from "../../board/mount.js";
import { createMemoryStorage } from "../../board/store/browser_storage.js";
import { generateId } from "../../board/store/store.js";
import { findElement } from "../../common/dom.js";

/**
 * @typedef {(content: {channelId: string, reply: string}, buffers: DataView<ArrayBuffer>[]) => void} Listener
 * @typedef {object} Model
 * @property {(content: object) => void} send
 * @property {(name: string) => string} get
 * @property {(name: string, value: string) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: Listener) => void} on
 * @property {(event: string, listener: Listener) => void} off
 */

const LAST_STEP_TRAIT = "_last_step";
const JUPYTER_COLOUR_VARIABLES = {
  ink: "--jp-ui-font-color0",
  paper: "--jp-layout-color0",
  panel: "--jp-layout-color2",
  accent: "--jp-brand-color1",
};

/**
 * @param {Model} model
 * @param {(reply: string, buffers: DataView<ArrayBuffer>[]) => void} onResponse
 * @param {() => void} [onKernelLost] called if the kernel was restarted or shut down
 */
function openChannel(model, onResponse, onKernelLost) {
  const channelId = generateId();
  /** @type {Listener} */
  const handleMessage = (content, buffers) => content.channelId === channelId && onResponse(content.reply, buffers);
  model.on("msg:custom", handleMessage);
  let isClosed = false;
  const sendContent = (/** @type {object} */ content) => {
    try {
      model.send({ channelId, ...content });
    } catch {
      queueMicrotask(() => isClosed || onKernelLost?.());
    }
  };
  return {
    sendContent,
    close() {
      isClosed = true;
      model.off("msg:custom", handleMessage);
      sendContent({ kind: "close" });
    },
  };
}

/**
 * @param {Model} model
 * @param {object} content
 * @returns {Promise<{reply: string, buffers: DataView<ArrayBuffer>[]}>}
 */
function sendRequest(model, content) {
  return new Promise((resolve) => {
    const channel = openChannel(model, (reply, buffers) => {
      channel.close();
      resolve({ reply, buffers });
    });
    channel.sendContent(content);
  });
}

/**
 * Keep a view's document equal to that of the widget's other views, after each finished step.
 * @param {Model} model
 * @param {import("../../board/mount.js").MountedBoard} mounted
 * @returns {() => void} unsubscribes
 */
function syncView(model, mounted) {
  let lastJson = "";
  let isApplying = false;
  const applyLastStep = () => {
    if (model.get(LAST_STEP_TRAIT) === lastJson) return;
    lastJson = model.get(LAST_STEP_TRAIT);
    isApplying = true;
    mounted.applyRemoteStep(JSON.parse(lastJson));
    isApplying = false;
  };
  mounted.addStepListener(() => {
    if (isApplying) return;
    lastJson = JSON.stringify(mounted.getDocument());
    model.set(LAST_STEP_TRAIT, lastJson);
    model.save_changes();
  });
  model.on(`change:${LAST_STEP_TRAIT}`, applyLastStep);
  applyLastStep();
  return () => model.off(`change:${LAST_STEP_TRAIT}`, applyLastStep);
}

/** @param {{model: Model, el: HTMLElement}} view */
function renderWidget({ model, el }) {
  assets.resolveUrl = async (name) =>
    URL.createObjectURL(new Blob((await sendRequest(model, { kind: "asset", name })).buffers));
  // Without this, a board's shortcut would also add a cell or turn one into Markdown.
  el.dataset.lmSuppressShortcuts = "true";
  // That applies only while the focus is inside, and Jupyter would move the focus to the cell on any key.
  el.addEventListener("keydown", (event) => event.stopPropagation());
  for (const [colour, variable] of Object.entries(JUPYTER_COLOUR_VARIABLES))
    el.style.setProperty(`--gm-host-${colour}`, `var(${variable})`);

  /** @type {Transport} */
  const openTransport = ({ onOpen, onMessage, onClose }) => {
    const channel = openChannel(model, onMessage, onClose);
    queueMicrotask(onOpen);
    return { send: (message) => channel.sendContent({ kind: "message", message }), close: channel.close };
  };
  openTransport.isLocal = true; // a busy kernel responds after its cell finishes, so no timeout applies

  const mounting = sendRequest(model, { kind: "spec" }).then(async ({ reply }) => {
    const { spec, disconnect_message } = JSON.parse(reply);
    const mounted = await mount(el, { spec, transport: openTransport, storage: createMemoryStorage(), isGuest: true });
    findElement(mounted.root, ".gm-offline", HTMLElement).textContent = disconnect_message;
    return { mounted, unsubscribe: syncView(model, mounted) };
  });
  return async () => {
    const { mounted, unsubscribe } = await mounting;
    mounted.pauseBoard();
    unsubscribe();
  };
}

export default { render: renderWidget };
