"""Build a `Dataset` from a table and a selection of columns, classes and test rows."""

from dataclasses import replace

import numpy as np

from genmodel.data.dataset import Dataset
from genmodel.data.encoding import FeatureEncoding
from genmodel.data.formatting import format_list
from genmodel.data.holdout import ByShare, ByThreshold, ByValue, Holdout, sample_stratified_holdout
from genmodel.data.limits import MAX_COVARIANCE_CELLS
from genmodel.data.notes import Note, SkippedRow, create_note
from genmodel.data.selection import Selection
from genmodel.errors import InputError
from genmodel.i18n import tr
from genmodel.numerics.arrays import Indices, Mask
from genmodel.readers.column import MISSING, Categories, Column
from genmodel.readers.features import build_feature_matrix, find_missing_values, find_numeric_errors, list_categories
from genmodel.readers.guess import find_unused_categorical_features, is_boolean_column
from genmodel.readers.skipped_rows import (
    RowErrors,
    collect_incomplete_rows,
    collect_skipped_rows,
    combine_rows,
    find_summary_rows,
    report_incomplete_test_rows,
)
from genmodel.readers.table import Table


def build_dataset(table: Table, selection: Selection, train_on_incomplete: bool = False) -> Dataset:
    """Encode the selected rows and columns of `table`.

    Parameters
    ----------
    table : Table
        The parsed file.
    selection : Selection
        The class column, features, classes and train/test split.
    train_on_incomplete : bool
        Keep the training rows that have a missing feature, which only naive Bayes can fit. Test rows are always kept.

    Returns
    -------
    Dataset
        Invalid rows are omitted, and listed in its `skipped`.

    Raises
    ------
    InputError
        If `selection` does not match `table`, or leaves fewer than two classes with training rows.
    """
    label = table.get_column(selection.label)
    coding, categories = _create_coding(table, selection), label.require_categories()
    classes, class_indices = _resolve_classes(label, selection.classes)
    labels = class_indices[categories.codes]
    is_selected = (labels >= 0) | (categories.codes == MISSING)
    held_out, split_errors = _compute_test_mask(table, selection.holdout, categories)
    errors = [RowErrors(label, categories.codes == MISSING, "no-class"), *find_numeric_errors(table, coding)]
    if table.declared_feature_count is None:
        numeric_columns = [table.get_numbers(table.get_column(name)) for name in coding.numeric_columns]
        errors.append(RowErrors(label, find_summary_rows(categories, numeric_columns), "summary"))
    errors += split_errors
    _validate_logarithms(table, errors, labels >= 0)
    missing_numbers = find_missing_values(table, replace(coding, categories={}))
    is_blank = _find_blank_rows(table, coding, missing_numbers)
    must_be_complete = ~held_out & is_blank if train_on_incomplete else ~held_out
    gaps = [error._replace(rows=error.rows & must_be_complete) for error in missing_numbers]
    is_invalid, skipped = collect_skipped_rows(table, [*errors, *gaps], is_selected)

    training_counts = np.bincount(labels[is_selected & ~is_invalid & ~held_out], minlength=len(classes))
    has_all_classes = len(selection.classes or categories.names) == len(categories.names)
    if has_all_classes and not training_counts.all() and np.count_nonzero(training_counts) >= 2:
        # Drop classes with no training rows, such as a footnote or a rare class that is entirely in the test set.
        untrained = RowErrors(label, training_counts[labels] == 0, "untrained-class")
        is_invalid, skipped = collect_skipped_rows(table, [*errors, *gaps, untrained], is_selected)
        errors.append(untrained)
        kept = np.flatnonzero(training_counts)
        classes = tuple(classes[k] for k in kept)
        labels, training_counts = np.searchsorted(kept, labels), training_counts[kept]
    _validate_classes(classes, training_counts, label.name, skipped)

    rows = np.flatnonzero(is_selected & ~is_invalid)
    gap_rows = np.flatnonzero(is_invalid & ~is_blank & ~combine_rows(errors, len(labels)))
    training_rows = np.sort(np.concatenate([rows[~held_out[rows]], gap_rows]))
    coding = replace(
        coding,
        categories={name: list_categories(table.get_column(name), training_rows) for name in coding.categories},
    )
    if len(classes) * len(coding.features) ** 2 > MAX_COVARIANCE_CELLS:
        raise InputError(
            "{classes} classes with {features} features are too many. Choose fewer of either.",
            classes=len(classes),
            features=len(coding.features),
        )
    missing = find_missing_values(table, coding) if held_out.any() else missing_numbers
    incomplete_test_rows = collect_incomplete_rows(table, missing, is_selected & ~is_invalid & held_out)
    notes = _collect_notes(table, selection, categories, unselected_count=int((~is_selected).sum()))
    return Dataset(
        features=coding.features,
        classes=classes,
        points=build_feature_matrix(table, coding, rows),
        labels=labels[rows],
        held_out=held_out[rows],
        label_name=label.name,
        skipped=skipped,
        n_skipped=int(is_invalid.sum()) + len(table.rejected_rows),
        notes=(*notes, *report_incomplete_test_rows(incomplete_test_rows)),
        encoding=coding,
        incomplete_test_rows=incomplete_test_rows,
        incomplete_training_rows=collect_incomplete_rows(table, missing, is_selected & ~is_invalid & ~held_out),
        skipped_incomplete=(build_feature_matrix(table, coding, gap_rows), labels[gap_rows]) if len(gap_rows) else None,
    )


