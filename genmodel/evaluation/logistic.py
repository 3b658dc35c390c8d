"""Logistic regression, for comparison with the generative models. With more than two classes it is multinomial."""

from dataclasses import dataclass

import numpy as np

from genmodel import rivals
from genmodel.i18n import tr
from genmodel.models.log_odds import LogOdds
from genmodel.numerics.arrays import Floats, Indices
from genmodel.numerics.multinomial import fit_multinomial
from genmodel.numerics.scores import apply_softmax


@dataclass(frozen=True, eq=False)
class LogisticModel:
    """Logistic regression, with the part of the `Classifier` interface that evaluation needs."""

    class_w: Floats  # (K, D). The last class is the reference, whose w and b are 0.
    class_b: Floats  # (K,)
    is_separable: bool  # if so, no finite optimum exists, and w is the optimiser's last iterate
    redundant_feature_count: int = 0  # as in `GaussianModel`

    @staticmethod
    def fit(points: Floats, labels: Indices) -> LogisticModel:
        """`labels` must contain every class index from 0 to K − 1."""
        if (class_count := int(labels.max()) + 1) > 2:
            return LogisticModel(*fit_multinomial(points, labels, class_count))
        z = rivals.logistic(points, labels == 0)
        is_separable = rivals.is_separating(z, points, labels == 0)
        return LogisticModel(np.array([z.w, np.zeros_like(z.w)]), np.array([z.b, 0]), is_separable)

    @property
    def classes(self) -> Indices:
        return np.arange(len(self.class_b))

    @property
    def log_odds(self) -> LogOdds:
        """The log-odds of the first class against the last."""
        return LogOdds.create_linear(self.class_w[0], float(self.class_b[0]))

    def compute_scores(self, points: Floats) -> Floats:
        if len(self.classes) == 2:
            return np.column_stack([self.log_odds(points), np.zeros(len(points))])
        scores: Floats = points @ self.class_w.T + self.class_b
        return scores

    def predict_proba(self, points: Floats) -> Floats:
        return apply_softmax(self.compute_scores(points).T).T

    @property
    def n_parameters(self) -> int:
        class_count, feature_count = self.class_w.shape
        return int((class_count - 1) * (feature_count - self.redundant_feature_count + 1))

    @property
    def notes(self) -> tuple[str, ...]:
        return (format_separable_warning(len(self.classes)),) if self.is_separable else ()


def format_separable_warning(class_count: int = 2) -> str:
    if class_count > 2:
        return tr(
            "The classes are linearly separable, completely or in part, so logistic regression has no best weights: "
            "larger ones always fit better."
        )
    return tr("A line separates the classes, so logistic regression has no best w: a longer one always fits better.")
