"""The playground and the lessons as plain files, with the engine running in the browser under Pyodide."""
