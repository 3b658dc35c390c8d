"""`fit_gaussian` as a scikit-learn estimator, for pipelines and cross-validation. It needs scikit-learn."""

from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from genmodel.models.gaussian import fit_gaussian
from genmodel.numerics.arrays import Floats, Labels
from genmodel.numerics.options import Priors, Shrinkage


class GaussianClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A scikit-learn classifier that wraps `fit_gaussian`.

    Parameters
    ----------
    covariance : {"shared", "separate"}
        One Σ for all classes (LDA), or one for each (QDA).
    diagonal : bool
        Treat the features as independent within a class.
    priors : array-like of shape (K,) or mapping, optional
        P(Cₖ). The default is Nₖ/N.
    shrinkage : float or "auto", optional
        As in `fit_gaussian`.
    allow_missing : bool
        Treat NaN as a missing feature, as in `fit_gaussian`.

    Attributes
    ----------
    model_ : GaussianModel
        The fitted model.
    classes_ : ndarray of shape (K,)
        The class labels, sorted.

    Examples
    --------
    >>> GaussianClassifier("separate").fit([[0], [2], [4], [6]], [0, 0, 1, 1]).score([[1], [5]], [0, 1])
    1.0
    """

    def __init__(
        self,
        covariance: Literal["shared", "separate"] = "shared",
        diagonal: bool = False,
        priors: Priors = None,
        shrinkage: Shrinkage = None,
        allow_missing: bool = False,
    ) -> None:
        self.covariance = covariance
        self.diagonal = diagonal
        self.priors = priors
        self.shrinkage = shrinkage
        self.allow_missing = allow_missing

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = self.allow_missing
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit a Gaussian to each class.

        Parameters
        ----------
        X : array-like of shape (N, D)
            The training points.
        y : array-like of shape (N,)
            The class of each point.

        Returns
        -------
        GaussianClassifier
            This estimator.

        Raises
        ------
        ValueError
            If the data or a parameter is invalid, or there are fewer than two classes.

        Examples
        --------
        >>> GaussianClassifier().fit([[0], [2], [4], [6]], [0, 0, 1, 1]).model_.means.tolist()
        [[1.0], [5.0]]
        """
        X, y = validate_data(self, X, y, dtype=[np.float64, np.float32], ensure_all_finite=self._finite_check)
        check_classification_targets(y)
        self.model_ = fit_gaussian(
            X,
            y,
            self.covariance,
            self.diagonal,
            self.priors,
            shrinkage=self.shrinkage,
            allow_missing=self.allow_missing,
        )
        self.classes_ = self.model_.classes
        return self

    def predict(self, X: ArrayLike) -> Labels:
        """Predict the most probable class.

        Parameters
        ----------
        X : array-like of shape (N, D)
            The points to evaluate.

        Returns
        -------
        ndarray of shape (N,)

        Raises
        ------
        ValueError
            If the estimator is not fitted, or `X` is invalid.

        Examples
        --------
        >>> GaussianClassifier().fit([[0], [2], [4], [6]], [0, 0, 1, 1]).predict([[2.5]]).tolist()
        [0]
        """
        points = self._validate_points(X)
        return self.model_.predict(points)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Compute the posteriors P(Cₖ|x).

        Parameters
        ----------
        X : array-like of shape (N, D)
            The points to evaluate.

        Returns
        -------
        ndarray of shape (N, K)

        Raises
        ------
        ValueError
            If the estimator is not fitted, or `X` is invalid.

        Examples
        --------
        >>> GaussianClassifier().fit([[0], [2], [4], [6]], [0, 0, 1, 1]).predict_proba([[2.5]]).round(3).tolist()
        [[0.881, 0.119]]
        """
        points = self._validate_points(X)
        return self.model_.predict_proba(points)

    @property
    def _finite_check(self) -> Literal["allow-nan", True]:
        return "allow-nan" if self.allow_missing else True

    def _validate_points(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        points: Floats = validate_data(self, X, reset=False, ensure_all_finite=self._finite_check)
        return points
