"""Compact text formatting of numbers and lists."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal

import numpy as np
from numpy.typing import ArrayLike

from genmodel.i18n import tr
from genmodel.numerics.arrays import Floats

ROUNDOFF_TOLERANCE = 1e-11
_TO_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def format_number(value: float, digits: int = 3) -> str:
    """Format `value` to `digits` significant digits. Trailing zeros are kept, so that the width is stable."""
    if value == 0:
        return "0"
    mantissa, _, exponent = f"{value:#.{digits}g}".partition("e")
    if not exponent:
        text = mantissa.removesuffix(".")
    elif 0 < int(exponent) < 6:
        text = f"{value:.0f}"
    else:
        text = _format_scientific(mantissa, int(exponent))
    return text.replace("-", "−")


def format_decimal(value: Decimal) -> str:
    """Format `value` in the style of `format_number`, with exactly the digits that it has."""
    if value == 0:
        return "0"
    exponent = value.adjusted()
    text = f"{value:f}" if -5 < exponent < 6 else _format_scientific(f"{value.scaleb(-exponent):f}", exponent)
    return text.replace("-", "−")


def _format_scientific(mantissa: str, exponent: int) -> str:
    return f"{mantissa}×10{str(exponent).translate(_TO_SUPERSCRIPT)}"


def remove_roundoff(values: ArrayLike, scale: ArrayLike = 1) -> Floats:
    """Zero the `values` that are negligible relative to `scale`, which would otherwise display as 1.36×10⁻¹⁶."""
    return np.where(np.abs(np.asarray(values)) < ROUNDOFF_TOLERANCE * np.asarray(scale), 0.0, values)


def format_from_log(log_value: float) -> str:
    """Format exp(`log_value`), even if it is outside the range of a float."""
    if abs(log_value) < 600:
        return format_number(math.exp(log_value))
    exponent, fraction = divmod(log_value / math.log(10), 1)
    if abs(exponent) >= 1e9:
        return tr("almost 0")
    mantissa, _, carry = f"{10**fraction:.2e}".partition("e")  # 9.999 rounds to 1.00×10¹
    return _format_scientific(mantissa, int(exponent) + int(carry))


def format_vector(values: Iterable[float], digits: int = 3) -> str:
    return f"({', '.join([format_number(value, digits) for value in values])})"


def format_list(names: Sequence[str], max_count: int = 20) -> str:
    """Join the first `max_count` of `names`, and append the number omitted."""
    text = tr(", ").join(names[:max_count])
    return text if len(names) <= max_count else tr("{names} and {count} more", names=text, count=len(names) - max_count)


def format_probability(value: float) -> str:
    """Format `value` to three decimals, using an inequality in place of 0.000 or 1.000."""
    if value > 0.999:
        return "> 0.999"
    if value < 0.001:
        return "< 0.001"
    return f"{value:.3f}"


def format_percent(fraction: float, min_decimals: int = 0) -> str:
    """Round to nearest, with as many more decimals as it takes to show 0% only for 0 and 100% only for 1."""
    return f"{_format_within_bounds(100 * fraction, 100, min_decimals)}%"


def format_fraction(fraction: float, min_decimals: int = 3) -> str:
    """As `format_percent`, on a scale from 0 to 1."""
    return _format_within_bounds(fraction, 1, min_decimals)


def _format_within_bounds(value: float, upper_bound: float, decimals: int) -> str:
    while 0 < value < upper_bound and float(f"{value:.{decimals}f}") in (0, upper_bound):
        decimals += 1
    return f"{value:.{decimals}f}"
