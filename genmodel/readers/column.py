"""A table column, with its numeric and categorical interpretations."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from genmodel.data.formatting import format_list
from genmodel.data.limits import MAX_CLASSES, MAX_NAME_LENGTH
from genmodel.data.selection import DecimalMark, Spellings
from genmodel.errors import InputError
from genmodel.numerics.arrays import Floats, Indices
from genmodel.readers import keywords
from genmodel.readers.class_names import (
    compute_match_key,
    is_case_sensitive,
    is_na_a_class,
    normalize_integer,
    parse_class_name,
    unquote_cell,
)
from genmodel.readers.declarations import UNDECLARED, Declaration

MAX_SPELLINGS = 4 * MAX_CLASSES
MISSING, UNKNOWN = -1, -2


@dataclass(frozen=True, eq=False)
class Categories:
    names: tuple[str, ...]  # in the declared order, or else in order of first appearance
    codes: Indices  # each row's index in `names`, or MISSING
    counts: Indices
    spellings: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    has_heading: bool  # False if `name` was generated
    cells: pa.Array
    numbers: Floats | None  # NaN for a non-numeric cell; None for a non-numeric column
    ambiguous_row: int | None = None  # index of a cell such as 1,234, if the decimal mark is unknown
    spellings: Spellings | None = None
    decimal: DecimalMark | None = None  # inferred from the file or set by the user; None if unknown
    declared_categories: Categories | None = None  # of a points.csv, whose cells are the literal names
    declaration: Declaration = UNDECLARED
    missing_codes: tuple[str, ...] = ()  # the codes for a missing value that occur in `cells`, such as "-999"
    missing_cells: frozenset[str] = frozenset()  # their spellings in `cells`, such as "-999.0"

    def require_categories(self) -> Categories:
        """Return `categories`. Raise `InputError` if the column has more than `MAX_CLASSES` distinct values."""
        if self.categories is None:
            raise InputError(
                "The column “{column}” has more than {limit} different values. Choose another one.",
                column=self.name,
                limit=MAX_CLASSES,
            )
        return self.categories

    def get_category_index(self, value: str) -> int:
        """Return the index of the category that matches `value` in any spelling, or raise `InputError`."""
        names = self.require_categories().names
        index = names.index(value) if value in names else _match_names([value], names)[0]
        if index < 0:
            raise InputError(
                "The column “{column}” has no value “{value}”. Its values are: {values}.",
                column=self.name,
                value=value,
                values=format_list(names),
            )
        return index

    def encode_categories(self, names: Sequence[str]) -> Indices:
        """Return each row's index in `names`, which come from another column, or MISSING or UNKNOWN."""
        if self.declared_categories is not None:
            return _match_declared_categories(self.declared_categories, names)
        encoded = pc.dictionary_encode(self.cells)
        cells = self._clear_missing_cells(encoded.dictionary.to_pylist())
        codes: Indices = np.array(_match_names(cells, names), np.intp)
        if self._has_declared_values:
            declared = set(self.declaration.values or cells)
            for index, (cell, key) in enumerate(zip(cells, self._compute_group_keys(cells), strict=True)):
                if not key:
                    codes[index] = MISSING
                elif codes[index] >= 0 and (name := names[codes[index]]) != cell and name in declared:
                    codes[index] = UNKNOWN  # two declared values never match each other
        return codes[np.asarray(encoded.indices.to_numpy())]

    @cached_property
    def categories(self) -> Categories | None:
        """The column's distinct values, or None if there are more than `MAX_CLASSES`."""
        if self.declared_categories is not None:
            return self.declared_categories
        if len(pc.unique(self.cells[: 4 * MAX_SPELLINGS])) > MAX_SPELLINGS:
            return None
        encoded = pc.dictionary_encode(self.cells)
        if len(encoded.dictionary) > MAX_SPELLINGS:
            return None
        cells, cell_indices = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
        keys = self._compute_group_keys(self._clear_missing_cells(cells))
        present_keys = set(keys)
        groups: dict[str, Counter[str]] = {
            value: Counter() for value in self.declaration.values if value in present_keys
        }
        for cell, key, count in zip(cells, keys, np.bincount(cell_indices).tolist(), strict=True):
            if key:
                groups.setdefault(key, Counter())[unquote_cell(cell)] += count
        if len(groups) > MAX_CLASSES:
            return None
        group_indices = {key: index for index, key in enumerate(groups)}
        names = [group.most_common(1)[0][0] for group in groups.values()]
        if self.spellings != "exact" and not self._has_declared_values:
            names = list(map(normalize_integer, names))
        return Categories(
            names=tuple(name[:MAX_NAME_LENGTH] for name in names),
            codes=np.array([group_indices.get(key, MISSING) for key in keys], np.int8)[cell_indices],
            counts=np.array([group.total() for group in groups.values()], np.intp),
            spellings=tuple(tuple(group) for group in groups.values()),
        )

    @property
    def is_boolean(self) -> bool:
        boolean_values = keywords.TRUE_VALUES | keywords.FALSE_VALUES
        return self.categories is not None and {name.casefold() for name in self.categories.names} <= boolean_values

    @property
    def _has_declared_values(self) -> bool:
        return self.declaration.kind == "categorical" and self.spellings != "merge"

    def _clear_missing_cells(self, cells: list[str]) -> list[str]:
        return ["" if cell in self.missing_cells else cell for cell in cells]

    def _compute_group_keys(self, cells: list[str]) -> list[str]:
        """Return a grouping key for each cell: equal within a category, and empty for a missing value."""
        if self._has_declared_values and (values := set(self.declaration.values)):
            return [cell if cell in values else "" for cell in cells]
        if self.spellings == "exact":
            return [unquote_cell(cell) for cell in cells]
        if self._has_declared_values:
            return ["" if cell in keywords.MISSING_LABELS else cell for cell in cells]
        names = [parse_class_name(cell) for cell in cells if cell not in keywords.MISSING_LABELS]
        is_automatic = self.spellings is None
        compute_key = parse_class_name if is_automatic and is_case_sensitive(names) else compute_match_key
        missing_labels = keywords.MISSING_LABELS
        if is_automatic and is_na_a_class(names):
            missing_labels = missing_labels - {"NA"}
        return ["" if cell in missing_labels else compute_key(cell) for cell in cells]


def _match_declared_categories(categories: Categories, names: Sequence[str]) -> Indices:
    """Each row's index in `names`. Categories that the file declares as distinct never match each other."""
    approximate_indices = _match_names(categories.names, names)
    indices = []
    for name, index in zip(categories.names, approximate_indices, strict=True):
        if name in names:
            indices.append(names.index(name))
        else:
            indices.append(UNKNOWN if index >= 0 and names[index] in categories.names else index)
    codes: Indices = np.array(indices, np.intp)[categories.codes]
    return codes


def _match_names(cells: Sequence[str], names: Sequence[str]) -> list[int]:
    """Return each cell's index in `names`, or MISSING or UNKNOWN. An exact match takes precedence."""
    exact = {name: index for index, name in enumerate(names)}
    normalized = {compute_match_key(name): index for index, name in enumerate(names)}

    def match_cell(cell: str) -> int:
        if (name := unquote_cell(cell)[:MAX_NAME_LENGTH]) in exact:
            return exact[name]
        return MISSING if cell in keywords.MISSING_LABELS else normalized.get(compute_match_key(name), UNKNOWN)

    return list(map(match_cell, cells))
