import copy
import dataclasses
import pickle
import tracemalloc
import weakref
from itertools import product

import numpy as np
import pytest
from scipy.sparse import csr_array, csr_matrix
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

from genmodel import fit_bernoulli, fit_gaussian
from genmodel.models.gaussian import compute_class_moments, fit_moments
from genmodel.models.log_odds import sigmoid
from tests.models.samples import create_blobs

each_seed = pytest.mark.parametrize("seed", range(5))
each_model_type = pytest.mark.parametrize("options", list(product(["shared", "separate"], [False, True])), ids=str)


def assert_close(actual, expected, tolerance=1e-9):
    np.testing.assert_allclose(actual, expected, rtol=tolerance, atol=tolerance)


@each_seed
@pytest.mark.parametrize(
    ("options", "reference"),
    [
        (("shared", False), LinearDiscriminantAnalysis(solver="lsqr")),
        (("separate", False), QuadraticDiscriminantAnalysis()),
        (("separate", True), GaussianNB(var_smoothing=0)),
    ],
)
def test_posteriors_match_scikit_learn(seed, options, reference):
    x, y = create_blobs(seed, 1 + 2 * seed, 2 + seed % 3, row_count=300 * 3**seed)
    model = fit_gaussian(x, y, *options)
    assert_close(model.predict_proba(x), reference.fit(x, y).predict_proba(x), 1e-7)
    assert (model.predict(x) == reference.predict(x)).all()


@each_model_type
def test_moments_and_densities_match_closed_forms(options):
    x, y = create_blobs(1)
    model = fit_gaussian(x, y, *options, priors=[0.3, 0.7])
    covariances = np.array([np.cov(x[y == k].T, bias=True) for k in (0, 1)])
    if options[0] == "shared":
        covariances[:] = np.average(covariances, axis=0, weights=np.bincount(y))
    if options[1]:
        covariances *= np.eye(3)
    assert_close(model.covariances, covariances)
    densities = np.array([multivariate_normal(x[y == k].mean(axis=0), covariances[k]).pdf(x) for k in (0, 1)]).T
    assert_close(model.log_likelihood(x), np.log(densities))
    assert_close(model.log_density(x), np.log(densities @ [0.3, 0.7]))
    assert_close(sigmoid(model.log_odds(x)), model.predict_proba(x)[:, 0])
    assert_close(model.log_odds_around(x[0])(x - x[0]), model.log_odds(x))


def test_sharing_interpolates_between_separate_and_shared_covariances():
    moments = compute_class_moments(*create_blobs(2))
    separate, interpolated, shared = (fit_moments(moments, sharing).covariances for sharing in (0, 0.3, 1))
    assert_close(interpolated, 0.7 * separate + 0.3 * shared)


def create_degenerate_data(seed):
    """Return a few points on a coarse grid, so that zero variances and singular covariances are common."""
    rng = np.random.default_rng(seed)
    row_count, feature_count = rng.integers(3, 9), rng.integers(1, 5)
    return rng.integers(3, size=(row_count, feature_count)).astype(float), np.arange(row_count) % rng.integers(2, 4)


@each_model_type
@pytest.mark.parametrize("create_data", [create_blobs, create_degenerate_data])
def test_posteriors_are_invariant_to_units_offsets_row_order_and_constant_columns(options, create_data):
    for seed in range(60):
        x, y = create_data(seed)
        rng = np.random.default_rng(seed)
        test_points = np.r_[x, x + rng.normal(size=x.shape) / 4]
        expected = fit_gaussian(x, y, *options).predict_proba(test_points)
        unit, order = 10.0 ** rng.uniform(-9, 9, x.shape[1]), rng.permutation(len(x))
        for transform in (lambda p, u=unit: p * u, lambda p: p + 1e6, lambda p: np.c_[p, np.full(len(p), 0.1)]):
            assert_close(
                fit_gaussian(transform(x)[order], y[order], *options).predict_proba(transform(test_points)),
                expected,
                1e-6,
            )


@pytest.mark.parametrize("covariance", ["shared", "separate"])
@pytest.mark.parametrize(("create_data", "shrinkage"), [(create_blobs, None), (create_degenerate_data, 0)])
def test_unshrunk_posteriors_are_invariant_to_a_redundant_column(covariance, create_data, shrinkage):
    for seed in range(60):
        x, y = create_data(seed)
        with_redundant = np.c_[x, 1.8 * x.sum(axis=1) + 32]
        expected = fit_gaussian(x, y, covariance, shrinkage=shrinkage).predict_proba(x)
        assert_close(
            fit_gaussian(with_redundant, y, covariance, shrinkage=shrinkage).predict_proba(with_redundant),
            expected,
            1e-6,
        )


def test_rank_tolerance_follows_input_dtype():
    x, y = create_blobs(0)
    with_redundant = np.c_[x, x.sum(axis=1)].astype(np.float32)
    assert_close(
        fit_gaussian(with_redundant, y).predict_proba(with_redundant), fit_gaussian(x, y).predict_proba(x), 1e-4
    )


