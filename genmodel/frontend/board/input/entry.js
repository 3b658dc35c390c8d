/** A number field that accepts textbook notation: 0.5, 0,5, 1/2, ½ or −3. */

const DECIMAL_PATTERN = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const THOUSANDS_PATTERN = /^([-+]?[1-9]\d*),(000)$/;
const AMBIGUOUS_PATTERNS = [
  /\p{Nd}\p{No}|\p{No}\p{Nd}/u, // 1½ and 10², which would become 11/2 and 102
  /(?<!\d)[1-9]\d{0,2}[,，](?!000)\d{3}(?!\d)/, // 1,500
];
const MAX_MAGNITUDE = 1e50;
/** A valid number is applied after this delay, so that the results follow the field without Enter. */
const DEBOUNCE_MS = 500;

/** @param {number | null} value */
export function formatEntry(value) {
  return value === null ? "" : String(Number(value.toPrecision(6)));
}

/**
 * @param {HTMLInputElement} input
 * @param {number | null} value
 */
export function setEntryValue(input, value) {
  if (input.value === formatEntry(value)) return;
  input.value = formatEntry(value);
  input.setCustomValidity("");
}

/**
 * @param {HTMLInputElement} input may be left blank if it has a placeholder
 * @param {{get: () => number | null, set: (value: number | null) => void, onBlur: () => void}} setting
 * @param {string} errorMessage
 */
export function listenToEntry(input, { get, set, onBlur }, errorMessage) {
  let debounceTimer = 0;
  input.onfocus = () => {
    // The previous field may have changed this setting since the last paint, as Σ[1,2] changes Σ[2,1].
    if (input.validity.valid) setEntryValue(input, get());
    input.select();
  };
  input.onblur = () => {
    if (debounceTimer) applyText(); // no change event fires if the text was edited back to what it was
    onBlur();
  };

  /** @returns {boolean} whether the text is valid */
  function applyText() {
    clearTimeout(debounceTimer);
    debounceTimer = 0;
    const isBlank = input.value.trim() === "" && input.placeholder !== "";
    const value = isBlank ? null : parseNumber(input.value);
    const isValid = value === null || Math.abs(value) <= MAX_MAGNITUDE;
    if (isValid && value !== get()) set(value);
    return isValid;
  }

  input.oninput = () => {
    input.setCustomValidity("");
    clearTimeout(debounceTimer);
    debounceTimer = setTimeout(applyText, DEBOUNCE_MS);
  };
  input.onchange = () => {
    input.setCustomValidity(applyText() ? "" : errorMessage);
    input.reportValidity();
  };
}

/** @param {string} text */
function parseNumber(text) {
  if (AMBIGUOUS_PATTERNS.some((pattern) => pattern.test(text))) return Number.NaN;
  const parts = text.normalize("NFKC").replaceAll("−", "-").split(/[/⁄]/);
  const [numerator, denominator = 1] = parts.map((part) => {
    const normalized = part.trim().replace(THOUSANDS_PATTERN, "$1$2").replace(",", ".");
    return DECIMAL_PATTERN.test(normalized) ? Number(normalized) : Number.NaN;
  });
  return parts.length > 2 ? Number.NaN : numerator / denominator;
}
