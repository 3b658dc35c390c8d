"""Infer each column's role: the class, a feature, or the train/test split."""

from itertools import compress

import numpy as np

from genmodel.data.formatting import format_list
from genmodel.data.holdout import ByValue
from genmodel.data.selection import Selection
from genmodel.errors import InputError
from genmodel.exports.formats import CATEGORICAL_SUFFIX, MISSING_HEADING
from genmodel.readers import keywords
from genmodel.readers.column import Column
from genmodel.readers.guess_class import STRONG_RULES, guess_class_column, has_repeated_values
from genmodel.readers.guess_features import guess_numeric_features
from genmodel.readers.points_file import split_posterior_headings
from genmodel.readers.table import Table


def guess_selection(table: Table, label: str | None = None, features: tuple[str, ...] | None = None) -> Selection:
    """Infer a selection of all classes and all numeric features.

    Parameters
    ----------
    table : Table
        The parsed file.
    label : str, optional
        The class column's name or 1-based number. Inferred if None.
    features : tuple of str, optional
        The feature columns' names or 1-based numbers. Inferred if None.

    Returns
    -------
    Selection

    Raises
    ------
    InputError
        If a named column does not exist, or no class column can be inferred.
    """
    given_features = [table.get_column(name) for name in features or ()]
    label_column = table.get_column(label) if label else _find_declared_class(table)
    columns, classes = _strip_prediction_columns(table)
    if classes is not None:  # an exported points.csv
        *inputs, exported_label, exported_split = columns
        label_column = label_column or exported_label
        feature_columns = given_features or [column for column in inputs if column is not label_column]
        class_order = classes if classes and label_column is exported_label else None
        numeric = [
            column for column in feature_columns if column.numbers is not None and table.declared_feature_count is None
        ]
        categorical = _get_names(list(filter(_has_categorical_suffix, numeric)))
        holdout = _discard_empty_split(_infer_split(exported_split))
        return Selection(_get_names(feature_columns), label_column.name, class_order, holdout, words=categorical)

    unassigned = [
        column
        for column in columns
        if column not in given_features and column is not label_column and not _is_annotation_column(column)
    ]
    split = next(filter(None, map(_infer_split, unassigned)), None) or _infer_test_flag(unassigned, label_column)
    unassigned = [column for column in unassigned if column.declaration.role != "ignored"]
    candidates = [column for column in unassigned if split is None or column.name != split.column]
    if not label_column and not guess_class_column(candidates):  # a column named "train" is then not a split
        split, candidates = None, unassigned
    label_column = label_column or guess_class_column(candidates)
    if label_column is None:
        raise InputError(
            "No column looks like a class: a few words or whole numbers that repeat. Add one, or say which it is. "
            "The classes can also be in a label file. The columns are: {columns}.",
            columns=format_list(table.names),
        )
    candidates = [column for column in candidates if column is not label_column]
    feature_columns = given_features or guess_numeric_features(candidates, table)
    return Selection(_get_names(feature_columns), label_column.name, None, _discard_empty_split(split))


def find_unused_categorical_features(table: Table, selection: Selection) -> tuple[str, ...]:
    """Return the unselected categorical columns. Names and free text repeat too little to qualify."""
    used = selection.used_columns
    columns, _ = _strip_prediction_columns(table)
    unused = [column for column in columns if column.numbers is None and column.name not in used]
    return _get_names([column for column in unused if _is_categorical_feature(column) and not _infer_split(column)])


def _is_categorical_feature(column: Column) -> bool:
    if column.declaration.role == "ignored":
        return False
    if column.declaration.kind == "categorical":
        return column.categories is not None and len(column.categories.names) > 1
    return has_repeated_values(column, min_filled_fraction=0.2)


def _find_declared_class(table: Table) -> Column | None:
    return next((column for column in table.columns if column.declaration.role == "class"), None)


