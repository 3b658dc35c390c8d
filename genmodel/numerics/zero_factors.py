"""Scoring for naive Bayes without smoothing, where a count of 0 makes a factor of p(x|Cₖ) exactly 0."""

from collections.abc import Callable

import numpy as np

from genmodel.numerics.arrays import Floats
from genmodel.numerics.scorers import Scorer


class ZeroFactorScorer(Scorer):
    """`scorer` evaluates the positive factors. `count_zero_factors` maps (N, D) points to (K, N) counts of the rest."""

    def __init__(self, scorer: Scorer, count_zero_factors: Callable[[Floats], Floats], priors: Floats) -> None:
        super().__init__(scorer.compute_log_likelihoods, priors)
        self._scorer, self._count_zero_factors = scorer, count_zero_factors

    def validate_values(self, x: Floats) -> None:
        self._scorer.validate_values(x)

    def compute_log_likelihoods(self, x: Floats) -> Floats:
        log_likelihoods = self._scorer.compute_log_likelihoods(x)
        log_likelihoods[self._count_zero_factors(x) > 0] = -np.inf
        return log_likelihoods

    def compute_relative_log_likelihoods(self, x: Floats) -> Floats:
        """Where p(x) = 0, Bayes' rule gives 0/0. Equal likelihoods there make the posterior equal to the prior."""
        log_likelihoods = self.compute_log_likelihoods(x)
        log_likelihoods[:, np.isneginf(log_likelihoods[self._priors > 0]).all(axis=0)] = 0
        return log_likelihoods


def compute_positive_log(probabilities: Floats) -> Floats:
    """Return ln p, with 0 where p is 0, which leaves that factor out of a sum."""
    return np.log(np.where(probabilities > 0, probabilities, 1))


def require_finite_log_odds(has_zero_probability: bool) -> None:
    if has_zero_probability:
        raise ValueError(
            "log_odds is infinite, because a count is 0 and smoothing is 0. Use positive smoothing, or predict_proba."
        )
