"""Find the rows that cannot be used, and report each with its line number and reason."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from genmodel.data.dataset import INCOMPLETE_NOTE_ID, IncompleteRows
from genmodel.data.formatting import format_list
from genmodel.data.limits import MAX_SKIPPED_LISTED
from genmodel.data.notes import Note, SkippedRow, create_note
from genmodel.i18n import tr
from genmodel.numerics.arrays import Floats, Mask
from genmodel.readers import keywords
from genmodel.readers.column import Categories, Column
from genmodel.readers.table import Table

MAX_MAGNITUDE, MIN_MAGNITUDE = 1e100, 1e-100
MAX_SUMMARY_COLUMNS = 20
MAX_LINES_IN_NOTE = 12


class RowErrors(NamedTuple):
    """The `rows` that are invalid in `column`, for the reason that `note_id` names."""

    column: Column
    rows: Mask
    note_id: str


def is_in_range(values: Floats) -> Mask:
    """Return a mask of the values that are 0, or whose magnitude is from `MIN_MAGNITUDE` to `MAX_MAGNITUDE`."""
    magnitudes = abs(values)
    is_valid: Mask = (magnitudes <= MAX_MAGNITUDE) & ((magnitudes >= MIN_MAGNITUDE) | (magnitudes == 0))
    return is_valid


def find_summary_rows(categories: Categories, columns: list[Floats]) -> Mask:
    """Return a mask of rows such as "Total", which would otherwise be read as single-row classes."""
    is_summary = np.zeros(len(categories.codes), bool)
    singletons = np.flatnonzero(categories.counts == 1)
    if len(singletons) == 0 or len(categories.names) - len(singletons) < 2 or not columns:
        return is_summary
    points = np.column_stack(columns[:MAX_SUMMARY_COLUMNS])
    data = points[~np.isin(categories.codes, singletons) & (categories.codes >= 0) & is_in_range(points).all(axis=1)]
    statistics = (
        [data.sum(axis=0), data.mean(axis=0), data.std(axis=0), data.std(axis=0, ddof=1)] if len(data) > 3 else []
    )
    for k in singletons:
        row, keyword = int(np.argmax(categories.codes == k)), keywords.normalize_keyword(categories.names[k])
        matches_statistic = any(np.allclose(points[row], statistic, rtol=0.005, atol=0) for statistic in statistics)
        is_in_footer = row >= len(points) - 10
        resembles_summary = matches_statistic or keyword in keywords.SUMMARY_LABELS
        is_summary[row] = keyword.endswith("total") or (is_in_footer and resembles_summary)
    return is_summary


def collect_skipped_rows(
    table: Table, errors: list[RowErrors], is_selected: Mask
) -> tuple[Mask, tuple[SkippedRow, ...]]:
    """Return a mask of the selected rows that have an error, and up to `MAX_SKIPPED_LISTED` reports sorted by line."""
    return _report_rows(table, errors, is_selected, list(table.rejected_rows[:MAX_SKIPPED_LISTED]))


def collect_incomplete_rows(table: Table, missing: list[RowErrors], is_selected: Mask) -> IncompleteRows:
    """Report the selected rows that are in `missing`, each with its first missing feature."""
    is_incomplete, listed = _report_rows(table, missing, is_selected, [])
    return IncompleteRows(listed, int(is_incomplete.sum()))


def report_incomplete_test_rows(rows: IncompleteRows) -> list[Note]:
    lines = format_list([str(row.line) for row in rows.listed[:MAX_LINES_IN_NOTE]])
    if rows.total > MAX_LINES_IN_NOTE:
        lines = tr("{names} and {count} more", names=lines, count=f"{rows.total - MAX_LINES_IN_NOTE:,}")
    return [create_note(INCOMPLETE_NOTE_ID, lines=lines)] if rows.total else []


def combine_rows(errors: list[RowErrors], row_count: int) -> Mask:
    """Return a mask of the rows that are in any of `errors`."""
    return reduce(np.logical_or, (error.rows for error in errors), np.zeros(row_count, bool))


def _report_rows(
    table: Table, errors: list[RowErrors], is_selected: Mask, skipped: list[SkippedRow]
) -> tuple[Mask, tuple[SkippedRow, ...]]:
    is_invalid = np.zeros(len(is_selected), bool)
    for column, has_error, note_id in errors:
        rows = np.flatnonzero(has_error & is_selected & ~is_invalid)
        is_invalid[rows] = True
        rows = rows[: max(0, MAX_SKIPPED_LISTED - len(skipped))]
        for line, cell in zip(table.line_numbers[rows].tolist(), column.cells.take(rows).to_pylist(), strict=True):
            reason = (
                create_note(note_id, column=column.name, cell=cell[:40])
                if cell
                else create_note("empty", column=column.name)
            )
            skipped.append(SkippedRow(line, reason))
    return is_invalid, tuple(sorted(skipped, key=lambda row: row.line))
