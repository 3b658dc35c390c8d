"""Example data sets for the playground, each illustrating one concept."""

from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from genmodel.data.builtin import PENGUINS, POKEMON, load_lecture_dataset
from genmodel.data.dataset import Dataset
from genmodel.geometry import View
from genmodel.i18n import translatable
from genmodel.numerics.arrays import Floats

# The defaults of an empty board.
DEFAULT_VIEW = View(-6, 6, -5, 5)
DEFAULT_AXES = ("x₁", "x₂")
DEFAULT_CLASSES = ("Blue", "Orange")

# With this seed, the true errors of LDA and QDA are close to their means over all training sets of this size.
SMALL_SAMPLE_SEED = 195
SMALL_SAMPLE_TRAINING_COUNT, SMALL_SAMPLE_TEST_COUNT = 5, 150  # per class


class Gaussian(NamedTuple):
    """A 2-D Gaussian with standard deviations `std` along axes that are rotated by `degrees`."""

    mean: tuple[float, float]
    std: tuple[float, float]
    degrees: float = 0

    @property
    def covariance(self) -> Floats:
        root = self._scale_and_rotate(np.eye(2))
        covariance: Floats = root.T @ root
        return covariance

    def transform_noise(self, noise: Floats) -> Floats:
        """Map (N, 2) standard normal `noise` to this distribution."""
        return self._scale_and_rotate(noise) + self.mean

    def _scale_and_rotate(self, points: Floats) -> Floats:
        cos, sin = np.cos(np.radians(self.degrees)), np.sin(np.radians(self.degrees))
        transformed: Floats = (points * self.std) @ np.array([[cos, sin], [-sin, cos]])
        return transformed


@dataclass(frozen=True)
class Preset:
    id: str
    title: str
    description: str
    dataset: Dataset
    home: View | None = DEFAULT_VIEW  # None fits the view to the points
    credit: str = ""
    distribution: tuple[Gaussian, ...] = ()  # of each class, if known; the priors are the classes' proportions


def generate_blob(seed: int, n: int, mean: tuple[float, float], std: tuple[float, float], degrees: float = 0) -> Floats:
    """Return `n` points with exactly this `mean`, and standard deviations `std` along axes rotated by `degrees`."""
    noise = np.random.default_rng(seed).standard_normal((n, 2))
    noise -= noise.mean(axis=0)
    noise = noise @ np.linalg.inv(np.linalg.cholesky(noise.T @ noise / n)).T
    return Gaussian(mean, std, degrees).transform_noise(noise)


def create_two_class_dataset(first: Floats, second: Floats) -> Dataset:
    labels = np.repeat([0, 1], [len(first), len(second)])
    points = np.concatenate([first, second]).round(2)
    return Dataset(DEFAULT_AXES, DEFAULT_CLASSES, points, labels, held_out=np.zeros(len(labels), bool))


def _generate_arc(seed: int, radius: float, revolutions: float, n: int = 100) -> Floats:
    """Return `n` noisy points on a circular arc of `revolutions` full turns."""
    angles = np.linspace(0, revolutions * 2 * np.pi, n)
    points = generate_blob(seed, n, (0, 0), (0.25, 0.25))
    points += radius * np.column_stack([np.cos(angles), np.sin(angles)])
    return points


def _create_gaussian_preset(
    preset_id: str,
    title: str,
    description: str,
    distribution: tuple[Gaussian, Gaussian],
    seed: int,
    counts: tuple[int, int] = (100, 100),
) -> Preset:
    """Return a preset whose classes have exactly the means and covariances of `distribution`."""
    blobs = (generate_blob(seed + k, counts[k], *distribution[k]) for k in (0, 1))
    return Preset(preset_id, title, description, create_two_class_dataset(*blobs), distribution=distribution)


