"""Encode a table's columns as a numeric feature matrix."""

import numpy as np
import pyarrow.compute as pc

from genmodel.data.encoding import MISSING_CATEGORY, FeatureEncoding
from genmodel.data.limits import MAX_CELLS, MAX_COLUMNS
from genmodel.errors import InputError
from genmodel.numerics.arrays import Floats, Indices, Mask
from genmodel.readers import keywords
from genmodel.readers.column import MISSING, Column
from genmodel.readers.number_parsing import is_missing_value
from genmodel.readers.skipped_rows import RowErrors, is_in_range
from genmodel.readers.table import Table


def find_numeric_errors(table: Table, coding: FeatureEncoding) -> list[RowErrors]:
    """Find the rows whose numeric features are malformed, out of range, or not positive under a logarithm."""
    errors = []
    for name in coding.numeric_columns:
        column = table.get_column(name)
        values = table.get_numbers(column)
        errors.append(RowErrors(column, ~is_in_range(values) & ~_find_missing_numbers(column, values), "no-number"))
        if name in coding.log_columns:
            errors.append(RowErrors(column, values <= 0, "no-logarithm"))
    return errors


def find_missing_values(table: Table, coding: FeatureEncoding) -> list[RowErrors]:
    """Find the rows that lack each feature. A categorical feature is never missing if that is one of its categories."""
    numeric_columns = map(table.get_column, coding.numeric_columns)
    masks = {column: _find_missing_numbers(column, table.get_numbers(column)) for column in numeric_columns}
    for name, values in coding.categories.items():
        masks[table.get_column(name)] = encode_column(table.get_column(name), values) == MISSING
    return [RowErrors(column, rows, "missing-value") for column, rows in masks.items() if rows.any()]


def _find_missing_numbers(column: Column, values: Floats) -> Mask:
    """Return a mask of the cells that are empty or mark a missing value. A mistyped number is not missing."""
    is_missing = np.isnan(values)
    if is_missing.any():
        encoded = pc.dictionary_encode(column.cells.filter(is_missing))
        cells = encoded.dictionary.to_pylist()
        markers = keywords.MISSING_LABELS | column.missing_cells
        is_marker = np.array([is_missing_value(cell) or cell in markers for cell in cells])
        is_missing[is_missing.nonzero()] = is_marker[encoded.indices.to_numpy()]
    return is_missing


def list_categories(column: Column, rows: Indices) -> tuple[str, ...]:
    """Return the categories that occur in `rows`: the missing value, if any, then the others by first appearance.

    Other rows are ignored, so that an export of `rows` reads back with the same categories.
    """
    categories = column.require_categories()
    codes = pc.unique(categories.codes[rows]).to_pylist()
    values = dict.fromkeys(MISSING_CATEGORY if code == MISSING else categories.names[code] for code in codes)
    return tuple(sorted(values, key=lambda value: value != MISSING_CATEGORY))


def encode_column(column: Column, values: tuple[str, ...]) -> Indices:
    """Return each row's index in `values`, or a negative code if it has none."""
    if MISSING_CATEGORY in values:
        codes = column.encode_categories(values)
        return np.where(codes == MISSING, values.index(MISSING_CATEGORY), codes)
    codes = column.encode_categories((*values, MISSING_CATEGORY))  # as points.csv writes a missing value
    return np.where(codes == len(values), MISSING, codes)


def build_feature_matrix(table: Table, coding: FeatureEncoding, rows: Indices) -> Floats:
    """Return an array of shape (len(rows), len(coding.features)), with categorical columns one-hot encoded.

    `rows` must have no numeric errors. A missing feature is NaN, and a category that is not in `coding` is all zeros.
    """
    feature_count = len(coding.features)
    if feature_count > MAX_COLUMNS or feature_count * len(rows) > MAX_CELLS:
        raise InputError(
            "One-hot encoding, which makes a feature of each category, gives {count} features. That is too many "
            "for {rows} rows. Choose fewer categorical features.",
            count=f"{feature_count:,}",
            rows=f"{len(rows):,}",
        )
    points = np.zeros((len(rows), feature_count))
    for j, name in enumerate(coding.numeric_columns):
        numbers = table.get_numbers(table.get_column(name))[rows]
        points[:, j] = np.log(numbers) if name in coding.log_columns else numbers
    start = len(coding.numeric_columns)
    for name, values in coding.categories.items():
        codes = encode_column(table.get_column(name), values)[rows]
        known = np.flatnonzero(codes >= 0)
        points[known, start + codes[known]] = 1
        points[codes == MISSING, start : start + len(values)] = np.nan
        start += len(values)
    return points
