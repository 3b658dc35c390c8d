"""Fisher's discriminant directions, which maximise the ratio of between-class to within-class variance."""

import numpy as np

from genmodel.models.gaussian import GaussianModel
from genmodel.numerics.arrays import Floats

MIN_RELATIVE_SEPARATION = 1e-7  # a smaller singular value of the whitened means is rounding error


def compute_fisher_directions(model: GaussianModel, max_direction_count: int = 2) -> Floats:
    """Return the leading eigenvectors of Σ⁻¹B as columns, scaled to unit within-class variance.

    B is the covariance of the class means, and `model` must have a shared Σ. Only eigenvectors with a non-zero
    eigenvalue are returned, so K classes have at most K − 1, collinear means have one, and equal means have none.
    """
    sigma = model.sigmas[0]  # in whitened coordinates, the directions are the eigenvectors of B
    fractions = model.counts / model.counts.sum()
    means = sigma.whiten(model.means - fractions @ model.means)
    _, separations, axes = np.linalg.svd(np.sqrt(fractions)[:, None] * means, full_matrices=False)
    rank = int((separations > MIN_RELATIVE_SEPARATION * separations.max(initial=1)).sum())
    axes = axes[: min(rank, len(means) - 1, max_direction_count)]
    signs = np.where(axes @ means[0] < 0, -1, 1)
    directions: Floats = sigma.whiten_transposed(axes).T * signs
    return directions
