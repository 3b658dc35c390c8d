"""The roots of parabolas, and the intervals on which several are all non-negative."""

import numpy as np

from genmodel.numerics.arrays import Floats, Mask


def solve_quadratics(a: Floats, b: Floats, c: Floats) -> tuple[Floats, Floats]:
    """Return both roots of each a·s² + b·s + c, without cancellation. A root that does not exist is NaN or infinite."""
    with np.errstate(all="ignore"):
        q = -(b + np.copysign(np.sqrt(b * b - 4 * a * c), b)) / 2
        return q / a, c / q


def find_nonnegative_intervals(a: Floats, b: Floats, c: Floats, length: float) -> tuple[Floats, Mask]:
    """Split 0 ≤ s ≤ `length` into 2M + 1 intervals at the roots of M parabolas a·s² + b·s + c, for each of N rows.

    Return the (N, 2M + 2) edges, and whether all parabolas are non-negative on each interval. Some may be empty.
    """
    with np.errstate(all="ignore"):
        roots = np.nan_to_num(np.hstack(solve_quadratics(a, b, c)), nan=0).clip(0, length)
        edges = np.sort(np.hstack([np.zeros((len(a), 1)), roots, np.full((len(a), 1), length)]))
        midpoints = (edges[:, 1:] + edges[:, :-1]) / 2
        is_nonnegative = np.ones(midpoints.shape, bool)
        for square, slope, constant in zip(a.T, b.T, np.broadcast_to(c, a.shape).T, strict=True):
            is_nonnegative &= (square[:, None] * midpoints + slope[:, None]) * midpoints + constant[:, None] >= 0
    return edges, is_nonnegative
