"""Training and test errors of both models, as the training set and the number of features grow."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal

import numpy as np
from msgspec import Struct

from genmodel.document.schema import Document
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import ControlStates, Frame
from genmodel.evaluation.experiments import compute_learning_curves, create_unequal_covariance_model
from genmodel.i18n import tr
from genmodel.numerics.arrays import Floats
from genmodel.scenes.board_scene import BoardScene
from genmodel.scenes.lessons.spoiler import render_spoiler
from genmodel.templates import Markup
from genmodel.ui import controls, model_controls
from genmodel.ui.figures import create_figure, render_figure
from genmodel.ui.markup import render_table
from genmodel.ui.styles import PALETTE

TRAINING_SIZES = (3, 5, 10, 20, 50, 200)
FEATURE_COUNTS = (2, 4, 8, 16, 32)
FIXED_TRAINING_SIZE = 40
REPEAT_COUNT = 40
SEED_COUNT = 8  # each seed takes a second to compute, so all users share a few cached ones


@lru_cache(SEED_COUNT)
def compute_error_curves(seed: int) -> tuple[Floats, Floats]:
    """Return the training and test errors by training set size, and by feature count."""
    rng = np.random.default_rng(seed)
    by_size = compute_learning_curves(
        [create_unequal_covariance_model(2)] * len(TRAINING_SIZES), TRAINING_SIZES, REPEAT_COUNT, rng
    )
    by_features = compute_learning_curves(
        [create_unequal_covariance_model(d) for d in FEATURE_COUNTS],
        [FIXED_TRAINING_SIZE] * len(FEATURE_COUNTS),
        REPEAT_COUNT,
        rng,
    )
    return by_size, by_features


class Settings(Struct):
    seed: model_controls.Seed = 0
    varied: Literal["size", "features"] = "size"  # the quantity on the x-axis
    show_training: bool = False


def build_frame(_: BoardState, settings: Settings) -> Frame:
    by_size, by_features = compute_error_curves(settings.seed % SEED_COUNT)
    if settings.varied == "size":
        title = tr("Training points of each class (2 features)")
        html = _render_chart(title, TRAINING_SIZES, by_size, settings.show_training)
    else:
        title = tr("Features ({count} points of each class)", count=FIXED_TRAINING_SIZE)
        html = _render_chart(title, FEATURE_COUNTS, by_features, settings.show_training) + _render_parameter_counts()
    return Frame(
        panels={"numbers": render_spoiler(html)},
        status=tr(
            "Each marker is the mean error over {count} training sets. Any feature after the second is only noise.",
            count=REPEAT_COUNT,
        ),
        controls=ControlStates(buttons={"reseed": model_controls.increment_seed(settings.seed)}),
        facts={"by_size": by_size.tolist()},
    )


def _render_parameter_counts() -> Markup:
    separate_models = [create_unequal_covariance_model(d) for d in FEATURE_COUNTS]
    rows = [
        [tr("Parameters, shared Σ"), *(str(replace(model, sharing=1).n_parameters) for model in separate_models)],
        [tr("Parameters, separate Σ"), *(str(model.n_parameters) for model in separate_models)],
    ]
    return render_table([tr("Features"), *map(str, FEATURE_COUNTS)], rows)


def _render_controls() -> Markup:
    options = {"size": tr("More points"), "features": tr("More features")}
    return (
        controls.render_radio_group("varied", tr("The quantity that varies"), options)
        + controls.render_toggle("checkbox", "show_training", tr("Show the training error"))
        + model_controls.render_reseed_button()
    )


def _render_chart(title: str, x_values: Sequence[int], errors: Floats, show_training: bool) -> Markup:
    names = [
        [tr("Shared Σ, training error"), tr("Shared Σ, test error")],
        [tr("Separate Σ, training error"), tr("Separate Σ, test error")],
    ]
    traces = [
        {
            "x": list(x_values),
            "y": errors[:, model_index, split_index].tolist(),
            "name": names[model_index][split_index],
            "mode": "lines+markers",
            "marker": {"symbol": symbol},
            "line": {"color": colour, "dash": dash},
        }
        for model_index, (colour, symbol) in enumerate(((PALETTE["green"], "square"), (PALETTE["violet"], "diamond")))
        for split_index, dash in enumerate(("dot", "solid"))
        if show_training or split_index == 1
    ]
    x_axis = {"title": {"text": title}, "type": "log", "tickvals": list(x_values)}
    y_axis = {"title": {"text": tr("Error rate")}, "tickformat": ".0%", "hoverformat": ".1%", "rangemode": "tozero"}
    return render_figure(create_figure(traces, x_axis, y_axis, 420), title)


SCENE = BoardScene(
    "sharing-the-covariance/error-curves",
    build_frame,
    Settings,
    Document,
    _render_controls,
    has_plot=False,
    is_slow=True,
    has_points=False,
    has_axes=False,
    min_present_classes=0,
)
