/** Node runs this in the build's working directory, which holds Pyodide and compiling.py. */
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("package/pyodide.mjs").href);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/work", process.cwd());
pyodide.runPython(`import runpy; runpy.run_path("/work/compiling.py", run_name="__main__")`);
