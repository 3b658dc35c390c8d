"""The child process of `records.py`. It converts Parquet or JSON on stdin to an Arrow stream of strings on stdout.

Each field's metadata has its `kind`. A refusal exits with its reason as the last line of stderr.
"""

import json
import re
import sys
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as parquet

CELLS_PER_BATCH = 200_000
CELL_OVERHEAD_BYTES = 12  # a string offset and a float64
WHITESPACE = re.compile(r"\s*")


class StringColumn(NamedTuple):
    name: str
    cells: pa.Array  # "" for a missing value
    kind: str  # "numeric", "categorical", "text", "index", "nested", or "" to infer


class PandasBlocker:
    """An import hook that hides pandas. Arrow would import it to convert any Python value, which is slow."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def main(record_format: str, memory_limit: int, max_table_bytes: int, max_columns: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (memory_limit, memory_limit))
    sys.meta_path.insert(0, PandasBlocker())
    if record_format == "Parquet":
        batches = _read_parquet(sys.stdin.buffer.read())
    else:
        batches = _read_json(sys.stdin.buffer.read().decode(), max_table_bytes // CELL_OVERHEAD_BYTES, max_columns)
    writer, table_bytes = None, 0
    for columns in batches:
        schema = pa.schema(pa.field(name, pa.string(), metadata={"kind": kind}) for name, _, kind in columns)
        for _, cells, _ in columns:
            table_bytes += CELL_OVERHEAD_BYTES * len(cells) + (pc.sum(pc.binary_length(cells)).as_py() or 0)
        if table_bytes > max_table_bytes:
            sys.exit("too-large")
        writer = writer or pa.ipc.new_stream(sys.stdout.buffer, schema)
        writer.write_batch(pa.record_batch([column.cells for column in columns], schema=schema))
    if writer is None:
        sys.exit("no-records")
    writer.close()


def _read_parquet(data: bytes) -> Iterator[list[StringColumn]]:
    file = parquet.ParquetFile(pa.BufferReader(data), pre_buffer=False)
    # Parquet has no categorical type for numbers, so pandas declares it in its own metadata.
    pandas_columns = (file.schema_arrow.pandas_metadata or {}).get("columns", [])
    categorical_names = {
        column.get("field_name") for column in pandas_columns if column["pandas_type"] == "categorical"
    }
    for batch in file.iter_batches(CELLS_PER_BATCH // max(1, file.metadata.num_columns), use_threads=False):
        table = pa.Table.from_batches([batch])
        while any(pa.types.is_struct(field.type) for field in table.schema):
            table = table.flatten()
        yield [
            _convert_array(name, values.combine_chunks(), name in categorical_names)
            for name, values in zip(table.column_names, table.columns, strict=True)
        ]


def _convert_array(name: str, values: pa.Array, is_categorical: bool = False) -> StringColumn:
    if pa.types.is_dictionary(values.type):
        values, is_categorical = values.dictionary_decode(), True
    kind = _get_kind(values.type)
    try:
        cells = pc.utf8_trim_whitespace(pc.cast(values, pa.string()))
    except pa.ArrowNotImplementedError, pa.ArrowInvalid:  # a list, or bytes that are not UTF-8
        return StringColumn(name, pa.repeat("", len(values)), "nested")
    if pa.types.is_floating(values.type):
        cells = pc.if_else(pc.equal(cells, "nan"), "", cells)
    elif pa.types.is_boolean(values.type):
        cells = pc.utf8_capitalize(cells)  # as pandas writes them to CSV
    if re.fullmatch(r"__index_level_\d+__", name):
        name, kind = "", "index"
    return StringColumn(name, cells.fill_null(""), "categorical" if is_categorical and kind != "index" else kind)


def _get_kind(data_type: pa.DataType) -> str:
    if pa.types.is_integer(data_type) or pa.types.is_floating(data_type) or pa.types.is_decimal(data_type):
        return "numeric"
    return "text" if pa.types.is_temporal(data_type) else "categorical"


def _read_json(text: str, max_cells: int, max_columns: int) -> Iterator[list[StringColumn]]:
    try:
        documents = list(_parse_documents(text))
    except json.JSONDecodeError as error:
        sys.exit(f"invalid-json {error.lineno} {error.colno}")
    del text
    records = _find_records(documents[0]) if len(documents) == 1 else documents
    if not records or not all(isinstance(record, dict) for record in records):
        sys.exit("no-records")
    columns: list[StringColumn] = []
    for name, values in _iter_fields(records):
        if len(columns) == max_columns:
            sys.exit("too-many-columns")
        if (len(columns) + 1) * len(records) > max_cells:
            sys.exit("too-large")
        columns.append(_convert_values(name, values))
    yield columns


def _parse_documents(text: str) -> Iterator[Any]:
    """Yield each top-level value: one for JSON, and one a line for JSON Lines."""
    keys: dict[str, str] = {}
    decoder, index = json.JSONDecoder(), 0
    while (index := _skip_whitespace(text, index)) < len(text):
        document, index = decoder.raw_decode(text, index)
        # The decoder shares equal keys only within one document.
        yield {keys.setdefault(k, k): v for k, v in document.items()} if isinstance(document, dict) else document


def _skip_whitespace(text: str, index: int) -> int:
    return match.end() if (match := WHITESPACE.match(text, index)) else index


def _find_records(document: Any) -> list[Any]:
    """Return the records of an array, of an object that wraps one, or of any orientation of pandas' `to_json`."""
    if isinstance(document, list):
        return document
    values = list(document.values())
    try:
        match document:
            case {"columns": [*names], "data": [[*_], *_] as rows}:
                return [dict(zip(map(str, names), row, strict=True)) for row in rows]
        arrays = [value for value in values if isinstance(value, list) and value and isinstance(value[0], dict)]
        if arrays:
            return arrays[0] if len(arrays) == 1 else []
        if all(isinstance(value, list) for value in values):
            return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)]
    except TypeError, ValueError:  # the lengths differ
        return []
    if not all(isinstance(value, dict) for value in values):
        return [document]
    # Keyed by row and then by column, or the reverse. Only a column's values all have the same JSON type.
    if any(len({isinstance(cell, str) for cell in value.values() if cell is not None}) > 1 for value in values):
        return values
    inner_keys = dict.fromkeys(chain.from_iterable(values))
    if all(map(str.isdecimal, document)) and len(document) > len(inner_keys):
        return values
    return [{name: column.get(key) for name, column in document.items()} for key in inner_keys]


