"""Class moments of training rows in which NaN marks a missing feature."""

from dataclasses import replace

import numpy as np

from genmodel.numerics.arrays import Floats, Indices, Labels
from genmodel.numerics.covariance import Covariance
from genmodel.numerics.marginals import replace_nan
from genmodel.numerics.mean import Mean
from genmodel.numerics.moments import MomentEstimator, Moments, estimate_moments, require_safe_magnitude
from genmodel.numerics.points import require_finite


def estimate_complete_row_moments(
    estimate: MomentEstimator, x: Floats, names: Labels, rows: list[Indices], shared: bool
) -> Moments:
    """Estimate a full Σ from the rows that have every feature. `rows` holds the row indices of each class."""
    require_finite(replace_nan(x))
    is_complete = ~np.isnan(x).any(axis=1)
    complete_rows = [class_rows[is_complete[class_rows]] for class_rows in rows]
    for name, class_rows in zip(names.tolist(), complete_rows, strict=True):
        if len(class_rows) == 0:
            raise ValueError(
                f"points must have a row without NaN in every class, got none in {name!r}. "
                "Pass diagonal=True, which uses each value that is present."
            )
    labels = np.repeat(range(len(rows)), list(map(len, complete_rows)))
    moments = estimate_moments(estimate, x[np.concatenate(complete_rows)], labels, None, True, shared)
    return replace(moments, classes=names, incomplete_count=int((~is_complete).sum()))


def estimate_present_value_moments(x: Floats, names: Labels, rows: list[Indices]) -> Moments:
    """Estimate a diagonal Σ from each value that is present.

    A class that has no value of a feature takes that feature's mean and variance over all classes.
    """
    is_present = ~np.isnan(x)
    present_counts = np.array([is_present[class_rows].sum(axis=0) for class_rows in rows])
    with np.errstate(all="ignore"):
        estimates = np.array([_estimate_columns(x[class_rows]) for class_rows in rows])
        if not present_counts.all():
            estimates = np.where(present_counts[:, None] > 0, estimates, _estimate_columns(x))
    means, covariances, filled = [], [], replace_nan(x)
    for origin, offset, variances in estimates:
        require_safe_magnitude(filled, origin + offset, variances.max())
        means.append(Mean.from_offset(origin, offset))
        covariances.append(Covariance(np.sqrt(variances)[None]))
    return Moments(
        names,
        np.array(list(map(len, rows))),
        tuple(means),
        tuple(covariances),
        incomplete_count=int((~is_present.all(axis=1)).sum()),
        present_counts=present_counts,
    )


def _estimate_columns(x: Floats) -> Floats:
    """Return three rows: each column's first present value, its mean's offset from that value, and its variance."""
    is_present = ~np.isnan(x)
    counts = is_present.sum(axis=0).clip(1)
    origin = replace_nan(x[is_present.argmax(axis=0), range(x.shape[1])])
    deviations = np.where(is_present, x - origin, 0)
    offset = deviations.sum(axis=0) / counts
    return np.array([origin, offset, np.square(deviations - offset).sum(axis=0, where=is_present) / counts])
