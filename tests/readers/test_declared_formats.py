"""ARFF, Orange and LIBSVM files are read with the types, values and roles that they declare."""

import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import dump_svmlight_file

from genmodel.errors import InputError
from genmodel.readers.guess import find_unused_categorical_features, guess_selection
from genmodel.readers.table import read_table
from tests.readers.test_input_errors import FUZZ_TOKENS, assert_valid_dataset_or_input_error
from tests.support.second_file import load_with_test_file
from tests.support.table_files import LABELS, POINTS, build_csv, build_rows, load_dataset

ARFF = r"""% A comment with @attribute and an apostrophe: it's ignored
@RELATION 'the trees'
@ATTRIBUTE 'trunk girth'	REAL
@attribute "height, m" numeric % metres
@attribute planted date "yyyy-MM-dd HH:mm"
@attribute floors{1, 2,
   3+}
@attribute class {'old oak', "elm, young", 'it\'s', NA}
@attribute remark string
@DATA
1.5, 2.000, "2020-01-01 10:00", 1, "elm, young", 'a, b'
% a comment
2.5,3,?,3+,'old oak','50% \'dry\'' % a trailing comment

3.5,4,?,2,'it\'s','a, b',{2}
?,5,?,2,NA,?
4.5,6,?,?,NA,'a, b'
5.5,7,?,1,?,'a, b'
6.5,8
"""
SPARSE_ARFF = """@relation r
@attribute x numeric
@attribute y numeric
@attribute class {a,'b, c'}
@data
{0 1.5, 1 2}
{1 3,2 'b, c'}
{}
4,5,'b, c'
{0 ?,1 1}
{0 1,3 1}
{ 0 7 , 2 a }, {3}
"""
LIBSVM = "# header\n+1 qid:3 1:0.5 3:2e1 # first\n-1 qid:3 2:1.250\n\n1\n-1 1:x\n-1\t1:-4  3:1 \n"


@pytest.mark.parametrize("line_ending", ["\n", "\r\n", "\r"])
def test_arff_quotes_comments_and_types(line_ending):
    data = ARFF.replace("\n", line_ending)
    dataset, table = load_dataset(data), read_table(data.encode())
    assert dataset.features == ("trunk girth", "height, m")
    assert dataset.classes == ("old oak", "elm, young", "it's", "NA")
    assert dataset.points.tolist() == [[1.5, 2], [2.5, 3], [3.5, 4], [4.5, 6]]
    assert dataset.labels.tolist() == [1, 0, 2, 3]
    assert [row.line for row in dataset.skipped] == [16, 18, 19]
    assert "row-weights" in [note.id for note in dataset.notes]
    assert table.get_column("remark").cells[1].as_py() == "50% 'dry'"
    assert table.get_column("floors").categories.names == ("1", "2", "3+")
    assert find_unused_categorical_features(table, guess_selection(table))[0] == "floors"


def build_arff(values, rows, comment=""):
    return f"{comment}@relation r\n@attribute x real\n@attribute y real\n@attribute c {{{values}}}\n@data\n{rows}"


@pytest.mark.parametrize("separator", [",", " ", "\t", " , "])
@pytest.mark.parametrize("comment", ["", "% A long comment, 1, 2\n" * 5000], ids=["plain", "long comment"])
def test_arff_values_that_differ_in_case_are_distinct(separator, comment):
    dataset = load_dataset(build_arff("bat,bet,bEt", build_csv(build_rows(("bet", "bEt")), None, separator), comment))
    assert (dataset.classes, dataset.labels.tolist()) == (("bet", "bEt"), LABELS.tolist())
    np.testing.assert_array_equal(dataset.points, POINTS)


def test_arff_test_file_keeps_declared_values_distinct():
    training = build_arff("bet,bEt,bat,bAt", build_csv(build_rows(("bet", "bEt")) + build_rows(("bat", "bat")), None))
    dataset = load_with_test_file(training, build_arff("bet,bEt,bat,bAt", "1,2,bEt\n3,4,bAt\n5,6,bet\n"))
    assert dataset.labels[dataset.held_out].tolist() == [1, 0]
    assert [row.line for row in dataset.skipped] == [7]


