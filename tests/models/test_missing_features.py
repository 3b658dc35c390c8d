"""Marginalisation of missing features, against SciPy's densities of the features that are present."""

import pickle

import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import multivariate_normal, norm

from genmodel import fit_bernoulli, fit_gaussian
from genmodel.estimator import GaussianClassifier
from genmodel.models.gaussian import compute_class_moments, fit_moments
from genmodel.numerics.invertible import LowRankCovariance

NAN = np.nan
COVARIANCES = ["shared", "separate"]


def create_data(seed, rows_per_class=30, feature_count=5):
    """Return training points and labels of three classes, and test points that have from no NaN to only NaN."""
    rng = np.random.default_rng(seed)
    shape = (rows_per_class + 12, feature_count)
    classes = np.array([rng.normal(size=shape) @ rng.normal(size=(shape[1],) * 2) + k for k in range(3)])
    points, test = classes[:, 12:].reshape(-1, shape[1])[1:], classes[:, :12].reshape(-1, shape[1])
    test[rng.random(test.shape) < np.linspace(0, 1, len(test))[:, None]] = NAN
    return points, np.repeat(range(3), rows_per_class)[1:], np.tile(test, (2, 1))


def compute_expected_log_likelihoods(model, test):
    expected = np.zeros((len(test), len(model.classes)))
    for i, row in enumerate(test):
        present = ~np.isnan(row)
        for k, (mu, sigma) in enumerate(zip(model.means, model.covariances, strict=True)):
            if present.any():
                expected[i, k] = multivariate_normal(mu[present], sigma[np.ix_(present, present)]).logpdf(row[present])
    return expected


def assert_matches_scipy(model, test):
    expected = compute_expected_log_likelihoods(model, test)
    np.testing.assert_allclose(model.log_likelihood(test), expected, rtol=1e-7, atol=1e-8)
    posteriors = softmax(expected + np.log(model.priors), axis=1)
    np.testing.assert_allclose(model.predict_proba(test), posteriors, atol=1e-7)
    np.testing.assert_array_equal(model.predict(test), posteriors.argmax(axis=1))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("t", [0, 0.3, 1])
@pytest.mark.parametrize(("diagonal", "shrinkage"), [(False, None), (True, None), (False, "auto"), (False, 0.2)])
def test_marginals_match_scipy(seed, t, diagonal, shrinkage):
    points, labels, test = create_data(seed)
    moments = compute_class_moments(points, labels, diagonal=diagonal)
    assert_matches_scipy(fit_moments(moments, t, diagonal, shrinkage=shrinkage, allow_missing=True), test)


@pytest.mark.parametrize("covariance", COVARIANCES)
def test_low_rank_marginals_match_scipy(covariance):
    points, labels, test = create_data(0, rows_per_class=4, feature_count=20)
    model = fit_gaussian(points, labels, covariance, allow_missing=True)
    assert isinstance(model.sigmas[0], LowRankCovariance)
    assert_matches_scipy(model, test)


@pytest.mark.parametrize("covariance", COVARIANCES)
def test_marginals_of_a_regularised_zero_variance_match_scipy(covariance):
    points, labels, test = create_data(1)
    points[:, 2] = labels
    model = fit_gaussian(points, labels, covariance, allow_missing=True)
    assert "zero variance" in model.notes[0]
    assert_matches_scipy(model, test)


@pytest.mark.parametrize("covariance", COVARIANCES)
@pytest.mark.parametrize("diagonal", [False, True])
def test_units_offsets_and_a_constant_feature_change_no_posterior(covariance, diagonal):
    points, labels, test = create_data(2)
    expected = fit_gaussian(points, labels, covariance, diagonal, allow_missing=True).predict_proba(test)
    scale, offset = np.array([1e-9, 1e9, 1, 1e3, 1]), np.array([0, 0, 1e7, 0, -5])
    points = np.insert(points * scale + offset, 1, 7, axis=1)
    test = np.insert(test * scale + offset, 1, np.resize([7, NAN, 3], len(test)), axis=1)
    model = fit_gaussian(points, labels, covariance, diagonal, allow_missing=True)
    np.testing.assert_allclose(model.predict_proba(test), expected, atol=1e-6)


