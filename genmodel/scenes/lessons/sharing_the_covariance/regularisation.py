"""Regularised discriminant analysis, from separate Σ to shared, with boundaries from resampled training sets."""

from itertools import islice
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from genmodel.data.formatting import format_number, format_percent
from genmodel.data.presets import DEFAULT_VIEW, create_two_class_dataset, generate_blob
from genmodel.data.rounding import DisplayModel
from genmodel.document.conversion import create_document
from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame, LegendEntry, Line
from genmodel.evaluation.experiments import MAX_DISAGREEMENT_POINTS, compute_variance_and_bias, iter_bootstrap_moments
from genmodel.i18n import tr
from genmodel.models.gaussian import GaussianModel, fit_moments
from genmodel.numerics.arrays import create_subsample_slice
from genmodel.scenes.board_scene import BoardScene
from genmodel.scenes.common import status
from genmodel.scenes.lessons.optional_controls import list_visible_groups, render_optional_controls
from genmodel.templates import Markup, render_html
from genmodel.ui import controls, model_controls
from genmodel.ui.markup import render_formula, render_heading, render_paragraph, render_table

RESAMPLE_COUNT = 16


class Settings(Struct):
    sharing: Annotated[float, Meta(ge=0, le=1)] = 0
    fan: bool = False
    size: Annotated[int, Meta(ge=4, le=60)] = 5
    seed: model_controls.Seed = 0


def fit_resampled_models(board: BoardState, settings: Settings) -> list[GaussianModel]:
    training_moments = iter_bootstrap_moments(
        board.points, board.labels, settings.size, np.random.default_rng(settings.seed)
    )
    return [
        fit_moments(moments, settings.sharing, common_unit=board.document.common_unit)
        for moments in islice(training_moments, RESAMPLE_COUNT)
    ]


def build_frame(board: BoardState, settings: Settings) -> Frame:
    model, view = board.fit_gaussian(settings.sharing), board.view
    z = model.log_odds_around(view.centre)
    frame = Frame(
        over=[
            *marks.create_class_contours(model, [0.8]),
            marks.create_boundary(z, view),
            *marks.create_mean_handles(model),
        ],
        legend=marks.create_class_legend(board),
        status=tr("The more the two covariances differ, the more the matrix A bends the decision boundary."),
        notes=status.describe_regularisation(model),
        facts={"A": z.A.tolist()},
    )
    if model.shared:
        frame.status = tr("A is 0, so the decision boundary is straight.")
    html = render_paragraph(tr("Regularised discriminant analysis (RDA) moves each class’s Σₖ towards the shared Σ:"))
    html += render_formula(r"\Sigma_k(t) = (1 - t) \Sigma_k + t \Sigma")
    html += render_paragraph(tr("The matrix A is the quadratic part of the decision boundary:"))
    html += render_formula(
        r"A = \tfrac{1}{2}\Sigma_2^{-1} - \tfrac{1}{2}\Sigma_1^{-1} & = @",
        DisplayModel.from_model(model).round_log_odds(z).A,
    )
    if settings.fan:
        models = fit_resampled_models(board, settings)
        paths = [
            path
            for resampled_model in models
            for path in marks.create_boundary(resampled_model.log_odds_around(view.centre), view).paths
        ]
        frame.under.append(Line(paths, "violet", 1.2, opacity=0.7))
        frame.legend.append(LegendEntry(tr("{count} resampled training sets", count=RESAMPLE_COUNT), "violet"))
        point_indices = create_subsample_slice(len(board.points), MAX_DISAGREEMENT_POINTS)
        variance, bias = compute_variance_and_bias(models, board.points[point_indices], board.labels[point_indices])
        rows = [
            (tr("Variance: one model disagrees with the majority"), format_percent(variance, 1)),
            (tr("Bias and noise: the majority is wrong"), format_percent(bias, 1)),
        ]
        html += render_heading(tr("Rates on the points shown")) + render_table([], rows)
        frame.facts |= {"variance": variance, "bias": bias}
        if any(resampled_model.regularisation_notes for resampled_model in models):
            frame.notes.append(tr("Some resampled training sets have a singular covariance, so it is regularised."))
        frame.controls.buttons["reseed"] = model_controls.increment_seed(settings.seed)
    else:
        frame.under.append(marks.create_shading(z, view))
    frame.controls.visible_groups = list_visible_groups(settings.fan)
    frame.panels = {
        "sharing": render_html(format_number(settings.sharing, 2)),
        "size": render_html(t"{settings.size}"),
        "numbers": html,
    }
    return frame


def _render_controls() -> Markup:
    return render_optional_controls(
        controls.render_with_cue(
            controls.render_slider("sharing", tr("t, from separate (0) to shared (1)"), 0, 1, 0.01)
        )
        + controls.render_toggle("checkbox", "fan", tr("Show boundaries from resampled training sets")),
        controls.render_slider("size", tr("Points of each class in a resampled set"), 4, 60, 1)
        + model_controls.render_reseed_button(),
    )


SCENE = BoardScene(
    "sharing-the-covariance/blend",
    build_frame,
    Settings,
    create_points=lambda: create_document(
        create_two_class_dataset(
            generate_blob(3, 100, (-1.6, 0.3), (1.6, 0.6), 80), generate_blob(4, 100, (1.6, -0.2), (1.6, 1.0), -10)
        ),
        home=DEFAULT_VIEW,
    ),
    render_controls=_render_controls,
)
