"""Each file variant parses to the same points as the clean file, or raises an error that names the cause."""

import json
from pathlib import Path

import numpy as np
import pytest

from genmodel.data.selection import ReadOptions
from genmodel.errors import InputError
from genmodel.readers.attempt import try_read_table
from genmodel.readers.table import read_table
from tests.readers.variants import CELLS, VARIANTS, create_workbook_with_stray_cell
from tests.support.table_files import LABELS, POINTS, build_csv, build_rows, build_workbook, load_dataset


@pytest.mark.parametrize("data", VARIANTS.values(), ids=VARIANTS)
def test_variant_parses_to_the_same_points_as_the_clean_file(data):
    dataset = load_dataset(data)
    np.testing.assert_allclose(dataset.points, POINTS)
    assert (dataset.labels == LABELS).all()
    assert dataset.skipped == ()


@pytest.mark.parametrize(
    "name", ["title", "units", "units in brackets", "groups above the header", "savetxt", "comments"]
)
def test_the_header_is_found_among_other_lines(name):
    assert load_dataset(VARIANTS[name]).features == ("x", "y")


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (("水系", "一般系"), "gbk"),
        (("männlich", "weiblich"), "cp1252"),
        (("Nië Gümô-Taçlösâ", "é"), "utf-8"),
        (("да", "нет"), "utf-8"),
        ((">50K", "<=50K"), "utf-8"),
        (("+", "-"), "utf-8"),
        (("None", "Na"), "utf-8"),
    ],
)
def test_class_names_are_preserved(names, encoding):
    assert load_dataset(build_csv(build_rows(names)).encode(encoding)).classes == names


def test_spellings_of_one_class_are_merged_and_reported():
    body = build_rows()
    body[2][2], body[3][2], body[4][2] = " CAT ", "cat.", "ｄｏｇ"
    dataset = load_dataset(build_csv(body))
    assert dataset.classes == ("cat", "dog")
    assert (dataset.labels == LABELS).all()
    assert "“cat”, “CAT”, “cat.”" in dataset.notes[0].message


def test_every_unusable_row_is_listed_with_its_line():
    body = build_rows()
    body[0][0], body[2][1], body[4][2], body[7][0] = "?", "", "", "1e999"
    body[5].append("extra")
    body[6][2] = '"cat\n"'
    dataset = load_dataset(build_csv(body, above=["Title"], below=["1.5,2.5,Mean", "Source: the lab"]))
    reasons = {row.line: row.why.message for row in dataset.skipped}
    assert list(reasons) == [3, 5, 7, 8, 11, 28, 29]
    for line, cause in {3: "“?”", 5: "“y” is empty", 7: "“label” is empty", 8: "more than 3", 28: "a summary"}.items():
        assert cause in reasons[line]
    assert len(dataset.labels) + dataset.n_skipped == 26


@pytest.mark.parametrize("header", [None, ("x", "y", "label")])
@pytest.mark.parametrize(
    "first",
    [
        ["1..5", "2.O", "bird"],
        ["?", "", "bird"],
        ["about 2", "0.5", "cat"],
        ["?", "?", "cat"],
        ["1.l", "2.2", "bird"],
        ["1", "2", ""],
    ],
)
def test_malformed_first_row_is_not_parsed_as_a_header(first, header):
    assert [row.line for row in load_dataset(build_csv([first, *build_rows()], header)).skipped] == [1 + bool(header)]


@pytest.mark.parametrize("header", [None, ("x", "y", "group")])
@pytest.mark.parametrize("names", [("control", "10mg"), ("control", "1"), ("+", "-"), ("mild", "none")])
def test_labels_resembling_numbers_or_missing_values_are_not_skipped(names, header):
    body = [[x, y, names[i > 5]] for i, (x, y, _) in enumerate(build_rows())]
    assert np.bincount(load_dataset(build_csv(body, header)).labels).tolist() == [6, 18]


@pytest.mark.parametrize(
    "footer",
    [
        ["Durchschnitt,{:.4f},{:.4f}".format(*POINTS.mean(axis=0))],
        ["cat Total,3,4", "Grand Total,5,6"],
        ["", "Means", "cat,1,2", "dog,3,4"],
        ["# cat,9.9,9.9"],
        ["Average,7,7"],
    ],
)
def test_summaries_and_comments_are_listed_and_not_fitted(footer):
    dataset = load_dataset(
        build_csv([[label, x, y] for x, y, label in build_rows()], ("label", "x", "y"), below=footer)
    )
    assert (len(dataset.labels), dataset.n_skipped) == (24, len(list(filter(None, footer))))