@pytest.mark.parametrize("covariance", COVARIANCES)
@pytest.mark.parametrize("seed", range(3))
def test_a_total_determines_one_missing_term(covariance, seed):
    points, labels, _ = create_data(seed, feature_count=3)
    points = np.column_stack([points, points.sum(axis=1)])
    model = fit_gaussian(points, labels, covariance, allow_missing=True)
    test = points[::9].copy()
    test[range(len(test)), np.arange(len(test)) % 4] = NAN
    np.testing.assert_allclose(model.predict_proba(test), model.predict_proba(points[::9]), atol=1e-9)
    assert_matches_scipy(model, test)
    test[:, 0] = NAN
    assert_matches_scipy(model, np.vstack([test, np.full(4, NAN)]))


@pytest.mark.parametrize("covariance", COVARIANCES)
@pytest.mark.parametrize("diagonal", [False, True])
def test_extreme_rows_have_finite_posteriors(covariance, diagonal):
    points, labels, _ = create_data(0, feature_count=2)
    model = fit_gaussian(points, labels, covariance, diagonal, priors=[0.2, 0.3, 0.5], allow_missing=True)
    posteriors = pickle.loads(pickle.dumps(model)).predict_proba([[NAN, NAN], [1e300, NAN], [NAN, -1e200]])
    np.testing.assert_allclose(posteriors[0], [0.2, 0.3, 0.5])
    np.testing.assert_allclose(posteriors.sum(axis=1), 1)
    with pytest.raises(ValueError, match=r"inf at points\[1, 1\]"):
        model.predict([[NAN, 0], [NAN, np.inf]])


@pytest.mark.parametrize("fit", [fit_gaussian, fit_bernoulli])
def test_nan_is_refused_by_default(fit):
    points, labels = [[0, 1], [1, 1], [1, 0], [0, 0], [1, 1], [0, 1]], [0, 0, 0, 1, 1, 1]
    with pytest.raises(ValueError, match="nan"):
        fit(points, labels).predict_proba([[NAN, 1]])
    with pytest.raises(ValueError, match="nan"):
        fit([[NAN, 1], *points], [0, *labels])


@pytest.mark.parametrize("covariance", COVARIANCES)
def test_a_diagonal_fit_uses_each_present_value(covariance):
    points, labels, _ = create_data(3)
    points[np.arange(len(points)), np.random.default_rng(0).integers(0, 5, len(points))] = NAN
    model = fit_gaussian(points, labels, covariance, diagonal=True, allow_missing=True)
    means = np.array([np.nanmean(points[labels == k], axis=0) for k in range(3)])
    variances = np.array([np.nanvar(points[labels == k], axis=0) for k in range(3)])
    if covariance == "shared":
        variances[:] = np.nanmean((points - means[labels]) ** 2, axis=0)
    expected = np.nansum(norm.logpdf(points[:, None], means, np.sqrt(variances)), axis=2)
    np.testing.assert_allclose(model.log_likelihood(points), expected)
    assert model.counts.tolist() == [29, 30, 30]
    assert model.notes[0].startswith("89 training rows have missing features")


def test_a_class_with_no_value_of_a_feature_takes_the_overall_moments():
    points = [[0, NAN], [2, NAN], [4, 1], [6, 5]]
    model = fit_gaussian(points, list("aabb"), "separate", diagonal=True, allow_missing=True)
    np.testing.assert_allclose(model.means, [[1, 3], [5, 3]])
    np.testing.assert_allclose(model.covariances[:, 1, 1], 4)
    with pytest.raises(ValueError, match="got none in 'a'"):
        fit_gaussian(points, list("aabb"), allow_missing=True)


def test_a_full_fit_uses_the_complete_rows():
    points, labels, test = create_data(4)
    expected = fit_gaussian(points[2:], labels[2:], allow_missing=True)
    points[:2, 1] = NAN
    estimator = GaussianClassifier(allow_missing=True).fit(points, labels)
    np.testing.assert_allclose(estimator.predict_proba(test), expected.predict_proba(test))
    assert estimator.model_.notes == ("2 training rows have missing features, so the fit leaves them out.",)


@pytest.mark.parametrize(
    ("smoothing", "theta", "posteriors"),
    [(1, [[3 / 4, 2 / 5], [2 / 4, 3 / 4]], [18 / 23, 3 / 7, 0.6]), (0, [[1, 1 / 3], [1 / 2, 1]], [1, 0, 0.6])],
)
def test_bernoulli_counts_and_multiplies_only_present_values(smoothing, theta, posteriors):
    points = [[1, 0], [1, 1], [NAN, 0], [0, 1], [1, 1]]
    model = fit_bernoulli(points, list("aaabb"), smoothing, allow_missing=True)
    np.testing.assert_allclose(model.means, theta)
    np.testing.assert_allclose(model.predict_proba([[NAN, 0], [0, NAN], [NAN, NAN]])[:, 0], posteriors)
