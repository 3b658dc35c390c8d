/** The subset of CanvasRenderingContext2D that `Plot` uses, writing SVG, so that export reuses the painting code. */

const NAMESPACE = "http://www.w3.org/2000/svg";
const XLINK_NAMESPACE = "http://www.w3.org/1999/xlink";
/** Control characters, lone surrogates and non-characters, which make an XML document malformed. */
const INVALID_XML_PATTERN = /[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;
/** @type {Record<string, string>} */
const ANCHORS = { left: "start", center: "middle", right: "end" };

/** @param {number[]} numbers */
const formatNumbers = (...numbers) => numbers.map((value) => Number(value.toFixed(2))).join(" ");

export class SvgContext {
  svg = document.createElementNS(NAMESPACE, "svg");
  fillStyle = "";
  strokeStyle = "";
  lineWidth = 1;
  globalAlpha = 1;
  font = "";
  textAlign = "center";
  /** @type {Element} */
  #group = this.svg;
  /** @type {Element[]} */
  #groupStack = [];
  #path = "";
  #clipCount = 0;
  /** @type {number[]} */
  #dashes = [];
  #scratchContext = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

  setTransform() {}

  clearRect() {}

  /**
   * @param {readonly number[]} viewBox left, top, width and height, in the units of the drawing commands
   * @param {number} width in pixels
   * @param {number} height
   */
  serializeSvg(viewBox, width, height) {
    this.svg.setAttribute("viewBox", formatNumbers(...viewBox));
    this.svg.setAttribute("width", formatNumbers(width));
    this.svg.setAttribute("height", formatNumbers(height));
    return new XMLSerializer().serializeToString(this.svg);
  }

  save() {
    this.#groupStack.push(this.#group);
  }

  restore() {
    this.#group = this.#groupStack.pop() ?? this.svg;
  }

  /** @param {number} angle */
  rotate(angle) {
    this.#group = this.#appendElement("g", { transform: `rotate(${formatNumbers((angle * 180) / Math.PI)})` });
  }

  /** @type {CanvasRenderingContext2D["translate"]} */
  translate(x, y) {
    this.#group = this.#appendElement("g", { transform: `translate(${formatNumbers(x, y)})` });
  }

  clip() {
    const id = `clip-${++this.#clipCount}`;
    this.#appendElement("clipPath", { id }).append(this.#appendElement("path", { d: this.#path }));
    this.#group = this.#appendElement("g", { "clip-path": `url(#${id})` });
  }

  beginPath() {
    this.#path = "";
  }

  closePath() {
    this.#path += "Z";
  }

  /** @type {CanvasRenderingContext2D["moveTo"]} */
  moveTo(x, y) {
    this.#path += `M${formatNumbers(x, y)}`;
  }

  /** @type {CanvasRenderingContext2D["lineTo"]} */
  lineTo(x, y) {
    this.#path += `${this.#path ? "L" : "M"}${formatNumbers(x, y)}`;
  }

  /** @type {CanvasRenderingContext2D["rect"]} */
  rect(x, y, width, height) {
    this.#path += `M${formatNumbers(x, y)}h${formatNumbers(width)}v${formatNumbers(height)}h${formatNumbers(-width)}Z`;
  }

  /** Supports only full circles. @type {CanvasRenderingContext2D["arc"]} */
  arc(x, y, radius) {
    this.ellipse(x, y, radius, radius, 0, 0, 0);
  }

  /** Supports only full ellipses. @type {CanvasRenderingContext2D["ellipse"]} */
  ellipse(x, y, radiusX, radiusY, rotation) {
    const [dx, dy] = [radiusX * Math.cos(rotation), radiusX * Math.sin(rotation)];
    const halfArc = `A${formatNumbers(radiusX, radiusY, (rotation * 180) / Math.PI)} 0 1 `;
    const [start, end] = [formatNumbers(x + dx, y + dy), formatNumbers(x - dx, y - dy)];
    this.#path += `M${start}${halfArc}${end}${halfArc}${start}`;
  }

  /** @param {number[]} dashes */
  setLineDash(dashes) {
    this.#dashes = dashes;
  }

  stroke() {
    this.#appendElement("path", {
      d: this.#path,
      fill: "none",
      ...this.#getStrokeAttributes(),
      "stroke-dasharray": this.#dashes.join(" "),
    });
  }

  fill() {
    this.#appendElement("path", {
      d: this.#path,
      fill: normalizeColour(this.fillStyle, this.#scratchContext),
      opacity: this.#formatOpacity(),
    });
  }

  /** @type {CanvasRenderingContext2D["fillRect"]} */
  fillRect(x, y, width, height) {
    this.beginPath();
    this.rect(x, y, width, height);
    this.fill();
  }

  /** @type {CanvasRenderingContext2D["fillText"]} */
  fillText(text, x, y) {
    this.#appendText(text, x, y, { fill: normalizeColour(this.fillStyle, this.#scratchContext) });
  }

  /** @type {CanvasRenderingContext2D["strokeText"]} */
  strokeText(text, x, y) {
    this.#appendText(text, x, y, { fill: "none", ...this.#getStrokeAttributes() });
  }

  /** @param {string} text */
  measureText(text) {
    this.#scratchContext.font = this.font;
    return this.#scratchContext.measureText(text);
  }

  /**
   * @param {HTMLCanvasElement} image
   * @param {number[]} box
   */
  drawImage(image, ...box) {
    const [x, y, width, height] = box.map((value) => formatNumbers(value));
    const element = this.#appendElement("image", { x, y, width, height, preserveAspectRatio: "none" });
    element.setAttributeNS(XLINK_NAMESPACE, "xlink:href", image.toDataURL()); // SVG 1.1 readers ignore a plain href
  }

  #formatOpacity() {
    return this.globalAlpha === 1 ? "" : formatNumbers(this.globalAlpha);
  }

  #getStrokeAttributes() {
    const stroke = normalizeColour(this.strokeStyle, this.#scratchContext);
    return {
      stroke,
      "stroke-width": formatNumbers(this.lineWidth),
      "stroke-linejoin": "bevel",
      opacity: this.#formatOpacity(),
    };
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {Record<string, string>} paint
   */
  #appendText(text, x, y, paint) {
    const [weight, size, ...family] = this.font.split(" ");
    const font = { "font-weight": weight, "font-size": size, "font-family": family.join(" ") };
    const position = {
      x: formatNumbers(x),
      y: formatNumbers(y + 0.33 * Number.parseFloat(size)),
      "text-anchor": ANCHORS[this.textAlign],
    };
    this.#appendElement("text", { ...position, ...font, ...paint }).textContent = text.replace(
      INVALID_XML_PATTERN,
      " ",
    );
  }

  /**
   * @param {string} name
   * @param {Record<string, string>} attributes empty values are omitted
   */
  #appendElement(name, attributes) {
    const element = this.#group.appendChild(document.createElementNS(NAMESPACE, name));
    for (const [key, value] of Object.entries(attributes)) if (value) element.setAttribute(key, value);
    return element;
  }
}

/**
 * Convert `colour` to hex or rgb(), because presentation software does not parse color-mix().
 * @param {string} colour
 * @param {CanvasRenderingContext2D} scratch
 */
function normalizeColour(colour, scratch) {
  if (colour.startsWith("#")) return colour;
  scratch.fillStyle = colour;
  const channels = /^color\(srgb (\S+) (\S+) ([^ )]+)/.exec(String(scratch.fillStyle))?.slice(1);
  return channels ? `rgb(${channels.map((channel) => Math.round(255 * Number(channel)))})` : String(scratch.fillStyle);
}
