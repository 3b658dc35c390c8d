"""Parse formatted numbers: 1,5 and 1,234.5, −3 and (3), 12% and $4, or a unit that a column shares, as in 7 cm."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from genmodel.data.selection import DecimalMark
from genmodel.numerics.arrays import Floats, Indices, Mask, create_subsample_slice

_PLAIN = r"^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$"
_COMMA_DECIMAL = r"^[+-]?((\d{1,3}(\.\d{3})+|\d*),\d+([eE][+-]?\d+)?|[1-9]\d{0,2}(\.\d{3}){2,})$"
_COMMA_GROUPED = r"^[+-]?[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?$"
_AMBIGUOUS = r"^[+-]?[1-9]\d{0,2}[.,]\d{3}$"
_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩]|CHF|EUR|USD|GBP)"
_REWRITES = [
    (r"[−–‒]", "-"),
    (r"^'(.*)'$", r"\1"),  # '3'
    (rf"""^["']\s*|\s*"$|\s*(?:{_CURRENCY}|%)\s*""", ""),  # '3, $4 and 12%
    (r"(\d)[dD]([+-]\d)", r"\1e\2"),  # Fortran's 1D+03
    (r"^\((.+)\)$", r"-\1"),  # accounting notation: (3)
    (r"^([\d.,]+)-$", r"-\1"),  # 3-
    (r"^([+-])\s+", r"\1"),  # - 3
    (r"[ '’](\d{3})\b", r"\1"),  # 1 234 and 1'234
    (r"(\d)\s*[x×*]\s*10(?:\^|([+-]))([+-]?\d+)$", r"\1e\2\3"),  # 3×10^2
]
_FORMATTED_NUMBER = re.compile(
    rf"""["'(]?[-+−–‒]?{_CURRENCY}? *[-(]?[.,]?\d(?:[\d.,'’]| \d{{3}})*(?<!,)"""
    r"""(?:[eE][-+−]?\d+|[dD][-+]\d+|\s?[x×*]\s?10[-+−^]{1,2}\d+)?\s?(?:%\)|[%$€£¥₹₩)-])?["']?"""
)
# Insert "^" before a superscript exponent, or NFKC would merge it with the preceding digits.
_SUPERSCRIPT_REWRITE = r"([0-9])([⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹])", r"\1^\2"
_WITH_UNIT = re.compile(r"[-+−]?[\d.,]*\d[ \xa0]?([^\W\d]{1,5}|°\w?|\w{1,3}/\w{1,3})")
_MISSING_VALUES = {"", "na", "n/a", "nan", "null", "none", "?", "-", "--", "—", ".", "inf", "-inf", "missing"}


def is_number(cell: str) -> bool:
    normalized = unicodedata.normalize("NFKC", re.sub(*_SUPERSCRIPT_REWRITE, cell[:60]))
    return bool(_FORMATTED_NUMBER.fullmatch(normalized.strip()))


def is_quantity(cell: str) -> bool:
    """Return whether `cell` is a number, with or without a unit."""
    return is_number(cell) or bool(_WITH_UNIT.fullmatch(cell[:60].strip()))


def is_missing_value(cell: str) -> bool:
    return cell.strip().casefold() in _MISSING_VALUES or bool(re.fullmatch(r"#[A-Z/0]+[!?]?|\.[a-z]", cell))


@dataclass(frozen=True, eq=False)
class ParsedNumbers:
    """A column parsed as numbers. Cells such as 1,234 are ambiguous until the decimal mark is known."""

    values: Floats  # NaN for a non-numeric cell; an ambiguous cell's mark is read as decimal
    ambiguous_rows: dict[DecimalMark, Indices]  # row indices, keyed by the mark that the cell contains
    votes: dict[DecimalMark, int]  # the count of cells that are valid only with this decimal mark
    has_inconsistent_padding: bool = False  # 950 beside 45.000 suggests that the point separates thousands

    def find_first_ambiguous_row(self) -> int | None:
        """Return the first row that cannot be parsed without the decimal mark. By default, 1.234 is a decimal."""
        rows = self.ambiguous_rows["," if len(self.ambiguous_rows[","]) or not self.has_inconsistent_padding else "."]
        return int(rows[0]) if len(rows) else None

    def resolve_values(self, decimal: DecimalMark) -> Floats:
        """Return `values`, with the mark other than `decimal` read as a thousands separator."""
        rows = self.ambiguous_rows["," if decimal == "." else "."]
        values = self.values.copy() if len(rows) else self.values
        values[rows] = np.round(values[rows] * 1000, 6)
        return values


def parse_numbers(cells: pa.Array) -> ParsedNumbers | None:
    """Parse `cells` as numbers. Return None if at least half of the sampled non-missing cells are not numeric."""
    if (plain := _parse_plain_floats(cells)) is not None:
        return plain
    non_empty = cells.filter(pc.not_equal(cells, ""))
    sample = [
        cell
        for cell in non_empty[create_subsample_slice(len(non_empty), 100)].to_pylist()
        if not is_missing_value(cell)
    ]
    units = Counter(match[1] for cell in sample if (match := _WITH_UNIT.fullmatch(cell[:60])))
    unit, count = units.most_common(1)[0] if units else ("", 0)
    if 2 * count > len(sample) and count >= 0.85 * units.total():  # a row in another unit is then skipped
        cells = pc.replace_substring_regex(cells, rf"\s?\Q{unit}\E$", "")
    elif 2 * sum(map(is_number, sample)) <= len(sample):
        return None

    is_percentage = match_pattern(cells, "[%％﹪]")
    needs_rewrite = pc.invert(pc.match_substring_regex(cells, r"^[+-]?[\d.,]*([eE][+-]?\d+)?$"))
    if needs_rewrite.true_count:
        rewritten = pc.replace_substring_regex(cells.filter(needs_rewrite), *_SUPERSCRIPT_REWRITE)
        rewritten = pc.utf8_normalize(rewritten, "NFKC")
        for pattern, replacement in _REWRITES:
            rewritten = pc.replace_substring_regex(rewritten, pattern, replacement)
        cells = pc.replace_with_mask(cells, needs_rewrite, rewritten)

    is_ambiguous, has_point = match_pattern(cells, _AMBIGUOUS), _convert_to_mask(pc.match_substring(cells, "."))
    comma_votes = 0
    if pc.match_substring(cells, ",").true_count or pc.max(pc.count_substring(cells, ".")).as_py() > 1:
        has_decimal_comma = match_pattern(cells, _COMMA_DECIMAL)
        has_thousands_comma = match_pattern(cells, _COMMA_GROUPED) & ~is_ambiguous
        with_point = pc.replace_substring(pc.replace_substring(cells, ".", ""), ",", ".")
        ungrouped = pc.if_else(has_thousands_comma, pc.replace_substring(cells, ",", ""), cells)
        cells = pc.if_else(has_decimal_comma, with_point, ungrouped)
        comma_votes = int((has_decimal_comma & ~is_ambiguous).sum())
        has_point = (has_point | has_thousands_comma) & ~has_decimal_comma

    values = _cast_plain_numbers(cells)
    values[~np.isfinite(values)] = np.nan
    values[is_percentage] /= 100
    return ParsedNumbers(
        values,
        ambiguous_rows={".": np.flatnonzero(is_ambiguous & has_point), ",": np.flatnonzero(is_ambiguous & ~has_point)},
        votes={".": int((has_point & ~is_ambiguous & ~np.isnan(values)).sum()), ",": comma_votes},
        has_inconsistent_padding=bool(
            (is_ambiguous & _convert_to_mask(pc.ends_with(cells, "0"))).any() and (~has_point & (values > 9)).any()
        ),
    )


def parse_declared_numbers(cells: pa.Array) -> ParsedNumbers:
    """Parse a column that the file declares as numeric, even if most of `cells` are not numbers."""
    try:
        values = np.array(pc.cast(pc.if_else(pc.equal(cells, ""), "nan", cells), pa.float64()))
    except pa.ArrowInvalid:
        if parsed := parse_numbers(cells):
            return parsed
        values = _cast_plain_numbers(cells)
    values[~np.isfinite(values)] = np.nan
    return ParsedNumbers(values, dict.fromkeys((".", ","), np.empty(0, np.intp)), {".": len(values), ",": 0})


def _cast_plain_numbers(cells: pa.Array) -> Floats:
    return np.array(pc.cast(pc.if_else(pc.match_substring_regex(cells, _PLAIN), cells, "nan"), pa.float64()))


def _parse_plain_floats(cells: pa.Array) -> ParsedNumbers | None:
    """Fast path: return None unless every cell is a finite float, and one such as 0.5 proves the decimal point."""
    decimal_point_count = sum(bool(re.fullmatch(r"-?\d*\.(\d{1,2}|\d{4,})", cell)) for cell in cells[:20].to_pylist())
    try:
        values = np.array(pc.cast(cells, pa.float64())) if decimal_point_count else None
    except pa.ArrowInvalid:
        return None
    if values is None or not np.isfinite(values).all():
        return None
    return ParsedNumbers(values, dict.fromkeys((".", ","), np.empty(0, np.intp)), {".": len(values), ",": 0})


def infer_decimal_mark(parsed_columns: list[ParsedNumbers]) -> DecimalMark | None:
    """Return the mark that most unambiguous cells of `parsed_columns` use, or None if there are no such cells."""
    point_votes, comma_votes = (sum(parsed.votes[mark] for parsed in parsed_columns) for mark in (".", ","))
    if point_votes > comma_votes:
        return "."
    return "," if comma_votes else None


def match_pattern(cells: pa.Array, pattern: str) -> Mask:
    return _convert_to_mask(pc.match_substring_regex(cells, pattern))


def _convert_to_mask(booleans: pa.Array) -> Mask:
    return np.asarray(booleans.to_numpy(zero_copy_only=False))
