"""The decision boundary z = 0 in a view, solved exactly, because contouring a grid misses thin and tiny regions.

In the basis of A's eigenvectors, z = z₀ + g(u) + h(v). Splitting each axis at its stationary point gives at most four
cells. In each, g and h are monotone, so it contains at most one arc, on which g(u) = t and h(v) = −z₀ − t.
"""

import math
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from genmodel.geometry import Point, View
from genmodel.models.log_odds import LogOdds
from genmodel.numerics.arrays import Floats

MAX_COORDINATE = math.sqrt(2)  # the view is scaled to [−1, 1]², so this bounds its coordinates under any rotation
type Conic = Literal["line", "ellipse", "parabola", "hyperbola", "two lines", "nothing"]
# Points per arc: for a figure, for a screen, and for many thin curves at once.
FIGURE_POINT_COUNT, SCREEN_POINT_COUNT, COARSE_POINT_COUNT = 96, 36, 20


class Arc(NamedTuple):
    """A conic arc as a rational quadratic Bézier curve. `corner` is the control point, where the tangents meet."""

    start: Point
    corner: Point
    end: Point
    weight: float  # of the corner: 0 on a line, below 1 on an ellipse, and above 1 on a hyperbola

    def compute_points(self, point_count: int) -> Floats:
        """Return (point_count, 2) points on the arc, or only the endpoints if it is straight."""
        if self.weight == 0:
            return np.array([self.start, self.end])
        basis = _compute_bezier_basis(point_count) * [1, self.weight, 1]
        points: Floats = basis @ np.array([self.start, self.corner, self.end]) / basis.sum(axis=1, keepdims=True)
        return points


@cache
def _compute_bezier_basis(point_count: int) -> Floats:
    """Return the (point_count, 3) Bernstein basis, sampled more densely at the ends, where curvature is highest."""
    t = (1 - np.cos(np.linspace(0, np.pi, point_count))) / 2
    return np.column_stack([(1 - t) ** 2, 2 * t * (1 - t), t**2])


class _MonotonePiece(NamedTuple):
    """f(u) = a·u² + p·u on an interval where it is monotone."""

    a: float
    p: float
    sign: float  # of the slope
    low: float  # the minimum and maximum of f
    high: float

    def solve(self, value: float) -> float:
        """Return u with f(u) = `value`, avoiding cancellation. Rounding can make the discriminant just negative."""
        a, p, sign, _, _ = self
        slope = sign * math.sqrt(abs(p * p + 4 * a * value))
        return 2 * value / (p + slope) if sign * p > 0 else (slope - p) / (2 * a)


def boundary(z: LogOdds, view: View, n_points: int = FIGURE_POINT_COUNT) -> list[Floats]:
    """Compute the decision boundary z = 0 within a view, for two features.

    Parameters
    ----------
    z : LogOdds
        The log-odds as a function of x − `view.centre`: `model.log_odds_around(view.centre)`.
    view : View
        The rectangle to cover. The curves can extend beyond it.
    n_points : int
        The number of points on each curved arc. A straight one has two.

    Returns
    -------
    list of ndarray of shape (n, 2)
        Polylines in the units of the features. The list is empty if there is no boundary near the view.

    Raises
    ------
    OverflowError
        If z is too large to evaluate across `view`.

    Examples
    --------
    >>> from genmodel import gaussian_model
    >>> model, view = gaussian_model([[0, 0], [2, 0]], np.eye(2)), View(-4, 4, -4, 4)
    >>> [line[:, 0].round(6).tolist() for line in boundary(model.log_odds_around(view.centre), view)]
    [[1.0, 1.0]]
    """
    return [arc.compute_points(n_points) for arc in compute_arcs(z, view)]


def compute_arcs(z: LogOdds, view: View) -> list[Arc]:
    """Return the arcs of z = 0 that cover `view`, where `z` is a function of x − `view.centre`."""
    x0, y0 = view.centre_tuple
    half_width, half_height = (view.right - view.left) / 2, (view.top - view.bottom) / 2
    magnitude, angle, (a, p), (b, q) = _diagonalise_log_odds(z, half_width, half_height)
    if magnitude == 0:
        return []
    c, s = math.cos(angle), math.sin(angle)

    def convert_to_view(u: float, v: float) -> Point:
        return x0 + half_width * (c * u - s * v), y0 + half_height * (s * u + c * v)

    rotated_arcs = _compute_rotated_arcs(
        z.b / magnitude, _split_monotone(a / magnitude, p / magnitude), _split_monotone(b / magnitude, q / magnitude)
    )
    return [
        Arc(convert_to_view(*start), convert_to_view(*corner), convert_to_view(*end), w)
        for start, corner, end, w in rotated_arcs
    ]


