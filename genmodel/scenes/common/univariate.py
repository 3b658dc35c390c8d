"""The frame of a model with one feature, shared by given Gaussians, the playground and the Bayes error lesson."""

from genmodel.data.formatting import format_number
from genmodel.data.rounding import round_scalar
from genmodel.engine.frame import Cue, Frame, Handle, LegendEntry, Line, pack_points
from genmodel.geometry import View
from genmodel.i18n import tr
from genmodel.models.gaussian import GaussianModel
from genmodel.scenes.common.densities import PLOT_TOP, ClassDensities, DecisionRegion, create_threshold_lines
from genmodel.templates import Markup, render_html
from genmodel.ui.glossary import render_term
from genmodel.ui.markup import render_class_name, render_heading, render_paragraph, render_table


def add_density_plot(
    frame: Frame, model: GaussianModel, class_indices: list[int], threshold: float | None, view: View
) -> list[DecisionRegion]:
    """Add the densities, thresholds and error table to `frame`, and return the decision regions that are shown.

    With two classes, a handle controls the setting "cut". `threshold` is its value, or None for the Bayes rule.
    """
    densities = ClassDensities.from_model(model)
    regions = bayes_regions = densities.compute_bayes_regions()
    crossings = [region.low for region in bayes_regions[1:]]
    frame.under.append(create_baseline(view))
    frame.over.append(create_threshold_lines(crossings, is_optimal=True, bottom=view.bottom))
    if crossings:
        frame.legend.append(LegendEntry(tr("optimal threshold"), "ink", dash="dashed"))
        frame.status = tr(
            "The shaded areas are the errors. Their sum is smallest with a threshold where the highest curves cross."
        )
    else:
        frame.status = tr(
            "The shaded areas are the errors. One curve is the highest everywhere, so there is no decision boundary."
        )
    if len(class_indices) == 2:
        handle_x = densities.find_optimal_threshold() if threshold is None else threshold
        if threshold is not None:
            regions = densities.split_at_threshold(threshold)
            frame.over.append(create_threshold_lines([threshold], is_optimal=False, bottom=view.bottom))
            frame.controls.buttons["best-cut"] = {"cut": None}
        frame.over.append(Handle((handle_x, PLOT_TOP - 0.04), "green", "diamond", setting="cut", along=True))
        frame.cue = Cue((handle_x, PLOT_TOP - 0.04), tr("Drag this."))
    frame.under += densities.create_marks(regions, class_indices)

    class_errors, bayes_error = (
        densities.compute_class_errors(regions),
        sum(densities.compute_class_errors(bayes_regions)),
    )
    rows: list[tuple[str, str]] = [
        (render_class_name(k, tr("{name}, misclassified", name=name)), format_number(p, 4))
        for k, name, p in zip(class_indices, model.classes, class_errors, strict=True)
    ]
    has_own_threshold, is_fitted = regions is not bayes_regions, model.counts.any()
    if has_own_threshold:
        rows.append((tr("Error at your threshold"), render_html(t"<b>{format_number(sum(class_errors), 4)}</b>")))
    label = tr("Error at the optimal threshold") if is_fitted else render_term("bayes-error", tr("Bayes error"))
    rows.append((label, render_html(t'<b data-testid="bayes-error">{format_number(bayes_error, 4)}</b>')))
    title = tr("Probability of error under the fitted Gaussians") if is_fitted else tr("Probability of error")
    frame.panels["numbers"] = (
        render_heading(tr("Thresholds on x"))
        + render_thresholds(densities, crossings, threshold if has_own_threshold else None)
        + render_heading(title)
        + render_table([], rows)
    )
    frame.facts |= {"cuts": crossings, "missed": class_errors, "error": sum(class_errors), "bayes_error": bayes_error}
    return regions


def create_baseline(view: View) -> Line:
    return Line([pack_points([(view.left, 0), (view.right, 0)])], "muted", 1)


def render_thresholds(densities: ClassDensities, optimal: list[float], own_threshold: float | None = None) -> Markup:
    """Render the positions of the `optimal` thresholds, or say that there is none."""
    rows = [] if own_threshold is None else [(tr("Your threshold"), format_number(own_threshold, 4))]
    if not optimal:
        message = render_paragraph(tr("There is no decision boundary: the optimal decision is the same for every x."))
        return render_table([], rows) + message if rows else message
    scale = float(densities.stds.max())
    positions = ", ".join(format_number(scale * round_scalar(x / scale), 4) for x in optimal)
    label = tr("Optimal threshold") if len(optimal) == 1 else tr("Optimal thresholds")
    return render_table([], [*rows, (label, positions)])