@each_model_type
def test_swapping_the_classes_negates_the_log_odds(options):
    x, y = create_blobs(3)
    z, swapped = fit_gaussian(x, y, *options).log_odds, fit_gaussian(x, y, *options, classes=(1, 0)).log_odds
    for attribute in "Awb":
        assert_close(getattr(swapped, attribute), -getattr(z, attribute))


@each_model_type
@pytest.mark.parametrize("distance", [1e6, 1e160, 1e308])
def test_posteriors_do_not_overflow_at_distant_points(options, distance):
    model = fit_gaussian(*create_blobs(4, 2, 3), *options)
    directions = np.array([[1, 0.3], [-1, 1], [0, -1]])
    assert_close(model.predict_proba(directions * distance), model.predict_proba(directions * 1e5))


def test_distant_third_class_preserves_posterior_ratio_of_other_two():
    x, y = create_blobs(0, 2, 3)
    far = x + 1e9 * (y == 2)[:, None]
    near = fit_gaussian(x, y).predict_proba(x)[:, :2]
    assert_close(fit_gaussian(far, y).predict_proba(x)[:, :2], near / near.sum(axis=1, keepdims=True), 1e-5)


@each_model_type
def test_boundary_of_two_points_is_their_perpendicular_bisector(options):
    model = fit_gaussian([[2, 3], [6, 5]], ["a", "b"], *options, common_unit=True)
    assert_close(model.log_odds([[4, 4], [3, 6], [5, 2]]), 0)
    assert any("a tenth" in note for note in model.notes)


@each_model_type
def test_samples_match_model_priors_and_moments(options, rng):
    model = fit_gaussian(*create_blobs(0), *options, priors=[0.2, 0.8])
    refit = fit_gaussian(*model.sample(100_000, rng), "separate")
    for attribute in ("priors", "means", "covariances"):
        assert_close(getattr(refit, attribute), getattr(model, attribute), 0.04)


def test_class_outside_label_subsample_is_detected():
    labels = np.arange(10_000) % 2
    labels[5001] = 7
    assert fit_gaussian(np.arange(10_000.0)[:, None], labels).classes.tolist() == [0, 1, 7]


@pytest.mark.parametrize("clone", [lambda model: model, copy.deepcopy, lambda model: pickle.loads(pickle.dumps(model))])
def test_model_and_its_copies_are_immutable(clone):
    x, y = create_blobs(0)
    original = fit_gaussian(x, y)
    expected = original.log_odds.w, original.covariances  # these are cached before the copy is made
    model = clone(original)
    np.testing.assert_equal((model.log_odds.w, model.covariances), expected)
    assert model.notes == ()
    assert x.flags.writeable
    with pytest.raises(dataclasses.FrozenInstanceError):
        model.priors = None
    z, sigma = clone(model.log_odds), model.sigmas[0]
    for array in (model.means, model.covariances, model.priors, model.classes, z.A, z.w, sigma.root, sigma.whitener):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


@each_model_type
def test_cached_scorer_creates_no_reference_cycle(options):
    x, y = create_blobs(0)
    model = fit_gaussian(x, y, *options)
    model.predict_proba(x)
    reference = weakref.ref(model)
    del model
    assert reference() is None


@each_model_type
def test_predictions_follow_replaced_dataclass_fields(options):
    x, y = create_blobs(0)
    model = fit_gaussian(x, y, *options)
    shifted = dataclasses.replace(model, means=model.means + 5)
    assert_close(shifted.predict_proba(x + 5), model.predict_proba(x))
    assert_close(shifted.log_odds(x + 5), model.log_odds(x))


@each_model_type
def test_exactly_representable_offset_loses_no_precision(options):
    x, y = create_blobs(0, row_count=50_000)
    x = (100 * x).round()
    assert_close(
        fit_gaussian(x + 1e12, y, *options).predict_proba(x + 1e12),
        fit_gaussian(x, y, *options).predict_proba(x),
        1e-11,
    )


@pytest.mark.parametrize(("row_count", "feature_count"), [(300, 784), (20, 100), (3, 50)])
def test_training_error_is_zero_with_fewer_rows_than_features(row_count, feature_count, rng):
    labels = np.arange(3 * row_count) % 3
    x = rng.normal(size=(len(labels), feature_count)) + 0.1 * labels[:, None]
    assert (fit_gaussian(x, labels, "separate").predict(x) == labels).all()


def test_n_parameters_counts_priors_means_and_covariances():
    x, y = create_blobs(0, 6)
    model_options = [("shared", False), ("separate", False), ("separate", True)]
    assert [fit_gaussian(x, y, *options).n_parameters for options in model_options] == [
        1 + 12 + 21,
        1 + 12 + 42,
        1 + 12 + 12,
    ]


