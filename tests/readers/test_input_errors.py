"""Any input either parses to a valid data set, or raises an `InputError` that names the cause."""

import io
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from genmodel.errors import InputError
from genmodel.readers.table import read_table
from tests.readers.variants import CELLS, VARIANTS, create_workbook_with_stray_cell, format_decimal_comma
from tests.support.table_files import build_csv, build_rows, build_workbook, load_dataset


def create_zip(name, content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("create_data", "cause"),
    [
        (lambda: "", "empty"),
        (lambda: "x,y,label\n", "No rows of data"),
        (lambda: build_csv(build_rows(("cat", "cat"))), "only one class"),
        (lambda: build_csv([row[:2] for row in build_rows()], ("x", "y")), "No column looks like a class"),
        (lambda: build_csv().replace("dog", '"dog', 1), "quotation mark on line 3"),
        (lambda: build_csv().replace(",dog", ',"dog', 2), "quotation mark on line 3"),
        (lambda: build_csv(build_rows(format_value=format_decimal_comma)), "decimal commas"),
        (lambda: "Gehalt;Klasse\n45.000;a\n52.500;b\n950;b\n", "“45.000” could stand for"),
        (lambda: b"1,2,a\n" * 5_000_000, "larger than 25 MB"),
        (lambda: ("1," * 1001 + "a\n") * 3, "1,000 columns"),
        (lambda: "1," * 900 + "a\n" + "\n" * 1_000_000 + "1", "30,000,000 cells"),
        (lambda: "1\t" * 900 + "a\n" + "\n" * 1_000_000 + "1", "30,000,000 cells"),
        (lambda: "1,2,a\n" * 400 + "1,2,a,3\n" * 200_001, "More than 200,000 rows do not have the usual 3"),
        (lambda: create_workbook_with_stray_cell(Data=CELLS), "stray cells far from its table"),
        (lambda: build_workbook(Data=CELLS)[:900], "could not be read"),
        (lambda: create_zip("notes.txt", "hello"), "No rows of data"),
        (lambda: create_zip("xl/worksheets/sheet1.xml", bytes(201_000_000)), "unpacks to more"),
        (lambda: build_workbook(Data=[*CELLS, {"XFD": 1}]), "1,000 columns"),
        (lambda: b"\x89PNG\r\n\x1a\n\x81\x8d\xff" * 20, "neither text nor a workbook"),
    ],
)
def test_invalid_file_raises_input_error_with_the_cause(create_data, cause):
    with pytest.raises(InputError, match=cause):
        load_dataset(create_data())


def test_table_at_the_column_limit_is_read():
    assert len(read_table((("1.5," * 999 + "a\n") * 3).encode()).columns) == 1000


FUZZ_TOKENS = [
    *',,,;\t |"\n\n\n\r.-#%()e0129ab',
    "1.5",
    "1,234",
    "label",
    "train",
    "P(a)",
    "NA",
    "\0",
    "é",
    "1e400",
    "，",
]


def assert_valid_dataset_or_input_error(data):
    with suppress(InputError):
        dataset = load_dataset(data)
        assert np.isfinite(dataset.points).all()
        assert len(dataset.classes) >= 2


@settings(max_examples=1000)
@given(st.binary() | st.lists(st.sampled_from(FUZZ_TOKENS), min_size=5, max_size=80).map("".join))
def test_arbitrary_bytes_give_valid_dataset_or_input_error(data):
    assert_valid_dataset_or_input_error(data)


@settings(max_examples=300)
@given(st.sampled_from(sorted(VARIANTS)), st.integers(0, 400), st.integers(0, 30), st.sampled_from(FUZZ_TOKENS))
def test_corrupted_variant_gives_valid_dataset_or_input_error(name, start, length, token):
    data = VARIANTS[name].encode() if isinstance(VARIANTS[name], str) else VARIANTS[name]
    assert_valid_dataset_or_input_error(data[:start] + token.encode() + data[start + length :])
