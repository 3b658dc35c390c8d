"""Find which classes' decision regions are adjacent, anywhere in the plane or on the line.

The plane is cut into slices of constant u. The order of the pairwise boundaries along a slice changes only where one is
tangent to it or two intersect. Those critical u are roots of polynomials, so one slice between each two is enough.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from genmodel.boundary.multiclass import compute_class_scores
from genmodel.models.gaussian import GaussianModel
from genmodel.numerics.arrays import Floats, Mask
from genmodel.numerics.parabolas import solve_quadratics

GENERIC_ANGLE = 0.6180339887  # in radians; a boundary with typed parameters is not parallel to such slices
RELATIVE_TOLERANCE = 1e-11  # of the terms of a sum, below which its sign is rounding error
MIN_COEFFICIENT = 1e-40  # relative to a polynomial's largest; a smaller leading one could overflow its roots
FIXED_POSITIONS = (-10.0, 0.0, 10.0)  # of u, so that some slices are near the classes


class SliceBasis(NamedTuple):
    """The coordinates (u, v) in which x = centre + (u, v) @ axes. With one feature, there is only v."""

    centre: Floats
    axes: Floats

    @staticmethod
    def from_model(model: GaussianModel, angle: float = GENERIC_ANGLE) -> SliceBasis:
        """Whiten the classes' mean covariance, and rotate by `angle`."""
        roots = np.vstack([sigma.root for sigma in model.sigmas]) / np.sqrt(len(model.sigmas))
        axes = abs(np.linalg.qr(roots).R) if roots.shape[1] == 1 else _create_rotation(angle) @ np.linalg.qr(roots).R
        return SliceBasis(model.means.mean(axis=0), axes)


class ClassPair(NamedTuple):
    first: int
    second: int
    has_boundary: bool  # each of the two is the more probable somewhere
    is_adjacent: bool  # along part of that boundary, no third class is more probable
    thresholds: list[float]  # with one feature, the x at which they are adjacent


class _Crossings(NamedTuple):
    """The two roots of each of P pairs' log-odds, on each of S slices."""

    v: Floats  # (P, S, 2)
    exists: Mask
    is_decisive: Mask  # the root is on the decision boundary


def find_class_pairs(model: GaussianModel) -> list[ClassPair]:
    """Describe each pair of classes whose priors are positive, for a model with one or two features."""
    basis = SliceBasis.from_model(model)
    pairs, differences = _compute_differences(model, basis)
    if not pairs:
        return []
    is_univariate = len(basis.centre) == 1
    positions = np.zeros(1) if is_univariate else _place_slices(_find_critical_positions(model, differences))
    crossings = _find_crossings(model, pairs, differences, positions)
    class_pairs = []
    for (i, j), v, exists, is_decisive in zip(pairs, *crossings, strict=True):
        thresholds = sorted((basis.centre + basis.axes.item() * v[is_decisive]).tolist()) if is_univariate else []
        class_pairs.append(ClassPair(i, j, bool(exists.any()), bool(is_decisive.any()), thresholds))
    return class_pairs


def find_boundary_vertices(model: GaussianModel, basis: SliceBasis) -> Floats:
    """Return the u at which the decision boundary has a junction, or is tangent to a slice."""
    pairs, differences = _compute_differences(model, basis)
    if not pairs:
        return np.zeros(0)
    critical_positions = _find_critical_positions(model, differences)
    counts = _find_crossings(model, pairs, differences, _place_slices(critical_positions)).is_decisive.sum(axis=2)
    vertices: Floats = critical_positions[np.diff(counts).any(axis=0)]
    return vertices


