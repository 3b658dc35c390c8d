"""Samples from the given Gaussians, the models that are fitted to them, and those models' true errors."""

from dataclasses import replace
from functools import partial

import numpy as np

from genmodel import boundary
from genmodel.boundary.multiclass import compute_boundaries
from genmodel.data.formatting import format_number
from genmodel.data.limits import MAX_DRAWN_POINTS
from genmodel.document.conversion import compute_strip_positions
from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame, LegendEntry, Line, Path, pack_points, quantize_paths
from genmodel.errors import InputError
from genmodel.evaluation.true_error import compute_true_error
from genmodel.geometry import View
from genmodel.i18n import tr
from genmodel.models.gaussian import GaussianModel, compute_class_moments, fit_moments
from genmodel.numerics.arrays import Floats, Indices
from genmodel.scenes.common import status
from genmodel.scenes.common.densities import PLOT_TOP, ClassDensities
from genmodel.scenes.given.settings import Settings, generate_sample
from genmodel.templates import Markup, render_html
from genmodel.ui.glossary import render_term
from genmodel.ui.markup import render_heading, render_paragraph, render_table

MAX_PREVIOUS_SAMPLES = 8
MAX_POINTS_PER_FRAME = 20_000  # in the previous samples that one frame refits
MAX_PLOTTED_POINTS = 1500


def add_samples(frame: Frame, board: BoardState, settings: Settings, true_model: GaussianModel) -> None:
    """Add the current sample, its fitted boundary and its errors to `frame`, with the previous samples' boundaries."""
    frame.controls.buttons["draw-sample"] = {"draws": settings.draws + 1}
    if settings.draws == 0:
        frame.controls.disabled.append("openInPlayground")
        return
    frame.controls.buttons["hide-sample"] = {"draws": 0}
    try:
        points, labels = generate_sample(true_model, settings, settings.draws)
    except InputError as error:
        _append_numbers(frame, render_paragraph(str(error), "gm-alert"))
        return
    if len(labels) > MAX_DRAWN_POINTS:
        frame.notes.append(
            tr("The playground opens the first {count} points of this sample.", count=f"{MAX_DRAWN_POINTS:,}")
        )
    _add_sample_points(frame, points[:MAX_PLOTTED_POINTS], labels[:MAX_PLOTTED_POINTS], len(true_model.classes))
    fit_sample = partial(_fit_sample, settings, true_model, settings.has_common_unit)
    fitted_model = fit_sample(points, labels)
    if fitted_model is None:
        message = tr("This sample has no point of some class. Draw again, or draw more.")
        _append_numbers(frame, render_paragraph(message, "gm-alert"))
        return

    previous_count = 0
    if not board.is_moving:
        previous_count = min(MAX_PREVIOUS_SAMPLES, settings.draws - 1, int(MAX_POINTS_PER_FRAME // settings.size))
    models = [fitted_model]
    for sample_index in range(settings.draws - previous_count, settings.draws):
        if previous_model := fit_sample(*generate_sample(true_model, settings, sample_index)):
            paths = _compute_boundary_paths(previous_model, board.view, boundary.COARSE_POINT_COUNT)
            frame.under.append(Line(paths, "violet", 1.2, opacity=0.5))
            models.append(previous_model)
    paths = _compute_boundary_paths(fitted_model, board.view, boundary.SCREEN_POINT_COUNT)
    frame.over.insert(0, Line(paths, "violet", 2.5, "dashed"))
    frame.legend.append(LegendEntry(tr("fitted to the sample"), "violet", dash="dashed"))
    frame.notes += status.describe_regularisation(fitted_model)
    if "numbers" in frame.postponed:
        return

    true_errors = [compute_true_error(model, true_model) for model in models]
    training_error = float(np.mean(fitted_model.predict(points) != true_model.classes[labels]))
    _append_numbers(frame, _render_errors(true_errors, training_error))
    frame.facts |= {"true_error": true_errors[0], "fitted_means": fitted_model.means.tolist()}


def _append_numbers(frame: Frame, html: Markup) -> None:
    if "numbers" not in frame.postponed:
        frame.panels["numbers"] += html


def _render_errors(true_errors: list[float], training_error: float) -> Markup:
    """`true_errors` starts with that of the current sample."""
    rows: list[tuple[str, str]] = [
        (tr("True error"), render_html(t'<b data-testid="true-error">{format_number(true_errors[0])}</b>')),
        (render_term("training-error", tr("Training error")), format_number(training_error)),
    ]
    if len(true_errors) > 1:
        error_range = f"{format_number(min(true_errors))} – {format_number(max(true_errors))}"
        rows.append((tr("True errors of the last {count} samples", count=len(true_errors)), error_range))
    return render_heading(tr("The classifier that is fitted to the sample")) + render_table([], rows)


def _fit_sample(
    settings: Settings, true_model: GaussianModel, common_unit: bool, points: Floats, labels: Indices
) -> GaussianModel | None:
    """Fit a model to one sample. Return None if a class has no point in it."""
    if len(np.unique(labels)) < len(true_model.classes):
        return None
    moments = replace(compute_class_moments(points, labels), classes=true_model.classes)
    return fit_moments(moments, float(settings.covariance == "shared"), common_unit=common_unit)


def _compute_boundary_paths(model: GaussianModel, view: View, vertex_count: int) -> list[Path]:
    if model.means.shape[1] == 1:
        return [
            pack_points([(region.low, view.bottom), (region.low, PLOT_TOP)])
            for region in ClassDensities.from_model(model).compute_bayes_regions()[1:]
        ]
    return quantize_paths(compute_boundaries(model, view, vertex_count), view)


def _add_sample_points(frame: Frame, points: Floats, labels: Indices, class_count: int) -> None:
    if points.shape[1] == 1:
        points = np.column_stack([points, compute_strip_positions(labels, class_count)])
    frame.under += [
        marks.create_class_dots(points[labels == k], k, size=3.5 if len(points) < 500 else 2.2)
        for k in range(class_count)
    ]
