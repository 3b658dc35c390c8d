"""Parse the header of an Orange table: three rows of names, types and flags, or names with a prefix such as `cD#`."""

import re

from genmodel.readers.cells import CellGrid
from genmodel.readers.declarations import UNDECLARED, Declaration, Kind, Role
from genmodel.readers.header import Layout, Row, normalize_heading

KINDS: dict[str, Kind] = {
    **dict.fromkeys(("c", "continuous", "numeric", "n"), "numeric"),
    **dict.fromkeys(("d", "discrete", "categorical"), "categorical"),
    **dict.fromkeys(("s", "string", "text", "t", "time", "basket"), "text"),
}
ROLES: dict[str, Role] = {
    **dict.fromkeys(("c", "class"), "class"),
    **dict.fromkeys(("m", "meta", "i", "ignore", "w", "weight"), "ignored"),
}
PREFIXED_NAME = re.compile(r"([cmiw][CDST]?|[CDST][cmiw]?)#(\S.*)")
UNESCAPED_SPACE = re.compile(r"(?<!\\) +")


def find_orange_layout(cells: CellGrid) -> Layout | None:
    """Return None if `cells` does not start with an Orange header."""
    rows = [list(row) for row in zip(*(column[:4].to_pylist() for column in cells.columns), strict=True)]
    if len(rows) < 2:
        return None
    names, *other_rows = (row[: cells.cell_counts[0]] for row in rows)
    names = list(map(normalize_heading, names))
    if len(other_rows) > 2 and _are_types_and_flags(other_rows[0], other_rows[1]):
        declarations = tuple(map(_parse_declaration, other_rows[0], other_rows[1], strict=True))
        return Layout(3, names, [1, 2], header=0, declarations=declarations)
    if not any(map(PREFIXED_NAME.fullmatch, names)) or len(names) != cells.modal_cell_count:
        return None
    parsed = list(map(_parse_prefixed_name, names))
    declarations = tuple(declaration for _, declaration in parsed)
    return Layout(1, [name for name, _ in parsed], [], header=0, declarations=declarations)


def _are_types_and_flags(types: Row, flags: Row) -> bool:
    are_types = any(cell in KINDS for cell in types) and all(cell in KINDS or " " in cell or not cell for cell in types)
    are_flags = all(flag in ROLES or "=" in flag or not flag for cell in flags for flag in UNESCAPED_SPACE.split(cell))
    are_single_letters = all(len(cell) == 1 for cell in types + flags)  # data rows of one-letter categories
    return are_types and are_flags and not are_single_letters


def _parse_declaration(type_cell: str, flags: str) -> Declaration:
    kind, values = KINDS.get(type_cell), []
    if kind is None and type_cell:
        kind, values = "categorical", [value.replace("\\ ", " ") for value in UNESCAPED_SPACE.split(type_cell)]
    default_roles: dict[Kind | None, Role] = {"numeric": "feature", "categorical": "feature", "text": "ignored"}
    role = next((ROLES[flag] for flag in flags.split() if flag in ROLES), default_roles.get(kind))
    return Declaration(kind, tuple(values), role)


def _parse_prefixed_name(heading: str) -> tuple[str, Declaration]:
    if (match := PREFIXED_NAME.fullmatch(heading)) is None:
        return heading, UNDECLARED
    prefix, name = match.groups()
    return name, _parse_declaration(prefix.strip("cmiw").lower(), prefix.strip("CDST"))
