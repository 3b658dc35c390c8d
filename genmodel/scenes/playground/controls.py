"""The playground's form controls."""

import re

from genmodel.data.limits import MAX_BOARD_CLASSES
from genmodel.i18n import tr, translatable
from genmodel.scenes.common.thresholds import render_threshold_controls
from genmodel.templates import Markup, render_html
from genmodel.ui import controls, model_controls
from genmodel.ui.containers import render_group
from genmodel.ui.glossary import render_term
from genmodel.ui.icons import render_icon
from genmodel.ui.ids import CLASS_GROUP_IDS, CLASS_PRIOR_SLIDER_IDS
from genmodel.ui.markup import SUBSCRIPTS, render_chart_canvas, render_class_marker, render_heading
from genmodel.ui.model_controls import MODEL_LAYER_LABELS

LAYER_LABELS = {
    **MODEL_LAYER_LABELS,
    "compare": translatable("Boundary of the other Σ"),
}
# The settings whose controls are only in a collapsible section.
ADVANCED_SETTINGS = ("form", "prior", "priors", *LAYER_LABELS)
TAB_SETTINGS = ("panel", "probe", "logistic", "surface", "threshold", "first_cost", "second_cost", "cut")


def render_model_selector() -> Markup:
    """Return the model controls that are always visible."""
    compare_label = t"{render_icon('compare')}{tr('Compare')}"
    compare_toggle = controls.render_toggle("checkbox", "side_by_side", compare_label, css_class=None)
    hint = tr("Shared Σ, separate Σ and naive Bayes, side by side")
    return render_html(
        t'<div class="gm-model-selector">{model_controls.render_covariance_selector()}'
        t'<div class="gm-radio-group gm-compare-toggle" title="{hint}">{compare_toggle}</div></div>'
        t'<p class="gm-model-caption">{_render_model_caption()}</p>'
    )


def _render_model_caption() -> Markup:
    terms = {"LDA": render_term("lda", "LDA"), "QDA": render_term("qda", "QDA"), "Σ": render_term("covariance", "Σ")}
    caption = tr("LDA fits one covariance Σ, and QDA one per class.")
    return render_html(terms.get(part, part) for part in re.split(f"({'|'.join(terms)})", caption))


def render_test_set_button() -> Markup:
    button = controls.render_setting_button("make-test-set", tr("Make a test set"))
    # It changes `holdout`, whose slider is in the "tabs" region.
    return controls.render_optional("make-test-set", controls.render_region("tabs", button))


def render_model_controls() -> Markup:
    """Return the model controls of the collapsible section."""
    forms = {"full": tr("Full"), "diagonal": render_html(t"{tr('Diagonal')} <small>{tr('naive Bayes')}</small>")}
    prior_sliders = [
        controls.render_optional(
            CLASS_GROUP_IDS[k],
            render_class_marker(k),
            controls.render_slider(CLASS_PRIOR_SLIDER_IDS[k], f"P(C{SUBSCRIPTS[k]})", 0.01, 0.99, 0.01),
        )
        for k in range(MAX_BOARD_CLASSES)
    ]
    model_fields = (
        render_heading(tr("Form of the covariance")),
        controls.render_radio_group("form", tr("Form of the covariance"), forms),
    )
    prior_fields = (
        controls.render_optional("prior", model_controls.render_prior_slider(), is_visible=True),
        render_html(t'<div class="gm-priors">{prior_sliders}</div>'),
        model_controls.render_empirical_prior_button(),
    )
    toggles = render_group(
        "gm-layer-toggles",
        (controls.render_toggle("checkbox", name, tr(label)) for name, label in LAYER_LABELS.items()),
    )
    return (
        controls.render_region("model", *model_fields)
        + controls.render_region("prior", *prior_fields)
        + controls.render_region("layers", render_heading(tr("Layers")), toggles)
    )


def render_tab_controls() -> Markup:
    """Return the tab selector, and the controls of each tab."""
    tabs = {
        "fit": tr("The fit"),
        "decide": tr("Decisions"),
        "along": tr("Along w"),
        "surfaces": tr("3-D"),
        "probe": tr("Probe"),
    }
    surfaces = {"densities": tr("Weighted densities"), "posterior": tr("Posterior")}
    return (
        controls.render_radio_group("panel", tr("What to show beside the board"), tabs)
        + controls.render_optional("decide", render_threshold_controls())
        + controls.render_optional("holdout", controls.render_slider("holdout", tr("Test set fraction"), 0, 0.6, 0.05))
        + controls.render_optional(
            "logistic",
            controls.render_toggle("checkbox", "logistic", tr("Add logistic regression’s decision boundary")),
        )
        + controls.render_optional("surfaces", controls.render_radio_group("surface", tr("Which surfaces"), surfaces))
        + controls.render_optional("probe", _render_probe_controls())
        + controls.render_optional("chart", render_chart_canvas())
        + controls.render_optional(
            "best-cut", controls.render_setting_button("best-cut", tr("Back to the optimal threshold"))
        )
    )


def _render_probe_controls() -> Markup:
    inputs = (
        controls.render_field(symbol, controls.render_fraction_input(name, label), "gm-inline-field")
        for name, symbol, label in (("probe.0", "x₁", tr("Probe’s x₁")), ("probe.1", "x₂", tr("Probe’s x₂")))
    )
    return controls.render_row(*inputs) + controls.render_row(
        controls.render_setting_button("place-probe", tr("Place the probe")),
        controls.render_setting_button("remove-probe", tr("Remove the probe")),
    )
