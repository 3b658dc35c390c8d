"""A covariance Σ, stored as a root R with RᵀR = Σ, which has twice the precision if Σ is ill-conditioned."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

import numpy as np

from genmodel.numerics.arrays import Floats, ReadOnlyArrays

# The fraction of a column's variance that the preceding columns do not explain. Below it, Cholesky is inaccurate.
MIN_UNEXPLAINED_FRACTION = 1e-4


@dataclass(frozen=True, eq=False)
class Covariance(ReadOnlyArrays):
    """Supports addition and scalar multiplication. For a diagonal Σ, `root` is one row of standard deviations."""

    root: Floats  # (any number of rows, D)
    is_cholesky: bool = False  # `root` is a well-conditioned upper triangular matrix

    __array_ufunc__ = None  # makes NumPy defer `weight * covariance` to `__rmul__`

    @staticmethod
    def from_matrix(matrix: Floats) -> Covariance | None:
        """Factorise `matrix`, or return None if it is ill-conditioned."""
        root = try_cholesky(matrix)
        return None if root is None else Covariance(root, is_cholesky=True)

    @staticmethod
    def sum_all(terms: Iterable[Covariance]) -> Covariance:
        """Add the covariances by stacking their roots."""
        roots = [term.root for term in terms]
        if sum(map(len, roots)) <= 2 * roots[0].shape[1]:
            return Covariance(np.concatenate(roots))
        matrix = reduce(np.add, (root.T @ root for root in roots))
        return Covariance.from_matrix(matrix) or Covariance(compute_qr_root(np.concatenate(roots)))

    def __add__(self, other: Covariance) -> Covariance:
        return Covariance.sum_all([self, other])

    def __rmul__(self, weight: float) -> Covariance:
        return Covariance(math.sqrt(weight) * self.root)

    @property
    def matrix(self) -> Floats:
        matrix: Floats = self.root.T @ self.root
        return matrix

    @property
    def standard_deviations(self) -> Floats:
        deviations: Floats = np.sqrt(np.einsum("rd,rd->d", self.root, self.root))
        return deviations


def compute_qr_root(rows: Floats) -> Floats:
    """Return a triangular R with RᵀR = rowsᵀrows. Cholesky is faster, but squares the condition number."""
    return np.asarray(np.linalg.qr(rows, mode="r"))


def try_cholesky(matrix: Floats) -> Floats | None:
    """Return the upper Cholesky factor of `matrix`, or None if it is singular or ill-conditioned."""
    try:
        lower = np.linalg.cholesky(matrix)
    except np.linalg.LinAlgError:
        return None
    unexplained_fractions = lower.diagonal() ** 2 / matrix.diagonal()
    return lower.T if unexplained_fractions.min() > MIN_UNEXPLAINED_FRACTION else None
