"""The frame for given Gaussians."""

from typing import Any

import msgspec

from genmodel.data.formatting import format_number
from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame, Handle, LegendEntry
from genmodel.errors import InputError
from genmodel.evaluation.true_error import bayes_error
from genmodel.geometry import View
from genmodel.i18n import tr
from genmodel.models.gaussian import GaussianModel
from genmodel.numerics.arrays import Floats
from genmodel.scenes.common import status
from genmodel.scenes.common.univariate import add_density_plot
from genmodel.scenes.given import equation, risk
from genmodel.scenes.given.contours import add_density_contours
from genmodel.scenes.given.ellipses import add_ellipses, render_eigenpairs
from genmodel.scenes.given.samples import add_samples
from genmodel.scenes.given.scales import compute_home_view, has_equal_scales
from genmodel.scenes.given.settings import ZERO_ONE_COSTS, Settings, build_cost_matrix, build_true_model
from genmodel.templates import Markup, render_html
from genmodel.ui.glossary import render_term
from genmodel.ui.ids import CLASS_GROUP_IDS, CLASS_PRIOR_SLIDER_IDS, ButtonId
from genmodel.ui.markup import SUBSCRIPTS, render_heading, render_paragraph, render_table
from genmodel.ui.styles import COLOURS, SHAPES

MAX_LIVE_CLASSES = 3  # with more, the numbers of two features are too slow to follow a drag
TEXTBOOK_EXAMPLES: dict[ButtonId, dict[str, Any]] = {
    "duda": {"n_features": "2", "means": [(3, 6), (3, -2)], "sigmas": [(0.5, 0, 2), (2, 0, 2)]},
    "islr": {"n_features": "1", "means": [(-1.25, 0), (1.25, 0)], "sigmas": [(1, 0, 1), (1, 0, 1)]},
}


def build_frame(board: BoardState, settings: Settings) -> Frame:
    frame = _create_empty_frame(board, settings)
    try:
        model = build_true_model(settings)
    except InputError as error:
        frame.status, frame.facts = str(error), {"problem": "impossible"}
        frame.panels["parameter-error"] = render_paragraph(str(error), "gm-alert")
        frame.controls.disabled.append("openInPlayground")
        return frame

    frame.legend = [LegendEntry(name, COLOURS[k], SHAPES[k]) for k, name in enumerate(model.classes.tolist())]
    frame.controls.implied_values = dict(zip(CLASS_PRIOR_SLIDER_IDS, model.priors.tolist(), strict=False))
    frame.home = compute_home_view(model)
    costs = _validate_costs(frame, settings)
    if settings.n_features == "1":
        _add_univariate_plot(frame, board, settings, model, costs)
    else:
        _add_bivariate_plot(frame, board, settings, model, costs)
    if costs is not None:
        frame.status = tr("Each point gets the decision with the lowest expected cost.")
    add_samples(frame, board, settings, model)
    if "numbers" in frame.postponed:
        return frame
    if len(model.classes) > 2:
        frame.panels["numbers"] += equation.render_discriminants(model) + equation.render_pairwise_boundaries(model)
    if settings.n_features == "2":
        frame.panels["numbers"] += render_eigenpairs(model)
    return frame


def _create_empty_frame(board: BoardState, settings: Settings) -> Frame:
    """Return a frame with the axes and the controls' states, which are needed even if a parameter is invalid."""
    frame = Frame()
    frame.controls.visible_groups += CLASS_GROUP_IDS[: settings.class_count]
    frame.controls.buttons = {name: _get_example_settings(name) for name in TEXTBOOK_EXAMPLES}
    if settings.n_features == "1":
        frame.axes = ("x", "")
    else:
        frame.controls.visible_groups.append("second-feature")
        frame.has_equal_scales = has_equal_scales(View(*board.document.view), settings.sigmas[: settings.class_count])
    if settings.can_reject:
        frame.controls.visible_groups.append("reject-cost")
    if settings.has_costs:
        frame.controls.buttons["reset-costs"] = {"costs": ZERO_ONE_COSTS, "can_reject": False}
    return frame


def _get_example_settings(name: ButtonId) -> dict[str, Any]:
    """Return the settings of the textbook example `name`: its two classes, and defaults for all else but the seed."""
    defaults, example = msgspec.to_builtins(Settings()), TEXTBOOK_EXAMPLES[name]
    del defaults["seed"]
    return dict(defaults) | example | {field: [*example[field], *defaults[field][2:]] for field in ("means", "sigmas")}


