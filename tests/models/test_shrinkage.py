"""Shrinkage, against dense formulas and scikit-learn, on rows that the fit has not seen."""

import copy
import json
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from scipy.linalg import eigh
from scipy.special import softmax
from scipy.stats import multivariate_normal
from sklearn import datasets
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis

from genmodel import fit_gaussian
from genmodel.models.fisher import compute_fisher_directions
from genmodel.models.gaussian import compute_class_moments, fit_moments

ACCURACY_CASES = json.loads(Path(__file__).with_name("accuracy.json").read_text(encoding="utf-8"))
# Class sizes and feature count: low rank, dense, with a one-row class, and with only one class too small.
SHAPES = [((4, 6, 5), 40), ((7, 8, 6), 10), ((1, 5), 12), ((30, 3, 25), 6), ((4, 4), 7)]

each_shape = pytest.mark.parametrize(("counts", "feature_count"), SHAPES, ids=str)
each_covariance = pytest.mark.parametrize("covariance", ["shared", "separate"])


def create_data(counts, feature_count, seed=0):
    """Training points, their labels and 20 test points, with correlated features in different units."""
    rng = np.random.default_rng(seed)
    labels = np.repeat(range(len(counts)), counts)
    all_labels = np.r_[labels, rng.integers(len(counts), size=20)]
    points = rng.normal(size=(len(all_labels), feature_count)) + 2 * rng.normal(size=(len(all_labels), 1))
    points += 0.5 * rng.normal(size=(len(counts), feature_count))[all_labels]
    points *= rng.uniform(0.5, 5, feature_count)
    return points[: len(labels)], labels, points[len(labels) :]


def compute_expected_covariances(points, labels, t, shrinkage):
    scale, counts, d = points.std(axis=0), np.bincount(labels), points.shape[1]
    own = np.array([np.cov((points / scale)[labels == k].T, bias=True) for k in range(len(counts))])
    pooled, degrees_of_freedom = np.average(own, axis=0, weights=counts), len(labels) - len(counts)
    trace, squared_norm = np.trace(pooled), np.trace(pooled @ pooled)
    if isinstance(shrinkage, float):
        interpolated = (1 - t) * own + t * pooled
        sigmas = [
            (1 - shrinkage) * each + shrinkage * (np.trace(each) or trace) / d * np.eye(d) for each in interpolated
        ]
        return np.array(sigmas) * np.outer(scale, scale)
    intensity = min(1, (squared_norm + trace**2) / ((degrees_of_freedom + 1) * (squared_norm - trace**2 / d)))
    shrunk = (1 - intensity) * pooled + intensity * trace / d * np.eye(d)
    for k, count in enumerate(counts):
        if shrinkage == "auto" or count <= d:
            own[k] = ((count - 1) * own[k] + d * shrunk) / (count - 1 + d)
    return ((1 - t) * own + t * (shrunk if shrinkage == "auto" or degrees_of_freedom < d else pooled)) * np.outer(
        scale, scale
    )


def assert_close(actual, expected, tolerance=1e-8):
    np.testing.assert_allclose(actual, expected, rtol=tolerance, atol=tolerance)


@each_shape
@pytest.mark.parametrize("t", [0, 0.3, 1])
@pytest.mark.parametrize("shrinkage", [None, "auto", 0.2, 1.0])
def test_the_model_matches_the_dense_formulas(counts, feature_count, t, shrinkage):
    points, labels, test_points = create_data(counts, feature_count)
    model = fit_moments(compute_class_moments(points, labels), t, shrinkage=shrinkage)
    sigmas = compute_expected_covariances(points, labels, t, shrinkage)
    densities = [multivariate_normal(points[labels == k].mean(axis=0), sigma) for k, sigma in enumerate(sigmas)]
    log_likelihoods = np.array([density.logpdf(test_points) for density in densities]).T
    joint = log_likelihoods + np.log(counts)
    assert_close(model.covariances, sigmas)
    assert_close(model.log_likelihood(test_points), log_likelihoods)
    assert_close(model.predict_proba(test_points), softmax(joint, axis=1))
    assert_close(model.select_pair(0, 1).log_odds(test_points), joint[:, 0] - joint[:, 1])


