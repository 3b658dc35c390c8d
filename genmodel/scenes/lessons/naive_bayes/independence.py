"""Gaussian naive Bayes with its marginal densities, compared with the full-covariance model."""

import math

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from genmodel.data.formatting import format_number
from genmodel.data.presets import DEFAULT_VIEW, create_two_class_dataset, generate_blob
from genmodel.data.rounding import round_scalar
from genmodel.document.conversion import create_document
from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame, LegendEntry, Line, Mark, pack_points
from genmodel.evaluation.metrics import Accuracy
from genmodel.i18n import tr
from genmodel.models.gaussian import GaussianModel, estimate_mean_and_covariance
from genmodel.numerics.arrays import Floats
from genmodel.scenes.board_scene import BoardScene
from genmodel.scenes.common import status
from genmodel.ui import controls
from genmodel.ui.glossary import render_term
from genmodel.ui.markup import render_class_header, render_formula, render_heading, render_table
from genmodel.ui.styles import COLOURS

Z_SCORES = np.linspace(-4, 4, 49)
MAX_MARGINAL_HEIGHT = 0.11  # as a fraction of the plot's side


class Settings(Struct):
    full: bool = False


def create_marginal_curves(model: GaussianModel, board: BoardState) -> list[Mark]:
    """Return each class's marginal density curves, along the bottom and left edges of the plot."""
    lines: list[Mark] = []
    for axis, edge in enumerate((board.view.bottom, board.view.left)):
        max_height = MAX_MARGINAL_HEIGHT * board.short_side_pixels * board.pixel_size[1 - axis]
        stds = np.sqrt(model.covariances[:, axis, axis])
        for k in np.flatnonzero(stds > 0):
            height = max_height * stds.min() / stds[k] * np.exp(-(Z_SCORES**2) / 2)
            curve = np.column_stack([model.means[k, axis] + stds[k] * Z_SCORES, edge + height])
            lines.append(Line([pack_points(curve[:, ::-1] if axis else curve)], COLOURS[k], 1.5, fill=0.25))
    return lines


def compute_correlation(points: Floats) -> float | None:
    """Return the sample correlation of `points`, without regularisation, or None if a feature is constant."""
    (xx, xy), (_, yy) = estimate_mean_and_covariance(points - points[0])[1].tolist()
    return round_scalar(xy / math.sqrt(xx) / math.sqrt(yy)) if xx and yy else None


def build_frame(board: BoardState, settings: Settings) -> Frame:
    naive_model, full_model, view = board.fit_gaussian(0, diagonal=True), board.fit_gaussian(0), board.view
    z, full_z = naive_model.log_odds_around(view.centre), full_model.log_odds_around(view.centre)
    naive_errors, full_errors = (
        marks.find_misclassified(log_odds, board.points, board.labels, view) for log_odds in (z, full_z)
    )
    frame = Frame(
        under=create_marginal_curves(naive_model, board),
        over=[
            *marks.create_class_contours(naive_model, [0.8]),
            marks.highlight_points(naive_errors),
            marks.create_boundary(z, view),
        ],
        legend=[
            *marks.create_class_legend(board),
            LegendEntry(tr("naive Bayes"), "ink"),
            marks.create_misclassified_legend_entry(),
        ],
        status=tr(
            "The curves on the two edges are each feature’s class-conditional densities. Naive Bayes multiplies them."
        ),
    )
    if settings.full:
        frame.over += [
            replace(contours, labels=(), dash="dashed") for contours in marks.create_class_contours(full_model, [0.8])
        ]
        frame.over.append(marks.create_boundary(full_z, view, dash="dashed", width=1.8))
        frame.legend.append(LegendEntry(tr("Full Σ"), "ink", dash="dashed"))
    frame.over += marks.create_mean_handles(naive_model)

    frame.notes = list(
        dict.fromkeys(status.describe_regularisation(naive_model) + status.describe_regularisation(full_model))
    )
    frame.cue = marks.create_drag_cue(naive_model.means[1])

    correlations = [compute_correlation(board.points[board.labels == k]) for k in (0, 1)]
    score_rows = [
        (name, str(model.n_parameters), str(Accuracy.from_mask(~errors)))
        for name, model, errors in (
            (tr("Naive Bayes"), naive_model, naive_errors),
            (tr("Full Σ"), full_model, full_errors),
        )
    ]
    frame.facts = {
        "naive_accuracy": Accuracy.from_mask(~naive_errors).fraction,
        "full_accuracy": Accuracy.from_mask(~full_errors).fraction,
    }
    frame.facts["correlations"] = correlations
    frame.panels["numbers"] = (
        render_formula(r"p(x|C_k) = p(x_1|C_k) \, p(x_2|C_k)")
        + render_formula(r"\Sigma_1 = @ \; & \Sigma_2 = @", *naive_model.covariances)
        + render_table(
            render_class_header(board.classes),
            [(tr("Correlation ignored"), *("–" if r is None else format_number(r, 2) for r in correlations))],
        )
        + render_heading(tr("The cost of assuming independence"))
        + render_table(["", render_term("parameter-count", tr("Parameters")), tr("Training accuracy")], score_rows)
    )
    return frame


SCENE = BoardScene(
    "naive-bayes/independence",
    build_frame,
    Settings,
    create_points=lambda: create_document(
        create_two_class_dataset(
            generate_blob(12, 100, (-0.6, 0.7), (1.9, 0.3), 40), generate_blob(13, 100, (1.2, 0.4), (1.9, 0.3), 40)
        ),
        home=DEFAULT_VIEW,
    ),
    render_controls=lambda: controls.render_toggle("checkbox", "full", tr("Show the full Σ, dashed")),
)
