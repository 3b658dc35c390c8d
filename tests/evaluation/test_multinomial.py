"""Multinomial logistic regression and RDA's error curve, checked against scikit-learn and SciPy."""

import json

import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn.datasets import load_iris, load_wine
from sklearn.linear_model import LogisticRegression

from genmodel.data.dataset import Dataset
from genmodel.data.holdout import assign_folds
from genmodel.evaluation.comparison import N_FOLDS, evaluate_model, list_model_specs
from genmodel.evaluation.fitting import DecisionRule, ModelFitter, ModelSpec
from genmodel.evaluation.logistic import LogisticModel
from genmodel.evaluation.sharing_curve import SHARING_VALUES, compute_sharing_curve
from genmodel.exports.formats import export_model_json


def create_dataset(rng, row_count, feature_count, class_count, test_count=0):
    labels = np.arange(row_count) % class_count
    points = rng.normal(size=(row_count, feature_count)) + 0.6 * rng.normal(size=(class_count, feature_count))[labels]
    features, classes = tuple(f"x{j}" for j in range(feature_count)), tuple(f"c{k}" for k in range(class_count))
    return Dataset(features, classes, points, labels, np.arange(row_count) < test_count)


def fit_reference(points, labels):
    return LogisticRegression(alpha=0, solver="newton-cg", tol=1e-10, max_iter=1000).fit(points, labels)


@pytest.mark.parametrize("shape", [(300, 1, 3), (600, 6, 5), (9000, 4, 12)])
def test_posteriors_match_scikit_learn_in_any_units_and_with_redundant_features(rng, shape):
    dataset = create_dataset(rng, *shape)
    points, labels = dataset.points, dataset.labels
    expected = fit_reference(points, labels).predict_proba(points)
    rescaled = points * np.logspace(-6, 6, shape[1]) + np.logspace(-3, 9, shape[1])
    for features in (points, rescaled, np.c_[points, points.sum(axis=1), np.full(len(points), 7)]):
        model = LogisticModel.fit(features, labels)
        np.testing.assert_allclose(model.predict_proba(features), expected, atol=1e-6)
        assert model.notes == ()


@pytest.mark.parametrize("load", [load_wine, load_iris], ids=["complete", "partial"])
def test_separation_is_reported(load):
    points, labels = load(return_X_y=True)
    model = LogisticModel.fit(points, labels)
    assert "no best weights" in model.notes[0]
    assert (model.predict_proba(points).argmax(axis=1) == labels).mean() > 0.98


def test_scores_and_exported_weights_match_scikit_learn(rng):
    dataset = create_dataset(rng, 400, 3, 4, test_count=100)
    reference = fit_reference(*dataset.get_split(held_out=False))
    evaluation = evaluate_model(ModelFitter(dataset), ModelSpec("logistic"))
    assert evaluation.test.compute_confusion().trace() == round(100 * reference.score(*dataset.get_split(True)))
    assert evaluation.n_parameters == 3 * 4
    rule = DecisionRule(ModelFitter(dataset).fit(ModelSpec("logistic")))
    record = json.loads(b"".join(export_model_json(dataset, rule)))
    np.testing.assert_allclose(record["class_w"], reference.coef_ - reference.coef_[-1], atol=1e-6)
    np.testing.assert_allclose(record["class_b"], reference.intercept_ - reference.intercept_[-1], atol=1e-6)


@pytest.mark.parametrize(
    ("shape", "is_listed"),
    [((40, 600, 2), True), ((40, 600, 3), False), ((2000, 64, 10), True), ((20_000, 64, 10), False)],
)
def test_a_costly_multinomial_model_is_left_out(rng, shape, is_listed):
    assert ("logistic" in list_model_specs(create_dataset(rng, *shape), 0.5)) == is_listed


def count_correct_with_scipy(dataset, t, is_training, is_scored):
    groups = [dataset.points[is_training & (dataset.labels == k)] for k in range(len(dataset.classes))]
    sigmas = [np.cov(group.T, bias=True) for group in groups]
    shared = np.average(sigmas, axis=0, weights=[len(group) for group in groups])
    scores = [
        multivariate_normal(group.mean(axis=0), (1 - t) * sigma + t * shared).logpdf(dataset.points[is_scored])
        + np.log(len(group))
        for group, sigma in zip(groups, sigmas, strict=True)
    ]
    return np.count_nonzero(np.argmax(scores, axis=0) == dataset.labels[is_scored])


@pytest.mark.parametrize(("class_count", "test_count"), [(2, 40), (3, 40), (3, 0)])
def test_the_sharing_curve_matches_scipy(rng, class_count, test_count):
    dataset = create_dataset(rng, 121, 5, class_count, test_count)
    is_training, folds = ~dataset.held_out, assign_folds(dataset.labels, N_FOLDS)
    test_masks = [dataset.held_out] if test_count else [folds == fold for fold in range(N_FOLDS)]
    expected = [sum(count_correct_with_scipy(dataset, t, ~mask, mask) for mask in test_masks) for t in SHARING_VALUES]
    fractions = []
    curve = compute_sharing_curve(ModelFitter(dataset), fractions.append)
    assert [score.correct for score in curve.validation] == expected
    assert [score.correct for score in curve.train] == [
        count_correct_with_scipy(dataset, t, is_training, is_training) for t in SHARING_VALUES
    ]
    assert curve.best_t == max(zip(expected, SHARING_VALUES, strict=True))[1]
    assert fractions[-1] == 1


def test_smoothing_reaches_both_naive_bayes_models(rng):
    points = rng.integers(2, size=(20, 2)).astype(float)
    points[::2, 0] = 1
    dataset = Dataset(("x", "y"), ("a", "b"), points, np.arange(20) % 2, np.zeros(20, bool))
    specs = list_model_specs(dataset, 0.5, smoothing=0)
    assert specs["naive-bayes"].smoothing == 0
    assert ModelFitter(dataset).fit(specs["bernoulli"]).means[0, 0] == 1
    assert evaluate_model(ModelFitter(dataset), specs["bernoulli"]).coefficients is None
