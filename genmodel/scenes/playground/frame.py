"""The playground's frame: its marks, status messages and scores."""

import numpy as np

from genmodel.data.formatting import format_fraction, format_list, format_number
from genmodel.data.presets import get_presets
from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Cue, Frame, LegendEntry, Mark, convert_to_point
from genmodel.evaluation.fitting import DecisionRule
from genmodel.i18n import tr
from genmodel.models.gaussian import GaussianModel, estimate_mean_and_covariance
from genmodel.models.log_odds import LogOdds
from genmodel.numerics.arrays import Indices
from genmodel.scenes.common import panels, status
from genmodel.scenes.common.thresholds import format_threshold
from genmodel.scenes.common.univariate import add_density_plot
from genmodel.scenes.playground.hidden_layers import create_hidden_layers
from genmodel.scenes.playground.layers import create_binary_layers, create_multiclass_layers
from genmodel.scenes.playground.probe import add_probe
from genmodel.scenes.playground.scores import add_scores, compute_accuracies
from genmodel.scenes.playground.settings import Settings, fit_decision_rule, fit_model
from genmodel.scenes.playground.tabs import add_result_panels
from genmodel.templates import render_html
from genmodel.ui.ids import CLASS_GROUP_IDS, CLASS_PRIOR_SLIDER_IDS, SliderId
from genmodel.ui.markup import render_heading


def build_frame(board: BoardState, settings: Settings) -> Frame:
    frame = Frame(legend=marks.create_class_legend(board))
    if board.dataset.held_out.any():
        frame.legend.append(LegendEntry(tr("test set (hollow)"), "muted", "triangle", hollow=True))
    if len(board.present_classes) < 2:
        _add_empty_state(frame, board, settings)
        _add_prior_controls(frame, board, settings, None)
        add_probe(frame, board, settings)
        return frame

    decision_rule = fit_decision_rule(board, settings)
    model = decision_rule.model
    assert isinstance(model, GaussianModel)
    is_univariate = board.document.n_features == 1
    z = model.log_odds_around(board.view.centre) if len(board.classes) == 2 and not is_univariate else None
    if is_univariate:
        predicted = _add_univariate_plot(frame, board, settings, model)
    else:
        predicted = predict_points(board, decision_rule, z)
    predicted_labels = np.array(board.present_classes)[predicted]
    is_misclassified = predicted_labels != board.dataset.labels
    if settings.mistakes:
        frame.under.append(marks.highlight_points(is_misclassified))
        frame.legend.append(marks.create_misclassified_legend_entry())
    if not is_univariate:
        _add_bivariate_plot(frame, board, settings, model, decision_rule.log_odds_threshold, z)
    frame.status, *frame.notes = _collect_messages(frame.status, board, model, settings, decision_rule)

    add_scores(frame, board, compute_accuracies(board, model, settings, is_misclassified))
    add_result_panels(frame, board, settings, model, predicted_labels)
    add_probe(frame, board, settings)
    _add_prior_controls(frame, board, settings, model)
    if not board.is_moving:
        frame.tooltip = marks.create_posterior_tooltip(
            model, board.view, board.present_classes, only_first=len(board.classes) == 2
        )
    return frame


def predict_points(board: BoardState, rule: DecisionRule, z: LogOdds | None) -> Indices:
    """Return each point's index in the model's classes. `z` has its origin at the view's centre."""
    if z and board.is_moving:  # faster, but less precise
        return (z(board.dataset.points - board.view.centre) < rule.log_odds_threshold).astype(np.intp)
    return rule.predict(board.dataset.points)


def _add_univariate_plot(frame: Frame, board: BoardState, settings: Settings, model: GaussianModel) -> Indices:
    """Add the density plot, and return each point's predicted class.

    A subsample of a large table ignores `settings.cut`, because its summary has scores only at the optimal threshold.
    """
    is_subsample = board.document.source.summary is not None
    regions = add_density_plot(frame, model, board.present_classes, None if is_subsample else settings.cut, board.view)
    if len(board.present_classes) == 2 and not is_subsample:
        frame.controls.visible_groups.append("best-cut")
    region_indices = np.searchsorted([region.high for region in regions], board.dataset.points[:, 0])
    predicted: Indices = np.array([region.k for region in regions])[region_indices]
    return predicted


