"""Naive Bayes with a Gaussian for each numeric feature, and a categorical distribution for each categorical one.

The numeric columns come first, followed by the one-hot encoding of each categorical feature.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from genmodel.models.classifier import Classifier
from genmodel.models.gaussian import GaussianModel, compute_class_moments, fit_moments
from genmodel.models.log_odds import LogOdds
from genmodel.numerics.arrays import Floats, Indices, Labels, Mask, make_read_only
from genmodel.numerics.marginals import replace_nan
from genmodel.numerics.options import Shrinkage, validate_smoothing
from genmodel.numerics.scorers import Scorer
from genmodel.numerics.zero_factors import ZeroFactorScorer, compute_positive_log, require_finite_log_odds


def fit_naive_bayes(
    points: Floats,
    labels: Indices,
    classes: Labels,
    category_counts: Sequence[int],
    t: float = 0,
    shrinkage: Shrinkage = None,
    smoothing: float = 1,
    allow_missing: bool = False,
) -> NaiveBayesModel:
    """Fit with Laplace smoothing: θ = (count + smoothing) / (Nₖ + smoothing × the number of training categories).

    `labels` are indices into `classes`, and `category_counts` is the width of each feature's one-hot encoding.
    With `allow_missing`, NaN marks a missing feature, which fills the whole encoding of a categorical one.
    """
    smoothing = validate_smoothing(smoothing)
    rows = [np.flatnonzero(labels == k) for k in range(len(classes))]
    counts, d = np.array([len(class_rows) for class_rows in rows]), points.shape[1] - sum(category_counts)
    gaussian = None
    if d:
        moments = compute_class_moments(points[:, :d], labels, diagonal=True, allow_missing=allow_missing)
        gaussian = fit_moments(
            replace(moments, classes=classes), t, diagonal=True, shrinkage=shrinkage, allow_missing=allow_missing
        )

    indicators = replace_nan(points[:, d:]) if allow_missing else points[:, d:]
    value_counts = np.array([indicators[class_rows].sum(axis=0) for class_rows in rows])
    theta = np.divide(*compute_fractions(value_counts, category_counts, smoothing))
    return NaiveBayesModel(
        classes=classes,
        counts=counts,
        priors=counts / counts.sum(),
        means=theta if gaussian is None else np.hstack([gaussian.means, theta]),
        features=None,
        regularisation_notes=() if gaussian is None else gaussian.regularisation_notes,
        gaussian=gaussian,
        category_counts=tuple(category_counts),
        value_counts=value_counts,
        smoothing=smoothing,
        allow_missing=allow_missing,
    )


def compute_fractions(value_counts: Floats, category_counts: Sequence[int], smoothing: float) -> tuple[Floats, Floats]:
    """Return the numerators and denominators of θ. Like `value_counts`, they have a column for each category.

    A category that no training row has gets 0. A class with no value of a feature gets a uniform distribution.
    """
    is_seen = value_counts.any(axis=0)
    numerators = np.where(is_seen, value_counts + smoothing, 0.0)
    denominators = np.empty_like(numerators)
    for end, size in zip(np.cumsum(category_counts), category_counts, strict=True):
        columns = slice(end - size, end)
        block = numerators[:, columns]
        block[~block.any(axis=1)] = is_seen[columns]
        denominators[:, columns] = block.sum(axis=1, keepdims=True)
    return numerators, np.where(denominators > 0, denominators, 1)


@dataclass(frozen=True, eq=False, repr=False)
class NaiveBayesModel(Classifier):
    """`means` holds μ for the numeric columns, followed by θ for the one-hot columns."""

    gaussian: GaussianModel | None  # for the numeric features, if there are any
    category_counts: tuple[int, ...]
    value_counts: Floats  # (K, the number of one-hot columns): the training rows of each class with each category
    smoothing: float

    @property
    def has_zero_probability(self) -> bool:
        """Whether some category rules out a class, which makes the log-odds infinite."""
        return bool(self._is_zero_factor.any())

    @property
    def theta(self) -> Floats:
        return self.means[:, self._numeric_count :]

    @property
    def covariances(self) -> Floats:
        k, d = len(self.classes), self._numeric_count
        sigmas = np.zeros((k, self.means.shape[1], self.means.shape[1]))
        if self.gaussian:
            sigmas[:, :d, :d] = self.gaussian.covariances
        for columns in self._categorical_slices:
            sigmas[:, columns, columns] = [np.diag(theta) - np.outer(theta, theta) for theta in self.means[:, columns]]
        return make_read_only(sigmas)

    @property
    def n_parameters(self) -> int:
        other_count = self.gaussian.n_parameters if self.gaussian else len(self.classes) - 1
        return other_count + len(self.classes) * sum(size - 1 for size in self.category_counts)

    def _create_scorer(self) -> Scorer:
        d, log_theta, gaussian = self._numeric_count, self._log_theta, self.gaussian

        def compute_log_likelihoods(x: Floats) -> Floats:
            """The features are independent, so their log-likelihoods add."""
            categorical: Floats = log_theta @ x[:, d:].T
            return categorical + gaussian.log_likelihood(x[:, :d]).T if gaussian else categorical

        def compute_marginals(x: Floats) -> Floats:
            """A categorical feature whose encoding is all zeros has no factor."""
            return compute_log_likelihoods(np.hstack([x[:, :d], replace_nan(x[:, d:])]))

        scorer = self._add_marginals(Scorer(compute_log_likelihoods, self.priors), compute_marginals)
        if not self.has_zero_probability:
            return scorer
        is_zero_factor = self._is_zero_factor
        return ZeroFactorScorer(scorer, lambda x: is_zero_factor @ replace_nan(x[:, d:]).T, self.priors)

    def _compute_log_likelihood_ratio(self, centre: Floats) -> LogOdds:
        require_finite_log_odds(self.has_zero_probability)
        d = self._numeric_count
        A, w = np.zeros((len(centre), len(centre))), np.zeros(len(centre))
        w[d:] = self._log_theta[0] - self._log_theta[1]
        b = float(w[d:] @ centre[d:])
        if self.gaussian:
            numeric = self.gaussian._compute_log_likelihood_ratio(centre[:d])
            A[:d, :d], w[:d], b = numeric.A, numeric.w, b + numeric.b
        return LogOdds(A, w, b)

    def _sample_class(self, k: int, sample_count: int, rng: np.random.Generator) -> Floats:
        numeric = self.gaussian._sample_class(k, sample_count, rng) if self.gaussian else np.empty((sample_count, 0))
        categorical = [rng.multinomial(1, self.means[k, columns], sample_count) for columns in self._categorical_slices]
        return np.hstack([numeric, *categorical])

    @property
    def _log_theta(self) -> Floats:
        """ln θ, with 0 for a category that no training row had, so that it favours no class."""
        return compute_positive_log(self.theta)

    @property
    def _is_zero_factor(self) -> Mask:
        is_zero: Mask = (self.theta == 0) & self.value_counts.any(axis=0)
        return is_zero

    @property
    def _numeric_count(self) -> int:
        return int(self.means.shape[1] - sum(self.category_counts))

    @property
    def _categorical_slices(self) -> list[slice]:
        ends = self._numeric_count + np.cumsum(self.category_counts)
        return [slice(end - size, end) for end, size in zip(ends.tolist(), self.category_counts, strict=True)]
