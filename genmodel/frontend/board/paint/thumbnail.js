/** @import { Document, Appearance } from "../../common/schema.js" */
import { computeBoundingView } from "../store/points.js";
import { Viewport } from "./viewport.js";

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const AREA = { left: 0, top: 0, width: 70, height: 50 };
const MAX_DOT_COUNT = 150;

/**
 * Return a small SVG scatter plot of the points of `doc`.
 * @param {Document} doc
 * @param {Appearance} appearance
 */
export function createThumbnail(doc, appearance) {
  const viewport = new Viewport(computeBoundingView(doc), AREA, doc.common_unit);
  const { x, y, labels } = doc.points;
  const svg = document.createElementNS(SVG_NAMESPACE, "svg");
  svg.setAttribute("viewBox", `0 0 ${AREA.width} ${AREA.height}`);
  svg.setAttribute("class", "gm-thumbnail");
  svg.ariaHidden = "true";
  for (const [k, { colour }] of appearance.classes.entries()) {
    const classIndices = [...labels.keys()].filter((i) => labels[i] === k);
    const stride = Math.ceil((classIndices.length * doc.classes.length) / MAX_DOT_COUNT);
    const sampledIndices = classIndices.filter((_, rank) => rank % stride === 0);
    if (!sampledIndices.length) continue;
    const dots = svg.appendChild(document.createElementNS(SVG_NAMESPACE, "path"));
    dots.setAttribute("class", `gm-${colour}`);
    dots.setAttribute(
      "d",
      sampledIndices
        .map((i) => `M${viewport.toScreenX(x[i]).toFixed(1)} ${viewport.toScreenY(y[i]).toFixed(1)}h0`)
        .join(""),
    );
  }
  return svg;
}
