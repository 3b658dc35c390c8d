"""The class column, the split column and rows that are not data are inferred correctly."""

import numpy as np
import pytest

from genmodel.exports.formats import MISSING_HEADING
from genmodel.readers.guess import guess_selection
from genmodel.readers.table import read_table
from tests.support.second_file import load_with_test_file
from tests.support.table_files import POINTS, build_csv, build_rows, load_dataset

COLUMNS = {
    "index": [str(i + 1) for i in range(24)],
    "number": [f"{x:.2f}" for x in POINTS[:, 0]],
    "answer": ["No", "No", "Yes"] * 8,
    "flag": ["0", "0", "0", "1"] * 6,
    "boolean": ["FALSE", "FALSE", "FALSE", "TRUE"] * 6,
    "word": ["red", "blue"] * 12,
}


@pytest.mark.parametrize(
    ("columns", "label", "split"),
    [
        (":index default:answer student:answer balance:number", "default", None),
        ("default:answer balance:number student:answer", "default", None),
        ("age:number default:flag income:number owner:flag", "default", None),
        ("age:number job:word default:answer y:answer", "y", None),
        ("age:number job:word default:answer loan:answer deposit:answer", "deposit", None),
        ("glucose:number age:number test:flag", "test", None),
        ("glucose:number test:word age:number", "test", None),
        ("a:number spam:word test:flag", "spam", "test"),
        ("spam:flag a:number test:boolean", "spam", "test"),
        ("spam:boolean testid:boolean a:number", "spam", "testid"),
        ("test:boolean a:number label:flag", "label", "test"),
        ("party:word q1:answer q2:answer q3:answer", "party", None),
        ("outlook:word windy:answer play:answer", "play", None),
        ("sex:word q1:answer q2:answer class:answer", "class", None),
    ],
)
def test_class_and_split_columns_are_inferred(columns, label, split):
    names, kinds = zip(*(column.split(":") for column in columns.split()), strict=True)
    rows = list(zip(*(COLUMNS[kind] for kind in kinds), strict=True))
    selection = guess_selection(read_table(build_csv(rows, names).encode()))
    assert (selection.label, selection.holdout and selection.holdout.column) == (label, split)


@pytest.mark.parametrize("above", [[], [",Manual Posting,Manual Posting,"]])
@pytest.mark.parametrize("row", ["    Points Possible,12.00,12.00,(read only)", "Points Possible,10,10,"])
def test_points_possible_row_is_not_a_student(above, row):
    rows = [[f"Pupil {chr(65 + i)}", *cells] for i, cells in enumerate(build_rows("AB"))]
    data = build_csv(rows, None, above=["Student,Quiz 1,Quiz 2,Grade", *above, row])
    dataset = load_with_test_file(data, data)
    assert (dataset.classes, dataset.features) == (("A", "B"), ("Quiz 1", "Quiz 2"))
    np.testing.assert_array_equal(dataset.points, np.vstack([POINTS, POINTS]))
    assert [(row.line, row.why.id) for row in dataset.skipped] == [(2 + len(above), "points-possible")] * 2


@pytest.mark.parametrize("names", [("A", "a"), ("bet", "bEt")])
def test_only_two_classes_that_differ_in_case_are_distinct(names):
    data = build_csv(build_rows(names))
    assert load_dataset(data).classes == names
    dataset = load_with_test_file(data, f"x,y,label\n1,2,{names[1]}\n3,4,{names[0]}\n")
    assert dataset.labels[dataset.held_out].tolist() == [1, 0]


def test_result_columns_of_a_predictions_file_are_not_features():
    rows = [[*row, ("x", "y")[i % 2], row[2], "0.5", "0.5"] for i, row in enumerate(build_rows())]
    header = ("x", "y", "pet", MISSING_HEADING, "predicted", "P(cat)", "P(dog)")
    selection = guess_selection(read_table(build_csv(rows, header).encode()))
    assert (selection.label, selection.features) == ("pet", ("x", "y"))
