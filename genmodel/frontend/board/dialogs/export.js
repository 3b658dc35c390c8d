/** The export dialog. The link and points.csv are available without the engine. */
/** @import { Board } from "../board.js" */
/** @import { Host } from "../mount.js" */
/** @import { Document } from "../../common/schema.js" */
import { downloadBlob, findElement, findElements, setText } from "../../common/dom.js";
import { createLink, encodeFragment } from "../store/link.js";
import { createPointsCsv } from "../store/points_csv.js";
import { showActivityDialog } from "./activity.js";
import { copyFieldText, openDialog, setCopyField } from "./dialog.js";
import { showEmbedDialog } from "./embed.js";
import { FigureForm } from "./figure_form.js";

const POINTS_FILE_NAME = "points.csv";
const EXPORT_TIMEOUT_MS = 3000;

/**
 * @param {Board} board
 * @param {Host} host
 */
export async function showExportDialog(board, host) {
  const doc = { ...board.store.doc, view: board.viewport.visible };
  const link = createLink(host.links?.page, await encodeFragment(doc));
  const dialog = openDialog(board.root, "export");
  const showMessage = (/** @type {string} */ text) => setText(findElement(dialog, ".gm-message", HTMLElement), text);
  const lacksRows = doc.source.summary !== null && !(host.tables && doc.source.table);
  showMessage(lacksRows ? board.spec.messages.only_a_sample : "");
  for (const button of findElements(dialog, "[data-file]")) {
    button.hidden = lacksRows;
    button.onclick = async () => {
      if (button.ariaBusy) return;
      button.ariaBusy = "true";
      showMessage("");
      await exportFile(board, host, doc, button.dataset.file ?? "", showMessage);
      button.ariaBusy = null;
    };
  }
  const figureForm = new FigureForm(dialog, board, host.storage);
  for (const button of findElements(dialog, "[data-image]"))
    button.onclick = () => figureForm.saveImage(button.dataset.image ?? "", showMessage);
  bindLatexButton(dialog, board, showMessage);
  const field = setCopyField(dialog, link, board.spec.messages.copied);
  findElement(dialog, "[data-make-activity]", HTMLElement).onclick = () => {
    dialog.close();
    showActivityDialog(board, host, doc);
  };
  findElement(dialog, "[data-embed]", HTMLElement).onclick = () => {
    dialog.close();
    showEmbedDialog(board, host, doc);
  };
  if (!host.links) return;

  const image = findElement(dialog, ".gm-qr", HTMLImageElement);
  const fitsQrCode = link.length <= board.spec.limits.qr_code;
  image.hidden = true;
  findElement(dialog, ".gm-no-qr", HTMLElement).hidden = fitsQrCode;
  const response = fitsQrCode ? await board.engine.sendRequest({ type: "CreateQrCode", text: link }) : null;
  if (response?.type === "QrCode" && field.value === link) Object.assign(image, { src: response.image, hidden: false });
}

/**
 * Request the equations in advance, because a browser allows copying only shortly after a click.
 * @param {HTMLDialogElement} dialog
 * @param {Board} board
 * @param {(text: string) => void} showMessage
 */
async function bindLatexButton(dialog, { engine, store, spec }, showMessage) {
  const button = findElement(dialog, "[data-latex]", HTMLElement);
  const field = findElement(dialog, ".gm-latex", HTMLTextAreaElement);
  const pendingResponse = engine.sendRequest({ type: "FormatEquations", document: store.doc });
  field.hidden = true;
  button.onclick = async () => {
    if (engine.isStale) showMessage(button.dataset.offline ?? "");
    const response = await pendingResponse;
    if (response.type === "ErrorResponse") showMessage(response.reason);
    if (response.type !== "EquationsResponse" || !response.latex) return;
    Object.assign(field, { value: response.latex, hidden: false });
    showMessage(copyFieldText(field) ? spec.messages.copied : "");
  };
  const response = await pendingResponse;
  button.hidden = response.type === "EquationsResponse" && !response.latex;
}

/**
 * @param {Board} board
 * @param {Host} host
 * @param {Document} doc
 * @param {string} file
 * @param {(text: string) => void} showMessage
 */
async function exportFile({ engine, spec }, host, doc, file, showMessage) {
  const isSample = doc.source.summary !== null;
  const pendingExport =
    isSample && host.tables ? host.tables.exportAllRows(doc, file) : requestExport(engine, doc, file);
  const timeout = new Promise((resolve) => setTimeout(() => resolve(null), engine.isStale ? 0 : EXPORT_TIMEOUT_MS));
  /** @type {Blob | string | null} */
  let result = await Promise.race([pendingExport, timeout]);

  if (file === POINTS_FILE_NAME && !isSample && !(result instanceof Blob)) {
    if (result === null) showMessage(spec.messages.no_predictions);
    result = createPointsCsv(doc, spec.spreadsheet);
  }
  if (result === null) {
    if (engine.isStale) showMessage(spec.messages.waiting);
    result = await pendingExport;
    showMessage("");
  }
  if (result instanceof Blob) downloadBlob(result, file);
  else showMessage(result);
}

/**
 * @param {Board["engine"]} engine
 * @param {Document} doc
 * @param {string} file
 * @returns {Promise<Blob | string>} the file, or an error message
 */
async function requestExport(engine, doc, file) {
  const response = await engine.sendRequest({ type: "Export", document: doc, file });
  if (response.type === "ExportResponse") return new Blob([response.text], { type: response.media_type });
  return response.type === "ErrorResponse" ? response.reason : "";
}
