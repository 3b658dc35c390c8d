"""Array type aliases, and helpers for read-only arrays and subsampling."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Indices = NDArray[np.intp]
type Labels = NDArray[Any]
type Mask = NDArray[np.bool_]


def make_read_only[Array: NDArray[Any]](array: Array) -> Array:
    array.setflags(write=False)
    return array


@dataclass(frozen=True, eq=False)
class ReadOnlyArrays:
    """Base class for a frozen dataclass that also makes its array fields read-only."""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                make_read_only(value)

    def __getstate__(self) -> dict[str, Any]:
        """Omit cached properties, which can be D×D."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """`deepcopy` and `pickle` create writable arrays, and do not call `__init__`."""
        vars(self).update(state)
        self.__post_init__()


def create_subsample_slice(row_count: int, max_count: int) -> slice:
    """Return a slice that selects at most `max_count` evenly spaced rows out of `row_count`."""
    return slice(None, None, 1 + row_count // max_count)
