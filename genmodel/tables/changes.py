"""Apply a form control's `Change` to the table choices."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

import msgspec
import numpy as np
from msgspec.structs import replace

from genmodel.data.holdout import ByShare, ByThreshold, ByValue, Holdout
from genmodel.data.limits import MAX_BOARD_CLASSES
from genmodel.data.selection import ComparisonOptions, ReadOptions, Selection, TableChoices
from genmodel.errors import InputError
from genmodel.readers.board_selection import get_board_classes, get_feature_pair
from genmodel.readers.column import Column
from genmodel.readers.guess import find_unused_categorical_features, guess_selection
from genmodel.readers.table import Table
from genmodel.tables.comparison_options import set_comparison_option
from genmodel.tables.default_choices import apply_categorical_defaults, infer_choices
from genmodel.tables.pipeline import TablePipeline
from genmodel.tables.protocol import Change, Page
from genmodel.tables.threshold import reset_stale_threshold, set_threshold

ONE_VS_REST = ""  # the second class's value for one-vs-rest
DETECT_CODES = "\n"  # the value that resets the missing-value codes; a text field cannot contain it
DEFAULT_TEST_FRACTION = 0.3
ATTACHMENT_FIELDS = ("second", "labels", "test_labels")  # of `TableChoices`


def apply_change(pipeline: TablePipeline, change: Change, page: Page) -> TableChoices:
    """Return the updated choices, or `pipeline.choices` if `change` is stale or its value is out of range."""
    with suppress(ValueError, msgspec.ValidationError):
        choices = msgspec.convert(
            msgspec.to_builtins(_dispatch_change(pipeline, change, page)), TableChoices, strict=False
        )
        return reset_stale_threshold(pipeline, choices)
    return pipeline.choices


def _dispatch_change(pipeline: TablePipeline, change: Change, page: Page) -> TableChoices:
    choices = pipeline.choices
    if change.name in ReadOptions.__struct_fields__:
        return _set_read_option(pipeline, change)
    if change.name == "threshold":
        return set_threshold(pipeline, change)
    if change.name in ComparisonOptions.__struct_fields__:
        return replace(choices, comparing=set_comparison_option(choices.comparing, change))
    if change.name == "label":
        return _set_label(pipeline, change.value)
    if change.name == "infer-selection":
        return infer_choices(pipeline)
    if change.name in ("across", "up"):
        return _set_axis(pipeline, change)
    if change.name not in SELECTION_HANDLERS:
        return choices
    table, selection = pipeline.parsed_training_file.table, pipeline.selection
    if page == "board" and change.name in ("first", "second", "class"):  # start from the displayed classes
        selection = replace(selection, classes=get_board_classes(table, selection))
        if change.name == "class" and change.value and len(selection.classes or ()) == MAX_BOARD_CLASSES:
            return choices
    return replace(choices, selection=SELECTION_HANDLERS[change.name](table, selection, change))


def _set_read_option(pipeline: TablePipeline, change: Change) -> TableChoices:
    choices = pipeline.choices
    field = change.key if change.key in ATTACHMENT_FIELDS else "file"
    if (file := getattr(choices, field)) is None:
        return choices
    value = _parse_missing_codes(change.value) if change.name == "missing" else change.value or None
    options = replace(file.options, **{change.name: value})
    if change.name == "sheet":
        options = replace(options, header=None)
    file = replace(file, options=msgspec.convert(msgspec.to_builtins(options), ReadOptions, strict=False))
    choices = replace(choices, **{field: file})
    if field in ("second", "test_labels"):
        return choices
    if choices.selection and change.name == "spellings":
        choices = replace(choices, selection=replace(choices.selection, classes=None))
    updated = pipeline.replace_choices(choices)
    if not _is_selection_valid(updated):
        updated = updated.replace_choices(replace(choices, selection=None, pair=()))
    return infer_choices(updated)


def _parse_missing_codes(text: str) -> tuple[str, ...] | None:
    """Return the codes in `text`, which has none if it is empty, or None if it is `DETECT_CODES`."""
    if text == DETECT_CODES:
        return None
    codes = (code.strip().replace("−", "-") for code in re.split("[;；]", text))
    return tuple(dict.fromkeys(filter(None, codes)))


def _is_selection_valid(pipeline: TablePipeline) -> bool:
    """Return False if the stored selection names a column or a class that the re-parsed table lacks."""
    table, selection = pipeline.parsed_training_file.result, pipeline.choices.selection
    if selection is None or isinstance(table, InputError):
        return True
    names = {*selection.features, selection.label, getattr(selection.holdout, "column", selection.label)}
    categories = table.get_column(selection.label).categories if names <= set(table.names) else None
    return categories is not None and set(selection.classes or ()) <= set(categories.names)


def _set_label(pipeline: TablePipeline, label: str) -> TableChoices:
    table = pipeline.parsed_training_file.table
    guessed = guess_selection(table, label)
    try:
        previous = pipeline.selection
    except InputError:
        return apply_categorical_defaults(pipeline, guessed) or replace(pipeline.choices, selection=guessed)
    features = {*previous.features, *(name for name in guessed.features if name == previous.label)} - {label}
    holdout = None if getattr(previous.holdout, "column", None) == label else previous.holdout
    selection = _set_features(table, replace(previous, label=label, classes=None, holdout=holdout), features)
    return replace(pipeline.choices, selection=selection)


def _set_features(table: Table, selection: Selection, features: set[str]) -> Selection:
    return replace(
        selection,
        features=tuple(name for name in table.names if name in features),
        logs=tuple(name for name in selection.logs if name in features),
        words=tuple(name for name in selection.words if name in features),
    )


def _set_axis(pipeline: TablePipeline, change: Change) -> TableChoices:
    table, selection = pipeline.parsed_training_file.table, pipeline.selection
    name = table.get_column(change.value).name
    pair = _swap_into_position(
        name, int(change.name == "up"), get_feature_pair(table, selection, pipeline.choices.pair)
    )
    selection = replace(selection, words=tuple(other for other in selection.words if other != name))
    return replace(pipeline.choices, selection=_set_features(table, selection, {*selection.features, name}), pair=pair)


def _swap_into_position(name: str, index: int, names: tuple[str, ...]) -> tuple[str, ...]:
    """Return `names` with `name` at `index`. If it is already present, swap it with the name at `index`."""
    result = list(names)
    if name in names and index < len(names):
        result[names.index(name)] = names[index]
    result[index : index + 1] = [name]
    return tuple(dict.fromkeys(result))


def _set_column_role(table: Table, selection: Selection, change: Change) -> Selection:
    column, role = table.get_column(change.key), change.value
    selection = _set_features(table, selection, set(selection.features) - {column.name})
    if role == "log":
        selection = replace(selection, logs=(*selection.logs, column.name))
    if role == "words" and column.numbers is not None:
        selection = replace(selection, words=(*selection.words, column.name))
    return selection if role == "unused" else _set_features(table, selection, {*selection.features, column.name})


def _apply_feature_shortcut(table: Table, selection: Selection, change: Change) -> Selection:
    if change.value == "words":
        categorical = find_unused_categorical_features(table, selection)
        return _set_features(table, selection, {*selection.features, *categorical})
    guessed = guess_selection(table, selection.label).features if change.value else ()
    return _set_features(table, selection, {name for name in guessed if table.get_column(name).numbers is not None})


def _set_leading_class(_table: Table, selection: Selection, change: Change) -> Selection:
    classes = selection.classes or ()
    if change.value == ONE_VS_REST:
        return replace(selection, classes=classes[:1])
    return replace(selection, classes=_swap_into_position(change.value, int(change.name == "second"), classes))


def _toggle_class(_table: Table, selection: Selection, change: Change) -> Selection:
    others = tuple(name for name in selection.classes or () if name != change.key)
    return replace(selection, classes=(*others, change.key) if change.value else others)


def _apply_class_shortcut(table: Table, selection: Selection, change: Change) -> Selection:
    all_names = table.get_column(selection.label).require_categories().names if change.value else ()
    return replace(selection, classes=tuple(dict.fromkeys([*(selection.classes or ())[:2], *all_names])))


def iter_split_columns(table: Table, selection: Selection, kind: str) -> Iterator[Column]:
    """Yield the columns that can define a split of this `kind`. Lazy, because categorising a wide table is slow."""
    others = [column for column in table.columns if column.name != selection.label]
    if kind == "threshold":
        return (column for column in others if column.numbers is not None)
    return (column for column in others if column.categories and len(column.categories.names) > 1)


def _set_holdout_kind(table: Table, selection: Selection, change: Change) -> Selection:
    kind, holdout = change.value, None
    if kind == "share":
        return replace(selection, holdout=ByShare(DEFAULT_TEST_FRACTION))
    if kind and (columns := list(iter_split_columns(table, selection, kind))):
        unused = [column for column in columns if column.name not in selection.features]
        holdout = _create_column_holdout((unused or columns)[0], kind == "threshold")
    return replace(selection, holdout=holdout)


def _set_test_fraction(_table: Table, selection: Selection, change: Change) -> Selection:
    fraction = float(change.value)
    seed = selection.holdout.seed if isinstance(selection.holdout, ByShare) else 0
    return replace(selection, holdout=ByShare(fraction, seed) if fraction else None)


def _create_column_holdout(column: Column, by_threshold: bool) -> Holdout:
    if by_threshold and column.numbers is not None and not np.isnan(column.numbers).all():
        threshold = np.quantile(column.numbers[~np.isnan(column.numbers)], 1 - DEFAULT_TEST_FRACTION, method="lower")
        return ByThreshold(column.name, float(threshold))
    return ByValue(column.name, column.require_categories().names[-1:])


def _set_holdout_parameter(table: Table, selection: Selection, change: Change) -> Selection:
    holdout, name = selection.holdout, change.name
    if name == "split-column":
        holdout = _create_column_holdout(table.get_column(change.value), isinstance(holdout, ByThreshold))
    elif name == "percent" and isinstance(holdout, ByShare):
        holdout = replace(holdout, share=float(change.value) / 100)
    elif name == "seed" and isinstance(holdout, ByShare):
        holdout = replace(holdout, seed=int(change.value))
    elif name == "limit" and isinstance(holdout, ByThreshold):
        holdout = replace(holdout, limit=float(change.value))
    elif name == "held" and isinstance(holdout, ByValue):
        others = tuple(value for value in holdout.values if value != change.key)
        holdout = replace(holdout, values=(*others, change.key) if change.value else others)
    return replace(selection, holdout=holdout)


SELECTION_HANDLERS: dict[str, Callable[[Table, Selection, Change], Selection]] = {
    "role": _set_column_role,
    "features": _apply_feature_shortcut,
    "first": _set_leading_class,
    "second": _set_leading_class,
    "class": _toggle_class,
    "classes": _apply_class_shortcut,
    "holdout": _set_holdout_kind,
    "test-fraction": _set_test_fraction,
    **dict.fromkeys(["split-column", "percent", "seed", "limit", "held"], _set_holdout_parameter),
}
