"""Extract the data rows from a cell grid, and report the lines that are excluded."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from genmodel.data.formatting import format_list
from genmodel.data.limits import MAX_COLUMNS
from genmodel.data.notes import Note, SkippedRow, create_note
from genmodel.errors import InputError
from genmodel.numerics.arrays import Indices, Mask
from genmodel.readers import keywords
from genmodel.readers.cells import CellGrid, create_too_many_columns_error
from genmodel.readers.declarations import UNDECLARED, Declaration
from genmodel.readers.header import Layout, find_layout
from genmodel.readers.number_parsing import is_number
from genmodel.readers.orange import find_orange_layout
from genmodel.readers.training_schema import TrainingSchema

MAX_FOOTER_ROWS = 30
MAX_GRADEBOOK_HEADER_ROWS = 3
MAX_NAME_COLUMNS = 6  # a gradebook's names and IDs, which precede its scores


@dataclass(frozen=True, eq=False)
class TableBody:
    headings: list[str]
    columns: list[pa.Array]
    line_numbers: Indices
    rejected_rows: list[SkippedRow]
    notes: list[Note]
    header_line: int  # 0 if there is none
    empty_row_lines: Indices
    declarations: tuple[Declaration, ...] = ()  # one for each column, or none


def create_declared_body(
    headings: list[str], columns: list[pa.Array], declarations: Sequence[Declaration]
) -> TableBody:
    """Wrap the string `columns` of a format that has no lines. Rows are numbered from 2, as if below a header."""
    line_numbers = np.arange(len(columns[0])) + 2
    return TableBody(headings, columns, line_numbers, [], [], 1, np.empty(0, np.intp), tuple(declarations))


def extract_table_body(
    cells: CellGrid, header_line: int | None = None, schema: TrainingSchema | None = None
) -> TableBody:
    declared_layout = find_orange_layout(cells) if header_line in (None, 1) else None
    layout = declared_layout or find_layout(cells, header_line, schema)
    width, columns = len(layout.names), cells.columns
    first_row = min(layout.first_data_row, len(cells.line_numbers) - 1)
    if cells.is_space_separated and not is_number(columns[width - 1][first_row].as_py()):  # rejoin multi-word labels
        columns = [*columns[: width - 1], pc.utf8_rtrim(pc.binary_join_element_wise(*columns[width - 1 :], " "), " ")]
    is_filled = np.array([pc.binary_length(column).to_numpy() > 0 for column in columns])
    is_empty = np.asarray(~is_filled.any(axis=0))
    is_filled[:, : layout.first_data_row] = False
    summary_start = _find_summary_start(columns[0], is_filled)
    is_kept = np.asarray(is_filled.any(axis=0))

    # A row with extra cells, or a space-separated row with too few, may be misaligned with the columns.
    has_extra_cells = cells.cell_counts > cells.modal_cell_count
    is_too_long = is_filled[width:].any(axis=0) & (cells.is_space_separated | has_extra_cells)
    errors = [
        (is_too_long, create_note("too-many-cells", count=width)),
        (~is_filled[width - 1] & cells.is_space_separated, create_note("too-few-cells", count=width)),
        (np.asarray(pc.starts_with(columns[0], "# ")), create_note("comment")),
        (_find_points_possible_rows(columns, layout), create_note("points-possible")),
        (np.arange(len(is_kept)) >= summary_start, create_note("below-the-table")),
    ]
    reasons = {row: reason for has_error, reason in errors for row in np.flatnonzero(has_error & is_kept).tolist()}
    is_kept[list(reasons)] = False

    headings = layout.names + [""] * (len(columns) - width)
    used_columns = [j for j, heading in enumerate(headings) if ((is_filled[j] | bool(heading)) & is_kept).any()]
    if not used_columns:
        raise InputError("The table has no complete rows. Check that every row has one cell for each column.")
    if len(used_columns) > MAX_COLUMNS:
        raise create_too_many_columns_error()
    notes = []
    if layout.title_rows and not layout.declarations:
        notes.append(create_note("titles", lines=format_list(list(map(str, cells.line_numbers[layout.title_rows])), 8)))
    header_line = 0 if layout.header is None else int(cells.line_numbers[layout.header])
    if layout.has_numeric_header:
        notes.append(create_note("numeric-header", line=header_line))
    rejected_rows = [SkippedRow(int(cells.line_numbers[row]), reasons[row]) for row in sorted(reasons)]
    kept_columns = [columns[j].filter(is_kept) for j in used_columns]
    empty_row_lines = cells.line_numbers[_find_empty_rows(cells, layout, is_empty[:summary_start])]
    headings, line_numbers = [headings[j] for j in used_columns], cells.line_numbers[is_kept]
    declared = dict(enumerate(layout.declarations))
    declarations = tuple(declared.get(j, UNDECLARED) for j in used_columns)
    return TableBody(
        headings, kept_columns, line_numbers, rejected_rows, notes, header_line, empty_row_lines, declarations
    )


def _find_points_possible_rows(columns: list[pa.Array], layout: Layout) -> Mask:
    """Return a mask of a gradebook's row of maximum scores, which is at the start or the end of the data."""
    row_count = len(columns[0])
    is_match = np.zeros(row_count, bool)
    for column in columns[:MAX_NAME_COLUMNS]:
        for start in (layout.first_data_row, max(0, row_count - MAX_GRADEBOOK_HEADER_ROWS)):
            for row, cell in enumerate(column[start : start + MAX_GRADEBOOK_HEADER_ROWS].to_pylist(), start):
                is_match[row] |= keywords.normalize_keyword(cell) in keywords.POINTS_POSSIBLE_LABELS
    return is_match


def _find_empty_rows(cells: CellGrid, layout: Layout, is_empty: Mask) -> Indices:
    """Return the indices of data rows that have only empty cells. A blank line is one only in a one-column file."""
    if layout.header is not None:
        start = max([layout.header, *layout.title_rows]) + 1
    else:
        start = layout.first_data_row if layout.title_rows else 0  # empty rows below a title are spacing
    rows = start + np.flatnonzero(is_empty[start:])
    return rows if cells.modal_cell_count == 1 else rows[cells.contains_separator(rows)]


def _find_summary_start(first_column: pa.Array, is_filled: Mask) -> int:
    """Return the index of a footer row that has only a heading such as "Means", or the row count if there is none."""
    row_count = is_filled.shape[1]
    for row in range(max(0, row_count - MAX_FOOTER_ROWS), row_count):
        has_only_first_cell = is_filled[0, row] and is_filled[:, row].sum() == 1
        if has_only_first_cell and keywords.normalize_keyword(first_column[row].as_py()) in keywords.SUMMARY_HEADINGS:
            return row
    return int(row_count)
