"""Use a second file as the test set, or for prediction. Its columns are matched to the first file's by name."""

from dataclasses import replace

import numpy as np
import pyarrow.compute as pc
from msgspec import structs

from genmodel.data.dataset import INCOMPLETE_NOTE_ID, Dataset, IncompleteRows
from genmodel.data.formatting import format_list
from genmodel.data.notes import Note, SkippedRow, create_note
from genmodel.data.selection import ReadOptions, Selection
from genmodel.errors import InputError
from genmodel.numerics.arrays import Indices, Mask
from genmodel.readers.column import MISSING, UNKNOWN, Column
from genmodel.readers.features import build_feature_matrix, find_missing_values, find_numeric_errors
from genmodel.readers.number_parsing import parse_numbers
from genmodel.readers.skipped_rows import (
    RowErrors,
    collect_incomplete_rows,
    collect_skipped_rows,
    report_incomplete_test_rows,
)
from genmodel.readers.table import Table, apply_training_codes
from genmodel.readers.training_schema import TrainingSchema


def add_training_schema(options: ReadOptions, first: Table) -> TrainingSchema:
    """Return the options to read a second file with, so that its header is recognised by the names in `first`."""
    text_categories = [column.categories for column in first.columns if column.numbers is None]
    values = {name for categories in text_categories if categories is not None for name in categories.names}
    return TrainingSchema.from_options(options, [column.name for column in first.columns if column.has_heading], values)


def align_columns(second: Table, first: Table, dataset: Dataset) -> Table:
    """Match the columns of `second` to `first`. Raise `InputError` if a feature is missing or no longer numeric."""
    if not second.header_line:
        second = _name_columns_by_position(second, first, dataset.label_name)
    if missing := [name for name in dataset.encoding.columns if second.find_column(name) is None]:
        raise InputError(
            "The test file lacks these columns of the training file: {missing}. Its own columns are: {columns}.",
            missing=format_list(missing),
            columns=format_list(second.names),
        )
    for name in dataset.encoding.numeric_columns:
        if second.get_column(name).numbers is None:
            raise InputError(
                "The column “{column}” holds numbers in the training file, but not in the test file.", column=name
            )
    comma_columns = {
        second.get_column(name) for name in dataset.encoding.numeric_columns if first.get_column(name).decimal == ","
    }
    columns = (_flag_ambiguous_points(column) if column in comma_columns else column for column in second.columns)
    return apply_training_codes(replace(second, columns=tuple(columns)), first)


def _flag_ambiguous_points(column: Column) -> Column:
    """Flag a cell such as 45.000 as ambiguous. Called where the first file's column has decimal commas."""
    parsed = parse_numbers(column.cells) if column.decimal is None else None
    if parsed is None or not len(parsed.ambiguous_rows["."]):
        return column
    return replace(column, ambiguous_row=int(parsed.ambiguous_rows["."][0]))


def _name_columns_by_position(second: Table, first: Table, label: str) -> Table:
    """Copy the column names of `first` to `second`, which has no header and may lack the `label` column."""
    names = first.names if len(second.columns) == len(first.columns) else [n for n in first.names if n != label]
    if len(names) != len(second.columns):
        raise InputError(
            "The test file has no header and {count} columns, but the training file has {wanted}. Give both the "
            "same header.",
            count=len(second.columns),
            wanted=len(first.columns),
        )
    columns = {name: replace(column, name=name) for column, name in zip(second.columns, names, strict=True)}
    if (
        label in columns
        and (columns[label].encode_categories(first.get_column(label).require_categories().names) == UNKNOWN).mean()
        > 0.5
    ):
        raise InputError(
            "The test file has no header, and its columns do not line up with those of the training file. Give it "
            "a header."
        )
    return replace(second, columns=tuple(columns.values()), notes=(*second.notes, create_note("matched-by-place")))


