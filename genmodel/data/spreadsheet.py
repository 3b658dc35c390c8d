"""Escaping against CSV formula injection. The board's JavaScript receives the same patterns."""

import re

NUMBER_PATTERN = re.compile(r"[+-]?\d{1,15}([.,]\d+)?([eE][+-]?\d{1,2})?")
FORMULA_PATTERN = re.compile(r"'*[=+\-@\t\r]")


def escape_formula(cell: str) -> str:
    """Prefix `cell` with an apostrophe if a spreadsheet would evaluate it as a formula."""
    return f"'{cell}" if FORMULA_PATTERN.match(cell) and not NUMBER_PATTERN.fullmatch(cell) else cell


def unescape_formula(cell: str) -> str:
    """Invert `escape_formula`."""
    return cell[1:] if cell.startswith("'") and FORMULA_PATTERN.match(cell) else cell
