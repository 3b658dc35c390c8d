"""Validate the `points` argument, and convert it to an array."""

from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from genmodel.numerics.arrays import Floats
from genmodel.numerics.blocks import split_rows

type FeatureNames = tuple[Hashable, ...]


def validate_points(
    points: ArrayLike, feature_count: int | None = None, features: FeatureNames | None = None
) -> Floats:
    """Return `points` as an (N, D) float64 array.

    If `feature_count` is given, a (D,) point becomes one row. Named columns are reordered to match `features`.
    """
    if type(points) is np.ndarray and points.dtype == np.float64 and points.shape[1:] == (feature_count,):
        return points
    require_unmasked(points, "points")
    require_dense(points, "points")
    columns = _find_column_indices(points, features)
    try:
        raw = np.asarray(points) if columns is None else np.asarray(points)[..., columns]
        if raw.dtype.kind == "c":
            raise TypeError(f"the dtype is {raw.dtype}")
        array = raw.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(
            f"points must be real numbers in rows of equal length, but conversion failed: {error}. Remove text columns."
        ) from error
    if feature_count is None and array.size == 0:
        raise ValueError(f"points must not be empty, got shape {array.shape}. Pass at least one point per class.")
    if array.shape == (feature_count,):
        return array[None]
    if array.ndim != 2:
        raise ValueError(
            f"points must have shape (N, D), got shape {array.shape}. For one feature, use x.reshape(-1, 1)."
        )
    if feature_count not in (None, array.shape[1]):
        raise ValueError(
            f"points must have {feature_count} features, got {array.shape[1]}. Pass the same columns as in the fit."
        )
    return array


def get_feature_names(points: Any) -> FeatureNames | None:
    """Return the column names of an Arrow table, a data frame or a data frame's row, or None."""
    if hasattr(points, "column_names"):
        return tuple(points.column_names)
    if hasattr(points, "columns"):
        return tuple(points.columns)
    if hasattr(points, "keys"):
        return tuple(points.keys())
    return None


def is_default_index(names: FeatureNames) -> bool:
    """Whether `names` is the default index of pandas: 0, 1, 2 and so on."""
    return names == tuple(range(len(names)))


def _find_column_indices(points: ArrayLike, features: FeatureNames | None) -> list[int] | None:
    names = get_feature_names(points)
    if features is None or names is None or names == features:
        return None
    missing = [name for name in features if name not in names]
    if missing and (is_default_index(names) or is_default_index(features)):
        return None
    if missing:
        raise ValueError(f"points must have the model's columns {list(features)}, but has no column {missing[0]!r}.")
    for name in features:
        if names.count(name) > 1 or features.count(name) > 1:
            raise ValueError(
                f"points must have unique column names, got duplicates of {name!r}. "
                "Rename one, or pass the columns in the same order as in the fit."
            )
    return [names.index(name) for name in features]


def require_unmasked(values: object, name: str) -> None:
    """Reject masked values. `np.asarray` drops the mask, so they would be treated as data."""
    parts = values if isinstance(values, list | tuple) else [values]
    if any(isinstance(part, np.ma.MaskedArray) and np.ma.is_masked(part) for part in parts):
        raise ValueError(f"{name} must not contain masked values, got a masked array that does. Remove or impute them.")


def require_dense(values: object, name: str) -> None:
    """Reject a SciPy sparse matrix or array, which NumPy would wrap as a single object."""
    if hasattr(type(values), "toarray"):
        raise ValueError(f"{name} must be dense, got a sparse {type(values).__name__}. Pass {name}.toarray().")


def has_nan(points: Floats) -> bool:
    """`min` propagates NaN, and allocates no mask."""
    return bool(np.isnan(points.min(initial=0)))


def require_finite(points: NDArray[Any]) -> None:
    if not all(np.isfinite(points[block]).all() for block in split_rows(len(points), points.shape[1])):
        row, column = np.argwhere(~np.isfinite(points))[0]
        raise ValueError(
            f"points must be finite, got {points[row, column]} at points[{row}, {column}]. "
            "Remove that row or impute the value."
        )
