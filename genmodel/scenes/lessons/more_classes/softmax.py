"""The softmax at a draggable probe point: each class's score, and the resulting posterior."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from genmodel.boundary.multiclass import compute_class_scores
from genmodel.data.dataset import Dataset
from genmodel.data.formatting import format_from_log, format_number, format_probability
from genmodel.data.limits import MAX_BOARD_CLASSES
from genmodel.data.presets import DEFAULT_AXES, DEFAULT_VIEW, generate_blob
from genmodel.data.rounding import round_scalar
from genmodel.document.conversion import create_document
from genmodel.document.names import COLOUR_NAMES
from genmodel.document.schema import Document, Pair
from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame, Handle, LegendEntry, convert_to_point
from genmodel.i18n import tr
from genmodel.scenes.board_scene import BoardScene
from genmodel.scenes.common import status
from genmodel.scenes.lessons.spoiler import render_spoiler
from genmodel.templates import Markup
from genmodel.ui.glossary import render_term
from genmodel.ui.markup import render_bar, render_class_name, render_formula, render_heading, render_table
from genmodel.ui.styles import COLOURS

type BlobShape = tuple[tuple[float, float], float]  # the standard deviations, and the angle in degrees
MEANS = (-2.2, -1.2), (2.2, -1.4), (0.8, 3)
EQUAL_SHAPES = [((1.0, 0.8), 20)] * 3


class Settings(Struct):
    probe: Pair | None = None


def build_frame(board: BoardState, settings: Settings) -> Frame:
    model, view, class_indices = board.fit_gaussian(t=1), board.view, board.present_classes
    probe = np.array(settings.probe or [0.56, 0.44] @ model.means[:2])
    scores = [round_scalar(score(probe)[0]) for score in compute_class_scores(model, np.zeros(2))]
    posteriors, log_odds = model.predict_proba(probe)[0], round_scalar(model.select_pair(0, 1).log_odds_around(probe).b)
    names = model.classes.tolist()
    rows = [
        (
            render_class_name(k, name),
            format_number(score),
            format_from_log(score),
            render_bar(posterior, COLOURS[k], format_probability(posterior)),
        )
        for k, name, score, posterior in zip(class_indices, names, scores, posteriors, strict=True)
    ]
    return Frame(
        under=[marks.create_softmax_shading(model, view, class_indices)],
        over=[
            marks.create_multiclass_boundaries(model, view),
            *marks.create_mean_handles(model, class_indices),
            Handle(convert_to_point(probe), "ink", "diamond", "x", setting="probe"),
        ],
        legend=create_present_class_legend(board),
        panels={
            "numbers": _render_softmax(class_indices)
            + render_table(
                ["", render_term("discriminant", "a"), "eᵃ", tr("Posterior")], rows, "gm-equal-columns gm-posteriors"
            )
            + render_spoiler(_render_odds(names, class_indices, log_odds))
        },
        status=tr("The posteriors add up to 1, and the class with the largest score is predicted.")
        if len(class_indices) > 2
        else tr("These points have two classes, so the posterior is a sigmoid. Add a class in the playground."),
        notes=status.describe_regularisation(model),
        cue=marks.create_drag_cue(model.means[-1]),
        facts={
            "probe": convert_to_point(probe),
            "scores": scores,
            "posteriors": posteriors.tolist(),
            "log_odds": log_odds,
        },
    )


def _render_odds(names: list[str], class_indices: list[int], log_odds: float) -> Markup:
    """Render the odds of the first two classes that have points, with their subscripts on the board."""
    i, j = (k + 1 for k in class_indices[:2])
    latex = rf"\frac{{P(C_{i}|x)}}{{P(C_{j}|x)}} = e^{{a_{i} - a_{j}}} & = @"
    heading = render_heading(tr("The odds of {first} against {second}", first=names[0], second=names[1]))
    return heading + render_formula(latex, format_from_log(log_odds))


def _render_softmax(class_indices: list[int]) -> Markup:
    """Render the softmax, with a term for each class that has points."""
    total = " + ".join(f"e^{{a_{k + 1}}}" for k in class_indices) if len(class_indices) <= 3 else r"\sum_j e^{a_j}"
    return render_formula(r"a_k = w_k \cdot x + b_k") + render_formula(rf"P(C_k|x) = \frac{{e^{{a_k}}}}{{{total}}}")


def create_present_class_legend(board: BoardState) -> list[LegendEntry]:
    legend = marks.create_class_legend(board)
    return [legend[k] for k in board.present_classes]


def create_three_class_document(shapes: Sequence[BlobShape] = EQUAL_SHAPES) -> Document:
    blobs = [generate_blob(41 + k, 50, mean, *shape) for k, (mean, shape) in enumerate(zip(MEANS, shapes, strict=True))]
    points = np.concatenate(blobs).round(2)
    return create_document(
        Dataset(DEFAULT_AXES, COLOUR_NAMES[:3], points, np.repeat(range(3), 50), np.zeros(150, bool)), home=DEFAULT_VIEW
    )


SCENE = BoardScene(
    "more-classes/softmax", build_frame, Settings, create_three_class_document, max_classes=MAX_BOARD_CLASSES
)
