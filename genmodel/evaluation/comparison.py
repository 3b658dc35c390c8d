"""Model comparison on one data set: training, test and cross-validation results."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from genmodel.data.dataset import Dataset
from genmodel.data.holdout import assign_folds
from genmodel.data.selection import ModelId
from genmodel.evaluation.fitting import Model, ModelFitter, ModelSpec, has_infinite_log_odds
from genmodel.evaluation.logistic import LogisticModel
from genmodel.evaluation.metrics import Accuracy, Predictions, compute_accuracy, predict_rows, predict_splits
from genmodel.models.bernoulli import BernoulliModel
from genmodel.models.fisher import compute_fisher_directions
from genmodel.models.gaussian import GaussianModel, fit_moments
from genmodel.models.naive_bayes import NaiveBayesModel
from genmodel.numerics.arrays import Floats
from genmodel.numerics.multinomial import estimate_step_cost
from genmodel.numerics.notes import RegularisationNote

N_FOLDS = 5
MAX_MULTINOMIAL_STEP_COST = 4e9  # in multiplications: about a second for a whole fit
MAX_MULTINOMIAL_WEIGHTS = 1000  # the Hessian then takes 8 MB


def list_model_specs(dataset: Dataset, sharing: float, smoothing: float = 1) -> dict[ModelId, ModelSpec]:
    """Return the models that apply to `dataset`. `sharing` is t for regularised discriminant analysis.

    Naive Bayes adds `smoothing` to each count.
    """
    specs: dict[ModelId, ModelSpec] = {
        "shared": ModelSpec(t=1),
        "separate": ModelSpec(t=0),
        "blend": ModelSpec(t=sharing),
        "naive-bayes": ModelSpec(t=0, diagonal=True, smoothing=smoothing),
    }
    if not dataset.encoding.categories and _is_binary(dataset.include_skipped_incomplete().points):
        specs["bernoulli"] = ModelSpec("bernoulli", smoothing=smoothing)
    if len(dataset.classes) == 2 or _is_multinomial_feasible(dataset):
        specs["logistic"] = ModelSpec("logistic")
    return specs


def estimate_multinomial_cost(dataset: Dataset) -> int:
    """Return the multiplications in one Newton step of multinomial logistic regression."""
    return estimate_step_cost(int(np.count_nonzero(~dataset.held_out)), len(dataset.features), len(dataset.classes))


def _is_multinomial_feasible(dataset: Dataset) -> bool:
    weight_count = (len(dataset.classes) - 1) * (len(dataset.features) + 1)
    return weight_count <= MAX_MULTINOMIAL_WEIGHTS and estimate_multinomial_cost(dataset) <= MAX_MULTINOMIAL_STEP_COST


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The results of a fit, for caching. The model itself can be much larger."""

    n_parameters: int
    train: Predictions
    test: Predictions
    coefficients: tuple[Floats, float] | None  # (w, b), if the model is linear
    regularisation_notes: tuple[RegularisationNote, ...]
    is_separable: bool


def evaluate_model(fitter: ModelFitter, spec: ModelSpec) -> Evaluation:
    model = fitter.fit(spec)
    has_coefficients = len(fitter.dataset.classes) == 2 and _is_linear(model)
    coefficients = (model.log_odds.w, model.log_odds.b) if has_coefficients else None
    regularisation_notes = () if isinstance(model, LogisticModel) else model.regularisation_notes
    is_separable = isinstance(model, LogisticModel) and model.is_separable
    return Evaluation(
        model.n_parameters, *predict_splits(fitter.dataset, model), coefficients, regularisation_notes, is_separable
    )


def _is_linear(model: Model) -> bool:
    if has_infinite_log_odds(model):
        return False
    if isinstance(model, NaiveBayesModel):
        return model.gaussian is None
    if isinstance(model, LogisticModel):
        return not model.is_separable
    return isinstance(model, BernoulliModel) or (isinstance(model, GaussianModel) and model.shared)


def cross_validate_models(dataset: Dataset, specs: list[ModelSpec]) -> Iterator[tuple[ModelSpec, Predictions]]:
    """Yield each model's predictions for each fold, after fitting it to the other folds."""
    fold_indices = assign_folds(dataset.labels, N_FOLDS)
    for fold in range(N_FOLDS):
        fitter = ModelFitter(replace(dataset, held_out=fold_indices == fold))
        points, labels = fitter.dataset.get_split(held_out=True)
        for spec in specs:
            yield spec, predict_rows(fitter.fit(spec), points, labels, len(dataset.classes))


def score_majority_baseline(dataset: Dataset, held_out: bool) -> Accuracy:
    """Score the classifier that always predicts the most frequent training class."""
    majority_class = np.bincount(dataset.labels[~dataset.held_out]).argmax()
    return Accuracy.from_mask(dataset.labels[dataset.held_out == held_out] == majority_class)


def cross_validate_majority_baseline(dataset: Dataset) -> Accuracy:
    """Score each fold by the most frequent class of the other folds."""
    labels, folds = dataset.labels, assign_folds(dataset.labels, N_FOLDS)
    majority_classes = np.array([np.bincount(labels[folds != fold], minlength=1).argmax() for fold in range(N_FOLDS)])
    return Accuracy.from_mask((labels == majority_classes[folds])[folds >= 0])


@dataclass(frozen=True, eq=False)
class FisherProjection:
    dataset: Dataset  # projected onto the first two discriminant directions, or the only one
    train: Accuracy  # of LDA fitted to the projected data
    test: Accuracy


def compute_fisher_projection(fitter: ModelFitter, names: tuple[str, str], single_name: str) -> FisherProjection | None:
    """Project the data onto two Fisher directions called `names`, or onto the only one, called `single_name`.

    Return None if the data has only one feature, or if the class means are equal.
    """
    lda = fit_moments(fitter.moments, t=1)
    directions = compute_fisher_directions(lda)
    feature_count, direction_count = directions.shape
    if feature_count < 2 or not direction_count:
        return None
    points = fitter.dataset.impute_means(fitter.dataset.points) @ directions - lda.priors @ lda.means @ directions
    projected = replace(fitter.dataset, features=names if direction_count == 2 else (single_name,), points=points)
    train, test = (
        compute_accuracy(split.compute_confusion())
        for split in predict_splits(projected, ModelFitter(projected).fit(ModelSpec()))
    )
    return FisherProjection(projected, train, test)


def _is_binary(points: Floats) -> bool:
    """Ignore NaN. Check the first row separately, because it rejects most non-binary data without a full scan."""
    return all((np.isin(rows, (0, 1)) | np.isnan(rows)).all() for rows in (points[:1], points))
