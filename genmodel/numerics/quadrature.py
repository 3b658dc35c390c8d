"""Adaptive Gauss–Legendre quadrature of a sum of integrals, with one vectorised call of the integrand per round."""

from collections.abc import Callable

import numpy as np
from numpy.polynomial import legendre

from genmodel.numerics.arrays import Floats, Indices

NODE_COUNT = 10
SPLIT_COUNT = 3  # subintervals that replace one whose error is too large
MAX_ROUNDS = 25
MAX_ACTIVE_INTERVALS = 20_000  # bounds the work where the integrand is dominated by rounding error

_NODES, _WEIGHTS = legendre.leggauss(NODE_COUNT)
# From values at the nodes to their mean, and to the two highest Legendre coefficients, which estimate its error.
_RULES = _WEIGHTS[:, None] / 2 * legendre.legvander(_NODES, NODE_COUNT - 1)[:, [0, -2, -1]]


def integrate_panels(
    integrand: Callable[[Indices, Floats], Floats],
    starts: Floats,
    widths: Floats,
    tolerance: float,
    max_active_intervals: int = MAX_ACTIVE_INTERVALS,
) -> Floats:
    """Return the sum of the integrals over panels of each of Q non-negative functions, with shape (Q,).

    The substitution x = start + width·u²(3 − 2u) clusters the nodes at each panel's ends, and makes a square-root
    singularity there smooth.

    Parameters
    ----------
    integrand : callable
        Takes (M,) panel indices and (M, NODE_COUNT) positions in those panels, and returns the (Q, M, NODE_COUNT)
        values there.
    starts, widths : ndarray of shape (P,)
    tolerance : float
        The largest error estimate that is accepted for one subinterval, relative to the whole sum.
    max_active_intervals : int
        The subdivision stops if more subintervals than this need it.
    """
    panels, lower_bounds, length = np.arange(len(starts)), np.zeros(len(starts)), 1.0
    accepted = total = np.zeros(1)
    for _ in range(MAX_ROUNDS):
        u = lower_bounds[:, None] + length * (1 + _NODES) / 2
        panel_widths = widths[panels, None]
        values = integrand(panels, starts[panels, None] + panel_widths * (u * u * (3 - 2 * u)))
        sums = (values * (u * (1 - u))) @ _RULES * (6 * length * panel_widths)
        total = accepted + sums[..., 0].sum(axis=1)
        is_active = (abs(sums[..., 1]) + abs(sums[..., 2]) > tolerance * total[:, None]).any(axis=0)
        if not 0 < np.count_nonzero(is_active) <= max_active_intervals:
            break
        accepted = accepted + sums[:, ~is_active, 0].sum(axis=1)
        length /= SPLIT_COUNT
        panels = panels[is_active].repeat(SPLIT_COUNT)
        lower_bounds = (lower_bounds[is_active, None] + length * np.arange(SPLIT_COUNT)).ravel()
    return total