def _create_rotation(angle: float) -> Floats:
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def _compute_differences(model: GaussianModel, basis: SliceBasis) -> tuple[list[tuple[int, int]], Floats]:
    """Return the pairs, and each gᵢ − gⱼ as its coefficients of u², uv, v², u, v and 1, with shape (K, K, 6)."""
    scores = compute_class_scores(model, basis.centre)
    axes = basis.axes if len(basis.axes) == 2 else np.vstack([[0], basis.axes])
    A, w, b = np.array([z.A for z in scores]), np.array([z.w for z in scores]), np.array([z.b for z in scores])
    A, w, b = axes @ (A[:, None] - A) @ axes.T, (w[:, None] - w) @ axes.T, b[:, None] - b
    differences = np.stack([A[..., 0, 0], 2 * A[..., 0, 1], A[..., 1, 1], w[..., 0], w[..., 1], b], axis=-1)
    differences /= abs(differences).max(axis=-1, keepdims=True, initial=np.finfo(float).tiny)
    return list(combinations(np.flatnonzero(model.priors).tolist(), 2)), differences


def _find_critical_positions(model: GaussianModel, differences: Floats) -> Floats:
    """Return sorted u that include every tangent and intersection. Extra ones are harmless."""

    def get_parabola(i: int, j: int) -> tuple[float, Floats, Floats]:
        """Return the coefficients of v², v and 1 in gᵢ − gⱼ, as polynomials in u."""
        terms = differences[i, j]
        return terms[2], terms[[1, 4]], terms[[0, 3, 5]]

    classes, multiply = np.flatnonzero(model.priors).tolist(), np.convolve
    polynomials = []
    for i, j in combinations(classes, 2):
        a, b, c = get_parabola(i, j)
        polynomials.append(multiply(b, b) - 4 * a * c)
    for i, j, k in combinations(classes, 3):
        (a, b, c), (d, e, f) = get_parabola(i, j), get_parabola(i, k)
        linear_resultant = multiply(b, f) - multiply(c, e)
        resultant = multiply(a * f - d * c, a * f - d * c) - multiply(a * e - d * b, linear_resultant)
        polynomials.append(resultant if a or d else linear_resultant)
    roots = [np.roots(np.where(abs(p) > MIN_COEFFICIENT * abs(p).max(), p, 0)).real for p in polynomials]
    return np.unique(np.concatenate([FIXED_POSITIONS, *roots]))


def _place_slices(critical_positions: Floats) -> Floats:
    """Return a u before, between and after `critical_positions`, at midpoints on a logarithmic scale."""
    scaled = np.arcsinh(critical_positions)
    positions: Floats = np.sinh(np.concatenate([scaled[:1] - 1, (scaled[1:] + scaled[:-1]) / 2, scaled[-1:] + 1]))
    return positions


def _find_crossings(
    model: GaussianModel, pairs: list[tuple[int, int]], differences: Floats, positions: Floats
) -> _Crossings:
    first, second = np.array(pairs).T
    uu, uv, vv, u1, v1, constant = differences[first, second].T[..., None]
    with np.errstate(all="ignore"):
        b, c = uv * positions + v1, (uu * positions + u1) * positions + constant
        v = np.stack(solve_quadratics(vv, b, c), axis=-1)
        has_simple_roots = b * b - 4 * vv * c > RELATIVE_TOLERANCE * (b * b + abs(4 * vv * c))
        exists = np.isfinite(v) & has_simple_roots[..., None]
        u = np.broadcast_to(positions[:, None], v.shape)
        monomials = np.stack([u * u, u * v, v * v, u, v, np.ones_like(v)], axis=-1)
        competitors = differences[first].mT[:, None]
        is_ahead = monomials @ competitors > RELATIVE_TOLERANCE * ((1 + abs(monomials)) @ abs(competitors))

    # A class that equals an earlier one is never predicted, so it is neither a competitor nor adjacent to any.
    is_duplicate = np.tril(~differences.any(axis=-1), -1).any(axis=1)
    classes = np.arange(len(differences))
    is_ignored = is_duplicate | (model.priors == 0) | (classes == first[:, None]) | (classes == second[:, None])
    is_predicted = ~(is_duplicate[first] | is_duplicate[second])
    is_decisive = exists & (is_ahead | is_ignored[:, None, None]).all(axis=-1) & is_predicted[:, None, None]
    return _Crossings(v, exists, is_decisive)
