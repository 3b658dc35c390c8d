"""Regularise singular covariances, so that they are invertible.

Directions in which the whole data set is constant are ignored. If a class has zero variance in a remaining direction,
its standard deviation there becomes a tenth of its distance, per direction, to the nearest other class.
Well-conditioned covariances are not changed.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from genmodel.numerics.arrays import Floats, Mask
from genmodel.numerics.axes import compute_principal_axes, find_significant_axes
from genmodel.numerics.covariance import Covariance, try_cholesky
from genmodel.numerics.invertible import DiagonalCovariance, FullCovariance, InvertibleCovariance
from genmodel.numerics.moments import Moments
from genmodel.numerics.notes import RegularisationNote

CLASS_DISTANCE_FRACTION = 0.1  # the added standard deviation, relative to the distance to the nearest class
MIN_SIGNAL_TO_NOISE_RATIO = 1000  # standard deviation over rounding error. Above it, no rank check is needed.


def make_invertible(
    sigmas: Sequence[Covariance], moments: Moments, diagonal: bool, common_unit: bool
) -> tuple[tuple[InvertibleCovariance, ...], tuple[RegularisationNote, ...]]:
    """Return one invertible Σ for each class, and the notes. `sigmas` has one per class, or one if Σ is shared."""
    deviations = np.array([sigma.standard_deviations for sigma in sigmas])
    rounding_error = moments.estimate_rounding_error(deviations)
    notes: list[RegularisationNote] = []
    inverted: Sequence[InvertibleCovariance] | None
    if diagonal:
        inverted = _Regulariser(sigmas, moments, rounding_error, common_unit, notes).regularise_diagonal(deviations)
    elif (inverted := _invert_well_conditioned(sigmas, rounding_error)) is None:
        inverted = _Regulariser(sigmas, moments, rounding_error, common_unit, notes).regularise_full()
    repeat_count = len(moments.classes) // len(sigmas)
    return tuple(inverted) * repeat_count, tuple(notes)


def _invert_well_conditioned(sigmas: Sequence[Covariance], rounding_error: Floats) -> list[FullCovariance] | None:
    """The fast path. Return None unless every variance, in every direction, is far above the rounding error."""
    inverted = []
    for sigma in sigmas:
        if len(sigma.root) < len(rounding_error):
            return None
        root = sigma.root if sigma.is_cholesky else try_cholesky(sigma.matrix)
        if root is None:
            return None
        whitener = np.asarray(np.linalg.inv(root), np.float64)
        if MIN_SIGNAL_TO_NOISE_RATIO * (rounding_error @ abs(whitener)).max() > 1:
            return None
        inverted.append(FullCovariance(root, whitener, 2 * float(np.log(root.diagonal()).sum()), len(root)))
    return inverted


@dataclass(frozen=True)
class _Regulariser:
    sigmas: Sequence[Covariance]
    moments: Moments
    rounding_error: Floats  # (D,)
    common_unit: bool
    notes: list[RegularisationNote]  # output: the methods append to it

    def regularise_diagonal(self, deviations: Floats) -> list[DiagonalCovariance]:
        varies = deviations.min(axis=0) > self.rounding_error
        if not varies.all():
            deviations, varies = self._regularise_deviations(deviations)
        whiteners = np.divide(1, deviations, out=np.zeros_like(deviations), where=varies)
        log_determinants = 2 * np.log(deviations[:, varies]).sum(axis=1)
        parts = zip(deviations, whiteners, log_determinants.tolist(), strict=True)
        return [DiagonalCovariance(*part, rank=int(varies.sum())) for part in parts]

    def _regularise_deviations(self, deviations: Floats) -> tuple[Floats, Mask]:
        scale = self._compute_feature_scales(self._compute_total_root())
        varies = scale > 0
        regularised = deviations * varies
        for k, class_deviations in enumerate(deviations):
            is_degenerate = varies & (class_deviations <= self.rounding_error)
            if is_degenerate.any():
                unit = scale[is_degenerate]
                variances = ((deviations[:, is_degenerate] / unit) ** 2).sum(axis=1)
                error = float((self.rounding_error[is_degenerate] / unit).max())
                offsets = self.moments.offsets[:, is_degenerate] / unit
                regularised[k, is_degenerate] = unit * self._compute_fallback_deviation(k, offsets, variances, error)
        return regularised, varies

    def regularise_full(self) -> list[FullCovariance]:
        to_unitless, from_unitless, log_volume = self._find_varying_subspace()
        rank = len(from_unitless)
        roots = [sigma.root @ to_unitless for sigma in self.sigmas]
        offsets = self.moments.offsets @ to_unitless
        inverted = []
        for k, root in enumerate(roots):
            singular_values, axes = compute_principal_axes(root, complete=True)
            directions = to_unitless @ axes.T
            errors = self.rounding_error @ abs(directions)
            is_degenerate = singular_values <= errors
            if is_degenerate.any():
                variances = np.array([((other_root @ axes[is_degenerate].T) ** 2).sum() for other_root in roots])
                singular_values[is_degenerate] = self._compute_fallback_deviation(
                    k, offsets @ axes[is_degenerate].T, variances, float(errors.max())
                )
            log_determinant = 2 * (float(np.log(singular_values).sum()) + log_volume)
            regularised_root = (singular_values[:, None] * axes) @ from_unitless
            inverted.append(FullCovariance(regularised_root, directions / singular_values, log_determinant, rank))
        return inverted

    @property
    def _is_shared(self) -> bool:
        return len(self.sigmas) < len(self.moments.classes)

    def _compute_total_root(self) -> Floats:
        """Return a root of the total covariance: the within-class plus the between-class covariance."""
        if self._is_shared:
            within = [self.sigmas[0].root]
        else:  # `self.sigmas` may be shrunk, and then has variance in directions where the data has none
            terms = zip(self.moments.covariance_weights.tolist(), self.moments.covariances, strict=True)
            within = [(weight * sigma).root for weight, sigma in terms]
        return np.concatenate([*within, self.moments.between_class_root])

    def _compute_feature_scales(self, total_root: Floats) -> Floats:
        """Return each feature's (D,) unit, or 0 for a constant feature."""
        scale = Covariance(total_root).standard_deviations
        varies = scale > self.rounding_error
        if not varies.all():
            self.notes.append(RegularisationNote("constant-features", int((~varies).sum())))
        return np.where(varies, scale.max() if self.common_unit else scale, 0)

    def _find_varying_subspace(self) -> tuple[Floats, Floats, float]:
        """Return the (D, R) map to R unitless coordinates, its (R, D) inverse, and ln of their unit cube's volume."""
        total_root = self._compute_total_root()
        scale = self._compute_feature_scales(total_root)
        varies = scale > 0
        standardised = total_root.compress(varies, axis=1) / scale[varies]
        singular_values, axes = find_significant_axes(standardised, self.rounding_error[varies] / scale[varies])
        if redundant_count := int(varies.sum()) - len(axes):
            self.notes.append(RegularisationNote("redundant-directions", redundant_count))
        if not varies.all():
            axes = np.insert(axes, np.cumsum(varies)[~varies], 0, axis=1)
        # Whitening by the total covariance makes distances invariant to linear transformations of the features.
        units = np.ones(len(axes)) if self.common_unit else singular_values
        log_volume = float(np.log(scale[varies]).sum() + np.log(units).sum())
        axis_scales = np.outer(units, np.where(varies, scale, 1))
        return (axes / axis_scales).T, np.multiply(axes, axis_scales, out=axis_scales), log_volume

    def _compute_fallback_deviation(self, k: int, offsets: Floats, variances: Floats, error: float) -> float:
        """Return class k's standard deviation for its zero-variance directions.

        `offsets` and `variances` are every class's mean and total variance along those directions.
        """
        direction_count = offsets.shape[1]
        if self._is_shared:
            self.notes.append(RegularisationNote("all-classes-flat", direction_count))
            squared_distances = np.array([((offsets - offset) ** 2).sum(axis=1) for offset in offsets]) + variances
        else:
            self.notes.append(RegularisationNote("class-flat", direction_count, str(self.moments.classes[k])))
            squared_distances = ((offsets - offsets[k]) ** 2).sum(axis=1) + variances
        distances = np.sqrt(squared_distances)
        nonzero_distances = distances[distances > error * direction_count]
        if len(nonzero_distances) == 0:
            return error
        return CLASS_DISTANCE_FRACTION * float(nonzero_distances.min()) / math.sqrt(direction_count)
