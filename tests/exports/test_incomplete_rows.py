"""Data sets with incomplete rows: every model is scored on the same rows, and no output holds NaN."""

import json

import numpy as np
import pytest

from genmodel.data.holdout import ByValue
from genmodel.data.selection import Selection
from genmodel.document.conversion import create_document
from genmodel.evaluation.fitting import DecisionRule, ModelFitter, ModelSpec, prepare_points
from genmodel.exports.formats import export_model_json, export_points_csv
from genmodel.exports.numpy_script import export_numpy_script
from genmodel.readers.dataset_builder import build_dataset
from genmodel.readers.guess import guess_selection
from genmodel.readers.table import read_table

NAIVE_BAYES = ModelSpec(t=0, diagonal=True)


def create_dataset(features=("x", "y", "colour")):
    """Lines 2 to 4 are incomplete test rows, line 5 is an incomplete training row, and 40 rows are complete."""
    rng = np.random.default_rng(0)
    lines = ["x,y,colour,label,split", ",1.5,red,a,test", "0.5,NA,blue,b,test", "0.5,1.5,,a,test", "2.5,,red,b,train"]
    for i in range(40):
        x, y = rng.normal(i % 2, size=2).round(2)
        lines.append(f"{x},{y},{rng.choice(['red', 'blue'])},{'ab'[i % 2]},{'test' if i < 10 else 'train'}")
    table = read_table("\n".join(lines).encode())
    return build_dataset(table, Selection(features, "label", holdout=ByValue("split", ("test",))))


def export_bytes(export, dataset, spec):
    return b"".join(export(dataset, DecisionRule(ModelFitter(dataset).fit(spec))))


@pytest.mark.parametrize("spec", [ModelSpec(), ModelSpec(t=0), ModelSpec(t=0.5), NAIVE_BAYES, ModelSpec("logistic")])
def test_every_model_is_scored_on_the_same_rows_and_round_trips(spec):
    dataset = create_dataset()
    record = json.loads(export_bytes(export_model_json, dataset, spec))
    assert (record["train"]["total"], record["test"]["total"], record["incomplete_count"]) == (30, 13, 3)
    exported = export_bytes(export_points_csv, dataset, spec)
    assert all(0 <= float(line.rsplit(b",", 1)[1]) <= 1 for line in exported.splitlines()[1:])
    table = read_table(exported)
    assert export_bytes(export_points_csv, build_dataset(table, guess_selection(table)), spec) == exported


def test_a_missing_category_is_marginalised_under_a_shared_covariance():
    dataset, numeric = create_dataset(), create_dataset(("x", "y"))
    actual, expected = (ModelFitter(data).fit(ModelSpec()).predict_proba(data.points[2]) for data in (dataset, numeric))
    np.testing.assert_allclose(actual, expected)


def test_logistic_regression_gets_the_training_mean():
    dataset = create_dataset(("x", "y"))
    points = prepare_points(ModelFitter(dataset).fit(ModelSpec("logistic")), dataset.points, dataset)
    assert points[0].tolist() == pytest.approx([dataset.points[~dataset.held_out, 0].mean(), 1.5])


def test_naive_bayes_and_its_script_use_the_incomplete_training_row():
    dataset = create_dataset(("x", "y"))
    model = ModelFitter(dataset).fit(NAIVE_BAYES)
    points, labels = dataset.get_split(held_out=False)
    assert model.means[1].tolist() == pytest.approx(
        [np.mean([*points[labels == 1, 0], 2.5]), points[labels == 1, 1].mean()]
    )
    variables = {}
    exec(export_bytes(export_numpy_script, dataset, NAIVE_BAYES), variables)
    np.testing.assert_allclose([*variables["w"], variables["b"]], [*model.log_odds.w, model.log_odds.b])


def test_a_document_lists_incomplete_rows_as_skipped():
    dataset = create_dataset(("x", "y"))
    assert "missing features: 2, 3." in dataset.notes[-1].message
    document = create_document(dataset)
    assert np.isfinite([document.points.x, document.points.y]).all()
    assert (len(document.points.x), [row.line for row in document.source.skipped]) == (41, [2, 3, 5])
    assert dataset.notes[-1] not in document.source.notes
