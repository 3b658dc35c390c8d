"""The minimum-risk rule for given Gaussians: its decision regions, its reject region and its Bayes risk."""

import math
from functools import lru_cache

import numpy as np

from genmodel.boundary.tracing import trace_regions
from genmodel.data.formatting import format_number
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame, LegendEntry, Line, pack_points, quantize_paths
from genmodel.evaluation.bayes_risk import BayesRisk, Estimate, compute_bayes_risk, create_univariate_slice
from genmodel.evaluation.minimum_risk import compute_conditional_risks
from genmodel.geometry import View
from genmodel.i18n import tr
from genmodel.models.gaussian import GaussianModel
from genmodel.numerics.arrays import Floats, Indices
from genmodel.numerics.scores import compute_log
from genmodel.scenes.common.densities import PLOT_TOP, ClassDensities, DecisionRegion, create_threshold_lines
from genmodel.scenes.common.univariate import create_baseline, render_thresholds
from genmodel.scenes.given.settings import Settings, build_cost_matrix, build_true_model
from genmodel.templates import Markup, render_html
from genmodel.ui.glossary import render_term
from genmodel.ui.markup import render_heading, render_table
from genmodel.ui.styles import COLOURS

GRID_SIZE, MOVING_GRID_SIZE = 160, 70
GRID_EXTENT = 1.08  # in half-widths of the view, so that the outlines close outside it
GRID_Z_SCORES = np.linspace(-3, 3, 13)  # further grid lines through each class, which may be smaller than a cell
CLASS_OPACITY, REJECT_OPACITY = 0.2, 0.4
MAX_DIGITS = 3


def add_bivariate_regions(frame: Frame, board: BoardState, model: GaussianModel, costs: Floats) -> None:
    def choose_actions(points: Floats) -> Indices:
        scores = (model.log_likelihood(points) + compute_log(model.priors)).T
        actions: Indices = compute_conditional_risks(scores, costs).argmin(axis=0)
        return actions

    view, class_count = board.view, len(model.classes)
    x, y = _create_grid(model, view, MOVING_GRID_SIZE if board.is_moving else GRID_SIZE)
    outlines = trace_regions(choose_actions, x, y, class_count)
    class_paths = [quantize_paths(loops, view) for loops in outlines]
    frame.under += [Line(paths, COLOURS[k], 0, fill=CLASS_OPACITY) for k, paths in enumerate(class_paths)]
    frame.over.append(Line([path for paths in class_paths for path in paths], "ink", 2))
    frame.legend.append(LegendEntry(tr("minimum risk"), "ink"))
    if len(costs) > class_count:
        # The reject region is the complement of the others, so it is unbroken even where it is thinner than a cell.
        clockwise_border = np.column_stack([x[[0, 0, -1, -1]], y[[0, -1, -1, 0]]])
        paths = quantize_paths([clockwise_border, *(loop for loops in outlines for loop in loops)], view)
        frame.under.append(Line(paths, "muted", 0, fill=REJECT_OPACITY))
        frame.legend.append(_create_reject_legend_entry())


def _create_grid(model: GaussianModel, view: View, size: int) -> list[Floats]:
    uniform = view.centre + np.outer(np.linspace(-GRID_EXTENT, GRID_EXTENT, size), view.half_size)
    stds = np.sqrt(model.covariances.diagonal(axis1=1, axis2=2))
    near_classes = np.vstack([model.means + z_score * stds for z_score in GRID_Z_SCORES]).clip(uniform[0], uniform[-1])
    return [np.unique(coordinates) for coordinates in np.vstack([uniform, near_classes]).T]


def add_univariate_regions(frame: Frame, view: View, model: GaussianModel, costs: Floats) -> Markup:
    """Add the densities, their error areas and the decision regions to `frame`. Return the thresholds as HTML."""
    _, *fields = create_univariate_slice(model).find_intervals(costs[:, model.priors > 0])
    regions = list(map(DecisionRegion, *(field.tolist() for field in fields), strict=True))
    class_count, densities = len(model.classes), ClassDensities.from_model(model)
    for low, high, action in regions:
        left, right = np.clip([low, high], view.left, view.right)
        band = [pack_points([(left, view.bottom), (right, view.bottom), (right, PLOT_TOP), (left, PLOT_TOP)])]
        is_class = action < class_count
        colour, opacity = (COLOURS[action], CLASS_OPACITY / 2) if is_class else ("muted", REJECT_OPACITY)
        frame.under.append(Line(band, colour, 0, fill=opacity))
    accepted_regions = [region for region in regions if region.k < class_count]
    frame.under += [create_baseline(view), *densities.create_marks(accepted_regions, list(range(class_count)))]
    thresholds = frame.facts["cuts"] = [region.low for region in regions[1:]]
    frame.over.append(create_threshold_lines(thresholds, is_optimal=False, bottom=view.bottom))
    frame.legend.append(LegendEntry(tr("minimum risk"), "ink"))
    if len(costs) > class_count:
        frame.legend.append(_create_reject_legend_entry())
    return render_heading(tr("Thresholds on x")) + render_thresholds(densities, thresholds)


def _create_reject_legend_entry() -> LegendEntry:
    return LegendEntry(tr("reject region"), "muted", "square")


def add_risk_metrics(frame: Frame, settings: Settings) -> Markup:
    """Add the Bayes risk and its probabilities to the facts of `frame`, and return them as HTML."""
    result = _compute_cached_risk(settings.select_decision_problem())
    frame.facts["risk"] = {name: estimate.value for name, estimate in result._asdict().items()}
    risk = render_html(t'<b data-testid="bayes-risk">{format_estimate(result.risk)}</b>')
    rows = [(tr("Probability of error"), format_estimate(result.error))]
    if settings.can_reject:
        rows.append((tr("Probability of rejecting"), format_estimate(result.rejection)))
    return (
        render_heading(tr("The minimum-risk rule"))
        + render_table([], [(render_term("bayes-risk", tr("Bayes risk")), risk)], "gm-headline")
        + render_table([], rows)
    )


@lru_cache(maxsize=64)
def _compute_cached_risk(settings: Settings) -> BayesRisk:
    return compute_bayes_risk(build_true_model(settings), build_cost_matrix(settings))


def format_estimate(estimate: Estimate) -> str:
    """Show only the significant digits that are the same across the estimate's uncertainty, or else its range."""
    low, high = max(estimate.value - estimate.uncertainty, 0), estimate.value + estimate.uncertainty
    for digits in range(MAX_DIGITS, 0, -1):
        if (text := format_number(low, digits)) == format_number(high, digits):
            return text.replace(".×", "×")
    step = 10.0 ** (math.floor(math.log10(high)) - 1)
    return f"{format_number(step * math.floor(low / step), 2)} – {format_number(step * math.ceil(high / step), 2)}"
