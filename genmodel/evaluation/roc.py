"""ROC analysis for two classes, from each row's log-odds z."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from genmodel.numerics.arrays import Floats, Indices, Mask, create_subsample_slice

TIE_DECIMALS = 10
MAX_ROUNDED_LOG_ODDS = 1e290  # rounding a larger value would overflow


def compute_log_odds_threshold(threshold: float) -> float:
    """Return the log-odds z at which P(C₁|x) equals `threshold`."""
    return math.log(threshold / (1 - threshold))


def _round_log_odds(z: Floats) -> Floats:
    """Restore the ties that roundoff breaks, as between two rows with the same factors in another order."""
    return np.clip(z, -MAX_ROUNDED_LOG_ODDS, MAX_ROUNDED_LOG_ODDS).round(TIE_DECIMALS)


@dataclass(frozen=True, eq=False)
class RankedScores:
    """The sorted log-odds of each class's rows, which determine the confusion matrix at any threshold."""

    first: Floats  # z of the rows of C₁, ascending
    second: Floats  # z of the rows of C₂, ascending

    @staticmethod
    def from_log_odds(z: Floats, is_first: Mask) -> RankedScores:
        return RankedScores(np.sort(z[is_first]), np.sort(z[~is_first]))

    def compute_confusion(self, threshold: float = 0.5, /) -> Indices:
        """Return the (2, 2) confusion matrix, indexed by true class and then by predicted class."""
        return self.compute_confusion_at_log_odds(compute_log_odds_threshold(threshold))

    def compute_confusion_at_log_odds(self, log_odds_threshold: float, /) -> Indices:
        """As `compute_confusion`, for a threshold on z."""
        below = [int(np.searchsorted(z, log_odds_threshold)) for z in (self.first, self.second)]
        return np.array([[len(self.first) - below[0], below[0]], [len(self.second) - below[1], below[1]]])

    @cached_property
    def auc(self) -> float | None:
        """The area under the ROC curve: the probability that a row of C₁ outranks a row of C₂. Ties count ½."""
        if not (len(self.first) and len(self.second)):
            return None
        first, second = _round_log_odds(self.first), _round_log_odds(self.second)
        lower, lower_or_tied = (np.searchsorted(second, first, side).sum() for side in ("left", "right"))
        return float(lower + lower_or_tied) / (2 * len(self.first) * len(self.second))

    def compute_rates(self, thresholds: Floats) -> Floats:
        """Return the (M, 2) false and true positive rates at the (M,) `thresholds` on P(C₁|x)."""
        z_thresholds = [compute_log_odds_threshold(threshold) for threshold in thresholds.tolist()]
        return np.column_stack([1 - np.searchsorted(z, z_thresholds) / len(z) for z in (self.second, self.first)])

    def compute_roc_curve(self, max_points_per_class: int = 200) -> Floats:
        """Return (M, 2) false and true positive rates, by descending threshold. C₁ is the positive class."""
        first, second = _round_log_odds(self.first), _round_log_odds(self.second)
        subsamples = [z[create_subsample_slice(len(z), max_points_per_class)] for z in (first, second)]
        thresholds = np.unique(np.concatenate(subsamples))[::-1]
        rates = []
        for z in (second, first):  # two rates per threshold: excluding ties, then including them
            below = np.column_stack([np.searchsorted(z, thresholds, "right"), np.searchsorted(z, thresholds, "left")])
            rates.append(1 - below.ravel() / len(z))
        return np.vstack([[0, 0], np.column_stack(rates), [1, 1]])
