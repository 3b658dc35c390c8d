/** DOM helpers. */

const OBJECT_URL_LIFETIME_MS = 60_000;
const TEXT_FIELD_SELECTOR = "textarea, input:not([type]), input[type=text], input[type=number]";

/**
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function findElement(root, selector, type) {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`No ${type.name} matches the selector "${selector}".`);
  return element;
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export function findElements(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const renderedHtml = new WeakMap();
const template = document.createElement("template");

/**
 * Patch only the nodes that differ from `html`, which preserves selections and limits layout work.
 * @param {Element} element
 * @param {string} html
 */
export function setHtml(element, html) {
  if (renderedHtml.get(element) === html) return;
  renderedHtml.set(element, html);
  template.innerHTML = html;
  morphChildren(element, template.content);
}

/**
 * @param {Node} current
 * @param {Node} target
 */
function morphChildren(current, target) {
  alignFocusedField(current, target);
  const targetNodes = [...target.childNodes];
  targetNodes.forEach((node, index) => {
    const currentNode = current.childNodes[index];
    if (!currentNode) current.appendChild(node);
    else if (currentNode.isEqualNode(node)) return;
    else if (currentNode instanceof Text && node instanceof Text) currentNode.data = node.data;
    else if (currentNode instanceof Element && node instanceof Element && hasSameIdentity(currentNode, node))
      morphElement(currentNode, node);
    else currentNode.replaceWith(node);
  });
  while (current.childNodes.length > targetNodes.length) current.lastChild?.remove();
}

/**
 * Whether `node` is a text or number field that has the focus. No update may change its text or its selection.
 * @param {Node | null} node
 * @returns {node is HTMLInputElement | HTMLTextAreaElement}
 */
export function isFocusedField(node) {
  return node instanceof Element && node === document.activeElement && node.matches(TEXT_FIELD_SELECTOR);
}

/**
 * Add or remove siblings before the child that holds the focused field, so that it is updated and not replaced.
 * @param {Node} current
 * @param {Node} target
 */
function alignFocusedField(current, target) {
  const field = document.activeElement;
  if (!current.contains(field) || !isFocusedField(field)) return;
  const container = [...current.childNodes].find((child) => child.contains(field));
  const targetIndex = [...target.childNodes].findIndex(
    (child) =>
      child instanceof Element &&
      [child, ...findElements(child, TEXT_FIELD_SELECTOR)].some((each) => hasSameIdentity(field, each)),
  );
  if (!container || targetIndex < 0) return;
  const shift = targetIndex - [...current.childNodes].indexOf(container);
  for (let count = 0; count < Math.abs(shift); count++) {
    if (shift > 0) container.before("");
    else container.previousSibling?.remove();
  }
}

/**
 * @param {Element} current
 * @param {Element} target
 */
function hasSameIdentity(current, target) {
  const identityAttributes = ["name", "type", "data-fold", "data-keep"];
  return (
    current.tagName === target.tagName &&
    identityAttributes.every((name) => current.getAttribute(name) === target.getAttribute(name))
  );
}

/**
 * An open `<details>` stays open. An element with `data-keep` is managed by other code, and is skipped.
 * @param {Element} current
 * @param {Element} target
 */
function morphElement(current, target) {
  if (current.hasAttribute("data-keep")) return;
  if (isFocusedField(current)) freezeUntilBlur(current);
  for (const name of current.getAttributeNames()) {
    if (name !== "open" && !target.hasAttribute(name)) current.removeAttribute(name);
  }
  for (const { name, value } of target.attributes) {
    if (current.getAttribute(name) !== value) current.setAttribute(name, value);
  }
  morphChildren(current, target);
}

/**
 * Detach a focused field's text from its default value until it loses the focus.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
function freezeUntilBlur(field) {
  const text = field.value;
  // Any assignment sets the dirty flag, and an equal one leaves the selection as it is.
  if (text === field.defaultValue) field.value = text;
  field.onblur = () => {
    if (field.value === text) field.value = field.defaultValue;
    field.onblur = null;
  };
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function downloadBlob(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), OBJECT_URL_LIFETIME_MS);
}
