/** Stores the student's prediction for each lesson part, and whether its answer was revealed. */
/** @import { BoardStorage } from "../store/browser_storage.js" */
import { findElement, findElements } from "../../common/dom.js";

/** @typedef {{choice?: string, isDone?: boolean}} Progress */
/** @typedef {{getVote: () => string | null, isOpen: () => boolean, castVote: (choice: string) => void}} Poll */

export const PROGRESS_KEY = "lessons";

/**
 * @param {BoardStorage} storage
 * @returns {Record<string, Progress>} keyed by each part's path
 */
const readProgress = (storage) => storage.device.get(PROGRESS_KEY) ?? {};

/**
 * @param {ParentNode} root
 * @param {BoardStorage} storage
 */
export function renderProgress(root, storage) {
  const progress = readProgress(storage);
  for (const link of findElements(root, "[data-done-with]")) {
    const parts = link.dataset.doneWith?.split(" ") ?? [];
    link.classList.toggle(
      "gm-is-done",
      parts.every((part) => progress[part]?.isDone),
    );
  }
}

/**
 * The answer can be revealed only after a choice, which is then final. With `poll`, only after the poll closes.
 * @param {HTMLElement} root
 * @param {BoardStorage} storage
 * @param {Poll} [poll] stores the choice instead of `storage`
 * @returns {() => void} renders the stored state
 */
export function listenToPrediction(root, storage, poll) {
  const form = root.querySelector(".gm-predict");
  if (!(form instanceof HTMLFormElement)) return () => {};
  const part = form.dataset.part ?? "";
  const choices = /** @type {HTMLInputElement[]} */ (findElements(form, "input"));
  const [revealButton, answer] = [
    findElement(root, "[data-reveal]", HTMLButtonElement),
    findElement(root, ".gm-revealed", HTMLElement),
  ];

  function renderPrediction() {
    const progress = readProgress(storage)[part] ?? {};
    const choice = poll ? poll.getVote() : progress.choice;
    const isVoting = poll?.isOpen() ?? false;
    const isDone = Boolean(progress.isDone) && !isVoting;
    const disabled = poll ? !isVoting : isDone;
    for (const input of choices) Object.assign(input, { checked: input.value === choice, disabled });
    const chosen = choices.find((input) => input.checked);
    let stage = chosen || poll ? "chosen" : "unchosen";
    if (isVoting) stage = "voting";
    const verdict = chosen?.hasAttribute("data-right") ? "right" : "wrong";
    for (const hint of findElements(root, "[data-while]")) hint.hidden = isDone || hint.dataset.while !== stage;
    for (const element of findElements(root, "[data-verdict]"))
      element.hidden = !chosen || element.dataset.verdict !== verdict;
    Object.assign(revealButton, { hidden: isDone || isVoting, disabled: stage !== "chosen" });
    answer.hidden = !isDone;
    root.classList.toggle("gm-is-answered", isDone);
    root.classList.toggle("gm-awaits-prediction", !chosen && stage !== "chosen");
    for (const container of poll ? [] : [root, document]) renderProgress(container, storage);
  }

  /** @param {Progress} change */
  function saveProgress(change) {
    const progress = readProgress(storage);
    storage.device.set(PROGRESS_KEY, { ...progress, [part]: { ...progress[part], ...change } });
    renderPrediction();
  }

  form.onchange = ({ target }) => {
    const choice = /** @type {HTMLInputElement} */ (target).value;
    if (poll) poll.castVote(choice);
    else saveProgress({ choice });
  };
  revealButton.onclick = () => {
    saveProgress({ isDone: true });
    answer.focus();
  };
  renderPrediction();
  return renderPrediction;
}
