import csv
import json
import socket
import subprocess
import sys

import pytest

from genmodel.data.builtin import TABLES_DIRECTORY
from tests.support.table_files import build_csv, build_rows


def run_genmodel(*arguments, flags=(), timeout=60, env=None):
    command = [sys.executable, *flags, "-m", "genmodel.cli", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=timeout, env=env)


@pytest.mark.parametrize(
    ("options", "expected_name"),
    [
        ([], "Linear discriminant analysis (LDA)"),
        (["--covariance", "separate"], "Quadratic discriminant analysis (QDA)"),
        (["--sharing", "0.5"], "Regularised discriminant analysis (RDA), with t = 0.5"),
        (["--covariance", "separate", "--diagonal"], "Gaussian naive Bayes, with separate"),
    ],
)
def test_report_names_the_model_and_gives_accuracy_and_error(tmp_path, options, expected_name):
    training_path, test_path = tmp_path / "training.csv", tmp_path / "test.csv"
    training_path.write_text("x,label\n0.5,a\n1.5,a\n2.5,a\n10.5,b\n11.5,b\n12.5,b\n")
    test_path.write_text("x,label\n1.5,a\n2.5,a\n11.5,a\n11.5,b\n")
    report = run_genmodel("fit", training_path, "--test", test_path, *options).stdout
    assert report.startswith(expected_name)
    assert "Training accuracy: 6 of 6 (100%)\n  Training error: 0 of 6 (0%)" in report
    assert "Test accuracy: 3 of 4 (75%)\n  Test error: 1 of 4 (25%)" in report


def test_json_output_reflects_the_options():
    options = ["--features", "petal length (cm)", "4", "--classes", "virginica", "versicolor"]
    options += ["--covariance", "separate"]
    record = json.loads(run_genmodel("fit", TABLES_DIRECTORY / "iris.csv", *options, "--diagonal", "--json").stdout)
    assert record["features"] == ["petal length (cm)", "petal width (cm)"]
    assert record["means"][0] == pytest.approx([5.552, 2.026])
    assert record["A"][0][1] == 0 != record["A"][0][0]


def test_shrinkage_is_applied_reported_and_validated():
    record = json.loads(run_genmodel("fit", TABLES_DIRECTORY / "iris.csv", "--shrinkage", 1, "--json").stdout)
    assert (record["shrinkage"], record["covariances"][0][0][1]) == (1, 0)
    assert "λ = 1." in record["notes"][-1]
    assert (
        "Note: The shared Σ is shrunk"
        in run_genmodel("fit", TABLES_DIRECTORY / "iris.csv", "--shrinkage", "auto").stdout
    )
    for value in ("1.5", "nan", "yes"):
        process = run_genmodel("fit", TABLES_DIRECTORY / "iris.csv", "--shrinkage", value)
        assert process.returncode == 2
        assert f"must be auto or a number from 0 to 1, got '{value}'" in process.stderr


def test_report_replaces_control_characters_and_streamlit_is_not_imported(tmp_path):
    (tmp_path / "pets.csv").write_text(
        build_csv([*build_rows(("c\x9bat", "dog")), ["?", "1", "dog"]]), encoding="utf-8"
    )
    process = run_genmodel("fit", tmp_path / "pets.csv", flags=["-X", "importtime"])
    assert "P(c at | x) = sigmoid(w·x + b)" in process.stdout
    assert "Line 26: The column “x” has “?”" in process.stdout
    assert "streamlit" not in process.stderr


def test_predictions_keep_the_test_file_columns(tmp_path):
    (tmp_path / "train.csv").write_text(
        build_csv([[x, y, "ab"[i % 2], label] for i, (x, y, label) in enumerate(build_rows())], "xywc")
    )
    (tmp_path / "test.csv").write_text("id,w,y,x,c\n007,a,1,2,cat\n=A1,b,?,3,\n009,new,-4,5,\n")
    options = ["--test", tmp_path / "test.csv", "--predictions", tmp_path / "out.csv", "--words", "--json"]
    record = json.loads(
        run_genmodel("fit", tmp_path / "train.csv", *options, "--sharing", 0.3, "--threshold", 1e-9).stdout
    )
    assert (record["features"], record["sharing"]) == (["x", "y", "w = a", "w = b"], 0.3)
    assert (record["train"]["confusion"], record["test"]["total"]) == ([[12, 0], [12, 0]], 1)
    records = list(csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["id"], row["predicted"]) for row in records] == [("007", "cat"), ("'=A1", "cat"), ("009", "cat")]
    assert float(records[0]["P(cat)"]) + float(records[0]["P(dog)"]) == pytest.approx(1)


def test_input_errors_go_to_stderr_without_traceback(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        for arguments, cause in [
            (["fit", tmp_path / "missing.csv"], "could not be read"),
            (["fit", TABLES_DIRECTORY / "iris.csv", "--label", "colour"], "no column"),
            (["--tables", tmp_path / "missing"], "could not be read"),
            (["fit", TABLES_DIRECTORY / "iris.csv", "--threshold", "0.2"], "needs two classes"),
            (
                ["fit", TABLES_DIRECTORY / "iris.csv", "--test", TABLES_DIRECTORY / "penguins.csv"],
                "lacks these columns",
            ),
            (["fit", TABLES_DIRECTORY / "iris.csv", "--predictions", TABLES_DIRECTORY / "iris.csv"], "would overwrite"),
            (["--port", listener.getsockname()[1]], "another --host or --port"),
        ]:
            process = run_genmodel(*arguments)
            assert (process.returncode, process.stdout) == (1, "")
            assert cause in process.stderr
            assert "Traceback" not in process.stderr


def test_a_one_row_categorical_test_file_gets_one_prediction(tmp_path):
    training, query, output = (tmp_path / name for name in ("training.csv", "query.csv", "predictions.csv"))
    training.write_text("outlook,wind,play\n" + "sunny,weak,yes\nrain,strong,no\n" * 3)
    query.write_text("outlook,wind\nrain,strong\n")
    run_genmodel("fit", training, "--words", "--diagonal", "--test", query, "--predictions", output)
    records = csv.DictReader(output.read_text(encoding="utf-8-sig").splitlines())
    assert [(record["outlook"], record["predicted"]) for record in records] == [("rain", "no")]
