"""Score points in blocks, without overflow. Scores are (K, N), because sums over classes are then much faster."""

from collections.abc import Callable

import numpy as np

from genmodel.numerics.arrays import Floats, Indices
from genmodel.numerics.blocks import split_rows
from genmodel.numerics.points import require_finite

type ScoreFunction = Callable[[Floats], Floats | list[Floats]]
MAX_SCORE = 1e300
MAX_SAFE_EXPONENT = 600  # a sum of many exponentials of this size does not overflow
MAX_SCORES_PER_BLOCK = 2**20


def score_in_blocks(
    score: ScoreFunction,
    x: Floats,
    class_count: int,
    row_blocks: list[slice] | None = None,
    validate: Callable[[Floats], None] = require_finite,
) -> Floats:
    """Return the (K, N) results of `score` on each of the `row_blocks` of `x`. `validate` runs only on overflow."""
    scores = np.empty((class_count, len(x)))
    with np.errstate(over="ignore", invalid="ignore"):
        for block in row_blocks or split_rows(len(x), x.shape[1]):
            scores[:, block] = score(x[block])
        if not abs(scores.sum()) < MAX_SCORE:
            validate(x)
            # At this distance only a point's direction matters. Scale it down until its square does not overflow.
            for factor in np.logspace(-20, -300, 15):
                has_overflowed = ~(abs(scores) < MAX_SCORE).all(axis=0)
                if not has_overflowed.any():
                    break
                scores[:, has_overflowed] = score(x[has_overflowed] * factor)
    return scores


def predict_in_blocks(
    score: Callable[[Floats], Floats], validate: Callable[[Floats], None], x: Floats, class_count: int
) -> Indices:
    """Return the index of each row's highest score, without holding all (N, K) scores in memory."""
    step = MAX_SCORES_PER_BLOCK // class_count
    try:
        return np.concatenate([score(x[start : start + step]).argmax(axis=1) for start in range(0, len(x) or 1, step)])
    except ValueError:
        validate(x)  # reports the row's index in `x`, not in the block
        raise


def apply_softmax(scores: Floats) -> Floats:
    """Replace each column a of `scores` by exp(aₖ) / Σⱼ exp(aⱼ), in place."""
    for block in split_rows(scores.shape[1], len(scores)):
        block_scores = scores[:, block]
        if len(block_scores) == 2:
            _apply_binary_softmax(*block_scores)
        else:
            block_scores -= block_scores.max(axis=0)  # far from the data, every density would round to 0
            np.exp(block_scores, out=block_scores)
            block_scores *= 1 / block_scores.sum(axis=0)
    return scores


def _apply_binary_softmax(first: Floats, second: Floats) -> None:
    """Use one exponential instead of two, since they are most of the cost."""
    with np.errstate(over="ignore", divide="ignore"):
        odds = np.exp(first - second)
        np.divide(1, 1 + odds, out=second)
        np.divide(1, 1 + 1 / odds, out=first)


def compute_posteriors_from_log_odds(
    log_odds: Callable[[Floats], Floats], x: Floats, class_count: int, row_blocks: list[slice]
) -> Floats | None:
    """Return the posteriors from the `log_odds` of classes 2 to K against class 1, or None if any overflows.

    This needs K − 1 exponentials per point instead of K.
    """
    posteriors = np.empty((class_count, len(x)))
    with np.errstate(over="ignore", invalid="ignore"):
        for block in row_blocks:
            z = log_odds(x[block])
            if not abs(z.sum()) < MAX_SCORE:
                return None
            if z.max() > MAX_SAFE_EXPONENT:
                posteriors[0, block], posteriors[1:, block] = 0, z
                apply_softmax(posteriors[:, block])
                continue
            odds = np.exp(z, out=z)
            total = odds[0] if len(odds) == 1 else odds.sum(axis=0)
            first = np.divide(1, 1 + total, out=posteriors[0, block])
            np.multiply(odds, first, out=posteriors[1:, block])
    return posteriors


def compute_log(probabilities: Floats) -> Floats:
    """Return ln p without a warning for ln 0 = −∞, which gives a posterior of 0."""
    with np.errstate(divide="ignore"):
        return np.log(probabilities)
