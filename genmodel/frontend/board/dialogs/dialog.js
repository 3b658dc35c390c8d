import { findElement } from "../../common/dom.js";
import { createIframeHtml } from "../store/link.js";

/**
 * Open the server-rendered dialog whose `data-dialog` is `name`.
 * @param {HTMLElement} root
 * @param {string} name
 */
export function openDialog(root, name) {
  const dialog = findElement(root, `[data-dialog=${name}]`, HTMLDialogElement);
  findElement(dialog, "[data-close]", HTMLElement).onclick = () => dialog.close();
  // The content fills the dialog, so an event that targets the dialog itself is on the backdrop.
  dialog.onpointerdown = ({ target }) => target === dialog && dialog.close();
  dialog.showModal();
  return dialog;
}

/**
 * Copy the text of a visible `field` to the clipboard, and return whether that succeeded.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export function copyFieldText(field) {
  field.select();
  // navigator.clipboard is unavailable over plain HTTP, which classrooms use.
  return document.execCommand("copy");
}

/**
 * Put `text` in the copy field of `container`, and bind its Copy button.
 * @param {Element} container
 * @param {string} text
 * @param {string} copiedMessage shown after copying
 */
export function setCopyField(container, text, copiedMessage) {
  const field = findElement(container, ".gm-copy input", HTMLInputElement);
  const message = findElement(container, ".gm-copy [role=status]", HTMLElement);
  field.value = text;
  message.textContent = "";
  findElement(container, "[data-copy]", HTMLElement).onclick = () => {
    if (copyFieldText(field)) message.textContent = copiedMessage;
  };
  return field;
}

/**
 * Show the iframe HTML, with a warning if a page served over HTTPS would block it as mixed content.
 * @param {Element} container
 * @param {string | undefined} pageUrl of the board
 * @param {string} fragment empty clears the field
 * @param {string} copiedMessage
 */
export function setEmbedSnippet(container, pageUrl, fragment, copiedMessage) {
  setCopyField(container, fragment && createIframeHtml(pageUrl, fragment), copiedMessage);
  findElement(container, "[data-http-warning]", HTMLElement).hidden = !pageUrl?.startsWith("http:");
}
