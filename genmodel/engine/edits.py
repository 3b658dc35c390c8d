"""Incremental edits of the points, whose size is independent of the point count. `apply_to` returns a new array."""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from genmodel.data.limits import MAX_BOARD_CLASSES, MAX_DRAWN_POINTS
from genmodel.document.columns import LABEL, X, Y, convert_to_columns
from genmodel.document.schema import Pair, Points
from genmodel.numerics.arrays import Floats

PointIndex = Annotated[int, Meta(ge=0, lt=MAX_DRAWN_POINTS)]


class Added(Struct, tag=True):
    points: Points

    def apply_to(self, columns: Floats) -> Floats:
        if columns.shape[1] + len(self.points.x) > MAX_DRAWN_POINTS:
            raise ValueError(f"The edit exceeds the limit of {MAX_DRAWN_POINTS} points.")
        return np.concatenate([columns, convert_to_columns(self.points)], axis=1)


class Erased(Struct, tag=True):
    indices: list[PointIndex]

    def apply_to(self, columns: Floats) -> Floats:
        return np.delete(columns, self.indices, axis=1)


class MovedPoint(Struct, tag=True):
    index: PointIndex
    to: Pair

    def apply_to(self, columns: Floats) -> Floats:
        edited = columns.copy()
        edited[X, self.index], edited[Y, self.index] = self.to
        return edited


class MovedClass(Struct, tag=True):
    """Translates a class. Rounding differs from the client's, so the client resends all points after the stroke."""

    label: Annotated[int, Meta(ge=0, lt=MAX_BOARD_CLASSES)]
    step: Pair

    def apply_to(self, columns: Floats) -> Floats:
        edited, is_in_class = columns.copy(), columns[LABEL] == self.label
        edited[X] += self.step[0] * is_in_class
        edited[Y] += self.step[1] * is_in_class
        return edited


Edit = Added | Erased | MovedPoint | MovedClass
