/** All saved drawings as one JSON file. Restoring one only adds drawings, and adds none if any is invalid. */
/** @import { Board } from "../board.js" */
/** @import { SavedDrawing } from "./saved_drawings.js" */
import { selectSharedFields } from "./link.js";

const FORMAT = "genmodel-drawings";
const FORMAT_VERSION = 1;
const MAX_TEXT_LENGTH = 200;

export const BACKUP_FILE_NAME = `${FORMAT}.json`;

/** Its message is for the user. */
export class BackupError extends Error {}

/** @param {SavedDrawing[]} savedDrawings */
export function createBackup(savedDrawings) {
  const drawings = savedDrawings.map(({ id, revision, name, time, document }) => ({
    id,
    revision,
    name: name || document.source.file || "", // as the list shows it
    time,
    document: selectSharedFields(document),
  }));
  const json = JSON.stringify({ format: FORMAT, version: FORMAT_VERSION, drawings });
  return new Blob([json], { type: "application/json" });
}

/**
 * The engine validates each document, and migrates one of an earlier version.
 * @param {File} file
 * @param {Board} board
 * @returns {Promise<SavedDrawing[]>}
 * @throws {BackupError}
 */
export async function readBackup(file, { engine, spec: { messages, limits } }) {
  if (file.size > limits.backup_bytes) throw new BackupError(messages.backup_too_large);
  const backup = await new Response(file).json().catch(() => null);
  if (backup?.format !== FORMAT) throw new BackupError(messages.backup_invalid);
  if (backup.version > FORMAT_VERSION) throw new BackupError(messages.backup_newer);
  if (!Array.isArray(backup.drawings) || !backup.drawings.every(isValidRecord))
    throw new BackupError(messages.backup_invalid);

  const drawings = [];
  for (const { id, revision, name, time, document } of backup.drawings) {
    const request = /** @type {const} */ ({ type: "OpenStored", stored: document ?? null });
    const isTooLarge = new Blob([JSON.stringify(request)]).size > limits.document_bytes;
    const response = isTooLarge ? null : await engine.sendRequest(request);
    if (response?.type !== "DocumentResponse" || response.document.scene !== "playground") {
      const isNewer = response?.type === "ErrorResponse" && response.reason === messages.backup_newer;
      throw new BackupError(isNewer ? messages.backup_newer : messages.backup_invalid);
    }
    drawings.push({ id, revision, name, time, document: response.document });
  }
  return drawings;
}

/** @param {any} record */
function isValidRecord(record) {
  const texts = [record?.id, record?.name, record?.revision ?? ""];
  const areTextsValid = texts.every((text) => typeof text === "string" && text.length <= MAX_TEXT_LENGTH);
  return areTextsValid && Number.isFinite(record.time);
}
