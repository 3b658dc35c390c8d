"""The built-in activities. Each has a short link, such as #activity.ellipse."""

from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from genmodel.data.presets import DEFAULT_VIEW, create_two_class_dataset, generate_blob
from genmodel.document.activity import Activity, Goal, Region, Restriction
from genmodel.document.conversion import create_document
from genmodel.document.schema import Document
from genmodel.i18n import tr, translatable
from genmodel.numerics.arrays import Floats

BUILT_IN_LINK_PREFIX = "activity."
BOARD_ONLY_REGIONS: dict[Region, Restriction] = {
    "data": "hidden",
    "layers": "hidden",
    "tabs": "hidden",
    "prior": "hidden",
}
LAYERS_OFF = dict.fromkeys(["shading", "contours", "boundary", "means", "arrow", "mistakes"], False)


class BuiltInActivity(NamedTuple):
    title: str
    question: str
    document: Document


def get_question(activity: Activity) -> str:
    """Return the teacher's question, or that of the built-in activity in the current language."""
    if activity.question or activity.id not in get_built_in_activities():
        return activity.question
    return tr(get_built_in_activities()[activity.id].question)


def _create_activity_document(activity: Activity, *class_points: Floats, **settings: object) -> Document:
    document = (
        create_document(create_two_class_dataset(*class_points), home=DEFAULT_VIEW) if class_points else Document()
    )
    return replace(document, activity=activity, settings=settings)


@cache
def get_built_in_activities() -> dict[str, BuiltInActivity]:
    """Return the built-in activities, keyed by id."""
    drawing_regions: dict[Region, Restriction] = {**BOARD_ONLY_REGIONS, "model": "locked"}
    prior_only_regions: dict[Region, Restriction] = {
        "points": "hidden",
        "data": "hidden",
        "model": "locked",
        "tabs": "hidden",
    }
    hidden_readouts: dict[Region, Restriction] = {"result": "hidden", "numbers": "hidden", "scores": "hidden"}
    activities = [
        BuiltInActivity(
            translatable("An ellipse"),
            translatable("When does one class get an island of its own? Draw two classes that make one."),
            _create_activity_document(
                Activity("ellipse", regions=drawing_regions, goal=Goal("ellipse")), covariance="separate"
            ),
        ),
        BuiltInActivity(
            translatable("A hyperbola"),
            translatable(
                "These points give an ellipse. What must change in their covariances for it to become a hyperbola?"
            ),
            _create_activity_document(
                Activity("hyperbola", regions=drawing_regions, goal=Goal("hyperbola")),
                generate_blob(21, 30, (-1, 0), (0.6, 0.6)),
                generate_blob(22, 60, (1, 0), (1.6, 1.6)),
                covariance="separate",
            ),
        ),
        BuiltInActivity(
            translatable("Through the origin"),
            translatable("Only the prior can change. Which prior makes b zero?"),
            _create_activity_document(
                Activity("origin", regions=prior_only_regions, goal=Goal("through-origin", 0.5)),
                generate_blob(23, 60, (-0.2, 0.9), (1.5, 1.3), 20),
                generate_blob(24, 60, (2.4, -0.5), (1.5, 1.3), 20),
            ),
        ),
        BuiltInActivity(
            translatable("Fool naive Bayes"),
            translatable("Naive Bayes looks at one feature at a time. Draw two classes that it cannot tell apart."),
            _create_activity_document(
                Activity("naive", regions=BOARD_ONLY_REGIONS, goal=Goal("beats", 25, "separate", "naive-bayes")),
                covariance="separate",
                form="diagonal",
            ),
        ),
        BuiltInActivity(
            translatable("Guess the line"),
            translatable(
                "Where will a shared Σ put the decision boundary? It is not perpendicular to the line between the "
                "means."
            ),
            _create_activity_document(
                Activity(
                    "guess", regions=drawing_regions | hidden_readouts | {"points": "hidden"}, goal=Goal("hand-line", 3)
                ),
                generate_blob(25, 70, (-1.3, 0.4), (1.9, 0.6), 50),
                generate_blob(26, 70, (1.3, 0.2), (1.9, 0.6), 50),
                **LAYERS_OFF,
            ),
        ),
        BuiltInActivity(
            translatable("One truth, many samples"),
            translatable(
                "Everyone has six points per class from the same two Gaussians. Compare your decision boundary with "
                "your neighbours’. Do they agree more with a shared Σ or with a separate Σ?"
            ),
            _create_activity_document(
                Activity("variance", regions=BOARD_ONLY_REGIONS | {"points": "hidden"}, own_sample=6),
                generate_blob(27, 100, (-1.3, 0.7), (1.4, 1), 30),
                generate_blob(28, 100, (1.3, -0.7), (1.4, 1), 30),
                covariance="separate",
            ),
        ),
    ]
    return {built_in.document.activity.id: built_in for built_in in activities if built_in.document.activity}
