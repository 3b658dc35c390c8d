"""Class covariances in units of each feature's standard deviation over all rows, and their linear combinations."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from genmodel.numerics.arrays import Floats, Indices, Mask
from genmodel.numerics.axes import find_significant_axes
from genmodel.numerics.covariance import Covariance
from genmodel.numerics.invertible import FullCovariance, InvertibleCovariance, LowRankCovariance
from genmodel.numerics.moments import Moments

# Relative to the trace of a covariance. A smaller eigenvalue cannot be told from the rounding error of a Gram matrix.
MIN_RELATIVE_EIGENVALUE = 1e-13


class CovarianceWeights(NamedTuple):
    """Σₖ = own·Sₖ + pooled·S + identity·I, in standardised units."""

    own: float
    pooled: float
    identity: float


@dataclass(frozen=True, eq=False)
class StandardisedMoments:
    """Arrays keep all D columns, with zeros for constant features. The class axis follows `moments.covariances`."""

    moments: Moments
    diagonal: bool
    common_unit: bool

    @cached_property
    def scale(self) -> Floats:
        """(D,): each feature's unit, or 0 for a constant feature."""
        between = Covariance(self.moments.between_class_root).standard_deviations
        total = np.sqrt(self.moments.covariance_weights @ self._deviations**2 + between**2)
        return np.asarray(np.where(total > self._rounding_error, total.max() if self.common_unit else total, 0))

    @cached_property
    def feature_count(self) -> int:
        """The number of features that are not constant."""
        return int(np.count_nonzero(self.scale))

    @cached_property
    def variances(self) -> Floats:
        """(K, D): the diagonal of each Sₖ, with 0 for a variance that is only rounding error."""
        return np.square(self._deviations * (self._deviations > self._rounding_error) * self._inverse_scale)

    @cached_property
    def pooled_variances(self) -> Floats:
        """(D,): the diagonal of S."""
        return np.asarray((self.moments.variance_weights * self.variances).sum(axis=0))

    def compute_squared_norm(self) -> float:
        """Return tr(S²)."""
        entries = self.pooled_variances if self.diagonal else self._gram
        return float(np.vdot(entries, entries))

    def count_dimensions(self) -> int:
        """Return the number of directions that a covariance must cover, without those redundant by construction."""
        if self.diagonal:
            return self.feature_count
        row_count, class_count = int(self.moments.counts.sum()), len(self.moments.counts)
        is_wide = row_count <= self.feature_count
        if is_wide and self._count_gram_rank() >= row_count - class_count:
            return self.feature_count
        between = self.moments.between_class_root * self._inverse_scale
        total_rank = self._count_rank(np.concatenate([self._pooled_root, between]))
        # In a wide table, duplicate rows also lower the rank. It counts only if S is invertible on the data's span.
        if is_wide and self._count_rank(self._pooled_root) < total_rank:
            return self.feature_count
        return total_rank

    def build_covariance(self, k: int, weights: CovarianceWeights) -> Covariance:
        """Return class k's Σ, in the features' own units."""
        if self.diagonal:
            variances = weights.own * self.variances[k] + weights.pooled * self.pooled_variances + weights.identity
            return Covariance(np.sqrt(variances)[None] * self.scale)
        if weights.identity > 0:
            return Covariance(self._build_dense(k, weights).root)
        row_weights = self._compute_row_weights(k, weights)
        used = row_weights > 0
        return Covariance.sum_all([Covariance(np.sqrt(row_weights[used, None]) * self._pooled_root[used] * self.scale)])

    def build_invertible(self, k: int, weights: CovarianceWeights) -> InvertibleCovariance:
        """Return class k's full Σ, in the features' own units. `weights.identity` must be positive."""
        if self._is_low_rank:
            return self._build_low_rank(k, weights)
        return self._build_dense(k, weights)

    def _build_dense(self, k: int, weights: CovarianceWeights) -> FullCovariance:
        own_root = self._pooled_root[self._class_indices == k]
        matrix = weights.pooled * self._pooled_matrix
        if weights.own > 0:
            matrix += weights.own / self.moments.covariance_weights[k] * (own_root.T @ own_root)
        matrix = matrix[np.ix_(self._varies, self._varies)]
        matrix[np.diag_indices_from(matrix)] += max(weights.identity, MIN_RELATIVE_EIGENVALUE * matrix.trace())
        upper = np.linalg.cholesky(matrix).T
        root, whitener = np.zeros((len(upper), len(self.scale))), np.zeros((len(self.scale), len(upper)))
        root[:, self._varies] = upper * self.scale[self._varies]
        whitener[self._varies] = np.linalg.inv(upper) * self._inverse_scale[self._varies, None]
        return FullCovariance(root, whitener, 2 * float(np.log(root[:, self._varies].diagonal()).sum()), len(upper))

    def _build_low_rank(self, k: int, weights: CovarianceWeights) -> LowRankCovariance:
        row_weights = self._compute_row_weights(k, weights)
        rows = row_weights > 0
        row_scales = np.sqrt(row_weights[rows])
        gram = self._gram[np.ix_(rows, rows)] * np.outer(row_scales, row_scales)
        ridge = max(weights.identity, MIN_RELATIVE_EIGENVALUE * float(gram.trace()))
        eigenvalues, eigenvectors = np.linalg.eigh(gram / ridge)
        eigenvalues = eigenvalues.clip(0)
        root = np.sqrt(ridge) * self.scale
        return LowRankCovariance(
            root=root,
            whitener=self._inverse_scale / np.sqrt(ridge),
            log_determinant=float(2 * np.log(root[self._varies]).sum() + np.log1p(eigenvalues).sum()),
            rank=self.feature_count,
            basis=self._pooled_root if rows.all() else self._pooled_root[rows],  # the classes share one array
            coefficients=eigenvectors.T * row_scales / np.sqrt(ridge),
            eigenvalues=eigenvalues,
        )

    def _compute_row_weights(self, k: int, weights: CovarianceWeights) -> Floats:
        """The weights of the rows of `_pooled_root` that give own·Sₖ + pooled·S."""
        own_weight = weights.own / self.moments.covariance_weights[k]
        return np.asarray(np.where(self._class_indices == k, weights.pooled + own_weight, weights.pooled))

    def _count_gram_rank(self) -> int:
        """A lower bound on the rank of S that needs no pass over the features."""
        rounding_variance = np.square(self._rounding_error * self._inverse_scale).sum()
        tolerance = max(MIN_RELATIVE_EIGENVALUE * self._gram.trace(), rounding_variance)
        return int(np.count_nonzero(np.linalg.eigvalsh(self._gram) > tolerance))

    def _count_rank(self, rows: Floats) -> int:
        rounding_error = (self._rounding_error * self._inverse_scale)[self._varies]
        return len(find_significant_axes(rows.compress(self._varies, axis=1), rounding_error)[0])

    @cached_property
    def _deviations(self) -> Floats:
        return np.array([sigma.standard_deviations for sigma in self.moments.covariances])

    @cached_property
    def _rounding_error(self) -> Floats:
        return self.moments.estimate_rounding_error(self._deviations)

    @cached_property
    def _varies(self) -> Mask:
        return self.scale > 0

    @cached_property
    def _inverse_scale(self) -> Floats:
        return np.divide(1, self.scale, out=np.zeros_like(self.scale), where=self._varies)

    @cached_property
    def _pooled_root(self) -> Floats:
        """Z, with ZᵀZ = S: the classes' weighted roots, stacked."""
        root = np.concatenate([sigma.root for sigma in self.moments.covariances])
        root *= np.sqrt(self.moments.covariance_weights)[self._class_indices, None]
        root *= self._inverse_scale
        return root

    @cached_property
    def _class_indices(self) -> Indices:
        """The class of each row of `_pooled_root`."""
        row_counts = [len(sigma.root) for sigma in self.moments.covariances]
        return np.repeat(np.arange(len(row_counts)), row_counts)

    @property
    def _is_low_rank(self) -> bool:
        return len(self._class_indices) < self.feature_count

    @cached_property
    def _pooled_matrix(self) -> Floats:
        return Covariance(self._pooled_root).matrix

    @cached_property
    def _gram(self) -> Floats:
        """The smaller of ZZᵀ and ZᵀZ, which have the same non-zero eigenvalues."""
        return Covariance(self._pooled_root.T).matrix if self._is_low_rank else self._pooled_matrix
