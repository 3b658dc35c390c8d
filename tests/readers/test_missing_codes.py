"""Codes and symbols for a missing value are not read as data, and genuine extreme values are."""

import numpy as np
import pytest

from genmodel.data.selection import ReadOptions
from genmodel.readers.missing_codes import guess_missing_codes
from genmodel.readers.table import apply_training_codes, read_table
from genmodel.readers.training_schema import TrainingSchema
from tests.support.second_file import read_table_pair
from tests.support.table_files import POINTS, build_csv, build_rows, load_dataset


def build_coded_csv(*cells):
    return build_csv([*build_rows(), *(["0.5", cell, "cat"] for cell in cells)])


@pytest.mark.parametrize("cell", ["-999", "−999", "-999.0", "9999", "99", "-99.9", "999.99"])
def test_code_is_missing_and_its_lines_are_listed(cell):
    dataset = load_dataset(build_coded_csv(cell, cell))
    np.testing.assert_array_equal(dataset.points, POINTS)
    assert [row.line for row in dataset.skipped] == [26, 27]
    code = cell.replace("−", "-").removesuffix(".0")
    assert dataset.notes[0].values == {"column": "y", "codes": code, "lines": "26, 27"}


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([*range(18, 91), 99, 999, 9999], ("999", "9999")),
        ([1, 2, 3, 4, 5] * 2 + [99], ("99",)),
        ([1, 2, 3] * 4 + [-9], ("-9",)),
        ([*range(20_000, 90_000, 1000), -999], ("-999",)),
        ([*range(18, 70), 99], ()),
        ([*range(0, 30), -9], ()),
        ([*range(-800, 800, 7), -999, 999], ()),
        ([*range(20), 5000], ()),
        ([1, 1, 2, 3, 5, 8, 9, 14, 30, 75, 210, 999], ()),
        ([1, 1, 2, 3, 5, 8, 9, 14, 30, 75, 600, 9999, 9999], ("9999",)),
        ([10, 11, 13, 16, 22, 35, 60, 90, 120, 999], ()),
        ([0] * 20 + [99], ()),
        ([1, 2, 999], ()),
    ],
)
def test_only_a_code_far_outside_the_other_values_is_guessed(values, expected):
    assert guess_missing_codes(np.array(values, float)) == expected


def test_missing_option_overrides_the_guess():
    data = build_coded_csv("-999", "-1.0", "unknown").encode()
    for missing, expected in [(None, [np.nan, -1]), ((), [-999, -1]), (("-1", "unknown"), [-999, np.nan])]:
        table = read_table(data, ReadOptions(missing=missing))
        np.testing.assert_array_equal(table.get_column("y").numbers[24:26], expected)
        assert table.missing_codes == (("-999",) if missing is None else missing)


@pytest.mark.parametrize(
    ("training_cell", "missing", "expected"),
    [
        ("-999", None, [np.nan, 7]),
        ("1", None, [np.nan, 7]),
        ("-1000", None, [-999, 7]),
        ("-999", (), [-999, 7]),
        ("-999", ("7",), [-999, np.nan]),
    ],
)
def test_second_file_uses_the_training_codes(training_cell, missing, expected):
    first = read_table(build_coded_csv(training_cell).encode(), ReadOptions(missing=missing))
    second = apply_training_codes(read_table(b"x,y\n1,-999\n2,7\n", TrainingSchema()), first)
    np.testing.assert_array_equal(second.get_column("y").numbers, expected)
    assert len(second.notes) == np.isnan(expected).sum()


@pytest.mark.parametrize("names", [("1", "2"), ("cat", "dog")])
@pytest.mark.parametrize(("cell", "missing"), [(".", None), (".a", None), ("#NULL!", None), ("none", ("none",))])
def test_missing_label_is_not_a_class(names, cell, missing):
    dataset = load_dataset(build_csv([*build_rows(names), *[["1", "2", cell]] * 3]), missing=missing)
    assert (dataset.classes, dataset.n_skipped) == (names, 3)


def test_code_in_a_numeric_class_column_is_not_a_class():
    assert load_dataset(build_csv([*build_rows("12"), *[["1", "2", "-999"]] * 3])).classes == ("1", "2")


@pytest.mark.parametrize("header", ["x,y,label\n", ""])
def test_aligned_second_file_has_the_training_codes_masked(header):
    _, second = read_table_pair(build_coded_csv("-999"), header + "1,-999,cat\n2,7,dog\n")
    np.testing.assert_array_equal(second.get_column("y").numbers, [np.nan, 7])
