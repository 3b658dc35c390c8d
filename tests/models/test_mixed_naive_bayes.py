import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from scipy.special import softmax
from sklearn.naive_bayes import CategoricalNB, GaussianNB

from genmodel import fit_naive_bayes
from tests.support.textbook_tables import LI_HANG_COLUMNS, LI_HANG_LABELS, TENNIS_HEADER, TENNIS_ROWS

TENNIS = pd.DataFrame(TENNIS_ROWS, columns=TENNIS_HEADER)
WEATHER, PLAY = TENNIS.drop(columns="play"), TENNIS["play"]
QUERY = ["sunny", "cool", "high", "strong"]


@pytest.mark.parametrize(("smoothing", "expected"), [(0, 0.795), (1, 0.720)])
@pytest.mark.parametrize(
    "table",
    [WEATHER, WEATHER.to_dict("list"), WEATHER.to_dict("records"), WEATHER.to_numpy().tolist(), pa.table(WEATHER)],
    ids=["frame", "columns", "records", "rows", "arrow"],
)
def test_play_tennis_matches_the_textbook(table, smoothing, expected):
    assert fit_naive_bayes(table, PLAY, smoothing).predict_proba(QUERY)[0, 0] == pytest.approx(expected, abs=5e-4)


def test_named_rows_are_matched_by_name():
    model, row = fit_naive_bayes(WEATHER, PLAY), dict(reversed(list(zip(WEATHER, QUERY, strict=True))))
    for query in (row, [row], pd.Series(row), pd.DataFrame([row | {"day": 15}])):
        np.testing.assert_array_equal(model.predict_proba(query), model.predict_proba([QUERY]))


@pytest.mark.parametrize(
    ("smoothing", "priors", "expected"),
    [(0, None, [1 / 15, 1 / 45]), (1, [7 / 17, 10 / 17], [7 / 17 * 3 / 9 * 4 / 9, 10 / 17 * 4 / 12 * 2 / 12])],
)
def test_li_hang_example_matches_the_textbook(smoothing, priors, expected):
    model = fit_naive_bayes(LI_HANG_COLUMNS, LI_HANG_LABELS, smoothing, priors, categorical=["x1"])
    np.testing.assert_allclose(np.exp(model.log_likelihood([2, "S"])[0]) * model.priors, expected)
    assert np.exp(model.log_density([2, "S"])[0]) == pytest.approx(sum(expected))
    assert model.predict([2, "S"]).tolist() == [-1]


def test_category_dtype_and_booleans_are_categorical():
    frame = pd.DataFrame(LI_HANG_COLUMNS).astype({"x1": "category"}).assign(x2=lambda table: table.x2 == "S")
    assert fit_naive_bayes(frame, LI_HANG_LABELS).categories == {"x1": (1, 2, 3), "x2": (True, False)}


def test_mixed_columns_match_scikit_learn(rng):
    labels = rng.integers(3, size=200)
    numbers, codes = rng.normal(labels[:, None], size=(200, 2)), rng.binomial(3, 0.3 + 0.2 * labels[:, None], (200, 2))
    rows = [[f"v{a}", x, f"v{b}", y] for (x, y), (a, b) in zip(numbers, codes, strict=True)]
    gaussian, categorical = (
        GaussianNB(var_smoothing=0).fit(numbers, labels),
        CategoricalNB(alpha=0.3).fit(codes, labels),
    )
    joint = gaussian.predict_joint_log_proba(numbers) + categorical.predict_joint_log_proba(codes)
    model = fit_naive_bayes(rows, labels, 0.3)
    np.testing.assert_allclose(model.predict_proba(rows), softmax(joint - categorical.class_log_prior_, axis=1))
    np.testing.assert_allclose(model.conditionals[3].stds ** 2, gaussian.var_[:, 1])
    table = model.conditionals[2]
    np.testing.assert_allclose(
        table.probabilities[:, np.argsort(table.values)], np.exp(categorical.feature_log_prob_[1])
    )


