/** @import { JsonStore } from "../../board/store/browser_storage.js" */

/**
 * Return the first available language from the URL, the stored choice and the browser's preferences.
 * @param {JsonStore} device
 */
export function selectLanguage(device) {
  const available = document.documentElement.dataset.languages?.split(" ") ?? [];
  const urlLanguage = new URLSearchParams(location.search).get("lang");
  const preferred = [urlLanguage, device.get("language"), ...navigator.languages].flatMap(expandLanguageTag);
  const language = preferred.find((tag) => available.includes(tag)) ?? available[0];
  if (urlLanguage) device.set("language", language);
  return language;
}

/** Expand zh-TW to zh-Hant and zh, or en-GB to en-Latn and en. @param {string | null} tag */
function expandLanguageTag(tag) {
  try {
    const { language, script } = new Intl.Locale(tag ?? "").maximize();
    return [`${language}-${script}`, language];
  } catch {
    return [];
  }
}
