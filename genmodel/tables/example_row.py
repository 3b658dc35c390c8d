"""The row whose posterior All features works out: a row of the data set, with the user's edits."""

from dataclasses import dataclass

import numpy as np

from genmodel.data.dataset import Dataset
from genmodel.data.selection import ComparisonOptions
from genmodel.numerics.arrays import Floats

MAX_FIELD_VALUE = 1e50  # its square, in standard deviations, stays finite


@dataclass(frozen=True, eq=False)
class RowField:
    """One column of the row."""

    column: str
    feature: str  # the same as `column`, unless the model takes its logarithm
    text: str  # empty if the value is missing, or is a category that no training row has
    encoded: Floats  # one number or a one-hot encoding, with NaN if the value is missing
    categories: tuple[str, ...] | None = None
    is_invalid: bool = False  # if so, `text` is treated as missing

    @property
    def is_missing(self) -> bool:
        return bool(np.isnan(self.encoded).any())


@dataclass(frozen=True, eq=False)
class ExampleRow:
    index: int | None  # in the data set, or None for a blank row
    fields: list[RowField]
    is_edited: bool

    @property
    def point(self) -> Floats:
        return np.concatenate([field.encoded for field in self.fields])


def create_example_row(dataset: Dataset, options: ComparisonOptions, is_binary: bool = False) -> ExampleRow:
    """With `is_binary`, a number must be 0 or 1. Edits of columns that `dataset` lacks are ignored."""
    encoding, edits = dataset.encoding, dict(options.row_edits)
    index = min(options.row_number, len(dataset.labels)) - 1 if options.row_number else None
    point = np.full(len(dataset.features), np.nan) if index is None else dataset.points[index]
    fields = []
    for column, feature, value in zip(encoding.numeric_columns, dataset.features, point.tolist(), strict=False):
        is_log = column in encoding.log_columns
        if column in edits:
            value = _parse_value(edits[column], is_log, is_binary)
        text = edits.get(column, "" if np.isnan(value) else f"{np.exp(value) if is_log else value:.14g}")
        fields.append(RowField(column, feature, text, np.array([value]), is_invalid=bool(text and np.isnan(value))))
    start = len(fields)
    for column, categories in encoding.categories.items():
        encoded = point[start : start + len(categories)]
        if column in edits:
            is_selected = np.array([category == edits[column] for category in categories])
            encoded = is_selected * (1.0 if is_selected.any() else np.nan)
        text = categories[encoded.argmax()] if encoded.max() == 1 else ""
        fields.append(RowField(column, column, text, encoded, categories))
        start += len(categories)
    return ExampleRow(index, fields, is_edited=not edits.keys().isdisjoint(encoding.columns))


def _parse_value(text: str, is_log: bool, is_binary: bool) -> float:
    """Return the feature's value, or NaN if `text` is blank or outside the feature's domain."""
    try:
        value = float(text)
    except ValueError:
        return np.nan
    if not abs(value) <= MAX_FIELD_VALUE or (is_log and value <= 0):
        return np.nan
    value = float(np.log(value)) if is_log else value
    return np.nan if is_binary and value not in (0, 1) else value
