// Inlined after check_browser.js in the app. Streamlit's script uses both of these features as it loads.
{
  // Iterator.prototype.toArray came in Safari 18.4, Chrome 122 and Firefox 131.
  const iteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
  if (!iteratorPrototype.toArray) {
    Object.defineProperty(iteratorPrototype, "toArray", {
      configurable: true,
      writable: true,
      value() {
        return Array.from(this);
      },
    });
  }

  // The regex v flag came in Safari 17 and Chrome 112, and has no small polyfill.
  const warning = document.getElementById("gm-browser-warning");
  if (warning && !("unicodeSets" in RegExp.prototype)) warning.hidden = false;
}
