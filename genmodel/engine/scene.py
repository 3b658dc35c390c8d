"""A scene: a pure function from a board state and settings to a frame, with its controls and requirements."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from genmodel.document.schema import Document
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame, QuickFrame, create_error_frame
from genmodel.evaluation.fitting import DecisionRule
from genmodel.templates import Markup


@dataclass(frozen=True)
class Scene[S: Struct]:
    id: str
    draw: Callable[[BoardState, S], Frame]
    settings: type[S]
    create_points: Callable[[], Document]
    render_controls: Callable[[], Markup] = Markup
    has_plot: bool = True
    is_slow: bool = False  # a frame can take a second, so it is computed off the event loop
    has_chart: bool = False
    has_points: bool = True
    has_axes: bool = True
    is_persistent: bool = False  # the document persists across tabs, not only across reloads
    max_classes: int = 2
    min_features: int = 2
    min_present_classes: int = 2  # the number of classes that must have training points
    data_settings: tuple[str, ...] = ()  # settings that are reset when other points are loaded
    alternatives: tuple[tuple[str, ...], ...] = ()  # exclusive groups of settings: changing one resets the others
    fit_rule: Callable[[BoardState, S], DecisionRule] | None = None  # used for exports and for activity goals
    create_playground_document: Callable[[S], Document] | None = None
    draw_quick_frame: Callable[[BoardState, S], QuickFrame | None] | None = None

    def create_initial_document(self, **settings: object) -> Document:
        return replace(self.create_points(), scene=self.id, settings=msgspec.to_builtins(self.settings()) | settings)

    def compute_frame(self, board: BoardState) -> Frame:
        settings, invalid_names = self.parse_settings(board.document.settings)
        if len(board.classes) > self.max_classes:
            frame = create_error_frame("many-classes")
        elif board.document.n_features < self.min_features:
            frame = create_error_frame("one-feature")
        elif np.count_nonzero(board.counts) < self.min_present_classes:
            frame = create_error_frame("missing-class" if self.min_present_classes == 2 else "no-points")
        else:
            frame = self.draw(board, settings)
        frame.controls.invalid_settings = invalid_names
        return frame

    def compute_quick_frame(self, board: BoardState) -> QuickFrame | None:
        if self.draw_quick_frame is None:
            return None
        settings, _ = self.parse_settings(board.document.settings)
        return self.draw_quick_frame(board, settings)

    def compute_facts(self, **settings: object) -> dict[str, Any]:
        """Return `Frame.facts` for the scene's initial points, with `settings` overriding the defaults."""
        return self.compute_frame(BoardState.from_document(self.create_initial_document(**settings))).facts

    def parse_settings(self, stored: dict[str, Any]) -> tuple[S, list[str]]:
        """Return the parsed settings, and the names whose `stored` values are invalid and take their defaults."""
        if (settings := self._try_convert_settings(stored)) is not None:
            return settings, []
        valid = {name: value for name, value in stored.items() if self._try_convert_settings({name: value}) is not None}
        return msgspec.convert(valid, self.settings), [name for name in stored if name not in valid]

    def _try_convert_settings(self, stored: dict[str, Any]) -> S | None:
        try:
            return msgspec.convert(stored, self.settings)
        except msgspec.ValidationError:
            return None
