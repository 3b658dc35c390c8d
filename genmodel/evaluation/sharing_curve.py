"""The training and validation accuracy of regularised discriminant analysis (RDA), as a function of t."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from genmodel.data.dataset import Dataset
from genmodel.evaluation.comparison import N_FOLDS, cross_validate_models
from genmodel.evaluation.fitting import ModelFitter, ModelSpec
from genmodel.evaluation.metrics import Accuracy, compute_accuracy, predict_splits

SHARING_VALUES = tuple(step / 10 for step in range(11))
SCORE_COST_PER_ROW = 100  # in multiplications, besides those of the quadratic form
FACTORISATION_COST = 10  # in multiples of D³


@dataclass(frozen=True)
class SharingCurve:
    """The accuracy at each of `SHARING_VALUES`. Validation is on the test set, or else by cross-validation."""

    train: tuple[Accuracy, ...]
    validation: tuple[Accuracy, ...]

    @property
    def best_index(self) -> int:
        """The index of the best validation accuracy. A tie goes to the larger t, which is the simpler model."""
        return max(range(len(self.validation)), key=lambda index: (self.validation[index].correct, index))

    @property
    def best_t(self) -> float:
        return SHARING_VALUES[self.best_index]


def estimate_curve_cost(dataset: Dataset) -> int:
    """Return the approximate number of multiplications in `compute_sharing_curve`."""
    row_count, feature_count = dataset.points.shape
    class_cost = row_count * (feature_count**2 + SCORE_COST_PER_ROW) + FACTORISATION_COST * feature_count**3
    return int(_count_fits(dataset) * len(dataset.classes) * class_cost)


def compute_sharing_curve(fitter: ModelFitter, report_progress: Callable[[float], None]) -> SharingCurve:
    """Fit RDA at each t, with the default threshold. `report_progress` receives the fraction that is complete."""
    dataset, specs = fitter.dataset, [ModelSpec(t=t) for t in SHARING_VALUES]
    train, validation_confusions = [], {}
    for fit_count, spec in enumerate(specs, 1):
        train_predictions, test_predictions = predict_splits(dataset, fitter.fit(spec))
        train.append(compute_accuracy(train_predictions.compute_confusion()))
        validation_confusions[spec] = test_predictions.compute_confusion()  # all zeros if there is no test set
        report_progress(fit_count / _count_fits(dataset))
    if not dataset.held_out.any():
        for fit_count, (spec, predictions) in enumerate(cross_validate_models(dataset, specs), len(specs) + 1):
            validation_confusions[spec] = np.add(validation_confusions[spec], predictions.compute_confusion())
            report_progress(fit_count / _count_fits(dataset))
    return SharingCurve(tuple(train), tuple(map(compute_accuracy, validation_confusions.values())))


def _count_fits(dataset: Dataset) -> int:
    return len(SHARING_VALUES) * (1 if dataset.held_out.any() else 1 + N_FOLDS)
