/** Encodes the links that `document/links.py` decodes. */
/** @import { Document } from "../../common/schema.js" */

/**
 * The fields that may leave the browser. A field that is not listed here stays private.
 * `source.file` is "" for a file's rows, so that its class names are never translated.
 * @param {Document} doc
 */
export function selectSharedFields(doc) {
  const { version, scene, points, classes, axes, common_unit, home, view, settings, edited, activity } = doc;
  const { preset, summary, file, label } = doc.source;
  const source = file === null ? { preset, summary, label } : { preset, summary, file: "" };
  return { version, scene, points, classes, axes, common_unit, home, view, settings, source, edited, activity };
}

/** @param {Document} doc */
export async function encodeFragment(doc) {
  const json = JSON.stringify(selectSharedFields(doc));
  const compressed = new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(compressed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `v${doc.version}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * @param {string | undefined} pageUrl
 * @param {string} fragment
 */
export function createLink(pageUrl, fragment) {
  return `${pageUrl ?? ""}#${fragment}`;
}

/** The query parameter that requests the board without the site's header. */
export const GUEST_PARAMETER = "guest";

/**
 * @param {string | undefined} pageUrl
 * @param {string} fragment
 */
export function createIframeHtml(pageUrl, fragment) {
  const iframe = Object.assign(document.createElement("iframe"), { title: "genmodel", height: "600" });
  // At narrow widths the layout is stacked, so the height grows as the width shrinks.
  iframe.setAttribute("style", "width: 100%; height: clamp(600px, 1500px - 130vw, 950px); border: 0");
  iframe.setAttribute("loading", "lazy");
  return iframe.outerHTML.replace(">", ` src="${createLink(`${pageUrl}?${GUEST_PARAMETER}`, fragment)}">`);
}

/** Return an `encodeFragment` that resolves to null if a later call has superseded it. */
export function createLatestFragmentEncoder() {
  let callCount = 0;
  return async (/** @type {Document} */ doc) => {
    const callNumber = ++callCount;
    const fragment = await encodeFragment(doc);
    return callNumber === callCount ? fragment : null;
  };
}
