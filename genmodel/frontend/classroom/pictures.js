/** Paints students' boards on the wall's canvases, in batches limited to `PAINT_BUDGET_MS` per animation frame. */
/** @import { Appearance, Picture } from "../common/schema.js" */

import { readTheme } from "../board/paint/canvas.js";
import { Plot } from "../board/paint/plot.js";
import { findElements } from "../common/dom.js";

const THUMBNAIL_SIZE = { width: 360, height: 270 };
const ASPECT_RATIO = THUMBNAIL_SIZE.width / THUMBNAIL_SIZE.height;
const PAINT_BUDGET_MS = 6;

export class Pictures {
  /** By each canvas's name. @type {Record<string, Picture>} */
  #pictures = {};
  /** @type {WeakMap<Element, Picture>} */
  #painted = new WeakMap();
  #isPaintScheduled = false;
  #root;
  #appearance;
  #thumbnailPlot;

  /**
   * @param {HTMLElement} root
   * @param {Appearance} appearance
   */
  constructor(root, appearance) {
    this.#root = root;
    this.#appearance = appearance;
    this.#thumbnailPlot = Object.assign(new Plot(document.createElement("canvas"), appearance, false), {
      size: THUMBNAIL_SIZE,
    });
  }

  /** @param {Record<string, Picture>} changed */
  updatePictures(changed) {
    Object.assign(this.#pictures, changed);
    if (this.#isPaintScheduled) return;
    this.#isPaintScheduled = true;
    requestAnimationFrame(() => this.#paintBatch());
  }

  /** After a change of size or of theme. */
  repaintAll() {
    this.#painted = new WeakMap();
    this.updatePictures({});
  }

  #paintBatch() {
    const [theme, deadline] = [readTheme(this.#root, this.#appearance), performance.now() + PAINT_BUDGET_MS];
    this.#isPaintScheduled = false;
    for (const canvas of /** @type {HTMLCanvasElement[]} */ (findElements(this.#root, "canvas[data-picture]"))) {
      const picture = this.#pictures[canvas.dataset.picture ?? ""];
      if (!picture || this.#painted.get(canvas) === picture) continue;
      const isLarge = canvas.dataset.picture === "large";
      const plot = isLarge ? new Plot(canvas, this.#appearance, true) : this.#thumbnailPlot;
      if (isLarge) plot.measureSize();
      else plot.scale = canvas.width / THUMBNAIL_SIZE.width;
      const viewport = plot.createViewport(picture.view, false, picture.frame, ASPECT_RATIO);
      plot.paintFrame(picture, viewport, picture.frame, theme);
      if (!isLarge) canvas.getContext("2d")?.drawImage(plot.canvas.element, 0, 0);
      this.#painted.set(canvas, picture);
      if (performance.now() > deadline) return this.updatePictures({});
    }
  }
}
