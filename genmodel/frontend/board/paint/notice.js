const NOTICE_DURATION_MS = 9000;

/**
 * Return a function that shows `text` in `element`, or hides it if `text` is empty. It expires unless `isPersistent`.
 * @param {HTMLElement} element
 */
export function createNoticePresenter(element) {
  let timer = 0;
  /** @param {string} text */
  return function showNotice(text, { isPersistent = false } = {}) {
    element.textContent = text;
    element.hidden = !text;
    clearTimeout(timer);
    if (text && !isPersistent) timer = setTimeout(() => showNotice(""), NOTICE_DURATION_MS);
  };
}
