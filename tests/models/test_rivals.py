import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.svm import SVC

from genmodel import fit_gaussian, rivals
from tests.models.samples import create_blobs

each_rival = pytest.mark.parametrize("rival", [rivals.least_squares, rivals.logistic, rivals.perceptron, rivals.svm])


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("rival", "reference"),
    [
        (rivals.least_squares, LinearRegression()),
        (rivals.logistic, LogisticRegression(alpha=0, solver="newton-cholesky", tol=1e-12)),
        (rivals.svm, SVC(kernel="linear", tol=1e-9)),
    ],
)
def test_weights_match_scikit_learn(seed, rival, reference):
    x, y = create_blobs(seed, 2, row_count=400)
    line = rival(x, y == 0)
    reference.fit(x, np.where(y == 0, 1, -1))
    np.testing.assert_allclose([*line.w, line.b], np.append(reference.coef_, reference.intercept_), atol=2e-3)


@each_rival
def test_training_error_is_zero_on_separable_data(rival):
    for seed in range(30):
        x, y = create_blobs(seed, 2)
        x += 12 * y[:, None]
        assert ((rival(x, y == 0)(x) > 0) == (y == 0)).all()


@each_rival
def test_training_error_on_inseparable_data_is_close_to_lda(rival):
    for seed in range(30):
        x, y = create_blobs(seed, 2, row_count=300)
        assert np.mean((rival(x, y == 0)(x) > 0) != (y == 0)) < np.mean(fit_gaussian(x, y).predict(x) != y) + 0.07


@each_rival
def test_weights_are_finite_on_degenerate_data(rival, rng):
    for _ in range(100):
        x = rng.integers(2, size=(rng.integers(2, 7), 2)) * 10.0 ** rng.integers(-3, 4)
        line = rival(x, np.arange(len(x)) % 2 == 0)
        assert np.isfinite([*line.w, line.b]).all()


@each_rival
def test_labels_must_be_booleans_of_both_classes(rival):
    with pytest.raises(ValueError, match="one boolean"):
        rival([[0], [1]], [True, True])


def test_least_squares_weights_are_parallel_to_lda():
    x, y = create_blobs(0)
    ratio = rivals.least_squares(x, y == 0).w / fit_gaussian(x, y).log_odds.w
    assert ratio == pytest.approx(ratio[0])


def test_error_counts_by_angle_match_brute_force(rng):
    x, y = create_blobs(0, 2)
    angles = rng.uniform(-7, 7, 50)
    expected = ((x @ [np.cos(angles), np.sin(angles)] > 0) != (y == 0)[:, None]).sum(axis=0)
    assert (rivals.count_errors_by_angle(x, y == 0, angles) == expected).all()


def create_tall_data(rng, row_count, feature_count, offset):
    first = rng.random(row_count) < 0.3
    return rng.normal(size=(row_count, feature_count)) + rng.uniform(0.3, 1, feature_count) * first[
        :, None
    ] + offset, first


@pytest.mark.parametrize("offset", [0, 20, 1e4])
def test_logistic_regression_on_tall_data_matches_scikit_learn(rng, offset):
    x, first = create_tall_data(rng, 9000, 5, offset)
    reference = LogisticRegression(alpha=0, solver="newton-cholesky", tol=1e-12).fit(x - offset, first)
    np.testing.assert_allclose(rivals.logistic(x, first)(x), reference.decision_function(x - offset), atol=2e-3)


@pytest.mark.parametrize(("row_count", "feature_count", "period"), [(3000, 2, 1), (4000, 9, 1), (6000, 1, 2)])
def test_working_set_svm_matches_scikit_learn_objective(rng, row_count, feature_count, period):
    x, first = create_tall_data(rng, row_count, feature_count, 3)
    x[::period] *= period  # periodic rows can bias a strided subsample
    line, reference = rivals.svm(x, first), SVC(kernel="linear", max_iter=10**6).fit(x, first)

    def compute_objective(w, b):
        return w @ w / 2 + np.maximum(0, 1 - np.where(first, 1, -1) * (x @ w + b)).sum()

    actual, expected = compute_objective(line.w, line.b), compute_objective(reference.coef_[0], reference.intercept_[0])
    assert expected * (1 - 1e-4) < actual < expected * (1 + 1e-6)


@each_rival
def test_accuracy_is_invariant_to_redundant_column_in_large_units(rng, rival):
    for row_count in (50, 3000, 12_000) * 3:
        x, first = create_tall_data(rng, row_count, 2, 0)
        x *= 1000
        with_redundant = np.column_stack([x, 2 * x[:, 0]])
        accuracies = [np.mean((rival(points, first)(points) > 0) == first) for points in (x, with_redundant)]
        assert accuracies[0] == pytest.approx(accuracies[1], abs=0.07)
