"""A document's points as one (4, N) array, which is much faster to edit than four lists."""

import numpy as np

from genmodel.document.schema import Points
from genmodel.numerics.arrays import Floats

X, Y, LABEL, HELD_OUT = range(4)


def convert_to_columns(points: Points) -> Floats:
    return np.array([points.x, points.y, points.labels, points.held_out], float)


def convert_to_points(columns: Floats) -> Points:
    return Points(*columns[:LABEL].tolist(), *columns[LABEL:].astype(int).tolist())
