"""A reference implementation of the true error: the normal CDF along y, and SciPy's quadrature along x."""

from itertools import combinations

import numpy as np
from numpy.polynomial import Polynomial
from scipy.integrate import quad
from scipy.special import ndtr

MAX_DISTANCE = 37


def compute_score_matrices(rule, mean, covariance):
    """Each class's score as a 3×3 quadratic form in (x, y, 1), with N(mean, covariance) whitened."""
    matrices = []
    for mu, sigma, prior in zip(rule.means, rule.covariances, rule.priors, strict=True):
        affine = np.linalg.solve(np.linalg.cholesky(sigma), np.c_[np.linalg.cholesky(covariance), mean - mu])
        matrices.append(-0.5 * affine.T @ affine)
        matrices[-1][2, 2] += np.log(prior) - 0.5 * np.linalg.slogdet(sigma)[1]
    return np.array(matrices)


def compute_slice_error(x, differences):
    a = differences[:, 1, 1]
    b = 2 * (differences[:, 0, 1] * x + differences[:, 1, 2])
    c = differences[:, 0, 0] * x**2 + 2 * differences[:, 0, 2] * x + differences[:, 2, 2]
    with np.errstate(all="ignore"):
        q = -(b + np.copysign(np.sqrt(b * b - 4 * a * c), b)) / 2
        roots = np.r_[q / a, c / q]
    edges = np.sort(np.r_[-MAX_DISTANCE, 0, MAX_DISTANCE, roots[abs(roots) < MAX_DISTANCE]])
    y = (edges[1:, None] + edges[:-1, None]) / 2
    is_wrong = (a * y**2 + b * y + c < 0).any(axis=1)
    return abs(np.diff(ndtr(-abs(edges))))[is_wrong].sum() * np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi)


def find_breakpoints(differences):
    """Return the x at which a boundary is vertical, meets another, or crosses one of five horizontal lines."""
    parabolas = [
        (Polynomial([m[1, 1]]), 2 * Polynomial([m[1, 2], m[0, 1]]), Polynomial([m[2, 2], 2 * m[0, 2], m[0, 0]]))
        for m in differences
    ]
    polynomials = [b * b - 4 * a * c for a, b, c in parabolas]
    polynomials += [a * y**2 + b * y + c for a, b, c in parabolas for y in (-7, -2, 0, 2, 7)]
    for (a, b, c), (d, e, f) in combinations(parabolas, 2):
        polynomials.append((a * f - c * d) ** 2 - (a * e - b * d) * (b * f - c * e))
    points = np.concatenate([np.arange(-30, 31, 6), *(polynomial.trim().roots().real for polynomial in polynomials)])
    return np.unique(points[abs(points) < MAX_DISTANCE])


def integrate_true_error(rule, truth):
    total = 0
    for k, prior in enumerate(truth.priors):
        scores = compute_score_matrices(rule, truth.means[k], truth.covariances[k])
        differences = scores[k] - np.delete(scores, k, axis=0)
        options = {"points": find_breakpoints(differences), "epsabs": 0, "epsrel": 1e-7, "limit": 2000}
        total += prior * quad(compute_slice_error, -MAX_DISTANCE, MAX_DISTANCE, (differences,), True, **options)[0]
    return total