def _create_small_sample_preset() -> Preset:
    """The training points are plain random draws. The test points have the exact moments, to reduce their noise."""
    distribution = Gaussian((-1.2, 0.8), (1.5, 1.15), 35), Gaussian((1.2, -0.8), (1.5, 1.15), 35)
    class_points = []
    for k, gaussian in enumerate(distribution):
        noise = np.random.default_rng(SMALL_SAMPLE_SEED + k).standard_normal((SMALL_SAMPLE_TRAINING_COUNT, 2))
        test_points = generate_blob(16 + k, SMALL_SAMPLE_TEST_COUNT, *gaussian)
        class_points.append(np.concatenate([gaussian.transform_noise(noise), test_points]))
    is_test_point = np.arange(len(class_points[0])) >= SMALL_SAMPLE_TRAINING_COUNT
    return Preset(
        "small-sample",
        translatable("Small sample"),
        translatable(
            "Both classes have the same true covariance, and only five training points each. Separate Σ fits the "
            "chance shape of those few points, so its training error is lower but its test error is higher."
        ),
        replace(create_two_class_dataset(*class_points), held_out=np.tile(is_test_point, 2)),
        distribution=distribution,
    )


@cache
def get_presets() -> dict[str, Preset]:
    """Return the presets, keyed by id."""
    with_outliers = np.concatenate(
        [generate_blob(9, 85, (-2.2, 1.2), (0.6, 0.9)), generate_blob(10, 15, (4.8, -4), (0.35, 0.35))]
    )
    penguins = PENGUINS.load_dataset(("Bill length (mm)", "Bill depth (mm)"), ("Adelie", "Chinstrap"))
    all_presets = [
        _create_gaussian_preset(
            "equal-shapes",
            translatable("Equal shapes"),
            translatable("Both classes have the same covariance, so the optimal decision boundary is straight."),
            (Gaussian((-1.7, 1), (1.4, 0.9), 35), Gaussian((1.7, -0.8), (1.4, 0.9), 35)),
            seed=1,
        ),
        _create_gaussian_preset(
            "different-shapes",
            translatable("Different shapes"),
            translatable(
                "The classes have different shapes. Separate covariances bend the decision boundary to suit them."
            ),
            (Gaussian((-1.4, 0.3), (1.7, 0.5), 75), Gaussian((1.2, -0.2), (1.8, 1.0), -10)),
            seed=3,
        ),
        _create_small_sample_preset(),
        Preset(
            "one-inside",
            translatable("One inside"),
            translatable("The means are nearly the same, so no line helps. Try separate covariances."),
            create_two_class_dataset(generate_blob(5, 100, (0.2, 0.1), (0.8, 0.8)), _generate_arc(6, 3.3, 0.99)),
        ),
        _create_gaussian_preset(
            "unequal-sizes",
            translatable("Unequal sizes"),
            translatable("The larger class pushes the decision boundary away. Move the prior to 0.5 to undo that."),
            (Gaussian((-1.2, 0.5), (1.3, 1.3)), Gaussian((1.8, -0.8), (1.3, 1.3))),
            seed=7,
            counts=(180, 20),
        ),
        Preset(
            "outliers",
            translatable("Outliers"),
            translatable(
                "A few far points pull a mean and a covariance after them. Erase them and watch the decision boundary."
            ),
            create_two_class_dataset(with_outliers, generate_blob(11, 100, (-4.3, 0.2), (0.5, 0.9))),
        ),
        _create_gaussian_preset(
            "correlated",
            translatable("Correlated"),
            translatable("The two features are correlated, which a diagonal covariance cannot represent."),
            (Gaussian((-0.9, 0.2), (2.0, 0.35), 40), Gaussian((0.9, 0.2), (2.0, 0.35), 40)),
            seed=12,
        ),
        Preset(
            "moons",
            translatable("Moons"),
            translatable("Neither class is Gaussian, so some points stay on the wrong side."),
            create_two_class_dataset(
                _generate_arc(14, 3, 0.5) + np.array([-1.5, -0.75]), np.array([1.5, 0.75]) - _generate_arc(15, 3, 0.5)
            ),
        ),
        Preset(
            POKEMON.id,
            POKEMON.title,
            translatable("These two features are not enough to separate the classes."),
            load_lecture_dataset(),
            None,
            POKEMON.credit,
        ),
        Preset(
            PENGUINS.id,
            PENGUINS.title,
            translatable("The length and depth of the bill separate two species."),
            penguins,
            None,
            PENGUINS.credit,
        ),
    ]
    return {preset.id: preset for preset in all_presets}