X, Y = [[0, 1], [2, 0], [4, 4], [5, 7]], ["a", "a", "b", "b"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fit_gaussian([1, 2, 3, 4], Y), "reshape"),
        (lambda: fit_gaussian([["a", 1]] * 4, Y), "Remove text columns"),
        (lambda: fit_gaussian(np.array(X) * 1j, Y), "real numbers"),
        (lambda: fit_gaussian([*X[:3], [np.inf, 1]], Y), r"points\[3, 0\]"),
        (lambda: fit_gaussian(np.array(X) * 1e200, Y), "Rescale"),
        (lambda: fit_gaussian(np.array(X) * 1e-200, Y), "Rescale"),
        (lambda: fit_gaussian(X, ["a"] * 4), "second class"),
        (lambda: fit_gaussian(X, [0, 1, np.nan, 1]), "missing"),
        (lambda: fit_gaussian(X, ["a", None, "b", "b"]), "missing"),
        (lambda: fit_gaussian(X, [0.5, 1.5, 0.5, 1.5]), "continuous value 0.5"),
        (lambda: fit_gaussian(X, np.array([0, 1, 0, 1.5], object)), "continuous value 1.5"),
        (lambda: fit_gaussian(X, [0, 1, np.inf, 1]), "continuous value inf"),
        (lambda: fit_bernoulli(np.eye(2), np.float32([1, 2.5])), "continuous value 2.5"),
        (lambda: fit_gaussian(csr_matrix(X), Y), r"points.toarray\(\)"),
        (lambda: fit_bernoulli(csr_array(np.eye(4)), Y), r"points.toarray\(\)"),
        (lambda: fit_gaussian(X, Y).predict(csr_array(X)), r"points.toarray\(\)"),
        (lambda: fit_gaussian(X, csr_array(np.eye(4))), r"labels.toarray\(\)"),
        (lambda: fit_gaussian(X, Y, "pooled"), "shared"),
        (lambda: fit_gaussian(X, Y, priors=[0.5, 0.6]), "add up to 1"),
        (lambda: fit_gaussian(X, Y, classes=["a", "c"]), "'c' has no points"),
        (lambda: fit_gaussian(X, ["a", "b", "c", "c"], classes=["a", "b"]), "'c' is not in"),
        (lambda: fit_gaussian(X, Y).predict([[1, 2, 3]]), "same columns"),
        (lambda: fit_gaussian(X, Y).predict([[1, np.nan]]), r"got nan at points\[0, 1\]. Remove that row or impute"),
        (lambda: fit_gaussian(X, ["a", "b", "c", "c"]).log_odds, "two classes"),
        (lambda: fit_gaussian(X, Y).sample(-1), "n must be a non-negative integer, got -1"),
    ],
)
def test_invalid_input_raises_descriptive_error(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_float_labels_are_accepted_if_integral_or_listed_in_classes():
    assert fit_gaussian(X, [-1.0, -1.0, 2.0, 2.0]).classes.tolist() == [-1, 2]
    assert fit_gaussian(X, [0.5, 0.5, 1.5, 1.5], classes=[1.5, 0.5]).predict(X[:1]) == [0.5]


@pytest.mark.parametrize("covariance", ["shared", "separate"])
def test_eigh_path_matches_svd_on_wide_data(rng, monkeypatch, covariance):
    labels = np.arange(120) % 6
    points, test_points = (rng.normal(size=(120, 300)) + labels[:, None] / 4 for _ in range(2))
    eigh_model = fit_gaussian(points, labels, covariance, shrinkage=0)
    monkeypatch.setattr("genmodel.numerics.axes.MIN_SIZE_FOR_EIGH", 10**6)
    svd_model = fit_gaussian(points, labels, covariance, shrinkage=0)
    assert eigh_model.notes == svd_model.notes
    np.testing.assert_allclose(eigh_model.log_likelihood(test_points), svd_model.log_likelihood(test_points), rtol=1e-7)


def test_naive_bayes_models_allocate_no_square_matrix(rng):
    labels = np.arange(200) % 2
    points = rng.normal(size=(200, 5000))
    tracemalloc.start()
    fit_gaussian(points, labels, "separate", diagonal=True).predict_proba(points)
    fit_bernoulli(points > 0, labels).log_odds(points > 0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * points.nbytes  # one D×D matrix is 25 times the points


@pytest.mark.parametrize(("offset", "gap"), [(0, 1), (1e9, 1), (0, 300), (1e6, 1e7)])
@pytest.mark.parametrize("covariance", ["shared", "separate"])
def test_fast_posteriors_match_bayes_rule_on_densities(rng, covariance, offset, gap):
    labels = np.arange(90) % 3
    points = rng.normal(size=(90, 4)) * (1 + labels[:, None]) + offset + gap * (labels[:, None] > 0)
    model, original_points = fit_gaussian(points, labels, covariance, diagonal=True), points.copy()
    joint = model.log_likelihood(points) + np.log(model.priors)
    expected = np.exp(joint - model.log_density(points)[:, None])
    np.testing.assert_allclose(model.predict_proba(points), expected, atol=1e-9)
    assert (points == original_points).all()
