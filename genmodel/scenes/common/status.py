"""Status messages about a model's decision boundary, and notes about degenerate training data."""

from genmodel.boundary import classify_conic
from genmodel.engine.board_state import BoardState
from genmodel.i18n import tr, translatable
from genmodel.models.gaussian import GaussianModel

BOUNDARY_MESSAGES = {
    "line": translatable("The decision boundary is a straight line: w·x + b = 0."),
    "almost a line": translatable(
        "The two Σs are nearly equal, so A is nearly 0 and the decision boundary is almost straight."
    ),
    "ellipse": translatable("The decision boundary is an ellipse."),
    "parabola": translatable("The decision boundary is a parabola."),
    "hyperbola": translatable("The decision boundary is a hyperbola."),
    "two lines": translatable("The decision boundary is a pair of lines."),
    "nothing": translatable("There is no decision boundary: the model predicts the same class everywhere."),
}
# Keyed by the rank of Σ. With two features, these are clearer than the model's own notes.
LOW_RANK_MESSAGES = {
    0: translatable("All the points are in one place."),
    1: translatable("The points lie on one line, so only that direction counts."),
}
MIN_QUADRATIC_RATIO = 0.02  # of the quadratic term to the linear term, over the extent of the data
MIN_SQUARED_MEAN_DISTANCE = 1e-24  # the squared Mahalanobis distance below which two means coincide
MIN_EIGENVALUE_RATIO = 1e-3  # of a class's smaller eigenvalue to its larger one


def classify_boundary(model: GaussianModel, log_odds_threshold: float = 0) -> str:
    """Return the shape of the decision boundary, as a key of BOUNDARY_MESSAGES. It is independent of the view."""
    if model.shared:
        return "line" if model.log_odds.w @ (model.means[0] - model.means[1]) > MIN_SQUARED_MEAN_DISTANCE else "nothing"
    z = model.log_odds_around(model.means.mean(axis=0))
    extent = 3 * model.covariances.diagonal(axis1=1, axis2=2).max(axis=0) ** 0.5 + abs(model.means[0] - model.means[1])
    shape = classify_conic(z.subtract_threshold(log_odds_threshold), extent)
    quadratic_size, linear_size = abs(z.A * extent * extent[:, None]).max(), abs(z.w * extent).max()
    return "almost a line" if shape != "line" and quadratic_size < MIN_QUADRATIC_RATIO * linear_size else shape


def describe_boundary(shape: str) -> str:
    """Return the status message for `shape`, on a page that shows A, w and b."""
    if shape in ("line", "almost a line", "nothing"):
        return tr(BOUNDARY_MESSAGES[shape])
    return (
        f"{tr(BOUNDARY_MESSAGES[shape])} {tr('It has the quadratic term A, so w and b alone no longer describe it.')}"
    )


def describe_regularisation(model: GaussianModel) -> list[str]:
    """Return notes on the regularisation that made Σ invertible."""
    rank = model.sigmas[0].rank
    notes = [tr(LOW_RANK_MESSAGES[rank])] if rank < model.means.shape[1] else []
    return notes + [
        note.message for note in model.regularisation_notes if note.id in ("class-flat", "all-classes-flat")
    ]


def describe_degeneracy(board: BoardState, model: GaussianModel) -> list[str]:
    """Return the regularisation notes, or else a warning about the first class whose Σ is ill-conditioned."""
    if (notes := describe_regularisation(model)) or model.means.shape[1] == 1:
        return notes
    half_width, half_height = board.home.half_size.tolist()
    for name, ((xx, xy), (_, yy)) in zip(model.classes.tolist(), model.covariances.tolist(), strict=True):
        xx, xy, yy = xx / half_width / half_width, xy / half_width / half_height, yy / half_height / half_height
        trace = xx + yy  # normalising by the trace keeps the determinant from overflowing
        if trace > 0 and (xx / trace) * (yy / trace) - (xy / trace) ** 2 < MIN_EIGENVALUE_RATIO:
            return [
                tr(
                    "The covariance of {name} is nearly singular, so a small change can move "
                    "the decision boundary a long way.",
                    name=name,
                )
            ]
    return []


def describe_axis_scales(board: BoardState) -> list[str]:
    if board.document.common_unit:
        return []
    return [tr("The axes have different scales, so w does not look perpendicular to the decision boundary.")]
