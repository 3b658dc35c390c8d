/** Copies the user's playground points to a lesson or a class's board. */
/** @import { Document } from "../../common/schema.js" */
/** @import { Board } from "../board.js" */
/** @import { State } from "../store/store.js" */
import { assignRandomSeed } from "../store/autosave.js";
import { computeBoundingView, filterPoints } from "../store/points.js";

/**
 * Copy the points of the user's playground to `board`, as one undo step.
 * @param {State} playgroundState
 * @param {Board} board
 */
export function loadOwnPoints(playgroundState, board) {
  const { spec } = board;
  if (spec.is_playground) return board.loadPoints(playgroundState.doc);
  const drawnIndices = findDrawnClasses(playgroundState.doc);
  const classIndices = selectClasses(playgroundState.doc, drawnIndices, spec.max_classes);
  board.loadDocument(assignRandomSeed(copyForLesson(playgroundState, classIndices, board), spec));
  const notice = describeClassChanges(playgroundState.doc, drawnIndices, classIndices, board);
  if (notice) board.showNotice(notice, { isPersistent: true });
}

/** @param {State} state */
export function getRevisionId({ drawing }) {
  return drawing.revision ?? drawing.slot.id;
}

/**
 * Return the indices of the classes that have training points.
 * @param {Document} doc
 */
function findDrawnClasses({ classes, points }) {
  const labels = new Set(points.labels.filter((_, i) => !points.held_out[i]));
  return [...classes.keys()].filter((k) => labels.has(k));
}

/**
 * Return at most `maxCount` class indices in ascending order, preferring `drawnIndices` to empty classes.
 * @param {Document} doc
 * @param {number[]} drawnIndices
 * @param {number} maxCount
 */
function selectClasses({ classes }, drawnIndices, maxCount) {
  return [...new Set([...drawnIndices, ...classes.keys()])].slice(0, maxCount).sort((a, b) => a - b);
}

/**
 * Return the names of the classes `classIndices`. A default name is a colour, so it follows the class's new index.
 * @param {Document} doc
 * @param {number[]} classIndices
 * @param {string[]} defaultNames
 */
function getClassNames(doc, classIndices, defaultNames) {
  const names = classIndices.map((k) => doc.classes[k]);
  const newNames = classIndices.map((k, index) =>
    names[index] === defaultNames[k] ? defaultNames[index] : names[index],
  );
  return doc.source.file === null && new Set(newNames).size === names.length ? newNames : names;
}

/**
 * Return a notice of the drawn classes that the lesson omits or recolours, or "" if there are none.
 * @param {Document} doc
 * @param {number[]} drawnIndices
 * @param {number[]} classIndices
 * @param {Board} board
 */
function describeClassChanges(doc, drawnIndices, classIndices, board) {
  const template = board.root.querySelector("template.gm-class-notices");
  if (!(template instanceof HTMLTemplateElement)) return "";
  const { omitted = "", recoloured = "" } = template.dataset;
  const sentences = drawnIndices.flatMap((k) => {
    const index = classIndices.indexOf(k);
    if (index === k) return [];
    const colour = board.spec.messages.names[board.spec.class_names[index]];
    const message = index === -1 ? omitted : recoloured.replace("{colour}", colour);
    return message.replace("{name}", () => board.getDisplayName(doc.classes[k]));
  });
  return sentences.join(" ");
}

/**
 * @param {State} playgroundState
 * @param {number[]} classIndices the classes to copy, which are relabelled from 0
 * @param {Board} board
 */
function copyForLesson(playgroundState, classIndices, { spec }) {
  const { doc } = playgroundState;
  const classes = getClassNames(doc, classIndices, spec.class_names);
  const kept = filterPoints(doc.points, (i) => !doc.points.held_out[i] && classIndices.includes(doc.points.labels[i]));
  const points = { ...kept, labels: kept.labels.map((k) => classIndices.indexOf(k)) };
  const home = computeBoundingView({ ...doc, home: doc.view });
  const source = {
    ...spec.blank_document.source,
    preset: doc.source.preset,
    file: doc.source.file,
    copy_of: getRevisionId(playgroundState),
  };
  return {
    ...doc,
    scene: spec.blank_document.scene,
    classes,
    points,
    home,
    view: home,
    settings: {},
    source,
    activity: null,
  };
}
