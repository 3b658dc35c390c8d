"""Multiclass decision boundaries: each pair's boundary, clipped to where no third class scores higher."""

from itertools import combinations, pairwise

import numpy as np

from genmodel.boundary import FIGURE_POINT_COUNT, boundary
from genmodel.geometry import View
from genmodel.models.gaussian import GaussianModel
from genmodel.models.log_odds import LogOdds
from genmodel.numerics.arrays import Floats, Indices
from genmodel.numerics.parabolas import find_nonnegative_intervals

JOIN_TOLERANCE = 1e-7  # the largest gap between joined pieces, as a fraction of a segment


def compute_class_scores(model: GaussianModel, centre: Floats) -> list[LogOdds]:
    """Return each aₖ = ln [p(x|Cₖ)P(Cₖ)] as a function of x − centre, without the terms common to all classes."""
    scores = []
    for mean, sigma, prior in zip(model.means - centre, model.sigmas, model.priors.tolist(), strict=True):
        b = np.log(max(prior, 1e-300)) - 0.5 * sigma.compute_squared_distance(mean)
        if model.shared:
            scores.append(LogOdds.create_linear(sigma.solve(mean), float(b)))
        else:
            scores.append(LogOdds(-0.5 * sigma.inverse, sigma.solve(mean), float(b - 0.5 * sigma.log_determinant)))
    return scores


def compute_boundaries(model: GaussianModel, view: View, point_count: int = FIGURE_POINT_COUNT) -> list[Floats]:
    """Return the decision boundaries in `view`, as polylines of shape (n, 2)."""
    centre = view.centre
    if len(model.classes) == 2:
        return boundary(model.log_odds_around(centre), view, point_count) if model.priors.all() else []
    scores = compute_class_scores(model, centre)
    polylines, pairs = [], []
    for i, j in combinations(np.flatnonzero(model.priors).tolist(), 2):
        z = LogOdds(scores[i].A - scores[j].A, scores[i].w - scores[j].w, scores[i].b - scores[j].b)
        for polyline in boundary(z, view, point_count):
            polylines.append(polyline)
            pairs.append((i, j))
    if not polylines:
        return []
    starts = np.concatenate([polyline[:-1] for polyline in polylines])
    steps = np.concatenate([polyline[1:] for polyline in polylines]) - starts
    polyline_indices = np.repeat(range(len(polylines)), [len(polyline) - 1 for polyline in polylines])
    segments, start_fractions, end_fractions = _clip_segments(
        scores, starts - centre, steps, np.array(pairs)[polyline_indices]
    )
    piece_starts, piece_ends = (
        starts[segments] + fractions[:, None] * steps[segments] for fractions in (start_fractions, end_fractions)
    )
    gaps = np.diff(segments) + start_fractions[1:] - end_fractions[:-1]
    is_joined = (polyline_indices[segments[1:]] == polyline_indices[segments[:-1]]) & (gaps < JOIN_TOLERANCE)
    breaks = [0, *(np.flatnonzero(~is_joined) + 1).tolist(), len(segments)]
    return [np.concatenate([piece_starts[i : i + 1], piece_ends[i:j]]) for i, j in pairwise(breaks) if i < j]


def _clip_segments(
    scores: list[LogOdds], starts: Floats, steps: Floats, pairs: Indices
) -> tuple[Indices, Floats, Floats]:
    """Clip each segment to where its pair of classes scores highest.

    Return each piece's segment index, and the fractions of that segment at which it starts and ends, in order.
    """
    A, w = np.array([z.A.ravel() for z in scores]).T, np.array([z.w for z in scores]).T

    def compute_bilinear_form(u: Floats, v: Floats) -> Floats:
        """Return uᵀAv, of shape (segments, classes)."""
        return (u[:, :, None] * v[:, None, :]).reshape(-1, 4) @ A

    # At start + s·step, each class's score is a parabola in s.
    terms = (
        compute_bilinear_form(steps, steps),
        2 * compute_bilinear_form(starts, steps) + steps @ w,
        compute_bilinear_form(starts, starts) + starts @ w + [z.b for z in scores],
    )
    # So is the margin of the segment's own pair over each class: a·s² + b·s + c.
    rows = np.arange(len(starts))[:, None]
    a, b, c = (term[rows, pairs].mean(axis=1, keepdims=True) - term for term in terms)
    a[rows, pairs], b[rows, pairs], c[rows, pairs] = 0, 0, 1  # exclude the pair's own classes from the comparison

    max_change = abs(a) + abs(b)  # bounds the change in a margin along its segment
    unclipped = np.flatnonzero((c > max_change).all(axis=1))
    undecided = np.flatnonzero((c <= max_change).any(axis=1) & (c >= -max_change).all(axis=1))
    edges, is_highest = find_nonnegative_intervals(a[undecided], b[undecided], c[undecided], 1)
    row, interval = np.nonzero(is_highest & (np.diff(edges) > 0))
    segments = np.concatenate([unclipped, undecided[row]])
    start_fractions = np.concatenate([np.zeros(len(unclipped)), edges[row, interval]])
    end_fractions = np.concatenate([np.ones(len(unclipped)), edges[row, interval + 1]])
    order = np.argsort(segments, kind="stable")
    return segments[order], start_fractions[order], end_fractions[order]
