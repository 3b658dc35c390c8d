"""The panels beside the playground's board: w and b, and the content of the selected tab."""

import numpy as np

from genmodel import rivals
from genmodel.data.formatting import format_number, format_percent
from genmodel.data.rounding import DisplayModel
from genmodel.document.names import translate_names
from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Chart, Frame, Handle, LegendEntry
from genmodel.evaluation.fitting import compute_log_odds
from genmodel.evaluation.logistic import format_separable_warning
from genmodel.evaluation.metrics import Accuracy, count_confusion
from genmodel.evaluation.roc import RankedScores
from genmodel.i18n import tr
from genmodel.models.gaussian import GaussianModel
from genmodel.models.log_odds import LogOdds
from genmodel.numerics.arrays import Floats, Indices, create_subsample_slice
from genmodel.scenes.common import panels
from genmodel.scenes.common.densities import PLOT_TOP, ClassDensities, DecisionRegion, create_threshold_lines
from genmodel.scenes.common.surfaces import render_surfaces
from genmodel.scenes.common.thresholds import add_threshold_metrics
from genmodel.scenes.playground.probe import build_probe_tab
from genmodel.scenes.playground.settings import Settings, can_set_threshold, get_log_odds_threshold
from genmodel.templates import Markup, render_html
from genmodel.ui.confusion import render_confusion_matrix
from genmodel.ui.markup import render_class_name, render_heading, render_line_label, render_paragraph, render_table

MAX_PLOTTED_POINTS_PER_CLASS = 300
UNCOUNTED_PREDICTION = 255  # in `Frame.predictions`, for a point that the confusion matrix omits


def add_result_panels(
    frame: Frame, board: BoardState, settings: Settings, model: GaussianModel, predicted_labels: Indices
) -> None:
    """`predicted_labels` has the board's index of the predicted class, for each training and test point."""
    display = DisplayModel.from_model(model)
    z = display.round_log_odds(model.log_odds) if len(board.classes) == 2 else None
    if z is None:
        result_html = panels.render_softmax(model.shared) + panels.render_class_weights(display, board.present_classes)
    else:
        result_html = panels.render_log_odds(z, linear=model.shared)
    frame.panels["result"] = panels.render_model_heading(model.shared, model.diagonal) + result_html
    frame.facts |= {name: getattr(model, name).tolist() for name in ("priors", "means", "covariances")}
    if z:
        frame.facts |= panels.serialize_log_odds(z)

    logistic_html = Markup()
    if settings.logistic and can_set_threshold(board):
        logistic_html = _add_logistic_comparison(frame, board, settings, model)
    is_univariate = board.document.n_features == 1
    if settings.panel == "probe":
        frame.panels["numbers"] = build_probe_tab(frame, board, settings, model)
    elif settings.panel == "decide":
        frame.panels["numbers"] = logistic_html + _build_decisions_tab(frame, board, settings, model, predicted_labels)
    elif is_univariate and settings.panel == "fit":  # the density plot has added its own table
        frame.panels["numbers"] += _render_fit_tab(display, z, board)
    elif is_univariate:
        frame.panels["numbers"] = render_paragraph(tr("This tab needs two features.")) + frame.panels["numbers"]
    elif settings.panel == "fit" and board.is_brief:
        frame.postponed.append("numbers")
    elif settings.panel == "fit":
        frame.panels["numbers"] = _render_fit_tab(display, z, board)
    elif settings.panel == "along":
        frame.panels["numbers"] = _build_projection_tab(frame, board, settings, model)
    else:
        _add_surfaces_tab(frame, board, settings, model)


def _render_fit_tab(display: DisplayModel, z: LogOdds | None, board: BoardState) -> Markup:
    if z is None:
        return panels.render_multiclass_parameters(display, board.present_classes)
    return panels.render_parameters(display) + panels.render_derivation(display, z)


def _render_threshold_unavailable(board: BoardState) -> Markup:
    """Return HTML that explains why this board does not support a threshold."""
    if board.document.source.summary:
        return render_paragraph(
            tr("The board has only a sample of this table. To set a threshold for all of its rows, open All features.")
        )
    if len(board.classes) == 2:
        return render_paragraph(tr("With one feature, drag the threshold on the board."))
    return render_paragraph(tr("A threshold chooses between two classes, and this board has more."))


def _build_decisions_tab(
    frame: Frame, board: BoardState, settings: Settings, model: GaussianModel, predicted_labels: Indices
) -> Markup:
    """Return the confusion matrix of the test set, or else of the training set, with any threshold's metrics."""
    if board.document.source.summary:
        return _render_threshold_unavailable(board)
    dataset = board.dataset
    test_fraction = float(dataset.held_out.mean())
    frame.controls.visible_groups.append("holdout")
    frame.controls.implied_values["holdout"] = test_fraction
    frame.panels["holdout"] = render_html(format_percent(test_fraction))

    is_counted = dataset.held_out == (test_fraction > 0)
    labels = dataset.labels[is_counted]
    if not board.is_moving:
        frame.predictions = np.where(is_counted, predicted_labels, UNCOUNTED_PREDICTION).astype(np.uint8).tobytes()
    heading = render_heading(tr("On the test set") if test_fraction else tr("On the training set"))
    if can_set_threshold(board):
        frame.controls.visible_groups += ["decide", "logistic", "chart"]
        ranking = RankedScores.from_log_odds(compute_log_odds(model, dataset.points[is_counted]), labels == 0)
        return heading + add_threshold_metrics(frame, ranking, settings, board.classes)
    confusion = count_confusion(labels, predicted_labels[is_counted], len(board.classes))
    frame.facts["confusion"] = confusion.tolist()
    matrix = render_confusion_matrix(confusion, board.classes, range(len(board.classes)))
    return heading + matrix + _render_threshold_unavailable(board)