def test_gaussian_factors_multiply_to_the_likelihood_with_degenerate_features():
    rows = [[7, 1, 0.5], [7, 1, 2], [7, 3, 1], [7, 5, 4]]
    model, query = fit_naive_bayes(rows, list("aabb")), [8, 1.001, 3]
    assert [each.is_ignored for each in model.conditionals.values()] == [True, False, False]
    factors = [model.conditionals[j].compute_log_densities(query[j]) for j in (1, 2)]
    np.testing.assert_allclose(sum(factors), model.log_likelihood(query)[0])


def test_zero_count_rules_out_a_class_and_an_impossible_row_gets_the_priors():
    assert fit_naive_bayes(WEATHER, PLAY, 0).predict_proba(["overcast", *QUERY[1:]]).tolist() == [[0, 1]]
    model = fit_naive_bayes([["a", "x"], ["a", "x"], ["b", "y"], ["c", "z"]], [0, 0, 1, 2], 0)
    np.testing.assert_allclose(model.predict_proba(["a", "y"]), [[0.5, 0.25, 0.25]])


@pytest.mark.parametrize("value", [None, np.nan, pd.NA, "foggy"])
def test_missing_or_unseen_category_drops_its_factor(value):
    expected = fit_naive_bayes(WEATHER.drop(columns="outlook"), PLAY).predict_proba(QUERY[1:])
    model = fit_naive_bayes(WEATHER, PLAY, allow_missing=True)
    np.testing.assert_allclose(model.predict_proba([value, *QUERY[1:]]), expected)


def test_training_uses_each_value_that_is_present():
    table = {"size": [1, 3, None, 4, 8, 6], "colour": ["red", None, "blue", "red", "red", "blue"]}
    model = fit_naive_bayes(table, list("aaabbb"), 0, allow_missing=True)
    np.testing.assert_allclose(model.conditionals["size"].means, [2, 6])
    np.testing.assert_allclose(model.conditionals["size"].stds ** 2, [1, 8 / 3])
    np.testing.assert_allclose(model.predict_proba([[None, "red"], [None, None]]), [[3 / 7, 4 / 7], [0.5, 0.5]])


def test_samples_follow_the_conditional_probability_tables():
    model = fit_naive_bayes(WEATHER.assign(hour=range(14)), PLAY)
    columns, labels = model.sample(20_000, rng=0)
    assert np.mean(columns["outlook"][labels == "no"] == "sunny") == pytest.approx(4 / 8, abs=0.02)
    assert columns["hour"][labels == "no"].mean() == pytest.approx(5.2, abs=0.2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fit_naive_bayes([["a"], [None]], [0, 1]), "missing value in column 0, at row 1"),
        (lambda: fit_naive_bayes([["a", 1], ["b"]], [0, 1]), "rows of equal length"),
        (lambda: fit_naive_bayes({"a": [1, 2], "b": [1]}, [0, 1]), "columns of equal length"),
        (lambda: fit_naive_bayes([], []), "rows of equal length"),
        (lambda: fit_naive_bayes([[1], [np.inf]], [0, 1]), "finite numbers"),
        (lambda: fit_naive_bayes(WEATHER, PLAY, -1), "smoothing must be"),
        (lambda: fit_naive_bayes(WEATHER, PLAY, categorical=["day"]), "categorical must be"),
        (lambda: fit_naive_bayes(WEATHER, PLAY).predict(QUERY[1:]), "4 features, got 3"),
        (lambda: fit_naive_bayes(WEATHER, PLAY).predict({"outlook": "rain"}), "no column 'temperature'"),
        (lambda: fit_naive_bayes([[1], [2]], [0, 1]).predict(["a"]), "numeric column 0"),
    ],
)
def test_invalid_input_raises_descriptive_error(call, message):
    with pytest.raises(ValueError, match=message):
        call()
