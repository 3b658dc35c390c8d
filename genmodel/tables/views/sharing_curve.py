"""Render the plot of RDA's error against t."""

from collections.abc import Callable

from genmodel.evaluation.sharing_curve import SharingCurve, compute_sharing_curve, estimate_curve_cost
from genmodel.i18n import tr
from genmodel.tables.job import Progress
from genmodel.tables.threshold import DEFAULT_THRESHOLD
from genmodel.tables.views.comparison import Comparison
from genmodel.tables.views.figures import create_sharing_figure
from genmodel.templates import Markup
from genmodel.ui import containers, controls
from genmodel.ui.figures import render_figure
from genmodel.ui.markup import render_heading, render_paragraph

USE_SHARING = "use-sharing"  # the name of the change that sets t and selects RDA
MANUAL_CURVE_COST = 2e9  # from this many multiplications, compute the curve only on request


def render_sharing_section(comparison: Comparison, send_placeholder: Callable[[Markup], None]) -> Markup:
    """On a cache miss, call `send_placeholder` first, so that the rest of the page does not wait for the curve."""
    pipeline, title = comparison.pipeline, tr("RDA’s error against t")
    heading = render_heading(title)
    if estimate_curve_cost(comparison.dataset) >= MANUAL_CURVE_COST and not comparison.choices.plot_sharing:
        label = tr("Plot the error against t, which takes a while on this table")
        return heading + controls.render_change_button("plot_sharing", label, "true")

    def compute_curve() -> SharingCurve:
        text = tr("Fitting RDA at each t…")
        send_placeholder(heading + containers.render_group("gm-figure-placeholder", text))
        return compute_sharing_curve(
            pipeline.fitter, lambda fraction: pipeline.job.send_message(Progress(text, fraction))
        )

    curve = pipeline.get_or_compute((pipeline.selection, "sharing-curve"), compute_curve, 0)
    if not curve.validation[0].total:  # every class has one row, so no row can be held out
        return Markup()
    validation_name = tr("Test error") if comparison.has_test_rows else tr("Cross-validated error")
    figure = create_sharing_figure(curve, validation_name, comparison.choices.sharing)
    best_t = f"{curve.best_t:g}"
    return (
        heading
        + render_figure(figure, title)
        + render_paragraph(_describe_best_t(comparison, curve))
        + controls.render_change_button(USE_SHARING, tr("Use RDA with t = {t}", t=best_t), best_t)
    )


def _describe_best_t(comparison: Comparison, curve: SharingCurve) -> str:
    values = {"t": f"{curve.best_t:g}", "score": curve.validation[curve.best_index]}
    sentences = [
        tr("Of these values, t = {t} is best, with a test accuracy of {score}.", **values)
        if comparison.has_test_rows
        else tr("Of these values, t = {t} is best, with a cross-validated accuracy of {score}.", **values),
        tr("That estimate is optimistic, because the same rows chose t."),
    ]
    if len(comparison.dataset.classes) == 2 and comparison.choices.threshold != DEFAULT_THRESHOLD:
        sentences.append(tr("This plot uses a threshold of 0.5."))
    return " ".join(sentences)
