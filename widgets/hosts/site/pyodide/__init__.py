"""The part of the site that runs in Pyodide, in the reader's browser."""
