"""Model comparison, checked against scikit-learn."""

import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, roc_auc_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import CategoricalNB, GaussianNB

from genmodel import fit_gaussian
from genmodel.data.builtin import IRIS, PENGUINS, POKEMON
from genmodel.data.dataset import Dataset
from genmodel.data.encoding import FeatureEncoding
from genmodel.data.holdout import assign_folds
from genmodel.data.selection import Selection
from genmodel.evaluation.comparison import (
    N_FOLDS,
    compute_fisher_projection,
    cross_validate_majority_baseline,
    cross_validate_models,
    evaluate_model,
    list_model_specs,
)
from genmodel.evaluation.fitting import DecisionRule, ModelFitter, ModelSpec
from genmodel.evaluation.metrics import compute_accuracy, merge_predictions
from genmodel.evaluation.roc import RankedScores
from genmodel.exports.formats import export_model_json
from genmodel.exports.numpy_script import export_numpy_script
from genmodel.models.fisher import compute_fisher_directions
from genmodel.models.naive_bayes import fit_naive_bayes
from genmodel.readers.dataset_builder import build_dataset
from genmodel.readers.table import read_table
from tests.support.table_files import load_builtin_dataset


def test_naive_bayes_multiplies_gaussians_and_categoricals(rng):
    labels = rng.integers(2, size=300)
    numeric = rng.normal(size=(300, 2)) + labels[:, None]
    categorical = np.c_[rng.integers(3 - labels), rng.integers(4, size=300)]
    points = np.c_[numeric, np.eye(3)[categorical[:, 0]], np.eye(4)[categorical[:, 1]]]
    model = fit_naive_bayes(points, labels, np.arange(2), (3, 4))
    joint = GaussianNB(var_smoothing=0).fit(numeric, labels).predict_joint_log_proba(numeric)
    joint += CategoricalNB(fit_prior=False).fit(categorical, labels).predict_joint_log_proba(categorical)
    np.testing.assert_allclose(model.log_odds(points), joint[:, 0] - joint[:, 1], atol=1e-9)
    np.testing.assert_allclose(np.diff(model.compute_scores(points)), np.diff(joint), atol=1e-9)
    assert model.n_parameters == 1 + 2 * (4 + 2 + 3)

    samples, sample_labels = model.sample(40_000, rng)
    np.testing.assert_allclose(np.cov(samples[sample_labels == 0].T), model.covariances[0], atol=0.04)


def test_unseen_category_leaves_the_posterior_at_the_prior():
    model = fit_naive_bayes(np.eye(3)[[0, 0, 1]], np.array([0, 0, 1]), np.arange(2), (3,))
    np.testing.assert_allclose(model.theta, [[3 / 4, 1 / 4, 0], [1 / 3, 2 / 3, 0]])
    np.testing.assert_allclose(model.predict_proba([[0, 0, 1], [0, 0, 0]]), [[2 / 3, 1 / 3]] * 2)


def test_auc_roc_curve_and_confusion_match_scikit_learn(rng):
    is_first = rng.random(150) < 0.3
    z = (rng.normal(size=150) + is_first).round(1)  # with ties
    ranking = RankedScores.from_log_odds(z, is_first)
    assert ranking.auc == pytest.approx(roc_auc_score(is_first, z))
    assert np.trapezoid(*ranking.compute_roc_curve().T[::-1]) == pytest.approx(ranking.auc)
    for threshold in (0.2, 0.5, 0.9):
        assert (
            ranking.compute_confusion(threshold) == confusion_matrix(~is_first, 1 / (1 + np.exp(-z)) < threshold)
        ).all()


def test_fisher_directions_match_scikit_learn():
    points, labels = load_builtin_dataset(PENGUINS).get_split(held_out=False)
    expected = LinearDiscriminantAnalysis(solver="eigen").fit(points, labels).scalings_[:, :2]
    np.testing.assert_allclose(abs(compute_fisher_directions(fit_gaussian(points, labels))), abs(expected), rtol=1e-6)


