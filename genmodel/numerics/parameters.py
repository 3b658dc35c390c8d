"""Validate the means and covariances that are passed to `gaussian_model`."""

import reprlib

import numpy as np
from numpy.typing import ArrayLike

from genmodel.errors import InvalidCovarianceError
from genmodel.i18n import tr
from genmodel.numerics.arrays import Floats
from genmodel.numerics.invertible import FullCovariance


def validate_means(means: ArrayLike) -> Floats:
    mu = _convert_to_finite_array(means, "means")
    mu = mu[:, None] if mu.ndim == 1 else mu
    if mu.ndim != 2 or len(mu) < 2 or mu.shape[1] < 1:
        raise ValueError(f"means must have shape (K, D), with two or more classes, got shape {mu.shape}.")
    return mu


def validate_covariances(covariances: ArrayLike, class_count: int, feature_count: int) -> Floats:
    sigmas = _convert_to_finite_array(covariances, "covariances")
    matrix_shape = (feature_count, feature_count)
    stacked_shape = (class_count, *matrix_shape)
    if feature_count == 1 and sigmas.size in (1, class_count):
        sigmas = sigmas.reshape(-1, 1, 1)
    if sigmas.shape not in [stacked_shape, (1, *matrix_shape), matrix_shape]:
        raise ValueError(f"covariances must have shape {stacked_shape} or {matrix_shape}, got shape {sigmas.shape}.")
    return np.broadcast_to(sigmas, stacked_shape)


def factorise_covariance(sigma: Floats, name: str) -> FullCovariance:
    """Factorise class `name`'s Σ. The errors that the board's controls can cause are translated."""
    if (sigma.diagonal() <= 0).any():
        raise InvalidCovarianceError(tr("The Σ of {name} is impossible: a variance must be above 0.", name=name))
    deviations = np.sqrt(sigma.diagonal())
    correlations = sigma / np.outer(deviations, deviations)
    if not np.allclose(correlations, correlations.T, rtol=0, atol=1e-9):
        raise InvalidCovarianceError(f"covariances must be symmetric, got {sigma.tolist()} for class {name}.")
    if len(sigma) > 1 and np.linalg.eigvalsh(correlations)[0] < 1e-13:
        strongest_correlation = max(correlations[np.triu_indices(len(sigma), 1)].tolist(), key=abs)
        if abs(strongest_correlation) < 1 - 1e-12:
            raise InvalidCovarianceError(
                f"covariances must be positive definite, got an eigenvalue that is not positive for class {name}."
            )
        raise InvalidCovarianceError(
            tr(
                "The Σ of {name} is impossible: it implies a correlation of {value}, which must lie between −1 and 1.",
                name=name,
                value=f"{strongest_correlation:.3g}".replace("-", "−"),
            )
        )
    root = np.linalg.cholesky(correlations).T * deviations
    return FullCovariance(
        root, np.asarray(np.linalg.inv(root), np.float64), 2 * float(np.log(root.diagonal()).sum()), len(root)
    )


def _convert_to_finite_array(values: ArrayLike, name: str) -> Floats:
    try:
        array = np.array(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be a rectangular array of numbers, got {reprlib.repr(values)}.") from error
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must not contain NaN or infinity, got {array[~np.isfinite(array)][0]}.")
    return array
