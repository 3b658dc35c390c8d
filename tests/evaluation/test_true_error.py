"""Error rates to four significant digits, against closed forms and an independent quadrature."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import norm

from genmodel import bayes_error, fit_gaussian, gaussian_model
from genmodel.evaluation.true_error import compute_true_error
from tests.evaluation.error_oracle import integrate_true_error

CASES = json.loads(Path(__file__).with_name("given.json").read_text(encoding="utf-8"))


def assert_four_digits(actual, expected):
    assert actual == pytest.approx(expected, rel=5e-5, abs=0)


def create_rotation(angle):
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def create_random_model(seed, class_count, min_deviation):
    rng = np.random.default_rng(seed)
    deviations = np.exp(rng.uniform(np.log(min_deviation), 0.5, (class_count, 2, 1)))
    roots = deviations * [create_rotation(angle) for angle in rng.uniform(0, np.pi, class_count)]
    means = rng.uniform(-1, 1, (class_count, 2)) * deviations.max(axis=1)
    return gaussian_model(means, roots.mT @ roots, rng.dirichlet([2] * class_count))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_known_bayes_error(case):
    model = gaussian_model(case["means"], case["covariances"], case["priors"])
    assert bayes_error(model) == pytest.approx(case["error"], rel=3e-4)  # the file's own precision


@pytest.mark.parametrize("ratio", [1.001, 2, 10, 100, 1e3, 1e5])
@pytest.mark.parametrize(("angle", "offset"), [(0, 0), (0.7, 0), (2, 1e6)])
def test_crossed_concentric_gaussians(ratio, angle, offset):
    roots = np.array([np.diag([ratio, 1]), np.diag([1, ratio])]) @ create_rotation(angle)
    model = gaussian_model(np.full((2, 2), offset), roots.mT @ roots)
    assert_four_digits(bayes_error(model), 2 / np.pi * np.arctan(1 / ratio))


@pytest.mark.parametrize("ratio", [1.01, 4, 1e4, 1e16])
def test_nested_concentric_gaussians(ratio):
    squared_radius = 2 * np.log(ratio) / (1 - 1 / ratio)
    expected = (np.exp(-squared_radius / 2) - np.expm1(-squared_radius / 2 / ratio)) / 2
    assert_four_digits(bayes_error(gaussian_model(np.zeros((2, 2)), [np.eye(2), ratio * np.eye(2)])), expected)


@pytest.mark.parametrize("distance", [1e-5, 1e-3, 0.1, 10, 40, 70])
def test_a_linear_boundary_at_any_distance(distance):
    model = gaussian_model([[0, 0], [0.6 * distance, 0.8 * distance]], np.eye(2))
    assert_four_digits(bayes_error(model), norm.cdf(-distance / 2))


def test_a_grid_of_nine_classes():
    means = [(3 * column, 3 * row) for column in range(3) for row in range(3)] @ create_rotation(0.4)
    assert_four_digits(bayes_error(gaussian_model(means, np.eye(2))), 1 - (1 - 4 / 3 * norm.cdf(-1.5)) ** 2)


@pytest.mark.parametrize("class_count", [2, 3, 5])
@pytest.mark.parametrize("min_deviation", [0.5, 1e-2, 1e-4])
def test_bayes_and_true_errors_agree_with_quadrature(class_count, min_deviation):
    truth = create_random_model(class_count, class_count, min_deviation)
    points, labels = truth.sample(40 * class_count, 0)
    for rule in (truth, fit_gaussian(points, labels, "separate"), fit_gaussian(points, labels, diagonal=True)):
        assert_four_digits(compute_true_error(rule, truth), integrate_true_error(rule, truth))


def test_a_class_that_is_never_predicted_is_always_an_error():
    means = [[0, 0], [2, 0], [1, 0]]
    rule, truth = (gaussian_model(means, np.eye(2), priors) for priors in ([0.5, 0.5, 0], [0.4, 0.4, 0.2]))
    assert_four_digits(compute_true_error(rule, truth), 0.2 + 0.8 * norm.cdf(-1))


@pytest.mark.parametrize("diagonal", [False, True])
def test_degenerate_fits_have_a_bayes_error(diagonal):
    collinear = fit_gaussian([[0, 5], [2, 5], [4, 5], [6, 5]], [0, 0, 1, 1], diagonal=diagonal)
    assert_four_digits(bayes_error(collinear), norm.cdf(-2))
    assert_four_digits(bayes_error(fit_gaussian([[1, 5]] * 4, [0, 0, 0, 1], diagonal=diagonal)), 0.25)
