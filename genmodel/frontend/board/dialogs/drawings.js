/** The dialog that opens, renames and deletes saved drawings. */
/** @import { Board } from "../board.js" */
/** @import { SavedDrawing } from "../store/saved_drawings.js" */
import { downloadBlob, findElement, setText } from "../../common/dom.js";
import { createThumbnail } from "../paint/thumbnail.js";
import { BACKUP_FILE_NAME, BackupError, createBackup, readBackup } from "../store/backup.js";
import { convertToState } from "../store/saved_drawings.js";
import { openDialog } from "./dialog.js";

/** @param {Board} board */
export function showDrawingsDialog(board) {
  const dialog = openDialog(board.root, "drawings");
  const message = findElement(dialog, ".gm-message", HTMLElement);
  message.textContent = "";
  renderList(board, dialog);

  findElement(dialog, "[data-save-backup]", HTMLElement).onclick = () =>
    downloadBlob(createBackup(board.drawings.listDrawings()), BACKUP_FILE_NAME);
  const fileInput = Object.assign(document.createElement("input"), { type: "file", accept: ".json,application/json" });
  findElement(dialog, "[data-restore-backup]", HTMLElement).onclick = () => fileInput.click();
  fileInput.onchange = async () => {
    const file = fileInput.files?.[0];
    if (!file) return;
    message.textContent = board.spec.messages.backup_reading;
    message.textContent = await restoreBackup(file, board);
    fileInput.value = "";
    renderList(board, dialog);
    board.requestRepaint();
  };
}

/**
 * @param {File} file
 * @param {Board} board
 * @returns {Promise<string>} the message to show
 */
async function restoreBackup(file, board) {
  try {
    const drawings = await readBackup(file, board);
    const addedCount = drawings.filter((saved) => board.drawings.addIfAbsent(saved)).length;
    if (board.autosave.isFailing) return findElement(board.root, ".gm-unsaved", HTMLElement).textContent ?? "";
    const counts = board.spec.messages.backup_restored.replace("{added}", String(addedCount));
    return counts.replace("{present}", String(drawings.length - addedCount));
  } catch (error) {
    if (error instanceof BackupError) return error.message;
    throw error;
  }
}

/**
 * @param {Board} board
 * @param {HTMLDialogElement} dialog
 */
function renderList(board, dialog) {
  const list = findElement(dialog, "ul", HTMLElement);
  const template = findElement(dialog, "template", HTMLTemplateElement);
  const { doc, drawing } = board.store.state;
  const saved = board.drawings.listDrawings();
  findElement(dialog, "[data-save-backup]", HTMLButtonElement).disabled = saved.length === 0;
  // The current drawing is listed even if it is unedited, so that naming it saves it.
  if (doc.points.x.length && !saved.some(({ id }) => id === drawing.slot.id)) {
    saved.unshift({ id: drawing.slot.id, revision: drawing.revision, name: "", time: Date.now(), document: doc });
  }
  list.replaceChildren(...saved.map((each) => createRow(each, board, template, dialog)));
  findElement(dialog, ".gm-no-drawings", HTMLElement).hidden = saved.length > 0;
}

/**
 * @param {SavedDrawing} listed
 * @param {Board} board
 * @param {HTMLTemplateElement} template
 * @param {HTMLDialogElement} dialog
 */
function createRow(listed, board, template, dialog) {
  const { store, drawings, autosave, spec } = board;
  const row = findElement(document.importNode(template.content, true), "li", HTMLElement);
  const findInRow = (/** @type {string} */ selector) => findElement(row, selector, HTMLElement);
  const isOnBoard = () =>
    listed.id === store.state.drawing.slot.id && getLatest().revision === store.state.drawing.revision;
  /** Another tab may have changed it since it was listed. */
  const getLatest = () => drawings.getDrawing(listed.id) ?? listed;
  const saveBoard = () => {
    autosave.saveState(store.state);
    board.requestRepaint();
  };

  const timeText = new Date(listed.time).toLocaleString(spec.language === "en" ? [] : spec.language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const count = listed.document.points.x.length.toLocaleString();
  setText(findInRow(".gm-details"), spec.messages.details.replace("{count}", count).replace("{when}", timeText));
  findInRow(".gm-on-board").hidden = !isOnBoard();
  findInRow(".gm-not-saved").hidden = drawings.getDrawing(listed.id) !== null;

  findInRow("[data-open]").append(createThumbnail(listed.document, spec.appearance));
  findInRow("[data-open]").onclick = () => {
    const { doc, drawing } = convertToState(getLatest());
    if (!isOnBoard()) board.loadDocument(doc, drawing);
    dialog.close();
    board.canvas.scrollIntoView({ block: "nearest" });
  };

  const name = findElement(row, "input", HTMLInputElement);
  name.value = listed.name;
  name.placeholder = listed.document.source.file || spec.messages.unnamed;
  name.oninput = () => {
    drawings.saveDrawing({ ...getLatest(), name: name.value.trim() });
    if (isOnBoard()) store.detachHistory();
    findInRow(".gm-not-saved").hidden = true;
    findElement(dialog, "[data-save-backup]", HTMLButtonElement).disabled = false;
    saveBoard();
  };

  let deleted = listed;
  let wasOnBoard = false;
  const setDeleted = (/** @type {boolean} */ isDeleted) => {
    row.classList.toggle("gm-deleted", isDeleted);
    name.disabled = findElement(row, "[data-open]", HTMLButtonElement).disabled = isDeleted;
    findInRow(".gm-on-board").hidden = !isOnBoard();
    findInRow(isDeleted ? "[data-restore]" : "[data-delete]").focus();
    saveBoard();
  };
  findInRow("[data-delete]").onclick = () => {
    deleted = getLatest();
    wasOnBoard = isOnBoard();
    if (wasOnBoard) board.loadPoints(spec.blank_document);
    drawings.removeDrawing(listed.id);
    setDeleted(true);
  };
  findInRow("[data-restore]").onclick = () => {
    drawings.saveDrawing(deleted);
    if (wasOnBoard) board.loadDocument(deleted.document, convertToState(deleted).drawing);
    setDeleted(false);
  };
  return row;
}
