"""Shared steps of the ARFF and LIBSVM parsers, whose rows can list (column, value) pairs and omit zeros."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from genmodel.data.limits import MAX_CELLS, MAX_RAGGED_ROWS
from genmodel.data.notes import Note, SkippedRow
from genmodel.errors import InputError
from genmodel.numerics.arrays import Indices, Mask
from genmodel.readers.cells import create_too_many_cells_error


def split_data_lines(text: str, comment_marker: str, first_line: int = 1) -> tuple[pa.Array, Indices]:
    """Return the trimmed lines of `text` that are neither blank nor comments, and their line numbers."""
    lines = pc.split_pattern(pa.array([text.replace("\r\n", "\n").replace("\r", "\n")]), "\n").flatten()
    lines = pc.utf8_trim_whitespace(lines)
    is_data = pc.and_not(pc.not_equal(lines, ""), pc.starts_with(lines, comment_marker))
    return lines.filter(is_data), first_line + np.flatnonzero(is_data)


def reject_rows(line_numbers: Indices, is_rejected: Mask, reason: Note) -> list[SkippedRow]:
    """Return a report for each rejected row. Raise `InputError` if there are more than `MAX_RAGGED_ROWS`."""
    lines = line_numbers[is_rejected]
    if len(lines) > MAX_RAGGED_ROWS or 0 < len(lines) == len(line_numbers):
        raise InputError("Too many rows cannot be read. Line {line}: {why}", line=lines[0], why=reason.message)
    return [SkippedRow(line, reason) for line in lines.tolist()]


def expand_entries(
    values: pa.Array, row_indices: Indices, column_indices: Indices, defaults: list[str], is_kept: Mask
) -> list[pa.Array]:
    """Return one column for each of `defaults`, which fills its omitted cells, with the rows in `is_kept`.

    `values[i]` is the cell at `row_indices[i]` and `column_indices[i]`. It is dropped if its column is out of range.
    """
    column_count = len(defaults)
    if column_count * len(is_kept) > MAX_CELLS:
        raise create_too_many_cells_error()
    source = pa.concat_arrays([values, pa.array([*defaults, ""], pa.string())])
    default_indices = np.arange(len(values), len(source), dtype=np.int32)
    source_indices = np.repeat(default_indices[:, None], len(is_kept), axis=1)  # the extra last row is discarded
    source_indices[np.minimum(column_indices, column_count), row_indices] = np.arange(len(values), dtype=np.int32)
    return [source.take(indices[is_kept]) for indices in source_indices[:-1]]
