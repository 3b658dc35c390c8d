"""Render the parameters of naive Bayes: the priors, and each feature's conditional probability table or Gaussians."""

from collections.abc import Sequence

import numpy as np

from genmodel.data.formatting import format_list, format_number
from genmodel.data.selection import ComparisonOptions
from genmodel.i18n import tr
from genmodel.models.classifier import Classifier
from genmodel.models.conditionals import CategoricalConditional, Conditional, GaussianConditional
from genmodel.templates import Content, Markup, render_html
from genmodel.ui import containers, controls
from genmodel.ui.glossary import render_term
from genmodel.ui.markup import render_heading, render_paragraph, render_table

FEATURES_PER_PAGE = 12
MAX_VALUES = 30
MAX_CLASSES = 30
MAX_NARROW_TABLE_CLASSES = 3


def render_probability_tables(
    model: Classifier, conditionals: dict[str, Conditional], options: ComparisonOptions
) -> Markup:
    classes = model.classes.tolist()[:MAX_CLASSES]
    page_selector, page = _select_page(conditionals, options.feature_page)
    gaussians = {name: each for name, each in page.items() if isinstance(each, GaussianConditional)}
    tables = [_render_priors(model, classes)]
    tables += [
        _render_categorical(name, each, classes)
        for name, each in page.items()
        if isinstance(each, CategoricalConditional)
    ]
    notes = []
    if gaussians:
        tables.append(_render_gaussians(gaussians, classes))
        notes.append(
            tr(
                "Each numeric feature has a Gaussian in each class, with mean μ and standard deviation σ. These are "
                "maximum likelihood estimates, so the variance divides by N, where some textbooks divide by N − 1."
            )
        )
    if len(classes) < len(model.classes):
        notes.append(tr("Only the first {count} classes are shown.", count=MAX_CLASSES))
    layout = "gm-probability-tables" if len(classes) <= MAX_NARROW_TABLE_CLASSES else "gm-stack"
    return (
        render_heading(tr("Conditional probability tables"))
        + containers.render_group("gm-stack", _render_smoothing(conditionals, options.smoothing))
        + page_selector
        + containers.render_group(layout, *tables)
        + render_html(render_paragraph(note, "gm-secondary-text") for note in notes)
    )


def render_fraction(numerator: float, denominator: float) -> Markup:
    """Render the unreduced fraction, as it is written by hand, and its value."""
    return render_html(t"{numerator:.10g}/{denominator:.10g} <small>= {format_number(numerator / denominator)}</small>")


def render_value_table(
    label: str, header: Sequence[Content], rows: Sequence[Sequence[Content]], css_class: str = ""
) -> Markup:
    return containers.render_scroll_region(label, render_table(header, rows, f"gm-value-table {css_class}"))


def _select_page(conditionals: dict[str, Conditional], page_index: int) -> tuple[Markup, dict[str, Conditional]]:
    """Return the page selector, which is empty if there is one page, and the features of the selected page."""
    names = list(conditionals)
    pages = [names[start : start + FEATURES_PER_PAGE] for start in range(0, len(names), FEATURES_PER_PAGE)]
    page_index = min(page_index, len(pages) - 1)
    labels = {str(index): f"{page[0]} … {page[-1]}" if page[1:] else page[0] for index, page in enumerate(pages)}
    selector = controls.render_select("feature_page", tr("Features shown"), labels, str(page_index))
    page = {name: conditionals[name] for name in pages[page_index]}
    return containers.render_group("gm-inline", selector) if len(pages) > 1 else Markup(), page


def _render_smoothing(conditionals: dict[str, Conditional], smoothing: float) -> Markup:
    tables = {name: each for name, each in conditionals.items() if isinstance(each, CategoricalConditional)}
    if not tables:
        return Markup()
    field = controls.render_number_input("smoothing", tr("Laplace smoothing α"), smoothing, (0, 1000, 0))
    explanation = tr(
        "P(value | class) = (count + α) / (the class’s total count + α × the number of values). "
        "α = 0 gives plain frequencies. The priors are not smoothed."
    )
    content = containers.render_group("gm-inline", field) + render_paragraph(explanation, "gm-secondary-text")
    if zero_features := [name for name, table in tables.items() if not table.numerators.all()]:
        warning = tr(
            "This is the zero-count problem. These features have a value that never occurs in some class: {features}. "
            "Its probability of 0 rules out that class, whatever the other features say. Any α above 0 prevents it.",
            features=format_list(zero_features, 6),
        )
        content += render_paragraph(warning, "gm-alert")
    return content


def _render_priors(model: Classifier, classes: list[str]) -> Markup:
    counts = model.counts[: len(classes)].tolist()
    total = int(model.counts.sum())
    rows: list[list[Content]] = [
        [tr("Rows"), *(f"{count:,}" for count in counts)],
        [render_term("prior", tr("Prior")), *(render_fraction(count, total) for count in counts)],
    ]
    return render_value_table(tr("The priors"), [tr("Class"), *classes], rows)


def _render_categorical(name: str, table: CategoricalConditional, classes: list[str]) -> Markup:
    def render_cell(k: int, j: int) -> Markup:
        fraction = render_fraction(table.numerators[k, j], table.denominators[k, j])
        count = tr("count {count}", count=f"{table.counts[k, j]:,.0f}")
        content = fraction if table.numerators[k, j] else t"<mark>{fraction}</mark>"
        return render_html(t'{content} <small class="gm-value-count">{count}</small>')

    most_frequent = sorted(np.argsort(-table.counts.sum(axis=0), kind="stable")[:MAX_VALUES].tolist())
    rows = [[str(table.values[j]), *(render_cell(k, j) for k in range(len(classes)))] for j in most_frequent]
    content = render_value_table(tr("The probabilities of {feature}", feature=name), [name, *classes], rows)
    if len(rows) < len(table.values):
        note = tr("These are the {count} most frequent of {total} values.", count=len(rows), total=len(table.values))
        content += render_paragraph(note, "gm-secondary-text")
    return containers.render_group("gm-stack", content)


def _render_gaussians(gaussians: dict[str, GaussianConditional], classes: list[str]) -> Markup:
    def render_cell(mean: float, std: float) -> Markup:
        return render_html(t"<span>μ = {format_number(mean, 4)}</span><br><span>σ = {format_number(std, 4)}</span>")

    rows = [
        [name, *map(render_cell, each.means[: len(classes)], each.stds, strict=False)]
        for name, each in gaussians.items()
    ]
    return render_value_table(tr("The Gaussians of the numeric features"), [tr("Feature"), *classes], rows)
