"""A label file is aligned with its feature file, or refused with the cause."""

import pytest

from genmodel.data.selection import ReadOptions
from genmodel.errors import InputError
from genmodel.readers.guess import guess_selection
from genmodel.readers.label_file import attach_labels
from genmodel.readers.table import read_table

PLAIN = "  1.5  2.5\n  2.5  1.5\n  3.5  4.5\n  4.5  3.5\n"
HEADED = "u,v\n1.5,2.5\n2.5,1.5\n3.5,4.5\n4.5,3.5\n"
WITH_IDS = "id,u\n7,1.5\n8,2.5\n9,3.5\n10,4.5\n"


def read_label_column(features, labels, **arguments):
    return attach_labels(read_table(features.encode()), labels.encode(), **arguments).columns[-1]


@pytest.mark.parametrize(
    ("features", "labels", "expected_name", "expected_cells"),
    [
        (PLAIN, "a\nb\nb\na\n", "label", "a b b a"),
        (PLAIN, "a\r\nb\r\nb\r\nb\r\n\r\n", "label", "a b b b"),
        (PLAIN, "0 1 1 0\n", "label", "0 1 1 0"),
        (PLAIN, "# saved by NumPy, with a header\n0\n1\n1\n0\n", "label", "0 1 1 0"),
        (PLAIN, "1 a\n2 b\n3 b\n4 a\n", "label", "a b b a"),
        (PLAIN, '"x"\n"1" "a"\n"2" "b"\n"3" "b"\n"4" "a"\n', "x", "a b b a"),
        (HEADED, "income\n0\n1\n1\n0\n", "income", "0 1 1 0"),
        (HEADED, "material\na\nb\nb\na\n", "material", "a b b a"),
        (HEADED, "v\na\nb\nb\na\n", "v (3)", "a b b a"),
        (HEADED, "id,label\n1,0\n2,1\n3,1\n4,0\n", "label", "0 1 1 0"),
        (HEADED, ",0\n5,0\n2,1\n3,1\n9,0\n", "label", "0 1 1 0"),
        ("0,1,2\n" + "1.5,2.5,3.5\n" * 4, "0\n0\n1\n1\n0\n", "label", "0 1 1 0"),
        (WITH_IDS, "id,kind\n10,a\n9,a\n7,b\n8,c\n", "kind", "b c a a"),
        (WITH_IDS, "kind,id\na,10\na,9\nb,7\nc,8\nc,11\n", "kind", "b c a a"),
        (WITH_IDS, "10,a\n9,a\n7,b\n8,c\n", "label", "b c a a"),
        (HEADED.replace("2.5,1.5", ","), "a\nb\nc\na\n", "label", "a c a"),
        (PLAIN.replace("2.5  1.5", "2.5"), "a\nb\nc\na\n", "label", "a c a"),
        (PLAIN.replace("1.5\n", "1.5\n\n"), "a\nb\n\nc\na\n", "label", "a b c a"),
    ],
)
def test_labels_are_aligned(features, labels, expected_name, expected_cells):
    column = read_label_column(features, labels)
    assert (column.name, column.cells.to_pylist()) == (expected_name, expected_cells.split())


@pytest.mark.parametrize("cells", [["a", "", "b", "a"], ["", "a", "b", "a"], ["red oak", "ash", "red oak", "red elm"]])
def test_blank_labels_and_spaces_are_preserved(cells):
    assert read_label_column(PLAIN, "\n".join(cells)).cells.to_pylist() == cells


def test_scientific_notation_becomes_integer_classes():
    column = read_label_column(PLAIN, " -1.0000000e+00\n  1.0000000e+00\n" * 2)
    assert column.categories.names == ("-1", "1")


def test_label_column_is_guessed_as_the_class():
    features = read_table(b"u,type\n1.5,p\n2.5,q\n3.5,p\n4.5,q\n", ReadOptions(missing=("-1",)))
    table = attach_labels(features, b"income\n0\n1\n-1\n0\n")
    assert guess_selection(table).label == "income"
    assert table.get_column("income").categories.names == ("0", "1")


def test_name_replaces_an_existing_column():
    table = attach_labels(read_table(HEADED.encode()), b"a\nb\nb\na\n", name="u")
    assert table.names == ["v", "u"]
    assert table.get_column("u").cells.to_pylist() == list("abba")


def test_header_option_overrides_inference():
    column = read_label_column(PLAIN, "spam\nham\nspam\nspam\nham\n", options=ReadOptions(header=1))
    assert (column.name, column.cells.to_pylist()) == ("spam", ["ham", "spam", "spam", "ham"])


@pytest.mark.parametrize(
    ("features", "labels", "expected_message"),
    [
        (PLAIN, "\n", "is empty"),
        (PLAIN, "a\nb\na\n", "3 rows, but the feature file has 4"),
        (PLAIN, "0\n1\n1\n0\n1\n", "5 rows, but the feature file has 4"),
        (HEADED, "label\na\nb\na\n", "3 rows, but the feature file has 4"),
        (HEADED, "income\n0\n1\n0\n\n", "3 rows, but the feature file has 4"),
        (PLAIN * 3, "material\n" + "a\nb\n" * 5 + "a\n", "11 rows, but the feature file has 12"),
        (PLAIN.replace("1.5\n", "1.5\n\n"), "a\nb\nb\n\na\n", "blank lines in different places"),
        (PLAIN.replace("1.5\n", "1.5\n\n"), "a\nb\nb\na\n\n", "blank lines in different places"),
        (WITH_IDS, "id,label\n8,a\n9,b\n10,b\n11,a\n", "ID “7”, which is on line 2"),
        (WITH_IDS, "id,label\n7,a\n8,b\n8,b\n10,a\n", "ID “8” more than once"),
        (PLAIN, "1,0,0\n0,1,0\n0,0,1\n1,0,0\n", "has 3 columns"),
    ],
)
def test_misaligned_labels_are_refused(features, labels, expected_message):
    with pytest.raises(InputError, match=expected_message):
        read_label_column(features, labels)
