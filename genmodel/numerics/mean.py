"""A mean in extended precision, so that a large offset, such as a timestamp's, loses no accuracy."""

from dataclasses import dataclass

from genmodel.numerics.arrays import Floats, ReadOnlyArrays
from genmodel.numerics.blocks import subtract_row


@dataclass(frozen=True, eq=False)
class Mean(ReadOnlyArrays):
    """μ = rounded + remainder. Supports subtraction with arrays and with other means."""

    rounded: Floats  # (D,)
    remainder: Floats  # (D,)

    __array_ufunc__ = None  # makes NumPy defer `x - mean` to `__rsub__`

    @staticmethod
    def from_offset(origin: Floats, offset: Floats) -> Mean:
        rounded = origin + offset
        return Mean(rounded, (origin - rounded) + offset)

    def __sub__(self, other: Mean | Floats) -> Floats:
        if isinstance(other, Mean):
            return (self.rounded - other.rounded) + (self.remainder - other.remainder)
        return (self.rounded - other) + self.remainder

    def __rsub__(self, x: Floats) -> Floats:
        difference = subtract_row(x, self.rounded)
        difference -= self.remainder
        return difference