def test_sparse_arff_omits_zeros_and_first_values():
    dataset = load_dataset(SPARSE_ARFF)
    assert dataset.points.tolist() == [[1.5, 2], [0, 3], [0, 0], [4, 5], [7, 0]]
    assert (dataset.classes, dataset.labels.tolist()) == (("a", "b, c"), [0, 1, 0, 1, 0])
    assert [row.line for row in dataset.skipped] == [10, 11]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("@attribute bag relational\n@data\n1\n", "“bag” has the type “relational”"),
        (build_arff("a,b", ""), "empty"),
        (build_arff("a,b", "1,2\n"), "Line 6: Its values do not match the 3"),
        ("@attribute x real\n" * 1001 + "@data\n{}\n", "1,000 columns"),
        ("@attribute x real\n" * 1000 + "@data\n" + "{}\n" * 30_001, "30,000,000 cells"),
        ("@attribute x {" + "'\\" * 200_000 + "\n@data\n1", "“x” has the type"),
        ("1 1:1 999999999:1\n0 1:2\n", "1,000 columns"),
        ("1 1:1 999:1\n" * 40_000, "30,000,000 cells"),
    ],
    ids=range(8),
)
def test_invalid_file_raises_input_error_with_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        load_dataset(data)


@pytest.mark.parametrize("zero_based", [False, True])
def test_libsvm_written_by_scikit_learn_is_read(zero_based):
    points, file = np.where(POINTS > 0, POINTS, 0), io.BytesIO()
    dump_svmlight_file(points, LABELS, file, zero_based=zero_based, comment="Trees", query_id=LABELS + 1)
    dataset = load_dataset(file.getvalue())
    np.testing.assert_allclose(dataset.points, points)
    assert dataset.labels.tolist() == LABELS.tolist()
    assert dataset.features == (("x0", "x1") if zero_based else ("x1", "x2"))


@pytest.mark.parametrize("line_ending", ["\n", "\r\n"])
def test_libsvm_comments_query_ids_and_invalid_rows(line_ending):
    dataset = load_dataset(LIBSVM.replace("\n", line_ending))
    assert dataset.points.tolist() == [[0.5, 0, 20], [0, 1.25, 0], [0, 0, 0], [-4, 0, 1]]
    assert (dataset.classes, dataset.labels.tolist()) == (("+1", "-1"), [0, 1, 0, 1])
    assert [row.line for row in dataset.skipped] == [6]


@pytest.mark.parametrize(("row", "expected"), [("-1 2:7", [0, 7, 0]), ("-1 1:7 3:1 5:2", [7, 0, 1])])
def test_libsvm_test_file_gets_the_training_features(row, expected):
    dataset = load_with_test_file(LIBSVM, row)
    assert dataset.points[dataset.held_out].tolist() == [expected]


def test_times_of_day_are_not_libsvm_entries():
    rows = [["1:30", x, y, label] for x, y, label in build_rows()]
    np.testing.assert_array_equal(load_dataset(build_csv(rows, None, " ")).points, POINTS)


@pytest.mark.parametrize("separator", ["\t", ","])
@pytest.mark.parametrize(
    "header",
    [
        ["pet|x|y|batch|floor|type", "d|c|c|c|d|d", "c|||m||i"],
        ["pet|x|y|batch|floor|type", "1 2|continuous||string|discrete|a\\ b c", "class|unit=m||||meta"],
        ["cD#pet|C#x|y|mC#batch|D#floor|i#type"],
    ],
)
def test_orange_header_declares_types_and_roles(header, separator):
    rows = [[k, x, y, f"{i * i}.5", str(i % 3), ("a b", "c")[i % 2]] for i, (x, y, k) in enumerate(build_rows("12"))]
    data = build_csv(rows, None, separator, "\r\n", above=[line.replace("|", separator) for line in header])
    dataset, table = load_dataset(data), read_table(data.encode())
    assert (dataset.label_name, dataset.features, dataset.skipped) == ("pet", ("x", "y"), ())
    np.testing.assert_array_equal(dataset.points, POINTS)
    assert find_unused_categorical_features(table, guess_selection(table)) == ("floor",)
    np.testing.assert_array_equal(load_with_test_file(data, data).get_split(held_out=True)[0], POINTS)


@pytest.mark.parametrize("flags", ["", "\t\t"])
def test_orange_header_without_flags(flags):
    table = read_table(build_csv(None, None, "\t", above=["x\ty\tpet", "c\tc\td", flags]).encode())
    assert (table.names, table.line_numbers[0], table.empty_row_lines.tolist()) == (["x", "y", "pet"], 4, [])


def test_rows_of_single_letters_are_not_an_orange_header():
    assert len(read_table(b"cap,stem,label\n" + b"c,d,s\nc,m,w\n" * 4).line_numbers) == 8


@settings(max_examples=300)
@given(
    st.sampled_from([ARFF, SPARSE_ARFF, LIBSVM, "x\tk\nc\td\n\tclass\n1\ta\n2\tb\n"]),
    st.integers(0, 500),
    st.integers(0, 30),
    st.sampled_from([*FUZZ_TOKENS, *"{}':\\?\x1f٣"]),
)
def test_corrupted_file_gives_valid_dataset_or_input_error(text, start, length, token):
    start %= len(text)
    assert_valid_dataset_or_input_error(text[:start] + token + text[start + length :])