def _diagonalise_log_odds(
    z: LogOdds, half_width: float, half_height: float
) -> tuple[float, float, tuple[float, float], tuple[float, float]]:
    """Scale x by the half sizes. Return z's largest coefficient, the angle of A's eigenvectors, and their (a, p)."""
    (xx, xy), (_, yy) = z.A.tolist()
    wx, wy = z.w.tolist()
    xx, xy, yy, wx, wy = (
        xx * half_width * half_width,
        xy * half_width * half_height,
        yy * half_height * half_height,
        wx * half_width,
        wy * half_height,
    )
    magnitude = max(abs(xx), abs(xy), abs(yy), abs(wx), abs(wy))
    if magnitude > 1e300:
        raise OverflowError(f"z's coefficients, scaled to the view, must be at most 1e300, got {magnitude:.3g}.")
    xy += 0.0  # −0.0 would reverse the angle, and shift the dash pattern of the curve
    angle = math.atan2(2 * xy, xx - yy) / 2 if xx or xy or yy else math.atan2(wy, wx)
    c, s = math.cos(angle), math.sin(angle)
    along_u = xx * c * c + 2 * xy * c * s + yy * s * s, wx * c + wy * s
    along_v = xx * s * s - 2 * xy * c * s + yy * c * c, wy * c - wx * s
    return magnitude, angle, along_u, along_v


def _split_monotone(a: float, p: float) -> list[_MonotonePiece]:
    """Split a·u² + p·u at its stationary point. Return no pieces if it is constant."""
    if abs(a) + abs(p) < 1e-13:
        return []
    stationary_points = [-p / (2 * a)] if abs(p) < 2 * abs(a) * MAX_COORDINATE else []
    values = [(a * u + p) * u for u in (-MAX_COORDINATE, *stationary_points, MAX_COORDINATE)]
    ends = pairwise(values)
    return [
        _MonotonePiece(a, p, math.copysign(1, end - start), min(start, end), max(start, end)) for start, end in ends
    ]


def _compute_rotated_arcs(z0: float, along_u: list[_MonotonePiece], along_v: list[_MonotonePiece]) -> list[Arc]:
    if not along_v:
        return [_create_segment((u, -MAX_COORDINATE), (u, MAX_COORDINATE)) for u in _find_crossings(along_u, -z0)]
    if not along_u:
        return [_create_segment((-MAX_COORDINATE, v), (MAX_COORDINATE, v)) for v in _find_crossings(along_v, -z0)]
    rotated_arcs = []
    for g in along_u:
        for h in along_v:
            low, high = max(g.low, -z0 - h.high), min(g.high, -z0 - h.low)
            if low < high:
                start, end = (g.solve(low), h.solve(-z0 - low)), (g.solve(high), h.solve(-z0 - high))
                rotated_arcs.append(_create_arc(start, end, g, h))
    return rotated_arcs


def _find_crossings(pieces: list[_MonotonePiece], value: float) -> list[float]:
    return [piece.solve(value) for piece in pieces if piece.low <= value <= piece.high]


def _create_segment(start: Point, end: Point) -> Arc:
    return Arc(start, start, end, 0)


def _create_arc(start: Point, end: Point, g: _MonotonePiece, h: _MonotonePiece) -> Arc:
    (u0, v0), (u1, v1) = start, end
    u, v, du, dv = (u0 + u1) / 2, (v0 + v1) / 2, u1 - u0, v1 - v0
    # The control point lies in this direction from the chord's midpoint, at twice the Newton step towards z = 0.
    direction_u, direction_v = -h.a * dv, g.a * du
    z = -(g.a * du * du + h.a * dv * dv) / 4
    slope = (2 * g.a * u + g.p) * direction_u + (2 * h.a * v + h.p) * direction_v
    distance = -2 * z / slope if slope else math.inf
    # The control point leaves the endpoints' bounding box only through rounding, on a nearly straight arc.
    if not (abs(distance * direction_u) <= 0.501 * abs(du) and abs(distance * direction_v) <= 0.501 * abs(dv)):
        return _create_segment(start, end)
    weight = 1 / math.sqrt(max(1 + 4 * (g.a * distance) * (h.a * distance), 1e-16))
    return Arc(start, (u + distance * direction_u, v + distance * direction_v), end, weight)


def classify_conic(z: LogOdds, scale: Floats) -> Conic:
    """Return the type of the conic z = 0. `z` is centred on the data, whose extent on each axis is `scale`."""
    magnitude, _, (small, p), (large, q) = _diagonalise_log_odds(z, *scale.tolist())
    tolerance = 1e-9 * max(magnitude, 1e-3)
    if abs(small) > abs(large):
        small, large, p, q = large, small, q, p
    if abs(large) <= tolerance:
        return "line" if math.hypot(p, q) > tolerance else "nothing"
    extremum = z.b - q * q / (4 * large)
    if abs(small) <= tolerance:
        if abs(p) > tolerance:
            return "parabola"
        return "two lines" if extremum * large < 0 else "nothing"
    extremum -= p * p / (4 * small)
    if small * large < 0:
        return "hyperbola" if abs(extremum) > tolerance else "two lines"
    return "ellipse" if extremum * large < 0 else "nothing"
