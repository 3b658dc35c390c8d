"""A line that the student rotates, with a chart of its error count at every angle."""

import math

import numpy as np
from msgspec import Struct

from genmodel.data.formatting import remove_roundoff
from genmodel.data.presets import DEFAULT_VIEW, create_two_class_dataset, generate_blob
from genmodel.document.conversion import create_document
from genmodel.document.schema import Pair
from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Chart, ControlStates, Dots, Frame, Handle, Line, convert_to_point, pack_points
from genmodel.i18n import tr
from genmodel.models.log_odds import LogOdds
from genmodel.numerics.arrays import Floats
from genmodel.rivals import count_errors_by_angle
from genmodel.scenes.board_scene import BoardScene
from genmodel.scenes.lessons.spoiler import render_spoiler
from genmodel.templates import Markup, render_html
from genmodel.ui import controls
from genmodel.ui.ids import ButtonId
from genmodel.ui.markup import render_table

ANGLES_IN_DEGREES = np.linspace(-180, 180, 721)


class Settings(Struct):
    normal: Pair | None = None


def build_frame(board: BoardState, settings: Settings) -> Frame:
    pivot, view = board.means.mean(axis=0), board.view
    dx, dy = (0, 1) if settings.normal is None else settings.normal / board.pixel_size
    angle = float(np.arctan2(dy, dx))
    # Round noise to zero, so that all points on the line are assigned to the same side.
    normal, offsets = (
        remove_roundoff([np.cos(angle), np.sin(angle)]),
        remove_roundoff((board.points - pivot) / board.pixel_size),
    )
    z = LogOdds.create_linear(normal / board.pixel_size, 0).shift_origin(view.centre - pivot)
    is_misclassified = (offsets @ normal >= 0) == (board.labels == 1)
    error_counts = count_errors_by_angle(offsets, board.labels == 0, np.radians(ANGLES_IN_DEGREES))
    handle_position, point_count = (
        _compute_handle_position(pivot, normal * board.pixel_size, board),
        len(is_misclassified),
    )
    error_curve = Line([pack_points(np.column_stack([ANGLES_IN_DEGREES, error_counts]))], "ink", 1.5)
    current_marker = Dots(pack_points([np.degrees(angle), is_misclassified.sum()]), "diamond", "blue", 6)
    rotated_angles: dict[ButtonId, float] = {
        "rotate-left": angle + math.radians(1),
        "rotate-right": angle - math.radians(1),
    }
    degrees, min_error_count = math.degrees(angle), int(min(error_counts.min(), is_misclassified.sum()))
    rows = [
        (tr("The angle"), f"{round(degrees, 1) + 0.0:.1f}°".replace("-", "−")),
        (tr("Errors"), render_html(t"<b>{is_misclassified.sum()}</b>")),
    ]
    return Frame(
        over=[
            marks.highlight_points(is_misclassified),
            marks.create_boundary(z, view),
            Line([pack_points([pivot, handle_position])], "blue", 2, "dashed"),
            Handle(
                convert_to_point(handle_position), "blue", "diamond", setting="normal", origin=convert_to_point(pivot)
            ),
        ],
        legend=[*marks.create_class_legend(board), marks.create_misclassified_legend_entry()],
        chart=Chart(
            (-180, 180, -0.06 * point_count, 1.06 * point_count),
            (tr("The angle"), tr("Errors")),
            [error_curve, current_marker],
        ),
        panels={"numbers": render_table([], rows) + render_spoiler()},
        status=tr(
            "The line predicts {name} on the diamond’s side. Errors at the best angle: {count}.",
            name=board.classes[0],
            count=min_error_count,
        ),
        controls=ControlStates(
            buttons={
                name: {"normal": convert_to_point(board.pixel_size * [math.cos(new_angle), math.sin(new_angle)])}
                for name, new_angle in rotated_angles.items()
            }
        ),
        cue=marks.create_drag_cue(handle_position),
        facts={"degrees": degrees, "errors": int(is_misclassified.sum()), "fewest_errors": min_error_count},
    )


def _compute_handle_position(pivot: Floats, step: Floats, board: BoardState) -> Floats:
    """Return the handle's position along the normal, clamped to the view. `step` is the normal, one pixel long."""
    margins = 0.95 * board.view.half_size - np.sign(step) * (pivot - board.view.centre)
    length_in_pixels = min(
        0.28 * board.short_side_pixels,
        *(margin / abs(component) for margin, component in zip(margins, step, strict=True) if abs(component) > 1e-300),
    )
    handle_position: Floats = pivot + max(length_in_pixels, 5) * step
    return handle_position


def _render_controls() -> Markup:
    return controls.render_row(
        controls.render_setting_button("rotate-left", tr("Turn by +1°")),
        controls.render_setting_button("rotate-right", tr("Turn by −1°")),
    )


SCENE = BoardScene(
    "why-not-regression/counting-errors",
    build_frame,
    Settings,
    create_points=lambda: create_document(
        create_two_class_dataset(generate_blob(4, 9, (2, 0), (1.4, 2)), generate_blob(8, 9, (-2, 0), (1.4, 2))),
        home=DEFAULT_VIEW,
    ),
    render_controls=_render_controls,
    has_chart=True,
)
