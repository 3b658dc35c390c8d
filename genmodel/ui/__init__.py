"""HTML, formulas, form controls and styles, for every page."""