def test_index_column_is_excluded_even_with_only_one_feature():
    assert load_dataset(
        build_csv([[str(i), x, label] for i, (x, _, label) in enumerate(build_rows())], None)
    ).features == ("Column 2",)
    assert load_dataset("No,x,label\n1,1.5,a\n2,2.5,a\n3,5.5,b\n").features == ("x",)


def test_row_named_max_is_not_a_summary_row():
    assert load_dataset("name,h,w,sex\nTom,180,80,M\nAnn,160,55,F\nSue,165,58,F\nMax,175,77,M").skipped == ()


def test_last_binary_column_is_preferred_as_the_class_column():
    body = [[x, y, str(i % 2), "ABC"[i % 3], label] for i, (x, y, label) in enumerate(build_rows(("0", "1")))]
    dataset = load_dataset(build_csv(body, ("x", "y", "Smoker", "Region", "HeartDisease")))
    assert dataset.label_name == "HeartDisease"
    assert [note.message for note in dataset.notes] == ["Columns that are not used: Region."]


def test_consecutive_integers_headed_x_are_a_feature():
    assert load_dataset("x,y,c\n1,5,a\n2,3,a\n3,9,b\n4,4,b\n").features == ("x", "y")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234.5", "2,000", "12"], [1234.5, 2000, 12]),
        (["1.234,5", "2.000", "12"], [1234.5, 2000, 12]),
        (["1 234,5", "2'000", "0,125"], [1234.5, 2000, 0.125]),
        (["1,234,567", "1,234", "5"], [1234567, 1234, 5]),
        (["1.234.567", "1.234", "5"], [1234567, 1234, 5]),
        (["1.234", "2.345", "5"], [1.234, 2.345, 5]),
        (["1.5", "2,5", "3.25"], [1.5, 2.5, 3.25]),
    ],
)
def test_thousands_separator_is_distinguished_from_decimal_mark(cells, expected):
    assert (
        load_dataset(build_csv(list(zip(cells, "aba", strict=True)), ("x", "label"), "\t")).points[:, 0].tolist()
        == expected
    )


def test_ambiguous_comma_raises_unless_decimal_option_is_set():
    data = "x;label\n1,234;a\n2,500;b\n"
    with pytest.raises(InputError, match="line 2, the mark in “1,234”"):
        load_dataset(data)
    assert [load_dataset(data, decimal=mark).points[0, 0] for mark in ".,"] == [1234, 1.234]


def test_numeric_workbook_cells_are_never_ambiguous():
    dataset = load_dataset(build_workbook(Data=[["x", "y", "label"], [1.234, "1,5", "a"], [2.345, "2,5", "b"]]))
    assert dataset.points.tolist() == [[1.234, 1.5], [2.345, 2.5]]


def test_sheet_option_selects_the_sheet():
    data = build_workbook(First=CELLS, Second=CELLS[:7])
    assert len(load_dataset(data, sheet="Second").labels) == 6
    with pytest.raises(InputError, match="First, Second"):
        load_dataset(data, sheet="Third")


def test_stray_cell_on_another_sheet_is_ignored():
    assert len(load_dataset(create_workbook_with_stray_cell(Notes=[["Hello"]], Data=CELLS)).labels) == 24


