"""The files that a user downloads: CSV, JSON, a NumPy script and the text report."""