def _validate_costs(frame: Frame, settings: Settings) -> Floats | None:
    """Return the cost matrix, or None for the minimum-error rule. Invalid costs are reported, and ignored."""
    try:
        return build_cost_matrix(settings) if settings.has_costs else None
    except InputError as error:
        frame.panels["cost-error"] = render_paragraph(str(error), "gm-alert")
        return None


def _add_univariate_plot(
    frame: Frame, board: BoardState, settings: Settings, model: GaussianModel, costs: Floats | None
) -> None:
    if costs is None:
        add_density_plot(frame, model, list(range(settings.class_count)), settings.cut, board.view)
        if settings.class_count == 2:
            frame.controls.visible_groups.append("best-cut")
    else:
        thresholds = risk.add_univariate_regions(frame, board.view, model, costs)
        frame.panels["numbers"] = risk.add_risk_metrics(frame, settings) + thresholds
        frame.panels["numbers"] += _add_bayes_error(frame, model, has_costs=True)
    add_density_contours(frame, model, settings.contour_densities, board.pixel_size)
    frame.over += [
        Handle((mean, 0), COLOURS[k], "plus", f"μ{SUBSCRIPTS[k]}", setting=f"means.{k}.0", along=True)
        for k, mean in enumerate(model.means[:, 0].tolist())
    ]


def _add_bivariate_plot(
    frame: Frame, board: BoardState, settings: Settings, model: GaussianModel, costs: Floats | None
) -> None:
    view, is_binary = board.view, settings.class_count == 2 and model.priors.all()
    if is_binary:
        frame.facts["curve"] = status.classify_boundary(model)
    elif (model.priors > 0).sum() == 1:
        frame.facts["curve"] = "nothing"
    shape = frame.facts.get("curve")
    frame.status = (
        tr(status.BOUNDARY_MESSAGES[shape])
        if shape
        else tr("The decision boundary is where the two largest discriminant functions are equal.")
    )
    if costs is None:
        z = model.log_odds_around(view.centre) if is_binary else None
        frame.under.append(marks.create_shading(z, view) if z else marks.create_softmax_shading(model, view))
    else:
        risk.add_bivariate_regions(frame, board, model, costs)
    if shape != "nothing":
        _add_minimum_error_boundary(frame, model, view, is_secondary=costs is not None)
    has_contours = add_density_contours(frame, model, settings.contour_densities, board.pixel_size)
    add_ellipses(frame, model, board.pixel_size, is_labelled=not has_contours)
    if not frame.has_equal_scales:
        frame.notes.append(
            tr("The axes have different scales, so an ellipse’s axes as drawn need not be the eigenvectors of Σ.")
        )

    if board.is_moving and (costs is not None or settings.class_count > MAX_LIVE_CLASSES):
        frame.postponed.append("numbers")
        return
    frame.panels["numbers"] = Markup() if costs is None else risk.add_risk_metrics(frame, settings)
    frame.panels["numbers"] += _add_bayes_error(frame, model, has_costs=costs is not None)
    if settings.class_count == 2:
        frame.panels["numbers"] += equation.render_binary_boundary(model, has_boundary=shape != "nothing")


def _add_minimum_error_boundary(frame: Frame, model: GaussianModel, view: View, is_secondary: bool) -> None:
    if is_secondary:
        frame.over.append(marks.create_multiclass_boundaries(model, view, dash="dashed", width=1.2))
        frame.legend.append(LegendEntry(tr("minimum error"), "ink", dash="dashed"))
    else:
        frame.over.append(marks.create_multiclass_boundaries(model, view))
        frame.legend.append(LegendEntry(tr("true decision boundary"), "ink"))


def _add_bayes_error(frame: Frame, model: GaussianModel, has_costs: bool) -> Markup:
    """Add the Bayes error to the facts of `frame`, and return it as HTML. With costs, it is not the headline."""
    error = frame.facts["bayes_error"] = bayes_error(model)
    value = render_html(t'<b data-testid="bayes-error">{format_number(error)}</b>')
    rows = [(render_term("bayes-error", tr("Bayes error")), value)]
    if has_costs:
        return render_heading(tr("The minimum-error rule, which ignores the costs")) + render_table([], rows)
    return render_table([], rows, "gm-headline")
