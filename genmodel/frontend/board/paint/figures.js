/** Renders Plotly figures from their JSON. Plotly is large, so it is loaded on first use. */

import { findElements } from "../../common/dom.js";
import { assets } from "../assets.js";
import { listenToFigureClicks } from "../input/figure_clicks.js";

const RETRY_DELAY_MS = 3000;

/** @type {Promise<any> | null} */
let plotlyPromise = null;
/** @type {WeakMap<Element, string>} */
const renderedVersions = new WeakMap();

function loadPlotly() {
  plotlyPromise ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.onload = () => resolve(Reflect.get(window, "Plotly"));
    script.onerror = () => reject(script.remove());
    assets.resolveUrl("plotly.js").then((src) => document.head.append(Object.assign(script, { src })));
  }).catch(() => {
    setTimeout(() => {
      plotlyPromise = null;
    }, RETRY_DELAY_MS);
  });
  return plotlyPromise;
}

/** @param {Element} root */
export async function drawFigures(root) {
  const Plotly = root.querySelector("[data-figure]") && (await loadPlotly());
  if (!Plotly) return;
  for (const container of findElements(root, "[data-figure]")) {
    const { color, fontFamily, fontSize } = getComputedStyle(container);
    const [element, version] = [container.children[0], `${color}${fontSize}${container.dataset.figure}`];
    if (renderedVersions.get(element) === version) continue;
    renderedVersions.set(element, version);
    const { data, layout, click } = JSON.parse(container.dataset.figure ?? "");
    const axis = {
      gridcolor: "rgba(136,136,136,0.2)",
      zerolinecolor: "rgba(136,136,136,0.6)",
      title: { standoff: 10 },
    };
    const transparentBackground = { paper_bgcolor: "rgba(0,0,0,0)", plot_bgcolor: "rgba(0,0,0,0)" };
    const font = { color, family: fontFamily, size: 0.9 * Number.parseFloat(fontSize) };
    const template = { layout: { ...transparentBackground, font, xaxis: axis, yaxis: axis } };
    // Without a drag mode, a touch that starts on the figure scrolls the page.
    Plotly.react(element, data, { ...layout, template, dragmode: false }, { displayModeBar: false, responsive: true });
    listenToFigureClicks(container, layout, click);
  }
}