@pytest.mark.parametrize("case", ACCURACY_CASES, ids=lambda case: case["name"])
def test_held_out_accuracy_reaches_minimum(case):
    points, labels = getattr(datasets, f"load_{case['dataset']}")(return_X_y=True)
    accuracies = []
    for rng in map(np.random.default_rng, range(10)):
        class_rows = [np.flatnonzero(labels == label) for label in np.unique(labels)]
        rows = np.concatenate([rng.choice(each, case["rows_per_class"], replace=False) for each in class_rows])
        model = fit_gaussian(points[rows], labels[rows], case["model"])
        accuracies.append(np.delete(model.predict(points) == labels, rows).mean())
    assert np.mean(accuracies) >= case["min_accuracy"]


def test_fixed_shrinkage_with_common_unit_matches_scikit_learn():
    points, labels, test_points = create_data((20, 30, 25), 6)
    references = {"shared": LinearDiscriminantAnalysis, "separate": QuadraticDiscriminantAnalysis}
    for covariance, reference in references.items():
        model = fit_gaussian(points, labels, covariance, shrinkage=0.3, common_unit=True)
        expected = reference(solver="eigen", shrinkage=0.3).fit(points, labels).predict_proba(test_points)
        assert_close(model.predict_proba(test_points), expected)


@each_shape
@each_covariance
@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("shrinkage", [None, "auto", 0.2])
def test_posteriors_are_invariant_to_units_offsets_and_constant_columns(
    counts, feature_count, covariance, diagonal, shrinkage
):
    for seed in range(3):
        points, labels, test_points = create_data(counts, feature_count, seed)
        expected = fit_gaussian(points, labels, covariance, diagonal, shrinkage=shrinkage).predict_proba(test_points)
        units = 10 ** np.random.default_rng(seed).uniform(-9, 9, feature_count)
        train = np.insert((points + 1e4) * units, 1, 0.1, axis=1)
        test = np.insert((test_points + 1e4) * units, 1, 7, axis=1)
        model = fit_gaussian(train[::-1], labels[::-1], covariance, diagonal, shrinkage=shrinkage)
        assert_close(model.predict_proba(test), expected, 1e-6)
        assert "constant-features" in [note.id for note in model.regularisation_notes]


@pytest.mark.parametrize(("covariance", "counts"), [("shared", (4, 4)), ("separate", (7, 7))])
def test_default_shrinkage_starts_when_degrees_of_freedom_fall_below_rank(covariance, counts):
    points, labels, _ = create_data(counts, 6)
    with_total = np.c_[points, points.sum(axis=1)]
    for table in (points, with_total):
        assert fit_gaussian(table, labels, covariance).shrinkage == 0
        model = fit_gaussian(table[1:], labels[1:], covariance)
        assert model.shrinkage > 0
        assert "too few rows" in model.notes[0]
        assert f"λ = {model.shrinkage:.3g}." in model.notes[0]


@each_covariance
def test_redundant_columns_do_not_trigger_shrinkage(covariance):
    points, labels, test_points = create_data((6, 6), 3)
    model = fit_gaussian(np.tile(points, 10), labels, covariance)
    expected = fit_gaussian(points, labels, covariance).predict_proba(test_points)
    assert_close(model.predict_proba(np.tile(test_points, 10)), expected)


@each_covariance
def test_duplicate_rows_do_not_disable_shrinkage(covariance):
    points, labels, _ = create_data((5, 5), 40)
    assert fit_gaussian(np.tile(points, (3, 1)), np.tile(labels, 3), covariance).shrinkage > 0


def test_shrunk_and_unshrunk_classes_ignore_the_same_redundant_direction():
    points, labels, test_points = create_data((30, 3), 5)
    model = fit_gaussian(np.c_[points, points.sum(axis=1)], labels, "separate")
    assert [sigma.rank for sigma in model.sigmas] == [5, 5]
    expected = fit_gaussian(points, labels, "separate").predict(test_points)
    assert np.mean(model.predict(np.c_[test_points, test_points.sum(axis=1)]) == expected) >= 0.9


