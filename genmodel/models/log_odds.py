"""For two classes, the posterior is a sigmoid of the log-odds: P(C₁|x) = σ(z(x))."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from genmodel.numerics.arrays import Floats, ReadOnlyArrays
from genmodel.numerics.points import FeatureNames, validate_points

MAX_EXPONENT = 700  # `exp` overflows just above this


def sigmoid(z: ArrayLike) -> Floats:
    """Return σ(z) = 1 / (1 + e⁻ᶻ)."""
    posterior: Floats = 1 / (1 + np.exp(np.minimum(-np.asarray(z), MAX_EXPONENT)))
    return posterior


@dataclass(frozen=True, eq=False)
class LogOdds(ReadOnlyArrays):
    """The function z(x) = xᵀAx + w·x + b, which is positive where the first class is more probable.

    Parameters
    ----------
    A : ndarray of shape (D, D)
        The symmetric quadratic term. It is 0 for a linear decision boundary.
    w : ndarray of shape (D,)
        The linear term.
    b : float
        The intercept.
    features : tuple, optional
        The column names by which a data frame's columns are matched.

    Examples
    --------
    >>> from genmodel import gaussian_model
    >>> z = gaussian_model([0, 2], 1).log_odds
    >>> z.A.tolist(), z.w.tolist(), z.b
    ([[0.0]], [-2.0], 2.0)
    """

    A: Floats
    w: Floats
    b: float
    features: FeatureNames | None = None

    @staticmethod
    def create_linear(w: Floats, b: float, features: FeatureNames | None = None) -> LogOdds:
        zeros = np.broadcast_to(0.0, (len(w), len(w)))  # a view that allocates no D×D array
        return LogOdds(zeros, np.array(w), float(b), features)

    def __call__(self, points: ArrayLike) -> Floats:
        """Evaluate z.

        Parameters
        ----------
        points : array-like of shape (N, D) or (D,)
            The points to evaluate.

        Returns
        -------
        ndarray of shape (N,)

        Raises
        ------
        ValueError
            If `points` is not numeric, or does not have the same features as `w`.

        Examples
        --------
        >>> LogOdds(A=np.eye(1), w=np.array([2.0]), b=-3.0)([[0], [1]]).tolist()
        [-3.0, 0.0]
        """
        x = validate_points(points, len(self.w), self.features)
        z: Floats = x @ self.w + self.b
        if not self._is_linear:
            z += np.einsum("nd,nd->n", x @ self.A, x)
        return z

    def subtract_threshold(self, threshold: float) -> LogOdds:
        """Return z − threshold, whose decision boundary is z = threshold."""
        return LogOdds(self.A, self.w, self.b - threshold, self.features)

    def shift_origin(self, centre: Floats) -> LogOdds:
        """Return the same z as a function of x − centre."""
        A, w, b = self.A, self.w, self.b
        if self._is_linear:
            return LogOdds(A, w, float(w @ centre + b), self.features)
        return LogOdds(A, w + 2 * A @ centre, float(centre @ A @ centre + w @ centre + b), self.features)

    @property
    def _is_linear(self) -> bool:
        stored_entries = self.A[:1, :1] if self.A.strides == (0, 0) else self.A
        return not stored_entries.any()
