"""Unregularised multinomial logistic regression, by Newton's method.

The weights are (K − 1, D + 1), on standardised features. The last class is the reference, with a score of 0.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from genmodel.numerics.arrays import Floats, Indices
from genmodel.numerics.blocks import split_rows
from genmodel.numerics.design_matrix import create_design_matrix
from genmodel.numerics.scores import apply_softmax

MAX_NEWTON_STEPS = 50
MAX_STEP_HALVINGS = 30
LOSS_TOLERANCE = 1e-8  # relative
RIDGE = 1e-12  # relative. It keeps the step finite where a feature is constant or redundant.
SEPARATION_LOSS_THRESHOLD = 0.05  # implies separation, because one misclassified point would cost at least ln 2
MIN_DIVERGENT_MARGIN_STEP = 0.5  # a step adds about 1 to a separated point's margin, and nearly 0 at a finite optimum
EXPONENTIAL_COST = 150  # in multiplications


class MultinomialFit(NamedTuple):
    class_w: Floats  # (K, D)
    class_b: Floats  # (K,)
    is_separable: bool  # completely or in part. If so, no finite optimum exists, and these are the last iterate.


def estimate_step_cost(row_count: int, feature_count: int, class_count: int) -> int:
    """Return the approximate number of multiplications in one Newton step."""
    weight_count = (class_count - 1) * (feature_count + 1)
    return row_count * (weight_count**2 + EXPONENTIAL_COST * class_count) + weight_count**3


def fit_multinomial(points: Floats, labels: Indices, class_count: int) -> MultinomialFit:
    """Maximise the likelihood of `labels` under P(Cₖ|x) = softmax(class_w·x + class_b)ₖ."""
    objective = _CrossEntropy(points, labels, class_count)
    weights = np.zeros(objective.weight_shape)
    loss = objective.compute_loss(weights)
    for _ in range(MAX_NEWTON_STEPS):
        step = objective.compute_newton_step(weights)
        for _ in range(MAX_STEP_HALVINGS):
            new_loss = objective.compute_loss(weights + step)
            if new_loss <= loss * (1 + LOSS_TOLERANCE):
                break
            step /= 2
        has_converged = loss - new_loss < LOSS_TOLERANCE * loss
        weights, loss = weights + step, new_loss
        if has_converged or loss < SEPARATION_LOSS_THRESHOLD:
            break
    is_separable = loss < SEPARATION_LOSS_THRESHOLD or objective.is_divergent_step(step)
    class_w, class_b = zip(*map(objective.design.unstandardise_weights, _append_reference_row(weights)), strict=True)
    return MultinomialFit(np.array(class_w), np.array(class_b), is_separable)


class _CrossEntropy:
    """The negative log-likelihood. It is summed over blocks of rows, so no (K, N) array is held in memory."""

    def __init__(self, points: Floats, labels: Indices, class_count: int) -> None:
        self.design, self._labels = create_design_matrix(points, np.ones(len(points))), labels
        self.weight_shape = class_count - 1, self.design.weight_count

    def compute_loss(self, weights: Floats) -> float:
        loss = 0.0
        for _, labels, scores in self._iter_blocks(weights):
            scores -= scores.max(axis=0)
            loss += np.log(np.exp(scores).sum(axis=0)).sum() - scores[labels, np.arange(len(labels))].sum()
        return float(loss)

    def compute_newton_step(self, weights: Floats) -> Floats:
        """The Hessian's block (j, k) is Σₙ pₙⱼ(δⱼₖ − pₙₖ)aₙaₙᵀ, where aₙ is the design matrix's column n."""
        row_count, row_length = self.weight_shape
        descent, hessian = np.zeros(self.weight_shape), np.zeros((weights.size, weights.size))
        diagonal_blocks = np.zeros((weights.size, row_length))
        for columns, labels, scores in self._iter_blocks(weights):
            posteriors = apply_softmax(scores)[:-1]
            descent += ((labels == np.arange(row_count)[:, None]) - posteriors) @ columns.T
            weighted = (posteriors[:, None] * columns).reshape(weights.size, -1)
            diagonal_blocks += weighted @ columns.T
            hessian -= weighted @ weighted.T
        for start in range(0, weights.size, row_length):
            block = slice(start, start + row_length)
            hessian[block, block] += diagonal_blocks[block] + np.diag(RIDGE * (1 + diagonal_blocks[block].diagonal()))
        step: Floats = np.linalg.solve(hessian, descent.ravel()).reshape(self.weight_shape)
        return step

    def is_divergent_step(self, step: Floats) -> bool:
        """Whether `step` widens some margins and narrows none, so that repeating it would always lower the loss."""
        min_change = max_change = 0.0
        for _, labels, scores in self._iter_blocks(step):
            changes = scores[labels, np.arange(len(labels))] - scores
            min_change, max_change = min(min_change, changes.min()), max(max_change, changes.max())
        return bool(max_change > MIN_DIVERGENT_MARGIN_STEP and min_change > -0.01 * max_change)

    def _iter_blocks(self, weights: Floats) -> Iterator[tuple[Floats, Indices, Floats]]:
        """Yield each block's (D + 1, n) design columns, (n,) labels and (K, n) scores."""
        all_weights = _append_reference_row(weights)
        for block in split_rows(len(self._labels), weights.size):
            columns = self.design.compute_columns(block)
            yield columns, self._labels[block], all_weights @ columns


def _append_reference_row(weights: Floats) -> Floats:
    return np.vstack([weights, np.zeros(weights.shape[1])])
