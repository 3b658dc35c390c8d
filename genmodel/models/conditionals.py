"""The factors p(xⱼ|Cₖ) of a naive Bayes model, one for each feature."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from genmodel.models.bernoulli import BernoulliModel
from genmodel.models.gaussian import GaussianModel
from genmodel.models.naive_bayes import NaiveBayesModel, compute_fractions
from genmodel.numerics.arrays import Floats, ReadOnlyArrays
from genmodel.numerics.marginals import LOG_TWO_PI


@dataclass(frozen=True, eq=False)
class CategoricalConditional(ReadOnlyArrays):
    """The conditional probability table of a categorical feature with V values. Each array has shape (K, V)."""

    values: tuple[Hashable, ...]
    counts: Floats
    numerators: Floats  # the counts after smoothing
    denominators: Floats

    @staticmethod
    def from_counts(values: Sequence[Hashable], counts: Floats, smoothing: float) -> CategoricalConditional:
        return CategoricalConditional(tuple(values), counts, *compute_fractions(counts, [len(values)], smoothing))

    @property
    def probabilities(self) -> Floats:
        return self.numerators / self.denominators


@dataclass(frozen=True, eq=False)
class GaussianConditional(ReadOnlyArrays):
    """The Gaussians of a numeric feature. Each array has shape (K,)."""

    means: Floats
    stds: Floats  # including any regularisation; 0 for a constant feature, which the model ignores

    @property
    def is_ignored(self) -> bool:
        return not self.stds.any()

    def compute_log_densities(self, x: float) -> Floats:
        log_densities: Floats = -0.5 * (((x - self.means) / self.stds) ** 2 + LOG_TWO_PI) - np.log(self.stds)
        return log_densities


type Conditional = CategoricalConditional | GaussianConditional


def list_conditionals(
    model: NaiveBayesModel | BernoulliModel | GaussianModel, categories: Sequence[Sequence[Hashable]]
) -> list[Conditional]:
    """Return the numeric features' factors, then those of `categories`. A Gaussian `model` must be diagonal."""
    if isinstance(model, BernoulliModel):
        return _list_binary_conditionals(model)
    if isinstance(model, GaussianModel):
        return _list_gaussian_conditionals(model)
    conditionals = _list_gaussian_conditionals(model.gaussian) if model.gaussian else []
    blocks = np.split(model.value_counts, np.cumsum(model.category_counts), axis=1)
    for values, counts in zip(categories, blocks[: len(categories)], strict=True):
        conditionals.append(CategoricalConditional.from_counts(values, counts, model.smoothing))
    return conditionals


def _list_gaussian_conditionals(model: GaussianModel) -> list[Conditional]:
    ones = np.ones(model.means.shape[1])
    precisions = np.array([sigma.solve(ones) for sigma in model.sigmas])  # the diagonal of Σ⁻¹, with no D×D array
    stds = np.divide(1, np.sqrt(precisions), out=np.zeros_like(precisions), where=precisions > 0)
    return [GaussianConditional(*arrays) for arrays in zip(model.means.T, stds.T, strict=True)]


def _list_binary_conditionals(model: BernoulliModel) -> list[Conditional]:
    conditionals: list[Conditional] = []
    for one_counts, present_counts in zip(model.one_counts.T, model.present_counts.T, strict=True):
        counts = np.column_stack([present_counts - one_counts, one_counts])
        numerators = counts + model.smoothing
        numerators[~numerators.any(axis=1)] = 1  # a class with no value of the feature gets a uniform distribution
        denominators = np.repeat(numerators.sum(axis=1, keepdims=True), 2, axis=1)
        conditionals.append(CategoricalConditional(("0", "1"), counts, numerators, denominators))
    return conditionals
