"""The error rate of a decision rule on known Gaussians, in one or two dimensions.

Whiten the plane so that a class is a standard Gaussian at the origin. Along any ray from there, each log-odds is a
parabola in the distance r, so the class loses on a few intervals, and the mass beyond r is exp(−r²/2). Only the angle
is integrated numerically: adaptively, and split at each decision boundary's asymptotes and tangents.
"""

import math
from typing import NamedTuple

import numpy as np

from genmodel.models.gaussian import GaussianModel
from genmodel.numerics.arrays import Floats, Indices
from genmodel.numerics.parabolas import find_nonnegative_intervals
from genmodel.numerics.quadrature import NODE_COUNT, integrate_panels
from genmodel.numerics.scores import compute_log

MAX_RADIUS = 38  # standard deviations, beyond which the mass underflows
UNIFORM_EDGES = np.linspace(0, math.tau, 9)  # of the initial panels
TOLERANCE = 1e-6
TIE_MARGIN = 1e-300


class _LogOddsTable(NamedTuple):
    """z = uᵀAu + w·u + b of each true class over each of M competitors, in that class's whitened coordinates u."""

    A: Floats  # (K, M, R, R), where R is the rank of the true covariances
    w: Floats  # (K, M, R)
    b: Floats  # (K, M)


def bayes_error(model: GaussianModel) -> float:
    """Return 1 − ∫ maxₖ p(x|Cₖ)P(Cₖ) dx, the lowest possible error rate, to four significant digits or better.

    Parameters
    ----------
    model : GaussianModel
        It has one or two features, and any number of classes.

    Returns
    -------
    float
        The probability that the Bayes classifier misclassifies a point drawn from `model`.

    Raises
    ------
    ValueError
        If `model` is not Gaussian, or has more than two features.

    Examples
    --------
    >>> from genmodel import gaussian_model
    >>> round(bayes_error(gaussian_model([-1.25, 1.25], 1)), 4)
    0.1056
    """
    return compute_true_error(model, model)


def compute_true_error(rule: GaussianModel, truth: GaussianModel) -> float:
    """Return the probability that `rule` misclassifies a point from `truth`. Their classes must be in one order."""
    if not isinstance(truth, GaussianModel) or truth.means.shape[1] > 2:
        raise ValueError("The true error needs a Gaussian model with one or two features.")
    never_predicted = float(truth.priors[rule.priors == 0].sum())
    classes = np.flatnonzero(rule.priors)
    if len(classes) == 1:
        return never_predicted
    priors, z = truth.priors[classes], _compute_log_odds(rule, truth, classes)
    rank = z.w.shape[-1]
    if rank == 0:
        return never_predicted + float(priors @ (z.b < 0).any(axis=1))
    if rank == 1:
        return never_predicted + _integrate_line(z, priors)
    return never_predicted + _integrate_plane(z, priors)


def _compute_log_odds(rule: GaussianModel, truth: GaussianModel, classes: Indices) -> _LogOddsTable:
    """Subtract the rule's class scores −½|u·transform + offset|² + constant, for the given class indices."""
    roots = np.array([np.diag(sigma.root) if truth.diagonal else sigma.root for sigma in truth.sigmas])[classes]
    identity = np.eye(truth.means.shape[1])
    whiteners = np.array([rule.sigmas[j].whiten(identity) for j in classes])
    constants = compute_log(rule.priors[classes]) - 0.5 * np.array([rule.sigmas[j].log_determinant for j in classes])
    differences = (truth.means[classes, None] - rule.means[classes]) + (
        truth.remainders[classes, None] - rule.remainders[classes]
    )
    # Axis 0 is the true class, and axis 1 the class that is scored.
    transforms, offsets = roots[:, None] @ whiteners, np.vecmat(differences, whiteners)
    quadratic = transforms @ transforms.mT
    linear, constant = np.matvec(transforms, offsets), constants - 0.5 * np.vecdot(offsets, offsets)

    own, steps = np.arange(len(classes))[:, None], np.arange(len(classes) - 1)
    competitor = steps + (steps >= own)
    return _LogOddsTable(
        A=0.5 * (quadratic[own, competitor] - quadratic[own, own]),
        w=linear[own, competitor] - linear[own, own],
        b=constant[own, own] - constant[own, competitor] - TIE_MARGIN * (competitor < own),  # the earlier class wins
    )


def _integrate_line(z: _LogOddsTable, priors: Floats) -> float:
    """Exact, because a line is two rays."""
    total = 0.0
    for sign in (-1, 1):
        radii, is_correct = find_nonnegative_intervals(z.A[..., 0, 0], sign * z.w[..., 0], z.b, MAX_RADIUS)
        tails = np.vectorize(math.erfc)(radii / math.sqrt(2)) / 2
        total += float(priors @ (-np.diff(tails) * ~is_correct).sum(axis=1))
    return total


def _integrate_plane(z: _LogOddsTable, priors: Floats) -> float:
    edges = _find_panel_edges(z)
    widths = np.diff(edges)
    is_panel = (widths > 0) & (priors[:, None] > 0)
    panel_classes = is_panel.nonzero()[0]
    quadratic = z.A.reshape(*z.b.shape, 4).mT
    competitor_count = z.b.shape[1]

    def compute_error_density(panels: Indices, angles: Floats) -> Floats:
        k, x, y = panel_classes[panels], np.cos(angles), np.sin(angles)
        squares = np.stack([x * x, x * y, x * y, y * y], axis=-1) @ quadratic[k]
        slopes = np.stack([x, y], axis=-1) @ z.w[k].mT
        radii, is_correct = find_nonnegative_intervals(
            squares.reshape(-1, competitor_count),
            slopes.reshape(-1, competitor_count),
            z.b[k.repeat(NODE_COUNT)],
            MAX_RADIUS,
        )
        rays, intervals = np.nonzero(~is_correct & (radii[:, 1:] > radii[:, :-1]))
        inner, outer = radii[rays, intervals], radii[rays, intervals + 1]
        masses = np.exp(-0.5 * inner**2) * -np.expm1(-0.5 * (outer - inner) * (outer + inner))
        density: Floats = np.bincount(rays, masses, angles.size).reshape(angles.shape) * (priors[k, None] / math.tau)
        return density[None]

    return integrate_panels(compute_error_density, edges[:, :-1][is_panel], widths[is_panel], TOLERANCE).item()


def _find_panel_edges(z: _LogOddsTable) -> Floats:
    """Return each class's sorted angles from 0 to 2π, including those of its boundaries' asymptotes and tangents."""
    discriminants = z.w[..., :, None] * z.w[..., None, :] - 4 * z.b[..., None, None] * z.A
    angles = _find_null_angles(np.concatenate([z.A, discriminants], axis=1)) % np.pi
    uniform = np.broadcast_to(UNIFORM_EDGES, (len(angles), len(UNIFORM_EDGES)))
    return np.sort(np.hstack([angles, angles + np.pi, uniform]))


def _find_null_angles(forms: Floats) -> Floats:
    """Return the (K, 2M) angles at which each of (K, M, 2, 2) quadratic forms is 0, or else is nearest to 0."""
    forms = forms / abs(forms).max(axis=(2, 3), keepdims=True, initial=np.finfo(float).tiny)
    xx, xy, yy = forms[..., 0, 0], forms[..., 0, 1], forms[..., 1, 1]
    axis = np.arctan2(2 * xy, xx - yy)
    opening = np.arctan2(2 * np.sqrt(np.maximum(xy * xy - xx * yy, 0)), -(xx + yy))
    angles: Floats = np.hstack([axis - opening, axis + opening]) / 2
    return angles