SAMPLES_DIRECTORY = Path(__file__).with_name("samples")
EXPECTED = json.loads((SAMPLES_DIRECTORY / "answers.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_sample_file_has_expected_class_counts_and_means(name):
    dataset = load_dataset((SAMPLES_DIRECTORY / name).read_bytes()).select_training_rows()
    assert set(dataset.classes) == set(EXPECTED[name])
    for k, label in enumerate(dataset.classes):
        class_points, expected = dataset.points[dataset.labels == k], EXPECTED[name][label]
        assert len(class_points) == expected["count"]
        assert class_points.mean(axis=0).tolist() == pytest.approx(expected["mean"])


@pytest.mark.parametrize("cell", ["3x100", "5²"])
def test_row_with_number_like_text_is_skipped(cell):
    assert [row.line for row in load_dataset(build_csv([*build_rows(), [cell, "1", "cat"]])).skipped] == [26]


def test_a_row_in_another_unit_is_skipped():
    assert [
        row.line
        for row in load_dataset(
            build_csv([*build_rows(format_value="{:.2f} kg".format), ["5 lb", "1 kg", "cat"]])
        ).skipped
    ] == [26]


def test_consecutive_integers_headed_hours_are_a_feature():
    body = [[str(i + 1), y, label] for i, (_, y, label) in enumerate(build_rows())]
    assert load_dataset(build_csv(body, ("hours", "score", "label"))).features == ("hours", "score")


def test_first_of_several_categorical_columns_is_not_the_class_column():
    body = [
        [f"A1{i % 3}", x, f"B{i % 2}", f"C{i % 4}", str(i % 2), label]
        for i, (x, _, label) in enumerate(build_rows("12"))
    ]
    assert load_dataset(build_csv(body, None)).label_name == "Column 6"


@pytest.mark.parametrize("names", [("10", "10,000"), ("4E1", "40"), ("Team #A", "Team #B")])
def test_similar_but_distinct_class_names_are_not_merged(names):
    assert load_dataset(build_csv(build_rows(names), separator=";")).classes == names


def test_equal_numeric_labels_are_merged_unless_spellings_is_exact():
    data = build_csv(build_rows(("1", "2")) + build_rows(("1.0", "2")))
    assert (load_dataset(data).classes, load_dataset(data).notes[0].id) == (("1", "2"), "spellings")
    assert load_dataset(data, spellings="exact").classes == ("1", "2", "1.0")


def test_a_class_column_can_be_named_after_one_of_its_classes():
    dataset = load_dataset(build_csv(build_rows(("spam", "ham")), ("length", "links", "spam")))
    assert (dataset.features, dataset.label_name, dataset.n_skipped) == (("length", "links"), "spam", 0)
    categorical_rows = [["ab"[i % 2], "cde"[i % 3], name] for i, (*_, name) in enumerate(build_rows(("spam", "ham")))]
    table = read_table(build_csv(categorical_rows, ("sender", "subject", "spam")).encode())
    assert table.names == ["sender", "subject", "spam"]


@pytest.mark.parametrize(
    ("heading", "true_count", "test_count"),
    [("train", 18, 6), ("is_train", 6, 18), ("train", 6, 0), ("training", 18, 0)],
)
def test_boolean_column_defines_a_split_only_if_unambiguous(heading, true_count, test_count):
    body = [[x, y, str(int(i < true_count)), name] for i, (x, y, name) in enumerate(build_rows())]
    dataset = load_dataset(build_csv(body, ("x", "y", heading, "label")))
    assert dataset.held_out.sum() == test_count
    assert (heading in dataset.features) == (not test_count)
    assert any(f"“{heading}”" in note.message for note in dataset.notes) == bool(test_count)


def test_non_ascii_names_are_previewed_in_each_encoding():
    data = build_csv(build_rows(("水系", "一般系"))).encode("cp950")
    assert dict(try_read_table(data, ReadOptions()).encoding_previews)["big5hkscs"] == "水系, 一般系"
    assert load_dataset(data, encoding="big5hkscs").classes == ("水系", "一般系")


def test_read_options_override_inferred_values():
    assert load_dataset(build_csv(header=("5", "7", "pet")), header=1).features == ("5", "7")
    assert len(load_dataset(build_csv(build_rows("01"), ("0", "1", "2")), header=0).labels) == 25
    assert load_dataset(build_csv(above=["a,b,c"]), header=2).features == ("x", "y")
    assert load_dataset(build_csv(build_rows(("Cat", "cat"))), spellings="exact").classes == ("Cat", "cat")
    assert (
        load_dataset(build_csv(build_rows(("EU", "US")) + build_rows(("NA", "NA"))), spellings="merge").n_skipped == 24
    )


@pytest.mark.parametrize("value", ["label", "class", "type"])
def test_a_class_heading_in_the_first_data_row_is_a_value(value):
    rows = [f"{i}.5,{'ab'[i % 2] if i else value},{'cat' if i % 3 else 'dog'}" for i in range(12)]
    table = read_table("\n".join(["x,word,pet", *rows]).encode())
    assert (list(table.names), len(table.line_numbers)) == (["x", "word", "pet"], 12)
