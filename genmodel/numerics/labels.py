"""Validate class labels, and group rows by them."""

import numpy as np
from numpy.typing import ArrayLike

from genmodel.numerics.arrays import Indices, Labels, create_subsample_slice
from genmodel.numerics.points import require_dense, require_unmasked

MISSING_LABELS_MESSAGE = (
    "labels must all have one type, got labels that are missing or mix text with numbers. Remove or relabel those rows."
)
SAMPLE_SIZE = 256


def group_rows(labels: ArrayLike, point_count: int, classes: ArrayLike | None = None) -> tuple[Labels, list[Indices]]:
    """Return the classes, sorted unless `classes` is given, and the row indices of each."""
    labels = _validate_labels(labels)
    if labels.shape != (point_count,):
        raise ValueError(
            f"labels must have shape ({point_count},), got shape {labels.shape}. Pass one label per point."
        )
    if classes is None:
        _require_discrete(labels)
    try:
        names = _find_unique_labels(labels) if classes is None else np.array(classes)
        if classes is None and len(names) < 2:  # scikit-learn's estimator checks look for "one class"
            raise ValueError(
                f"labels must have at least two classes, got one class, {names.tolist()}. Add points of a second class."
            )
        if names.ndim != 1 or len(names) < 2:
            raise ValueError(f"classes must be a list of at least two labels, got {names.tolist()!r}.")
        rows = [(labels == name).nonzero()[0] for name in names]
    except TypeError as error:
        raise ValueError(MISSING_LABELS_MESSAGE) from error
    if len(set(names.tolist())) < len(names):
        raise ValueError(f"classes must be unique, got {names.tolist()}. Remove the duplicates.")
    for name, class_rows in zip(names.tolist(), rows, strict=True):
        if len(class_rows) == 0:
            raise ValueError(f"classes must all occur in labels, but {name!r} has no points. Remove it from classes.")
    if sum(map(len, rows)) < point_count:
        unknown = labels[~np.isin(labels, names)].tolist()[0]
        raise ValueError(f"classes must include every label, but {unknown!r} is not in it. Add it, or remove its rows.")
    return names, rows


def _validate_labels(labels: ArrayLike) -> Labels:
    require_unmasked(labels, "labels")
    require_dense(labels, "labels")
    array = np.asarray(labels)
    # NumPy converts every element of a list that contains a string, so NaN would become the class "nan".
    is_string_list = isinstance(labels, list | tuple) and array.ndim == 1 and array.dtype.kind in "US"
    if is_string_list and not all(isinstance(label, str | bytes) for label in labels):  # type: ignore[union-attr]
        raise ValueError(MISSING_LABELS_MESSAGE)
    return array


def _require_discrete(labels: Labels) -> None:
    """Reject floats that are not whole numbers, as scikit-learn does. NaN is reported later, as a missing label."""
    if labels.dtype.kind == "O":
        labels = np.array([label for label in labels if isinstance(label, float | np.floating)])
    if labels.dtype.kind != "f":
        return
    is_continuous = (np.floor(labels) < labels) | np.isinf(labels)
    if is_continuous.any():
        raise ValueError(
            f"labels must be discrete classes, got the continuous value {labels[is_continuous][0]}. "
            "Bin a regression target, or list the values in `classes` if each names a class."
        )


def _find_unique_labels(labels: Labels) -> Labels:
    # Sorting a million labels costs more than the fit. A subsample nearly always contains every class.
    names = np.unique(labels[create_subsample_slice(len(labels), SAMPLE_SIZE)])
    is_unseen = np.ones(len(labels), bool)
    for name in names:
        is_unseen &= labels != name
    if is_unseen.any():
        names = np.union1d(names, labels[is_unseen])
    if (names != names).any() or names[0] is None:
        raise ValueError(MISSING_LABELS_MESSAGE)
    return names
