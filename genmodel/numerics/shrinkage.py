"""Shrink covariances that have too few rows, or as requested. docs/maths.md gives the formulas."""

from typing import NamedTuple

import numpy as np

from genmodel.numerics.arrays import Mask
from genmodel.numerics.degenerate import CLASS_DISTANCE_FRACTION, make_invertible
from genmodel.numerics.invertible import InvertibleCovariance
from genmodel.numerics.moments import Moments
from genmodel.numerics.notes import RegularisationNote
from genmodel.numerics.options import Shrinkage
from genmodel.numerics.standardised import CovarianceWeights, StandardisedMoments

MIN_DIMENSIONS = 3  # with fewer, the default leaves a singular Σ to `make_invertible`


class ShrunkCovariances(NamedTuple):
    sigmas: tuple[InvertibleCovariance, ...]  # one for each class
    notes: tuple[RegularisationNote, ...]
    intensity: float  # λ


class _Plan(NamedTuple):
    weights: list[CovarianceWeights]  # one for each class, or one for a shared Σ
    note: RegularisationNote


def shrink_covariances(
    moments: Moments, t: float, diagonal: bool, common_unit: bool, shrinkage: Shrinkage
) -> ShrunkCovariances | None:
    """Return the shrunk covariances for the sharing weight t, or None if `shrinkage` leaves every class unshrunk."""
    if shrinkage == 0 or (shrinkage is None and _has_enough_rows(moments, t)):
        return None
    data = StandardisedMoments(moments, diagonal, common_unit)
    if data.feature_count == 0:
        return None
    if shrinkage is None:
        plan = _create_default_plan(data, t)
    elif shrinkage == "auto":
        plan = _create_automatic_plan(data, t)
    else:
        plan = _create_fixed_plan(data, t, shrinkage)
    if plan is None:
        return None

    if diagonal or any(weights.identity == 0 for weights in plan.weights):
        # Unshrunk classes can still be singular, and all densities must be over the same directions.
        combined = [data.build_covariance(k, weights) for k, weights in enumerate(plan.weights)]
        sigmas, notes = make_invertible(combined, moments, diagonal, common_unit)
    else:
        sigmas = tuple(data.build_invertible(k, weights) for k, weights in enumerate(plan.weights))
        sigmas *= len(moments.classes) // len(sigmas)
        constant_count = len(data.scale) - data.feature_count
        notes = (RegularisationNote("constant-features", constant_count),) if constant_count else ()
    return ShrunkCovariances(sigmas, (plan.note, *notes), plan.note.shrinkage)


def _has_enough_rows(moments: Moments, t: float) -> bool:
    """Decide from the shape alone, so that the usual case skips the rank computation."""
    feature_count = len(moments.means[0].rounded)
    if feature_count < MIN_DIMENSIONS:
        return True
    degrees_of_freedom = moments.counts - 1
    return bool((degrees_of_freedom.sum() if t == 1 else degrees_of_freedom.min()) >= feature_count)


def _create_default_plan(data: StandardisedMoments, t: float) -> _Plan | None:
    """Shrink only the covariances that are singular because they have too few rows."""
    dimension_count = data.count_dimensions()
    if dimension_count < MIN_DIMENSIONS:
        return None
    degrees_of_freedom = data.moments.counts - 1
    shrink_shared = bool(degrees_of_freedom.sum() < dimension_count)
    shrink_class = degrees_of_freedom < dimension_count
    if data.diagonal:  # two rows can estimate a diagonal Σ, which is singular only where a variance is 0
        shrink_shared &= bool(np.count_nonzero(data.pooled_variances) < data.feature_count)
        if not shrink_class.all():  # a shrunk class would lose to the narrow densities of unshrunk ones
            shrink_class = degrees_of_freedom == 0
        shrink_class &= np.count_nonzero(data.variances, axis=1) < data.feature_count
    if not (shrink_shared or (t < 1 and shrink_class.any())):
        return None

    intensity = _estimate_intensity(data)
    if t == 1:
        note = RegularisationNote("shared-too-few-rows", data.feature_count, shrinkage=intensity)
    else:
        names = data.moments.classes[shrink_class]
        note = RegularisationNote("class-too-few-rows", len(names), str(names[0]), intensity)
    return _Plan(_compute_pooled_weights(data, t, intensity, shrink_shared, shrink_class), note)


def _create_automatic_plan(data: StandardisedMoments, t: float) -> _Plan:
    """Apply the default's estimator to every class, however many rows it has."""
    intensity = _estimate_intensity(data)
    weights = _compute_pooled_weights(data, t, intensity, True, np.ones(len(data.moments.classes), bool))
    return _Plan(
        weights, RegularisationNote("shrunk-to-identity" if t == 1 else "shrunk-to-shared", len(weights), "", intensity)
    )


def _create_fixed_plan(data: StandardisedMoments, t: float, intensity: float) -> _Plan:
    """Replace each interpolated Σ by (1 − λ)Σ + λ(tr Σ / D)I. A class with no variance uses the pooled trace."""
    traces = (1 - t) * data.variances.sum(axis=1) + t * data.pooled_variances.sum()
    targets = np.where(traces > 0, traces / data.feature_count, _compute_target_variance(data))
    weights = [
        CovarianceWeights((1 - intensity) * (1 - t), (1 - intensity) * t, intensity * target)
        for target in (targets[:1] if t == 1 else targets).tolist()
    ]
    return _Plan(weights, RegularisationNote("shrunk-to-identity", len(weights), shrinkage=intensity))


def _compute_pooled_weights(
    data: StandardisedMoments, t: float, intensity: float, shrink_shared: bool, shrink_class: Mask
) -> list[CovarianceWeights]:
    """Interpolate Σₖ = [(Nₖ − 1)Sₖ + D·P] / (Nₖ − 1 + D) with Σ = P, where P = (1 − λ)S + λ(tr S / D)I."""
    shrunk_pooled = np.array(CovarianceWeights(0, 1 - intensity, intensity * _compute_target_variance(data)))
    shared = shrunk_pooled if shrink_shared else np.array(CovarianceWeights(0, 1, 0))
    if t == 1:
        return [CovarianceWeights(*shared.tolist())]
    fractions = np.where(shrink_class, data.feature_count / (data.moments.counts - 1 + data.feature_count), 0)
    separate = np.outer(1 - fractions, CovarianceWeights(1, 0, 0)) + np.outer(fractions, shrunk_pooled)
    return [CovarianceWeights(*row) for row in ((1 - t) * separate + t * shared).tolist()]


def _compute_target_variance(data: StandardisedMoments) -> float:
    """Return tr S / D. If no class varies, the standard deviation is a fixed fraction of each feature's own."""
    trace = float(data.pooled_variances.sum())
    return trace / data.feature_count if trace > 0 else CLASS_DISTANCE_FRACTION**2


def _estimate_intensity(data: StandardisedMoments) -> float:
    """The oracle approximating shrinkage of Chen, Wiesel, Eldar and Hero (2010), without its 2/D terms."""
    trace, squared_norm = float(data.pooled_variances.sum()), data.compute_squared_norm()
    degrees_of_freedom = int((data.moments.counts - 1).sum())
    numerator = squared_norm + trace**2
    denominator = (degrees_of_freedom + 1) * (squared_norm - trace**2 / data.feature_count)
    return numerator / denominator if trace > 0 and denominator > numerator else 1.0
