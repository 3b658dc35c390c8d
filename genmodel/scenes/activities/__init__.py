"""Activities: a question about a board, with locked or hidden regions and an optional goal."""
