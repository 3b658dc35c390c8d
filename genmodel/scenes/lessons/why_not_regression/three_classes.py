"""Three classes coded 1, 2 and 3: the decision regions of regression, compared with those of the Gaussian model."""

from typing import Literal

import numpy as np
from msgspec import Struct

from genmodel.boundary.multiclass import compute_class_scores
from genmodel.data.formatting import format_number, remove_roundoff
from genmodel.data.presets import DEFAULT_VIEW, create_two_class_dataset, generate_blob
from genmodel.data.rounding import round_scalar
from genmodel.document.conversion import create_document
from genmodel.document.schema import Pair
from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame, Handle, LegendEntry, Line, convert_to_point, pack_points
from genmodel.geometry import View, compute_decision_region
from genmodel.i18n import tr
from genmodel.models.gaussian import fit_gaussian
from genmodel.rivals import fit_linear_regression
from genmodel.scenes.board_scene import BoardScene
from genmodel.templates import Markup
from genmodel.ui import controls
from genmodel.ui.markup import format_signed_term, render_class_name, render_formula, render_heading, render_table
from genmodel.ui.styles import COLOURS, SHAPES

CLASS_COUNT = 3
THIRD_CLASS_OFFSETS = generate_blob(7, 40, (0, 0), (0.13, 0.15))  # in units of the home view's half-size


class Settings(Struct):
    codes: Literal["123", "132", "213"] = "123"
    third: Pair | None = None


def build_frame(board: BoardState, settings: Settings) -> Frame:
    # The lesson adds a third class, unless the user has drawn one.
    added_class = next((k for k in range(CLASS_COUNT) if k not in board.present_classes), None)
    added_centre = board.home.interpolate_point(0.5, 0.76) if settings.third is None else np.array(settings.third)
    added_points, centre = added_centre + THIRD_CLASS_OFFSETS * board.home.half_size, board.view.centre
    points, labels = board.points - centre, board.labels
    if added_class is not None:
        points = np.concatenate([points, added_points - centre])
        labels = np.concatenate([labels, np.full(len(added_points), added_class)])
    codes = np.array(list(settings.codes), float)

    # Rounding z to the nearest code c is equivalent to maximising c·z − c²/2, which is linear in x.
    z = fit_linear_regression(points, codes[labels])
    regression_parameters = np.outer(codes, z.w), codes * z.b - codes**2 / 2
    model = fit_gaussian(points, labels)
    scores = compute_class_scores(model, np.zeros(2))
    weights = np.array([score.w for score in scores])
    gaussian_parameters = weights, np.array([score.b for score in scores])

    error_counts = [
        int(((points @ w.T + b).argmax(axis=1) != labels).sum())
        for w, b in (regression_parameters, gaussian_parameters)
    ]
    half_width, half_height = 1.1 * board.view.half_size  # keeps the outer edges out of view
    clip_view = View(-half_width, half_width, -half_height, half_height)
    fills, outlines = (
        [pack_points(compute_decision_region(w, b, k, clip_view) + centre) for k in range(3)]
        for w, b in (regression_parameters, gaussian_parameters)
    )
    w1, w2 = remove_roundoff(z.w, 1 / board.home.half_size).tolist()
    names = [*board.classes, tr("Green")][:CLASS_COUNT]
    frame = Frame(
        under=[Line([fill], colour, 0, fill=0.25) for fill, colour in zip(fills, COLOURS[:3], strict=True) if fill],
        over=[Line([outline for outline in outlines if outline], "ink", 2)],
        legend=[
            *(LegendEntry(name, COLOURS[k], SHAPES[k]) for k, name in enumerate(names)),
            LegendEntry(tr("Gaussian model"), "ink"),
        ],
        panels={
            "numbers": render_table(
                ["", tr("Code")], [(render_class_name(k, name), settings.codes[k]) for k, name in enumerate(names)]
            )
            + render_heading(tr("Errors"))
            + render_table(
                [],
                [(tr("Regression, rounded"), str(error_counts[0])), (tr("Gaussian model"), str(error_counts[1]))],
            )
            + render_formula(
                r"@ \approx @ x_1 & @ x_2 & @",
                tr("Code"),
                format_number(w1),
                format_signed_term(w2),
                format_signed_term(round_scalar(z.shift_origin(-centre).b)),
            )
        },
        status=tr(
            "The colours are regression’s decision regions. The lines are the Gaussian model’s decision boundaries."
        ),
        facts={"regression_w": z.w.tolist(), "gaussian_w": weights.tolist(), "errors": error_counts},
    )
    if added_class is not None:
        frame.under.append(marks.create_class_dots(added_points, added_class))
        frame.over.append(Handle(convert_to_point(added_centre), COLOURS[added_class], "diamond", setting="third"))
        frame.notes.append(
            tr("The lesson adds the class {name}. Drag its diamond to move it.", name=names[added_class])
        )
    return frame


def _render_controls() -> Markup:
    orders = {"123": "1, 2, 3", "132": "1, 3, 2", "213": "2, 1, 3"}
    return render_heading(tr("The classes’ codes")) + controls.render_with_cue(
        controls.render_radio_group("codes", tr("The classes’ codes"), orders)
    )


SCENE = BoardScene(
    "why-not-regression/three-classes",
    build_frame,
    Settings,
    create_points=lambda: create_document(
        create_two_class_dataset(
            generate_blob(5, 40, (-3, -1.8), (0.8, 0.8)), generate_blob(6, 40, (3, -1.8), (0.8, 0.8))
        ),
        home=DEFAULT_VIEW,
    ),
    render_controls=_render_controls,
    max_classes=CLASS_COUNT,
)
