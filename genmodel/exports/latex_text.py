"""Converts numbers and user-supplied names to LaTeX that both pdfLaTeX and KaTeX compile."""

import re
import string
import unicodedata

from genmodel.data.formatting import format_number
from genmodel.numerics.arrays import Floats

_FROM_SUPERSCRIPT = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_TEXT_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)
# Grave, acute, circumflex, tilde, diaeresis, ring, double acute, caron and cedilla.
_PORTABLE_ACCENTS = "\u0300\u0301\u0302\u0303\u0308\u030a\u030b\u030c\u0327"
_PORTABLE_CHARACTERS = frozenset(string.printable + "ßæÆœŒøØ°–—‘’“”")
_LAST_LATIN_LETTER = "\u017e"


def format_latex_number(value: float, digits: int = 3) -> str:
    """Return `value` with the digits that `format_number` shows."""
    mantissa, _, exponent = format_number(value, digits).replace("−", "-").partition("×10")
    return rf"{mantissa} \times 10^{{{exponent.translate(_FROM_SUPERSCRIPT)}}}" if exponent else mantissa


def format_latex_array(values: Floats) -> str:
    """Return a matrix or a column vector, or a scalar if `values` has one entry."""
    rows = [" & ".join(map(format_latex_number, row)) for row in values.reshape(len(values), -1).tolist()]
    return rows[0] if values.size == 1 else rf"\begin{{pmatrix}} {r' \\ '.join(rows)} \end{{pmatrix}}"


def format_latex_text(name: str) -> str:
    """Return `name` as a single-line `\\text` command, with every special character escaped."""
    characters = (each if each.isprintable() else " " for each in unicodedata.normalize("NFC", name))
    escaped = "".join(characters).translate(_TEXT_ESCAPES)
    without_ligatures = re.sub(r"([-!?`'])(?=[-`'])", r"\1{}", escaped)
    return rf"\text{{{without_ligatures}}}"


def is_portable_latex(latex: str) -> bool:
    """Return whether pdfLaTeX has every character of `latex` without an additional package."""
    return all(character in _PORTABLE_CHARACTERS or _is_accented_letter(character) for character in latex)


def _is_accented_letter(character: str) -> bool:
    accents = unicodedata.normalize("NFD", character)[1:]
    return character <= _LAST_LATIN_LETTER and len(accents) == 1 and accents in _PORTABLE_ACCENTS
