"""The line that a student positions manually, as an estimate of the decision boundary."""

import msgspec
import numpy as np
from msgspec import Struct

from genmodel.document.schema import Document, Pair
from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame, Handle, LegendEntry, Line, convert_to_point
from genmodel.geometry import View
from genmodel.i18n import tr
from genmodel.models.gaussian import GaussianModel
from genmodel.models.log_odds import LogOdds
from genmodel.numerics.arrays import Floats

GRID_SIZE = 80


class Endpoints(Struct, frozen=True):
    """The two settings of the document that hold the line's endpoints. None means the default position."""

    line_start: Pair | None = None
    line_end: Pair | None = None


def get_endpoints(document: Document) -> Endpoints:
    """Return the endpoints in `document.settings`, or the defaults if they are invalid."""
    try:
        return msgspec.convert(document.settings, Endpoints)
    except msgspec.ValidationError:
        return Endpoints()


def is_placed(board: BoardState) -> bool:
    """Return whether the student has moved either endpoint."""
    return get_endpoints(board.document) != Endpoints()


def create_line_mark(board: BoardState, view: View) -> Line:
    return marks.create_boundary(
        _compute_line_log_odds(board).shift_origin(view.centre - board.home.centre), view, "green"
    )


def add_manual_line(frame: Frame, board: BoardState) -> None:
    start, end = _get_endpoint_positions(board)
    frame.over += [
        create_line_mark(board, board.view),
        Handle(convert_to_point(start), "green", "diamond", setting="line_start"),
        Handle(convert_to_point(end), "green", "diamond", setting="line_end"),
    ]
    frame.legend.append(LegendEntry(tr("your line"), "green"))
    frame.cue = None


def compute_disagreement(board: BoardState, model: GaussianModel, log_odds_threshold: float) -> float:
    """Return the fraction of the home view in which the line and `model` predict different classes.

    The line has no orientation, so the result is the smaller of its two labellings, and at most 0.5.
    """
    offsets = (np.arange(GRID_SIZE) + 0.5) * 2 / GRID_SIZE - 1
    cell_centres = np.stack(np.meshgrid(offsets, offsets), axis=-1).reshape(-1, 2) * board.home.half_size
    disagreement = float(
        np.mean(
            (_compute_line_log_odds(board)(cell_centres) >= 0)
            != (model.log_odds_around(board.home.centre)(cell_centres) >= log_odds_threshold)
        )
    )
    return min(disagreement, 1 - disagreement)


def _get_endpoint_positions(board: BoardState) -> tuple[Floats, Floats]:
    endpoints, home = get_endpoints(board.document), board.home
    return np.array(endpoints.line_start or home.interpolate_point(0.2, 0.12)), np.array(
        endpoints.line_end or home.interpolate_point(0.8, 0.12)
    )


def _compute_line_log_odds(board: BoardState) -> LogOdds:
    """Return the line as log-odds, with the origin at the centre of the home view."""
    start, end = _get_endpoint_positions(board)
    normal = np.array([start[1] - end[1], end[0] - start[0]])
    return LogOdds.create_linear(normal, -normal @ (start - board.home.centre))