def _iter_fields(records: list[Any], prefix: str = "") -> Iterator[tuple[str, list[Any]]]:
    """Yield each field's name and values, in order of first appearance. A nested object's are named "outer.inner"."""
    for key in dict.fromkeys(chain.from_iterable(records)):
        values = [record.get(key) for record in records]
        if set(map(type, values)) - {type(None)} == {dict}:
            yield from _iter_fields([value or {} for value in values], f"{prefix}{key}.")
        else:
            yield prefix + key, values


def _convert_values(name: str, values: list[Any]) -> StringColumn:
    """JSON has no column types, and numbers are often quoted, so only a column of numbers is declared."""
    types = set(map(type, values)) - {type(None)}
    if types & {list, dict}:
        return StringColumn(name, pa.repeat("", len(values)), "nested")
    cells = pa.array(["" if value is None or value != value else str(value).strip() for value in values], pa.string())
    return StringColumn(name, cells, "numeric" if types and types <= {int, float} else "")


if __name__ == "__main__":
    try:
        main(**json.loads(sys.argv[1]))
    except MemoryError, pa.ArrowCapacityError:
        sys.exit("too-large")
    except OSError as error:
        sys.exit("too-large" if "bad_alloc" in str(error) or "Out of memory" in str(error) else "unreadable")
