"""Two known univariate Gaussians, with a draggable threshold."""

from typing import Annotated

from msgspec import Meta, Struct

from genmodel.document.conversion import DENSITY_VIEW_TOP
from genmodel.document.schema import Coordinate, Document
from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame
from genmodel.i18n import tr
from genmodel.models.given import gaussian_model
from genmodel.scenes.board_scene import BoardScene
from genmodel.scenes.common.univariate import add_density_plot
from genmodel.scenes.lessons.spoiler import render_spoiler
from genmodel.templates import render_html
from genmodel.ui import controls, model_controls

HOME_VIEW = (-5, 5, -0.08, DENSITY_VIEW_TOP)


class Settings(Struct):
    cut: Coordinate | None = 1.6
    prior: Annotated[float, Meta(ge=0.01, le=0.99)] = 0.5


def build_frame(board: BoardState, settings: Settings) -> Frame:
    frame = Frame(legend=marks.create_class_legend(board), panels={"prior": render_html(t"{settings.prior:.2f}")})
    model = gaussian_model([-1.25, 1.25], [1, 1], model_controls.expand_priors(settings.prior), board.classes)
    add_density_plot(frame, model, [0, 1], settings.cut, board.view)
    frame.panels["numbers"] = render_spoiler(frame.panels["numbers"])
    return frame


SCENE = BoardScene(
    "which-mistake/least-error",
    build_frame,
    Settings,
    create_points=lambda: Document(axes=("x", ""), common_unit=False, home=HOME_VIEW, view=HOME_VIEW),
    render_controls=lambda: (
        model_controls.render_prior_slider()
        + controls.render_setting_button("best-cut", tr("Move to the optimal threshold"))
    ),
    has_points=False,
    min_present_classes=0,
    min_features=1,
)
