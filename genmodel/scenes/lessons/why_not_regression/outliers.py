"""Linear classifiers, and a draggable group of outliers on the correct side of the boundary."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from msgspec import Struct

from genmodel import rivals
from genmodel.data.presets import create_two_class_dataset, generate_blob
from genmodel.data.rounding import round_scalar
from genmodel.document.conversion import create_document
from genmodel.document.schema import Document, Pair
from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame, Handle, convert_to_point
from genmodel.geometry import View
from genmodel.i18n import tr, translatable
from genmodel.models.gaussian import fit_gaussian
from genmodel.models.log_odds import LogOdds
from genmodel.numerics.arrays import Floats, Mask
from genmodel.scenes.board_scene import BoardScene
from genmodel.scenes.common import status
from genmodel.scenes.lessons.optional_controls import list_visible_groups, render_optional_controls
from genmodel.scenes.lessons.spoiler import render_spoiler
from genmodel.templates import Markup
from genmodel.ui import controls
from genmodel.ui.markup import render_formula, render_heading, render_line_label, render_paragraph, render_table
from genmodel.ui.styles import COLOURS, Colour, Dash

GROUP_OFFSETS = generate_blob(3, 20, (0, 0), (0.045, 0.06))  # in units of the home view's half-size


class LinearClassifier(NamedTuple):
    name: str
    colour: Colour
    dash: Dash
    fit: Callable[[Floats, Mask], LogOdds]


CLASSIFIERS = {
    "least-squares": LinearClassifier(translatable("Least squares"), "ink", "solid", rivals.least_squares),
    "gaussians": LinearClassifier(
        translatable("Gaussian model"),
        "violet",
        "dashed",
        lambda x, is_first_class: fit_gaussian(x, ~is_first_class).log_odds,
    ),
    "logistic": LinearClassifier(translatable("Logistic regression"), "green", "solid", rivals.logistic),
    "perceptron": LinearClassifier(translatable("Perceptron"), "green", "solid", rivals.perceptron),
    "svm": LinearClassifier(translatable("Soft-margin SVM"), "green", "solid", rivals.svm),
}
RIVAL_DESCRIPTIONS = {
    "logistic": translatable(
        "Logistic regression fits the probability of each label. A point far on its correct side adds almost no loss."
    ),
    "perceptron": translatable(
        "The perceptron moves its line only for a misclassified point, so it ignores correct ones."
    ),
    "svm": translatable(
        "A support vector machine (SVM) seeks a wide margin between the classes. A point beyond the "
        "margin, on its correct side, adds no loss."
    ),
}


class Settings(Struct):
    group: Pair | None = None
    rival: Literal["none", "logistic", "perceptron", "svm"] = "none"  # a third classifier to show


def fit_classifiers(
    board: BoardState, group: Floats, classifiers: dict[str, LinearClassifier]
) -> tuple[dict[str, LogOdds], dict[str, int]]:
    """Return each classifier's log-odds and error count, keyed by id. The origin is at the view's centre."""
    home = board.home
    # The SVM is not scale-invariant, so normalise the points by the size of the home view.
    unit = (np.full(2, home.half_size.min()) if board.document.common_unit else home.half_size) / 8
    points = (np.concatenate([board.points, group]) - home.centre) / unit
    is_first_class = np.concatenate([board.labels == 0, np.ones(len(group), bool)])
    lines, error_counts = {}, {}
    for classifier_id, classifier in classifiers.items():
        z = classifier.fit(points, is_first_class)
        lines[classifier_id] = LogOdds.create_linear(z.w / unit, z.b).shift_origin(board.view.centre - home.centre)
        error_counts[classifier_id] = int(((z(points) >= 0) != is_first_class).sum())
    return lines, error_counts


def compute_initial_position(board: BoardState) -> Floats:
    """Return the group's default position: just beyond the first class's mean, clamped to the home view."""
    first_mean, second_mean = board.means
    position: Floats = np.clip(
        first_mean + 0.3 * (first_mean - second_mean),
        board.home.interpolate_point(0.08, 0.08),
        board.home.interpolate_point(0.92, 0.88),
    )
    return position


def find_far_position(board: BoardState) -> tuple[Floats, View] | None:
    """Return a corner far inside the first class's decision region, and a view that contains it.

    Return None if no corner qualifies, even at four times the size of the home view.
    """
    home, first_mean = board.home, board.means[0]
    z = board.fit_gaussian(t=1).log_odds_around(home.centre)
    for zoom in (1, 2, 4):
        low, high = home.centre - zoom * home.half_size, home.centre + zoom * home.half_size
        view = View(*np.column_stack([low, high]).ravel().tolist())
        corners = np.array([view.interpolate_point(x, y) for x in (0.1, 0.9) for y in (0.12, 0.88)])
        min_log_odds = np.array([z(corner + GROUP_OFFSETS * home.half_size - home.centre).min() for corner in corners])
        distances = np.hypot(*((corners - first_mean) / home.half_size).T)
        is_far = (min_log_odds > max(float(z(first_mean - home.centre)[0]), 0)) & (distances > 1.2)
        if is_far.any():
            return corners[np.argmax(distances * is_far)], view
    return None


def build_frame(board: BoardState, settings: Settings) -> Frame:
    position = compute_initial_position(board) if settings.group is None else np.array(settings.group)
    group = position + GROUP_OFFSETS * board.home.half_size
    visible_ids = ("least-squares", "gaussians", settings.rival)
    classifiers = {key: classifier for key, classifier in CLASSIFIERS.items() if key in visible_ids}
    lines, error_counts = fit_classifiers(board, group, classifiers)
    curves = [
        marks.create_boundary(lines[classifier_id], board.view, classifier.colour, classifier.dash)
        for classifier_id, classifier in classifiers.items()
    ]
    rows = [
        (render_line_label(classifier.colour, classifier.dash, tr(classifier.name)), str(error_counts[classifier_id]))
        for classifier_id, classifier in classifiers.items()
    ]
    score = round_scalar(rivals.least_squares(board.points, board.labels == 0)(position)[0])
    counts = {"total": f"{len(board.points) + len(group):,}", "count": len(group)}
    frame = Frame(
        under=[marks.create_class_dots(group, 0)],
        over=[*curves, Handle(convert_to_point(position), COLOURS[0], "diamond", setting="group")],
        legend=marks.create_class_legend(board),
        panels={"numbers": render_table(["", tr("Errors")], rows) + _render_explanation(settings, score)},
        status=tr("There are {total} points, and {count} of them move with the diamond.", **counts),
        notes=status.describe_regularisation(
            fit_gaussian(
                np.concatenate([board.points, group]), np.concatenate([board.labels, np.zeros(len(group), int)])
            )
        ),
        cue=marks.create_drag_cue(position),
        facts={
            "w": {classifier_id: z.w.tolist() for classifier_id, z in lines.items()},
            "errors": error_counts,
            "group": group.tolist(),
        },
    )
    frame.controls.visible_groups = list_visible_groups(settings.group is not None or settings.rival != "none")
    if error_counts.get("logistic") == 0:
        frame.notes.append(
            tr(
                "A line separates these points, so logistic regression has no finite optimum: a larger w always "
                "lowers its loss. The line shown is the one at which its training stopped."
            )
        )
    if far := find_far_position(board):
        frame.controls.buttons["move-outliers"], frame.controls.button_views["move-outliers"] = (
            {"group": convert_to_point(far[0])},
            far[1],
        )
        frame.facts["far"] = convert_to_point(far[0])
    else:
        frame.notes.append(tr("The two means are so close that the first class has no far side of its own."))
    return frame


def _render_explanation(settings: Settings, score: float) -> Markup:
    """Describe the third classifier, or else the squared loss of a point of the group, whose z is `score`."""
    if settings.rival != "none":
        return render_paragraph(tr(RIVAL_DESCRIPTIONS[settings.rival]))
    return render_spoiler(
        render_paragraph(
            tr(
                "If least squares kept the line that it fits without the group, a point at the diamond would have "
                "this score z and squared loss L:"
            )
        )
        + render_formula(r"z = w \cdot x + b = @", score)
        + render_formula(r"L = (z - 1)^2 = @", round_scalar(score - 1) ** 2)
    )


def _render_controls() -> Markup:
    label = tr("Add another classifier")
    options = {"none": tr("No other"), "logistic": tr("Logistic"), "perceptron": tr("Perceptron"), "svm": "SVM"}
    return render_optional_controls(
        controls.render_setting_button("move-outliers", tr("Send the group far away")),
        render_heading(label) + controls.render_radio_group("rival", label, options),
    )


def create_initial_document() -> Document:
    points = create_two_class_dataset(
        generate_blob(1, 50, (1.7, 0), (0.5, 1.3)), generate_blob(2, 40, (-1.7, 0), (0.5, 1.3))
    )
    return create_document(points, home=View(-5, 17, -13, 5))


SCENE = BoardScene(
    "why-not-regression/too-correct",
    build_frame,
    Settings,
    create_initial_document,
    _render_controls,
)
