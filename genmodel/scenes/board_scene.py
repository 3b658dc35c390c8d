"""The base class of every scene. It adds notes on the data source, and the activity panel, to the engine's `Scene`."""

from functools import partial

from msgspec import Struct

from genmodel.data.notes import format_skipped_count
from genmodel.data.presets import get_presets
from genmodel.document.schema import Document
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame
from genmodel.engine.scene import Scene
from genmodel.i18n import tr
from genmodel.scenes.activities.goals import Verdict, evaluate_goal
from genmodel.scenes.activities.panel import add_activity_panel


class BoardScene[S: Struct](Scene[S]):
    def compute_frame(self, board: BoardState) -> Frame:
        frame = super().compute_frame(board)
        frame.notes += _describe_source(board.document)
        if board.document.activity:
            add_activity_panel(frame, board, self.evaluate_activity(board))
        return frame

    def evaluate_activity(self, board: BoardState) -> Verdict | None:
        """Evaluate the goal of the board's activity, or return None if there is no goal or no decision rule."""
        activity = board.document.activity
        if activity is None or activity.goal is None or self.fit_rule is None:
            return None
        settings, _ = self.parse_settings(board.document.settings)
        return evaluate_goal(activity.goal, board, partial(self.fit_rule, board, settings), self.has_points)


def _describe_source(document: Document) -> list[str]:
    source, notes = document.source, []
    if source.copy_of is not None:
        notes.append(tr("These are copies of your points. Changing them here leaves your drawing as it is."))
    if source.preset in get_presets():
        notes.append(tr(get_presets()[source.preset].credit))
    if source.file:
        notes += [tr("These rows are from {file}.", file=source.file), format_skipped_count(source.n_skipped)]
    return [note for note in notes if note]
