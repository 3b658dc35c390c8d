"""The minimum-risk rule for known Gaussians, and its decision regions along parallel lines.

`costs[i, j]` is the cost of action i when the true class is j. The first K actions predict a class, and a further one
rejects. The rule takes the action with the lowest conditional risk, ∑ⱼ costs[i, j] P(Cⱼ|x).
"""

import math
from typing import NamedTuple

import numpy as np

from genmodel.numerics.arrays import Floats, Indices, Mask
from genmodel.numerics.parabolas import solve_quadratics

MAX_Z_SCORE = 38  # beyond this many standard deviations, the mass underflows
NODE_Z_SCORES = (-MAX_Z_SCORE, -3, -1, 1, 3, MAX_Z_SCORE)
MIN_LOG_RATIO = -600  # keeps a cost times a relative density well above the smallest float
TIE_MARGIN = 1e-12  # relative; the earlier action wins a tie, despite rounding error
RESOLUTION = 1 / 128  # in the narrowest standard deviation: the width at which bisection gives way to regula falsi
LOG_RISK_TOLERANCE = 1e-10
MAX_ROUNDS = 80


def compute_conditional_risks(scores: Floats, costs: Floats) -> Floats:
    """Return each action's risk up to a factor, with shape (A, N), from (K, N) discriminant functions."""
    risks: Floats = _break_ties(costs) @ _compute_relative_densities(scores)
    return risks


def _break_ties(costs: Floats) -> Floats:
    return costs * (1 + TIE_MARGIN * np.arange(len(costs))[:, None])


def _compute_relative_densities(scores: Floats) -> Floats:
    densities: Floats = np.exp(np.maximum(scores - scores.max(axis=0), MIN_LOG_RATIO))
    return densities


class Intervals(NamedTuple):
    """The decision regions of every slice, in order. Each field has one entry per interval."""

    slices: Indices
    lows: Floats
    highs: Floats
    actions: Indices


class _Nodes(NamedTuple):
    """The rule at N positions on the slices."""

    slices: Indices
    v: Floats
    actions: Indices
    log_risks: Floats  # (A, N)
    slopes: Floats  # (A, N): the derivatives of `log_risks`, up to a term that all actions share

    def select(self, mask: Mask) -> _Nodes:
        return _Nodes._make(field.compress(mask, axis=-1) for field in self)

    def concatenate(self, other: _Nodes) -> _Nodes:
        return _Nodes._make(np.concatenate(fields, axis=-1) for fields in zip(self, other, strict=True))


