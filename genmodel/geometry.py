"""Geometry in two dimensions: a viewport, Gaussian density contours and linear decision regions."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from genmodel.numerics.arrays import Floats

Point = tuple[float, float]


class View(NamedTuple):
    """An axis-aligned rectangle, in the units of the features.

    Parameters
    ----------
    left, right : float
        The limits of the first feature.
    bottom, top : float
        The limits of the second feature.

    Examples
    --------
    >>> View(left=-2, right=8, bottom=0, top=4).right
    8
    """

    left: float
    right: float
    bottom: float
    top: float

    @property
    def centre(self) -> Floats:
        """The centre of the rectangle.

        Returns
        -------
        ndarray of shape (2,)

        Examples
        --------
        >>> View(left=-2, right=8, bottom=0, top=4).centre.tolist()
        [3.0, 2.0]
        """
        return np.array(self.centre_tuple)

    @property
    def centre_tuple(self) -> Point:
        """`centre` as Python floats, which are faster for scalar arithmetic."""
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    @property
    def half_size(self) -> Floats:
        return np.array([(self.right - self.left) / 2, (self.top - self.bottom) / 2])

    def interpolate_point(self, x_fraction: float, y_fraction: float) -> Floats:
        """Return the point at these fractions of the width and the height, from the bottom left corner."""
        width, height = self.right - self.left, self.top - self.bottom
        return np.array([self.left + x_fraction * width, self.bottom + y_fraction * height])


@dataclass(frozen=True, eq=False)
class Ring:
    """The ellipse centre + cos t · axes[0] + sin t · axes[1], as returned by `ring`.

    Parameters
    ----------
    centre : ndarray of shape (2,)
    axes : ndarray of shape (2, 2)
        Two conjugate semi-diameters, as rows.

    Examples
    --------
    >>> Ring(np.zeros(2), np.diag([2.0, 1.0])).points()[0].tolist()
    [2.0, 0.0]
    """

    centre: Floats
    axes: Floats

    def points(self, n: int = 64) -> Floats:
        """Sample the ellipse as a closed polyline.

        Parameters
        ----------
        n : int
            The number of points. The last repeats the first.

        Returns
        -------
        ndarray of shape (n, 2)

        Examples
        --------
        >>> ring(np.zeros(2), np.eye(2), mass=0.5).points(10).shape
        (10, 2)
        """
        t = np.linspace(0, 2 * np.pi, n)
        outline: Floats = self.centre + np.column_stack([np.cos(t), np.sin(t)]) @ self.axes
        return outline


def compute_contour_radius(mass: float) -> float:
    """Return the Mahalanobis radius of the 2-D contour that encloses `mass`. A radius of 1 encloses only 39%."""
    if not 0 < mass < 1:
        raise ValueError(f"mass must be strictly between 0 and 1, got {mass}.")
    return math.sqrt(-2 * math.log1p(-mass))


def ring(mean: Floats, covariance: Floats, mass: float) -> Ring:
    """Compute the density contour that encloses a given probability of a two-dimensional Gaussian.

    Parameters
    ----------
    mean : ndarray of shape (2,)
    covariance : ndarray of shape (2, 2)
        A singular matrix gives a line segment or a point.
    mass : float
        The probability inside the contour.

    Returns
    -------
    Ring
        The contour.

    Raises
    ------
    ValueError
        If `mass` is not strictly between 0 and 1.

    Examples
    --------
    >>> ring(np.zeros(2), np.eye(2), mass=0.95).axes.round(3).tolist()
    [[2.448, 0.0], [0.0, 2.448]]
    """
    x_scale, shear, y_scale = compute_cholesky_2d(covariance)
    return Ring(mean, compute_contour_radius(mass) * np.array([[x_scale, shear], [0.0, y_scale]]))


def compute_cholesky_2d(covariance: Floats) -> tuple[float, float, float]:
    """Return the Cholesky factor [[x_scale, shear], [0, y_scale]]. Unlike NumPy's, it accepts a singular matrix."""
    (xx, xy), (_, yy) = covariance.tolist()
    x_scale = math.sqrt(xx)
    shear = xy / x_scale if x_scale else 0.0
    return x_scale, shear, math.sqrt(max(yy - shear * shear, 0.0))


def compute_decision_region(slopes: Floats, intercepts: Floats, k: int, view: View) -> Floats:
    """Return the closed polygon in `view` where class k has the highest score slopes[k]·x + intercepts[k]."""
    corners = [
        view.interpolate_point(0, 0),
        view.interpolate_point(1, 0),
        view.interpolate_point(1, 1),
        view.interpolate_point(0, 1),
    ]
    for slope, intercept in zip(slopes[k] - slopes, intercepts[k] - intercepts, strict=True):
        clipped = []
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
            start_margin, end_margin = slope @ start + intercept, slope @ end + intercept
            if start_margin >= 0:
                clipped.append(start)
            if start_margin * end_margin < 0:
                clipped.append(start + (end - start) * start_margin / (start_margin - end_margin))
        corners = clipped
    return np.array(corners + corners[:1]).reshape(-1, 2)
