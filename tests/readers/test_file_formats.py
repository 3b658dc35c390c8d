"""Parquet, JSON, archives and OpenDocument are read; other binary formats are refused by name."""

import bz2
import gzip
import io
import json
import lzma
import pickle
import subprocess
import sys
import zipfile
from contextlib import suppress
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as parquet
import pytest
import scipy.io

from genmodel.data.limits import MAX_FILE_BYTES, estimate_unpacked_size
from genmodel.data.selection import ReadOptions
from genmodel.errors import InputError
from genmodel.readers.attempt import try_read_table
from genmodel.readers.label_file import attach_labels
from genmodel.readers.second_file import add_training_schema, align_columns
from genmodel.readers.table import read_table
from genmodel.readers.text import estimate_parse_bytes
from genmodel.tables.teacher_tables import load_teacher_presets
from tests.support.file_formats import build_ods, build_tar, build_zip
from tests.support.table_files import LABELS, POINTS, build_csv, build_workbook, load_dataset

FRAME = pd.DataFrame({"x": POINTS[:, 0], "y": POINTS[:, 1], "label": np.array(["cat", "dog"])[LABELS]})
CELLS = [list(FRAME.columns), *FRAME.to_numpy().tolist()]
CSV = build_csv().encode()


def write_bytes(write):
    output = io.BytesIO()
    write(output)
    return output.getvalue()


def build_parquet(columns, **options):
    return write_bytes(lambda output: parquet.write_table(pa.table(columns), output, **options))


FILES = {
    "ods": lambda: build_ods(Notes=[["About"]], Data=CELLS),
    "parquet": FRAME.to_parquet,
    "parquet with an index": lambda: FRAME.set_axis(np.arange(24) ** 2 / 7).to_parquet(),
    "parquet with row groups": lambda: FRAME.to_parquet(row_group_size=5, compression="zstd"),
    "parquet with float32": lambda: FRAME.astype({"x": "float32", "label": "category"}).to_parquet(),
    "parquet with decimals": lambda: FRAME.assign(x=[Decimal(f"{x:.3f}") for x in FRAME.x]).to_parquet(),
    **{
        f"json {orient}": lambda orient=orient: FRAME.to_json(orient=orient, indent=1).encode()
        for orient in ("records", "columns", "index", "split", "table")
    },
    "json lines": lambda: FRAME.to_json(orient="records", lines=True).encode(),
    "json in a code fence": lambda: b"```json\n// Pets\n" + FILES["json records"]() + b"\n```\n",
    "json of lists": lambda: json.dumps(FRAME.to_dict("list")).encode(),
    "json with quoted numbers": lambda: FRAME.astype(str).to_json(orient="records").encode(),
    "json in UTF-16": lambda: FRAME.to_json(orient="records").encode("utf-16"),
    "gzip": lambda: gzip.compress(CSV),
    "gzip of json lines": lambda: gzip.compress(FILES["json lines"]()),
    "tar.gz": lambda: build_tar({"./d/t.csv": CSV, "./d/._t.csv": b"\0"}),
    "zip": lambda: build_zip({"d/": "", "d/t.csv": CSV, "__MACOSX/d/._t.csv": "\0", "d/.DS_Store": "\0"}),
    "zip without a suffix": lambda: build_zip({"table": CSV, "README": "About"}),
    "zip of xlsx": lambda: build_zip({"t.xlsx": build_workbook(Data=CELLS)}, zipfile.ZIP_STORED),
    "zip of parquet": lambda: build_zip({"t.parquet": FRAME.to_parquet()}),
    "zip of gzip": lambda: build_zip({"t.csv.gz": gzip.compress(CSV)}),
}


@pytest.mark.parametrize("name", FILES)
def test_format_gives_the_same_dataset(name):
    data = FILES[name]()
    dataset = load_dataset(data)
    assert (dataset.features, dataset.classes, dataset.n_skipped) == (("x", "y"), ("cat", "dog"), 0)
    np.testing.assert_array_equal(dataset.points, POINTS)
    np.testing.assert_array_equal(dataset.labels, LABELS)
    assert estimate_parse_bytes(data) > len(CSV)


@pytest.mark.parametrize("name", ["parquet", "json lines", "zip"])
def test_format_is_accepted_as_a_test_file_and_a_teacher_table(name, tmp_path):
    data, first = FILES[name](), read_table(CSV)
    second = align_columns(
        try_read_table(data, add_training_schema(ReadOptions(), first)).table, first, load_dataset(CSV)
    )
    np.testing.assert_array_equal(second.get_column("y").numbers, POINTS[:, 1])
    (tmp_path / "table").write_bytes(data)
    assert len(load_teacher_presets(tmp_path)) == 1