@pytest.mark.parametrize("offset", [0, 1e11])
def test_two_classes_have_one_fisher_direction_along_w(rng, offset):
    labels = np.arange(60) % 2
    points = rng.normal(size=(60, 4)) @ rng.normal(size=(4, 4)) + labels[:, None] + offset
    (direction,) = compute_fisher_directions(fit_gaussian(points, labels)).T
    w = -LinearDiscriminantAnalysis().fit(points - offset, labels).coef_[0]
    np.testing.assert_allclose(direction / np.linalg.norm(direction), w / np.linalg.norm(w), atol=1e-3)


@pytest.mark.parametrize(
    ("means", "expected_features"),
    [
        ([(0, 0, 0), (3, 1, 0)], ("only",)),
        ([(0, 0, 0), (3, 1, 0), (9, 3, 0)], ("only",)),
        ([(0, 0, 0), (3, 1, 0), (9, 4, 0)], ("first", "second")),
        ([(1, 2, 3), (1, 2, 3)], None),
    ],
)
def test_fisher_projection_has_only_the_directions_in_which_the_means_differ(rng, means, expected_features):
    noise = rng.normal(size=(20, 3))
    points = np.concatenate([noise + mean for mean in means])
    labels = np.repeat(np.arange(len(means)), len(noise))
    dataset = Dataset(("a", "b", "c"), ("p", "q", "r")[: len(means)], points, labels, np.zeros(len(labels), bool))
    projection = compute_fisher_projection(ModelFitter(dataset), ("first", "second"), "only")
    assert (projection and projection.dataset.features) == expected_features
    if projection:
        expected_predictions = LinearDiscriminantAnalysis().fit(points, labels).predict(points)
        assert projection.train.correct == (expected_predictions == labels).sum()


def test_folds_are_stratified_and_exclude_single_row_classes():
    labels = np.repeat([0, 1, 2], [50, 12, 1])
    fold = assign_folds(labels, 5)
    assert (np.bincount(fold[:50]).tolist(), np.ptp(np.bincount(fold[50:62])), fold[62]) == ([10] * 5, 1, -1)


@pytest.mark.parametrize(
    ("builtin", "spec", "reference"),
    [
        (IRIS, ModelSpec(), LinearDiscriminantAnalysis()),
        (IRIS, ModelSpec(t=0, diagonal=True), GaussianNB()),
        (POKEMON, ModelSpec("logistic"), LogisticRegression(alpha=0, solver="newton-cholesky")),
    ],
)
def test_cross_validation_agrees_with_scikit_learn(builtin, spec, reference):
    dataset = load_builtin_dataset(builtin, holdout=None)
    predicted = cross_val_predict(
        reference, dataset.points, dataset.labels, cv=PredefinedSplit(assign_folds(dataset.labels, N_FOLDS))
    )
    actual = merge_predictions([predictions for _, predictions in cross_validate_models(dataset, [spec])])
    assert (actual.compute_confusion() == confusion_matrix(dataset.labels, predicted)).all()


def test_coefficients_are_reported_only_for_linear_models_with_a_finite_optimum():
    dataset = load_builtin_dataset(POKEMON)
    linear = [
        name
        for name, spec in list_model_specs(dataset, 0.5).items()
        if evaluate_model(ModelFitter(dataset), spec).coefficients
    ]
    assert linear == ["shared", "logistic"]
    separable = replace(dataset, points=dataset.points + 1000 * dataset.labels[:, None])
    assert evaluate_model(ModelFitter(separable), ModelSpec("logistic")).coefficients is None


