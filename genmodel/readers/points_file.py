"""Parse an exported points.csv literally. Its header declares each column's role, so no heuristic applies."""

import csv
import io
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from genmodel.data.limits import MAX_CLASSES, MAX_COLUMNS, MAX_NAME_LENGTH
from genmodel.data.selection import ReadOptions
from genmodel.data.spreadsheet import unescape_formula
from genmodel.exports.formats import CATEGORICAL_SUFFIX
from genmodel.numerics.arrays import Indices
from genmodel.readers.cells import parse_csv
from genmodel.readers.column import Categories
from genmodel.readers.table_body import TableBody

MAX_PREFIX_LENGTH = 1_000_000  # characters; holds the header and one row at the column and name limits
MAX_EXPORTED_NAME_LENGTH = MAX_NAME_LENGTH + 10  # with room for “not ” or “ln()”
MAX_CATEGORIES = MAX_CLASSES + 2  # with the placeholders for missing and unseen values


@dataclass(frozen=True, eq=False)
class PointsFile:
    body: TableBody
    feature_count: int  # the class column and the split column follow the features
    categories: dict[int, Categories]  # by column index: the categorical features and the class column


def parse_points_file(text: str, options: ReadOptions) -> PointsFile | None:
    """Return None if `text` is not in the export's format, or if `options` contradict that format."""
    if not text.startswith('"') or _overrides_format(options):
        return None
    header, first_row = _parse_first_rows(text)
    headings = [unescape_formula(str(cell)) for cell in header]
    results_start, classes = split_posterior_headings(headings)
    feature_count = results_start - 3
    if not (1 <= feature_count <= MAX_COLUMNS and 1 <= len(classes) <= MAX_CLASSES) or len(first_row) != len(header):
        return None
    if headings[feature_count + 1 : results_start] != ["split", "predicted"]:
        return None
    # Only categorical features are quoted. A predictions.csv can have the same header, but quotes its numbers too.
    # An empty cell is a missing number.
    categorical = [j for j in range(feature_count) if isinstance(first_row[j], str) and first_row[j]]
    if not all(headings[j].endswith(CATEGORICAL_SUFFIX) for j in categorical):
        return None
    try:
        columns = [column[1:] for column in parse_csv(pa.py_buffer(text.encode()), ",", len(header))]
    except pa.ArrowInvalid:
        return None

    categories = {}
    for j in [*categorical, feature_count]:
        parsed = _parse_categories(columns[j], classes if j == feature_count else None)
        if parsed is None:
            return None
        categories[j], columns[j] = parsed, pa.array(parsed.names).take(parsed.codes)
    line_numbers = _compute_line_numbers(headings, list(categories.values()), columns[results_start - 1])
    for j in categorical:
        headings[j] = headings[j].removesuffix(CATEGORICAL_SUFFIX)
    columns = [cells if j in categories else pc.utf8_trim_whitespace(cells) for j, cells in enumerate(columns)]
    headings = [heading[:MAX_EXPORTED_NAME_LENGTH] for heading in headings]
    body = TableBody(headings, columns, line_numbers, [], [], header_line=1, empty_row_lines=np.empty(0, np.intp))
    return PointsFile(body, feature_count, categories)


def split_posterior_headings(headings: list[str]) -> tuple[int, list[str]]:
    """Return the index of the first trailing `P(name)` heading, and the class names in those headings."""
    start = len(headings)
    while start and headings[start - 1].startswith("P(") and headings[start - 1].endswith(")"):
        start -= 1
    return start, [heading[2:-1] for heading in headings[start:]]


def _overrides_format(options: ReadOptions) -> bool:
    overrides_layout = options.header not in (None, 1) or options.separator not in (None, ",")
    return overrides_layout or options.decimal == "," or options.spellings == "merge"


def _parse_first_rows(text: str) -> tuple[list[str], list[str | float]]:
    """Unquoted cells become floats. Both rows are empty if an unquoted cell is not a number."""
    rows = csv.reader(io.StringIO(text[:MAX_PREFIX_LENGTH], newline=""), quoting=csv.QUOTE_NONNUMERIC)
    try:
        return next(rows, []), list(next(rows, []))
    except ValueError:
        return [], []


def _parse_categories(cells: pa.Array, declared_order: list[str] | None) -> Categories | None:
    """Each distinct cell is one category. Return None for values that the export cannot have written."""
    encoded = pc.dictionary_encode(cells)
    if len(encoded.dictionary) > MAX_CATEGORIES:
        return None
    values = [unescape_formula(cell) for cell in encoded.dictionary.to_pylist()]
    names = tuple(name for name in dict.fromkeys(declared_order or values) if name in values)
    if not all(value in names and 0 < len(value) <= MAX_EXPORTED_NAME_LENGTH for value in values):
        return None
    codes = np.array([names.index(value) for value in values], np.int8)[encoded.indices.to_numpy()]
    return Categories(names, codes, np.bincount(codes), tuple((name,) for name in names))


def _compute_line_numbers(headings: list[str], categories: list[Categories], predicted: pa.Array) -> Indices:
    """A name that contains a line break makes its row span several lines."""
    spans = 1 + pc.count_substring(predicted, "\n").to_numpy()
    for column in categories:
        spans = spans + np.array([name.count("\n") for name in column.names])[column.codes]
    line_numbers: Indices = 2 + "".join(headings).count("\n") + np.cumsum(spans) - spans
    return line_numbers
