"""Columns and priors are matched by name, and masked, missing or misplaced arguments are rejected."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from sklearn.datasets import load_iris

from genmodel import fit_bernoulli, fit_gaussian, rivals
from genmodel.boundary import boundary
from genmodel.geometry import View

IRIS = load_iris(as_frame=True)
SPECIES = IRIS.target_names[IRIS.target]
BINARY_IRIS = IRIS.data > IRIS.data.median()
each_fit = pytest.mark.parametrize(("fit", "table"), [(fit_gaussian, IRIS.data), (fit_bernoulli, BINARY_IRIS)])


@each_fit
def test_columns_are_matched_by_name(fit, table):
    model = fit(table, SPECIES)
    expected = model.predict_proba(table.to_numpy())
    reversed_columns = table[table.columns[::-1]]
    for points in (
        reversed_columns,
        reversed_columns.assign(species=SPECIES),
        pa.table(reversed_columns),
        pd.DataFrame(table.to_numpy()),
    ):
        np.testing.assert_allclose(model.predict_proba(points), expected)
    np.testing.assert_allclose(model.predict_proba(reversed_columns.iloc[70]), expected[70:71])
    np.testing.assert_allclose(model.log_density(reversed_columns), model.log_density(table))


def test_integer_column_names_are_matched_by_name():
    table = pd.DataFrame(IRIS.data.to_numpy())
    assert np.mean(fit_gaussian(table, SPECIES).predict(table[[3, 2, 1, 0]]) == SPECIES) == 0.98


@pytest.mark.parametrize(
    "fit_log_odds", [lambda *data: fit_gaussian(*data).log_odds, rivals.logistic, rivals.least_squares]
)
def test_log_odds_match_columns_by_name(fit_log_odds):
    z = fit_log_odds(IRIS.data, SPECIES == "virginica")
    np.testing.assert_allclose(z(IRIS.data[IRIS.data.columns[::-1]]), z(IRIS.data.to_numpy()))


def test_missing_and_duplicate_columns_are_rejected():
    with pytest.raises(ValueError, match="no column 'sepal length"):
        fit_gaussian(IRIS.data, SPECIES).predict(IRIS.data.set_axis(list("abcd"), axis=1))
    with pytest.raises(ValueError, match="duplicates of 'a'"):
        fit_gaussian(IRIS.data.set_axis(list("aabc"), axis=1), SPECIES).predict(
            IRIS.data.set_axis(list("cbaa"), axis=1)
        )


@each_fit
def test_priors_are_matched_by_name(fit, table):
    priors_by_class = {"virginica": 0.7, "setosa": 0.1, "versicolor": 0.2}
    for priors in (priors_by_class, pd.Series(priors_by_class), pd.Series([0.1, 0.2, 0.7])):
        assert fit(table, SPECIES, priors=priors).priors == pytest.approx([0.1, 0.2, 0.7])
    assert fit(table, IRIS.target, priors=pd.Series([0.7, 0.2, 0.1], [2, 1, 0])).priors == pytest.approx(
        [0.1, 0.2, 0.7]
    )
    for priors in ({"setosa": 0.5, "rose": 0.3, "virginica": 0.2}, {0: 0.1, 1: 0.2, 2: 0.7}):
        with pytest.raises(ValueError, match="each of the classes"):
            fit(table, SPECIES, priors=priors)


@each_fit
def test_zero_prior_gives_zero_posterior(fit, table):
    model = fit(table, SPECIES, priors=[0, 0.5, 0.5])
    posteriors = model.predict_proba(table)
    assert (posteriors[:, 0] == 0).all()
    assert posteriors.sum(axis=1) == pytest.approx(1)
    assert np.isfinite(model.log_density(table)).all()
    assert "setosa" not in model.sample(200, 0)[1]


@pytest.mark.parametrize("covariance", ["shared", "separate"])
def test_zero_prior_gives_no_boundary(covariance):
    model = fit_gaussian(IRIS.data.iloc[:, :2], SPECIES == "setosa", covariance, priors=[0, 1])
    assert model.log_odds.b == -np.inf
    assert boundary(model.log_odds, View(-9, 9, -9, 9)) == []


X, Y = np.array([[0, 1], [1, 0], [1, 1], [0, 0]]), ["a", "a", "b", "b"]
MASKED_X = np.ma.masked_array(X, X.cumsum().reshape(4, 2) == 0)


@pytest.mark.parametrize("fit", [fit_gaussian, fit_bernoulli])
@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda fit: fit(MASKED_X, Y), "points must not contain masked"),
        (lambda fit: fit(list(MASKED_X), Y), "points must not contain masked"),
        (lambda fit: fit(X, Y).predict(MASKED_X), "points must not contain masked"),
        (lambda fit: fit(X, np.ma.masked_array(Y, [0, 0, 1, 0])), "labels must not contain masked"),
        (lambda fit: fit(X, Y, priors=np.ma.masked_array([0.5, 0.5], [0, 1])), "priors must not contain masked"),
        (lambda fit: fit(X, ["a", np.nan, "b", "b"]), "missing"),
        (lambda fit: fit(X, ("a", 1, "b", "1")), "mix text with numbers"),
        (lambda fit: fit(X, pd.Series(["a", None, "b", "b"], dtype="string")), "missing"),
        (lambda fit: fit(X, pd.Series(["a", None, "b", "b"], dtype="string"), classes=["a", "b"]), "missing"),
    ],
)
def test_masked_and_missing_values_are_rejected(fit, call, message):
    with pytest.raises(ValueError, match=message):
        call(fit)


def test_masked_array_without_masked_values_is_accepted():
    assert (fit_gaussian(np.ma.masked_array(X), Y).means == fit_gaussian(X, Y).means).all()


@pytest.mark.parametrize("priors", [[0.2, 0.8], np.array([0.2, 0.8]), {"a": 0.2, "b": 0.8}, 0.2])
def test_priors_passed_as_diagonal_are_rejected(priors):
    with pytest.raises(ValueError, match="priors="):
        fit_gaussian(X, Y, "shared", priors)


def test_priors_passed_as_smoothing_are_rejected():
    with pytest.raises(ValueError, match="priors="):
        fit_bernoulli(X, Y, [0.2, 0.8])


def test_non_finite_error_reports_row_index_across_blocks(rng):
    points = rng.normal(size=(21_000, 1))
    model = fit_gaussian(points, np.arange(len(points)) % 100)
    points[20_000] = np.nan
    with pytest.raises(ValueError, match=r"points\[20000, 0\]"):
        model.predict(points)


@pytest.mark.parametrize("method", ["predict", "predict_proba", "log_likelihood", "log_density"])
def test_non_binary_error_reports_row_index_across_blocks(method):
    points = np.zeros((21_000, 2))
    model = fit_bernoulli(points, np.arange(len(points)) % 100)
    points[20_000, 1] = 2
    with pytest.raises(ValueError, match=r"got 2.0 at points\[20000, 1\]"):
        getattr(model, method)(points)
