/**
 * Imports ES modules from source text. Each import specifier is replaced by the blob URL of its module, so the
 * imports must be acyclic.
 */

/**
 * @param {Record<string, string>} sources keyed by path
 * @param {string} entryPath
 */
export async function importFrom(sources, entryPath) {
  /** @type {Map<string, string>} */
  const blobUrls = new Map();

  /**
   * @param {string} path
   * @returns {string}
   */
  function getBlobUrl(path) {
    const resolvePath = (/** @type {string} */ relative) => new URL(relative, `file:///${path}`).pathname.slice(1);
    if (!blobUrls.has(path)) {
      const text = sources[path].replace(
        / from "(\..+?)";$/gm,
        (_, specifier) => ` from "${getBlobUrl(resolvePath(specifier))}";`,
      );
      blobUrls.set(path, URL.createObjectURL(new Blob([text], { type: "text/javascript" })));
    }
    return blobUrls.get(path) ?? "";
  }
  return (await import(getBlobUrl(entryPath))).default;
}
