"""Naive Bayes for 0/1 features: within class k, feature j is 1 with probability θₖⱼ."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from genmodel.models.classifier import Classifier
from genmodel.models.log_odds import LogOdds
from genmodel.numerics.arrays import Floats, Indices, make_read_only
from genmodel.numerics.binary import count_ones
from genmodel.numerics.labels import group_rows
from genmodel.numerics.marginals import replace_nan
from genmodel.numerics.options import Priors, validate_flag, validate_priors, validate_smoothing
from genmodel.numerics.points import get_feature_names, has_nan, validate_points
from genmodel.numerics.scorers import BinaryScorer, Scorer
from genmodel.numerics.zero_factors import ZeroFactorScorer, compute_positive_log, require_finite_log_odds


def fit_bernoulli(
    points: ArrayLike,
    labels: ArrayLike,
    smoothing: float = 1.0,
    priors: Priors = None,
    *,
    classes: ArrayLike | None = None,
    allow_missing: bool = False,
) -> BernoulliModel:
    """Fit naive Bayes to 0/1 features: θₖⱼ = (ones + smoothing) / (Nₖ + 2·smoothing).

    Parameters
    ----------
    points : array-like of shape (N, D)
        The training points, with values 0 or 1.
    labels : array-like of shape (N,)
        The class of each point.
    smoothing : float
        Laplace smoothing: added to each count of ones and of zeros, so that an unseen value has a positive probability.
        With 0, a zero count gives a posterior of 0, and a point that every class rules out gets the priors.
    priors : array-like of shape (K,) or mapping, optional
        P(Cₖ). The default is Nₖ/N.
    classes : array-like of shape (K,), optional
        The order of the classes. The default is sorted order.
    allow_missing : bool
        Treat NaN as a missing feature: it is not counted in the fit, and has no factor in a prediction.

    Returns
    -------
    BernoulliModel
        The fitted model.

    Raises
    ------
    ValueError
        If an argument is invalid, or there are fewer than two classes.

    Examples
    --------
    >>> fit_bernoulli([[1, 0], [0, 1]], ["a", "b"]).predict_proba([[1, 0]]).round(3).tolist()
    [[0.8, 0.2]]
    """
    x = validate_points(points)
    names, rows = group_rows(labels, len(x), classes)
    smoothing = validate_smoothing(smoothing)
    counts = np.array([len(class_rows) for class_rows in rows])
    present_counts = np.repeat(counts[:, None], x.shape[1], axis=1)
    if validate_flag("allow_missing", allow_missing) and has_nan(x):
        present_counts -= np.array([np.isnan(x[class_rows]).sum(axis=0) for class_rows in rows])
        x = replace_nan(x)
    one_counts = np.array([count_ones(x, class_rows) for class_rows in rows])
    totals = present_counts + 2 * smoothing
    theta = np.divide(one_counts + smoothing, totals, out=np.full(totals.shape, 0.5), where=totals > 0)
    return BernoulliModel(
        names,
        counts,
        validate_priors(priors, names, counts),
        theta,
        get_feature_names(points),
        regularisation_notes=(),
        one_counts=one_counts,
        present_counts=present_counts,
        smoothing=smoothing,
        allow_missing=allow_missing,
    )


@dataclass(frozen=True, eq=False, repr=False)
class BernoulliModel(Classifier):
    """A `Classifier` with independent 0/1 features, as returned by `fit_bernoulli`.

    Attributes
    ----------
    means : ndarray of shape (K, D)
        θₖⱼ, the probability that feature j is 1 in class k. See `Classifier` for the other attributes.
    one_counts : ndarray of shape (K, D)
        The number of training points of class k in which feature j is 1.
    present_counts : ndarray of shape (K, D)
        The number in which feature j is not missing.
    smoothing : float
        The number that was added to each count.

    Examples
    --------
    >>> fit_bernoulli([[1], [1], [0], [0]], ["a", "a", "b", "b"]).means.tolist()
    [[0.75], [0.25]]
    """

    one_counts: Floats
    present_counts: Indices
    smoothing: float

    @property
    def has_zero_probability(self) -> bool:
        """Whether some θ is 0 or 1, which makes the log-odds infinite."""
        return bool(((self.means == 0) | (self.means == 1)).any())

    @property
    def covariances(self) -> Floats:
        return make_read_only(np.array([np.diag(theta * (1 - theta)) for theta in self.means]))

    @property
    def n_parameters(self) -> int:
        return len(self.classes) - 1 + self.means.size

    def _create_scorer(self) -> Scorer:
        log_one, log_zero = compute_positive_log(self.means), compute_positive_log(1 - self.means)
        scorer = self._add_marginals(
            BinaryScorer(*self._linear_form, self.priors), lambda x: log_one @ (x == 1).T + log_zero @ (x == 0).T
        )
        if not self.has_zero_probability:
            return scorer
        is_never_one, is_never_zero = (self.means == 0).astype(float), (self.means == 1).astype(float)
        return ZeroFactorScorer(scorer, lambda x: is_never_one @ (x == 1).T + is_never_zero @ (x == 0).T, self.priors)

    def _compute_log_likelihood_ratio(self, centre: Floats) -> LogOdds:
        require_finite_log_odds(self.has_zero_probability)
        slopes, intercepts = self._linear_form
        return LogOdds.create_linear(slopes[0] - slopes[1], intercepts[0] - intercepts[1]).shift_origin(centre)

    def _sample_class(self, k: int, sample_count: int, rng: np.random.Generator) -> Floats:
        samples: Floats = np.where(rng.random((sample_count, self.means.shape[1])) < self.means[k], 1.0, 0.0)
        return samples

    @cached_property
    def _linear_form(self) -> tuple[Floats, Floats]:
        """The slopes and intercepts of ln p(x|C) = Σⱼ xⱼ ln θⱼ + (1 − xⱼ) ln(1 − θⱼ), which is linear in x."""
        log_complement = np.log1p(-np.where(self.means < 1, self.means, 0))
        return compute_positive_log(self.means) - log_complement, log_complement.sum(axis=1)
