"""`genmodel fit` with missing features, label files and smoothing."""

import csv
import json
import sys

import numpy as np
import pytest
from scipy.stats import norm

from genmodel.cli import main

TRAINING = "x,y,label\n0.5,1.5,a\n1.5,0.5,a\n2.5,4.0,a\n3.5,5.5,b\n4.5,3.5,b\n5.5,6.0,b\n"
WEATHER = "sky,wind,play\n" + "sun,weak,yes\nsun,strong,yes\nrain,weak,yes\nrain,strong,no\nrain,weak,no\n" * 2


@pytest.fixture
def run_fit(tmp_path, monkeypatch, capfd):
    """Return a function that writes `files` as NAME.csv, runs the command on train.csv, and returns its output."""
    monkeypatch.chdir(tmp_path)

    def run_command(options="", status=0, **files):
        for name, text in files.items():
            (tmp_path / f"{name}.csv").write_text(text)
        monkeypatch.setattr(sys, "argv", ["genmodel", "fit", "train.csv", *options.split()])
        assert main() == status
        return "".join(capfd.readouterr())

    return run_command


def read_column(path, name):
    return [row[name] for row in csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines())]


def test_incomplete_test_rows_are_scored_and_listed(run_fit, tmp_path):
    test = "x,y,label\n2.5,,a\nNA,?,b\n1..5,2.5,a\n5.5,6.5,b\n"
    report = run_fit("--test test.csv --predictions out.csv", train=TRAINING, test=test)
    assert "Test accuracy: 2 of 3" in report
    assert "marginalised: 2\n  Line 2 of the test file: The column “y” is empty.\n  Line 3 of" in report
    assert read_column(tmp_path / "out.csv", "missing features") == ["y", "x, y", "", ""]
    first, second = norm.pdf(2.5, [1.5, 4.5], np.sqrt(2 / 3))
    posteriors = read_column(tmp_path / "out.csv", "P(a)")
    assert float(posteriors[0]) == pytest.approx(first / (first + second))
    assert posteriors[1:3] == ["0.5", ""]
    record = json.loads(run_fit("--test test.csv --json"))
    assert [[row["line"] for row in record[key]] for key in ("incomplete_rows", "skipped_rows")] == [[2, 3], [4]]


def test_only_naive_bayes_trains_on_incomplete_rows(run_fit):
    full = json.loads(run_fit("--json", train=TRAINING + "5.5,,a\n,,footnote\n"))
    assert (full["counts"], full["means"][0], full["skipped_count"]) == ([3, 3], [1.5, 2], 2)
    naive = json.loads(run_fit("--json --diagonal --covariance separate"))
    assert (naive["counts"], naive["means"][0], naive["skipped_count"]) == ([4, 3], [2.5, 2], 1)
    assert (naive["train"]["total"], naive["incomplete_count"]) == (7, 1)


@pytest.mark.parametrize(("values", "counts"), [("-999", [3, 4]), ("-999 -1.5", [3, 3]), ("", [4, 4])])
def test_missing_option_sets_the_codes(run_fit, values, counts):
    record = json.loads(run_fit(f"--missing {values} --json", train=TRAINING + "-999,1.5,a\n4.5,-1.5,b\n"))
    assert record["counts"] == counts


def test_label_files_give_the_same_model_as_a_class_column(run_fit):
    expected = json.loads(run_fit("--json --test test.csv", train=TRAINING, test=TRAINING))
    features, labels = map("\n".join, zip(*(line.rsplit(",", 1) for line in TRAINING.split()), strict=True))
    options = "--label-file labels.csv --test test.csv --test-label-file labels.csv"
    actual = json.loads(run_fit(f"{options} --json", train=features, test=features, labels=labels))
    assert all(actual[key] == expected[key] for key in ("features", "classes", "w", "b", "train", "test"))
    assert "overwrite" in run_fit(f"{options} --predictions labels.csv", status=1)


@pytest.mark.parametrize(
    ("options", "table_row", "posteriors"),
    [("", "sun      5/8   1/6", [45 / 53, 15 / 23]), ("--smoothing 0", "sun      4/6   0/4", [1, 2 / 3])],
)
def test_a_categorical_table_is_fitted_by_naive_bayes(run_fit, tmp_path, options, table_row, posteriors):
    test = "sky,wind\nsun,\n?,weak\n"
    report = run_fit(f"{options} --test test.csv --predictions out.csv", train=WEATHER, test=test)
    assert report.startswith("Naive Bayes with categorical features")
    assert table_row in report
    assert list(map(float, read_column(tmp_path / "out.csv", "P(yes)"))) == pytest.approx(posteriors)
    assert ("w" in json.loads(run_fit(f"{options} --json"))) == (not options)


def test_smoothing_applies_to_binary_and_declared_categorical_features(run_fit):
    table = "p,q,label\n1,0,a\n1,1,a\n0,0,b\n1,0,b\n0,1,b\n"
    record = json.loads(run_fit("--smoothing 0.5 --label label --json", train=table))
    assert record["model"] == "bernoulli"
    np.testing.assert_allclose(record["means"], [[2.5 / 3, 1.5 / 3], [1.5 / 4, 1.5 / 4]])
    assert "1   2.5/3   1.5/4" in run_fit("--smoothing 0.5 --label label")
    assert "2   3/4   2/5" in run_fit("--smoothing 1 --label label --categorical p q", train=table.replace("1", "2"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--smoothing 1", "needs categorical features"),
        ("--smoothing 1 --covariance shared", "Add --diagonal"),
        ("--test-label-file train.csv", "needs a test file"),
    ],
)
def test_options_that_cannot_apply_are_refused(run_fit, options, cause):
    assert cause in run_fit(options, status=1, train=TRAINING)
