"""A Gaussian that the student fits manually. Its handles lie on perpendicular axes, so Σ is always valid."""

import math
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from genmodel.data import rounding
from genmodel.data.builtin import POKEMON, load_lecture_dataset
from genmodel.data.formatting import format_from_log, format_number, format_percent, remove_roundoff
from genmodel.data.limits import MAX_BOARD_CLASSES
from genmodel.document.conversion import create_document
from genmodel.document.schema import Document, Pair, Source
from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame, Handle, LegendEntry, Line, convert_to_point, pack_points
from genmodel.evaluation.metrics import Accuracy
from genmodel.geometry import compute_contour_radius
from genmodel.i18n import tr
from genmodel.models.gaussian import estimate_mean_and_covariance, fit_gaussian
from genmodel.numerics.arrays import Floats
from genmodel.scenes.board_scene import BoardScene
from genmodel.scenes.lessons.optional_controls import list_visible_groups, render_optional_controls
from genmodel.scenes.lessons.spoiler import render_spoiler
from genmodel.templates import Markup, render_html
from genmodel.ui import controls
from genmodel.ui.markup import render_bar, render_formula, render_heading, render_paragraph, render_table

HANDLE_SIGMAS = 2


class Settings(Struct):
    mean: Pair | None = None
    first_axis: Pair | None = None  # the offset of each handle from the mean
    second_axis: Pair | None = None
    mass: Annotated[float, Meta(ge=0.05, le=0.99)] = 0.86
    show_mass: bool = False


def compute_manual_parameters(board: BoardState, settings: Settings) -> tuple[Floats, Floats]:
    """Return the mean, and the two principal semi-axes at one standard deviation as the rows of a matrix."""
    pixel_aspect = board.pixel_size / board.pixel_size.max()  # the axes are perpendicular in screen coordinates
    size = float((board.home.half_size / pixel_aspect).min())
    first_axis = np.array(settings.first_axis or pixel_aspect * [0.3 * size, 0]) / pixel_aspect
    first_axis = first_axis if np.hypot(*first_axis) > 1e-4 * size else np.array([1e-4 * size, 0])
    normal = np.array([-first_axis[1], first_axis[0]]) / np.hypot(*first_axis)
    second_length = 0.3 * size if settings.second_axis is None else float(settings.second_axis / pixel_aspect @ normal)
    second_axis = normal * math.copysign(max(abs(second_length), 1e-4 * size), second_length)
    return np.array(settings.mean or board.home.interpolate_point(0.55, 0.55)), np.array(
        [first_axis, second_axis]
    ) * pixel_aspect / HANDLE_SIGMAS


def compute_mle_settings(points: Floats, board: BoardState) -> Settings:
    """Return the settings that place the handles at the maximum-likelihood estimate for `points`."""
    mean, sigma = estimate_mean_and_covariance(points)
    _, variances, directions = np.linalg.svd(sigma / np.outer(board.pixel_size, board.pixel_size))
    stds = np.sqrt(variances)
    directions *= np.where(directions[:, :1] < 0, -1, 1)
    first_axis, second_axis = (HANDLE_SIGMAS * stds[:, None] * directions * board.pixel_size).tolist()
    return Settings(tuple(mean.tolist()), tuple(first_axis), tuple(second_axis))


def compute_log_densities(points: Floats, mean: Floats, axes: Floats) -> Floats:
    """Return ln p(x) for each of `points`, under the Gaussian with Σ = axes.T @ axes."""
    whitened = (points - mean) @ np.linalg.inv(axes)
    log_densities: Floats = -(whitened**2).sum(axis=1) / 2 - np.log(2 * np.pi * abs(np.linalg.det(axes)))
    return log_densities


def compute_max_log_likelihood(points: Floats) -> float | None:
    """Return the maximum log-likelihood, or None for collinear `points`, whose likelihood is unbounded."""
    model = fit_gaussian(np.tile(points, (2, 1)), np.repeat([0, 1], len(points)))  # a fit needs two classes
    return None if model.regularisation_notes else float(model.log_likelihood(points)[:, 0].sum())


