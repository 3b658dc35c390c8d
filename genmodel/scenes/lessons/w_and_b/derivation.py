"""The derivation of w and b in steps, with every point projected along w onto the sigmoid."""

from typing import Literal

import numpy as np
from msgspec import Struct

from genmodel.data.formatting import format_number, format_probability, format_vector
from genmodel.data.presets import DEFAULT_VIEW, create_two_class_dataset, generate_blob
from genmodel.data.rounding import DisplayModel, round_scalar
from genmodel.document.conversion import create_document
from genmodel.document.schema import Document, Pair
from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Chart, Dots, Frame, Handle, LegendEntry, Line, Mark, convert_to_point, pack_points
from genmodel.evaluation.logistic import format_separable_warning
from genmodel.i18n import tr
from genmodel.models.log_odds import LogOdds, sigmoid
from genmodel.rivals import is_separating, logistic
from genmodel.scenes.board_scene import BoardScene
from genmodel.scenes.common import panels, status
from genmodel.scenes.lessons.w_and_b.steps import render_step
from genmodel.templates import Markup, render_html
from genmodel.ui import controls
from genmodel.ui.markup import render_line_label, render_paragraph, render_table


class Settings(Struct):
    step: Literal["1", "2", "3", "4", "5"] = "1"
    probe: Pair | None = None


def build_frame(board: BoardState, settings: Settings) -> Frame:
    model, view = board.fit_gaussian(t=1), board.view
    z, origin_z = model.log_odds_around(view.centre), DisplayModel.from_model(model).round_log_odds(model.log_odds)
    probe = np.array(settings.probe or board.home.interpolate_point(0.45, 0.8))
    scores, probe_z = z(board.points - view.centre), round_scalar(z(probe - view.centre)[0])
    projection = probe - z.w * probe_z / (z.w @ z.w) if z.w.any() else probe
    frame = Frame(
        under=[marks.create_shading(z, view)],
        over=[marks.create_boundary(z, view)],
        legend=marks.create_class_legend(board),
        status=tr(
            "At the diamond, z is {z}, and P(C₁ | x) is {p}.",
            z=format_number(probe_z),
            p=format_probability(float(sigmoid(probe_z))),
        ),
        notes=status.describe_regularisation(model) + status.describe_axis_scales(board),
        cue=marks.create_drag_cue(probe),
        hidden_layers=marks.create_class_contours(model),
        facts=panels.serialize_log_odds(origin_z) | {"probe": convert_to_point(probe), "z": probe_z},
    )
    has_weights = settings.step in ("4", "5")  # step 4 introduces w
    if has_weights:
        frame.over.append(Line([pack_points([probe, projection])], "green", 2, "dotted"))
        frame.over += marks.create_weight_arrow(model, z, origin_z.w, board)
    frame.over += [
        *marks.create_mean_handles(model),
        Handle(convert_to_point(probe), "green", "diamond", "x", setting="probe"),
    ]

    z_limit = max(float(abs(scores).max()) * 1.05, 4)
    z_grid = np.linspace(-z_limit, z_limit, 121)
    chart_marks: list[Mark] = [Line([pack_points(np.column_stack([z_grid, sigmoid(z_grid)]))], "ink", 1.5)]
    for k in (0, 1):
        class_z = scores[board.labels == k][:1000]
        chart_marks.append(marks.create_class_dots(np.column_stack([class_z, sigmoid(class_z)]), k, size=3))
    chart_marks.append(
        Dots(pack_points([np.clip(probe_z, -z_limit, z_limit), sigmoid(probe_z)]), "diamond", "green", 7)
    )
    z_title = "z = w·x + b" if has_weights else tr("log-odds z")
    frame.chart = Chart((-z_limit, z_limit, -0.1, 1.1), (z_title, "P(C₁ | x)"), chart_marks)

    if settings.step == "5":
        frame.panels["numbers"] = _add_logistic_comparison(frame, board, DisplayModel.from_model(model), origin_z)
    else:
        frame.panels["numbers"] = render_step(settings.step, DisplayModel.from_model(model), origin_z, probe, probe_z)
    return frame


def _add_logistic_comparison(frame: Frame, board: BoardState, display: DisplayModel, gaussian_z: LogOdds) -> Markup:
    """Add logistic regression's boundary to `frame`, and return both models' w and b as HTML."""
    html = render_paragraph(
        tr(
            "Logistic regression keeps the form σ(w·x + b), and chooses the w and b that make the training "
            "labels most likely."
        )
    )
    rows = [
        (
            render_line_label("ink", "solid", tr("Gaussian model")),
            format_vector(gaussian_z.w),
            format_number(gaussian_z.b),
        )
    ]
    logistic_z = logistic(board.points, board.labels == 0)
    if is_separating(logistic_z, board.points, board.labels == 0):
        frame.facts["logistic"] = None
        return html + render_table(["", "w", "b"], rows) + render_paragraph(format_separable_warning(), "gm-alert")
    logistic_z = display.round_log_odds(logistic_z)
    frame.over.insert(
        0, marks.create_boundary(logistic_z.shift_origin(board.view.centre), board.view, "violet", "dashed")
    )
    frame.legend.append(LegendEntry(tr("Logistic regression"), "violet", dash="dashed"))
    frame.facts["logistic"] = panels.serialize_log_odds(logistic_z)
    rows.append(
        (
            render_line_label("violet", "dashed", tr("Logistic")),
            format_vector(logistic_z.w),
            format_number(logistic_z.b),
        )
    )
    return html + render_table(["", "w", "b"], rows)


def create_initial_document() -> Document:
    first_class = np.concatenate(
        [generate_blob(21, 45, (-1.1, 0.2), (0.8, 1.1)), generate_blob(23, 15, (-4, -2.2), (0.6, 0.6))]
    )
    return create_document(
        create_two_class_dataset(first_class, generate_blob(22, 60, (1.2, -0.2), (0.9, 1.1))), home=DEFAULT_VIEW
    )


def _render_controls() -> Markup:
    step_names = [tr("Odds"), tr("Substitute"), tr("Cancel out"), "w, b", tr("Logistic")]
    return controls.render_radio_group(
        "step", tr("Step"), {str(n): render_html(t"{n} <small>{name}</small>") for n, name in enumerate(step_names, 1)}
    )


SCENE = BoardScene(
    "w-and-b/derivation", build_frame, Settings, create_initial_document, _render_controls, has_chart=True
)
