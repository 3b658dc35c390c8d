"""Bayes' rule. A subclass supplies the class-conditional densities p(x|Cₖ), and this class derives the rest."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from genmodel.models.display import render_model_html
from genmodel.models.log_odds import LogOdds
from genmodel.numerics.arrays import Floats, Indices, Labels, ReadOnlyArrays
from genmodel.numerics.notes import RegularisationNote
from genmodel.numerics.points import FeatureNames, validate_points
from genmodel.numerics.scorers import MarginalScorer, Scorer
from genmodel.numerics.scores import ScoreFunction, apply_softmax, compute_log, predict_in_blocks


@dataclass(frozen=True, eq=False)
class Classifier(ReadOnlyArrays, ABC):
    """Base class of an immutable fitted model with K classes and D features.

    Attributes
    ----------
    classes : ndarray of shape (K,)
        The class labels, in the order that every other array uses.
    counts : ndarray of shape (K,)
        The number of training points in each class.
    priors : ndarray of shape (K,)
        P(Cₖ).
    means : ndarray of shape (K, D)
        The mean of each class.
    allow_missing : bool
        Whether NaN in `points` is a missing feature, which is marginalised out. Otherwise it is an invalid value.

    Examples
    --------
    >>> from genmodel import fit_gaussian
    >>> model = fit_gaussian([[0], [2], [4], [6]], ["a", "a", "b", "b"])
    >>> model.classes.tolist(), model.counts.tolist(), model.priors.tolist()
    (['a', 'b'], [2, 2], [0.5, 0.5])
    """

    classes: Labels
    counts: Indices
    priors: Floats
    means: Floats
    features: FeatureNames | None  # the column names of the training points, if they had any
    regularisation_notes: tuple[RegularisationNote, ...]
    allow_missing: bool = field(default=False, kw_only=True)

    def log_likelihood(self, points: ArrayLike) -> Floats:
        """Compute the log class-conditional densities ln p(x|Cₖ).

        Parameters
        ----------
        points : array-like of shape (N, D) or (D,)
            The points to evaluate.

        Returns
        -------
        ndarray of shape (N, K)

        Raises
        ------
        ValueError
            If `points` does not have the model's features, or has an invalid value such as NaN.

        Examples
        --------
        >>> from genmodel import gaussian_model
        >>> gaussian_model([0, 2], 1).log_likelihood([[0]]).round(3).tolist()
        [[-0.919, -2.919]]
        """
        return self._scorer.compute_log_likelihoods(self._validate_points(points)).T

    def log_density(self, points: ArrayLike) -> Floats:
        """Compute the log marginal density ln p(x), where p(x) = Σₖ p(x|Cₖ)P(Cₖ).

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
            If `points` does not have the model's features, or has an invalid value such as NaN.

        Examples
        --------
        >>> from genmodel import gaussian_model
        >>> gaussian_model([0, 2], 1).log_density([[1]]).round(3).tolist()
        [-1.419]
        """
        return np.asarray(np.logaddexp.reduce(self.log_likelihood(points).T + compute_log(self.priors)[:, None]))

    def predict_proba(self, points: ArrayLike) -> Floats:
        """Compute the posteriors P(Cₖ|x) = p(x|Cₖ)P(Cₖ) / p(x).

        Parameters
        ----------
        points : array-like of shape (N, D) or (D,)
            The points to evaluate.

        Returns
        -------
        ndarray of shape (N, K)
            Each row sums to 1.

        Raises
        ------
        ValueError
            If `points` does not have the model's features, or has an invalid value such as NaN.

        Examples
        --------
        >>> from genmodel import gaussian_model
        >>> gaussian_model([0, 2], 1).predict_proba([[0], [1]]).round(3).tolist()
        [[0.881, 0.119], [0.5, 0.5]]
        """
        x = self._validate_points(points)
        posteriors = self._scorer.compute_fast_posteriors(x)
        if posteriors is None:
            posteriors = apply_softmax(self.compute_scores(x).T)
        return posteriors.T

    def predict(self, points: ArrayLike) -> Labels:
        """Predict the most probable class. A tie goes to the class that comes first in `classes`.

        Parameters
        ----------
        points : array-like of shape (N, D) or (D,)
            The points to evaluate.

        Returns
        -------
        ndarray of shape (N,)
            Labels from `classes`.

        Raises
        ------
        ValueError
            If `points` does not have the model's features, or has an invalid value such as NaN.

        Examples
        --------
        >>> from genmodel import gaussian_model
        >>> gaussian_model([0, 2], 1, classes=["a", "b"]).predict([[0.5], [3]]).tolist()
        ['a', 'b']
        """
        x = self._validate_points(points)
        predicted: Labels = self.classes[
            predict_in_blocks(self.compute_scores, self._scorer.validate_values, x, len(self.classes))
        ]
        return predicted

    def compute_scores(self, points: ArrayLike) -> Floats:
        """Return the (N, K) scores ln [p(x|Cₖ)P(Cₖ)], up to a term that is the same for every class."""
        log_joint = self._scorer.compute_relative_log_likelihoods(self._validate_points(points))
        log_joint += compute_log(self.priors)[:, None]
        return log_joint.T

    def sample(self, n: int, rng: np.random.Generator | int | None = None) -> tuple[Floats, Labels]:
        """Generate labelled points: for each, sample a class from the priors, then a point from that class.

        Parameters
        ----------
        n : int
            The number of points.
        rng : numpy.random.Generator or int, optional
            The random number generator, or a seed.

        Returns
        -------
        points : ndarray of shape (n, D)
        labels : ndarray of shape (n,)

        Raises
        ------
        ValueError
            If `n` is not a non-negative integer.

        Examples
        --------
        >>> from genmodel import gaussian_model
        >>> points, labels = gaussian_model([0, 2], 1).sample(5, rng=0)
        >>> points.shape, labels.shape
        ((5, 1), (5,))
        """
        if not isinstance(n, int | np.integer) or n < 0:
            raise ValueError(f"n must be a non-negative integer, got {n!r}.")
        rng = np.random.default_rng(rng)
        class_indices = rng.choice(len(self.classes), size=n, p=self.priors)
        points = np.empty((n, self.means.shape[1]))
        for k in range(len(self.classes)):
            in_class = class_indices == k
            points[in_class] = self._sample_class(k, int(in_class.sum()), rng)
        return points, self.classes[class_indices]

    @cached_property
    def log_odds(self) -> LogOdds:
        """The log-odds of two classes: z = ln [p(x|C₁) / p(x|C₂)] + ln [P(C₁) / P(C₂)].

        Returns
        -------
        LogOdds
            A, w and b. The `coef_` of scikit-learn has the opposite sign.

        Raises
        ------
        ValueError
            If the model has more than two classes.

        Examples
        --------
        >>> from genmodel import gaussian_model
        >>> z = gaussian_model([0, 2], 1).log_odds
        >>> z.w.tolist(), z.b
        ([-2.0], 2.0)
        """
        return self.log_odds_around(np.zeros(self.means.shape[1]))

    def log_odds_around(self, centre: ArrayLike) -> LogOdds:
        """Compute `log_odds` as a function of x − centre, which is more precise for data far from the origin.

        Parameters
        ----------
        centre : array-like of shape (D,)
            The new origin.

        Returns
        -------
        LogOdds
            Its b is the log-odds at `centre`.

        Raises
        ------
        ValueError
            If the model has more than two classes, or `centre` does not have D features.

        Examples
        --------
        >>> from genmodel import gaussian_model
        >>> gaussian_model([0, 2], 1).log_odds_around([3]).b
        -4.0
        """
        if len(self.classes) != 2:
            raise ValueError(f"log_odds requires two classes, got {len(self.classes)}. Use predict_proba instead.")
        ratio = self._compute_log_likelihood_ratio(self._validate_points(centre)[0])
        log_prior1, log_prior2 = compute_log(self.priors).tolist()
        return LogOdds(ratio.A, ratio.w, ratio.b + (log_prior1 - log_prior2), self.features)

    @property
    def notes(self) -> tuple[str, ...]:
        """The regularisation that the fit applied.

        Returns
        -------
        tuple of str
            One message for each degeneracy or shrinkage. It is empty for a plain maximum likelihood fit.

        Examples
        --------
        >>> from genmodel import fit_gaussian
        >>> fit_gaussian([[0, 7], [2, 7], [4, 7], [6, 7]], ["a", "a", "b", "b"]).notes
        ('One feature has the same value in every row, so the model ignores it.',)
        """
        return tuple(note.message for note in self.regularisation_notes)

    @property
    @abstractmethod
    def covariances(self) -> Floats:
        """The covariance of each class, including any regularisation.

        Returns
        -------
        ndarray of shape (K, D, D)

        Examples
        --------
        >>> from genmodel import gaussian_model
        >>> gaussian_model([0, 2], [1, 4]).covariances.tolist()
        [[[1.0]], [[4.0]]]
        """

    @property
    @abstractmethod
    def n_parameters(self) -> int:
        """The number of free parameters, including K − 1 priors.

        Returns
        -------
        int

        Examples
        --------
        >>> from genmodel import gaussian_model
        >>> gaussian_model([0, 2], [1, 4]).n_parameters
        5
        """

    @abstractmethod
    def _create_scorer(self) -> Scorer:
        """Return the scorer that evaluates ln p(x|Cₖ). Every density, posterior and prediction comes from it."""

    @abstractmethod
    def _compute_log_likelihood_ratio(self, centre: Floats) -> LogOdds:
        """Return ln p(x|C₁) − ln p(x|C₂), as a function of x − centre."""

    @abstractmethod
    def _sample_class(self, k: int, sample_count: int, rng: np.random.Generator) -> Floats:
        """Return (sample_count, D) random points from class k."""

    @cached_property
    def _scorer(self) -> Scorer:
        return self._create_scorer()

    def _add_marginals(self, scorer: Scorer, score_marginal: ScoreFunction) -> Scorer:
        """With `allow_missing`, extend `scorer` to rows with NaN. `score_marginal` gives ln p(present features|Cₖ)."""
        return MarginalScorer(scorer, score_marginal, self.priors) if self.allow_missing else scorer

    def _repr_html_(self) -> str:
        return render_model_html(self)

    def _validate_points(self, points: ArrayLike) -> Floats:
        return validate_points(points, self.means.shape[1], self.features)
