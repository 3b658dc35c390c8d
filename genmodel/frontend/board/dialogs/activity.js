/** The dialog that creates an activity's link from the document and a form. */
/** @import { Board } from "../board.js" */
/** @import { Host } from "../mount.js" */
/** @import { Activity, Document, Goal } from "../../common/schema.js" */
import { findElement, findElements } from "../../common/dom.js";
import { createLatestFragmentEncoder, createLink } from "../store/link.js";
import { generateId } from "../store/store.js";
import { openDialog, setCopyField, setEmbedSnippet } from "./dialog.js";

/**
 * @param {Board} board
 * @param {Host} host
 * @param {Document} doc
 */
export function showActivityDialog({ root, spec }, host, doc) {
  const dialog = openDialog(root, "activity");
  const form = findElement(dialog, "form", HTMLFormElement);
  for (const link of findElements(dialog, "[data-fragment]")) {
    link.setAttribute("href", createLink(host.links?.playground, link.dataset.fragment ?? ""));
  }
  const encodeLatestFragment = createLatestFragmentEncoder();

  async function renderLink() {
    showGoalFields(form);
    const activity = parseActivity(new FormData(form));
    constrainGoalFields(form, activity);
    const isValid = form.checkValidity();
    const fragment = await encodeLatestFragment(createStartDocument(doc, activity, spec.is_playground));
    if (fragment === null) return;
    const { page } = host.links ?? {};
    setCopyField(dialog, isValid ? createLink(page, fragment) : "", spec.messages.copied);
    setEmbedSnippet(
      findElement(dialog, "[data-snippet]", HTMLElement),
      page,
      isValid ? fragment : "",
      spec.messages.copied,
    );
    Object.assign(findElement(dialog, "[data-try]", HTMLAnchorElement), { href: `#${fragment}`, hidden: !isValid });
  }
  form.oninput = renderLink;
  form.onchange = () => form.reportValidity();
  form.onsubmit = (event) => event.preventDefault();
  renderLink();
}

/**
 * Hidden fields are also disabled, so that they cannot invalidate the form.
 * @param {HTMLFormElement} form
 */
function showGoalFields(form) {
  const kind = String(new FormData(form).get("goal"));
  for (const element of findElements(form, "[data-for-goals]")) {
    element.hidden = !element.dataset.forGoals?.split(" ").includes(kind);
    element.toggleAttribute("disabled", element.hidden);
  }
}

/**
 * Set the validity constraints that reject unreachable goals.
 * @param {HTMLFormElement} form
 * @param {Activity} activity
 */
function constrainGoalFields(form, { goal }) {
  const [loser, sample] = ["loser", "own_sample"].map((name) => form.elements.namedItem(name));
  if (loser instanceof HTMLSelectElement) {
    const isSameModel = goal?.kind === "beats" && goal.winner === goal.loser;
    loser.setCustomValidity(isSameModel ? (loser.dataset.ifSame ?? "") : "");
  }
  if (sample instanceof HTMLInputElement) sample.min = (goal ? sample.dataset.minForGoal : sample.dataset.min) ?? "";
}

/**
 * @param {FormData} form
 * @returns {Activity["regions"]}
 */
function parseRegions(form) {
  const entries = [...form].filter(([name, value]) => name.startsWith("region.") && value);
  return Object.fromEntries(
    entries.map(([name, value]) => [name.split(".")[1], value === "locked" ? value : "hidden"]),
  );
}

/**
 * @param {Document} doc
 * @param {Activity} activity
 * @param {boolean} isPlayground
 * @returns {Document}
 */
export function createStartDocument(doc, activity, isPlayground) {
  // In a lesson, the data buttons would discard the activity.
  const regions = isPlayground ? activity.regions : { ...activity.regions, data: /** @type {const} */ ("hidden") };
  const { line_start, line_end, ...settings } = doc.settings;
  return {
    ...doc,
    settings,
    source: { ...doc.source, copy_of: null },
    activity: { ...activity, regions, preset: doc.source.preset },
  };
}

/**
 * Each call generates a new id, so work on an edited activity is stored separately.
 * @param {FormData} form
 * @returns {Activity}
 */
export function parseActivity(form) {
  const [kind, percent, winner, loser] = ["goal", "percent", "winner", "loser"].map(
    (name) => form.get(name) ?? undefined,
  );
  const goal = /** @type {Goal} */ ({ kind, percent: percent && Number(percent), winner, loser });
  return {
    id: generateId(),
    question: String(form.get("question") ?? "").trim(),
    regions: parseRegions(form),
    goal: kind ? goal : null,
    own_sample: Number(form.get("own_sample")) || null,
    preset: null,
    is_started: false,
    student: "",
  };
}
