"""Split a table of numbers and categories into columns, without importing a data frame library."""

from collections.abc import Hashable, Mapping
from numbers import Real
from typing import Any

import numpy as np

from genmodel.numerics.arrays import Labels, Mask
from genmodel.numerics.points import FeatureNames, get_feature_names, is_default_index, require_dense, require_unmasked


def split_columns(table: Any, features: FeatureNames | None = None) -> dict[Hashable, Labels]:
    """Return each column of `table` by name, or by index if it has no names.

    With `features`, return those columns, and accept a single row too.
    """
    require_unmasked(table, "table")
    require_dense(table, "table")
    if isinstance(table, list | tuple) and table and all(isinstance(row, Mapping) for row in table):
        table = {name: [row.get(name) for row in table] for name in features or table[0]}
    names = get_feature_names(table)
    if names is None:
        columns = _split_rows(table, is_single_row_allowed=features is not None)
    elif len(set(names)) < len(names):
        raise ValueError(f"table must have unique column names, got {list(names)}. Rename the duplicates.")
    else:
        columns = {name: np.atleast_1d(_convert_to_array(table[name])) for name in names}
    if features is not None:
        columns = _select_columns(columns, features)
    shapes = {column.shape for column in columns.values()}
    if len(shapes) != 1 or len(min(shapes)) != 1:
        raise ValueError(f"table must have one or more 1-D columns of equal length, got shapes {sorted(shapes)}.")
    return columns


def _convert_to_array(values: Any) -> Labels:
    """NumPy would convert the numbers in a list to strings, if the list also has a string."""
    return np.asarray(values) if hasattr(values, "__array__") else np.array(values, dtype=object)


def _split_rows(table: Any, is_single_row_allowed: bool) -> dict[Hashable, Labels]:
    rows = _convert_to_array(table)
    if rows.ndim == 1 and is_single_row_allowed and not any(map(np.ndim, rows)):
        rows = rows[None]
    if rows.ndim != 2:
        raise ValueError(f"table must have rows of equal length, as in shape (N, D), got shape {rows.shape}.")
    return dict(enumerate(rows.T))


def _select_columns(columns: dict[Hashable, Labels], features: FeatureNames) -> dict[Hashable, Labels]:
    absent = [name for name in features if name not in columns]
    is_positional = is_default_index(tuple(columns)) or (absent and is_default_index(features))
    if is_positional and len(columns) != len(features):
        raise ValueError(f"table must have {len(features)} features, got {len(columns)}. Pass the columns of the fit.")
    if not absent:
        return {name: columns[name] for name in features}
    if not is_positional:
        raise ValueError(f"table must have the model's columns {list(features)}, but has no column {absent[0]!r}.")
    return dict(zip(features, columns.values(), strict=True))


def find_missing(column: Labels) -> Mask:
    """Return the mask of None, NaN and pandas' NA."""
    if column.dtype.kind != "O":
        return np.asarray(column != column)
    return np.array([value is None or str(value != value) != "False" for value in column], dtype=bool)


def is_numeric(values: Labels) -> bool:
    """Whether all `values` are real numbers. Booleans are not."""
    if values.dtype.kind != "O":
        return values.dtype.kind in "fiu"
    return all(kind is not bool and issubclass(kind, Real) for kind in set(map(type, values)))
