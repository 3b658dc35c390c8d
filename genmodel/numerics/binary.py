"""Validate and count 0/1 features, in blocks that fit in the CPU cache."""

import numpy as np

from genmodel.numerics.arrays import Floats, Indices
from genmodel.numerics.blocks import split_rows

MIN_ROWS_PER_BINARY_BLOCK = 8


def count_ones(x: Floats, row_indices: Indices) -> Floats:
    """Return the (D,) column sums of `x[row_indices]`, or raise a ValueError if a value there is not 0 or 1."""

    def count_in_block(rows: Floats) -> Floats:
        _require_binary_block(rows, x)
        one_counts: Floats = np.ones(len(rows)) @ rows
        return one_counts

    total = np.zeros(x.shape[1])
    for block in split_rows(len(row_indices), x.shape[1], MIN_ROWS_PER_BINARY_BLOCK):
        total += count_in_block(x.take(row_indices[block], axis=0))
    return total


def require_binary(x: Floats) -> None:
    # The blocks are four times the usual size, because nothing is copied.
    for block in split_rows(len(x), x.shape[1] // 4 + 1, MIN_ROWS_PER_BINARY_BLOCK):
        _require_binary_block(x[block], x)


def _require_binary_block(rows: Floats, x: Floats) -> None:
    """Check `rows`, which is a block of `x`. The error gives the index in `x`."""
    if np.count_nonzero(rows == 0) + np.count_nonzero(rows == 1) < rows.size:
        row, column = np.argwhere((x != 0) & (x != 1))[0]
        raise ValueError(
            f"points must be 0 or 1, got {x[row, column]} at points[{row}, {column}]. "
            "Threshold that column, or use fit_gaussian."
        )
