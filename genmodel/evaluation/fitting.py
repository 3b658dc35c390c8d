"""Fitting a specified model to a data set, and the decision rule that turns its posteriors into predictions."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from genmodel.data.dataset import Dataset
from genmodel.evaluation.logistic import LogisticModel
from genmodel.evaluation.roc import compute_log_odds_threshold
from genmodel.models.bernoulli import BernoulliModel, fit_bernoulli
from genmodel.models.classifier import Classifier
from genmodel.models.gaussian import compute_class_moments, fit_moments
from genmodel.models.naive_bayes import NaiveBayesModel, fit_naive_bayes
from genmodel.numerics.arrays import Floats, Indices
from genmodel.numerics.moments import Moments
from genmodel.numerics.options import Shrinkage
from genmodel.numerics.points import require_finite
from genmodel.numerics.scores import predict_in_blocks


class ModelSpec(NamedTuple):
    family: Literal["gaussian", "bernoulli", "logistic"] = "gaussian"
    t: float = 1
    diagonal: bool = False
    shrinkage: Shrinkage = None
    smoothing: float = 1  # added to each count of a categorical or 0/1 feature


type Model = Classifier | LogisticModel


@dataclass(frozen=True)
class DecisionRule:
    model: Model
    threshold: float = 0.5  # for two classes: the minimum posterior at which C₁ is predicted
    exact_log_odds: float | None = None  # the same threshold on z, if known: `threshold` saturates at about z = 37

    @property
    def log_odds_threshold(self) -> float:
        """The minimum z at which C₁ is predicted."""
        return compute_log_odds_threshold(self.threshold) if self.exact_log_odds is None else self.exact_log_odds

    def predict(self, points: Floats) -> Indices:
        """Return the predicted class index of each point."""
        if len(self.model.classes) > 2:
            return predict_in_blocks(self.model.compute_scores, require_finite, points, len(self.model.classes))
        return (compute_log_odds(self.model, points) < self.log_odds_threshold).astype(np.intp)


def has_infinite_log_odds(model: Model) -> bool:
    """Whether a count of 0 rules out a class, so that `model` has no w and b."""
    return isinstance(model, NaiveBayesModel | BernoulliModel) and model.has_zero_probability


def prepare_points(model: Model, points: Floats, dataset: Dataset) -> Floats:
    """Return `points` as `model` can score them. Logistic regression has no p(x) to marginalise, so it gets means."""
    return points if isinstance(model, Classifier) else dataset.impute_means(points)


def compute_log_odds(model: Model, points: Floats) -> Floats:
    first, second = model.compute_scores(points).T
    z: Floats = first - second
    return z


@dataclass(frozen=True, eq=False)
class ModelFitter:
    """Fits models to the training rows of `dataset`. Gaussian models share the cached class moments."""

    dataset: Dataset

    @cached_property
    def training_data(self) -> tuple[Floats, Indices]:
        return self.dataset.get_split(held_out=False)

    @cached_property
    def moments(self) -> Moments:
        """The class moments. Rows are grouped by integer label for speed, and names are attached for the notes."""
        return replace(compute_class_moments(*self.training_data), classes=np.array(self.dataset.classes))

    def fit(self, spec: ModelSpec) -> Model:
        class_names = np.array(self.dataset.classes)
        categorical_count = len(self.dataset.encoding.categories)
        if spec.family == "logistic":
            return replace(LogisticModel.fit(*self.training_data), redundant_feature_count=categorical_count)
        if spec.family == "bernoulli":
            bernoulli = fit_bernoulli(*self._naive_bayes_data, spec.smoothing, allow_missing=True)
            return replace(bernoulli, classes=class_names)
        if spec.diagonal and self.dataset.encoding.categories:
            category_counts = self.dataset.encoding.category_counts
            return fit_naive_bayes(
                *self._naive_bayes_data,
                class_names,
                category_counts,
                spec.t,
                spec.shrinkage,
                spec.smoothing,
                allow_missing=True,
            )
        if spec.diagonal:
            variances = compute_class_moments(*self._naive_bayes_data, diagonal=True, allow_missing=True)
            variances = replace(variances, classes=class_names)
            return fit_moments(variances, spec.t, diagonal=True, shrinkage=spec.shrinkage, allow_missing=True)
        model = fit_moments(self.moments, spec.t, shrinkage=spec.shrinkage, allow_missing=True)
        return replace(model, redundant_feature_count=categorical_count)

    @property
    def _naive_bayes_data(self) -> tuple[Floats, Indices]:
        """`training_data`, and the training rows that the other models skip for a missing feature."""
        if self.dataset.skipped_incomplete is None:
            return self.training_data
        return self.dataset.include_skipped_incomplete().get_split(held_out=False)
