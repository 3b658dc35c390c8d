import csv
import io
import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from genmodel import fit_bernoulli
from genmodel.data.builtin import PENGUINS, POKEMON
from genmodel.data.presets import get_presets
from genmodel.evaluation.fitting import DecisionRule, ModelFitter
from genmodel.exports import formats
from genmodel.models.gaussian import fit_moments
from genmodel.readers.guess import guess_selection
from genmodel.readers.table import read_table
from tests.support.table_files import build_csv, load_builtin_dataset, load_dataset

SPECIAL_NAME_PAIRS = [
    ("=1+1", "@SUM(A1)"),
    (">50K", "<b>"),
    ("-1", "+1"),
    ('say "hi", twice', "![a](b)"),
    ("'=a", "-"),
    ("train", "test"),
    ('"""); import os #', "水\\"),
]


def fit_model(dataset, sharing=1, diagonal=False):
    return fit_moments(ModelFitter(dataset).moments, sharing, diagonal)


def export_bytes(exporter, dataset, model):
    return b"".join(exporter(dataset, DecisionRule(model)))


def create_named_dataset(names):
    dataset = load_dataset(build_csv())
    return replace(dataset, features=names, classes=names, labels=1 - dataset.labels, held_out=np.arange(24) > 19)


@pytest.mark.parametrize(
    "create_dataset",
    [
        *(lambda n=n: create_named_dataset(n) for n in SPECIAL_NAME_PAIRS),
        lambda: load_builtin_dataset(POKEMON),
        lambda: load_builtin_dataset(PENGUINS),
    ],
)
def test_exported_points_round_trip(create_dataset):
    dataset = create_dataset()
    reloaded = load_dataset(export_bytes(formats.export_points_csv, dataset, fit_model(dataset)))
    assert (reloaded.features, reloaded.classes) == (dataset.features, dataset.classes)
    for attribute in ("points", "labels", "held_out"):
        assert (getattr(reloaded, attribute) == getattr(dataset, attribute)).all()


@pytest.mark.parametrize("preset", get_presets())
@pytest.mark.parametrize("n_rows", [6, 200])
def test_export_without_test_rows_infers_no_holdout(preset, n_rows):
    full_dataset = get_presets()[preset].dataset
    rows = np.linspace(0, len(full_dataset.labels) - 1, n_rows).astype(int)
    dataset = replace(
        full_dataset,
        points=full_dataset.points[rows],
        labels=full_dataset.labels[rows],
        held_out=np.zeros(n_rows, bool),
    )
    assert (
        guess_selection(read_table(export_bytes(formats.export_points_csv, dataset, fit_model(dataset)))).holdout
        is None
    )


def test_exported_points_include_posteriors_and_escape_formulas():
    dataset = create_named_dataset(SPECIAL_NAME_PAIRS[0])
    model = fit_model(dataset)
    header, *rows = csv.reader(io.StringIO(export_bytes(formats.export_points_csv, dataset, model).decode("utf-8-sig")))
    assert not any(cell.startswith(("=", "@", "+")) for row in [header, *rows] for cell in row)
    np.testing.assert_allclose(np.array(rows)[:, -2:].astype(float), model.predict_proba(dataset.points), atol=1e-9)
    assert [row[4][1:] for row in rows] == model.predict(dataset.points).tolist()


def iter_script_cases():
    stats, small = load_builtin_dataset(POKEMON), create_named_dataset(SPECIAL_NAME_PAIRS[-1])
    collinear = replace(
        stats, features=(*stats.features, "Total"), points=np.c_[stats.points, stats.points.sum(axis=1)]
    )
    large = replace(
        small, points=small.points.repeat(300, 0), labels=small.labels.repeat(300), held_out=np.zeros(7200, bool)
    )
    binary = replace(small, points=(small.points > 0) * 1.0)
    for dataset in (small, collinear, large, replace(small, points=small.points + 1e7)):
        yield from (
            (dataset, fit_model(dataset, sharing, diagonal)) for sharing in (0, 0.3, 1) for diagonal in (False, True)
        )
    yield binary, fit_bernoulli(*binary.get_split(False), priors=[0.2, 0.8])


def test_script_reproduces_w_and_b(tmp_path):
    for case_index, (dataset, model) in enumerate(iter_script_cases()):
        namespace = {}
        exec(export_bytes(formats.export_numpy_script, dataset, model), namespace)
        assert [*namespace["w"], namespace["b"]] == pytest.approx([*model.log_odds.w, model.log_odds.b], rel=1e-6), (
            case_index
        )
        assert namespace["classes"] == list(dataset.classes)
    (tmp_path / "model.py").write_bytes(export_bytes(formats.export_numpy_script, dataset, model))
    stdout = subprocess.run([sys.executable, tmp_path / "model.py"], capture_output=True, text=True, check=True).stdout
    assert float(stdout.split("b =")[1]) == pytest.approx(model.log_odds.b)


@pytest.mark.parametrize(("sharing", "diagonal"), [(1, False), (0.4, False), (0, True)])
def test_multiclass_script_reproduces_the_class_scores(sharing, diagonal):
    dataset, namespace = load_builtin_dataset(PENGUINS), {"A": np.zeros((3, 4, 4))}
    model, x = fit_model(dataset, sharing, diagonal), dataset.points
    exec(export_bytes(formats.export_numpy_script, dataset, model), namespace)
    scores = np.einsum("ni,kij,nj->nk", x, namespace["A"], x) + x @ namespace["w"].T + namespace["b"]
    np.testing.assert_allclose(np.diff(scores), np.diff(model.compute_scores(x)), atol=1e-7)


def test_json_contains_the_coefficients_and_test_metrics():
    dataset = load_builtin_dataset(POKEMON)
    record = json.loads(export_bytes(formats.export_model_json, dataset, fit_model(dataset)))
    assert (record["test"]["correct"], record["test"]["confusion"]) == (54, [[26, 7], [9, 28]])
    assert record["w"] == fit_model(dataset).log_odds.w.tolist()
