"""The Bayes risk and its probabilities, against closed forms and Monte Carlo."""

import numpy as np
import pytest
from scipy.stats import multivariate_normal, norm, qmc

from genmodel import bayes_error, gaussian_model
from genmodel.evaluation.bayes_risk import compute_bayes_risk
from tests.evaluation.test_true_error import create_random_model, create_rotation


def create_costs(class_count, reject_cost):
    return np.vstack([1 - np.eye(class_count), np.full(class_count, reject_cost)])


def assert_within_uncertainty(result, expected_values):
    for estimate, expected in zip(result, expected_values, strict=True):
        assert abs(estimate.value - expected) <= estimate.uncertainty <= 1e-3 * expected


@pytest.mark.parametrize("feature_count", [1, 2])
@pytest.mark.parametrize("distance", [0.5, 2.5, 12, 40])
@pytest.mark.parametrize(("first_cost", "second_cost", "reject_cost"), [(1, 1, 0.2), (1, 1, 0.4999), (10, 2, 0.5)])
def test_two_classes_with_a_shared_covariance(feature_count, distance, first_cost, second_cost, reject_cost):
    scales = np.array([10, 2e4])[:feature_count]
    direction = np.array([[1], [0.6, 0.8]][feature_count - 1])
    model = gaussian_model(7e4 + np.outer([0, distance], direction * scales), np.diag(scales**2), [0.3, 0.7])
    # The log-likelihood ratio is N(±distance²/2, distance²), and the rule rejects between two thresholds on it.
    odds = np.array([reject_cost / (first_cost - reject_cost), (second_cost - reject_cost) / reject_cost])
    thresholds = np.log(odds * 0.7 / 0.3)
    first, second = norm.cdf(thresholds / distance - distance / 2), norm.sf(thresholds / distance + distance / 2)
    errors = np.array([0.3 * first[0], 0.7 * second[1]])
    rejection = 0.3 * (first[1] - first[0]) + 0.7 * (second[0] - second[1])
    result = compute_bayes_risk(model, np.array([[0, second_cost], [first_cost, 0], [reject_cost] * 2]))
    risk = errors @ (first_cost, second_cost) + reject_cost * rejection
    assert_within_uncertainty(result, [risk, errors.sum(), rejection])


@pytest.mark.parametrize("ratio", [1.5, 4.001, 100, 1e8])
def test_nested_concentric_gaussians(ratio):
    model = gaussian_model(np.zeros((2, 2)), [np.eye(2), ratio * np.eye(2)])
    squared_radii = np.maximum(2 * np.log(ratio * np.array([1 / 4, 4])) / (1 - 1 / ratio), 0)
    narrow_outside, wide_inside = np.exp(-squared_radii / 2), -np.expm1(-squared_radii / 2 / ratio)
    error, rejection = (narrow_outside[1] + wide_inside[0]) / 2, (np.ptp(narrow_outside) + np.ptp(wide_inside)) / 2
    result = compute_bayes_risk(model, create_costs(2, 0.2))
    assert_within_uncertainty(result, [error + 0.2 * rejection, error, rejection])


@pytest.mark.parametrize("class_count", [2, 3, 6])
@pytest.mark.parametrize("min_deviation", [0.5, 1e-2, 1e-4])
def test_zero_one_loss_gives_the_bayes_error(class_count, min_deviation):
    model = create_random_model(class_count, class_count, min_deviation)
    expected = bayes_error(model)
    assert_within_uncertainty(compute_bayes_risk(model, create_costs(class_count, 1)), [expected, expected, 0])


def test_a_tiny_reject_region_at_a_junction_is_found():
    means = np.array([create_rotation(angle)[0] for angle in np.arange(3) * 2 * np.pi / 3])
    reject_cost = 2 / 3 - 1e-4
    # Near the centre, P(Cₖ|x) = (1 + μₖ·x) / 3, so the region is an equilateral triangle with this inradius.
    area = 3 * np.sqrt(3) * (3 * (1 - reject_cost) - 1) ** 2
    rejection = compute_bayes_risk(gaussian_model(means, np.eye(2)), create_costs(3, reject_cost)).rejection
    assert rejection.value == pytest.approx(area * np.exp(-0.5) / (2 * np.pi), rel=2e-3)


def simulate_risk(model, costs, log2_count=18):
    """Quasi-Monte Carlo, with SciPy's densities."""
    normals = norm.ppf(qmc.Sobol(model.means.shape[1], rng=0).random_base2(log2_count))
    gaussians = list(map(multivariate_normal, model.means, model.covariances, strict=True))
    totals = np.zeros(3)
    for k, prior in enumerate(model.priors):
        points = model.means[k] + normals @ np.linalg.cholesky(model.covariances[k]).T
        joint = np.array([gaussian.pdf(points) for gaussian in gaussians]) * model.priors[:, None]
        actions = (costs @ joint).argmin(axis=0)
        is_rejected = actions == len(gaussians)
        totals += prior * np.mean([costs[actions, k], (actions != k) & ~is_rejected, is_rejected], axis=1)
    return totals


@pytest.mark.parametrize("feature_count", [1, 2])
@pytest.mark.parametrize("class_count", [2, 3, 4, 5, 6])
def test_general_costs_agree_with_monte_carlo(feature_count, class_count, rng):
    plane = create_random_model(class_count, class_count, 0.2)
    covariances = plane.covariances[:, :feature_count, :feature_count]
    model = gaussian_model(2 * plane.means[:, :feature_count], covariances, plane.priors)
    costs = create_costs(class_count, 0.6)
    costs[:-1] *= rng.uniform(1, 5, (class_count, class_count))
    result = compute_bayes_risk(model, costs)
    assert [estimate.value for estimate in result] == pytest.approx(simulate_risk(model, costs), abs=2e-4)
    assert all(estimate.uncertainty <= 1e-3 * estimate.value for estimate in result)


@pytest.mark.parametrize("feature_count", [1, 2])
@pytest.mark.parametrize(
    ("priors", "reject_cost", "expected"),
    [
        ([1 / 3] * 3, 0.9, [2 / 3, 2 / 3, 0]),
        ([0.5, 0.3, 0.2], 0.4, [0.4, 0, 1]),
        ([0.7, 0.3, 0], 0.4, [0.3, 0.3, 0]),
        ([0, 1, 0], 0.4, [0, 0, 0]),
    ],
)
def test_equal_gaussians_are_decided_by_the_priors(feature_count, priors, reject_cost, expected):
    model = gaussian_model(np.ones((3, feature_count)), np.eye(feature_count), priors)
    result = compute_bayes_risk(model, create_costs(3, reject_cost))
    assert [estimate.value for estimate in result] == pytest.approx(expected, rel=1e-5)