@pytest.mark.parametrize(
    "create_data", [FRAME[["label"]].to_parquet, lambda: gzip.compress(FRAME[["label"]].to_csv().encode())]
)
def test_format_is_accepted_as_a_label_file(create_data):
    table = attach_labels(read_table(FRAME[["x", "y"]].to_parquet()), create_data())
    assert table.get_column("label").cells.to_pylist() == FRAME.label.tolist()


def test_ods_merged_cell_applies_to_each_of_its_rows():
    rows = [["x", "y", "label"], [1.0, 2.0, ("a", 3)], [2.0, 1.0, None], [3.0, 5.0, None], [4.0, 3.0, "b"]]
    table = read_table(build_ods(Notes=[["p", "q", "r"], ["p", "q", ("r", 9)]], Data=rows))
    assert table.get_column("label").cells.to_pylist() == list("aaab")


def test_parquet_declared_types_take_precedence():
    frame = pd.DataFrame(
        {
            "code": ["01", "1", "2", "01"],
            "grade": pd.Categorical([1, 2, 1, 2]),
            "mass": [1.234, 950, None, 45.125],
            "case": ["a", "A", None, "a"],
        }
    )
    code, grade, mass, case = read_table(frame.to_parquet()).columns
    assert (code.numbers, code.categories.names) == (None, ("01", "1", "2"))
    assert (grade.numbers, grade.categories.names) == (None, ("1", "2"))
    np.testing.assert_array_equal(mass.numbers, [1.234, 950, np.nan, 45.125])
    assert case.categories.codes.tolist() == [0, 1, -1, 0]


@pytest.mark.parametrize("serialize", [lambda rows: build_parquet(pa.Table.from_pylist(rows)), json.dumps])
def test_objects_are_flattened_and_lists_are_reported(serialize):
    data = serialize([{"size": {"w": 1.5, "h": 2}, "tags": ["a"]}, {"size": None, "tags": []}])
    table = read_table(data.encode() if isinstance(data, str) else data)
    assert table.names == ["size.w", "size.h"]
    assert table.columns[0].cells.to_pylist() == ["1.5", ""]
    assert [note.message for note in table.notes] == [
        "These columns hold lists or binary data, and were left out: tags."
    ]


def test_json_fields_are_matched_by_name():
    table = read_table(b'{"x": 1, "y": NaN}\n{"y": 2.5, "x": "?"}\n{"x": 3, "z": true}\n')
    assert table.line_numbers.tolist() == [1, 2, 3]
    assert [column.cells.to_pylist() for column in table.columns] == [
        ["1", "?", "3"],
        ["", "2.5", ""],
        ["", "", "True"],
    ]


def test_note_lists_the_other_files_of_an_archive():
    table = read_table(build_zip({"t.csv": CSV, "about.txt": "About", "t.names": "x", "__MACOSX/._t.csv": "\0"}))
    (note,) = table.notes
    assert note.message == "The file “t.csv” was read from the archive. It also holds: about.txt, t.names."


