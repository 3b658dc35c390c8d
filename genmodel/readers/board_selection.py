"""Restrict a selection to the features and classes that the board can display."""

import numpy as np
from msgspec.structs import replace

from genmodel.data.limits import MAX_BOARD_CLASSES
from genmodel.data.selection import Selection
from genmodel.errors import InputError
from genmodel.readers.table import Table


def get_ordered_classes(table: Table, selection: Selection) -> tuple[str, ...]:
    """Return the selected classes or, by default, all classes: the two largest first if they exceed the board limit."""
    if selection.classes:
        return selection.classes
    categories = table.get_column(selection.label).require_categories()
    exceeds_limit = len(categories.names) > MAX_BOARD_CLASSES
    largest = sorted(np.argsort(-categories.counts, kind="stable")[:2]) if exceeds_limit else []
    return tuple(dict.fromkeys([*(categories.names[k] for k in largest), *categories.names]))


def get_board_classes(table: Table, selection: Selection) -> tuple[str, ...]:
    """Return the ordered classes, or only the first two if there are more than `MAX_BOARD_CLASSES`."""
    classes = get_ordered_classes(table, selection)
    return classes if len(classes) <= MAX_BOARD_CLASSES else classes[:2]


def get_feature_pair(table: Table, selection: Selection, preferred: tuple[str, ...] = ()) -> tuple[str, ...]:
    """Return up to two numeric features of `selection`, with those in `preferred` first."""
    numeric = [
        name
        for name in selection.features
        if table.get_column(name).numbers is not None and name not in selection.words
    ]
    return tuple(dict.fromkeys([*(name for name in preferred if name in numeric), *numeric]))[:2]


def restrict_to_board(table: Table, selection: Selection, preferred: tuple[str, ...] = ()) -> Selection:
    """Restrict `selection` to a feature pair and the board's classes. Raise `InputError` if no feature is numeric."""
    pair, classes = get_feature_pair(table, selection, preferred), get_board_classes(table, selection)
    if not pair:
        raise InputError(
            "The board needs a numeric feature besides the class column. The All features page can fit this table."
        )
    has_one_class = len(table.get_column(selection.label).require_categories().names) < 2
    logs = tuple(name for name in selection.logs if name in pair)
    return replace(selection, features=pair, classes=None if has_one_class else classes, logs=logs, words=())
