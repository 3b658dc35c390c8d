"""Summaries of tables too large for the board: class moments, and each model's correct count at each prior."""

from itertools import product

import numpy as np

from genmodel.data.dataset import Dataset
from genmodel.document.schema import Summary
from genmodel.errors import InputError
from genmodel.evaluation.fitting import ModelFitter
from genmodel.evaluation.metrics import Accuracy, Predictions, predict_splits
from genmodel.models.gaussian import GaussianModel, fit_moments
from genmodel.numerics.covariance import Covariance
from genmodel.numerics.mean import Mean
from genmodel.numerics.moments import Moments

# `Summary.correct` is a flattened array, indexed by (model variant, training or test set, prior step).
# Step 0 is the empirical prior.
MODEL_VARIANTS = list(product((True, False), (False, True)))  # shared, diagonal
PRIOR_STEPS = 100
CORRECT_COUNTS_SHAPE = (len(MODEL_VARIANTS), 2, PRIOR_STEPS)


def summarise_dataset(dataset: Dataset, common_unit: bool) -> Summary:
    moments = ModelFitter(dataset).moments
    origin = moments.means[0].rounded
    correct = []
    for shared, diagonal in MODEL_VARIANTS:
        model = fit_moments(moments, float(shared), diagonal, None, common_unit)
        for predictions in predict_splits(dataset, model):
            correct += _count_correct_by_prior(predictions, float(model.priors[0]))
    centres = [(mean - origin).tolist() for mean in moments.means]
    roots = [sigma.root.tolist() for sigma in moments.covariances]
    return Summary(moments.counts.tolist(), int(dataset.held_out.sum()), origin.tolist(), centres, roots, correct)


def _count_correct_by_prior(predictions: Predictions, empirical_prior: float) -> list[int]:
    """Raising the prior is equivalent to lowering the threshold. With more than two classes, only step 0 is used."""
    priors = [empirical_prior, *(step / PRIOR_STEPS for step in range(1, PRIOR_STEPS))]
    thresholds = (_compute_equivalent_threshold(prior, empirical_prior) for prior in priors)
    return [int(predictions.compute_confusion(threshold).trace()) for threshold in thresholds]


def _compute_equivalent_threshold(prior: float, empirical_prior: float) -> float:
    """Return the posterior under `empirical_prior` at a point whose posterior under `prior` is ½."""
    first, second = empirical_prior * (1 - prior), (1 - empirical_prior) * prior
    return first / (first + second)


def restore_moments(summary: Summary, classes: tuple[str, ...]) -> Moments:
    means = tuple(Mean.from_offset(np.array(summary.origin), np.array(centre)) for centre in summary.centres)
    sigmas = tuple(Covariance(np.array(root)) for root in summary.roots)
    return Moments(np.array(classes), np.array(summary.counts), means, sigmas)


def get_summary_accuracies(summary: Summary, model: GaussianModel, prior: float | None) -> tuple[Accuracy, Accuracy]:
    """Return the training and test accuracy of `model`. A `prior` of None is the empirical prior."""
    if len(summary.correct) != np.prod(CORRECT_COUNTS_SHAPE):
        raise InputError("The summary of this table is damaged. Upload the table again.")
    variant = MODEL_VARIANTS.index((model.shared, model.diagonal))
    step = 0 if prior is None else round(prior * PRIOR_STEPS)
    train, test = (
        summary.correct[np.ravel_multi_index((variant, split, step), CORRECT_COUNTS_SHAPE)] for split in (0, 1)
    )
    return Accuracy(train, sum(summary.counts)), Accuracy(test, summary.n_held_out)
