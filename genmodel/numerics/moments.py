"""Apply an estimator of μ and Σ to each class, in blocks and without loss of precision."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from genmodel.errors import ExtremeValuesError
from genmodel.numerics.arrays import Floats, Indices, Labels, ReadOnlyArrays
from genmodel.numerics.blocks import (
    MIN_ROWS_PER_BLOCK,
    MIN_ROWS_PER_PRODUCT,
    SHORT_ROW_LENGTH,
    compute_mean,
    split_rows,
    subtract_row,
)
from genmodel.numerics.covariance import Covariance, compute_qr_root
from genmodel.numerics.labels import group_rows
from genmodel.numerics.mean import Mean
from genmodel.numerics.points import FeatureNames, get_feature_names, require_finite, validate_points

# Relative error of a stored number. Spreadsheets write 15 digits, which is some 20 times float64's own error.
RELATIVE_ROUNDING_ERROR = 32 * float(np.finfo(np.float64).eps)
SAMPLE_SIZE = 64
type MomentEstimator = Callable[[Floats], tuple[Floats, Floats]]  # maps rows to μ and either Σ or its diagonal


@dataclass(frozen=True, eq=False)
class Moments(ReadOnlyArrays):
    """The sufficient statistics of a Gaussian fit."""

    classes: Labels  # (K,)
    counts: Indices  # (K,)
    means: tuple[Mean, ...]
    covariances: tuple[Covariance, ...]  # each class's, or only the shared one
    features: FeatureNames | None = None
    relative_rounding_error: float = RELATIVE_ROUNDING_ERROR
    incomplete_count: int = 0  # of training rows that have a missing feature
    present_counts: Indices | None = None  # (K, D): the values behind a diagonal Σₖ, if incomplete rows are used

    @property
    def offsets(self) -> Floats:
        """(K, D): each μₖ − μ₁."""
        return np.array([mu - self.means[0] for mu in self.means])

    @property
    def covariance_weights(self) -> Floats:
        """The weight of each of `covariances` in the shared Σ."""
        return self.counts / int(self.counts.sum()) if len(self.covariances) > 1 else np.ones(1)

    @property
    def variance_weights(self) -> Floats:
        """(K, D) or (K, 1): `covariance_weights` for each feature, which differ if values are missing."""
        if self.present_counts is None:
            return self.covariance_weights[:, None]
        weights: Floats = self.present_counts / self.present_counts.sum(axis=0).clip(1)
        return weights

    @property
    def between_class_root(self) -> Floats:
        """(K, D): a root of the covariance of the class means."""
        fractions, offsets = self.counts / self.counts.sum(), self.offsets
        root: Floats = np.sqrt(fractions)[:, None] * (offsets - fractions @ offsets)
        return root

    def estimate_rounding_error(self, deviations: Floats) -> Floats:
        """Return each feature's (D,) rounding error, given the classes' (K, D) standard deviations."""
        magnitudes: Floats = abs(np.array([mu.rounded for mu in self.means])).max(axis=0) + deviations.max(axis=0)
        return self.relative_rounding_error * magnitudes


def estimate_moments(
    estimate: MomentEstimator,
    points: ArrayLike,
    labels: ArrayLike,
    classes: ArrayLike | None,
    is_full: bool,
    shared: bool,
) -> Moments:
    x = validate_points(points)
    names, rows = group_rows(labels, len(x), classes)
    can_pool = shared and is_full and len(x) - len(rows) >= x.shape[1]
    with np.errstate(all="ignore"):
        pooled = _estimate_pooled(estimate, x, rows) if can_pool else None
        means, covariances = pooled or zip(
            *(_estimate_class_moments(estimate, x, class_rows, is_full) for class_rows in rows), strict=True
        )
    counts = np.array([len(class_rows) for class_rows in rows])
    return Moments(names, counts, means, covariances, get_feature_names(points), get_relative_rounding_error(points))


def _estimate_pooled(
    estimate: MomentEstimator, x: Floats, rows: list[Indices]
) -> tuple[tuple[Mean, ...], tuple[Covariance]] | None:
    """Accumulate the shared Σ without storing each Σₖ. Return None if it is ill-conditioned."""
    means, total = [], np.zeros((x.shape[1], x.shape[1]))
    for class_rows in rows:
        origin = x[class_rows[0]]
        offset, sigma = _estimate_in_blocks(estimate, x, class_rows, origin, MIN_ROWS_PER_PRODUCT)
        require_safe_magnitude(x, origin + offset, float(sigma.trace()))
        means.append(Mean.from_offset(origin, offset))
        sigma *= len(class_rows) / len(x)
        total += sigma
    covariance = Covariance.from_matrix(total)
    return None if covariance is None else (tuple(means), (covariance,))


def _estimate_class_moments(
    estimate: MomentEstimator, x: Floats, class_rows: Indices, is_full: bool
) -> tuple[Mean, Covariance]:
    origin = x[class_rows[0]]  # subtracting one of the points preserves the precision of data such as timestamps
    if len(class_rows) > len(origin) or not is_full:
        min_rows = MIN_ROWS_PER_PRODUCT if is_full else MIN_ROWS_PER_BLOCK
        offset, sigma = _estimate_in_blocks(estimate, x, class_rows, origin, min_rows)
        require_safe_magnitude(x, origin + offset, sigma.max())
        covariance = Covariance.from_matrix(sigma) if is_full else Covariance(np.sqrt(sigma)[None])
        if covariance is not None:
            return Mean.from_offset(origin, offset), covariance
    # The deviations are a root of Σ: smaller than Σ if there are few rows, and more precise if Σ is ill-conditioned.
    root = x.take(class_rows, axis=0) - origin
    offset = compute_mean(root)
    root -= offset
    root /= np.sqrt(len(root))
    require_safe_magnitude(x, origin + offset, np.vdot(root, root))
    return Mean.from_offset(origin, offset), Covariance(compute_qr_root(root) if len(root) > len(origin) else root)


def require_safe_magnitude(x: Floats, mu: Floats, variance: float) -> None:
    magnitudes = abs(mu)
    if not (variance < 1e300 and magnitudes.max() < 1e150 and magnitudes.min(where=magnitudes > 0, initial=1) > 1e-140):
        require_finite(x)
        raise ExtremeValuesError(
            "points must have magnitudes that can be squared in float64, got a class with mean "
            f"{np.array2string(mu, threshold=6)} and variance {variance:.3g}. Rescale them to between 1e-120 and 1e120."
        )


def _estimate_in_blocks(
    estimate: MomentEstimator, x: Floats, class_rows: Indices, origin: Floats, min_rows: int
) -> tuple[Floats, Floats]:
    """Return μ − origin and Σ, which is the mean of the blocks' covariances plus the covariance of their means."""
    row_blocks = [class_rows[block] for block in split_rows(len(class_rows), len(origin), min_rows)]
    if len(row_blocks) == 1:
        return estimate(subtract_row(x.take(class_rows, axis=0), origin))
    skip_centring = len(origin) >= SHORT_ROW_LENGTH and _is_near_zero(x.take(class_rows[:SAMPLE_SIZE], axis=0))
    fractions = np.array([len(block_rows) / len(class_rows) for block_rows in row_blocks])
    block_means, within = [], np.zeros(())
    for fraction, block_rows in zip(fractions, row_blocks, strict=True):
        rows = x.take(block_rows, axis=0)
        block_mean, block_sigma = estimate(rows if skip_centring else subtract_row(rows, origin))
        block_means.append(block_mean - origin if skip_centring else block_mean)
        within = within + fraction * block_sigma
    offset = fractions @ np.array(block_means)
    weighted_offsets = np.sqrt(fractions)[:, None] * (block_means - offset)
    between = (weighted_offsets**2).sum(axis=0) if within.ndim == 1 else weighted_offsets.T @ weighted_offsets
    return offset, within + between


def _is_near_zero(sample: Floats) -> bool:
    """Whether `sample` is within ten times its range of 0, so that centring would save one digit at most."""
    return bool((abs(sample[0]) <= 10 * np.ptp(sample, axis=0)).all())


def get_relative_rounding_error(points: ArrayLike) -> float:
    """Return the relative rounding error of the dtype of `points`, which is larger for float32."""
    dtype = np.asarray(points).dtype
    return max(RELATIVE_ROUNDING_ERROR, float(np.finfo(dtype).eps)) if dtype.kind == "f" else RELATIVE_ROUNDING_ERROR