def _add_bivariate_plot(
    frame: Frame,
    board: BoardState,
    settings: Settings,
    model: GaussianModel,
    log_odds_threshold: float,
    z: LogOdds | None,
) -> None:
    """Add the shading and the layers. `z` has its origin at the view's centre, and is None with over two classes."""
    view, source = board.view, board.document.source
    if source.file is None and source.table is None and source.summary is None:
        frame.cue = Cue(convert_to_point(view.interpolate_point(0.27, 0.14)), tr("Drag here to spray points."))

    comparison = fit_model(board, settings, toggle_covariance=True) if settings.compare else None
    if comparison:
        frame.legend.append(
            LegendEntry(tr("Shared Σ") if comparison.shared else tr("Separate Σ"), "ink", dash="dashed")
        )
    if settings.shading:
        frame.under.insert(
            0, marks.create_shading(z, view) if z else marks.create_softmax_shading(model, view, board.present_classes)
        )

    def create_layers(layer_settings: Settings, other_model: GaussianModel | None = None) -> list[Mark]:
        if z is None:
            return create_multiclass_layers(board, layer_settings, model, other_model)
        other_z = other_model.log_odds_around(view.centre) if other_model else None
        return create_binary_layers(board, layer_settings, model, z, model.log_odds.w, other_z)

    frame.over += create_layers(settings, comparison)
    if not settings.side_by_side:  # there, each subplot has the layers of its own model
        frame.hidden_layers = create_hidden_layers(board, settings, create_layers)
    if z:
        frame.facts["curve"] = status.classify_boundary(model, log_odds_threshold)
        frame.status = status.describe_boundary(frame.facts["curve"])
    else:
        frame.status = tr("Each decision boundary is where the two most probable classes are equally probable.")


def _collect_messages(
    boundary_message: str, board: BoardState, model: GaussianModel, settings: Settings, rule: DecisionRule
) -> list[str]:
    """Return the status message and the notes, in descending order of importance."""
    document = board.document
    messages = [boundary_message, *status.describe_degeneracy(board, model)]
    if rule.log_odds_threshold:
        threshold_message = tr(
            "The decision boundary is at z = {z}, where P(C₁ | x) is {threshold}. A threshold does not change w or b.",
            z=format_number(rule.log_odds_threshold),
            threshold=format_threshold(rule.threshold),
        )
        messages = [threshold_message, *messages[1:]] if model.shared else [threshold_message, *messages]
    if empty_classes := [name for name, count in zip(board.classes, board.counts, strict=True) if count == 0]:
        messages.insert(
            0, tr("The model leaves out each class that has no points: {names}.", names=format_list(empty_classes))
        )
    if settings.arrow and model.shared and len(board.classes) == document.n_features == 2:
        messages += status.describe_axis_scales(board)
    if document.source.preset in get_presets() and not document.edited:
        messages.append(tr(get_presets()[document.source.preset].description))
    if summary := document.source.summary:
        counts = {"shown": f"{len(board.dataset.labels):,}", "rows": f"{sum(summary.counts) + summary.n_held_out:,}"}
        messages.insert(
            0, tr("The board shows {shown} of {rows} rows, so editing is off. The numbers use every row.", **counts)
        )
    return messages


def _add_prior_controls(frame: Frame, board: BoardState, settings: Settings, model: GaussianModel | None) -> None:
    """Give each slider its prior, as both its label and its implied value. A class that the model omits has prior 0."""
    is_binary = len(board.classes) == 2
    slider_ids: tuple[SliderId, ...] = ("prior",) if is_binary else CLASS_PRIOR_SLIDER_IDS[: len(board.classes)]
    if model:
        priors = dict(zip(board.present_classes, model.priors.tolist(), strict=True))
    else:
        chosen_priors = (settings.prior,) if is_binary else settings.priors
        priors = {k: prior or 1 / len(board.classes) for k, prior in enumerate(chosen_priors)}
    for k, name in enumerate(slider_ids):
        label = format_fraction(priors.get(k, 0), 2)
        frame.controls.visible_groups.append("prior" if is_binary else CLASS_GROUP_IDS[k])
        frame.controls.implied_values[name] = float(label)
        frame.panels[name] = render_html(label)
        if k not in priors or (board.document.source.summary and not is_binary):
            frame.controls.disabled.append(name)
    if settings.prior is not None or any(settings.priors):
        frame.controls.buttons["empirical-prior"] = {"prior": None, "priors": Settings().priors}


def _add_empty_state(frame: Frame, board: BoardState, settings: Settings) -> None:
    """Fill `frame` for a board on which fewer than two classes have points."""
    frame.status = tr("There are no points to fit. Drag on the board to spray some.")
    if board.present_classes:
        (k,) = board.present_classes
        missing_class = board.classes[1 if k == 0 else 0]
        frame.status = tr(
            "A decision boundary needs two classes. Choose {name} above the board, and add some points.",
            name=missing_class,
        )
        mu, sigma = estimate_mean_and_covariance(board.points)
        if settings.contours and len(mu) == 2:
            frame.over.append(
                marks.create_contours(mu, np.diag(sigma.diagonal()) if settings.form == "diagonal" else sigma, k)
            )
        if settings.means and len(mu) == 2:
            frame.over.append(marks.create_mean_handle(mu, k))
    frame.panels["result"] = render_heading(tr("There is no model yet.")) + panels.render_log_odds(None)
    add_scores(frame, board, None)
