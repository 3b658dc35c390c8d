"""Classification metrics: accuracy and confusion matrices."""

from dataclasses import dataclass

import numpy as np

from genmodel.data.dataset import Dataset
from genmodel.data.formatting import format_percent
from genmodel.evaluation.fitting import DecisionRule, Model, compute_log_odds, prepare_points
from genmodel.evaluation.roc import RankedScores
from genmodel.i18n import tr
from genmodel.numerics.arrays import Floats, Indices, Mask
from genmodel.numerics.moments import Moments


@dataclass(frozen=True)
class Accuracy:
    correct: int
    total: int

    @staticmethod
    def from_mask(is_correct: Mask) -> Accuracy:
        return Accuracy(int(np.count_nonzero(is_correct)), len(is_correct))

    @property
    def fraction(self) -> float:
        return self.correct / self.total

    def format_percent(self, decimals: int = 0) -> str:
        return format_percent(self.fraction, decimals) if self.total else "–"

    @property
    def error_count(self) -> int:
        return self.total - self.correct

    def format_error(self, decimals: int = 1) -> str:
        """Format the error rate as a percentage."""
        return format_percent(self.error_count / self.total, decimals) if self.total else "–"

    def __str__(self) -> str:
        counts = {"correct": f"{self.correct:,}", "total": f"{self.total:,}"}
        return tr("{correct} of {total} ({percent})", **counts, percent=self.format_percent())


@dataclass(frozen=True, eq=False)
class ConfusionCounts:
    """The predictions for more than two classes. No threshold applies, so only the confusion matrix is kept."""

    counts: Indices

    def compute_confusion(self, _threshold: float = 0.5, /) -> Indices:
        return self.counts

    def compute_confusion_at_log_odds(self, _log_odds_threshold: float, /) -> Indices:
        return self.counts


type Predictions = RankedScores | ConfusionCounts


def predict_rows(model: Model, points: Floats, labels: Indices, n_classes: int) -> Predictions:
    if n_classes == 2:
        return RankedScores.from_log_odds(compute_log_odds(model, points) if len(points) else np.empty(0), labels == 0)
    predicted = DecisionRule(model).predict(points) if len(points) else labels
    return ConfusionCounts(count_confusion(labels, predicted, n_classes))


def count_confusion(labels: Indices, predicted: Indices, n_classes: int) -> Indices:
    """Return the confusion matrix, indexed by true class and then by predicted class."""
    return np.bincount(labels * n_classes + predicted, minlength=n_classes**2).reshape(n_classes, n_classes)


def predict_splits(dataset: Dataset, model: Model) -> tuple[Predictions, Predictions]:
    """Return the predictions for the training rows and for the test rows."""
    train, test = (
        predict_rows(model, prepare_points(model, points, dataset), labels, len(dataset.classes))
        for points, labels in map(dataset.get_split, (False, True))
    )
    return train, test


def merge_predictions(fold_predictions: list[Predictions]) -> Predictions:
    """Combine the predictions for several folds."""
    if rankings := [fold for fold in fold_predictions if isinstance(fold, RankedScores)]:
        first, second = zip(*((fold.first, fold.second) for fold in rankings), strict=True)
        return RankedScores(np.sort(np.concatenate(first)), np.sort(np.concatenate(second)))
    return ConfusionCounts(np.sum([fold.compute_confusion() for fold in fold_predictions], axis=0))


def compute_accuracy(confusion: Indices) -> Accuracy:
    return Accuracy(int(confusion.trace()), int(confusion.sum()))


def find_redundant_features(dataset: Dataset, moments: Moments) -> list[str]:
    """Return the features that are constant, or a linear combination of others, in the training rows."""
    weights = moments.counts / moments.counts.sum()
    rows = np.concatenate([*(sigma.root for sigma in moments.covariances), moments.offsets - weights @ moments.offsets])
    norms = np.linalg.norm(rows, axis=0)
    basis = np.empty((0, len(rows)))
    redundant = []
    # Gram-Schmidt by ascending norm, so that a sum is flagged and its terms are not.
    for j in np.argsort(norms, kind="stable"):
        column = rows[:, j]
        for _ in range(2):  # reorthogonalise, to remove the first pass's rounding error
            column = column - (basis @ column) @ basis
        residual_norm = np.linalg.norm(column)
        if residual_norm > 1e-10 * norms[j]:
            basis = np.vstack([basis, column / residual_norm])
        else:
            redundant.append(j)
    return [dataset.features[j] for j in sorted(redundant)]
