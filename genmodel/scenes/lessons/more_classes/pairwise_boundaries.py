"""The boundary of each pair of classes, drawn under the segments that form the multiclass decision boundary."""

from itertools import combinations, islice

from msgspec import Struct

from genmodel.boundary.multiclass import compute_boundaries
from genmodel.data.formatting import format_list
from genmodel.data.limits import MAX_BOARD_CLASSES
from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame, LegendEntry, Line, pack_points
from genmodel.i18n import tr
from genmodel.scenes.board_scene import BoardScene
from genmodel.scenes.common import panels, status
from genmodel.scenes.lessons.more_classes.softmax import create_present_class_legend, create_three_class_document
from genmodel.templates import Markup
from genmodel.ui import controls, model_controls
from genmodel.ui.markup import SUBSCRIPTS, render_heading, render_line_label, render_table
from genmodel.ui.styles import Colour

UNEQUAL_SHAPES = [((1.4, 0.5), 110), ((1.3, 0.6), 30), ((0.7, 0.6), 0)]  # so that a separate Σ curves the boundaries
PAIR_COLOURS: tuple[Colour, ...] = ("violet", "red", "sky")


class Settings(Struct):
    covariance: model_controls.CovarianceType = "shared"
    show_all: bool = False  # every pair and the decision regions, instead of the first two pairs


def build_frame(board: BoardState, settings: Settings) -> Frame:
    model = board.fit_gaussian(float(settings.covariance == "shared"))
    view, class_indices = board.view, board.present_classes
    pairs = {(i, j): model.select_pair(i, j) for i, j in combinations(range(len(class_indices)), 2)}
    frame = Frame(
        legend=create_present_class_legend(board),
        status=tr("On each dashed pairwise boundary, two classes have equal scores."),
        notes=status.describe_regularisation(model),
        cue=marks.create_drag_cue(model.means[-1]),
        facts={"lines": [panels.serialize_log_odds(pair.log_odds) for pair in pairs.values()]},
    )
    rows = []
    for index, ((i, j), pair) in enumerate(islice(pairs.items(), None if settings.show_all else 2)):
        # With more classes, PAIR_COLOURS would be the colours of classes.
        colour = PAIR_COLOURS[index] if class_indices[-1] < 3 else "muted"
        frame.over.append(Line([pack_points(path) for path in compute_boundaries(pair, view)], colour, 1.8, "dashed"))
        label = render_line_label(colour, "dashed", format_list(pair.classes.tolist()))
        rows.append((label, f"a{SUBSCRIPTS[class_indices[i]]} = a{SUBSCRIPTS[class_indices[j]]}"))
    frame.panels["numbers"] = render_heading(tr("Pairwise boundaries")) + render_table([], rows)
    if settings.show_all:
        frame.under.append(marks.create_softmax_shading(model, view, class_indices))
        frame.over.append(marks.create_multiclass_boundaries(model, view))
        frame.legend.append(LegendEntry(tr("decision boundary"), "ink"))
        frame.status = tr("The decision boundary is where the two most probable classes tie.")
    if len(class_indices) == 2:
        frame.status = tr("These points have two classes, so there is only one pair. Add a class in the playground.")
    frame.over += marks.create_mean_handles(model, class_indices)
    return frame


def _render_controls() -> Markup:
    switch = controls.render_toggle("checkbox", "show_all", tr("Show every pair, and the decision regions"))
    return switch + model_controls.render_covariance_selector()


SCENE = BoardScene(
    "more-classes/meeting",
    build_frame,
    Settings,
    lambda: create_three_class_document(UNEQUAL_SHAPES),
    _render_controls,
    max_classes=MAX_BOARD_CLASSES,
)
