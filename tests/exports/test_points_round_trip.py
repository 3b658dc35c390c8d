"""An exported points.csv reads back as the same data set, and so as the same model."""

import csv
import io
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from genmodel.data.dataset import Dataset
from genmodel.data.encoding import FeatureEncoding
from genmodel.data.holdout import ByValue
from genmodel.data.selection import ReadOptions, Selection
from genmodel.evaluation.fitting import DecisionRule, ModelFitter, ModelSpec
from genmodel.exports.formats import export_points_csv
from genmodel.readers.dataset_builder import build_dataset
from genmodel.readers.second_file import add_training_schema, align_columns, replace_test_set
from genmodel.readers.table import read_table
from tests.support.table_files import build_csv, build_rows, load_dataset

NAIVE_BAYES = ModelSpec(t=0, diagonal=True)
SPECIAL_NAMES = [
    *("null", "NA", "n/a", "NaN", "?", "None", "#N/A", "(missing)", "(unseen)", "(UNSEEN)"),
    *("A", "a", "Ａ", " a", "a ", "a.", "a b", "a  b", "ab", "é", "e\u0301", "a\nb", "水"),
    *("1", "1.0", "01", "1,000", "1e3", "-1", "+1", "0", "12%"),
    *("=1+1", "'=1+1", "@x", "-", "'a'", '"a"', 'a"b', "a,b", "a;b", "a\tb", "[a]"),
    *("Total", "mean", "#x", "# x", "1 # x", "// x", "@data", "sep="),
    *("split", "predicted", "id", "label", "train", "test", "P(a)", "ln(a)", "a = b", "a (categorical)"),
]
names = st.sampled_from(SPECIAL_NAMES) | st.text(min_size=1, max_size=4)


def export_points(dataset):
    return b"".join(export_points_csv(dataset, DecisionRule(ModelFitter(dataset).fit(NAIVE_BAYES))))


def assert_same_model(actual, expected):
    assert (actual.features, actual.classes) == (expected.features, expected.classes)
    assert (actual.label_name, actual.encoding.categories, actual.n_skipped) == (
        expected.label_name,
        expected.encoding.categories,
        0,
    )
    for attribute in ("points", "labels", "held_out"):
        np.testing.assert_array_equal(getattr(actual, attribute), getattr(expected, attribute))
    posteriors = [ModelFitter(dataset).fit(NAIVE_BAYES).predict_proba(dataset.points) for dataset in (actual, expected)]
    np.testing.assert_allclose(*posteriors)


@st.composite
def generate_datasets(draw):
    """Generate data sets with arbitrary names, single-row classes, and test categories unseen in training."""
    label_name, *columns = draw(st.lists(names, min_size=2, max_size=5, unique=True))
    numeric_count = draw(st.integers(0, len(columns)))
    classes = draw(st.lists(names, min_size=2, max_size=4, unique=True))
    rng = np.random.default_rng(draw(st.integers(0, 1000)))
    training_count = len(classes) + draw(st.integers(2, 8))
    held_out = np.arange(training_count + draw(st.integers(0, 3))) >= training_count
    labels = rng.integers(len(classes), size=len(held_out))
    labels[: len(classes)] = rng.permutation(len(classes))
    scale, decimals = draw(st.sampled_from([(1, 0), (1, 3), (1e3, 3), (1e20, 0), (1e-9, 20)]))
    blocks = [(scale * rng.normal(size=(len(labels), numeric_count))).round(decimals)]
    values_by_column = {}
    for column in columns[numeric_count:]:
        values = draw(st.lists(names, min_size=1, max_size=4, unique=True))
        values_by_column[column] = tuple(sorted(values, key=lambda value: value != "(missing)"))
        codes = rng.integers(len(values) + held_out)
        codes[: len(values)] = range(len(values))
        blocks.append(codes[:, None] == np.arange(len(values)))
    coding = FeatureEncoding(tuple(columns[:numeric_count]), (), values_by_column)
    order = np.roll(np.arange(len(labels)), draw(st.integers(0, int(held_out.sum()))))  # test rows can come first
    points = np.hstack(blocks)[order]
    return Dataset(coding.features, tuple(classes), points, labels[order], held_out[order], label_name, encoding=coding)


