"""Distinguish numeric features from row indices and identifiers."""

import numpy as np
import pyarrow.compute as pc

from genmodel.numerics.arrays import Floats
from genmodel.readers import keywords
from genmodel.readers.column import Column
from genmodel.readers.number_parsing import is_missing_value
from genmodel.readers.table import Table

MIN_ROWS_FOR_UNIQUENESS = 20  # in a shorter table, values can be unique by chance
SAMPLE_ROWS = 1000


def guess_numeric_features(columns: list[Column], table: Table) -> list[Column]:
    declared = {column for column in columns if column.declaration.role == "feature" and column.numbers is not None}
    numeric = [
        column for column in columns if column in declared or (_is_mostly_numeric(column) and not has_id_name(column))
    ]
    features = [column for column in numeric if column in declared or not _is_row_identifier(column, table)]
    if len(features) >= 2:
        return features
    # With fewer than two other features, accept a sequence such as hours 1, 2, 3, unless its heading is an index's.
    return [column for column in numeric if column in features or _can_be_measurement(column, table)]


def has_id_name(column: Column) -> bool:
    return bool(keywords.ID_NAME.search(column.name)) and is_integer_column(column)


def is_integer_column(column: Column) -> bool:
    return column.numbers is not None and not (column.numbers > np.floor(column.numbers)).any()


def _is_mostly_numeric(column: Column) -> bool:
    """Allow missing values and a few typos, but not many distinct strings, such as ticket codes like "PC 17599"."""
    if column.numbers is None or (is_nan := np.isnan(column.numbers)).mean() > 0.5:
        return False
    non_numeric = pc.filter(column.cells[:SAMPLE_ROWS], is_nan[:SAMPLE_ROWS]).to_pylist()
    invalid_cells = {cell for cell in non_numeric if not is_missing_value(cell)} - column.missing_cells
    return len(invalid_cells) <= max(3, 0.1 * min(len(is_nan), SAMPLE_ROWS))


def _can_be_measurement(column: Column, table: Table) -> bool:
    return (column.has_heading or len(table.line_numbers) < MIN_ROWS_FOR_UNIQUENESS) and not _has_index_heading(
        column, table
    )


def _is_row_identifier(column: Column, table: Table) -> bool:
    if column.numbers is None or keywords.AXIS_NAME.fullmatch(column.name) or not is_integer_column(column):
        return False
    if _has_index_heading(column, table):
        return True
    values = column.numbers[~np.isnan(column.numbers)]
    if len(values) < 4:
        return False
    if len(values) >= 8 and np.mean(np.diff(values) == 1) >= 0.7:
        return True
    if len(np.unique(values)) < 0.9 * len(values):
        return False
    is_shuffled_index = bool(np.ptp(values) < len(column.numbers))
    has_id_heading = len(values) >= MIN_ROWS_FOR_UNIQUENESS and bool(keywords.LIKELY_ID_NAME.search(column.name))
    return is_shuffled_index or has_id_heading or (column is table.columns[0] and _has_serial_numbers(values, column))


def _has_index_heading(column: Column, table: Table) -> bool:
    is_blank = not column.has_heading and table.columns[-1].has_heading
    return column is table.columns[0] and (is_blank or bool(keywords.LIKELY_ID_NAME.search(column.name)))


def _has_serial_numbers(values: Floats, column: Column) -> bool:
    """Return whether `values`, the nearly unique integers of the first column, are serial numbers."""
    if values.min() >= 10_000 and np.ptp(values) < 0.01 * values.min():
        return True
    if column.has_heading or len(values) < MIN_ROWS_FOR_UNIQUENESS:
        return False
    return bool(values.min() >= 5000 or (np.diff(values) > 0).all() or np.ptp(values) < 2 * len(values))
