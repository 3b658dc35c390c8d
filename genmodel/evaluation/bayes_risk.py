"""The Bayes risk of known Gaussians, with the probabilities of error and of rejection, for one or two features.

Along a line, each class is a univariate Gaussian, so the mass of each decision region is exact. With two features,
parallel lines are integrated adaptively, in two perpendicular directions whose difference estimates the error.
"""

import math
from itertools import combinations
from typing import NamedTuple

import numpy as np

from genmodel.boundary.adjacency import GENERIC_ANGLE, SliceBasis, find_boundary_vertices
from genmodel.evaluation.minimum_risk import MAX_Z_SCORE, Slices
from genmodel.models.gaussian import GaussianModel
from genmodel.numerics.arrays import Floats, Indices
from genmodel.numerics.quadrature import integrate_panels

TOLERANCE = 1e-5
MAX_ACTIVE_INTERVALS = 100
MIN_UNCERTAINTY_BY_FEATURE_COUNT = {1: 1e-6, 2: 5e-5}  # relative
EDGE_Z_SCORES = (0, -3, 3, -7, 7)
MIN_EDGE_SPACING = 1.5  # in standard deviations of the Gaussian that an edge resolves


class Estimate(NamedTuple):
    value: float
    uncertainty: float  # absolute


class BayesRisk(NamedTuple):
    risk: Estimate
    error: Estimate  # the probability that a point is accepted and misclassified
    rejection: Estimate


def compute_bayes_risk(model: GaussianModel, costs: Floats) -> BayesRisk:
    """Evaluate the minimum-risk rule on `model`, which has one or two features and invertible, full covariances.

    `costs[i, j]` is the cost of action i for a point of class j. Its shape is (K, K), or (K + 1, K) if the last action
    is to reject.
    """
    actions, classes = np.indices(costs.shape)
    is_rejection = actions == len(model.classes)
    losses = np.array([costs, (actions != classes) & ~is_rejection, is_rejection])[..., model.priors > 0]
    feature_count = model.means.shape[1]
    if feature_count == 1:
        results = _compute_expected_losses(create_univariate_slice(model), losses).T
    else:
        angles = (GENERIC_ANGLE, GENERIC_ANGLE + math.pi / 2)
        results = np.array([_integrate_plane(model, SliceBasis.from_model(model, angle), losses) for angle in angles])
    values = results.mean(axis=0)
    uncertainties = np.maximum(np.ptp(results, axis=0), MIN_UNCERTAINTY_BY_FEATURE_COUNT[feature_count] * values)
    return BayesRisk(*map(Estimate, values.tolist(), uncertainties.tolist(), strict=True))


def create_univariate_slice(model: GaussianModel) -> Slices:
    """Return the only slice of a model with one feature, without the classes whose prior is 0."""
    is_present = model.priors > 0
    stds = np.sqrt(model.covariances[is_present, 0])
    return Slices(np.log(model.priors[is_present, None]), model.means[is_present], stds)


def _compute_expected_losses(slices: Slices, losses: Floats) -> Floats:
    """Return shape (Q, S) for (Q, A, K) `losses`, the first of which the rule minimises."""
    return np.tensordot(losses, slices.integrate_actions(losses[0]))


def _integrate_plane(model: GaussianModel, basis: SliceBasis, losses: Floats) -> Floats:
    is_present, inverse_axes = model.priors > 0, np.linalg.inv(basis.axes)
    means = (model.means[is_present] - basis.centre) @ inverse_axes
    roots = np.linalg.qr(np.array([sigma.root for sigma in model.sigmas])[is_present] @ inverse_axes).R
    u_stds, v_stds, slopes = abs(roots[:, 0, :1]), abs(roots[:, 1, 1:]), roots[:, 0, 1:] / roots[:, 0, :1]
    log_peaks = np.log(model.priors[is_present, None] / (u_stds * math.sqrt(math.tau)))

    def compute_loss_densities(_: Indices, u: Floats) -> Floats:
        offsets = u.ravel() - means[:, :1]
        slices = Slices(log_peaks - (offsets / u_stds) ** 2 / 2, means[:, 1:] + slopes * offsets, v_stds)
        return _compute_expected_losses(slices, losses).reshape(-1, *u.shape)

    edges = _find_panel_edges(means, roots, find_boundary_vertices(model, basis))
    return integrate_panels(compute_loss_densities, edges[:-1], np.diff(edges), TOLERANCE, MAX_ACTIVE_INTERVALS)


def _find_panel_edges(means: Floats, roots: Floats, vertices: Floats) -> Floats:
    """Return sorted u that resolve each class and each overlap, and include the points where a region can appear."""
    inverse_roots = np.linalg.inv(roots)
    precisions = inverse_roots @ inverse_roots.mT
    weights = np.matvec(precisions, means)
    gaussians = list(zip(means[:, 0].tolist(), abs(roots[:, 0, 0]).tolist(), strict=True))
    low = min(mean - MAX_Z_SCORE * std for mean, std in gaussians)
    high = max(mean + MAX_Z_SCORE * std for mean, std in gaussians)
    edges = [low, high, *vertices.tolist()]
    for i, j in combinations(range(len(means)), 2):
        overlap = np.linalg.pinv(precisions[i] + precisions[j], hermitian=True)  # the Σ of the densities' product
        gaussians.append((overlap[0] @ (weights[i] + weights[j]), math.sqrt(2 * overlap[0, 0])))
        if np.linalg.det(difference := precisions[i] - precisions[j]) > 0:  # the log-odds has an extremum
            edges.append(np.linalg.solve(difference, weights[i] - weights[j])[0])
    for mean, std in gaussians:
        for position in (mean + z_score * std for z_score in EDGE_Z_SCORES):
            if min(abs(position - edge) for edge in edges) > MIN_EDGE_SPACING * std:
                edges.append(position)
    return np.unique(np.clip(edges, low, high))
