import { assets } from "../assets.js";

/**
 * Call `listener` when a root attribute, the system colour scheme or the fonts change. Canvases do not follow CSS.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function watchTheme(listener, signal) {
  const observer = new MutationObserver(listener);
  for (const element of [document.documentElement, document.body]) observer.observe(element, { attributes: true });
  signal?.addEventListener("abort", () => observer.disconnect());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", listener, { signal });
  document.fonts.addEventListener("loadingdone", listener, { signal });
}

/** Few devices have a maths font. */
export async function loadMathsFont() {
  const url = await assets.resolveUrl("fonts/maths.woff2");
  if ([...document.fonts].some(({ family }) => family.includes("genmodel-maths"))) return;
  document.fonts.add(new FontFace("genmodel-maths", `url(${url})`, { display: "swap" }));
}

const FIGURE_COLOURS = {
  light: { ink: "#1d2430", muted: "#5c616a", paper: "#ffffff" },
  dark: { ink: "#e9edf3", muted: "#adb1b7", paper: "#12161d" },
};

/**
 * The theme of an exported figure. It is independent of the page, and has a font that other programs have.
 * @param {import("../../common/schema.js").Appearance} appearance
 * @param {keyof typeof FIGURE_COLOURS} name
 * @returns {import("./canvas.js").Theme}
 */
export function createFigureTheme({ palette, polygons }, name) {
  return { colours: { ...palette, ...FIGURE_COLOURS[name] }, polygons, font: "Arial, Helvetica, sans-serif" };
}