def replace_test_set(dataset: Dataset, selection: Selection, first: Table, second: Table) -> Dataset:
    """Replace the test set of `dataset` with the labelled rows, if any, of `second`, a result of `align_columns`."""
    label = second.find_column(dataset.label_name)
    labels = np.full(len(second.line_numbers), MISSING)
    notes = [
        *dataset.notes,
        *(second_note for second_note in second.notes if second_note not in dataset.notes),
        *_report_unseen_categories(dataset, second),
        *_report_disjoint_ranges(dataset, first, second),
    ]
    errors = find_numeric_errors(second, dataset.encoding)
    is_unknown = np.zeros(len(labels), bool)
    if label is not None:
        labels, is_unknown = _encode_labels(label, dataset, selection, first)
        errors.append(RowErrors(label, is_unknown, "untrained-class"))
    if label is not None and is_unknown.any():
        notes.append(create_note("second-other-classes", classes=_format_examples(label, is_unknown)))
    elif (labels == MISSING).all():
        notes.append(create_note("second-unlabelled", column=dataset.label_name))
    if unselected_count := np.count_nonzero((labels == UNKNOWN) & ~is_unknown):
        notes.append(create_note("second-unchosen", count=f"{unselected_count:,}"))

    is_invalid, skipped = collect_skipped_rows(second, errors, np.ones(len(labels), bool))
    rows = np.flatnonzero((labels >= 0) & ~is_invalid)
    incomplete = collect_incomplete_rows(
        second, find_missing_values(second, dataset.encoding), ~is_invalid & (labels != UNKNOWN)
    )
    incomplete = incomplete._replace(listed=_mark_second_file(incomplete.listed))
    if not len(rows):  # the first file's test set stays
        first_listed, first_total = dataset.incomplete_test_rows
        incomplete = IncompleteRows(first_listed + incomplete.listed, first_total + incomplete.total)
    notes = [*(note for note in notes if note.id != INCOMPLETE_NOTE_ID), *report_incomplete_test_rows(incomplete)]
    if len(rows):
        if dataset.held_out.any():
            notes.append(create_note("holdout-unused", count=f"{dataset.held_out.sum():,}"))
        points, training_labels = dataset.get_split(held_out=False)
        dataset = replace(
            dataset,
            points=np.concatenate([points, build_feature_matrix(second, dataset.encoding, rows)]),
            labels=np.concatenate([training_labels, labels[rows]]),
            held_out=np.arange(len(points) + len(rows)) >= len(points),
        )
    return replace(
        dataset,
        skipped=(*dataset.skipped, *_mark_second_file(skipped)),
        n_skipped=dataset.n_skipped + int(is_invalid.sum()) + len(second.rejected_rows),
        notes=tuple(notes),
        incomplete_test_rows=incomplete,
    )


def _mark_second_file(rows: tuple[SkippedRow, ...]) -> tuple[SkippedRow, ...]:
    return tuple(structs.replace(row, in_second_file=True) for row in rows)


def _encode_labels(label: Column, dataset: Dataset, selection: Selection, first: Table) -> tuple[Indices, Mask]:
    """Return each row's class index (negative if it has none), and a mask of rows whose class is not in `first`."""
    names = first.get_column(dataset.label_name).require_categories().names
    codes = label.encode_categories(names)
    is_one_vs_rest = len(selection.classes or ()) == 1
    fallback_index = 1 if is_one_vs_rest else UNKNOWN
    class_indices = np.array(
        [dataset.classes.index(name) if name in dataset.classes else fallback_index for name in names]
    )
    return np.where(codes >= 0, class_indices[codes.clip(0)], codes), codes == UNKNOWN


def _report_unseen_categories(dataset: Dataset, second: Table) -> list[Note]:
    notes = []
    for name, values in dataset.encoding.categories.items():
        column = second.get_column(name)
        if (is_unseen := column.encode_categories(values) == UNKNOWN).any():
            notes.append(create_note("second-new-words", column=name, words=_format_examples(column, is_unseen)))
    return notes


def _report_disjoint_ranges(dataset: Dataset, first: Table, second: Table) -> list[Note]:
    """Report the features whose ranges in the two files are disjoint, which suggests different units."""
    disjoint = []
    for name in dataset.encoding.numeric_columns:
        columns = (table.get_numbers(table.get_column(name)) for table in (first, second))
        training, test = (values[~np.isnan(values)] for values in columns)
        if len(test) >= 5 and (test.min() > training.max() or test.max() < training.min()):
            disjoint.append(name)
    return [create_note("second-other-range", columns=format_list(disjoint))] if disjoint else []


def _format_examples(column: Column, rows: Mask) -> str:
    return format_list([f"“{cell[:40]}”" for cell in pc.unique(column.cells.filter(rows))[:1000].to_pylist()], 5)
