"""Array operations on blocks of rows that fit in the CPU cache."""

from functools import reduce
from typing import Literal

import numpy as np

from genmodel.numerics.arrays import Floats

ELEMENTS_PER_BLOCK = 32_768
MIN_ROWS_PER_BLOCK = 16
MIN_ROWS_PER_PRODUCT = 1024  # a matrix product is inefficient on fewer rows
SHORT_ROW_LENGTH, LONG_ROW_LENGTH = 8, 40  # row lengths at which the fastest memory layout changes


def split_rows(row_count: int, row_length: int, min_rows: int = MIN_ROWS_PER_PRODUCT) -> list[slice]:
    block_size = max(ELEMENTS_PER_BLOCK // row_length, min_rows)
    return [slice(start, start + block_size) for start in range(0, row_count, block_size)]


def subtract_row(x: Floats, row: Floats) -> Floats:
    """Return x − row. NumPy is slow along very short rows, so their result is column-major."""
    difference: Floats = np.subtract(x, row, order="F" if len(row) < SHORT_ROW_LENGTH else "C")
    return difference


def compute_mean(x: Floats) -> Floats:
    """Return the mean row. A matrix product is several times faster than `x.mean(axis=0)`."""
    mean_row: Floats = np.ones(len(x)) @ x / len(x)
    return mean_row


def compute_dot_products(w: Floats, x: Floats) -> Floats:
    """Return the (K, N) products wₖ·xₙ. With long rows, the transposed product is faster."""
    products: Floats = (x @ w.T).T if x.shape[-1] >= LONG_ROW_LENGTH else w @ x.T
    return products


def compute_weighted_gram(columns: Floats, weights: Floats) -> Floats:
    """Return Σₙ weightₙ·cₙcₙᵀ over the (D, N) `columns`, copying only one block at a time."""
    order: Literal["C", "K"] = "C" if len(columns) < SHORT_ROW_LENGTH else "K"

    def compute_block_gram(block: slice) -> Floats:
        weighted = np.multiply(columns[:, block], np.sqrt(weights[block]), order=order)
        products: Floats = weighted @ weighted.T
        return products

    total: Floats = reduce(np.add, map(compute_block_gram, split_rows(len(weights), len(columns))))
    return total
