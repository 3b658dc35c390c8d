"""Infer the class column. `RULES` are tried in order, and the last column to match the first matching rule wins."""

from collections.abc import Callable

from genmodel.readers import keywords
from genmodel.readers.column import Column
from genmodel.readers.guess_features import has_id_name, is_integer_column

# An integer column with more distinct values is a measurement, unless its heading is in `CLASS_HEADINGS`.
MAX_NUMERIC_CLASSES = 12
MIN_ANSWER_COLUMNS = 3

type Rule = Callable[[Column, list[Column]], bool]


def guess_class_column(columns: list[Column], rules: list[Rule] | None = None) -> Column | None:
    if any(column.declaration.kind == "categorical" for column in columns):
        columns = [column for column in columns if column.declaration.kind != "text"]
    columns = [column for column in columns if keywords.normalize_keyword(column.name) not in keywords.COMMENT_HEADINGS]
    return next((column for rule in rules or RULES for column in reversed(columns) if rule(column, columns)), None)


def has_repeated_values(column: Column, min_filled_fraction: float = 0.7) -> bool:
    """Return whether `column` has few distinct values, and at least `min_filled_fraction` of it is not missing."""
    if (categories := column.categories) is None:
        return False
    row_count = len(categories.codes)
    max_category_count = row_count // 2 + 1 if column.numbers is None else min(row_count // 2, MAX_NUMERIC_CLASSES)
    is_filled = bool(categories.counts.sum() >= min_filled_fraction * row_count)
    return is_filled and 2 <= len(categories.names) <= max(2, max_category_count)


def _is_text_categorical(column: Column) -> bool:
    return column.numbers is None and has_repeated_values(column)


def _is_numeric_categorical(column: Column) -> bool:
    is_numeric = column.numbers is not None
    return is_numeric and has_repeated_values(column) and _has_discrete_values(column) and not has_id_name(column)


def _is_categorical(column: Column) -> bool:
    return _is_text_categorical(column) or _is_numeric_categorical(column)


def _has_discrete_values(column: Column) -> bool:
    return column.categories is not None and (is_integer_column(column) or _is_binary(column))


def _is_binary(column: Column) -> bool:
    return column.categories is not None and len(column.categories.names) <= 2


def _is_text_with_class_heading(column: Column, _columns: list[Column]) -> bool:
    return keywords.normalize_keyword(column.name) in keywords.CLASS_HEADINGS and column.numbers is None


def _is_numeric_with_class_heading(column: Column, _columns: list[Column]) -> bool:
    return keywords.normalize_keyword(column.name) in keywords.CLASS_HEADINGS and _has_discrete_values(column)


def _has_likely_class_heading(column: Column, _columns: list[Column]) -> bool:
    return keywords.normalize_keyword(column.name) in keywords.LIKELY_CLASS_HEADINGS and _is_categorical(column)


def _has_default_heading(column: Column, columns: list[Column]) -> bool:
    """A loan's default is the class, unless "y" is, or a binary column is the last of several categorical ones."""
    if column.name.casefold() != "default" or not _is_categorical(column):
        return False
    others = [other for other in columns if other is not column]
    if any(_is_target_y(other, columns) for other in others):
        return False
    return column is columns[-1] or not _is_binary(columns[-1]) or sum(map(_is_categorical, others)) <= 2


def _has_test_heading(column: Column, _columns: list[Column]) -> bool:
    return column.name.casefold() == "test" and _is_categorical(column)


def _is_first_before_answers(column: Column, columns: list[Column]) -> bool:
    """True if `column` is the first and is text, and every other column holds yes/no answers."""
    if not _is_first_and_text(column, columns) or _holds_answers(column):
        return False
    return len(columns) > MIN_ANSWER_COLUMNS and all(map(_holds_answers, columns[1:]))


def _holds_answers(column: Column) -> bool:
    return column.numbers is None and column.is_boolean


def _is_last_and_text(column: Column, columns: list[Column]) -> bool:
    return column is columns[-1] and _is_text_categorical(column)


def _is_target_y(column: Column, columns: list[Column]) -> bool:
    """A column named "y" is the target unless there is also an "x", which makes it a coordinate."""
    is_y = column.name.casefold() == "y" and not any(other.name.casefold() == "x" for other in columns)
    return is_y and _is_categorical(column)


def _is_last_and_binary(column: Column, columns: list[Column]) -> bool:
    return column is columns[-1] and _is_numeric_categorical(column) and _is_binary(column)


def _is_last_and_only_binary(column: Column, columns: list[Column]) -> bool:
    other_numeric = (other for other in columns[:-1] if other.numbers is not None)
    return _is_last_and_binary(column, columns) and not any(map(_is_binary, other_numeric))


def _is_first_and_text(column: Column, columns: list[Column]) -> bool:
    return column is columns[0] and _is_text_categorical(column)


def _is_first_and_text_in_numeric_table(column: Column, columns: list[Column]) -> bool:
    return _is_first_and_text(column, columns) and sum(map(_is_text_categorical, columns)) <= 2


def _is_first_and_only_binary(column: Column, columns: list[Column]) -> bool:
    return column is columns[0] and _is_binary(column) and list(filter(_is_categorical, columns)) == [column]


def _is_text_at_any_index(column: Column, _columns: list[Column]) -> bool:
    return _is_text_categorical(column)


def _is_numeric_at_either_end(column: Column, columns: list[Column]) -> bool:
    return (column is columns[-1] or (column is columns[0] and _is_binary(column))) and _is_numeric_categorical(column)


def _is_numeric_at_any_index(column: Column, _columns: list[Column]) -> bool:
    return _is_numeric_categorical(column)


STRONG_RULES: list[Rule] = [
    _is_text_with_class_heading,
    _is_numeric_with_class_heading,
    _has_likely_class_heading,
    _has_default_heading,
    _is_first_before_answers,
    _is_last_and_text,
    _is_last_and_only_binary,
    _is_target_y,
    _is_first_and_text_in_numeric_table,
    _is_first_and_only_binary,
]
RULES: list[Rule] = [
    *STRONG_RULES,
    _has_test_heading,
    _is_last_and_binary,
    _is_first_and_text,
    _is_text_at_any_index,
    _is_numeric_at_either_end,
    _is_numeric_at_any_index,
]