def _add_logistic_comparison(frame: Frame, board: BoardState, settings: Settings, model: GaussianModel) -> Markup:
    """Add logistic regression's boundary at the same threshold, and return both models' errors as HTML."""
    logistic_z = rivals.logistic(board.points, board.labels == 0)
    log_odds_threshold = settings.log_odds_threshold
    if rivals.is_separating(logistic_z, board.points, board.labels == 0):
        frame.notes.insert(0, format_separable_warning())
        return Markup()
    centred_z = logistic_z.subtract_threshold(log_odds_threshold).shift_origin(board.view.centre)
    frame.over.insert(0, marks.create_boundary(centred_z, board.view, "violet", "dashed"))
    frame.legend.append(LegendEntry(tr("Logistic regression"), "violet", dash="dashed"))
    dataset = board.dataset

    def compute_scores(z: Floats) -> tuple[Accuracy, Accuracy]:
        is_correct = (z >= log_odds_threshold) == (dataset.labels == 0)
        return Accuracy.from_mask(is_correct[~dataset.held_out]), Accuracy.from_mask(is_correct[dataset.held_out])

    gaussian_scores = compute_scores(compute_log_odds(model, dataset.points))
    logistic_scores = compute_scores(logistic_z(dataset.points))
    frame.facts["logistic"] = panels.serialize_log_odds(logistic_z) | {
        "correct": [score.correct for score in logistic_scores]
    }
    rows = [
        [render_line_label("ink", "solid", tr("Gaussians")), *(score.format_error() for score in gaussian_scores)],
        [
            render_line_label("violet", "dashed", tr("Logistic regression")),
            *(score.format_error() for score in logistic_scores),
        ],
    ]
    return render_table(["", tr("Training error"), tr("Test error")], rows)


def _build_projection_tab(frame: Frame, board: BoardState, settings: Settings, model: GaussianModel) -> Markup:
    """Add the chart of the points projected onto w to `frame`, and return its error table as HTML."""
    if not can_set_threshold(board):
        return _render_threshold_unavailable(board)
    z = model.log_odds_around(model.means[0])
    if not model.shared or not z.w.any():
        return render_paragraph(
            tr("This view needs a straight decision boundary. Choose a shared Σ, with two different means.")
        )
    std = float(np.sqrt(z.w @ model.covariances[0] @ z.w))
    densities = ClassDensities(z(model.means - model.means[0]), np.full(2, std), model.priors)
    log_odds_threshold = settings.log_odds_threshold
    regions = [DecisionRegion(-np.inf, log_odds_threshold, 1), DecisionRegion(log_odds_threshold, np.inf, 0)]
    low, high = min(densities.means.min() - 4 * std, -1), max(densities.means.max() + 4 * std, 1)
    chart_marks = densities.create_marks(regions, [0, 1])
    for k in (0, 1):
        projections = z(
            board.points[board.labels == k][create_subsample_slice(board.counts[k], MAX_PLOTTED_POINTS_PER_CLASS)]
            - model.means[0]
        )
        chart_marks.append(
            marks.create_class_dots(
                np.column_stack([projections, np.full(len(projections), -0.1 - 0.12 * k)]), k, size=2.5
            )
        )
    chart_marks += [
        create_threshold_lines([log_odds_threshold], is_optimal=False, bottom=-1),
        Handle((log_odds_threshold, PLOT_TOP - 0.05), "green", "diamond"),
    ]
    frame.chart = Chart((low, high, -0.32, 1.2), ("z = w·x + b", ""), chart_marks, setting="cut")
    frame.controls.visible_groups += ["chart", "best-cut"]
    if settings.cut is not None or settings.threshold is not None:
        frame.controls.buttons["best-cut"] = {"cut": None}
    class_errors = frame.facts["missed"] = densities.compute_class_errors(regions)
    rows: list[tuple[str, str]] = [
        (render_class_name(k, tr("{name}, misclassified", name=name)), format_number(class_errors[k]))
        for k, name in enumerate(board.classes)
    ]
    rows.append((tr("Error at this threshold"), render_html(t"<b>{format_number(sum(class_errors))}</b>")))
    instructions = tr("Drag the threshold. The shaded areas are the errors that the fitted Gaussians expect.")
    return render_paragraph(instructions) + render_table([], rows)


def _add_surfaces_tab(frame: Frame, board: BoardState, settings: Settings, model: GaussianModel) -> None:
    frame.controls.visible_groups.append("surfaces")
    if board.is_moving:
        frame.postponed.append("numbers")
        return
    axis_titles = translate_names(board.document, board.document.axes)
    frame.panels["numbers"] = render_surfaces(
        model,
        board.present_classes,
        board.view,
        axis_titles,
        settings.surface == "posterior",
        get_log_odds_threshold(board, settings),
    )
