"""Scorers evaluate a model's log-likelihoods on many points, with a fast path where its structure allows one."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from genmodel.numerics.arrays import Floats
from genmodel.numerics.binary import require_binary
from genmodel.numerics.blocks import MIN_ROWS_PER_BLOCK, MIN_ROWS_PER_PRODUCT, split_rows
from genmodel.numerics.expanded_scores import (
    ExpandedScores,
    LowRankScores,
    create_diagonal_scores,
    create_low_rank_scores,
    create_shared_scores,
)
from genmodel.numerics.invertible import InvertibleCovariance
from genmodel.numerics.marginals import replace_nan
from genmodel.numerics.mean import Mean
from genmodel.numerics.points import has_nan, require_finite
from genmodel.numerics.scores import ScoreFunction, score_in_blocks

MAX_ELEMENTS_PER_MARGINAL_BLOCK = 2**21  # large, because the rows of a block share the work for each pattern


class Scorer:
    """Applies `log_likelihood`, which maps (N, D) points to the (K, N) values ln p(x|Cₖ), to blocks of rows.

    A model caches its scorer, so `log_likelihood` must not refer to the model: the cycle would delay freeing both.
    """

    def __init__(self, log_likelihood: ScoreFunction, priors: Floats) -> None:
        self._log_likelihood, self._priors = log_likelihood, priors

    def validate_values(self, x: Floats) -> None:
        """Raise a ValueError that gives the index of the first value in `x` that cannot be scored."""
        require_finite(x)

    def compute_log_likelihoods(self, x: Floats) -> Floats:
        """Return the (K, N) values ln p(x|Cₖ)."""
        return score_in_blocks(self._log_likelihood, x, len(self._priors))

    def compute_relative_log_likelihoods(self, x: Floats) -> Floats:
        """Return the (K, N) values ln p(x|Cₖ), up to a term that is the same for every class."""
        return self.compute_log_likelihoods(x)

    def compute_fast_posteriors(self, x: Floats) -> Floats | None:
        """Return the (K, N) posteriors, or None if there is no faster way than the softmax of the scores."""
        return None


class BinaryScorer(Scorer):
    """For 0/1 features, with ln p(x|Cₖ) = slopes[k]·x + intercepts[k]."""

    def __init__(self, slopes: Floats, intercepts: Floats, priors: Floats) -> None:
        self._expanded = ExpandedScores(None, slopes, intercepts[:, None], None)
        super().__init__(self._expanded, priors)

    def validate_values(self, x: Floats) -> None:
        require_binary(x)

    def compute_log_likelihoods(self, x: Floats) -> Floats:
        require_binary(x)
        return super().compute_log_likelihoods(x)

    def compute_fast_posteriors(self, x: Floats) -> Floats | None:
        require_binary(x)
        return self._log_odds.compute_posteriors(x)

    @cached_property
    def _log_odds(self) -> ExpandedScores:
        return self._expanded.convert_to_log_odds(self._priors)


class GaussianScorer(Scorer):
    """Has fast paths for shared, diagonal and low-rank covariances, and otherwise calls `log_density` per class."""

    def __init__(
        self,
        log_density: Callable[[Floats, Mean, InvertibleCovariance], Floats],
        means: Sequence[Mean],
        sigmas: Sequence[InvertibleCovariance],
        priors: Floats,
        shared: bool,
        diagonal: bool,
    ) -> None:
        super().__init__(lambda x: [log_density(x, mu, sigma) for mu, sigma in zip(means, sigmas, strict=True)], priors)
        self._means, self._sigmas, self._shared, self._diagonal = means, sigmas, shared, diagonal

    def compute_relative_log_likelihoods(self, x: Floats) -> Floats:
        if self._expanded:
            return score_in_blocks(self._expanded, x, len(self._priors), self._expanded.split_rows(len(x)))
        row_blocks = split_rows(len(x), x.shape[1], MIN_ROWS_PER_BLOCK if self._diagonal else MIN_ROWS_PER_PRODUCT)
        return score_in_blocks(self._low_rank or self._log_likelihood, x, len(self._priors), row_blocks)

    def compute_fast_posteriors(self, x: Floats) -> Floats | None:
        return self._log_odds.compute_posteriors(x) if self._log_odds else None

    @cached_property
    def _expanded(self) -> ExpandedScores | None:
        if self._shared:  # xᵀΣ⁻¹x is the same for every class, which leaves wₖ·x + bₖ
            return create_shared_scores(self._means, self._sigmas[0])
        return create_diagonal_scores(self._means, self._sigmas) if self._diagonal else None

    @cached_property
    def _log_odds(self) -> ExpandedScores | None:
        return self._expanded.convert_to_log_odds(self._priors) if self._expanded else None

    @cached_property
    def _low_rank(self) -> LowRankScores | None:
        return create_low_rank_scores(self._means, self._sigmas)


class MarginalScorer(Scorer):
    """Scores rows that have NaN with `marginal_log_likelihood`, and passes the others to `complete_scorer`."""

    def __init__(self, complete_scorer: Scorer, marginal_log_likelihood: ScoreFunction, priors: Floats) -> None:
        super().__init__(marginal_log_likelihood, priors)
        self._complete = complete_scorer

    def validate_values(self, x: Floats) -> None:
        self._complete.validate_values(replace_nan(x))

    def compute_log_likelihoods(self, x: Floats) -> Floats:
        return self._score_rows(x, self._complete.compute_log_likelihoods)

    def compute_relative_log_likelihoods(self, x: Floats) -> Floats:
        return self._score_rows(x, self._complete.compute_relative_log_likelihoods)

    def compute_fast_posteriors(self, x: Floats) -> Floats | None:
        return None if has_nan(x) else self._complete.compute_fast_posteriors(x)

    def _score_rows(self, x: Floats, score_complete: Callable[[Floats], Floats]) -> Floats:
        if not has_nan(x):
            return score_complete(x)
        self.validate_values(x)
        is_incomplete = np.isnan(x).any(axis=1)
        incomplete = x[is_incomplete]
        blocks = split_rows(len(incomplete), x.shape[1], MAX_ELEMENTS_PER_MARGINAL_BLOCK // x.shape[1])
        scores = np.empty((len(self._priors), len(x)))
        scores[:, ~is_incomplete] = score_complete(x[~is_incomplete])
        scores[:, is_incomplete] = score_in_blocks(
            self._log_likelihood, incomplete, len(self._priors), blocks, self.validate_values
        )
        return scores
