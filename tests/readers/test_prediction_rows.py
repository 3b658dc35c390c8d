"""predictions.csv has exactly one row for each data row of its input, in order."""

import csv
import functools
import io
import itertools

import pytest

from genmodel.data.selection import ReadOptions, Selection
from genmodel.evaluation.fitting import DecisionRule, ModelFitter, ModelSpec
from genmodel.readers.dataset_builder import build_dataset
from genmodel.readers.predictions import generate_predictions_csv
from genmodel.readers.second_file import add_training_schema, align_columns
from genmodel.readers.table import read_table
from tests.support.table_files import build_csv, build_rows, build_workbook

COMPLETE_ROWS = [["1.5", "2.5"], ["-3.25", "4"], ["5", "-6.5"], ["0.5", "7"]]
INCOMPLETE_ROWS = [["6.9", ""], ["", "11.2"], ["", ""], ["NA", ""], ["n/a", "n/a"], ["-", "-"]]
POSITIONS = [(0,), (2,), (4,), (0, 0), (0, 2, 2, 4, 4)]
WEATHER_HEADER = ("outlook", "wind", "site", "play")
WEATHER = [
    ["light rain", "weak", "A", "no"],
    ["sunny", "strong", "L", "yes"],
    ["light rain", "strong", "W", "no"],
    ["sunny", "weak", "A", "yes"],
] * 2
ENCODERS = {
    "comma": lambda body, header: build_csv(body, header).encode(),
    "semicolon": lambda body, header: build_csv(body, header, ";", "\r\n").encode(),
    "tab": lambda body, header: build_csv(body, header, "\t").encode(),
    "workbook": lambda body, header: build_workbook(Data=[header, *body] if header else body),
}


def predict_records(training, test=None, features=("x", "y"), label="label", **options):
    table = first = read_table(training)
    dataset = build_dataset(first, Selection(features, label))
    if test is not None:
        table = align_columns(read_table(test, add_training_schema(ReadOptions(**options), first)), first, dataset)
    output = b"".join(
        generate_predictions_csv(table, dataset, DecisionRule(ModelFitter(dataset).fit(ModelSpec(t=0, diagonal=True))))
    )
    return list(csv.DictReader(io.StringIO(output.decode("utf-8-sig"))))


def predict_weather(test, features=WEATHER_HEADER[:3], **options):
    return predict_records(build_csv(WEATHER, WEATHER_HEADER).encode(), test, features, "play", **options)


@functools.cache
def predict_marginal(row):
    """Return P(cat) from a model of only the feature that `row` has. A row of empty cells has no prediction."""
    for name, cell in zip("xy", row, strict=True):
        if cell[:1].isdigit():
            return predict_records(build_csv().encode(), f"{name}\n{cell}\n".encode(), (name,))[0]["P(cat)"]
    return "0.5" if any(row) else ""


def insert_rows(body, row, positions):
    body = list(body)
    for position in reversed(positions):
        body.insert(position, row)
    return body


def get_cells(records, names):
    return [[record[name] for name in names] for record in records]


@pytest.mark.parametrize("header", [("x", "y"), None])
@pytest.mark.parametrize("file_format", ENCODERS)
def test_incomplete_test_rows_keep_their_positions(file_format, header):
    training = build_csv().encode()
    expected = get_cells(predict_records(training, build_csv(COMPLETE_ROWS, ("x", "y")).encode()), ["P(cat)"])
    cases = itertools.product(INCOMPLETE_ROWS, POSITIONS)
    if file_format == "workbook":  # each read starts a process, and a sheet ends at its last non-empty cell
        cases = [(["6.9", ""], POSITIONS[-1]), (["", "11.2"], POSITIONS[-1]), (["", ""], (0, 2, 2))]
    for row, positions in cases:
        body = insert_rows(COMPLETE_ROWS, row, positions)
        records = predict_records(training, ENCODERS[file_format](body, header))
        assert get_cells(records, "xy") == body
        assert get_cells(records, ["P(cat)"]) == insert_rows(expected, [predict_marginal(tuple(row))], positions)


