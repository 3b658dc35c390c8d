"""The playground's quick frame: only the marks, w and b, for a board of two well-conditioned classes."""

import math

import numpy as np

from genmodel.data.rounding import round_scalar
from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Mark, QuickFrame
from genmodel.models.log_odds import LogOdds
from genmodel.scenes.common import panels
from genmodel.scenes.playground.layers import create_binary_layers
from genmodel.scenes.playground.plane_fit import PlaneModel, PlanePoints, fit_plane
from genmodel.scenes.playground.probe import create_probe_marks
from genmodel.scenes.playground.settings import Settings, can_set_threshold
from genmodel.ui.ids import PostponedId


def build_quick_frame(board: BoardState, settings: Settings) -> QuickFrame | None:
    """Return the quick frame, or None if the board or its settings need a full frame."""
    goal = board.document.activity and board.document.activity.goal
    has_chart = settings.panel in ("decide", "along")
    if not can_set_threshold(board) or has_chart or settings.logistic or (goal and goal.kind == "hand-line"):
        return None
    if settings.side_by_side:
        return None
    view, centre = board.view, board.view.centre_tuple
    points = PlanePoints(board.columns, centre)
    shared, diagonal = settings.covariance == "shared", settings.form == "diagonal"
    model = fit_plane(points, shared, diagonal, settings.prior)
    comparison = fit_plane(points, not shared, diagonal, settings.prior) if settings.compare else None
    if model is None or (settings.compare and comparison is None):
        return None

    z, origin_z = model.log_odds_around(centre), model.log_odds_around((0, 0))
    under: list[Mark] = [marks.create_shading(z, view)] if settings.shading else []
    if settings.mistakes:
        under.append(marks.highlight_points(points.find_misclassified(z, settings.log_odds_threshold)))
    over = create_binary_layers(
        board, settings, model, z, origin_z.w, comparison.log_odds_around(centre) if comparison else None
    )
    over += create_probe_marks(board, settings)

    result = panels.render_model_heading(shared, diagonal) + panels.render_log_odds(
        _round_log_odds(origin_z, model), shared
    )
    postponed: list[PostponedId] = ["status", "scores", "numbers"]
    if settings.prior is None:
        postponed.append("prior")
    if goal:
        postponed.append("activity")
    return QuickFrame(under, over, {"result": result}, postponed)


def _round_log_odds(z: LogOdds, model: PlaneModel) -> LogOdds:
    """Round noise in w and b to zero. On symmetric points, a weight of 0 would otherwise show as 1.36×10⁻¹⁶."""
    (xx, _), (_, yy) = model.covariances[0].tolist()
    (wx, wy), x_std, y_std = z.w.tolist(), math.sqrt(xx), math.sqrt(yy)
    return LogOdds(
        z.A, np.array([round_scalar(wx * x_std) / x_std, round_scalar(wy * y_std) / y_std]), round_scalar(z.b)
    )
