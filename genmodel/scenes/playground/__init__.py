"""The playground: an editable board with every model option."""

from genmodel.data.limits import MAX_BOARD_CLASSES
from genmodel.data.presets import get_presets
from genmodel.document.conversion import create_preset_document
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame
from genmodel.scenes.board_scene import BoardScene
from genmodel.scenes.common.thresholds import EXCLUSIVE_THRESHOLD_SETTINGS
from genmodel.scenes.playground.comparison import build_comparison_frame
from genmodel.scenes.playground.controls import render_model_controls
from genmodel.scenes.playground.frame import build_frame
from genmodel.scenes.playground.quick_frame import build_quick_frame
from genmodel.scenes.playground.settings import Settings, build_exportable_rule


def _dispatch_frame(board: BoardState, settings: Settings) -> Frame:
    return build_comparison_frame(board, settings) if settings.side_by_side else build_frame(board, settings)


SCENE = BoardScene(
    "playground",
    _dispatch_frame,
    Settings,
    create_points=lambda: create_preset_document(get_presets()["equal-shapes"]),
    render_controls=render_model_controls,
    is_persistent=True,
    min_present_classes=0,
    max_classes=MAX_BOARD_CLASSES,
    min_features=1,
    data_settings=("prior", "priors", "holdout", "threshold", "first_cost", "second_cost", "cut", "probe"),
    alternatives=EXCLUSIVE_THRESHOLD_SETTINGS,
    fit_rule=build_exportable_rule,
    draw_quick_frame=build_quick_frame,
)