@pytest.mark.parametrize(
    ("create_data", "expected_message"),
    [
        (lambda: write_bytes(lambda output: np.save(output, POINTS)), r"NumPy \.npy.*to_csv"),
        (lambda: write_bytes(lambda output: np.savez(output, X=POINTS, y=LABELS)), r"NumPy \.npz.*to_csv"),
        (lambda: write_bytes(lambda output: scipy.io.savemat(output, {"X": POINTS})), "MATLAB.*loadmat"),
        (lambda: write_bytes(FRAME.to_stata), "Stata.*read_stata"),
        (lambda: write_bytes(lambda output: FRAME.to_stata(output, version=118)), "Stata"),
        (lambda: pickle.dumps(FRAME), "pickle"),
        (lambda: b"$FL2@(#) IBM SPSS STATISTICS" + bytes(100), "SPSS.*read_spss"),
        (lambda: gzip.compress(b"X\n\0\0\0\3\0\4\3\1"), r"R \.rds"),
        (lambda: bz2.compress(CSV), "bzip2"),
        (lambda: lzma.compress(CSV), "xz"),
        (lambda: build_zip({"train.csv": CSV, "test.csv": CSV}), "2 tables: train.csv, test.csv"),
        (lambda: build_zip({"a.png": "", "b.pdf": ""}), "no table. Its files are: a.png, b.pdf"),
        (lambda: build_zip({}), "empty"),
        (lambda: build_zip({"t.csv": CSV})[:-30], "archive could not be read"),
        (lambda: gzip.compress(CSV)[:-30], "archive could not be read"),
        (lambda: gzip.compress(gzip.compress(gzip.compress(CSV))), "other archives"),
        (lambda: FRAME.to_parquet()[:-30], "Parquet file could not be read"),
        (lambda: FRAME[:0].to_parquet(), "holds no table"),
        (lambda: build_parquet({str(j): [1] for j in range(1001)}), "1,000 columns"),
        (lambda: json.dumps([{str(j): 1} for j in range(1001)]).encode(), "1,000 columns"),
        (lambda: b'[{"x": 1},\n {"x": 2,}]', "not valid on line 2"),
        (lambda: b'[{"x": 1}, 2]', "holds no table"),
        (lambda: b'{"x": [1, 2], "y": [1]}', "holds no table"),
    ],
)
def test_file_is_refused_with_the_cause(create_data, expected_message):
    with pytest.raises(InputError, match=expected_message):
        _ = try_read_table(create_data(), ReadOptions()).table


@pytest.mark.parametrize("name", ["zip", "gzip", "tar.gz"])
def test_corrupted_archive_raises_only_input_error(name):
    data = FILES[name]()
    for index in range(len(data)):
        with suppress(InputError):
            assert read_table(data[:index] + bytes([data[index] ^ 0xFF]) + data[index + 1 :]).columns


def build_repeated_parquet(value, row_count):
    cells = pa.DictionaryArray.from_arrays(np.zeros(row_count, np.int8), [value])
    return build_parquet({"x": cells}, store_schema=False, compression="zstd")


OVERSIZED_FILES = {
    "gzip of 2 GB": lambda: gzip.compress(bytes(10**7)) * 200,
    "zip": lambda: build_zip({"t.csv": bytes(MAX_FILE_BYTES + 1)}),
    "parquet with too many cells": lambda: build_parquet({"x": pa.nulls(31_000_000)}),
    "parquet with 10 GB in a dictionary": lambda: build_repeated_parquet("a" * 100_000, 100_000),
    "parquet with 300 MB in small cells": lambda: build_repeated_parquet("a" * 100, 3_000_000),
}
MEASURE_REFUSAL_SCRIPT = """
import resource, sys
from genmodel.errors import InputError
from genmodel.readers.table import read_table
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
resource.setrlimit(resource.RLIMIT_DATA, (2 * 2**30, 2 * 2**30))
try:
    read_table(sys.stdin.buffer.read())
except InputError as error:
    own_kb = int(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])
    print(max(own_kb, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss) // 1024, error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the memory limit is set only on Linux")
@pytest.mark.parametrize("name", OVERSIZED_FILES)
def test_oversized_content_is_refused_within_cpu_and_memory_limits(name):
    command = [sys.executable, "-c", MEASURE_REFUSAL_SCRIPT]
    output = subprocess.run(command, input=OVERSIZED_FILES[name](), capture_output=True, check=True).stdout.decode()
    peak_mb, message = output.split(maxsplit=1)
    assert "unpack" in message and "more than" in message
    assert int(peak_mb) < 550


def test_memory_estimates_use_the_unpacked_size():
    assert estimate_parse_bytes(gzip.compress(CSV * 1000)) == estimate_parse_bytes(CSV * 1000)
    assert estimate_unpacked_size("t.csv", 1000) == 1000
    assert estimate_unpacked_size("t.csv.GZ", 1000) == 5000
    assert estimate_unpacked_size("t.zip", MAX_FILE_BYTES) == MAX_FILE_BYTES


def test_workbook_of_250_000_by_21_is_read():
    with zipfile.ZipFile(io.BytesIO(build_workbook(Data=[]))) as template:
        members = {name: template.read(name) for name in template.namelist()}
    rows = ("<row>" + "<c><v>7</v></c>" * 20 + f"<c><v>{label}</v></c></row>" for label in (0, 1))
    members["xl/worksheets/sheet1.xml"] = f"<worksheet><sheetData>{''.join(rows) * 125_000}</sheetData></worksheet>"
    table = read_table(build_zip(members))
    assert len(table.columns) == 21
    assert table.columns[-1].categories.counts.tolist() == [125_000, 125_000]
