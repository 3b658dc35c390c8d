"""Every student's decision boundary on one plot."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from genmodel.classroom.pictures import compute_picture_view, subsample_points
from genmodel.classroom.protocol import OverlayMode, Picture
from genmodel.document.names import COLOUR_NAMES, translate_names
from genmodel.document.schema import Document, Points
from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame, LegendEntry, Line
from genmodel.engine.session import raise_on_float_errors
from genmodel.evaluation.experiments import MAX_DISAGREEMENT_POINTS
from genmodel.evaluation.fitting import DecisionRule
from genmodel.geometry import View
from genmodel.i18n import tr
from genmodel.models.gaussian import GaussianModel, fit_gaussian
from genmodel.numerics.arrays import Floats, create_subsample_slice
from genmodel.scenes import playground
from genmodel.scenes.activities import manual_line
from genmodel.scenes.playground.settings import fit_decision_rule
from genmodel.ui.styles import COLOURS, SHAPES

MAX_SHOWN_POINTS = 2500
MAX_BOLD_LINES = 30  # more would merge into one band
MAX_POOLED_POINTS_PER_BOARD = 2000
MAX_DISTANCE_IN_VIEWS = 100  # a board with points further away is on another scale, and would dominate the pooled fit


class Overlay(NamedTuple):
    picture: Picture
    board_count: int  # of the boards that it shows
    variances: dict[OverlayMode, float]  # how often a student's prediction differs from the majority's


class _StudentFit(NamedTuple):
    board: BoardState
    line: Line
    rules: dict[OverlayMode, DecisionRule]  # with the student's priors and threshold


def list_overlay_modes(start: Document) -> list[OverlayMode]:
    """The modes that apply to a step that begins with `start`."""
    if start.scene != playground.SCENE.id:
        return []
    return ["own"] if _has_hand_line(start) else ["own", "separate", "shared"]


def _has_hand_line(document: Document) -> bool:
    goal = document.activity.goal if document.activity else None
    return goal is not None and goal.kind == "hand-line"


def create_overlay(start: Document, documents: list[Document], mode: OverlayMode) -> Overlay:
    """`mode` "own" shows each boundary as its student sees it. The others refit it with that kind of Σ."""
    view = compute_picture_view(start)
    x_name, y_name = translate_names(start, start.axes)
    fits = list(_fit_boards(documents, mode, view))
    if not fits:
        return Overlay(Picture(Points(), view, (x_name, y_name), Frame()), 0, {})

    # Where only a line is placed, everyone has the same points.
    boards = [fit.board for fit in fits[:1]] if _has_hand_line(start) else [fit.board for fit in fits]
    rows = [create_subsample_slice(len(board.points), MAX_POOLED_POINTS_PER_BOARD) for board in boards]
    points = np.concatenate([board.points[kept] for board, kept in zip(boards, rows, strict=True)])
    labels = np.concatenate([board.labels[kept] for board, kept in zip(boards, rows, strict=True)])

    width, opacity = (3, 0.9) if len(fits) <= MAX_BOLD_LINES else (1.8, 0.6)
    frame = Frame(over=[Line([path for fit in fits for path in fit.line.paths], "violet", width, opacity=opacity)])
    frame.legend = [
        LegendEntry(name, COLOURS[k], SHAPES[k]) for k, name in enumerate(translate_names(start, start.classes[:2]))
    ]
    frame.legend.append(LegendEntry(tr("each student’s boundary"), "violet"))
    variances: dict[OverlayMode, float] = {}
    if mode != "own":
        frame.over.append(marks.create_multiclass_boundaries(fit_gaussian(points, labels, mode), view, width=4.5))
        frame.legend.append(LegendEntry(tr("fitted to all the points"), "ink"))
        probes = points[create_subsample_slice(len(points), MAX_DISAGREEMENT_POINTS)]
        variances = {kind: _compute_variance([fit.rules[kind] for fit in fits], probes) for kind in fits[0].rules}

    x, y = points.T.tolist()
    shown = subsample_points(Points(x, y, labels.tolist(), [0] * len(x)), MAX_SHOWN_POINTS)
    return Overlay(Picture(shown, view, (x_name, y_name), frame), len(fits), variances)


def _fit_boards(documents: list[Document], mode: OverlayMode, view: View) -> Iterator[_StudentFit]:
    """Skip the boards that have no boundary to compare."""
    for document in documents:
        board = BoardState.from_document(replace(document, classes=COLOUR_NAMES[: len(document.classes)]))
        if board.present_classes != [0, 1] or document.n_features != 2:
            continue
        with suppress(ValueError, ArithmeticError), raise_on_float_errors():
            if (abs(board.points - view.centre) > MAX_DISTANCE_IN_VIEWS * view.half_size).any():
                continue
            if not _has_hand_line(document):
                yield _fit_board(board, mode, view)
            elif manual_line.is_placed(board):
                yield _StudentFit(board, manual_line.create_line_mark(board, view), {})


def _fit_board(board: BoardState, mode: OverlayMode, view: View) -> _StudentFit:
    settings, _ = playground.SCENE.parse_settings(board.document.settings)
    rules: dict[OverlayMode, DecisionRule]
    if mode == "own":
        rules = {mode: fit_decision_rule(board, settings)}
    else:
        rules = {kind: fit_decision_rule(board, replace(settings, covariance=kind)) for kind in ("separate", "shared")}
    model, log_odds_threshold = rules[mode].model, rules[mode].log_odds_threshold
    assert isinstance(model, GaussianModel)
    return _StudentFit(
        board,
        marks.create_boundary(model.log_odds_around(view.centre).subtract_threshold(log_odds_threshold), view),
        rules,
    )


def _compute_variance(rules: list[DecisionRule], points: Floats) -> float:
    fraction = np.mean([each.predict(points) == 0 for each in rules], axis=0)
    return float(np.minimum(fraction, 1 - fraction).mean())
