"""Add a class column from a separate label file, joined on an ID column or else matched by row order."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from genmodel.data.formatting import format_list
from genmodel.data.limits import MAX_NAME_LENGTH
from genmodel.data.selection import ReadOptions
from genmodel.errors import InputError
from genmodel.numerics.arrays import Indices
from genmodel.readers import keywords
from genmodel.readers.cells import split_cells
from genmodel.readers.class_names import compute_match_key
from genmodel.readers.column import Column
from genmodel.readers.declarations import Declaration
from genmodel.readers.missing_codes import mask_missing_codes
from genmodel.readers.number_parsing import is_number, parse_numbers
from genmodel.readers.table import DEFAULT_OPTIONS, Table
from genmodel.readers.text import FileText, decode_file

DEFAULT_NAME = "label"
LABEL_HEADINGS = keywords.ALL_CLASS_HEADINGS | {"y"}
SINGLE_COLUMN_SEPARATOR = "\x1f"  # absent from text files, so each line is one cell
MIN_ROWS_TO_INFER_HEADER = 10


@dataclass(frozen=True, eq=False)
class _Rows:
    columns: list[pa.Array]
    line_numbers: Indices
    headings: list[str] | None = None
    trailing_blank_count: int = 0  # blank lines after the last row


def attach_labels(table: Table, data: bytes, options: ReadOptions = DEFAULT_OPTIONS, name: str | None = None) -> Table:
    """Return `table` with the classes of a label file as its last column.

    Parameters
    ----------
    table : Table
        The parsed feature file.
    data : bytes
        The label file: one class for each row, with an optional header and an optional ID column.
    options : ReadOptions, optional
        Overrides for the label file.
    name : str, optional
        The class column's name, which replaces any column of `table` with that name. For a test file, pass the
        training file's. By default it is the label file's heading, or "label", made unique.

    Returns
    -------
    Table

    Raises
    ------
    InputError
        If the labels cannot be aligned with the rows unambiguously.
    """
    file = decode_file(data, options, pad_decimals=False)
    body = file.body
    rows = _Rows(body.columns, body.line_numbers, body.headings) if body else _split_rows(file, options)
    if rows.headings is None:
        rows = _extract_header(rows, table, options, name)
    label_index = _find_label_index(rows, name)
    cells = _join_on_id(table, rows, label_index)
    if cells is None:
        cells = _match_by_order(table, rows, label_index)

    replaced_column = None if name is None else table.find_column(name)
    columns = [column for column in table.columns if column is not replaced_column]
    name = name or _choose_name(rows.headings[label_index] if rows.headings else "", table)
    parsed = parse_numbers(cells)
    numbers = parsed.resolve_values(".") if parsed else None
    label = Column(name, True, cells, numbers, spellings=options.spellings, declaration=Declaration(role="class"))
    label = mask_missing_codes(label, options.missing or table.missing_option or ())
    notes = (*table.notes, *(note for note in file.notes if note not in table.notes))
    return replace(table, columns=(*columns, label), notes=notes, declared_feature_count=None)


def _split_rows(file: FileText, options: ReadOptions) -> _Rows:
    """Split `file` into cells, keeping blank lines and dropping comments."""
    text = file.text.rstrip()
    if not text:
        raise InputError("The label file is empty. Save it again with one class for each row.")
    trailing_blank_count = max(0, len(re.findall(r"\r\n|\r|\n", file.text[len(text) :])) - 1)
    if "\n" not in text and "\r" not in text:  # a row vector
        text = re.sub(r"[,;\t]" if re.search(r"[,;\t]", text) else " +", "\n", text.strip("[] "))
    text = re.sub(r"(?m)^[#%] [^\r\n]*", "#", text)
    grid = split_cells(text, "," if file.sheets else options.separator)
    first_cells = grid.columns[0].filter(pc.invert(pc.is_in(grid.columns[0], pa.array(["", "#"]))))
    if grid.is_space_separated and options.separator is None and not _is_unique(first_cells[1:]):
        grid = split_cells(text, SINGLE_COLUMN_SEPARATOR)  # the spaces are inside class names
    is_kept = np.asarray(pc.not_equal(grid.columns[0], "#"))
    is_kept[0] |= grid.cell_counts[0] > 1  # "#" can be the heading of an ID column
    columns = [column.filter(is_kept) for column in grid.columns]
    columns = [column for column in columns if pc.not_equal(column, "").true_count]
    if not columns:
        raise InputError("The label file is empty. Save it again with one class for each row.")
    return _Rows(columns, grid.line_numbers[is_kept], trailing_blank_count=trailing_blank_count)


def _extract_header(rows: _Rows, table: Table, options: ReadOptions, name: str | None) -> _Rows:
    if options.header is None:
        start = int(_has_header(rows, table, name))
    else:
        start = int(np.searchsorted(rows.line_numbers, options.header, "right"))
    if start == 0:
        return rows
    headings = [column[start - 1].as_py() for column in rows.columns]
    if len(headings) == 2 and not headings[1]:  # R writes no heading for its row names
        headings.reverse()
    columns = [column[start:] for column in rows.columns]
    return replace(rows, columns=columns, line_numbers=rows.line_numbers[start:], headings=headings)


def _has_header(rows: _Rows, table: Table, name: str | None) -> bool:
    """Return whether the first row is a header. The row count alone never decides, as it could hide a shift."""
    first_row = [column[0].as_py() for column in rows.columns]
    if len(first_row) > 1 and any(map(_is_text_above_numbers, rows.columns)):
        return True
    cell, others = first_row[-1], rows.columns[-1][1:]
    has_extra_row = len(others) == len(_list_data_lines(table))
    if is_number(cell):  # pandas names an unnamed column "0"
        has_empty_index_heading = len(first_row) > 1 and not first_row[0]
        has_default_headings = bool(table.header_line) and table.names[-1].isdecimal()
        return cell == "0" and (has_empty_index_heading or has_default_headings)
    if cell in keywords.MISSING_LABELS or pc.equal(others, cell).true_count:
        return False
    keyword = keywords.normalize_keyword(cell)
    if has_extra_row or cell == name or _is_text_above_numbers(rows.columns[-1]):
        return True
    other_keywords = set(map(keywords.normalize_keyword, others[:100].to_pylist()))
    if keyword in LABEL_HEADINGS and keyword != "y" and keyword not in other_keywords:
        return True
    return len(others) >= MIN_ROWS_TO_INFER_HEADER and pc.min(pc.value_counts(others).field("counts")).as_py() > 1


def _is_text_above_numbers(cells: pa.Array) -> bool:
    first, *others = cells[:20].to_pylist()
    present = [cell for cell in others if cell not in keywords.MISSING_LABELS]
    is_text = first not in keywords.MISSING_LABELS and not is_number(first)
    return is_text and bool(present) and all(map(is_number, present))


def _is_unique(cells: pa.Array) -> bool:
    return len(pc.unique(cells)) == len(cells)


def _find_label_index(rows: _Rows, name: str | None) -> int:
    """Return the index of the class column: the only one, the one with a class heading, or the one beside an ID."""
    if len(rows.columns) == 1:
        return 0
    headings = rows.headings or [""] * len(rows.columns)
    named = [j for j, heading in enumerate(headings) if heading == name] or [
        j for j, heading in enumerate(headings) if keywords.normalize_keyword(heading) in LABEL_HEADINGS
    ]
    if len(named) == 1:
        return named[0]
    if len(rows.columns) == 2:
        for j, cells in enumerate(rows.columns):
            has_id_heading = rows.headings and (not headings[j] or keywords.ID_NAME.search(headings[j]))
            if has_id_heading or _is_unique(cells.filter(pc.not_equal(cells, ""))):
                return 1 - j
    raise InputError(
        "The label file has {count} columns: {columns}. Keep one column of classes, and at most one of IDs.",
        count=len(rows.columns),
        columns=format_list(rows.headings or [column[0].as_py() for column in rows.columns]),
    )


def _join_on_id(table: Table, rows: _Rows, label_index: int) -> pa.Array | None:
    """Return the label of each row of `table` by ID, or None if the two files have no ID column in common."""
    if len(rows.columns) == 1:
        return None
    id_index = int(label_index == 0)
    has_id = pc.not_equal(rows.columns[id_index], "")
    ids, labels = rows.columns[id_index].filter(has_id), rows.columns[label_index].filter(has_id)
    heading = rows.headings[id_index] if rows.headings else None
    named_column = table.find_column(heading) if heading else None
    column = named_column or table.columns[0]
    if column.cells.equals(ids):
        return labels
    indices = pc.index_in(column.cells, ids)
    is_index_pair = heading == "" and bool(table.header_line) and not column.has_heading
    is_permutation = not indices.null_count and _is_unique(column.cells) and len(ids) >= len(column.cells)
    has_id_name = bool(keywords.ID_NAME.search(column.name))
    if not (
        named_column or is_index_pair or has_id_name or (is_permutation and len(ids) == len(_list_data_lines(table)))
    ):
        return None
    if not _is_unique(ids):
        counts = pc.value_counts(ids)
        repeated = counts.field("values").filter(pc.greater(counts.field("counts"), 1))
        raise InputError(
            "The label file has the ID “{id}” more than once. Keep one row for each ID.", id=repeated[0].as_py()
        )
    if indices.null_count:
        row = pc.index(indices.is_null(), True).as_py()
        raise InputError(
            "The label file has no row with the ID “{id}”, which is on line {line} of the feature file. "
            "Give both files the same IDs.",
            id=column.cells[row].as_py(),
            line=table.line_numbers[row],
        )
    return labels.take(indices)


def _match_by_order(table: Table, rows: _Rows, label_index: int) -> pa.Array:
    """Return the label of each row of `table`. An empty or ragged feature row consumes a label."""
    lines, labels = _list_data_lines(table), rows.columns[label_index]
    is_filled = np.any([np.asarray(pc.not_equal(column, "")) for column in rows.columns], axis=0)
    gap_count = int(lines[-1] - lines[0]) + 1 - len(lines)
    has_same_gaps = np.array_equal(np.diff(lines), np.diff(rows.line_numbers[is_filled]))
    if gap_count and not has_same_gaps and (not is_filled.all() or rows.trailing_blank_count == gap_count):
        raise InputError(
            "The feature file and the label file have blank lines in different places, so their rows cannot be "
            "matched. Remove the blank lines, and write NA for a missing class."
        )
    if len(labels) != len(lines) and is_filled.sum() == len(lines):  # the blank lines are only spacing
        labels = labels.filter(is_filled)
    if len(labels) == len(lines) + 1 and rows.headings is None:
        raise InputError(
            "The label file has {label_count} rows, but the feature file has {row_count}. If its first line, "
            "“{cell}”, is a heading, change it to “label”. Otherwise give it one class for each row.",
            label_count=f"{len(labels):,}",
            row_count=f"{len(lines):,}",
            cell=labels[0].as_py()[:40],
        )
    if len(labels) != len(lines):
        raise InputError(
            "The label file has {label_count} rows, but the feature file has {row_count}, not counting headers. "
            "Give it one class for each row, in the same order.",
            label_count=f"{len(labels):,}",
            row_count=f"{len(lines):,}",
        )
    return labels.take(np.searchsorted(lines, table.line_numbers))


def _list_data_lines(table: Table) -> Indices:
    """Return the sorted line numbers of all data rows, including those that are empty or have the wrong cell count."""
    ragged_lines = [row.line for row in table.rejected_rows if row.why.id in ("too-many-cells", "too-few-cells")]
    return np.sort(np.concatenate([table.line_numbers, table.empty_row_lines, np.array(ragged_lines, np.intp)]))


def _choose_name(heading: str, table: Table) -> str:
    name = heading[:MAX_NAME_LENGTH] if heading and not is_number(heading) else DEFAULT_NAME
    existing_keys = set(map(compute_match_key, table.names))
    while compute_match_key(name) in existing_keys:
        name = f"{name} ({len(table.columns) + 1})"
    return name
