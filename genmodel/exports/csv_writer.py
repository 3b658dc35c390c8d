"""A column-oriented CSV writer, fast enough for a million rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from genmodel.data.spreadsheet import escape_formula
from genmodel.numerics.arrays import Floats, Indices

CELLS_PER_CHUNK = 100_000
UTF8_BOM = "\ufeff".encode()  # without it, Excel does not detect UTF-8


class CategoricalColumn(NamedTuple):
    """A dictionary-encoded column of strings."""

    names: Sequence[str]
    codes: Indices  # each row's index into `names`


def iter_csv_chunks(
    header: Sequence[str], n_rows: int, get_columns: Callable[[slice], Sequence[Floats | CategoricalColumn]]
) -> Iterator[bytes]:
    """Yield a CSV file in chunks. `get_columns` returns the values of every column for a slice of the rows."""
    yield UTF8_BOM + encode_csv_row(header)
    rows_per_chunk = 1 + CELLS_PER_CHUNK // len(header)
    for start in range(0, n_rows, rows_per_chunk):
        cells = map(_encode_column, get_columns(slice(start, start + rows_per_chunk)))
        yield b"\n".join(map(b",".join, zip(*cells, strict=True))) + b"\n"


def encode_csv_row(cells: Iterable[str]) -> bytes:
    return b",".join(map(_quote_cell, cells)) + b"\n"


def _encode_column(column: Floats | CategoricalColumn) -> list[bytes]:
    if isinstance(column, CategoricalColumn):
        return list(np.array(list(map(_quote_cell, column.names)), object)[column.codes])
    # msgspec writes a float's shortest digits ten times faster than repr does.
    numbers = msgspec.json.encode(column.tolist())[1:-1] + b","
    return numbers.replace(b".0,", b",").replace(b"null", b"").split(b",")[:-1]  # 3.0 is 3, and NaN is blank


def _quote_cell(cell: str) -> bytes:
    return b'"' + escape_formula(cell).replace('"', '""').encode() + b'"'
