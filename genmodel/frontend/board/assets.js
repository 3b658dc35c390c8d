/** Resolves the URLs of the font and Plotly. A host that serves no files replaces `resolveUrl`. */
export const assets = {
  /** @param {string} name such as plotly.js */
  resolveUrl: async (name) => new URL(name, import.meta.url).href,
};
