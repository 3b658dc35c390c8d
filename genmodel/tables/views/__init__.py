"""HTML rendering for the table pages."""
