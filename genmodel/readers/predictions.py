"""Write predictions.csv: a table's rows, each with its predicted class and its posteriors."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from genmodel.data.dataset import Dataset
from genmodel.data.spreadsheet import FORMULA_PATTERN, escape_formula
from genmodel.evaluation.fitting import DecisionRule, prepare_points
from genmodel.exports.csv_writer import UTF8_BOM
from genmodel.exports.formats import MISSING_HEADING, POSTERIOR_DECIMALS
from genmodel.numerics.arrays import Floats, Indices, Mask
from genmodel.readers.features import build_feature_matrix, find_missing_values, find_numeric_errors
from genmodel.readers.skipped_rows import RowErrors, combine_rows
from genmodel.readers.table import Table

CELLS_PER_CHUNK = 500_000
NUMERIC_CELL = r"^[+-]?[\d., ]*([eE][+-]?\d+)?%?$"  # a number in any format, which needs no formula escaping
UNREADABLE = -1


def generate_predictions_csv(table: Table, dataset: Dataset, rule: DecisionRule) -> Iterator[bytes]:
    """Yield CSV chunks with one row for each data row, in order. A row with invalid features gets empty predictions.

    If any row has missing features, a column before the predictions names them.
    """
    is_valid, points = _encode_valid_rows(table, dataset, rule)
    missing = find_missing_values(table, dataset.encoding)
    point_indices = np.cumsum(is_valid) - 1

    result_headings = ["predicted", *(f"P({name})" for name in dataset.classes)]
    if missing:
        result_headings.insert(0, MISSING_HEADING)
    input_columns = [column for column in table.columns if column.name not in result_headings]
    headings = [*(escape_formula(column.name) for column in input_columns), *result_headings]
    rows_per_chunk, all_rows = 1 + CELLS_PER_CHUNK // len(headings), _get_data_row_indices(table)
    yield UTF8_BOM
    for start in range(0, len(all_rows), rows_per_chunk):
        rows = all_rows[start : start + rows_per_chunk]
        has_prediction = is_valid[rows] & (rows != UNREADABLE)
        input_indices = pa.array(rows, mask=rows == UNREADABLE)
        result_indices = pa.array(np.cumsum(has_prediction) - 1, mask=~has_prediction)
        columns = [_escape_formulas(column.cells.take(input_indices)) for column in input_columns]
        results = _compute_result_columns(points[point_indices[rows[has_prediction]]], dataset.classes, rule)
        if missing:
            results.insert(0, _list_missing_features(missing, rows[has_prediction]))
        columns += [result.take(result_indices) for result in results]
        stream = pa.BufferOutputStream()
        pyarrow.csv.write_csv(pa.table(columns, headings), stream, pyarrow.csv.WriteOptions(include_header=start == 0))
        yield stream.getvalue().to_pybytes()


def predict_data_rows(table: Table, dataset: Dataset, rule: DecisionRule) -> tuple[Indices, Indices]:
    """Return each data row's index in `table` and its predicted class index. Each is UNREADABLE if there is none."""
    is_valid, points = _encode_valid_rows(table, dataset, rule)
    predicted = np.full(len(is_valid) + 1, UNREADABLE)  # the index UNREADABLE selects the extra last element
    if len(points):
        predicted[np.flatnonzero(is_valid)] = rule.predict(points)
    rows = _get_data_row_indices(table)
    return rows, predicted[rows]


def _encode_valid_rows(table: Table, dataset: Dataset, rule: DecisionRule) -> tuple[Mask, Floats]:
    """Return a mask of the rows that can be classified, and their points."""
    is_valid = ~combine_rows(find_numeric_errors(table, dataset.encoding), len(table.line_numbers))
    points = build_feature_matrix(table, dataset.encoding, np.flatnonzero(is_valid))
    return is_valid, prepare_points(rule.model, points, dataset)


def _get_data_row_indices(table: Table) -> Indices:
    """Return each data row's index in `table`, or UNREADABLE for an empty row or one with the wrong cell count."""
    ragged_lines = [row.line for row in table.rejected_rows if row.why.id in ("too-many-cells", "too-few-cells")]
    lines = np.concatenate([table.empty_row_lines, np.array(ragged_lines, np.intp)])
    return np.insert(np.arange(len(table.line_numbers)), np.searchsorted(table.line_numbers, lines), UNREADABLE)


def _list_missing_features(missing: list[RowErrors], rows: Indices) -> pa.Array:
    """Return, for each of `rows`, the names of its missing features."""
    separator = ", "
    prefixed_names = [pc.if_else(pa.array(error.rows[rows]), separator + error.column.name, "") for error in missing]
    return _escape_formulas(pc.utf8_slice_codeunits(pc.binary_join_element_wise(*prefixed_names, ""), len(separator)))


def _compute_result_columns(points: Floats, classes: tuple[str, ...], rule: DecisionRule) -> list[pa.Array]:
    """Return the column of predicted classes, then one column of posteriors for each class."""
    predicted: Indices = np.empty(0, np.intp)
    posteriors = np.empty((0, len(classes)))
    if len(points):
        predicted, posteriors = rule.predict(points), rule.model.predict_proba(points).round(POSTERIOR_DECIMALS)
    return [_escape_formulas(pa.array(classes)).take(predicted), *map(pa.array, posteriors.T)]


def _escape_formulas(cells: pa.Array) -> pa.Array:
    """Prefix an apostrophe to each cell that a spreadsheet would evaluate as a formula."""
    is_formula = pc.and_not(
        pc.match_substring_regex(cells, f"^{FORMULA_PATTERN.pattern}"), pc.match_substring_regex(cells, NUMERIC_CELL)
    )
    return pc.if_else(is_formula, pc.binary_join_element_wise("'", cells, ""), cells)