@each_covariance
def test_two_features_and_a_shrinkage_of_zero_are_never_shrunk(covariance):
    for feature_count, shrinkage in [(2, None), (9, 0)]:
        model = fit_gaussian(*create_data((1, 2), feature_count)[:2], covariance, shrinkage=shrinkage)
        assert model.shrinkage == 0
        assert "a tenth" in model.notes[-1]


@each_covariance
@pytest.mark.parametrize("diagonal", [False, True])
def test_one_row_per_class_predicts_nearest_standardised_mean(covariance, diagonal):
    points, labels, test_points = create_data((1, 1, 1, 1), 8)
    distances = np.linalg.norm((test_points[:, None] - points) / points.std(axis=0), axis=2)
    assert (fit_gaussian(points, labels, covariance, diagonal).predict(test_points) == distances.argmin(axis=1)).all()


def test_naive_bayes_is_shrunk_only_where_a_variance_is_zero():
    points, labels, _ = create_data((3, 4), 20)
    assert fit_gaussian(points, labels, "separate", diagonal=True).notes == ()
    points[:3, 0] = 1
    model = fit_gaussian(points, labels, "separate", diagonal=True)
    assert model.notes[0].startswith("Class 0 has too few rows")
    assert_close(model.covariances[1].diagonal(), points[3:].var(axis=0))


@pytest.mark.parametrize(("sizes", "min_accuracy"), [([5] * 10, 0.75), ([50] * 5 + [100] * 5, 0.85)])
def test_naive_bayes_held_out_accuracy_on_digits_reaches_minimum(sizes, min_accuracy):
    points, labels = datasets.load_digits(return_X_y=True)
    rng = np.random.default_rng(0)
    rows = np.concatenate([rng.choice(np.flatnonzero(labels == k), size, False) for k, size in enumerate(sizes)])
    model = fit_gaussian(points[rows], labels[rows], "separate", diagonal=True)
    assert np.delete(model.predict(points) == labels, rows).mean() >= min_accuracy


@each_covariance
def test_low_rank_model_supports_sampling_copying_and_zero_priors(covariance):
    points, labels, test_points = create_data((3, 4), 9)
    model = copy.deepcopy(fit_gaussian(points, labels, covariance, priors=[0, 1]))
    assert_close(model.predict_proba(np.r_[test_points, 1e200 * test_points]), [[0, 1]] * 40)
    whitened = np.linalg.solve(
        np.linalg.cholesky(model.covariances[1]), (model.sample(50_000, 0)[0] - model.means[1]).T
    )
    assert_close(whitened @ whitened.T / 50_000, np.eye(9), 0.03)
    assert not model.sigmas[0].basis.flags.writeable


@each_shape
@each_covariance
def test_posteriors_are_finite_with_tiny_shrinkage_and_distant_classes(counts, feature_count, covariance):
    points, labels, _ = create_data(counts, feature_count)
    points += 1e7 * labels[:, None]
    for shrinkage in (None, 1e-30):
        model = fit_gaussian(points, labels, covariance, shrinkage=shrinkage)
        assert_close(model.predict_proba(points), np.eye(len(counts))[labels])


def test_fishers_directions_use_the_shrunk_covariance():
    points, labels, _ = create_data((4, 6, 5), 40)
    model = fit_gaussian(points, labels)
    between = np.cov(model.means.T, fweights=model.counts, bias=True)
    expected = eigh(between, compute_expected_covariances(points, labels, 1, None)[0])[1][:, [-1, -2]]
    assert_close(abs(compute_fisher_directions(model)), abs(expected))


@each_covariance
def test_wide_fit_allocates_no_square_matrix(covariance):
    points, labels, test_points = create_data((20, 20, 20), 5000)
    tracemalloc.start()
    model = fit_gaussian(points, labels, covariance)
    model.predict_proba(test_points)
    model.sample(20, 0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * points.nbytes  # one D×D matrix is 83 times the points


@pytest.mark.parametrize("shrinkage", [-0.1, 1.1, np.nan, True, "oas", [0.5]])
def test_invalid_shrinkage_is_rejected(shrinkage):
    with pytest.raises(ValueError, match="shrinkage must be"):
        fit_gaussian(*create_data((3, 3), 2)[:2], shrinkage=shrinkage)