def build_frame(board: BoardState, settings: Settings) -> Frame:
    k = int(np.argmax(board.counts > 0))
    points = board.points[board.labels == k]
    mean, axes = compute_manual_parameters(board, settings)
    sigma, tips = axes.T @ axes, mean + HANDLE_SIGMAS * axes
    log_likelihood = float(compute_log_densities(points, mean, axes).sum())
    inside_count = int(
        (np.hypot(*((points - mean) @ np.linalg.inv(axes)).T) <= compute_contour_radius(settings.mass)).sum()
    )
    handles = [
        Handle(convert_to_point(tip), "green", "diamond", setting=name, origin=convert_to_point(mean))
        for tip, name in zip(tips, ("first_axis", "second_axis"), strict=True)
    ]
    underflows = math.exp(min(log_likelihood, 0)) == 0
    frame = Frame(
        over=[
            marks.create_contours(mean, sigma, 2, [settings.mass]),
            Line([pack_points([tips[0], mean, tips[1]])], "green", 1.5, "dashed"),
            Handle(convert_to_point(mean), "green", "plus", "μ", setting="mean"),
            *handles,
        ],
        legend=[marks.create_class_legend(board)[k], LegendEntry(tr("density contour"), "green")],
        cue=marks.create_drag_cue(mean),
        facts={
            "mean": convert_to_point(mean),
            "covariance": sigma.tolist(),
            "log_likelihood": log_likelihood,
            "underflows": underflows,
        },
        only_class=k,
    )
    html = (
        render_heading(tr("Log-likelihood, ln L: higher is better"))
        + render_table([], _compare_with_mle(frame, board, points, log_likelihood), "gm-equal-columns")
        + render_formula(
            r"\mu = @ \quad & \Sigma = @", remove_roundoff(mean, board.pixel_size), rounding.round_matrix(sigma)
        )
        + render_spoiler(_render_likelihood(log_likelihood, underflows))
    )
    if settings.show_mass:
        inside = Accuracy(inside_count, len(points))
        html = render_paragraph(tr("Points inside the contour: {score}.", score=inside)) + html
    frame.panels = {"mass": render_html(format_percent(settings.mass)), "numbers": html}
    frame.controls.visible_groups = list_visible_groups(settings.show_mass)
    if len(board.present_classes) > 1:
        frame.notes.append(tr("This lesson fits one class, so it shows only {name}.", name=board.classes[k]))
    return frame


def _render_likelihood(log_likelihood: float, underflows: bool) -> Markup:
    html = render_heading(tr("Why logs?"))
    html += render_formula(r"L = p(x^1) \cdots p(x^N) & = @", format_from_log(log_likelihood))
    if underflows:
        html += render_paragraph(tr("A computer rounds that product to 0. Its log is a sum of ordinary numbers."))
    return html


def _compare_with_mle(frame: Frame, board: BoardState, points: Floats, log_likelihood: float) -> list[tuple[str, str]]:
    """Compare `log_likelihood` with the maximum. Set the status and snap button of `frame`, and return table rows."""
    max_log_likelihood = frame.facts["best_log_likelihood"] = compute_max_log_likelihood(points)
    if max_log_likelihood is None:
        frame.status = tr(
            "These points lie on one line, so there is no best fit: a thinner Gaussian is always more likely."
        )
        return [(tr("Yours"), format_number(log_likelihood, 5)), (tr("Formula"), tr("It has no maximum."))]
    gap = max(max_log_likelihood - log_likelihood, 0)
    frame.status = tr("The formula’s log-likelihood is ahead by {gap}.", gap=format_number(gap))
    if gap < 0.005:
        frame.status = tr("You have the maximum-likelihood fit.")
    mle_settings = compute_mle_settings(points, board)
    frame.controls.buttons["apply-mle"] = {
        name: getattr(mle_settings, name) for name in ("mean", "first_axis", "second_axis")
    }
    frame.facts["best_settings"] = frame.controls.buttons["apply-mle"]
    return [
        (tr("Yours"), render_bar(1 / (1 + gap / len(points)), "green", format_number(log_likelihood, 5))),
        (tr("Formula"), render_bar(1, "muted", format_number(max_log_likelihood, 5))),
    ]


def create_initial_document() -> Document:
    return create_document(load_lecture_dataset().select_training_rows(), Source(preset=POKEMON.id))


def _render_controls() -> Markup:
    return render_optional_controls(
        controls.render_setting_button("apply-mle", tr("Snap to the formula"))
        + controls.render_toggle("checkbox", "show_mass", tr("Choose the density contour")),
        controls.render_slider("mass", tr("Probability inside the contour"), 0.05, 0.99, 0.01),
    )


SCENE = BoardScene(
    "maximum-likelihood/hand-fit",
    build_frame,
    Settings,
    create_points=create_initial_document,
    render_controls=_render_controls,
    max_classes=MAX_BOARD_CLASSES,
    min_present_classes=1,
)
