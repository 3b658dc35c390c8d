"""Read Parquet and JSON records, whose headings and types are declared.

Both are decoded in a child process with a memory limit. A few kilobytes of Parquet can expand to gigabytes whatever
its metadata says, and the JSON parser holds the GIL.
"""

import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from typing import Literal

import pyarrow as pa
lazy import pyarrow.parquet as parquet

from genmodel.data.formatting import format_list
from genmodel.data.limits import MAX_CELLS, MAX_COLUMNS, MAX_DECOMPRESSED_MB, MAX_NAME_LENGTH
from genmodel.data.notes import create_note
from genmodel.errors import InputError
from genmodel.readers.cells import create_too_many_columns_error
from genmodel.readers.declarations import Declaration
from genmodel.readers.table_body import TableBody, create_declared_body

type RecordFormat = Literal["Parquet", "JSON"]

PARQUET_SIGNATURE = re.compile(rb"PAR[1E][\x00-\x1f]")
JSON_START = re.compile(r'(?:\s*+(?:```|//)[^\r\n]*+)*+\s*+(?:\[\s*+)?\{\s*+"')
JSON_IGNORED_LINE = re.compile(rb"(?m)^[ \t]*+(?:```|//)[^\r\n]*+")  # a Markdown code fence or a comment
CHILD_SCRIPT = Path(__file__).with_name("records_child.py")
MAX_TABLE_BYTES = MAX_DECOMPRESSED_MB * 10**6
BASE_MEMORY_BYTES, MAX_MEMORY_BYTES = 60 * 2**20, 500 * 2**20
PARQUET_BYTES_PER_CELL, JSON_MEMORY_FACTOR = 60, 16  # peak memory: per cell, and per byte of text
TIMEOUT_SECONDS = 30


def estimate_memory(data: bytes, record_format: RecordFormat) -> int:
    """Return the expected peak memory in bytes. Raise `InputError` if Parquet metadata is corrupt or over a limit."""
    if record_format == "JSON":
        return BASE_MEMORY_BYTES + JSON_MEMORY_FACTOR * len(data)
    try:
        metadata = parquet.read_metadata(pa.BufferReader(data))
        unpacked_bytes = sum(metadata.row_group(index).total_byte_size for index in range(metadata.num_row_groups))
    except (pa.ArrowException, OSError, ValueError) as error:
        raise _create_unreadable_error(record_format) from error
    if metadata.num_columns > MAX_COLUMNS:
        raise create_too_many_columns_error()
    cell_count: int = metadata.num_rows * metadata.num_columns
    if cell_count > MAX_CELLS or unpacked_bytes > MAX_TABLE_BYTES:
        raise _create_size_error()
    return min(BASE_MEMORY_BYTES + PARQUET_BYTES_PER_CELL * cell_count + int(unpacked_bytes), MAX_MEMORY_BYTES)


def read_records(data: bytes, record_format: RecordFormat) -> TableBody:
    """Decode `data`, which is UTF-8 if it is JSON. Raise `InputError` if it is not a table within the limits."""
    estimate_memory(data, record_format)  # refuses an oversized file without starting a process
    if record_format == "JSON" and (b"```" in data or b"//" in data):
        data = JSON_IGNORED_LINE.sub(b"", data)
    table = _run_child(data, record_format)
    is_nested = [field.metadata[b"kind"] == b"nested" for field in table.schema]
    fields = [field for field, is_omitted in zip(table.schema, is_nested, strict=True) if not is_omitted]
    if not fields or not table.num_rows:
        raise _create_no_records_error(record_format)
    body = create_declared_body(
        [" ".join(field.name.split())[:MAX_NAME_LENGTH] for field in fields],
        [cells.combine_chunks() for cells, is_omitted in zip(table.columns, is_nested, strict=True) if not is_omitted],
        [_create_declaration(field) for field in fields],
    )
    if nested := [name for name, is_omitted in zip(table.column_names, is_nested, strict=True) if is_omitted]:
        body.notes.append(create_note("nested-columns", columns=format_list(nested, 12)))
    return replace(body, line_numbers=body.line_numbers - 1)  # as in JSON Lines, the first record is line 1


def _create_declaration(field: pa.Field) -> Declaration:
    kind = field.metadata[b"kind"].decode()
    return Declaration(role="ignored") if kind == "index" else Declaration(kind or None)


def _run_child(data: bytes, record_format: RecordFormat) -> pa.Table:
    request = {
        "record_format": record_format,
        "memory_limit": MAX_MEMORY_BYTES,
        "max_table_bytes": MAX_TABLE_BYTES,
        "max_columns": MAX_COLUMNS,
    }
    command = [sys.executable, "-P", str(CHILD_SCRIPT), json.dumps(request)]
    # Arrow's default allocator and OpenBLAS's threads reserve address space, which would count against the limit.
    environment = os.environ | {"ARROW_DEFAULT_MEMORY_POOL": "system", "OPENBLAS_NUM_THREADS": "1"}
    try:
        child = subprocess.run(
            command, input=data, capture_output=True, timeout=TIMEOUT_SECONDS, env=environment, check=False
        )
    except subprocess.TimeoutExpired as error:
        raise _create_size_error() from error
    if child.returncode == 0:
        return pa.ipc.open_stream(child.stdout).read_all()
    match child.stderr.splitlines()[-1].split() if child.stderr.strip() else []:
        case [b"too-large"]:
            raise _create_size_error()
        case [b"too-many-columns"]:
            raise create_too_many_columns_error()
        case [b"no-records"]:
            raise _create_no_records_error(record_format)
        case [b"invalid-json", line, column]:
            raise InputError(
                "The JSON is not valid on line {line}, at character {column}. Correct it, or save the table as CSV.",
                line=int(line),
                column=int(column),
            )
    raise _create_unreadable_error(record_format)


def _create_size_error() -> InputError:
    return InputError(
        "The table takes more than {limit} MB once unpacked. Keep fewer rows or columns.", limit=MAX_DECOMPRESSED_MB
    )


def _create_no_records_error(record_format: RecordFormat) -> InputError:
    return InputError(
        "The {format} file holds no table. It needs one record for each row, with a field for each column.",
        format=record_format,
    )


def _create_unreadable_error(record_format: RecordFormat) -> InputError:
    return InputError(
        "The {format} file could not be read. It may be damaged. Save the table as CSV.", format=record_format
    )
