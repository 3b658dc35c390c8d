"""Normalise class names, and decide which spellings denote the same class."""

import re
import unicodedata
from collections.abc import Sequence

from genmodel.data.spreadsheet import NUMBER_PATTERN, unescape_formula
from genmodel.readers import keywords

_CONTROL_CHARACTERS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\u200b\ufeff]")
_NUMBER_LIKE_NAME = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}|\d+[eE]\d+")  # 1,000 is not 1, and class 4E1 is not 40


def unquote_cell(cell: str) -> str:
    """Remove control characters, enclosing quotes and formula escaping from `cell`."""
    name = unicodedata.normalize("NFC", _CONTROL_CHARACTERS.sub("", cell)).strip()
    if len(name) > 2 and name[0] == name[-1] and name[0] in "\"'" and name[0] not in name[1:-1]:
        return name[1:-1]
    return unescape_formula(name)


def parse_class_name(cell: str) -> str:
    return normalize_integer(unquote_cell(cell))


def normalize_integer(name: str) -> str:
    """Rewrite an integer in decimal notation without its fraction: "1.000e+00" becomes "1"."""
    number = _parse_number(name)
    return str(int(number)) if number is not None and number.is_integer() and set(name) & set(".,") else name


def compute_match_key(cell: str) -> str:
    """Return a key that ignores case, whitespace, character width, a trailing full stop and number formatting."""
    key = "".join(unicodedata.normalize("NFKC", unquote_cell(cell)).casefold().split()).replace("−", "-")
    key = key.removesuffix(".") or key
    number = _parse_number(key)
    return key if number is None else repr(number + 0.0)


def is_case_sensitive(names: Sequence[str]) -> bool:
    """Return whether `names` are genotypes such as AA, Aa and aa, or just two names that differ only in case."""
    if len(set(names)) == 2 and len({name.casefold() for name in names}) == 1:
        return True
    are_letter_pairs = all(re.fullmatch(r"(?i)(?:([a-z])\1)+", name) for name in names)
    return are_letter_pairs and any(name != name.upper() and name != name.lower() for name in names)


def is_na_a_class(names: Sequence[str]) -> bool:
    """Return whether `names` are codes such as EU and APAC, so that "NA" is a class and not a missing value."""
    are_codes = all(
        re.fullmatch(r"[A-Z]{2,6}", name) and keywords.normalize_keyword(name) not in keywords.BINARY_ANSWERS
        for name in names
    )
    return are_codes and any(len(name) == 2 or name in keywords.REGION_CODES for name in names)


def _parse_number(name: str) -> float | None:
    if not NUMBER_PATTERN.fullmatch(name) or _NUMBER_LIKE_NAME.fullmatch(name):
        return None
    return float(name.replace(",", "."))
