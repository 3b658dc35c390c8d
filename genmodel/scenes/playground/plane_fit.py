"""A fast path that fits two classes with two features in plain floats, for a server under load.

It computes the same model as `models/gaussian.py`, whose time on a small board goes mostly to NumPy's call overhead and
to validation. It does no regularisation: for degenerate data it returns None, and the caller uses the general fit.
"""

import math
from typing import NamedTuple

import numpy as np

from genmodel.document.columns import HELD_OUT, LABEL, X, Y
from genmodel.geometry import Point
from genmodel.models.log_odds import LogOdds
from genmodel.numerics.arrays import Floats, Mask
from genmodel.numerics.covariance import MIN_UNEXPLAINED_FRACTION

# A variance is computed as E[x²] − E[x]². Below this fraction of E[x²], cancellation has cost half its digits.
MIN_RELATIVE_VARIANCE = 1e-8
MIN_VARIANCE = 1e-200
type SymmetricMatrix = tuple[float, float, float]  # xx, xy, yy


class ClassSums(NamedTuple):
    """The sufficient statistics of one class: the sums of x², xy, y², x and y, and the point count."""

    xx: float
    xy: float
    yy: float
    x: float
    y: float
    n: float

    @property
    def mean(self) -> Point:
        return self.x / self.n, self.y / self.n

    @property
    def scatter(self) -> SymmetricMatrix:
        """The scatter matrix, n·Σ."""
        xx, xy, yy, x, y, n = self
        return xx - x * x / n, xy - x * y / n, yy - y * y / n


class PlanePoints:
    """A board's points relative to `centre`, with the sufficient statistics of each class's training points."""

    def __init__(self, columns: Floats, centre: Point) -> None:
        x, y = columns[X] - centre[0], columns[Y] - centre[1]
        self.centre, self._labels = centre, columns[LABEL]
        self._monomials = np.array([x * x, x * y, y * y, x, y, np.ones(len(x))])

        is_training = 1 - columns[HELD_OUT]
        is_second_class = is_training * self._labels
        class_masks = is_training - is_second_class, is_second_class
        self.sums = [ClassSums(*self._monomials.dot(mask).tolist()) for mask in class_masks]

    def find_misclassified(self, z: LogOdds, log_odds_threshold: float) -> Mask:
        """Return a mask of the misclassified points. `z` must have its origin at `self.centre`."""
        (xx, xy), (_, yy) = z.A.tolist()
        log_odds = np.dot([xx, 2 * xy, yy, *z.w.tolist(), z.b], self._monomials)
        is_misclassified: Mask = (log_odds < log_odds_threshold) != self._labels
        return is_misclassified


class PlaneModel:
    """The subset of `GaussianModel`'s interface that drawing needs. `mus` are the means relative to `centre`."""

    def __init__(
        self, centre: Point, mus: list[Point], sigmas: list[SymmetricMatrix], prior: float, shared: bool
    ) -> None:
        self._centre, self._mus, self._sigmas, self._prior = centre, mus, sigmas, prior
        self.shared = shared
        self.means: Floats = np.array([(centre[0] + x, centre[1] + y) for x, y in mus])
        self.covariances: Floats = np.array([((xx, xy), (xy, yy)) for xx, xy, yy in sigmas])

    def log_odds_around(self, centre: Point) -> LogOdds:
        dx, dy = self._centre[0] - centre[0], self._centre[1] - centre[1]
        (x1, y1), (x2, y2) = [(x + dx, y + dy) for x, y in self._mus]
        log_prior_odds = math.log(self._prior / (1 - self._prior))
        (xx1, xy1, yy1), log_determinant1 = _invert_covariance(self._sigmas[0])
        if self.shared:
            wx, wy = xx1 * (x1 - x2) + xy1 * (y1 - y2), xy1 * (x1 - x2) + yy1 * (y1 - y2)
            b = -0.5 * (wx * (x1 + x2) + wy * (y1 + y2))
            return LogOdds(np.zeros((2, 2)), np.array([wx, wy]), b + log_prior_odds)
        (xx2, xy2, yy2), log_determinant2 = _invert_covariance(self._sigmas[1])
        wx1, wy1, wx2, wy2 = xx1 * x1 + xy1 * y1, xy1 * x1 + yy1 * y1, xx2 * x2 + xy2 * y2, xy2 * x2 + yy2 * y2
        A = [[(xx2 - xx1) / 2, (xy2 - xy1) / 2], [(xy2 - xy1) / 2, (yy2 - yy1) / 2]]
        b = -0.5 * (wx1 * x1 + wy1 * y1 + log_determinant1) + 0.5 * (wx2 * x2 + wy2 * y2 + log_determinant2)
        return LogOdds(np.array(A), np.array([wx1 - wx2, wy1 - wy2]), b + log_prior_odds)


def fit_plane(points: PlanePoints, shared: bool, diagonal: bool, prior: float | None) -> PlaneModel | None:
    """Fit the model, or return None if a class is empty or a Σ is ill-conditioned. `prior` is P(C₁)."""
    first, second = points.sums
    if not (first.n and second.n):
        return None
    sigmas = []
    for group in [[first, second]] if shared else [[first], [second]]:
        sigma = _pool_covariance(group, points.centre, diagonal)
        if sigma is None:
            return None
        sigmas += [sigma] * len(group)
    prior = prior or first.n / (first.n + second.n)
    return PlaneModel(points.centre, [first.mean, second.mean], sigmas, prior, shared)


def _pool_covariance(classes: list[ClassSums], centre: Point, diagonal: bool) -> SymmetricMatrix | None:
    """Return the pooled covariance of `classes`, or None if it is numerically unreliable."""
    xx = xy = yy = sum_xx = sum_yy = n = 0.0
    for sums in classes:
        class_xx, class_xy, class_yy = sums.scatter
        xx, xy, yy, n = xx + class_xx, xy + class_xy, yy + class_yy, n + sums.n
        sum_xx, sum_yy = sum_xx + sums.xx, sum_yy + sums.yy
    xx, xy, yy = xx / n, 0.0 if diagonal else xy / n, yy / n
    for variance, mean_square, offset in (xx, sum_xx / n, centre[0]), (yy, sum_yy / n, centre[1]):
        if variance <= max(MIN_RELATIVE_VARIANCE * mean_square, (MIN_RELATIVE_VARIANCE * offset) ** 2, MIN_VARIANCE):
            return None
    return (xx, xy, yy) if _compute_unexplained_variance(xx, xy, yy) > MIN_UNEXPLAINED_FRACTION else None


def _compute_unexplained_variance(xx: float, xy: float, yy: float) -> float:
    """Return 1 − r², the fraction of one feature's variance that the other does not explain."""
    return 1 - (xy / xx) * (xy / yy)


def _invert_covariance(sigma: SymmetricMatrix) -> tuple[SymmetricMatrix, float]:
    """Return Σ⁻¹ and ln|Σ|, without forming |Σ|, which could overflow."""
    xx, xy, yy = sigma
    unexplained = _compute_unexplained_variance(xx, xy, yy)
    inverse = 1 / xx / unexplained, -xy / xx / yy / unexplained, 1 / yy / unexplained
    return inverse, math.log(xx) + math.log(yy) + math.log(unexplained)