class Slices(NamedTuple):
    """On slice s, p(x|Cₖ)P(Cₖ) is exp(log_weights[k, s]) times the density of N(means[k, s], stds[k]²) at v."""

    log_weights: Floats  # (K, S)
    means: Floats  # (K, S)
    stds: Floats  # (K, 1)

    def find_intervals(self, costs: Floats) -> Intervals:
        """Split each slice into the intervals on which one action has the lowest risk."""
        positions = self._place_nodes()
        is_distinct = np.diff(positions, prepend=-np.inf) > 0
        nodes = self._evaluate_rule(is_distinct.nonzero()[0], positions[is_distinct], costs)
        is_first = np.diff(nodes.slices, prepend=-1) > 0
        transitions = [(nodes.slices[is_first], np.full(len(positions), -np.inf), nodes.actions[is_first])]
        left, right = nodes.select(~np.roll(is_first, -1)), nodes.select(~is_first)
        min_width = max(RESOLUTION * self.stds.min(), 1e-15 * abs(self.means).max())
        for remaining_rounds in reversed(range(MAX_ROUNDS)):
            is_open = (left.actions != right.actions) | (_may_hide_action(left, right) & (right.v - left.v > min_width))
            if not is_open.any():
                break
            left, right = left.select(is_open), right.select(is_open)
            is_narrow = right.v - left.v <= min_width
            fractions = np.where(is_narrow, _interpolate_tie(left, right), 0.5)
            middle = self._evaluate_rule(left.slices, left.v + fractions * (right.v - left.v), costs)
            is_done = (is_narrow & _has_converged(left, middle, right)) | (remaining_rounds == 0)
            transitions.append((middle.slices[is_done], middle.v[is_done], right.actions[is_done]))
            left, middle, right = left.select(~is_done), middle.select(~is_done), right.select(~is_done)
            left, right = left.concatenate(middle), middle.concatenate(right)

        slices, lows, actions = map(np.concatenate, zip(*transitions, strict=True))
        order = np.lexsort((lows, slices))
        highs = np.roll(lows[order], -1)
        return Intervals(slices[order], lows[order], np.where(highs == -np.inf, np.inf, highs), actions[order])

    def integrate_actions(self, costs: Floats) -> Floats:
        """Return the joint mass of each action and true class on each slice, with shape (A, K, S)."""
        slices, lows, highs, actions = self.find_intervals(costs)
        low, high = ((bounds - self.means[:, slices]) / self.stds for bounds in (lows, highs))
        # Reflecting into the upper tail avoids cancellation.
        bounds = np.where(high < -low, [-high, -low], [low, high])
        tails = np.vectorize(math.erfc, otypes=[float])(bounds / math.sqrt(2)) / 2
        masses = np.zeros((len(costs), *self.means.shape))
        np.add.at(masses, (actions, slice(None), slices), (tails[0] - tails[1]).T)
        return masses * np.exp(self.log_weights)

    def _place_nodes(self) -> Floats:
        """Return (S, M) sorted v: across each class, and at the roots and the extremum of each pair's log-odds."""
        first, second = np.triu_indices(len(self.stds), 1)
        precisions, heights = self.stds**-2, self.log_weights - np.log(self.stds)
        offsets = self.means[second] - self.means[first]
        a, b = (precisions[second] - precisions[first]) / 2, -precisions[second] * offsets
        c = heights[first] - heights[second] + precisions[second] * offsets**2 / 2
        with np.errstate(all="ignore"):
            pair_nodes = np.vstack([self.means[first] + v for v in (*solve_quadratics(a, b, c), -b / (2 * a))])
        class_nodes = np.vstack([self.means + z_score * self.stds for z_score in NODE_Z_SCORES])
        low, high = class_nodes.min(axis=0), class_nodes.max(axis=0)
        pair_nodes = np.where((low < pair_nodes) & (pair_nodes < high), pair_nodes, low)
        return np.sort(np.vstack([class_nodes, pair_nodes]).T)

    def _evaluate_rule(self, slices: Indices, v: Floats, costs: Floats) -> _Nodes:
        z_scores = (v - self.means.take(slices, axis=1)) / self.stds
        log_peaks = (self.log_weights - np.log(self.stds)).take(slices, axis=1)
        densities = _compute_relative_densities(log_peaks - z_scores**2 / 2)
        costs = _break_ties(costs)
        risks = np.maximum(costs @ densities, np.finfo(float).tiny)
        slopes = costs @ (densities * -z_scores / self.stds) / risks
        return _Nodes(slices, v, risks.argmin(axis=0), np.log(risks), slopes)


def _subtract_action(values: Floats, actions: Indices) -> Floats:
    differences: Floats = values - values[actions, np.arange(len(actions))]
    return differences


def _may_hide_action(left: _Nodes, right: _Nodes) -> Mask:
    """Return whether another action's excess log risk, extrapolated from each end, reaches 0 before the other end."""

    def extrapolate_excess(nodes: _Nodes, step: Floats) -> Floats:
        return _subtract_action(nodes.log_risks + step * nodes.slopes, nodes.actions)

    width = right.v - left.v
    may_hide: Mask = ((extrapolate_excess(left, width) < 0) & (extrapolate_excess(right, -width) < 0)).any(axis=0)
    return may_hide


def _interpolate_tie(left: _Nodes, right: _Nodes) -> Floats:
    """Return the fraction of each interval at which the actions of its two ends have equal risk."""
    columns = np.arange(len(left.v))
    left_excess = _subtract_action(left.log_risks, left.actions)[right.actions, columns]
    right_excess = _subtract_action(right.log_risks, right.actions)[left.actions, columns]
    fractions: Floats = left_excess / np.maximum(left_excess + right_excess, np.finfo(float).tiny)
    return fractions


def _has_converged(left: _Nodes, middle: _Nodes, right: _Nodes) -> Mask:
    """Return whether the actions of both ends are optimal at `middle`, or it is no longer distinct from an end."""
    columns, excess = np.arange(len(middle.v)), _subtract_action(middle.log_risks, middle.actions)
    is_tie = excess[left.actions, columns] + excess[right.actions, columns] < LOG_RISK_TOLERANCE
    has_converged: Mask = is_tie | (middle.v == left.v) | (middle.v == right.v)
    return has_converged
