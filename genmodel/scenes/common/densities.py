"""Class-conditional densities of one feature, weighted by the priors, and the errors of a decision rule on them."""

import math
from typing import NamedTuple

import numpy as np

from genmodel.engine.frame import Line, Mark, pack_points
from genmodel.models.gaussian import GaussianModel
from genmodel.numerics.arrays import Floats
from genmodel.numerics.parabolas import find_nonnegative_intervals
from genmodel.ui.styles import COLOURS

Z_SCORES = np.linspace(-4.5, 4.5, 61)
MAX_Z_SCORE = 40  # beyond this many standard deviations, every density underflows to 0
MIN_REGION_WIDTH = 1e-9  # as a fraction of the searched range
PLOT_TOP = 1.05  # the highest density is scaled to 1


class DecisionRegion(NamedTuple):
    """An interval of x in which a decision rule predicts class `k`."""

    low: float
    high: float
    k: int


class ClassDensities(NamedTuple):
    """One univariate Gaussian per class. Each field has shape (K,)."""

    means: Floats
    stds: Floats
    priors: Floats

    @staticmethod
    def from_model(model: GaussianModel) -> ClassDensities:
        stds = np.sqrt(model.covariances[:, 0, 0])
        return ClassDensities(model.means[:, 0], np.where(stds > 0, stds, 1), model.priors)

    def compute_bayes_regions(self) -> list[DecisionRegion]:
        """Return the decision regions of the Bayes rule, from left to right."""
        (_, first_class), *remaining = self._find_transitions()
        regions = [DecisionRegion(-math.inf, math.inf, first_class)]
        for position, k in remaining:
            if k != regions[-1].k:
                regions[-1] = regions[-1]._replace(high=position)
                regions.append(DecisionRegion(position, math.inf, k))
        return regions

    def _find_transitions(self) -> list[tuple[float, int]]:
        """Return sorted pairs (x, k), where class k becomes the most probable at x. Ties go to the lower k."""
        start = float((self.means - MAX_Z_SCORE * self.stds).min())
        length = float(np.ptp(self.means) + 2 * MAX_Z_SCORE * self.stds.max())
        # At x = start + s, each class's ln [p(x|Cₖ)P(Cₖ)] is a·s² + b·s + c, up to a shared constant.
        offsets, a = self.means - start, -0.5 / self.stds**2
        b, c = -2 * a * offsets, a * offsets**2 + np.log(np.maximum(self.priors, 1e-300) / self.stds)
        present = np.flatnonzero(self.priors)
        difference_a, difference_b, difference_c = (term[present, None] - term[present] for term in (a, b, c))
        edges, is_most_probable = find_nonnegative_intervals(difference_a, difference_b, difference_c, length)
        rows, intervals = np.nonzero(is_most_probable & (np.diff(edges) > MIN_REGION_WIDTH * length))
        first, *remaining = sorted(zip((start + edges[rows, intervals]).tolist(), present[rows].tolist(), strict=True))
        return [first, *((position, k) for position, k in remaining if position > start)]

    def find_optimal_threshold(self) -> float:
        """For two classes, return the crossing of the densities that is nearest to the midpoint of the means."""
        midpoint = float(self.means.mean())
        crossings = [region.low for region in self.compute_bayes_regions()[1:]]
        return min(crossings, key=lambda x: abs(x - midpoint), default=midpoint)

    def split_at_threshold(self, threshold: float) -> list[DecisionRegion]:
        """For two classes, split the axis at `threshold`. The class with the lower mean gets the left side."""
        left_class = int(self.means[1] < self.means[0])
        return [DecisionRegion(-math.inf, threshold, left_class), DecisionRegion(threshold, math.inf, 1 - left_class)]

    def compute_class_errors(self, regions: list[DecisionRegion]) -> list[float]:
        """Return, for each class k, the joint probability that a point is of class k and is misclassified."""
        return [
            prior * sum(_integrate_gaussian((r.low - mean) / std, (r.high - mean) / std) for r in regions if r.k != k)
            for k, (mean, std, prior) in enumerate(zip(*(values.tolist() for values in self), strict=True))
        ]

    def create_marks(self, regions: list[DecisionRegion], class_indices: list[int]) -> list[Mark]:
        """Return the density curves, and their misclassified areas. `class_indices` selects the classes' colours."""
        areas: list[Mark] = []
        curves: list[Mark] = []
        for k, (mean, std) in enumerate(zip(self.means, self.stds, strict=True)):
            colour = COLOURS[class_indices[k]]
            curves.append(Line([pack_points(self.compute_curve(k, Z_SCORES))], colour, 2.2))
            for region in (region for region in regions if region.k != k):
                low, high = np.clip((np.array(region[:2]) - mean) / std, Z_SCORES[0], Z_SCORES[-1])
                curve = self.compute_curve(k, np.linspace(low, high, 40))
                areas.append(Line([pack_points([(curve[0, 0], 0), *curve, (curve[-1, 0], 0)])], colour, 0, fill=0.45))
        return areas + curves

    def compute_curve(self, k: int, z_scores: Floats) -> Floats:
        """Return the (N, 2) points of class k's curve at `z_scores`. The highest peak of any class is 1."""
        peaks = self.priors / self.stds
        heights = peaks[k] / peaks.max() * np.exp(-(z_scores**2) / 2)
        return np.column_stack([self.means[k] + self.stds[k] * z_scores, heights])


def create_threshold_lines(positions: list[float], is_optimal: bool, bottom: float = 0) -> Line:
    """Return a vertical line at each of `positions`, dashed if `is_optimal`."""
    paths = [pack_points([(x, bottom), (x, PLOT_TOP)]) for x in positions]
    return Line(paths, "ink", 1.5 if is_optimal else 2.5, "dashed" if is_optimal else "solid")


def _integrate_gaussian(low: float, high: float) -> float:
    """Return P(low < Z < high) for a standard Gaussian Z. Reflecting into the upper tail avoids cancellation."""
    if low + high < 0:
        low, high = -high, -low
    return (math.erfc(low / math.sqrt(2)) - math.erfc(high / math.sqrt(2))) / 2
