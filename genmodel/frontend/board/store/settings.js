/** Access to settings by name. A dotted name such as "means.0.1" indexes nested arrays. */
/** @import { Document } from "../../common/schema.js" */
/** @typedef {Document["settings"]} Settings */

/**
 * @param {Settings} settings
 * @param {string} name
 * @returns {any}
 */
export function getSetting(settings, name) {
  return name.split(".").reduce((/** @type {any} */ part, key) => part?.[key], settings);
}

/**
 * Return the changes that set `name` to `value`, and clear the settings that are mutually exclusive with it.
 * @param {Settings} settings
 * @param {string} name
 * @param {unknown} value
 * @param {string[][]} alternatives
 * @returns {Settings}
 */
export function computeSettingChanges(settings, name, value, alternatives) {
  const [rootName, ...path] = name.split(".");
  const exclusiveGroups = alternatives.some((group) => group.includes(rootName)) ? alternatives : [];
  const cleared = exclusiveGroups.filter((group) => !group.includes(rootName)).flat();
  return {
    ...Object.fromEntries(cleared.map((other) => [other, null])),
    [rootName]: replaceAtPath(settings[rootName], path, value),
  };
}

/**
 * @param {any} array
 * @param {string[]} path
 * @param {unknown} value
 * @returns {unknown}
 */
function replaceAtPath(array, [index, ...rest], value) {
  return index === undefined ? value : array.with(Number(index), replaceAtPath(array[index], rest, value));
}

/**
 * @param {Document} doc
 * @param {Document} blank the scene's blank document, which has every setting
 * @returns {Document}
 */
export function applyDefaultSettings(doc, blank) {
  return { ...doc, settings: { ...blank.settings, ...doc.settings } };
}

/**
 * @param {unknown} first a JSON value
 * @param {unknown} second
 */
export function isSameValue(first, second) {
  return first === second || JSON.stringify(first) === JSON.stringify(second);
}
