"""Discriminative linear classifiers, for comparison with the generative models.

Each takes (N, D) points and (N,) booleans, true for the first class, and returns z(x) = w·x + b.
"""

import numpy as np
from numpy.typing import ArrayLike

from genmodel.models.log_odds import LogOdds, sigmoid
from genmodel.numerics.arrays import Floats, Mask
from genmodel.numerics.blocks import split_rows
from genmodel.numerics.design_matrix import DesignMatrix, create_design_matrix
from genmodel.numerics.hinge import minimise_hinge_loss
from genmodel.numerics.points import get_feature_names, require_unmasked, validate_points

MAX_NEWTON_STEPS = 60
MAX_STEP_HALVINGS = 30
SEPARATION_LOSS_THRESHOLD = 0.05  # implies separation, because one misclassified point would cost ln 2
INITIAL_POINTS_PER_CLASS = 16  # for the perceptron's initial weights


def fit_linear_regression(points: ArrayLike, targets: ArrayLike) -> LogOdds:
    """Return the linear function that minimises the squared error to `targets`."""
    require_unmasked(targets, "targets")
    x = validate_points(points)
    design = create_design_matrix(x, np.ones(len(x)))
    return _create_log_odds(
        _solve_normal_equations(design.columns, np.asarray(targets, dtype=np.float64)), design, points
    )


def least_squares(points: ArrayLike, first: ArrayLike) -> LogOdds:
    """Fit a linear classifier by least squares regression on the targets +1 and −1.

    A point far on the correct side of the boundary also has a large squared error.

    Parameters
    ----------
    points : array-like of shape (N, D)
        The training points.
    first : array-like of bool, of shape (N,)
        True for the points of the first class.

    Returns
    -------
    LogOdds
        z(x) = w·x + b, which is positive where the first class is predicted.

    Raises
    ------
    ValueError
        If `points` is invalid, or `first` is not one boolean per point with both values present.

    Examples
    --------
    >>> least_squares([[0], [2], [4], [6]], [True, True, False, False])([[1], [5]]).round(3).tolist()
    [0.8, -0.8]
    """
    design = _create_signed_design(points, first)
    return _create_log_odds(_solve_normal_equations(design.columns, np.ones(design.point_count)), design, points)


def _solve_normal_equations(columns: Floats, targets: Floats) -> Floats:
    return np.linalg.lstsq(columns @ columns.T, columns @ targets, rcond=1e-14)[0].astype(np.float64)


def logistic(points: ArrayLike, first: ArrayLike) -> LogOdds:
    """Fit unregularised logistic regression by Newton's method.

    On separable data the optimal w is unbounded, so the iteration stops once the loss is small.

    Parameters
    ----------
    points : array-like of shape (N, D)
        The training points.
    first : array-like of bool, of shape (N,)
        True for the points of the first class.

    Returns
    -------
    LogOdds
        z(x) = w·x + b, which is positive where the first class is predicted.

    Raises
    ------
    ValueError
        If `points` is invalid, or `first` is not one boolean per point with both values present.

    Examples
    --------
    >>> logistic([[0], [1], [2], [3]], [True, False, True, False]).w.round(2).tolist()
    [-0.91]
    """
    design = _create_signed_design(points, first)
    weights, error_probabilities = np.zeros(design.weight_count), np.full(design.point_count, 0.5)
    loss = design.point_count * float(np.log(2))
    ridge = 1e-12 * np.eye(design.weight_count)  # keeps the step finite where a feature is constant or redundant
    for iteration in range(MAX_NEWTON_STEPS):
        gradient, hessian = (
            design.sum_columns(error_probabilities),
            design.compute_gram(error_probabilities * (1 - error_probabilities)),
        )
        step = np.linalg.solve(hessian + ridge * (1 + hessian.trace()), gradient)
        if gradient @ step < 1e-4 * loss:  # converged: one more step reaches the optimum
            return _create_log_odds(weights + step, design, points)
        if iteration == 0:  # the first step is least squares. Scaled by 1 / (1 − R²), it has the w of LDA.
            step /= max(1 - gradient @ step / design.point_count, 0.25)
        for _ in range(MAX_STEP_HALVINGS):
            new_loss = _compute_log_loss(design.compute_margins(weights + step), error_probabilities)
            if new_loss <= loss:
                break
            step /= 2
        weights, loss = weights + step, new_loss
        if loss < SEPARATION_LOSS_THRESHOLD:
            break
    return _create_log_odds(weights, design, points)


def _compute_log_loss(margins: Floats, error_probabilities: Floats) -> float:
    """Return −Σ ln σ(margin), and write each point's σ(−margin) to `error_probabilities`."""
    loss = 0.0
    for block in split_rows(len(margins), row_length=8):
        block_margins = margins[block]
        error_probabilities[block] = sigmoid(-block_margins)
        loss += np.log1p(np.exp(-abs(block_margins))).sum() - np.minimum(block_margins, 0).sum()
    return loss


def is_separating(z: LogOdds, points: Floats, first: Mask) -> bool:
    """Whether the classes do not overlap along `z.w`, in which case logistic regression has no finite optimum."""
    projections = (points - points[0]) @ z.w
    return bool(
        np.ptp(projections) > 1 and projections[first].min() >= projections[~first].max() - 1e-4 * np.ptp(projections)
    )


