"""The description and the evaluation of each kind of goal."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from genmodel.data.formatting import format_percent
from genmodel.data.presets import get_presets
from genmodel.document.activity import ComparedModel, Goal
from genmodel.engine.board_state import BoardState
from genmodel.errors import InputError
from genmodel.evaluation.fitting import DecisionRule
from genmodel.i18n import tr, translatable
from genmodel.models.gaussian import GaussianModel
from genmodel.models.log_odds import LogOdds
from genmodel.scenes.activities import manual_line
from genmodel.scenes.common import status

MIN_POINTS_PER_CLASS = 10  # with fewer, sampling noise can satisfy any goal
MODEL_NAMES: dict[ComparedModel, str] = {
    "shared": translatable("Shared Σ (LDA)"),
    "separate": translatable("Separate Σ (QDA)"),
    "naive-bayes": translatable("Naive Bayes"),
}
GOAL_DESCRIPTIONS = {
    "ellipse": translatable("Make the decision boundary an ellipse."),
    "hyperbola": translatable("Make the decision boundary a hyperbola."),
    "through-origin": translatable(
        "Make the decision boundary a line through the origin, to within {percent}% of the board."
    ),
    "beats": translatable("Make {winner} more accurate than {loser} by {percent} percentage points."),
    "hand-line": translatable(
        "Place your line so that at most {percent}% of the board lies between it and the fitted decision boundary."
    ),
}
SHAPE_DESCRIPTIONS = {
    "line": translatable("It is a straight line."),
    "almost a line": translatable("It is almost a straight line."),
    "ellipse": translatable("It is an ellipse."),
    "parabola": translatable("It is a parabola."),
    "hyperbola": translatable("It is a hyperbola."),
    "two lines": translatable("It is a pair of lines."),
    "nothing": translatable("There is no decision boundary."),
}


class Verdict(NamedTuple):
    """Whether a goal is met, and a translated explanation."""

    is_met: bool
    detail: str


def describe_goal(goal: Goal) -> str:
    names = {"winner": tr(MODEL_NAMES[goal.winner]), "loser": tr(MODEL_NAMES[goal.loser])}
    return tr(GOAL_DESCRIPTIONS[goal.kind], percent=f"{goal.percent:g}", **names)


def evaluate_goal(goal: Goal, board: BoardState, build_rule: Callable[[], DecisionRule], has_points: bool) -> Verdict:
    """Return whether `board` meets `goal`.

    `build_rule` is called only if the goal depends on the board's decision rule, and an `InputError` from it fails the
    goal. `has_points` is False for a scene whose model is not fitted to points.
    """
    if has_points and (reason := _find_data_problem(board)):
        return Verdict(False, reason)
    if goal.kind == "beats":
        return _evaluate_accuracy_margin(goal, board) if has_points else Verdict(False, "")
    try:
        rule = build_rule()
    except InputError as error:
        return Verdict(False, str(error))
    model, log_odds_threshold = rule.model, rule.log_odds_threshold
    assert isinstance(model, GaussianModel)
    if model.means.shape != (2, 2) or not model.priors.all():
        return Verdict(False, tr("This goal needs two classes and two features."))
    shape, z = status.classify_boundary(model, log_odds_threshold), model.log_odds
    if goal.kind == "hand-line":
        return _evaluate_manual_line(goal, board, model, log_odds_threshold)
    if goal.kind == "through-origin" and shape == "line":
        return _evaluate_origin_distance(goal, board, z.subtract_threshold(log_odds_threshold))
    return Verdict(shape == goal.kind, tr(SHAPE_DESCRIPTIONS[shape]))


def _find_data_problem(board: BoardState) -> str:
    """Return a message that says why the board's points are ineligible for a goal, or "" if they are eligible."""
    document = board.document
    if len(board.classes) != 2 or document.n_features != 2:
        return tr("This goal needs two classes and two features.")
    if board.counts.min() < MIN_POINTS_PER_CLASS:
        return tr("Each class needs at least {count} points.", count=MIN_POINTS_PER_CLASS)
    is_another_preset = document.activity and document.source.preset not in (None, document.activity.preset)
    if is_another_preset and _has_preset_points(board):
        return tr("An untouched preset does not count. Draw some points of your own.")
    return ""


def _has_preset_points(board: BoardState) -> bool:
    """Compare coordinates only: renaming a class or changing the test split does not count as an edit."""
    preset = get_presets().get(board.document.source.preset or "")
    return np.array_equal(preset.dataset.points, board.dataset.points) if preset else not board.document.edited


def _evaluate_origin_distance(goal: Goal, board: BoardState, z: LogOdds) -> Verdict:
    distance_percent = 100 * abs(z.b) / float(np.hypot(*(2 * board.home.half_size * z.w)))
    return Verdict(
        distance_percent <= goal.percent, tr("It misses the origin by {percent}%.", percent=f"{distance_percent:.1f}")
    )


def _evaluate_accuracy_margin(goal: Goal, board: BoardState) -> Verdict:
    """Compare the accuracies of `goal.winner` and `goal.loser`, on the test set if there is one."""
    points, labels = board.dataset.get_split(held_out=bool(board.dataset.held_out.any()))

    def compute_accuracy(model_id: ComparedModel) -> float:
        model = board.fit_gaussian(t=float(model_id == "shared"), diagonal=model_id == "naive-bayes")
        return float(np.mean(DecisionRule(model).predict(points) == labels))

    winner_accuracy, loser_accuracy = compute_accuracy(goal.winner), compute_accuracy(goal.loser)
    detail = tr(
        "Their accuracies are {first} and {second}.",
        first=format_percent(winner_accuracy, 1),
        second=format_percent(loser_accuracy, 1),
    )
    return Verdict(round(100 * (winner_accuracy - loser_accuracy), 9) >= goal.percent, detail)


def _evaluate_manual_line(goal: Goal, board: BoardState, model: GaussianModel, log_odds_threshold: float) -> Verdict:
    if not manual_line.is_placed(board):
        return Verdict(False, tr("Drag the line’s two diamonds."))
    disagreement = manual_line.compute_disagreement(board, model, log_odds_threshold)
    return Verdict(
        100 * disagreement <= goal.percent,
        tr("{percent} of the board lies between the two lines.", percent=format_percent(disagreement, 1)),
    )
