"""Exact marginal Gaussian densities of rows in which NaN marks a missing feature.

The marginal is the Gaussian whose μ and Σ lack the entries of the missing features.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from genmodel.numerics.arrays import Floats, Indices, Mask
from genmodel.numerics.covariance import Covariance
from genmodel.numerics.invertible import DiagonalCovariance, InvertibleCovariance, LowRankCovariance
from genmodel.numerics.mean import Mean
from genmodel.numerics.scores import ScoreFunction

LOG_TWO_PI = np.log(2 * np.pi)
MAX_ELEMENTS_PER_BATCH = 2**18
MIN_CONSTRAINT_EIGENVALUE = 1e-11  # the eigenvalues are from 0 to 1, and a smaller one is rounding error


def create_marginal_scores(
    means: Sequence[Mean], sigmas: Sequence[InvertibleCovariance], counts: Indices
) -> ScoreFunction:
    """Return a function from (N, D) points to the (K, N) values ln p(present features|Cₖ)."""
    if isinstance(sigmas[0], DiagonalCovariance):
        return lambda x: [_score_diagonal(x - mu, sigma) for mu, sigma in zip(means, sigmas, strict=True)]
    low_rank = [sigma for sigma in sigmas if isinstance(sigma, LowRankCovariance)]
    if low_rank:
        return lambda x: _score_low_rank(x, means, low_rank)
    get_marginals = cache(lambda: _FullMarginals(means, sigmas, counts))  # complete data never needs them
    return lambda x: get_marginals()(x)


def group_by_pattern(is_missing: Mask) -> Iterator[tuple[Indices, Indices]]:
    """Yield batches of P patterns: the (P, n) indices of their rows, and the (P, m) indices of their missing columns.

    The patterns in a batch have the same n and m, so that one NumPy call handles all of them.
    """
    packed = np.ascontiguousarray(np.packbits(is_missing, axis=1))
    keys = packed.view(f"V{packed.shape[1]}").ravel()
    _, pattern_indices, row_counts = np.unique(keys, return_inverse=True, return_counts=True)
    shapes = row_counts[pattern_indices] * (is_missing.shape[1] + 1) + is_missing.sum(axis=1)
    order = np.lexsort((pattern_indices, shapes))
    for group in np.split(order, np.flatnonzero(np.diff(shapes[order])) + 1):
        rows = group.reshape(-1, row_counts[pattern_indices[group[0]]])
        columns = np.nonzero(is_missing[rows[:, 0]])[1].reshape(len(rows), -1)
        step = 1 + MAX_ELEMENTS_PER_BATCH // ((rows.shape[1] + columns.shape[1]) * is_missing.shape[1])
        for start in range(0, len(rows), step):
            yield rows[start : start + step], columns[start : start + step]


def replace_nan(x: Floats) -> Floats:
    """Return a copy of `x` with 0 for NaN. Infinite values are kept."""
    return np.where(np.isnan(x), 0, x)


def _score_diagonal(deviations: Floats, sigma: InvertibleCovariance) -> Floats:
    """The features are independent, so the factors of the missing ones are dropped."""
    varies = sigma.whitener > 0
    log_normalisers = varies * (2 * np.log(np.where(varies, sigma.root, 1)) + LOG_TWO_PI)
    squared_distances = np.square(sigma.whiten(replace_nan(deviations))).sum(axis=1)
    scores: Floats = -0.5 * (squared_distances + ~np.isnan(deviations) @ log_normalisers)
    return scores


def _score_low_rank(x: Floats, means: Sequence[Mean], sigmas: Sequence[LowRankCovariance]) -> Floats:
    scores, is_missing = np.empty((len(means), len(x))), np.isnan(x)
    for batch, _ in group_by_pattern(is_missing):
        for rows in batch:
            for k, (mu, sigma) in enumerate(zip(means, sigmas, strict=True)):
                if k == 0 or sigma is not sigmas[k - 1]:
                    marginal = _marginalise_low_rank(sigma, ~is_missing[rows[0]])
                distances = marginal.compute_squared_distance(replace_nan(x[rows] - mu))
                scores[k, rows] = -0.5 * (distances + marginal.log_determinant + marginal.rank * LOG_TWO_PI)
    return scores


def _marginalise_low_rank(sigma: LowRankCovariance, is_present: Mask) -> LowRankCovariance:
    """Return Σ of the present features. It keeps all D columns, and ignores the missing ones like constants."""
    basis, is_used = sigma.basis * is_present, is_present & (sigma.whitener > 0)
    eigenvalues, eigenvectors = np.linalg.eigh(sigma.coefficients @ (basis @ basis.T) @ sigma.coefficients.T)
    eigenvalues = eigenvalues.clip(0)
    return replace(
        sigma,
        root=sigma.root * is_present,
        whitener=sigma.whitener * is_present,
        log_determinant=float(2 * np.log(sigma.root[is_used]).sum() + np.log1p(eigenvalues).sum()),
        rank=int(is_used.sum()),
        basis=basis,
        coefficients=eigenvectors.T @ sigma.coefficients,
        eigenvalues=eigenvalues,
    )


class _Constraints(NamedTuple):
    """For P patterns: which combinations of the m missing features are free, and which the present ones determine."""

    axes: Floats  # (P, m, m): orthonormal columns in standardised units, with the free ones first
    is_free: Mask  # (P, m)
    eigenvalues: Floats  # (P, m): each axis's squared length outside the data's span, or 1 for a free axis


@dataclass(frozen=True, eq=False)
class _Span:
    """The subspace in which the data varies, if constant or redundant features make it smaller than D."""

    scale: Floats  # (D,)
    basis: Floats  # (D, rank): orthonormal columns in standardised units

    def find_constraints(self, columns: Indices) -> _Constraints:
        basis = self.basis[columns]
        eigenvalues, axes = np.linalg.eigh(np.eye(columns.shape[1]) - basis @ basis.mT)
        is_free = eigenvalues < MIN_CONSTRAINT_EIGENVALUE
        return _Constraints(axes, is_free, np.where(is_free, 1, eigenvalues))

    def fill_determined(self, deviations: Floats, columns: Indices, constraints: _Constraints) -> None:
        """Set the missing entries of the (P, n, D) `deviations`, now 0, to bring each row closest to the span."""
        axes, is_free, eigenvalues = constraints
        projections = (deviations / self.scale) @ self.basis @ self.basis[columns].mT
        values = (projections @ axes * (~is_free / eigenvalues)[:, None]) @ axes.mT
        np.put_along_axis(deviations, columns[:, None], values * self.scale[columns][:, None], axis=2)


class _FullMarginals:
    """Integrates out the missing features in whitened coordinates, where that is an orthogonal projection.

    A pattern of m missing features then needs a QR factorisation of m columns, instead of the inverse of a new Σ.
    """

    def __init__(self, means: Sequence[Mean], sigmas: Sequence[InvertibleCovariance], counts: Indices) -> None:
        self._means, self._sigmas, self._rank = means, sigmas, sigmas[0].rank
        total_root = self._compute_total_root(counts)
        scale = Covariance(total_root).standard_deviations
        self._varies = sigmas[0].whitener.any(axis=1)
        self._scale = np.where(self._varies, scale, 1)
        self._log_determinants = [sigma.log_determinant for sigma in sigmas]
        self._span = None
        if self._rank < len(scale):
            standardised = total_root * self._varies / self._scale
            basis = np.linalg.svd(standardised, full_matrices=False).Vh[: self._rank].T
            self._span = _Span(self._scale, basis)
            log_volume = np.log(self._scale).sum()
            self._log_determinants = [
                2 * float(np.linalg.slogdet(sigma.root / self._scale @ basis).logabsdet + log_volume)
                for sigma in sigmas
            ]

    def __call__(self, x: Floats) -> Floats:
        scores = np.empty((len(self._means), len(x)))
        for rows, columns in group_by_pattern(np.isnan(x)):
            scores[:, rows] = list(self._score_batch(x[rows], columns))
        return scores

    def _score_batch(self, x: Floats, columns: Indices) -> Iterator[Floats]:
        """Yield each class's (P, n) scores for the (P, n, D) points `x`, whose (P, m) `columns` are missing."""
        constraints = self._span.find_constraints(columns) if self._span else None
        is_free = constraints.is_free[:, : self._rank] if constraints else np.ones(columns.shape, bool)
        ranks = self._rank - is_free.sum(axis=1)
        log_normalisers = ranks * LOG_TWO_PI - 2 * np.log(self._scale[columns]).sum(axis=1)
        if constraints:
            log_normalisers += np.log(constraints.eigenvalues).sum(axis=1)

        for k, (mu, sigma) in enumerate(zip(self._means, self._sigmas, strict=True)):
            if k == 0 or sigma is not self._sigmas[k - 1]:
                directions = (sigma.whitener[columns] * self._scale[columns][..., None]).mT
                axes, triangle = np.linalg.qr(directions @ constraints.axes if constraints else directions)
                axes *= is_free[:, None]
                lengths = np.where(is_free, abs(triangle.diagonal(axis1=1, axis2=2)), 1)
                log_determinants = self._log_determinants[k] + 2 * np.log(lengths).sum(axis=1)
            deviations = replace_nan(x.reshape(-1, x.shape[2]) - mu).reshape(x.shape)
            if self._span and constraints:
                self._span.fill_determined(deviations, columns, constraints)
            whitened = sigma.whiten(deviations.reshape(-1, x.shape[2])).reshape(*x.shape[:2], self._rank)
            whitened -= whitened @ axes @ axes.mT
            scores = -0.5 * (np.vecdot(whitened, whitened) + (log_determinants + log_normalisers)[:, None])
            yield np.where(ranks[:, None] > 0, scores, 0)  # with nothing present, the posterior is exactly the prior

    def _compute_total_root(self, counts: Indices) -> Floats:
        """Return a root of the covariance of all classes together. A model that was not fitted has `counts` of 0."""
        fractions = counts.clip(1) / counts.clip(1).sum()
        offsets = np.array([mu - self._means[0] for mu in self._means])
        between = np.sqrt(fractions)[:, None] * (offsets - fractions @ offsets)
        if all(sigma is self._sigmas[0] for sigma in self._sigmas):
            return np.concatenate([self._sigmas[0].root, between])
        within = (np.sqrt(fraction) * sigma.root for fraction, sigma in zip(fractions, self._sigmas, strict=True))
        return np.concatenate([*within, between])
