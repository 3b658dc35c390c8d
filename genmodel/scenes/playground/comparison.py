"""Compare: shared Σ, separate Σ and naive Bayes, as three subplots of the same points."""

import numpy as np
from msgspec.structs import replace

from genmodel.document.activity import ComparedModel
from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame, Subplot
from genmodel.evaluation.fitting import DecisionRule
from genmodel.i18n import tr
from genmodel.models.gaussian import GaussianModel
from genmodel.models.log_odds import LogOdds
from genmodel.numerics.arrays import Mask
from genmodel.scenes.activities.goals import MODEL_NAMES
from genmodel.scenes.common import status
from genmodel.scenes.common.panels import get_model_name
from genmodel.scenes.playground.comparison_text import ModelResult, create_caption, render_comparison
from genmodel.scenes.playground.frame import build_frame, predict_points
from genmodel.scenes.playground.layers import create_binary_layers, create_multiclass_layers
from genmodel.scenes.playground.scores import compute_accuracies
from genmodel.scenes.playground.settings import Settings, fit_decision_rule
from genmodel.ui.markup import render_paragraph

MODEL_SETTINGS: dict[ComparedModel, dict[str, str]] = {
    "shared": {"covariance": "shared", "form": "full"},
    "separate": {"covariance": "separate", "form": "full"},
    "naive-bayes": {"covariance": "separate", "form": "diagonal"},
}
# The layers that depend on the model, and so belong to a subplot. The means are the same in all three.
MODEL_LAYERS = ("shading", "contours", "boundary", "arrow", "mistakes", "compare")
CONTOUR_MASSES = (0.8,)
DENSE_HIGHLIGHT_COUNT = 0  # always translucent, so that the three subplots have the same style


def build_comparison_frame(board: BoardState, settings: Settings) -> Frame:
    """Return the three subplots. The panels beside the board still describe the model that `settings` select."""
    if board.document.n_features == 1:
        frame = build_frame(board, settings)
        frame.panels["comparison"] = render_paragraph(
            tr("Compare needs two features. With one, naive Bayes is the same model as separate Σ.")
        )
        return frame
    activity = board.document.activity
    shows_errors = not (activity and activity.regions.get("scores") == "hidden")
    if len(board.present_classes) < 2:
        frame = build_frame(board, settings)
        frame.subplots = [Subplot(tr(name), create_caption(None, [], shows_errors)) for name in MODEL_NAMES.values()]
        return frame

    frame = build_frame(board, replace(settings, **dict.fromkeys(MODEL_LAYERS, False)))
    fitted = [_build_subplot(board, settings, model_id) for model_id in MODEL_SETTINGS]
    results = [result for _, result in fitted]
    frame.subplots = [
        replace(subplot, caption=create_caption(result, results, shows_errors)) for subplot, result in fitted
    ]
    if settings.mistakes:
        frame.legend.append(marks.create_misclassified_legend_entry())
    if shows_errors:
        frame.panels["comparison"] = render_comparison(results, frame.facts.get("bayes_error"), activity is None)
    frame.cue = None
    frame.controls.disabled.append("compare")
    frame.facts["comparison"] = {result.id: result.serialize_counts() for result in results}
    _replace_boundary_message(frame, settings)
    return frame


def _build_subplot(board: BoardState, settings: Settings, model_id: ComparedModel) -> tuple[Subplot, ModelResult]:
    """Fit one model from the board's cached moments, and return its subplot, without a caption, and its errors."""
    model_settings = replace(settings, **MODEL_SETTINGS[model_id])
    rule = fit_decision_rule(board, model_settings)
    model = rule.model
    assert isinstance(model, GaussianModel)
    view, class_indices, is_binary = board.view, board.present_classes, len(board.classes) == 2
    subplot = Subplot(tr(MODEL_NAMES[model_id]), [], is_selected=model_settings == settings)
    if settings.contours:
        subplot.over += marks.create_class_contours(model, CONTOUR_MASSES, class_indices)
    boundary_settings = replace(settings, contours=False, means=False)
    z = model.log_odds_around(view.centre) if is_binary else None
    if z:
        subplot.under += [marks.create_shading(z, view)] if settings.shading else []
        subplot.over += create_binary_layers(board, boundary_settings, model, z, z.w, None)
    else:
        subplot.under += [marks.create_softmax_shading(model, view, class_indices)] if settings.shading else []
        subplot.over += create_multiclass_layers(board, boundary_settings, model, None)
    is_misclassified = _find_misclassified(board, rule, z)
    if settings.mistakes:
        subplot.under.append(marks.highlight_points(is_misclassified, DENSE_HIGHLIGHT_COUNT))
    if not board.is_moving:
        subplot.tooltip = marks.create_posterior_tooltip(model, view, class_indices, only_first=is_binary)
    train, test = compute_accuracies(board, model, settings, is_misclassified)
    return subplot, ModelResult(model_id, model.n_parameters, train, test)


def _find_misclassified(board: BoardState, rule: DecisionRule, z: LogOdds | None) -> Mask:
    predicted = predict_points(board, rule, z)
    is_misclassified: Mask = np.array(board.present_classes)[predicted] != board.dataset.labels
    return is_misclassified


def _replace_boundary_message(frame: Frame, settings: Settings) -> None:
    """Drop the message on the shape of one model's boundary, and say which model the other panels describe."""
    shape_message = status.describe_boundary(frame.facts["curve"]) if "curve" in frame.facts else None
    frame.notes = [message for message in (frame.status, *frame.notes) if message != shape_message]
    frame.status = tr(
        "Draw in any plot, and all three models follow. "
        "The equation and the tabs describe the selected model: {model}.",
        model=get_model_name(settings.covariance == "shared", settings.form == "diagonal"),
    )
