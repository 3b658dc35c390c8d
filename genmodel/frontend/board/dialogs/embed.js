/** The dialog that creates iframe HTML. An embedded board is an activity, possibly with no question. */
/** @import { Board } from "../board.js" */
/** @import { Host } from "../mount.js" */
/** @import { Document } from "../../common/schema.js" */
import { findElement } from "../../common/dom.js";
import { createLatestFragmentEncoder } from "../store/link.js";
import { createStartDocument, parseActivity } from "./activity.js";
import { openDialog, setEmbedSnippet } from "./dialog.js";

/**
 * @param {Board} board
 * @param {Host} host
 * @param {Document} doc
 */
export function showEmbedDialog({ root, spec }, host, doc) {
  const dialog = openDialog(root, "embed");
  const form = findElement(dialog, "form", HTMLFormElement);
  const encodeLatestFragment = createLatestFragmentEncoder();

  async function renderSnippet() {
    const formActivity = parseActivity(new FormData(form));
    const regions = { ...formActivity.regions, ...doc.activity?.regions };
    const activity = { ...(doc.activity ?? formActivity), regions, is_started: false, student: "" };
    const fragment = await encodeLatestFragment(createStartDocument(doc, activity, spec.is_playground));
    if (fragment !== null) setEmbedSnippet(dialog, host.links?.page, fragment, spec.messages.copied);
  }
  form.oninput = renderSnippet;
  renderSnippet();
}
