"""A model's parameters for display, with floating-point noise rounded to zero, and rounded sums that add up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from genmodel.data.formatting import ROUNDOFF_TOLERANCE, format_decimal, remove_roundoff
from genmodel.models.gaussian import GaussianModel
from genmodel.models.log_odds import LogOdds
from genmodel.numerics.arrays import Floats

MAX_EXTRA_DIGITS = 2  # for terms that cancel, so that their sum keeps its significant digits


@dataclass(frozen=True)
class DisplayModel:
    """A view of `model` that rounds a value to zero if it is negligible at the scale of the data."""

    model: GaussianModel
    feature_scale: Floats  # (D,): the largest class standard deviation plus the range of the means

    @staticmethod
    def from_model(model: GaussianModel) -> DisplayModel:
        max_std = np.sqrt(model.covariances.diagonal(axis1=1, axis2=2).max(axis=0))
        feature_scale = max_std + np.ptp(model.means, axis=0)
        return DisplayModel(model, np.where(feature_scale > 0, feature_scale, 1))

    def round_position(self, x: Floats) -> Floats:
        return remove_roundoff(x, self.feature_scale)

    def round_weights(self, w: Floats) -> Floats:
        return remove_roundoff(w, 1 / self.feature_scale)

    def round_log_odds(self, z: LogOdds) -> LogOdds:
        if self.model.shared:
            return LogOdds(z.A, self.round_weights(z.w), round_scalar(z.b))
        scale_products = np.outer(self.feature_scale, self.feature_scale)
        max_precision = max(float(abs(sigma.inverse * scale_products).max()) for sigma in self.model.sigmas)
        A = remove_roundoff(z.A, max_precision / scale_products)
        return LogOdds(A, self.round_weights(z.w), round_scalar(z.b))

    @property
    def means(self) -> Floats:
        return self.round_position(self.model.means)

    @property
    def covariances(self) -> list[Floats]:
        return [round_matrix(sigma) for sigma in self.model.covariances]

    @property
    def inverses(self) -> list[Floats]:
        return [round_matrix(sigma.inverse) for sigma in self.model.sigmas]


def round_matrix(symmetric: Floats) -> Floats:
    """Round to zero each entry (i, j) that is negligible relative to √(Sᵢᵢ·Sⱼⱼ)."""
    scales = np.sqrt(abs(symmetric.diagonal()))
    return remove_roundoff(symmetric, np.outer(scales, scales))


def round_scalar(value: float) -> float:
    """Round a dimensionless `value` to zero if its magnitude is below ROUNDOFF_TOLERANCE."""
    return 0.0 if abs(value) < ROUNDOFF_TOLERANCE else float(value)


def round_sum(terms: Sequence[float], digits: int = 4) -> tuple[list[Decimal], Decimal]:
    """Round `terms` and their sum to one decimal position, so that the rounded terms add up to the rounded sum.

    The sum is rounded to nearest, at up to `digits` significant digits. The terms are rounded by the largest remainder
    method, so each is off by less than one unit of its last digit.
    """
    total, largest = math.fsum(terms), max(map(abs, terms))
    magnitude = abs(total) if abs(total) > ROUNDOFF_TOLERANCE * largest else largest
    exponent = max(Decimal(magnitude).adjusted(), Decimal(largest).adjusted() - MAX_EXTRA_DIGITS) - digits + 1
    if max(magnitude, largest) < 1e6:  # fixed-point notation shows every digit of the integer part
        exponent = min(exponent, 0)
    scaled = [Decimal(term).scaleb(-exponent) for term in terms]
    units, total_units = [math.floor(term) for term in scaled], round(sum(scaled))
    by_remainder = sorted(range(len(terms)), key=lambda i: units[i] - scaled[i])
    for i in by_remainder[: total_units - sum(units)]:
        units[i] += 1
    return [Decimal(unit).scaleb(exponent) for unit in units], Decimal(total_units).scaleb(exponent)


def format_sum(terms: Sequence[float], digits: int = 4) -> list[str]:
    """Return the first term, each other term after its + or −, and the sum, as rounded by `round_sum`."""
    (first, *others), total = round_sum(terms, digits)
    signed = [f"\u2009{'−' if term < 0 else '+'}\u2009{format_decimal(abs(term))}" for term in others]
    return [format_decimal(first), *signed, format_decimal(total)]
