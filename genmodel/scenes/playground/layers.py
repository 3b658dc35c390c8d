"""The marks that the playground draws over its points."""

from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Mark
from genmodel.models.gaussian import GaussianModel
from genmodel.models.log_odds import LogOdds
from genmodel.numerics.arrays import Floats
from genmodel.scenes.playground.settings import Settings, get_log_odds_threshold

COMPARISON_LINE_WIDTH = 1.8  # the line width of the comparison model's boundary


def create_binary_layers(
    board: BoardState,
    settings: Settings,
    model: marks.GaussianParameters,
    z: LogOdds,
    w: Floats,
    comparison: LogOdds | None,
) -> list[Mark]:
    """Return the enabled layers. `z` and `comparison` have their origin at the view's centre, and `w` at (0, 0)."""
    log_odds_threshold = get_log_odds_threshold(board, settings)
    layers = marks.create_class_contours(model) if settings.contours else []
    if comparison:
        layers.append(
            marks.create_boundary(
                comparison.subtract_threshold(log_odds_threshold), board.view, "ink", "dashed", COMPARISON_LINE_WIDTH
            )
        )
    boundary_z = z.subtract_threshold(log_odds_threshold) if log_odds_threshold else z
    if settings.boundary:
        layers.append(marks.create_boundary(boundary_z, board.view))
    if settings.arrow and model.shared:  # w is not normal to a quadratic boundary
        layers += marks.create_weight_arrow(model, boundary_z, w, board)
    if settings.means:
        layers += marks.create_mean_handles(model)
    return layers


def create_multiclass_layers(
    board: BoardState, settings: Settings, model: GaussianModel, comparison: GaussianModel | None
) -> list[Mark]:
    class_indices = board.present_classes
    masses = marks.CONTOUR_MASSES if len(class_indices) <= 2 else [0.8]
    layers = marks.create_class_contours(model, masses, class_indices) if settings.contours else []
    if comparison:
        layers.append(
            marks.create_multiclass_boundaries(comparison, board.view, "ink", "dashed", COMPARISON_LINE_WIDTH)
        )
    if settings.boundary:
        layers.append(marks.create_multiclass_boundaries(model, board.view))
    if settings.means:
        layers += marks.create_mean_handles(model, class_indices)
    return layers
