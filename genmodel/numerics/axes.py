"""Principal axes of a matrix. `eigh` is several times faster than the SVD, but loses small singular values."""

import numpy as np

from genmodel.numerics.arrays import Floats

MIN_SIZE_FOR_EIGH = 48  # on a smaller matrix, the cost of the SVD is negligible
# Relative to the largest singular value. `eigh` is not accurate for a value between these two.
NONZERO_THRESHOLD, ZERO_THRESHOLD = 1e-3, 4e-15


def compute_principal_axes(rows: Floats, complete: bool) -> tuple[Floats, Floats]:
    """Return the singular values and the right singular vectors, as rows: one for every column if `complete`."""
    if min(rows.shape) >= MIN_SIZE_FOR_EIGH or (complete and rows.shape[1] >= MIN_SIZE_FOR_EIGH):
        singular_values, axes = _compute_axes_by_eigh(rows, complete)
        is_nonzero = singular_values > NONZERO_THRESHOLD * singular_values.max()
        is_zero = singular_values <= ZERO_THRESHOLD * singular_values.max()
        if (is_nonzero | is_zero).all():
            return np.where(is_nonzero, singular_values, 0), axes
    _, singular_values, axes = np.linalg.svd(rows, full_matrices=complete and len(rows) < rows.shape[1])
    return np.concatenate([singular_values, np.zeros(len(axes) - len(singular_values))]), axes


def find_significant_axes(rows: Floats, rounding_error: Floats) -> tuple[Floats, Floats]:
    """Return the singular values and directions of `rows` that exceed the columns' (D,) `rounding_error`."""
    singular_values, axes = compute_principal_axes(rows, complete=False)
    is_significant = singular_values > abs(axes) @ rounding_error
    return singular_values[is_significant], axes[is_significant]


def _compute_axes_by_eigh(rows: Floats, complete: bool) -> tuple[Floats, Floats]:
    """Measure the singular values on `rows`, because the Gram matrix's eigenvalues have half the precision."""
    if complete or len(rows) >= rows.shape[1]:
        axes = np.linalg.eigh(rows.T @ rows).eigenvectors.T
        return np.linalg.norm(rows @ axes.T, axis=0), axes
    axes = np.linalg.eigh(rows @ rows.T).eigenvectors.T @ rows
    singular_values = np.linalg.norm(axes, axis=1)
    axes /= np.where(singular_values > 0, singular_values, 1)[:, None]
    return singular_values, axes