def _find_blank_rows(table: Table, coding: FeatureEncoding, missing_numbers: list[RowErrors]) -> Mask:
    """Return a mask of the rows that lack every feature, such as a footnote. No model trains on them."""
    if not missing_numbers or len(missing_numbers) < len(coding.numeric_columns):
        return np.zeros(len(table.line_numbers), bool)
    masks = [table.get_column(name).require_categories().codes == MISSING for name in coding.categories]
    is_blank: Mask = np.all([*masks, *(error.rows for error in missing_numbers)], axis=0)
    return is_blank


def _resolve_classes(label: Column, selected: tuple[str, ...] | None) -> tuple[tuple[str, ...], Indices]:
    """Return the class names, and a lookup array from category code to class index, or −1 if not selected.

    The array ends in an extra −1, which the code MISSING indexes. One name in `selected` means one-vs-rest.
    """
    category_names = label.require_categories().names
    category_indices = (
        [label.get_category_index(name) for name in selected] if selected else list(range(len(category_names)))
    )
    if len(set(category_indices)) < len(category_indices):
        raise InputError("A class is chosen twice. Choose different classes.")
    names = tuple(category_names[index] for index in category_indices)
    class_indices = np.full(len(category_names) + 1, -1)
    if selected and len(selected) == 1:
        names = (names[0], tr("not {name}", name=names[0]))
        class_indices[:-1] = 1
    class_indices[category_indices] = range(len(category_indices))
    return names, class_indices


def _create_coding(table: Table, selection: Selection) -> FeatureEncoding:
    """Validate the features. Categorical values are left empty until the training rows are known."""
    features = [table.get_column(name) for name in selection.features]
    if not features and find_unused_categorical_features(table, selection):
        raise InputError("There is no numeric column to use as a feature. Use the categorical features instead.")
    if not features:
        raise InputError("There is no column to use as a feature. Choose one, or add one to the table.")
    if table.get_column(selection.label) in features or len(set(features)) < len(features):
        raise InputError("A column is used twice. Choose different columns for the class and for each feature.")
    forced_categorical = {table.get_column(name) for name in selection.words}
    numbers = tuple(
        column.name for column in features if column.numbers is not None and column not in forced_categorical
    )
    logs = tuple(table.get_column(name).name for name in selection.logs)
    for name in logs:
        if name not in numbers:
            raise InputError("The column “{column}” is not a numeric feature, so it has no logarithm.", column=name)
    return FeatureEncoding(numbers, logs, {column.name: () for column in features if column.name not in numbers})


def _compute_test_mask(table: Table, holdout: Holdout | None, categories: Categories) -> tuple[Mask, list[RowErrors]]:
    """Return the mask of test rows, and the errors for rows that have no value in the split column."""
    if holdout is None:
        return np.zeros(len(categories.codes), bool), []
    if isinstance(holdout, ByShare):
        # Sample from all rows, so that the split does not depend on the selected features or classes.
        return sample_stratified_holdout(categories.codes, holdout), []
    column = table.get_column(holdout.column)
    if isinstance(holdout, ByThreshold):
        values = table.get_numbers(column)
        return values >= holdout.limit, [RowErrors(column, np.isnan(values), "no-split")]
    codes = column.require_categories().codes
    test_codes = [column.get_category_index(name) for name in holdout.values]
    return np.isin(codes, test_codes), [RowErrors(column, codes < 0, "no-split")]


def _collect_notes(
    table: Table, selection: Selection, categories: Categories, unselected_count: int
) -> tuple[Note, ...]:
    notes = list(table.notes)
    merged = [names for names in categories.spellings if len(names) > 1]
    notes += [create_note("spellings", spellings=format_list([f"“{name}”" for name in names])) for names in merged]
    if "NA" in categories.names:
        notes.append(create_note("na-is-a-class"))
    if unselected_count:
        notes.append(create_note("other-classes", count=f"{unselected_count:,}"))
    split = selection.holdout
    if isinstance(split, ByValue) and is_boolean_column(table.get_column(split.column)):
        notes.append(create_note("yes-or-no-split", column=split.column, values=format_list(split.values)))
    used = selection.used_columns
    if unused := [name for name in table.names if name not in used]:
        notes.append(create_note("unused-columns", columns=format_list(unused, 12)))
    return tuple(notes)


def _validate_logarithms(table: Table, errors: list[RowErrors], is_selected: Mask) -> None:
    """Raise `InputError` for a non-positive value under a logarithm.

    Skipping those rows would bias the fit, because the smallest values are rarely spread evenly over the classes.
    """
    for column, rows, note_id in errors:
        if note_id == "no-logarithm" and (rows & is_selected).any():
            row = int(np.argmax(rows & is_selected))
            raise InputError(
                "The column “{column}” has “{cell}” on line {line}, and only a number above 0 has a logarithm.",
                column=column.name,
                cell=column.cells[row].as_py(),
                line=table.line_numbers[row],
            )


def _validate_classes(
    classes: tuple[str, ...], training_counts: Indices, label: str, skipped: tuple[SkippedRow, ...]
) -> None:
    cause = ""
    if skipped:
        cause = " " + tr("Line {line} was skipped: {why}", line=skipped[0].line, why=skipped[0].why.message)
    if not classes:
        raise InputError("No row can be used.{cause}", cause=cause)
    if len(classes) < 2:
        raise InputError(
            "The column “{column}” has only one class, “{name}”. Add rows of a second class.{cause}",
            column=label,
            name=classes[0],
            cause=cause,
        )
    if not training_counts.all():
        raise InputError(
            "The class “{name}” has no rows to train on. Make the test set smaller, or choose other classes.{cause}",
            name=classes[int(training_counts.argmin())],
            cause=cause,
        )
