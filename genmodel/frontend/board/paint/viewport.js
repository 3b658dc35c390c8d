/** Conversions between data coordinates and screen coordinates. */

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number, number]} Box left, right, bottom, top */
/** @typedef {{left: number, top: number, width: number, height: number}} Area */

const [MAX_ZOOM, MIN_ZOOM] = [1000, 1 / 100];

/** With subplots, it describes the first, and every other is a translation of it. */
export class Viewport {
  /** Each subplot's screen offset from `area`. A single plot has only the first. @type {Point[]} */
  offsets = [[0, 0]];
  /** The height reserved for the legend, at the top of the canvas. */
  legendHeight = 0;
  /** Shrinks the markers of a small subplot. */
  markerScale = 1;

  /**
   * @param {Box} view the minimum visible range
   * @param {Area} area
   * @param {boolean} hasEqualScales widen `view` until both axes have the same scale
   */
  constructor([left, right, bottom, top], area, hasEqualScales) {
    this.area = area;
    /** @type {Point} */
    this.centre = [(left + right) / 2, (bottom + top) / 2];
    const unitsPerPixelX = (right - left) / area.width;
    const unitsPerPixelY = (top - bottom) / area.height;
    /** The size of one pixel, in data units. @type {Point} */
    this.unitsPerPixel = hasEqualScales
      ? [Math.max(unitsPerPixelX, unitsPerPixelY), Math.max(unitsPerPixelX, unitsPerPixelY)]
      : [unitsPerPixelX, unitsPerPixelY];
  }

  /** @returns {Box} */
  get visible() {
    const { left, top, width, height } = this.area;
    const [x0, y0] = this.toData([left, top + height]);
    const [x1, y1] = this.toData([left + width, top]);
    return [x0, x1, y0, y1];
  }

  /**
   * Return a viewport for each subplot, or one for a single plot.
   * @returns {Viewport[]}
   */
  listSubplotViewports() {
    return this.offsets.map(([du, dv]) => {
      const area = { ...this.area, left: this.area.left + du, top: this.area.top + dv };
      return Object.assign(new Viewport(this.visible, area, false), { ...this, area, offsets: [[0, 0]] });
    });
  }

  /**
   * Return the index of the subplot whose centre is nearest to `position`.
   * @param {Point} position
   */
  findSubplotIndex([u, v]) {
    const [centreU, centreV] = this.toScreen(this.centre);
    const distances = this.offsets.map(([du, dv]) => Math.hypot(centreU + du - u, centreV + dv - v));
    return distances.indexOf(Math.min(...distances));
  }

  /** @param {number} x */
  toScreenX(x) {
    return this.area.left + this.area.width / 2 + (x - this.centre[0]) / this.unitsPerPixel[0];
  }

  /** @param {number} y */
  toScreenY(y) {
    return this.area.top + this.area.height / 2 - (y - this.centre[1]) / this.unitsPerPixel[1];
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  toScreen([x, y]) {
    return [this.toScreenX(x), this.toScreenY(y)];
  }

  /**
   * @param {Point} position
   * @returns {Point}
   */
  toData([u, v]) {
    const { left, top, width, height } = this.area;
    return [
      this.centre[0] + (u - left - width / 2) * this.unitsPerPixel[0],
      this.centre[1] - (v - top - height / 2) * this.unitsPerPixel[1],
    ];
  }

  /**
   * Round `point` to the decimal precision of one pixel, which keeps files and links short.
   * @param {Point} point
   */
  roundToPixel(point) {
    const roundCoordinate = (/** @type {number} */ value, /** @type {number} */ axis) => {
      const power = Math.floor(Math.log10(this.unitsPerPixel[axis]));
      return Number(`${Math.round(value / 10 ** power)}e${power}`);
    };
    return /** @type {Point} */ (point.map(roundCoordinate));
  }

  /**
   * Return the nearest position inside the plot area.
   * @param {Point} position
   * @returns {Point}
   */
  clampPosition([u, v]) {
    const { left, top, width, height } = this.area;
    return [Math.min(Math.max(u, left), left + width), Math.min(Math.max(v, top), top + height)];
  }

  /** @param {Point} position */
  containsPosition([u, v]) {
    const { left, top, width, height } = this.area;
    return u >= left && u <= left + width && v >= top && v <= top + height;
  }
}

/**
 * Magnify `view` by `factor` about `from`, and move `from` to `to`. `factor` is ignored past a zoom or precision limit.
 * @param {Box} view
 * @param {Box} home
 * @param {number} factor
 * @param {Point} from
 * @param {Point} to
 * @returns {Box}
 */
export function zoomView(view, home, factor, from, to = from) {
  const totalZoom = ((home[1] - home[0]) / (view[1] - view[0])) * factor;
  const exceedsPrecision = [0, 2].some((i) => (view[i + 1] - view[i]) / factor < 1e-12 * Math.abs(view[i]));
  const exceedsLimit = factor > 1 ? totalZoom > MAX_ZOOM || exceedsPrecision : totalZoom < MIN_ZOOM;
  const scale = exceedsLimit ? 1 : factor;
  const transformEdge = (/** @type {number} */ edge, /** @type {number} */ axis) =>
    from[axis] + (edge - to[axis]) / scale;
  const [left, right, bottom, top] = view;
  return [transformEdge(left, 0), transformEdge(right, 0), transformEdge(bottom, 1), transformEdge(top, 1)];
}

/**
 * @param {number[]} position
 * @param {number[]} start
 * @param {number[]} end
 */
export function computeSegmentDistance([x, y], [x0, y0], [x1, y1]) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const t = Math.max(0, Math.min(1, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1)));
  return Math.hypot(x - x0 - t * dx, y - y0 - t * dy);
}
