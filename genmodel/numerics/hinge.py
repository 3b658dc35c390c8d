"""Minimise ½ weightsᵀ·penalty·weights + Σₙ max(0, 1 − marginₙ), which is the soft-margin SVM."""

import numpy as np

from genmodel.numerics.arrays import Floats, Mask, create_subsample_slice
from genmodel.numerics.design_matrix import DesignMatrix

MAX_ITERATIONS = 100


def minimise_hinge_loss(design: DesignMatrix, penalty: Floats) -> Floats:
    """Solve on a working set of the points near the margin, which the solution on a subsample identifies."""
    point_count = design.point_count
    # The solution on a sample of this size puts fewer points than this on the wrong side of the margin.
    working_set_size = round(2.5 * (point_count * point_count * design.weight_count) ** (1 / 3))
    if point_count > 3 * working_set_size:
        sample = design.compute_columns(create_subsample_slice(point_count, working_set_size))
        counts = np.full(sample.shape[1], point_count / sample.shape[1])
        initial_weights = _solve_interior_point(sample, counts, penalty, tolerance=1e-2)
        violations = 1 - design.compute_margins(initial_weights)
        is_violating, distances = violations > 0, abs(violations)
        while point_count > 2 * working_set_size:
            in_working_set = distances <= np.partition(distances, working_set_size)[working_set_size]
            weights = _solve_working_set(design, in_working_set, is_violating, penalty)
            has_crossed = ((design.compute_margins(weights) < 1) != is_violating) & ~in_working_set
            if not has_crossed.any():
                return weights
            working_set_size *= 2
    return _solve_interior_point(design.columns, np.ones(point_count), penalty)


def _solve_working_set(design: DesignMatrix, in_working_set: Mask, is_violating: Mask, penalty: Floats) -> Floats:
    """Return the solution, assuming that no point outside the working set crosses the margin.

    Those that satisfy the margin have zero loss. Those that violate it are replaced by their mean, weighted by count.
    """
    columns = design.compute_columns(np.flatnonzero(in_working_set))
    counts = np.ones(columns.shape[1])
    for sign in (1, -1):
        group = is_violating & ~in_working_set & (design.signs == sign)
        if count := np.count_nonzero(group):
            columns, counts = np.column_stack([columns, design.sum_columns(group) / count]), np.append(counts, count)
    return _solve_interior_point(columns, counts, penalty)


def _solve_interior_point(columns: Floats, counts: Floats, penalty: Floats, tolerance: float = 1e-7) -> Floats:
    """Solve by a primal-dual interior-point method. `counts` is the number of points that each column represents."""
    weights = np.zeros(len(columns))
    # Each point has margin + hinge − surplus = 1. Its slacks are (surplus, hinge) and their duals (α, count − α).
    # At the optimum, each slack times its dual is 0. All four stay positive, and are rows of one array.
    variables, steps = np.ones((4, len(counts))), np.empty((4, len(counts)))
    hinge, alpha = variables[1:3]
    slacks, duals, slack_steps, dual_steps = variables[:2], variables[2:], steps[:2], steps[2:]
    hinge += 1
    duals *= counts / 2
    # Without this, a redundant feature in large units would make the Hessian singular.
    diagonal_inflation = 1 + 1e-13 * np.eye(len(columns))
    centring = 0.2  # the fraction of the duality gap that the next step aims to leave
    for _ in range(MAX_ITERATIONS):
        duality_gap, penalty_gradient = float(np.vdot(slacks, duals)), penalty.dot(weights)
        if duality_gap < tolerance * (weights.dot(penalty_gradient) + hinge.dot(counts)):
            break
        ratios = slacks / duals
        target_slacks = (centring * duality_gap / slacks.size) / duals
        point_weights = np.reciprocal(ratios[0] + ratios[1])
        residuals = 1 - weights.dot(columns) + target_slacks[0] - target_slacks[1]
        weighted = columns * point_weights
        hessian = (penalty + weighted.dot(columns.T)) * diagonal_inflation
        step = np.linalg.solve(hessian, columns.dot(alpha) + weighted.dot(residuals) - penalty_gradient)
        np.multiply(point_weights, residuals - step.dot(columns), out=dual_steps[0])
        np.negative(dual_steps[0], out=dual_steps[1])
        np.subtract(target_slacks - slacks, ratios * dual_steps, out=slack_steps)
        step_size = 0.99 / max(0.99, -float((steps / variables).min()))  # keeps every variable positive
        weights += step_size * step
        variables += step_size * steps
        centring = min(0.3, (1 - step_size) ** 2 + 0.005)
    return weights
