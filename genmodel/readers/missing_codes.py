"""Detect codes for a missing value, such as −999 or 9999, and mask the cells that hold them."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from genmodel.data.formatting import format_list
from genmodel.data.notes import Note, create_note
from genmodel.data.spreadsheet import NUMBER_PATTERN
from genmodel.numerics.arrays import Floats, Indices
from genmodel.readers.column import Column

_MAGNITUDES = [float("9" * digit_count + fraction) for digit_count in range(2, 10) for fraction in ("", ".9", ".99")]
CANDIDATE_CODES = np.array([-9, *_MAGNITUDES, *(-magnitude for magnitude in _MAGNITUDES)])
MIN_OTHER_VALUES = 8
# Gaps from a code to the nearest other value, in multiples of the other values' range.
MIN_GAP, MIN_HEAVY_TAIL_GAP, MIN_HEAVY_TAIL_GAP_IF_REPEATED = 2, 20, 5
HEAVY_TAIL_RATIO = 2.5  # of the distance from the median to the extreme value, to the opposite one or to the IQR
MAX_LINES_LISTED = 12


def guess_missing_codes(numbers: Floats | None, training_numbers: Floats | None = None) -> tuple[str, ...]:
    """Return the `CANDIDATE_CODES` in `numbers` that lie far outside the other values.

    For a test file, the other values are `training_numbers`, so that both files get the same result for a code.
    """
    if numbers is None:
        return ()
    candidates, counts = np.unique(numbers[np.isin(numbers, CANDIDATE_CODES)], return_counts=True)
    if not len(candidates):
        return ()
    reference = numbers if training_numbers is None else training_numbers
    others = reference[~np.isin(reference, CANDIDATE_CODES) & ~np.isnan(reference)]
    if len(others) < MIN_OTHER_VALUES or others.min() == others.max():
        return ()
    with np.errstate(over="ignore", invalid="ignore"):
        return tuple(
            f"{code:.12g}"
            for code, count in zip(candidates, counts, strict=True)
            if _is_far_outside(code, int(count), others)
        )


def _is_far_outside(code: float, count: int, others: Floats) -> bool:
    low, lower_quartile, median, upper_quartile, high = np.quantile(np.unique(others), [0, 0.25, 0.5, 0.75, 1])
    if code <= -99 and low >= 0:  # the only negative value, however wide the range
        return True
    gap, tail_length = (code - high, high - median) if code > high else (low - code, median - low)
    min_gap = MIN_GAP
    if tail_length > HEAVY_TAIL_RATIO * min(upper_quartile - lower_quartile, high - low - tail_length):
        min_gap = MIN_HEAVY_TAIL_GAP_IF_REPEATED if count > 1 else MIN_HEAVY_TAIL_GAP
    return bool(gap > min_gap * (high - low))


def mask_missing_codes(column: Column, codes: tuple[str, ...]) -> Column:
    """Return `column` with each cell that equals one of `codes`, as text or as a number, marked as missing."""
    is_missing, found_codes = np.zeros(len(column.cells), bool), []
    for code in codes:
        is_code = np.array(pc.equal(column.cells, code))
        if column.numbers is not None and NUMBER_PATTERN.fullmatch(number := code.replace("−", "-")):
            is_code |= column.numbers == float(number.replace(",", "."))
        if is_code.any():
            is_missing |= is_code
            found_codes.append(code)
    if not found_codes:
        return column
    return replace(
        column,
        numbers=None if column.numbers is None else np.where(is_missing, np.nan, column.numbers),
        missing_codes=tuple(found_codes),
        missing_cells=frozenset(pc.unique(column.cells.filter(is_missing)).to_pylist()),
    )


def create_missing_code_notes(columns: tuple[Column, ...], line_numbers: Indices, note_id: str) -> list[Note]:
    """Return a note for each column that has codes, with the lines that hold them."""
    notes = []
    for column in columns:
        if column.missing_codes:
            lines = line_numbers[np.flatnonzero(pc.is_in(column.cells, pa.array(column.missing_cells)))]
            codes, listed = format_list(column.missing_codes), format_list(list(map(str, lines)), MAX_LINES_LISTED)
            notes.append(create_note(note_id, column=column.name, codes=codes, lines=listed))
    return notes
