"""Bernoulli naive Bayes on two handwritten digits, with an image to paint and classify."""

from functools import cache
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from genmodel.data.builtin import DIGITS_CREDIT, load_binary_digits
from genmodel.data.formatting import format_probability
from genmodel.data.rounding import format_sum
from genmodel.document.schema import Document
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Cue, Frame, Label, Mark, Pixels
from genmodel.evaluation.metrics import Accuracy
from genmodel.i18n import tr, translatable
from genmodel.models.bernoulli import BernoulliModel, fit_bernoulli
from genmodel.models.log_odds import LogOdds
from genmodel.numerics.arrays import Floats
from genmodel.scenes.board_scene import BoardScene
from genmodel.scenes.lessons.optional_controls import list_visible_groups, render_optional_controls
from genmodel.templates import Markup
from genmodel.ui import controls, model_controls
from genmodel.ui.markup import (
    render_bar,
    render_formula,
    render_heading,
    render_paragraph,
    render_table,
)
from genmodel.ui.styles import COLOURS

SAME_DIGIT_MESSAGE = translatable("Choose two different digits.")
type Digit = Annotated[str, Meta(pattern=r"^[0-9]\Z")]


class Settings(Struct):
    first: Digit = "3"
    second: Digit = "8"
    image: Annotated[str, Meta(pattern=r"^[01]{64}\Z")] | None = None
    show_weights: bool = False
    show_samples: bool = False
    seed: model_controls.Seed = 0


@cache  # at most 90 pairs
def fit_digit_pair(first: int, second: int) -> tuple[BernoulliModel, Accuracy, Floats]:
    """Return the model of two digits, its test score, and the test image that is most likely under `first`.

    The test set is every third image.
    """
    images, labels = load_binary_digits()
    is_selected = np.isin(labels, (first, second))
    is_test = is_selected & (np.arange(len(labels)) % 3 == 0)
    model = fit_bernoulli(images[is_selected & ~is_test], labels[is_selected & ~is_test], classes=(first, second))
    score = Accuracy.from_mask(model.predict(images[is_test]) == labels[is_test])
    examples = images[is_test & (labels == first)]
    return model, score, examples[model.log_likelihood(examples)[:, 0].argmax()]


def build_frame(_: BoardState, settings: Settings) -> Frame:
    if settings.first == settings.second:
        return Frame(
            status=tr(SAME_DIGIT_MESSAGE), panels={"numbers": render_paragraph(tr(SAME_DIGIT_MESSAGE), "gm-alert")}
        )
    model, score, example = fit_digit_pair(int(settings.first), int(settings.second))
    image = np.array(list(settings.image), float) if settings.image else example
    z, posteriors = model.log_odds, model.predict_proba(image)[0]
    frame = Frame(status=tr("Paint on the large image, and watch its posteriors."))

    (theta1, theta2), (first_digit, second_digit) = model.means.tolist(), model.classes
    first_colour, second_colour = COLOURS[:2]
    images_by_title = {
        tr("P(ink | {digit})", digit=first_digit): Pixels((0.1, 9.4), 3, theta1, (first_colour, first_colour)),
        tr("P(ink | {digit})", digit=second_digit): Pixels((3.5, 9.4), 3, theta2, (second_colour, second_colour)),
        tr("Paint here"): Pixels((0.1, 5.5), 5.3, image.tolist(), ("ink", "ink"), "image"),
    }
    if settings.show_weights:
        images_by_title["w"] = Pixels((6.9, 9.4), 3, (z.w / abs(z.w).max()).tolist(), (first_colour, second_colour))
        frame.status = tr(
            "In w, inking a blue pixel favours the first digit, and inking an orange one favours the second."
        )
    for title, pixels in images_by_title.items():
        frame.over += [Label((pixels.corner[0] + pixels.side / 2, pixels.corner[1] + 0.25), title), pixels]
    if settings.show_samples:
        frame.over += _create_sample_marks(model, settings.seed)

    rows = [
        (f"P({digit} | x)", render_bar(posteriors[k], COLOURS[k], format_probability(posteriors[k])))
        for k, digit in enumerate(model.classes)
    ]
    frame.panels["numbers"] = (
        render_heading(tr("Your image"))
        + render_table([], rows, "gm-equal-columns")
        + (_render_log_odds(z, image) if settings.show_weights else "")
        + render_table([], [(tr("Test accuracy"), str(score))])
    )
    frame.controls.visible_groups = list_visible_groups(settings.show_samples)
    frame.notes.append(tr(DIGITS_CREDIT))
    frame.cue = Cue((2.75, 2.85), tr("Drag to paint."))
    frame.facts = {"w": z.w.tolist(), "image": image.tolist(), "posteriors": posteriors.tolist()}
    frame.controls.buttons = {
        "clear-image": {"image": "0" * 64},
        "reseed": model_controls.increment_seed(settings.seed),
    }
    return frame


def _create_sample_marks(model: BernoulliModel, seed: int) -> list[Mark]:
    sample_marks: list[Mark] = [Label((7.9, 5.75), tr("New samples"))]
    for index, (sample, digit) in enumerate(zip(*model.sample(12, seed), strict=True)):
        colour = COLOURS[int(digit != model.classes[0])]
        corner = 5.9 + 1.37 * (index % 3), 5.5 - 1.35 * (index // 3)
        sample_marks.append(Pixels(corner, 1.25, sample.tolist(), (colour, colour)))
    return sample_marks


def _render_log_odds(z: LogOdds, image: Floats) -> Markup:
    return (
        render_paragraph(
            tr(
                "The log-odds z is the log of the ratio of the two posteriors. Each inked pixel j adds its weight "
                "to it."
            )
        )
        + render_formula(r"z = w \cdot x + b & = @ @ & = @", *format_sum([float(z.w @ image), z.b], 3))
        + render_formula(r"w_j = \ln\frac{\theta_{1j}}{1 - \theta_{1j}} - \ln\frac{\theta_{2j}}{1 - \theta_{2j}}")
    )


def _render_controls() -> Markup:
    options = {str(digit): str(digit) for digit in range(10)}
    menus = (
        controls.render_inline_select("first", tr("First digit"), options),
        controls.render_inline_select("second", tr("Second digit"), options),
    )
    return render_optional_controls(
        controls.render_row(*menus)
        + controls.render_setting_button("clear-image", tr("Blank the image"))
        + controls.render_toggle("checkbox", "show_weights", tr("Show the weights w"))
        + controls.render_toggle("checkbox", "show_samples", tr("Show samples from the model")),
        model_controls.render_reseed_button(),
    )


SCENE = BoardScene(
    "naive-bayes/digits",
    build_frame,
    Settings,
    create_points=lambda: Document(home=(0, 10, 0, 10), view=(0, 10, 0, 10)),
    render_controls=_render_controls,
    has_points=False,
    has_axes=False,
    min_present_classes=0,
)