@seed(19)
@settings(max_examples=300, deadline=None)
@given(generate_datasets())
def test_any_dataset_round_trips(dataset):
    assert_same_model(load_dataset(export_points(dataset)), dataset)


@seed(19)
@settings(max_examples=150, deadline=None)
@given(
    classes=st.sampled_from([("null", "NA"), ("A", "a"), ("1", "1.0"), ("=a", "#x")]),
    values=st.lists(st.sampled_from(["", *SPECIAL_NAMES]), min_size=24, max_size=24),
    spellings=st.sampled_from([None, "merge", "exact"]),
)
def test_an_uploaded_table_with_logarithms_and_test_rows_round_trips(classes, values, spellings):
    output = io.StringIO()
    csv.writer(output).writerows(
        [("x", "size", "code", "site", "label", "part")]
        + [
            (x, np.exp(float(y)), i % 3, values[i], label, "train" if i % 5 else "test")
            for i, (x, y, label) in enumerate(build_rows(classes if spellings == "exact" else ("cat", "dog")))
        ]
    )
    table = read_table(output.getvalue().encode(), ReadOptions(spellings=spellings))
    holdout = ByValue("part", ("test",))
    features = ("x", "size", "code", "site")
    dataset = build_dataset(table, Selection(features, "label", None, holdout, logs=("size",), words=("code", "site")))
    assert dataset.features[:2] == ("x", "ln(size)")
    assert_same_model(load_dataset(export_points(dataset)), dataset)


@pytest.fixture
def categorical_dataset():
    body = [[x, str(i % 3), label] for i, (x, _, label) in enumerate(build_rows())]
    table = read_table(build_csv(body, ("x", "site", "label")).encode())
    return build_dataset(table, Selection(("x", "site"), "label", words=("site",)))


def test_a_categorical_feature_is_one_column_that_a_test_file_can_match(categorical_dataset):
    exported = export_points(categorical_dataset)
    assert exported.decode("utf-8-sig").startswith('"x","site (categorical)","label","split","predicted","P(cat)"')
    first, dataset = read_table(exported), load_dataset(exported)
    second = read_table(b"site,x,label\n2.0,1.5,Cat\n", add_training_schema(ReadOptions(), first))
    scored = replace_test_set(dataset, Selection(("x", "site"), "label"), first, align_columns(second, first, dataset))
    assert scored.points[scored.held_out].tolist() == [[1.5, 0, 0, 1]]


def test_a_file_saved_again_without_quotes_keeps_its_categorical_features(categorical_dataset):
    dataset = load_dataset(export_points(categorical_dataset).replace(b'"', b""))
    assert dataset.encoding.category_counts == (3,)
    np.testing.assert_array_equal(dataset.points, categorical_dataset.points)


def test_released_one_hot_columns_stay_numeric():
    dataset = load_dataset(
        '\ufeff"x","site = a","site = b","label","split","predicted","P(dog)","P(cat)"\n'
        '1.5,1,0,"cat","train","cat",0.1,0.9\n2,0,1,"dog","train","dog",0.8,0.2\n3,0,0,"dog","test","dog",0.7,0.3\n'
    )
    assert dataset.encoding == FeatureEncoding(("x", "site = a", "site = b"))
    assert (dataset.classes, dataset.held_out.tolist()) == (("dog", "cat"), [False, False, True])


def test_the_offline_export_has_no_predictions_and_can_list_an_empty_class():
    dataset = load_dataset(
        '\ufeff"x","label","split","predicted","P(NA)","P(unused)","P(null)"\n'
        '1,"null","train",,,,\n2,"NA","train",,,,\n'
    )
    assert (dataset.classes, dataset.labels.tolist()) == (("NA", "null"), [1, 0])


def test_the_spellings_option_overrides_the_declared_classes():
    dataset = load_dataset(build_csv(build_rows() + build_rows(("owl", "owl"))))
    exported = export_points(replace(dataset, classes=("A", "a", "b")))
    assert load_dataset(exported).classes == ("A", "a", "b")
    assert len(load_dataset(exported, spellings="merge").classes) == 2
