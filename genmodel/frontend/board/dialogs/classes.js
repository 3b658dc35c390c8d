/** The dialog that adds, renames and removes classes. Each change is one undo step. */
/** @import { Board } from "../board.js" */
/** @import { InputController } from "../input/input_controller.js" */
/** @import { Points } from "../../common/schema.js" */
import { findElement, findElements } from "../../common/dom.js";
import { filterPoints } from "../store/points.js";
import { openDialog } from "./dialog.js";

const CLASS_INDEPENDENT_SETTINGS = ["holdout", "probe"];

/**
 * @param {Board} board
 * @param {InputController} controller
 */
export function showClassesDialog(board, controller) {
  const { store, spec } = board;
  const dialog = openDialog(board.root, "classes");
  const [rows, addButton] = [findElements(dialog, "li"), findElement(dialog, "[data-add]", HTMLButtonElement)];

  function renderRows() {
    const { classes } = store.doc;
    rows.forEach((row, k) => {
      row.hidden = k >= classes.length;
      findElement(row, "input", HTMLInputElement).value = board.getDisplayName(classes[k] ?? "");
      findElement(row, "[data-remove]", HTMLButtonElement).disabled = classes.length <= 2;
    });
    addButton.disabled = classes.length >= spec.max_classes;
  }

  /**
   * @param {string[]} classes
   * @param {Points} points
   */
  function updateClasses(classes, points = store.doc.points) {
    const { settings } = store.doc;
    // Priors and thresholds depend on the set of classes, so they are reset.
    const defaultSettings = spec.data_settings
      .filter((name) => !CLASS_INDEPENDENT_SETTINGS.includes(name))
      .map((name) => [name, spec.blank_document.settings[name]]);
    const isRenaming = classes.length === store.doc.classes.length;
    store.setClasses({
      classes,
      points,
      settings: isRenaming ? settings : { ...settings, ...Object.fromEntries(defaultSettings) },
    });
    controller.endStroke();
    renderRows();
  }

  rows.forEach((row, k) => {
    const name = findElement(row, "input", HTMLInputElement);
    name.onchange = () => {
      const { classes } = store.doc;
      const newName = name.value.trim();
      const isTaken = classes.some((other, j) => j !== k && [other, board.getDisplayName(other)].includes(newName));
      name.setCustomValidity(!newName || isTaken ? spec.messages.name_taken : "");
      if (name.reportValidity()) updateClasses(classes.with(k, newName));
    };
    findElement(row, "[data-remove]", HTMLElement).onclick = () => {
      const { classes, points } = store.doc;
      const remaining = filterPoints(points, (i) => points.labels[i] !== k);
      // Default names are colours, so they shift with the class index.
      const names = classes
        .map((each, j) => (j > k && each === spec.class_names[j] ? spec.class_names[j - 1] : each))
        .toSpliced(k, 1);
      const uniqueNames = new Set(names).size === names.length ? names : classes.toSpliced(k, 1);
      updateClasses(uniqueNames, {
        ...remaining,
        labels: remaining.labels.map((label) => (label > k ? label - 1 : label)),
      });
    };
  });
  addButton.onclick = () => {
    const { classes } = store.doc;
    const name = [spec.class_names[classes.length], ...spec.class_names].find((each) => !classes.includes(each)) ?? "";
    controller.selectClass(classes.length);
    updateClasses([...classes, name]);
  };
  renderRows();
}
