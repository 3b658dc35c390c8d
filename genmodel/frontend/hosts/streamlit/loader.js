/**
 * Streamlit runs this for each component. The rest loads as ordinary, cached modules.
 * @param {import("./component.js").Component<{}>} component
 */
export default async function (component) {
  const { modules_path, page, export_name, modules = [] } = component.data;
  // Taken from the address bar, because a proxy may serve the app under any path.
  const path = location.pathname.replace(new RegExp(`/${page}/?$`), "").replace(/\/?$/, "/");
  const baseUrl = new URL(location.origin + path);
  const getModuleUrl = (/** @type {string} */ module) => new URL(`${modules_path}/${module}`, baseUrl).href;
  // Importing them in parallel saves a round trip for each level of imports.
  for (const module of modules.filter((each) => !each.endsWith("loader.js"))) import(getModuleUrl(module));
  const exports = await import(getModuleUrl("hosts/streamlit/main.js"));
  return exports[export_name](component, baseUrl);
}
