"""The decision threshold, set directly or by misclassification costs, with its confusion matrix and ROC curve."""

import math
from typing import Annotated

from msgspec import Meta, Struct

from genmodel.data.formatting import format_fraction, format_number, format_percent, format_probability
from genmodel.engine.frame import Chart, Dots, Frame, Label, Line, Mark, pack_points
from genmodel.evaluation.roc import RankedScores, compute_log_odds_threshold
from genmodel.i18n import tr
from genmodel.models.log_odds import sigmoid
from genmodel.templates import Markup, render_html
from genmodel.ui import controls
from genmodel.ui.confusion import render_confusion_matrix
from genmodel.ui.glossary import render_term
from genmodel.ui.markup import render_table

MAX_COST = 20
type Cost = Annotated[float, Meta(ge=1, le=MAX_COST)] | None
# A change resets the groups that lack the changed setting. So `cut` keeps the costs, and a cost resets `cut`.
EXCLUSIVE_THRESHOLD_SETTINGS = (("threshold",), ("first_cost", "second_cost", "cut"), ("cut",))
MIN_POSTERIOR, MAX_POSTERIOR = math.nextafter(0, 1), math.nextafter(1, 0)


class ThresholdSettings(Struct):
    """The decision threshold. `cut` overrides `threshold`, which overrides the costs."""

    threshold: Annotated[float, Meta(ge=0.01, le=0.99)] | None = None
    first_cost: Cost = None  # of a false negative, where C₁ is the positive class
    second_cost: Cost = None  # of a false positive
    cut: Annotated[float, Meta(ge=-1e110, le=1e110)] | None = None  # a threshold on z, or on x with one feature

    @property
    def costs(self) -> tuple[float, float]:
        return self.first_cost or 1, self.second_cost or 1

    @property
    def posterior_threshold(self) -> float:
        """The value of P(C₁|x) above which C₁ is predicted. With costs c₁ and c₂, it is c₂ / (c₁ + c₂)."""
        if self.cut is not None:
            return min(max(float(sigmoid(self.cut)), MIN_POSTERIOR), MAX_POSTERIOR)
        return self.threshold or self.costs[1] / sum(self.costs)

    @property
    def log_odds_threshold(self) -> float:
        """The value of z above which C₁ is predicted. Unlike `posterior_threshold`, it never saturates."""
        return compute_log_odds_threshold(self.posterior_threshold) if self.cut is None else self.cut


def format_threshold(posterior: float) -> str:
    """Format a threshold on P(C₁|x) to two digits, or to more beyond the range of its slider."""
    return format_number(posterior, 2) if 0.01 <= posterior <= 0.99 else format_probability(posterior)


def render_threshold_controls() -> Markup:
    return (
        controls.render_slider("first_cost", tr("Cost of missing C₁"), 1, MAX_COST, 1)
        + controls.render_slider("second_cost", tr("Cost of missing C₂"), 1, MAX_COST, 1)
        + controls.render_slider("threshold", tr("Threshold on P(C₁ | x)"), 0.01, 0.99, 0.01)
    )


def add_threshold_metrics(
    frame: Frame, ranking: RankedScores, settings: ThresholdSettings, classes: tuple[str, ...]
) -> Markup:
    """Add the ROC curve and the slider values to `frame`, and return the confusion matrix and total cost as HTML."""
    threshold, (first_cost, second_cost) = settings.posterior_threshold, settings.costs
    confusion = ranking.compute_confusion_at_log_odds(settings.log_odds_threshold)
    (true_positives, false_negatives), (false_positives, true_negatives) = confusion.tolist()
    frame.controls.implied_values |= {"threshold": threshold, "first_cost": 1, "second_cost": 1}
    frame.panels |= {
        "threshold": render_html(format_threshold(threshold)),
        "first_cost": render_html(t"{first_cost:g}"),
        "second_cost": render_html(t"{second_cost:g}"),
    }
    cost, auc = first_cost * false_negatives + second_cost * false_positives, ranking.auc
    frame.facts |= {"threshold": threshold, "confusion": confusion.tolist(), "cost": cost, "auc": auc}
    rows: list[tuple[str, str]] = [(tr("Total cost"), f"{cost:,g}")]
    if auc is not None:
        false_positive_rate = false_positives / (false_positives + true_negatives)
        true_positive_rate = true_positives / (true_positives + false_negatives)
        marks: list[Mark] = [
            Line([pack_points([(0, 0), (1, 1)])], "muted", 1, "dotted"),
            Line([pack_points(ranking.compute_roc_curve(60))], "ink", 1.8),
            Dots(pack_points([false_positive_rate, true_positive_rate]), "diamond", "green", 7),
            Label((0.75, 0.15), f"AUC = {format_fraction(auc)}"),
        ]
        axis_titles = tr("False positive rate"), tr("True positive rate")
        frame.chart = Chart((-0.04, 1.04, -0.06, 1.08), axis_titles, marks)
        rows += [
            (tr("True positive rate (C₁ predicted as C₁)"), format_percent(true_positive_rate)),
            (tr("False positive rate (C₂ predicted as C₁)"), format_percent(false_positive_rate)),
            (render_term("auc", tr("Area under the ROC curve")), format_fraction(auc)),
        ]
    return render_confusion_matrix(confusion, classes, (0, 1)) + render_table([], rows)
