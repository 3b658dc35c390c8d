"""Resampling experiments: bootstrap training sets, learning curves, and bias and variance."""

from collections.abc import Iterator, Sequence

import numpy as np

from genmodel.models.classifier import Classifier
from genmodel.models.gaussian import GaussianModel, compute_class_moments, fit_moments
from genmodel.models.given import gaussian_model
from genmodel.numerics.arrays import Floats, Labels, Mask, create_subsample_slice
from genmodel.numerics.moments import Moments

MAX_DISAGREEMENT_POINTS = 500  # at which the models' predictions are compared


def iter_bootstrap_moments(points: Floats, labels: Labels, size: int, rng: np.random.Generator) -> Iterator[Moments]:
    """Yield the moments of bootstrap samples with `size` rows of each class, indefinitely."""
    classes = np.unique(labels)
    class_rows = [np.flatnonzero(labels == name) for name in classes]
    while True:
        rows = np.concatenate([group[rng.integers(len(group), size=size)] for group in class_rows])
        yield compute_class_moments(points[rows], labels[rows], classes)


def compute_learning_curves(
    true_models: Sequence[GaussianModel], sizes: Sequence[int], repeat_count: int, rng: np.random.Generator
) -> Floats:
    """Return mean error rates, indexed by (experiment, shared or separate Σ, training or test set).

    Experiment i trains on `sizes[i]` points per class from `true_models[i]`, and is averaged over `repeat_count` runs.
    """
    errors = np.zeros((len(sizes), 2, 2))
    for i, (truth, size) in enumerate(zip(true_models, sizes, strict=True)):
        for _ in range(repeat_count):
            test = truth.sample(200, rng)
            points, labels = truth.sample(4 * size + 100, rng)
            rows = np.concatenate([np.flatnonzero(labels == name)[:size] for name in truth.classes])
            train = points[rows], labels[rows]
            moments = compute_class_moments(*train)
            for j, sharing in enumerate((1, 0)):
                model = fit_moments(moments, sharing)
                errors[i, j] += [np.mean(model.predict(x) != y) for x, y in (train, test)]
    return errors / repeat_count


def create_unequal_covariance_model(n_features: int) -> GaussianModel:
    """Return two Gaussians whose means and covariances differ in the first two features. The others are noise."""
    means, roots = np.zeros((2, n_features)), np.tile(np.eye(n_features), (2, 1, 1))
    means[1, :2] = 1.5, 1.2
    roots[0, :2, :2] = np.diag([1.5, 0.55])
    roots[1, :2, :2] = np.diag([0.55, 1.5])
    return gaussian_model(means, roots**2)


def compute_variance_and_bias(models: Sequence[Classifier], points: Floats, labels: Labels) -> tuple[float, float]:
    """For two classes, return the rate at which `models` disagree with their majority vote, and its error rate."""
    first_class = models[0].classes[0]
    votes = np.mean([model.predict(points) == first_class for model in models], axis=0)
    return float(np.minimum(votes, 1 - votes).mean()), float(np.mean((votes >= 0.5) != (labels == first_class)))


def find_outliers(samples: Floats, reference: Floats) -> Mask:
    """Flag the `samples` that are far from every point of `reference`.

    The threshold is the 95th percentile of the standardised nearest-neighbour distances within `reference`.
    """
    reference = reference[create_subsample_slice(len(reference), 400)]
    centre, scale = reference.mean(axis=0), np.where(reference.std(axis=0) > 0, reference.std(axis=0), 1)
    scaled_points = (np.concatenate([reference, samples]) - centre) / scale
    scaled_reference = (reference - centre) / scale
    partial_distances = (scaled_reference**2).sum(axis=1) - 2 * scaled_points @ scaled_reference.T
    np.fill_diagonal(partial_distances, np.inf)
    squared_distances = partial_distances.min(axis=1) + (scaled_points**2).sum(axis=1)
    threshold = np.sort(squared_distances[: len(reference)])[int(0.95 * (len(reference) - 1))]
    is_outlier: Mask = squared_distances[len(reference) :] > threshold
    return is_outlier
