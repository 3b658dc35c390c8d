"""The design matrix of a linear classifier, with standardised features so that units do not affect convergence.

Point n is the column aₙ = signₙ · ((xₙ − centre) / scale, 1), so that weights · aₙ is its margin.
"""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from genmodel.numerics.arrays import Floats, Indices, Mask, create_subsample_slice
from genmodel.numerics.blocks import ELEMENTS_PER_BLOCK, compute_weighted_gram
from genmodel.numerics.points import require_finite

SAMPLE_SIZE = 1000
MAX_CENTRE_OFFSET = 30  # in units of `scale`. Beyond it, sums over uncentred points lose too much precision.


class DesignMatrix(ABC):
    def __init__(self, x: Floats, signs: Floats, centre: Floats, scale: Floats) -> None:
        self._x, self.signs, self.centre, self.scale = x, signs, centre, scale
        self.point_count, self.weight_count = len(x), x.shape[1] + 1

    @cached_property
    def columns(self) -> Floats:
        """(D + 1, N)."""
        return self.compute_columns(slice(None))

    def compute_columns(self, rows: Indices | slice) -> Floats:
        x = self._x[rows]
        columns = np.ones((self.weight_count, len(x)))
        np.subtract(x.T, self.centre[:, None], out=columns[:-1])
        columns[:-1] /= self.scale[:, None]
        columns *= self.signs[rows]
        return columns

    def unstandardise_weights(self, weights: Floats) -> tuple[Floats, float]:
        """Return w and b in the features' original units."""
        w = weights[:-1] / self.scale
        return w, float(weights[-1] - w @ self.centre)

    @abstractmethod
    def compute_margins(self, weights: Floats) -> Floats:
        """Return the (N,) margins weights · aₙ."""

    @abstractmethod
    def sum_columns(self, coefficients: Floats | Mask) -> Floats:
        """Return Σₙ coefficientₙ·aₙ."""

    @abstractmethod
    def compute_gram(self, coefficients: Floats) -> Floats:
        """Return Σₙ coefficientₙ·aₙaₙᵀ."""


class _ExplicitDesignMatrix(DesignMatrix):
    def compute_margins(self, weights: Floats) -> Floats:
        margins: Floats = weights @ self.columns
        return margins

    def sum_columns(self, coefficients: Floats | Mask) -> Floats:
        total: Floats = self.columns @ coefficients
        return total

    def compute_gram(self, coefficients: Floats) -> Floats:
        return compute_weighted_gram(self.columns, coefficients)


class _ImplicitDesignMatrix(DesignMatrix):
    """Avoids copying a large table, by computing on the original points and standardising the results."""

    def compute_margins(self, weights: Floats) -> Floats:
        w, b = self.unstandardise_weights(weights)
        margins: Floats = self._x @ w
        margins += b
        margins *= self.signs
        return margins

    def sum_columns(self, coefficients: Floats | Mask) -> Floats:
        signed = self.signs * coefficients
        return self._standardise_sums(np.append(signed @ self._x, signed.sum()))

    def compute_gram(self, coefficients: Floats) -> Floats:
        total = np.empty((self.weight_count, self.weight_count))
        total[:-1, :-1] = compute_weighted_gram(self._x.T, coefficients)
        total[-1] = total[:, -1] = np.append(coefficients @ self._x, coefficients.sum())
        return self._standardise_sums(self._standardise_sums(total).T)

    def _standardise_sums(self, sums: Floats) -> Floats:
        """Convert sums of (x, 1) along the last axis to sums of ((x − centre) / scale, 1)."""
        return np.concatenate([(sums[..., :-1] - sums[..., -1:] * self.centre) / self.scale, sums[..., -1:]], axis=-1)


def create_design_matrix(x: Floats, signs: Floats) -> DesignMatrix:
    """Standardise by the median and the interquartile range, which are robust to outliers."""
    require_finite(x)
    sorted_sample = np.sort(x[create_subsample_slice(len(x), SAMPLE_SIZE)], axis=0)
    lower_quartile, centre, upper_quartile = sorted_sample[
        [len(sorted_sample) // 4, len(sorted_sample) // 2, 3 * len(sorted_sample) // 4]
    ]
    full_range = sorted_sample[-1] - sorted_sample[0]
    scale = np.where(upper_quartile - lower_quartile > 1e-4 * full_range, upper_quartile - lower_quartile, full_range)
    scale[scale == 0] = 1
    if x.size > ELEMENTS_PER_BLOCK and _is_well_scaled(centre, scale):
        return _ImplicitDesignMatrix(x, signs, centre, scale)
    return _ExplicitDesignMatrix(x, signs, centre, scale)


def _is_well_scaled(centre: Floats, scale: Floats) -> bool:
    return bool((abs(centre) < MAX_CENTRE_OFFSET * scale).all() and scale.min() > 1e-50 and scale.max() < 1e50)
