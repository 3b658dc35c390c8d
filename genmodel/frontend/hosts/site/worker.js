/** Runs the engine under Pyodide in a web worker, with one session per board. */

const PYTHON_URL = new URL("../../python/", import.meta.url);
/** The approximate download size, and its fraction of the progress bar. The remainder is Python's start-up. */
const [EXPECTED_BYTES, DOWNLOAD_PROGRESS_FRACTION] = [18_800_000, 0.85];
const SESSION_FACTORY_SOURCE = `
from genmodel.scenes.catalogue import create_session

create_session`;

trackDownloadProgress();
startEngine().catch((error) => {
  console.error(error);
  postMessage({ hasFailed: true });
});

async function startEngine() {
  const packages = fetch(new URL("packages.zip", PYTHON_URL)).then((response) => response.arrayBuffer());
  // Left to itself, loadPyodide would import pyodide.asm.mjs, which the build renames.
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(new URL(name, PYTHON_URL).href)),
  );
  const stdLibURL = new URL("stdlib.zip", PYTHON_URL).href;
  const pyodide = await loadPyodide({ indexURL: PYTHON_URL.href, stdLibURL, createPyodideModule });
  pyodide.unpackArchive(await packages, "zip", {
    extractDir: pyodide.runPython("import site; site.getsitepackages()[0]"),
  });
  const createSession = pyodide.runPython(SESSION_FACTORY_SOURCE);
  const sessions = new Map();

  // An event with no `message` closes the channel.
  self.onmessage = ({ data: { channelId, language, message } }) => {
    if (message === undefined) {
      sessions.get(channelId)?.destroy();
      sessions.delete(channelId);
      return;
    }
    if (!sessions.has(channelId)) sessions.set(channelId, createSession(language));
    postMessage({ channelId, reply: sessions.get(channelId).handle_message(message) });
  };
  postMessage({ isReady: true });
}

/** Wrap `fetch` to report progress, because Pyodide has no progress callback. */
function trackDownloadProgress() {
  const originalFetch = globalThis.fetch;
  let receivedBytes = 0;
  globalThis.fetch = async (...request) => {
    const response = await originalFetch(...request);
    const countChunk = (/** @type {Uint8Array} */ chunk) => {
      receivedBytes += chunk.length;
      postMessage({ progress: DOWNLOAD_PROGRESS_FRACTION * Math.min(receivedBytes / EXPECTED_BYTES, 1) });
    };
    response
      .clone()
      .body?.pipeTo(new WritableStream({ write: countChunk }))
      .catch(() => {}); // the fetch itself reports a failure
    return response;
  };
}
