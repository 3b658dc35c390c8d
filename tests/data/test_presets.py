"""Each preset behaves as its description claims."""

import numpy as np
import pytest

from genmodel import fit_gaussian, gaussian_model
from genmodel.data.presets import get_presets
from genmodel.evaluation.true_error import compute_true_error


def fit_preset(preset, covariance="shared", **options):
    return fit_gaussian(*get_presets()[preset].dataset.get_split(held_out=False), covariance, **options)


def compute_accuracy(preset, covariance="shared", **options):
    points, labels = get_presets()[preset].dataset.get_split(held_out=False)
    return np.mean(fit_preset(preset, covariance, **options).predict(points) == labels)


def test_equal_shapes_preset_has_equal_covariances():
    np.testing.assert_allclose(*fit_preset("equal-shapes", "separate").covariances, atol=0.01)


def test_preset_accuracies_match_their_descriptions():
    assert compute_accuracy("different-shapes", "separate") > compute_accuracy("different-shapes") + 0.02
    assert compute_accuracy("one-inside") < 0.65 < 0.95 < compute_accuracy("one-inside", "separate")
    assert compute_accuracy("correlated") > compute_accuracy("correlated", diagonal=True) + 0.15
    assert compute_accuracy("moons", "separate") < 0.95
    assert compute_accuracy("pokemon", "separate") < 0.7 < 0.9 < compute_accuracy("penguins", "separate")


def test_uniform_priors_cancel_class_imbalance():
    midpoint = fit_preset("unequal-sizes").means.mean(axis=0)
    posteriors = [fit_preset("unequal-sizes", priors=p).predict_proba(midpoint)[0, 0] for p in (None, (0.5, 0.5))]
    assert posteriors == pytest.approx([0.9, 0.5])


def test_outliers_rotate_the_decision_boundary():
    x, y = get_presets()["outliers"].dataset.get_split(held_out=False)
    w_with_outliers, w_without_outliers = (
        fit_preset("outliers").log_odds.w,
        fit_gaussian(x[x[:, 0] < 2], y[x[:, 0] < 2]).log_odds.w,
    )
    assert (
        np.degrees(
            np.arccos(
                w_with_outliers
                @ w_without_outliers
                / np.linalg.norm(w_with_outliers)
                / np.linalg.norm(w_without_outliers)
            )
        )
        > 20
    )


@pytest.mark.parametrize(
    "preset", [preset for preset in get_presets().values() if preset.distribution], ids=lambda p: p.id
)
def test_points_have_the_moments_of_the_declared_distribution(preset):
    points, labels = preset.dataset.get_split(held_out=preset.dataset.held_out.any())
    for k, gaussian in enumerate(preset.distribution):
        np.testing.assert_allclose(points[labels == k].mean(axis=0), gaussian.mean, atol=0.005)
        np.testing.assert_allclose(np.cov(points[labels == k].T, bias=True), gaussian.covariance, atol=0.005)


def test_separate_covariances_overfit_the_small_sample():
    test_points, test_labels = get_presets()["small-sample"].dataset.get_split(held_out=True)
    shared_error, separate_error = (
        np.mean(fit_preset("small-sample", covariance).predict(test_points) != test_labels)
        for covariance in ("shared", "separate")
    )
    assert compute_accuracy("small-sample", "separate") > compute_accuracy("small-sample")
    assert separate_error > shared_error + 0.05


@pytest.mark.parametrize("covariance", ["shared", "separate"])
def test_small_sample_has_a_true_error_in_the_interquartile_range(rng, covariance):
    first, second = get_presets()["small-sample"].distribution
    truth = gaussian_model([first.mean, second.mean], [first.covariance, second.covariance])
    labels = np.repeat([0, 1], 5)
    samples = (rng.multivariate_normal([0, 0], first.covariance, 10) + truth.means[labels] for _ in range(200))
    errors = [compute_true_error(fit_gaussian(points, labels, covariance), truth) for points in samples]
    lower_quartile, upper_quartile = np.quantile(errors, [0.25, 0.75])
    assert truth.shared
    assert lower_quartile < compute_true_error(fit_preset("small-sample", covariance), truth) < upper_quartile
