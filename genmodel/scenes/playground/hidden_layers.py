"""The marks of the layers that are switched off. Linked highlighting paints them while their symbol is pointed at."""

from collections.abc import Callable

from msgspec.structs import replace

from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Mark
from genmodel.scenes.playground.settings import Settings

LINKED_LAYERS = ("means", "contours", "boundary", "arrow")


def create_hidden_layers(
    board: BoardState, settings: Settings, create_layers: Callable[[Settings], list[Mark]]
) -> list[Mark]:
    """Call `create_layers` with each linked layer inverted. An activity gets none, because it may hide the answer."""
    inverted = {name: not getattr(settings, name) for name in LINKED_LAYERS}
    if board.is_moving or board.document.activity or not any(inverted.values()):
        return []
    return create_layers(replace(settings, **inverted))
