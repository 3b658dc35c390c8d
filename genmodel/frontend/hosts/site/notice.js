/**
 * Shows a status message at the bottom of the viewport.
 * @param {...(string | Node)} content
 */
export function createNotice(...content) {
  const element = Object.assign(document.createElement("div"), { className: "gm-root gm-site-notice" });
  const label = Object.assign(document.createElement("label"), { className: "gm-progress", role: "status" });
  label.append(...content);
  document.body.appendChild(element).append(label);
  return { element, setText: (/** @type {string} */ text) => label.replaceChildren(text) };
}
