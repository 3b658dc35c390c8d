"""Write submission.csv: an ID and the predicted class for each data row, as Kaggle requires."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import batched
from typing import NamedTuple

import pyarrow as pa

from genmodel.data.dataset import Dataset
from genmodel.data.selection import ComparisonOptions
from genmodel.data.spreadsheet import escape_formula
from genmodel.evaluation.fitting import DecisionRule
from genmodel.numerics.arrays import Indices
from genmodel.readers import keywords
from genmodel.readers.column import Column
from genmodel.readers.predictions import UNREADABLE, predict_data_rows
from genmodel.readers.table import Table

SUBMISSION_FILENAME = "submission.csv"
FIRST_ROW_NUMBERS = {"row:0": 0, "row:1": 1}  # by `id_source`
MAX_HEADING_LENGTH = 100
ROWS_PER_CHUNK = 50_000


class SubmissionFormat(NamedTuple):
    id_source: str  # a key of `FIRST_ROW_NUMBERS`, or the result of `get_column_source`
    id_column: Column | None  # None for row numbers
    id_heading: str
    prediction_heading: str


def get_column_source(column: Column) -> str:
    return f"column:{column.name}"


def resolve_format(options: ComparisonOptions, table: Table, dataset: Dataset) -> SubmissionFormat:
    """Infer each option that is blank, or that names a column which `table` lacks."""
    columns = {get_column_source(column): column for column in table.columns}
    source = options.id_source
    if source not in columns and source not in FIRST_ROW_NUMBERS:
        source = next((key for key, column in columns.items() if _is_identifier(column, dataset)), "row:1")
    column = columns.get(source)
    id_heading = options.id_heading.strip() or (column.name if column and column.has_heading else "id")
    return SubmissionFormat(source, column, id_heading, options.prediction_heading.strip() or dataset.label_name)


def _is_identifier(column: Column, dataset: Dataset) -> bool:
    has_id_name = keywords.ID_NAME.search(column.name) or keywords.LIKELY_ID_NAME.search(column.name)
    return bool(has_id_name) and column.name not in (*dataset.encoding.columns, dataset.label_name)


def get_class_spellings(training_table: Table, dataset: Dataset) -> list[str]:
    """Return each class as `training_table` spells it. For example, the class named 1 can be 1.0 in the file."""
    categories = training_table.get_column(dataset.label_name).require_categories()
    spellings = dict(zip(categories.names, categories.spellings, strict=True))
    return [name if name in spellings.get(name, (name,)) else spellings[name][0] for name in dataset.classes]


def generate_submission_csv(
    table: Table, dataset: Dataset, rule: DecisionRule, file_format: SubmissionFormat, labels: list[str]
) -> Iterator[bytes]:
    """Yield CSV chunks without a byte-order mark. A row that cannot be classified gets an empty prediction."""
    rows, predicted = predict_data_rows(table, dataset, rule)
    cells = dict(enumerate(map(escape_formula, labels))) | {UNREADABLE: ""}
    yield _encode_rows([map(escape_formula, (file_format.id_heading, file_format.prediction_heading))])
    records = zip(_iter_ids(file_format, rows), map(cells.__getitem__, predicted.tolist()), strict=True)
    yield from map(_encode_rows, batched(records, ROWS_PER_CHUNK, strict=False))


def _iter_ids(file_format: SubmissionFormat, rows: Indices) -> Iterator[str]:
    if file_format.id_column is None:
        first_number = FIRST_ROW_NUMBERS[file_format.id_source]
        yield from map(str, range(first_number, first_number + len(rows)))
        return
    ids = file_format.id_column.cells.take(pa.array(rows, mask=rows == UNREADABLE)).fill_null("")
    for start in range(0, len(ids), ROWS_PER_CHUNK):
        yield from map(escape_formula, ids[start : start + ROWS_PER_CHUNK].to_pylist())


def _encode_rows(rows: Iterable[Iterable[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()