def perceptron(points: ArrayLike, first: ArrayLike, rounds: int = 40) -> LogOdds:
    """Fit a linear classifier by the batch perceptron algorithm.

    It does not converge on inseparable data, so the weights with the fewest training errors are returned.

    Parameters
    ----------
    points : array-like of shape (N, D)
        The training points.
    first : array-like of bool, of shape (N,)
        True for the points of the first class.
    rounds : int
        The maximum number of passes over the points.

    Returns
    -------
    LogOdds
        z(x) = w·x + b, which is positive where the first class is predicted.

    Raises
    ------
    ValueError
        If `points` is invalid, or `first` is not one boolean per point with both values present.

    Examples
    --------
    >>> (perceptron([[0], [2], [4], [6]], [True, True, False, False])([[1], [5]]) > 0).tolist()
    [True, False]
    """
    design = _create_signed_design(points, first)
    # Initialise from the first few points of each class. The updates use only misclassified points.
    positive, negative = (
        sign * design.compute_columns(np.flatnonzero(design.signs == sign)[:INITIAL_POINTS_PER_CLASS])[:-1]
        for sign in (1, -1)
    )
    normal = (positive.mean(axis=1) - negative.mean(axis=1)) / (positive.var(axis=1) + negative.var(axis=1) + 1e-3)
    normal /= np.linalg.norm(normal) or 1
    weights = best_weights = np.append(normal, -normal @ (positive.mean(axis=1) + negative.mean(axis=1)) / 2)
    min_error_count = np.inf
    for iteration in range(rounds):
        is_misclassified = design.compute_margins(weights) <= 0
        error_count = int(np.count_nonzero(is_misclassified))
        if error_count < min_error_count:
            best_weights, min_error_count = weights, error_count
        if error_count == 0:
            break
        direction = design.sum_columns(is_misclassified)
        length = np.sqrt(direction @ direction) or 1
        weights = weights + direction / (length * (2 + iteration))
    return _create_log_odds(best_weights, design, points)


def svm(points: ArrayLike, first: ArrayLike, cost: float = 1.0) -> LogOdds:
    """Fit a linear soft-margin SVM, which minimises ½|w|² + cost·Σ max(0, 1 − margin).

    The result depends on the units of the features.

    Parameters
    ----------
    points : array-like of shape (N, D)
        The training points.
    first : array-like of bool, of shape (N,)
        True for the points of the first class.
    cost : float
        The weight of the hinge loss, which scikit-learn calls C.

    Returns
    -------
    LogOdds
        z(x) = w·x + b, which is positive where the first class is predicted.

    Raises
    ------
    ValueError
        If `points` is invalid, or `first` is not one boolean per point with both values present,
        or `cost` is not positive and finite.

    Examples
    --------
    >>> z = svm([[0], [2], [4], [6]], [True, True, False, False])
    >>> z.w.round(2).tolist(), round(z.b, 2)
    ([-1.0], 3.0)
    """
    if not 0 < cost < np.inf:
        raise ValueError(f"cost must be a positive finite number, got {cost}.")
    design = _create_signed_design(points, first)
    penalty = np.diag(np.append(1 / (cost * design.scale**2), 1e-12))  # b is effectively unpenalised
    return _create_log_odds(minimise_hinge_loss(design, penalty), design, points)


def count_errors_by_angle(offsets: Floats, first: ArrayLike, angles: Floats) -> Floats:
    """Return the error count of a line through the origin, for each of the `angles` of its normal."""
    point_angles = np.arctan2(offsets[:, 1], offsets[:, 0]) + np.where(first, 0, np.pi)
    # A point is classified correctly if the normal is within π/2 of its entry in `point_angles`.
    sorted_angles = np.sort(point_angles % (2 * np.pi))
    sorted_angles = np.concatenate([sorted_angles - 2 * np.pi, sorted_angles, sorted_angles + 2 * np.pi])
    normals = angles % (2 * np.pi)
    correct_counts = np.searchsorted(sorted_angles, normals + np.pi / 2) - np.searchsorted(
        sorted_angles, normals - np.pi / 2
    )
    return (len(offsets) - correct_counts).astype(np.float64)


def _create_signed_design(points: ArrayLike, first: ArrayLike) -> DesignMatrix:
    x = validate_points(points)
    require_unmasked(first, "first")
    is_first = np.asarray(first)
    if is_first.dtype != bool or is_first.shape != (len(x),):
        raise ValueError(
            f"first must have one boolean per point, shape ({len(x)},), got {is_first.dtype} of shape {is_first.shape}."
        )
    if is_first.all() or not is_first.any():
        raise ValueError(f"first must have one boolean per point, of both classes, got only {is_first[0]}.")
    return create_design_matrix(x, 2.0 * is_first - 1)


def _create_log_odds(weights: Floats, design: DesignMatrix, points: ArrayLike) -> LogOdds:
    return LogOdds.create_linear(*design.unstandardise_weights(weights), get_feature_names(points))