def test_parameter_counts_omit_the_redundant_feature_of_each_categorical_column(rng):
    coding = FeatureEncoding(("x",), categories={"colour": ("red", "green", "blue"), "size": ("small", "large")})
    points = np.c_[rng.normal(size=200), np.eye(3)[rng.integers(3, size=200)], np.eye(2)[rng.integers(2, size=200)]]
    dataset = Dataset(coding.features, ("a", "b"), points, np.arange(200) % 2, np.zeros(200, bool), encoding=coding)
    counts = {
        name: ModelFitter(dataset).fit(spec).n_parameters for name, spec in list_model_specs(dataset, 0.5).items()
    }
    # D = 1 + 2 + 1, so each mean has 4 parameters and each full Σ has 10.
    assert counts == {"shared": 19, "separate": 29, "blend": 29, "naive-bayes": 11, "logistic": 5}


def load_small_digits(class_count):
    """Five rows of each class, with 64 features."""
    points, labels = load_digits(return_X_y=True)
    rows = np.concatenate([np.flatnonzero(labels == k)[:5] for k in range(class_count)])
    features, classes = tuple(f"pixel {j}" for j in range(64)), tuple(map(str, range(class_count)))
    return Dataset(features, classes, points[rows], labels[rows], np.zeros(len(rows), bool))


@pytest.mark.parametrize("t", [0, 0.5, 1])
def test_every_fit_and_fold_is_shrunk_when_rows_are_too_few(t):
    dataset = load_small_digits(10)
    note = evaluate_model(ModelFitter(dataset), ModelSpec(t=t)).regularisation_notes[0]
    assert f"λ = {fit_gaussian(dataset.points, dataset.labels).shrinkage:.3g}." in note.message
    merged = merge_predictions([predictions for _, predictions in cross_validate_models(dataset, [ModelSpec(t=t)])])
    assert compute_accuracy(merged.compute_confusion()).correct >= 40


def test_fisher_projection_generalises_with_more_features_than_rows():
    dataset = replace(load_small_digits(3), held_out=np.arange(15) % 5 == 0)
    assert compute_fisher_projection(ModelFitter(dataset), ("x", "y"), "x").test.correct == 3


@pytest.mark.parametrize("class_count", [2, 3])
@pytest.mark.parametrize("spec", [ModelSpec(), ModelSpec(t=0), ModelSpec(t=0.5), ModelSpec(t=0, diagonal=True)])
def test_exports_agree_with_a_shrunk_model(spec, class_count):
    dataset = load_small_digits(class_count)
    model, script = ModelFitter(dataset).fit(spec), {}
    exec(b"".join(export_numpy_script(dataset, DecisionRule(model))), script)
    record = json.loads(b"".join(export_model_json(dataset, DecisionRule(model))))
    prefix = "" if class_count == 2 else "class_"
    for name in "wb":
        np.testing.assert_allclose(script[name], record[prefix + name], rtol=1e-7, atol=1e-9)
    x = dataset.points
    quadratic = np.einsum("ni,...ij,nj->n...", x, script.get("A", np.zeros((class_count, 64, 64))), x)
    scores = quadratic + x @ script["w"].T + script["b"]
    differences = -scores[:, None] if class_count == 2 else np.diff(scores)
    np.testing.assert_allclose(differences, np.diff(model.compute_scores(x)), atol=1e-7)


@pytest.mark.parametrize(("value", "expected"), [("1", True), ("2", False)])
def test_an_incomplete_training_row_can_rule_out_the_bernoulli_model(value, expected):
    rows = [f"{i % 2},{i // 2 % 2},{'ab'[i % 3 > 0]}" for i in range(20)]
    table = read_table("\n".join(["u,v,label", *rows, f"{value},,a"]).encode())
    dataset = build_dataset(table, Selection(("u", "v"), "label"))
    assert ("bernoulli" in list_model_specs(dataset, 0.5)) == expected


@pytest.mark.parametrize(("labels", "expected"), [(range(14), 0), ([0] * 9 + [1] * 5, 9)])
def test_the_cross_validated_baseline_does_not_see_its_own_fold(labels, expected):
    labels = np.array(labels)
    dataset = Dataset(("x",), tuple(map(str, np.unique(labels))), np.ones((14, 1)), labels, np.zeros(14, bool))
    assert cross_validate_majority_baseline(dataset).correct == expected
