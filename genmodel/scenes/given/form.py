"""The form controls for given Gaussians."""

from collections.abc import Sequence
from typing import Literal

from genmodel.data.limits import MAX_BOARD_CLASSES
from genmodel.document.names import COLOUR_NAMES
from genmodel.i18n import tr
from genmodel.scenes.given.settings import CONTOUR_COUNT
from genmodel.templates import Content, Markup, render_html
from genmodel.ui import controls, model_controls
from genmodel.ui.containers import render_disclosure, render_group
from genmodel.ui.glossary import render_term
from genmodel.ui.highlight import render_linked
from genmodel.ui.ids import CLASS_GROUP_IDS
from genmodel.ui.markup import SUBSCRIPTS, render_class_name, render_heading, render_paragraph


def render_parameter_form() -> Markup:
    class_count_options = {str(n): str(n) for n in range(2, MAX_BOARD_CLASSES + 1)}
    menus = (
        controls.render_inline_select("n_classes", tr("Classes"), class_count_options),
        controls.render_inline_select("n_features", tr("Features"), {"1": "1", "2": "2"}),
    )
    instructions = tr(
        "Type each class’s mean μ, covariance matrix Σ and prior, or drag its mean and the tips of its axes."
    )
    example_buttons = (
        controls.render_setting_button("duda", "Duda, Hart, Stork"),
        controls.render_setting_button("islr", "ISLR"),
    )
    return render_html(
        t'<h1 class="gm-lesson-title">{tr("Given Gaussians")}</h1>'
        t"<p>{instructions}</p>"
        t'<div class="gm-controls" data-region="controls">{controls.render_row(*menus)}'
        t"{map(_render_class_fields, range(MAX_BOARD_CLASSES))}"
        t'<div data-panel="parameter-error" role="alert"></div>'
        t"{render_heading(tr('Textbook examples'))}{controls.render_row(*example_buttons)}</div>"
    )


def _render_class_fields(k: int) -> Markup:
    subscript = SUBSCRIPTS[k]

    def render_second_feature_entry(setting: str, label: str) -> Markup:
        return controls.render_optional(
            "second-feature", controls.render_fraction_input(setting, label), is_visible=True
        )

    def render_symbol(term_id: Literal["prior", "mean", "covariance"], symbol: str) -> Markup:
        """The first class's symbols have the definitions."""
        if k == 0:
            return render_term(term_id, symbol, k)
        return render_html(t"<span>{symbol}</span>") if term_id == "prior" else render_linked(term_id, symbol, k)

    mean_entries = controls.render_fraction_input(f"means.{k}.0", f"μ{subscript}[1]")
    mean_entries += render_second_feature_entry(f"means.{k}.1", f"μ{subscript}[2]")
    sigma_entries = controls.render_fraction_input(f"sigmas.{k}.0", f"Σ{subscript}[1,1]")
    sigma_entries += render_html(
        render_second_feature_entry(f"sigmas.{k}.{i}", f"Σ{subscript}[{indices}]")
        for i, indices in ((1, "1,2"), (1, "2,1"), (2, "2,2"))
    )
    prior_label = f"P(C{subscript})"
    prior_entry = controls.render_fraction_input(f"priors.{k}", prior_label)
    prior_row = t"{render_class_name(k, tr(COLOUR_NAMES[k]))}{render_symbol('prior', prior_label)}{prior_entry}"
    return controls.render_optional(
        CLASS_GROUP_IDS[k],
        (
            t'<div class="gm-given-class"><div>{prior_row}</div>'
            t"<div>{render_symbol('mean', f'μ{subscript}')}"
            t'<div class="gm-matrix">{mean_entries}</div>'
            t"{render_symbol('covariance', f'Σ{subscript}')}"
            t'<div class="gm-matrix gm-wide-matrix">{sigma_entries}</div></div></div>'
        ),
        is_visible=k < 2,
    )


def render_controls() -> Markup:
    return (
        _render_sample_controls()
        + _render_section("costs", tr("Costs and the reject option"), _render_cost_controls(), "costs", "can_reject")
        + _render_section("contours", tr("Density contours"), _render_contour_controls(), "contour_densities")
    )


def _render_section(name: str, title: str, body: Markup, *setting_names: str) -> Markup:
    region = controls.render_region("controls", render_group("gm-given-section", body))
    return render_disclosure(f"given-{name}", title, region, setting_names, "")


def _render_cost_controls() -> Markup:
    names = [render_class_name(k, f"C{SUBSCRIPTS[k]}") for k in range(MAX_BOARD_CLASSES)]
    rows = [
        t"{names[i]}{_render_per_class([_render_cost_cell(i, j) for j in range(MAX_BOARD_CLASSES)])}"
        for i in range(MAX_BOARD_CLASSES)
    ]
    reject_label = tr("Cost of rejecting")
    reject_field = controls.render_field(
        reject_label, controls.render_fraction_input("reject_cost", reject_label), "gm-inline-field"
    )
    return (
        render_paragraph(tr("Each cost is for predicting the row’s class when the true class is the column’s."))
        + render_group("gm-cost-matrix", t"<div><span></span>{_render_per_class(names)}</div>", _render_per_class(rows))
        + controls.render_toggle("checkbox", "can_reject", tr("Reject a point when every prediction costs more"))
        + controls.render_optional("reject-cost", reject_field)
        + render_html(t'<div data-panel="cost-error" role="alert"></div>')
        + controls.render_setting_button("reset-costs", tr("Reset the costs"))
    )


def _render_per_class(contents: Sequence[Content]) -> Markup:
    """Show each of `contents` only while the class with its index exists."""
    return render_html(
        controls.render_optional(CLASS_GROUP_IDS[k], content, is_visible=k < 2) for k, content in enumerate(contents)
    )


def _render_cost_cell(i: int, j: int) -> Content:
    if i == j:
        return "0"
    label = tr(
        "Cost of predicting {predicted} when the true class is {actual}",
        predicted=f"C{SUBSCRIPTS[i]}",
        actual=f"C{SUBSCRIPTS[j]}",
    )
    return controls.render_fraction_input(f"costs.{i}.{j}", label)


def _render_contour_controls() -> Markup:
    # The placeholder lets an input be left blank.
    inputs = (
        t'<input class="gm-fraction-input" name="contour_densities.{index}" placeholder="–" autocomplete="off" '
        t'aria-label="{tr("Density value {number}", number=index + 1)}" spellcheck="false">'
        for index in range(CONTOUR_COUNT)
    )
    return (
        render_paragraph(tr("Draw contours where the class-conditional density p(x|Cₖ) has these values."))
        + render_group("gm-contour-values", *inputs)
        + render_html(t'<div data-panel="contour-notes" role="status"></div><div data-panel="peak-densities"></div>')
    )


def _render_sample_controls() -> Markup:
    size_input = controls.render_fraction_input("size", tr("Points in a sample"))
    size_field = controls.render_field(tr("Points"), size_input, "gm-inline-field")
    playground_button = controls.render_action_button("openInPlayground", tr("Open it in the playground"))
    return (
        render_heading(tr("Fit a sample"))
        + controls.render_row(size_field, controls.render_setting_button("draw-sample", tr("Draw a sample")))
        + model_controls.render_covariance_selector()
        + controls.render_row(playground_button, controls.render_setting_button("hide-sample", tr("Hide it")))
        + controls.render_optional(
            "best-cut", controls.render_setting_button("best-cut", tr("Back to the optimal threshold"))
        )
    )