def _infer_test_flag(columns: list[Column], label_column: Column | None) -> ByValue | None:
    """Return the split defined by a boolean column named "test" that is mostly false.

    It can also hold a medical test's result, so another column must clearly be the class.
    """
    flag = next(
        (
            column
            for column in columns
            if keywords.normalize_keyword(column.name) in keywords.POSSIBLE_TEST_FLAG_HEADINGS
        ),
        None,
    )
    if flag is None or flag.declaration.role == "feature" or not flag.is_boolean:
        return None
    categories = flag.require_categories()
    is_true = np.array([name.casefold() in keywords.TRUE_VALUES for name in categories.names], bool)
    has_class = label_column or guess_class_column([column for column in columns if column is not flag], STRONG_RULES)
    if not has_class or 2 * categories.counts[is_true].sum() > categories.counts.sum():
        return None
    return ByValue(flag.name, tuple(compress(categories.names, is_true)))


def _get_names(columns: list[Column]) -> tuple[str, ...]:
    return tuple(column.name for column in columns)


def _is_annotation_column(column: Column) -> bool:
    """Return whether `column` has no heading and is mostly empty."""
    return not column.has_heading and column.categories is not None and bool(np.mean(column.categories.codes < 0) > 0.5)


def _strip_prediction_columns(table: Table) -> tuple[list[Column], tuple[str, ...] | None]:
    """Return the columns without exported predictions, and the class order if `table` is a points.csv.

    The order is None for any other file, and empty if a points.csv does not determine it.
    """
    columns = list(table.columns)
    if (feature_count := table.declared_feature_count) is not None:
        declared = columns[feature_count].require_categories().names
        return columns[: feature_count + 2], declared if len(declared) > 1 else ()
    results_start, classes = split_posterior_headings(table.names)
    del columns[results_start:]
    if not (classes and len(columns) > 2 and columns.pop().name.startswith("predicted")):
        return list(table.columns), None
    if columns[-1].name == MISSING_HEADING:
        return columns[:-1], None
    if not _has_points_layout(columns, classes):
        return columns, None
    return columns, tuple(classes) if set(columns[-2].require_categories().names) == set(classes) else ()


def _has_points_layout(columns: list[Column], classes: list[str]) -> bool:
    """Return whether `columns` are features, class and split. A predictions.csv can also end in a split column."""
    if len(columns) < 3:
        return False
    *features, label, split = columns
    has_id_column = len(features) > 2 and any(keywords.ID_NAME.search(column.name) for column in features)
    are_features = (
        all(column.numbers is not None or _has_categorical_suffix(column) for column in features) and not has_id_column
    )
    has_classes = label.categories is not None and not set(label.categories.names).isdisjoint(classes)
    return are_features and has_classes and split.name.startswith("split")


def _has_categorical_suffix(column: Column) -> bool:
    """The suffix remains when a spreadsheet re-saves a points.csv and drops its quoting."""
    return column.name.endswith(CATEGORICAL_SUFFIX)


def _infer_split(column: Column) -> ByValue | None:
    """Return the split defined by a column of "train" and "test" values, or by a boolean one such as "is_train"."""
    heading = keywords.normalize_keyword(column.name)
    if heading in keywords.TRAINING_FLAG_HEADINGS | keywords.TEST_FLAG_HEADINGS and column.is_boolean:
        categories = column.require_categories()
        test_values = keywords.FALSE_VALUES if heading in keywords.TRAINING_FLAG_HEADINGS else keywords.TRUE_VALUES
        counts = {
            name: count
            for name, count in zip(categories.names, categories.counts, strict=True)
            if name.casefold() in test_values
        }
        # If most rows would be held out, "train" probably means the vehicle.
        is_ordinary_feature = heading == "train" and 2 * sum(counts.values()) > categories.counts.sum()
        return None if is_ordinary_feature else ByValue(column.name, tuple(counts))
    if column.numbers is not None or column.categories is None:
        return None
    keys = {name: keywords.normalize_keyword(name) for name in column.categories.names}
    values = set(keys.values())
    if values.isdisjoint(keywords.TRAINING_VALUES) or values - keywords.TRAINING_VALUES - keywords.TEST_VALUES:
        return None
    return ByValue(column.name, tuple(name for name, key in keys.items() if key in keywords.TEST_VALUES))


def is_boolean_column(column: Column) -> bool:
    return column.is_boolean


def _discard_empty_split(split: ByValue | None) -> ByValue | None:
    """Return None for a split with no test values. Its column is still excluded from the features and the class."""
    return split if split and split.values else None
