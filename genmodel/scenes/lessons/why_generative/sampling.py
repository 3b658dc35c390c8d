"""Points sampled from the model, drawn over the training points and the contours of p(x)."""

from typing import Annotated

import numpy as np
from contourpy import contour_generator
from msgspec import Meta, Struct

from genmodel.data.formatting import format_number
from genmodel.data.presets import get_presets
from genmodel.document.conversion import create_preset_document
from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Dots, Frame, LegendEntry, Line, pack_points
from genmodel.evaluation.experiments import find_outliers
from genmodel.evaluation.metrics import Accuracy
from genmodel.geometry import View
from genmodel.i18n import tr
from genmodel.models.gaussian import GaussianModel
from genmodel.scenes.board_scene import BoardScene
from genmodel.scenes.common import status
from genmodel.scenes.lessons.optional_controls import list_visible_groups, render_optional_controls
from genmodel.templates import Markup
from genmodel.ui import controls, model_controls
from genmodel.ui.markup import render_formula, render_heading, render_paragraph, render_table

MAX_SAMPLE_COUNT = 1000
BATCH_SIZE = 100
LOG_CONTOUR_LEVELS = np.log([0.05, 0.2, 0.5, 0.8])  # relative to the peak density


class Settings(Struct):
    covariance: model_controls.CovarianceType = "separate"
    steps: Annotated[int, Meta(ge=0, le=2 * MAX_SAMPLE_COUNT)] = 0  # two per sample: its class, then its position
    seed: model_controls.Seed = 0


def create_density_contours(model: GaussianModel, view: View) -> Line:
    x, y = np.linspace(view.left, view.right, 60), np.linspace(view.bottom, view.top, 60)
    log_densities = model.log_density(np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)).reshape(len(y), len(x))
    contours = contour_generator(x, y, log_densities - model.log_density(model.means).max())
    return Line([pack_points(path) for level in LOG_CONTOUR_LEVELS for path in contours.lines(level)], "muted", 1.2)  # type: ignore[arg-type]


def build_frame(board: BoardState, settings: Settings) -> Frame:
    model = board.fit_gaussian(float(settings.covariance == "shared"))
    samples, names = model.sample(MAX_SAMPLE_COUNT, settings.seed)
    labels = (names != model.classes[0]).astype(int)
    sample_count, is_class_sampled = divmod(settings.steps, 2)
    frame = Frame(
        status=tr("Sample a class, and then a point from its Gaussian."),
    )
    frame.over += [
        marks.create_class_dots(samples[:sample_count][labels[:sample_count] == k], k, hollow=True) for k in (0, 1)
    ]
    frame.legend = marks.create_class_legend(board)
    if sample_count:
        frame.legend.append(LegendEntry(tr("sampled (hollow)"), "muted", "triangle", hollow=True))
    if sample_count >= BATCH_SIZE:  # any earlier, the contours would give away the part's answer
        frame.under.append(create_density_contours(model, board.view))
        frame.legend.append(LegendEntry(tr("contours of p(x)"), "muted"))
    frame.controls.visible_groups = list_visible_groups(sample_count >= BATCH_SIZE)
    if is_class_sampled:
        k = int(labels[sample_count])
        frame.over.append(marks.create_contours(model.means[k], model.covariances[k], k))
        frame.status = tr(
            "The sampled class is {name}, whose prior is {prior}. Now sample a point.",
            name=model.classes[k],
            prior=format_number(model.priors[k], 2),
        )
    elif sample_count:
        frame.over.append(Dots(pack_points(samples[sample_count - 1]), "circle", "ink", 10, hollow=True))
        frame.status = tr(
            "The newest point is circled. It came from the Gaussian of {name}.", name=names[sample_count - 1]
        )

    frame.notes = status.describe_regularisation(model)
    accuracy = Accuracy.from_mask(model.predict(board.points) == model.classes[board.labels])
    outliers = Accuracy.from_mask(find_outliers(samples[:sample_count], board.points))
    frame.facts = {"accuracy": accuracy.fraction, "samples": outliers.total, "strays": outliers.correct}
    rows = [
        (tr("Training accuracy"), str(accuracy)),
        (tr("Samples far from any training point"), str(outliers) if sample_count else "–"),
    ]
    frame.panels["numbers"] = (
        render_formula(
            r"p(x) = P(C_1) p(x|C_1) + P(C_2) p(x|C_2) & = @ \, p(x|C_1) + @ \, p(x|C_2)",
            *map(format_number, model.priors),
        )
        + render_heading(tr("Classifier and generator"))
        + render_table([], rows)
    )
    if sample_count < MAX_SAMPLE_COUNT:
        frame.controls.buttons["sample-point" if is_class_sampled else "sample-class"] = {"steps": settings.steps + 1}
        frame.controls.buttons["sample-batch"] = {"steps": 2 * min(sample_count + BATCH_SIZE, MAX_SAMPLE_COUNT)}
    if sample_count:
        frame.controls.buttons["reseed"] = model_controls.increment_seed(settings.seed)
    return frame


def _render_controls() -> Markup:
    class_button = controls.render_setting_button("sample-class", tr("1. Sample a class"))
    point_button = controls.render_setting_button("sample-point", tr("2. Sample a point"))
    batch_button = controls.render_setting_button("sample-batch", tr("Sample 100 points"))
    explanation = tr("The classes can share one covariance Σ, or have one each. The next lesson compares the two.")
    return render_optional_controls(
        controls.render_row(controls.render_with_cue(class_button), point_button)
        + controls.render_row(batch_button, model_controls.render_reseed_button()),
        render_paragraph(explanation) + model_controls.render_covariance_selector(),
    )


SCENE = BoardScene(
    "why-generative/sampling",
    build_frame,
    Settings,
    create_points=lambda: create_preset_document(get_presets()["moons"]),
    render_controls=_render_controls,
)
