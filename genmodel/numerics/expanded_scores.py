"""Class scores with the quadratic form expanded, so that one matrix product computes all classes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from genmodel.numerics.arrays import Floats
from genmodel.numerics.blocks import MIN_ROWS_PER_BLOCK, compute_dot_products, split_rows, subtract_row
from genmodel.numerics.invertible import InvertibleCovariance, LowRankCovariance
from genmodel.numerics.mean import Mean
from genmodel.numerics.scores import compute_log, compute_posteriors_from_log_odds

# Larger terms would cause cancellation that loses the differences between classes.
MAX_LINEAR_INTERCEPT, MAX_QUADRATIC_INTERCEPT = 1e8, 1e5
MAX_OFFSET = 1e3
MIN_ROWS_PER_LINEAR_BLOCK = 4096  # with many classes, writing the scores in smaller blocks is slow


@dataclass(frozen=True, eq=False)
class ExpandedScores:
    """The scores aₖ·x² + wₖ·x + bₖ, where the square is elementwise."""

    a: Floats | None  # (K, D), or None where it is the same for every class
    w: Floats  # (K, D)
    b: Floats  # (K, 1)
    origin: Floats | None  # subtracted from x, where a large offset would otherwise cause cancellation

    def __call__(self, x: Floats) -> Floats:
        if self.origin is not None:
            x = subtract_row(x, self.origin)
        scores = compute_dot_products(self.w, x)
        if self.a is not None:
            scores += compute_dot_products(
                self.a, np.square(x, out=x)
            )  # with `a` there is an origin, so this x is a copy
        scores += self.b
        return scores

    def convert_to_log_odds(self, priors: Floats) -> ExpandedScores:
        """Return the log-odds of classes 2 to K against class 1."""
        b = self.b + compute_log(priors)[:, None]
        with np.errstate(invalid="ignore"):  # priors can be 0
            a = None if self.a is None else self.a[1:] - self.a[0]
            return ExpandedScores(a, self.w[1:] - self.w[0], b[1:] - b[0], self.origin)

    def compute_posteriors(self, x: Floats) -> Floats | None:
        """Return the (K, N) posteriors, or None on overflow. `self` must be a result of `convert_to_log_odds`."""
        return compute_posteriors_from_log_odds(self, x, len(self.w) + 1, self.split_rows(len(x)))

    def split_rows(self, row_count: int) -> list[slice]:
        class_count, feature_count = self.w.shape
        if self.origin is None:
            return split_rows(row_count, class_count, MIN_ROWS_PER_LINEAR_BLOCK)
        return split_rows(row_count, max(class_count, feature_count), MIN_ROWS_PER_BLOCK)


@dataclass(frozen=True, eq=False)
class LowRankScores:
    """Log-likelihoods, up to a constant, for covariances that share a basis. Points are projected on it only once."""

    sigmas: Sequence[LowRankCovariance]
    origin: Floats  # (D,)
    means: Floats  # (K, D): measured from `origin`, and multiplied by the first class's whitener
    projected_means: Floats  # (K, R)

    def __call__(self, x: Floats) -> list[Floats]:
        first = self.sigmas[0]
        scaled = x - self.origin
        scaled *= first.whitener
        projections = scaled @ first.basis.T
        squared_norms = np.vecdot(scaled, scaled) - 2 * compute_dot_products(self.means, scaled)
        squared_norms += np.vecdot(self.means, self.means)[:, None]
        scores = []
        for sigma, norms, projected_mean in zip(self.sigmas, squared_norms, self.projected_means, strict=True):
            ratio = sigma.whitener.max() / first.whitener.max()  # the whiteners are proportional
            distances = ratio**2 * sigma.compute_projected_distance(norms, projections - projected_mean)
            scores.append(-0.5 * (distances + sigma.log_determinant))
        return scores


def create_low_rank_scores(means: Sequence[Mean], sigmas: Sequence[InvertibleCovariance]) -> LowRankScores | None:
    """Return None unless all `sigmas` share a low-rank basis, and the means are close enough to avoid cancellation."""
    low_rank = [sigma for sigma in sigmas if isinstance(sigma, LowRankCovariance)]
    if not low_rank or any(sigma.basis is not low_rank[0].basis for sigma in low_rank):
        return None
    origin = means[0].rounded
    mu = np.array([mean - origin for mean in means]) * low_rank[0].whitener
    if np.vecdot(mu, mu).max() > MAX_QUADRATIC_INTERCEPT:
        return None
    return LowRankScores(low_rank, origin, mu, mu @ low_rank[0].basis.T)


def create_shared_scores(means: Sequence[Mean], sigma: InvertibleCovariance) -> ExpandedScores | None:
    """Return the linear scores for a shared Σ, or None if the means are so far apart that they would cancel."""
    origin = means[0].rounded
    mu = np.array([mean - origin for mean in means])
    w, b = sigma.solve(mu), -0.5 * sigma.compute_squared_distance(mu)[:, None]
    if b.min() < -MAX_LINEAR_INTERCEPT:
        return None
    offset, spread = (float((abs(w) @ magnitude).max()) for magnitude in (abs(origin), abs(mu).max(axis=0)))
    if offset > max(MAX_OFFSET, 10 * spread):
        return ExpandedScores(None, w, b, origin)
    return ExpandedScores(None, w, b - (w @ origin)[:, None], None)


def create_diagonal_scores(means: Sequence[Mean], sigmas: Sequence[InvertibleCovariance]) -> ExpandedScores | None:
    """Return the scores for diagonal `sigmas`, or None if the means are so far apart that they would cancel."""
    origin = means[0].rounded
    mu = np.array([mean - origin for mean in means])
    precisions = np.array([sigma.whitener for sigma in sigmas]) ** 2
    w = precisions * mu
    b = -0.5 * (w * mu).sum(axis=1)
    if b.min() < -MAX_QUADRATIC_INTERCEPT:
        return None
    b -= 0.5 * np.array([sigma.log_determinant for sigma in sigmas])
    return ExpandedScores(-0.5 * precisions, w, b[:, None], origin)
