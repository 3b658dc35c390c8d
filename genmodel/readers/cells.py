"""Split delimited text into a rectangular grid of cells, and record each row's line number."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from genmodel.data.limits import MAX_CELLS, MAX_COLUMNS, MAX_FILE_BYTES, MAX_RAGGED_ROWS
from genmodel.errors import InputError
from genmodel.numerics.arrays import Indices, Mask
from genmodel.readers.number_parsing import is_number, is_quantity

SEPARATORS = "\t;,|，； "
FULL_WIDTH_SEPARATORS = {"，": ",", "；": ";"}  # Arrow accepts only single-byte separators
SAMPLE_ROWS = 300
csv.field_size_limit(MAX_FILE_BYTES)  # the default limit raises an error for a long cell


@dataclass(frozen=True, eq=False)
class CellGrid:
    columns: list[pa.Array]  # of trimmed strings
    line_numbers: Indices
    cell_counts: Indices  # per row, before padding
    modal_cell_count: int
    separator: str
    source: pa.Buffer  # the text that was parsed

    @property
    def is_space_separated(self) -> bool:
        return self.separator == " "

    def contains_separator(self, rows: Indices) -> Mask:
        """Distinguish rows of empty cells from blank lines, which Arrow parses alike."""
        if not len(rows):
            return np.zeros(0, bool)
        data, cr, lf = np.frombuffer(self.source, np.uint8), ord("\r"), ord("\n")
        controls = np.flatnonzero(data[:-1] <= cr)
        is_line_end = (data[controls] == lf) | ((data[controls] == cr) & (data[controls + 1] != lf))
        line_starts = np.concatenate([[0], controls[is_line_end] + 1])
        is_blank = np.isin(data[line_starts[self.line_numbers[rows] - 1]], (cr, lf))
        return np.asarray(~is_blank & (self.cell_counts[rows] > 1))


def split_cells(text: str, separator: str | None = None) -> CellGrid:
    """Split `text` at `separator`, which is inferred if None. Short rows are padded with empty cells."""
    text = text.rstrip(" \r\n")  # trailing blank lines are not rows
    separator = separator or _infer_separator(text)
    sample = _sample_rows(text, separator)
    numeric_rows = [row for row in sample if any(map(is_number, row))]
    widths = Counter(map(len, numeric_rows if len(numeric_rows) > 1 else [row for row in sample if row] or [[]]))
    width = max(1, widths.most_common(1)[0][0])
    if width > MAX_COLUMNS + 1:  # allow for a trailing separator on each line
        raise create_too_many_columns_error()
    return _parse_grid(_normalize_separators(text, separator), FULL_WIDTH_SEPARATORS.get(separator, separator), width)


def create_too_many_columns_error() -> InputError:
    return InputError("The table has more than {limit} columns. Keep the ones that you need.", limit=f"{MAX_COLUMNS:,}")


def _infer_separator(text: str) -> str:
    """Return the separator that yields the most numbers in equal-width rows. Ties go to the most such rows.

    CleverCSV is not used because it splits space-separated numbers at their decimal commas.
    """

    def score_separator(separator: str) -> tuple[int, int]:
        number_counts: Counter[int] = Counter()
        row_counts: Counter[int] = Counter()
        for row in _sample_rows(text, separator)[:100]:
            if len(row) > 1 and not (separator == " " and any(map(_contains_other_separator, row))):
                number_counts[len(row)] += sum(is_quantity(cell) + is_number(cell) for cell in row[:30])
                row_counts[len(row)] += 1
        return max(number_counts.values(), default=0), max(row_counts.values(), default=0)

    return max((candidate for candidate in SEPARATORS if candidate in text[:100_000]), key=score_separator, default=",")


def _contains_other_separator(cell: str) -> bool:
    return not is_number(cell) and ("," in cell or ";" in cell)


def _sample_rows(text: str, separator: str) -> list[list[str]]:
    prefix = text[:100_000].replace("\t", " ") if separator == " " else text[:100_000]
    lines = islice(io.StringIO(prefix, newline=""), SAMPLE_ROWS)
    return _split_rows((line.strip() if separator == " " else line for line in lines), separator)


def _split_rows(lines: Iterable[str], separator: str) -> list[list[str]]:
    return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))


def _normalize_separators(text: str, separator: str) -> pa.Buffer:
    """Encode `text` with single-byte separators. If `separator` is a space, collapse each run of whitespace."""
    if separator in FULL_WIDTH_SEPARATORS:
        text = text.replace(separator, FULL_WIDTH_SEPARATORS[separator])
    if separator != " ":
        return pa.py_buffer(text.encode() + b"\n")
    collapsed = pc.replace_substring_regex(pa.array([text + "\n"]), r"[ \t]+", " ")
    return pc.utf8_ltrim(pc.replace_substring_regex(collapsed, r" ?([\r\n]) ?", r"\1"), " ")[0].as_buffer()


def parse_csv(
    data: pa.Buffer, separator: str, width: int, on_ragged_row: Callable[[pyarrow.csv.InvalidRow], str] | None = None
) -> list[pa.Array]:
    """Return `width` columns of untrimmed strings. Without `on_ragged_row`, another width raises `ArrowInvalid`."""
    names = list(map(str, range(width)))
    table = pyarrow.csv.read_csv(
        data,
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
        pyarrow.csv.ParseOptions(
            delimiter=separator, newlines_in_values=True, ignore_empty_lines=False, invalid_row_handler=on_ragged_row
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
    )
    return [column.combine_chunks() for column in table.columns]


def _parse_grid(data: pa.Buffer, separator: str, width: int) -> CellGrid:
    ragged_rows: dict[int, str] = {}

    def defer_ragged_row(row: pyarrow.csv.InvalidRow) -> str:
        ragged_rows[row.number - 1] = row.text
        return "skip" if len(ragged_rows) <= MAX_RAGGED_ROWS else "error"

    line_count = max(np.count_nonzero(np.frombuffer(data, np.uint8) == ord(ending)) for ending in "\r\n")
    if line_count * width > MAX_CELLS:
        raise create_too_many_cells_error()
    try:
        regular_columns = parse_csv(data, separator, width, defer_ragged_row)
    except pa.ArrowInvalid as error:
        raise InputError(
            "More than {limit} rows do not have the usual {count} cells. Give every row one cell for each column.",
            limit=f"{MAX_RAGGED_ROWS:,}",
            count=width,
        ) from error
    rows = {index: _split_ragged_row(text, separator, width) for index, text in ragged_rows.items()}
    columns = _insert_ragged_rows(regular_columns, rows)
    cell_counts = np.full(len(columns[0]), width)
    cell_counts[list(rows)] = [len(row) for row in rows.values()]
    line_numbers = _compute_line_numbers(columns, separator, width)
    trimmed = [pc.utf8_trim_whitespace(column) for column in columns]
    return CellGrid(trimmed, line_numbers, cell_counts, width, separator, data)


def _split_ragged_row(text: str, separator: str, width: int) -> list[str]:
    cells = [cell for row in _split_rows(io.StringIO(text, newline=""), separator) for cell in row]
    non_empty = [cell for cell in cells if cell]
    return non_empty if separator == "\t" and len(non_empty) == width else cells  # repeated tabs only align the columns


def _insert_ragged_rows(columns: list[pa.Array], ragged_rows: dict[int, list[str]]) -> list[pa.Array]:
    """Reinsert `ragged_rows`, which is keyed by row index, and pad all rows to the same width."""
    rows = list(ragged_rows.values())
    if not rows:
        return columns
    width, regular_count = max(len(columns), *map(len, rows)), len(columns[0])
    if width > MAX_COLUMNS + 1:
        raise create_too_many_columns_error()
    if width * (regular_count + len(rows)) > MAX_CELLS:
        raise create_too_many_cells_error()
    offsets = np.arange(len(rows))
    order = np.insert(np.arange(regular_count), np.array(list(ragged_rows)) - offsets, regular_count + offsets)
    columns = columns + [pa.repeat("", regular_count)] * (width - len(columns))
    return [
        pa.concat_arrays([column, pa.array([row[j] if j < len(row) else "" for row in rows], pa.string())]).take(order)
        for j, column in enumerate(columns)
    ]


def _compute_line_numbers(columns: list[pa.Array], separator: str, width: int) -> Indices:
    """Return each row's first line number. Raise `InputError` if an unclosed quote has merged rows into one cell."""
    newline_counts = np.zeros(len(columns[0]), np.intp)
    for column in columns:
        cell_newlines = pc.count_substring(column, "\n").to_numpy()
        newline_counts += cell_newlines
        for row in np.flatnonzero(cell_newlines)[:100].tolist():
            neighbours = [[cells[i].as_py() for cells in columns[:width]] for i in {row, max(row - 1, 0)}]
            embedded_rows = [line.split(separator) for line in column[row].as_py().splitlines()[1:20]]
            if any(_has_same_numeric_columns(line, other) for line in embedded_rows for other in neighbours):
                raise InputError(
                    "A quotation mark on line {line} is never closed, so the rows after it run together. "
                    "Remove it or close it.",
                    line=row + 1 + newline_counts[:row].sum(),
                )
    line_numbers: Indices = np.cumsum(newline_counts + 1) - newline_counts
    return line_numbers


def _has_same_numeric_columns(line: list[str], row: list[str]) -> bool:
    """Return whether `line` has numbers in the same columns as `row`, unlike a line of a multi-line text cell."""
    pattern = list(map(is_number, line))
    return len(line) > 1 and pattern == list(map(is_number, row))


def create_too_many_cells_error() -> InputError:
    return InputError(
        "The table has more than {limit} cells. Remove its empty rows, or keep fewer.", limit=f"{MAX_CELLS:,}"
    )
