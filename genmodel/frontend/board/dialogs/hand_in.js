/** The dialog that hands in an activity, as a link that includes the student's name. */
/** @import { Board } from "../board.js" */
/** @import { Host } from "../mount.js" */
import { findElement } from "../../common/dom.js";
import { createLatestFragmentEncoder, createLink } from "../store/link.js";
import { openDialog, setCopyField } from "./dialog.js";

/** Kept only for the tab, since the next student may use the same device. */
export const STUDENT_NAME_KEY = "student-name";

/**
 * @param {Board} board
 * @param {Host} host
 */
export function showHandInDialog({ root, store, spec }, host) {
  const { doc } = store;
  const dialog = openDialog(root, "hand-in");
  const field = findElement(dialog, "[name=student]", HTMLInputElement);
  const encodeLatestFragment = createLatestFragmentEncoder();

  async function renderLink() {
    const student = field.value.trim();
    host.storage.tab.set(STUDENT_NAME_KEY, student);
    const fragment = await encodeLatestFragment({ ...doc, activity: doc.activity && { ...doc.activity, student } });
    if (fragment === null) return;
    findElement(dialog, "[data-once-named]", HTMLElement).hidden = !student;
    setCopyField(dialog, createLink(host.links?.page, fragment), spec.messages.copied);
  }
  field.value = host.storage.tab.get(STUDENT_NAME_KEY) ?? "";
  field.oninput = renderLink;
  field.focus();
  renderLink();
}