@pytest.mark.parametrize("identifier", ["101", "Ann"])
@pytest.mark.parametrize("missing", INCOMPLETE_ROWS)
def test_first_row_with_identifier_and_missing_values_is_data(identifier, missing):
    body = [[f"{identifier}{i}", *row] for i, row in enumerate([missing, *COMPLETE_ROWS])]
    assert (
        get_cells(predict_records(build_csv().encode(), build_csv(body, ("id", "x", "y")).encode()), ["id", "x", "y"])
        == body
    )


@pytest.mark.parametrize("header", [("x", "y", "label"), None])
@pytest.mark.parametrize("row", [["6.9", "", ""], ["", "", "cat"], ["", "2", "dog"], ["1", "2", ""], ["", "", ""]])
def test_incomplete_training_rows_keep_their_positions(row, header):
    names = header or ("Column 1", "Column 2", "Column 3")
    body = insert_rows(build_rows(), row, (0, 0, 9, 24))
    assert get_cells(predict_records(build_csv(body, header).encode(), None, names[:2], names[2]), names) == body


@pytest.mark.parametrize("header", [("x",), None])
@pytest.mark.parametrize("missing", ["", '""', "NA"])
def test_a_blank_line_is_a_row_of_a_one_column_file(missing, header):
    training = build_csv([[x, label] for x, _, label in build_rows()], ("x", "label")).encode()
    records = predict_records(
        training, build_csv([[missing], ["1.5"], [missing], ["2"]], header, below=["", ""]).encode(), ("x",)
    )
    assert [bool(record["predicted"]) for record in records] == [missing == "NA", True] * 2


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_blank_lines_titles_units_and_comments_are_not_rows(line_end):
    test = b"Test set,\n,\nx,y\n(cm),(kg)\n\n1,\n# checked,\n  \n2,3\n,\n4,5\n\n\n".replace(b"\n", line_end)
    assert get_cells(predict_records(build_csv().encode(), test), "xy") == [["1", ""], ["2", "3"], ["", ""], ["4", "5"]]


def test_short_first_row_of_space_separated_file_keeps_its_position():
    records = predict_records(build_csv().encode(), b"x y\n1\n2 3\n4 5\n")
    assert get_cells(records, "xy") == [["", ""], ["2", "3"], ["4", "5"]]


@pytest.mark.parametrize("has_header", [True, False])
@pytest.mark.parametrize("row_count", [1, 2, 3, 8])
@pytest.mark.parametrize("column_count", [1, 2, 3])
def test_a_categorical_test_file_of_any_size_has_one_prediction_for_each_row(column_count, row_count, has_header):
    features = WEATHER_HEADER[:column_count]
    training = build_csv([[*row[:column_count], row[-1]] for row in WEATHER], (*features, "play")).encode()
    body = [row[:column_count] for row in WEATHER[:row_count]]
    records = predict_records(training, build_csv(body, features if has_header else None).encode(), features, "play")
    assert get_cells(records, [*features, "predicted"]) == [
        [*row[:column_count], row[-1]] for row in WEATHER[:row_count]
    ]


@pytest.mark.parametrize("header", [WEATHER_HEADER[:3], None])
@pytest.mark.parametrize("row", [["sunny", "", ""], ["", "", "L"], ["", "weak", "A"], ["", "", ""]])
def test_incomplete_categorical_rows_keep_their_positions(row, header):
    for positions in POSITIONS:
        body = insert_rows([cells[:3] for cells in WEATHER[:4]], row, positions)
        assert get_cells(predict_weather(build_csv(body, header).encode()), WEATHER_HEADER[:3]) == body


def test_one_categorical_row_in_a_workbook_is_matched_by_name():
    records = predict_weather(build_workbook(Query=[["Site", "Wind", "Outlook"], ["A", "weak", "sunny"]]))
    assert get_cells(records, ["Outlook", "predicted"]) == [["sunny", "yes"]]


def test_the_header_option_overrides_the_training_names():
    records = predict_weather(b"outlook,wind,site\nsunny,weak,A\n", header=0)
    assert get_cells(records, ["outlook"]) == [["outlook"], ["sunny"]]


def test_first_row_with_missing_and_non_numeric_values_is_data():
    body = [[str(100 + i), *row] for i, row in enumerate([["lost", ""], *COMPLETE_ROWS])]
    assert (
        get_cells(predict_records(build_csv().encode(), build_csv(body, ("id", "x", "y")).encode()), ["id", "x", "y"])
        == body
    )
