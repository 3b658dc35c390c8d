"""Render the selected model as it is worked by hand: its probability tables, and the posterior of one row."""

import numpy as np

from genmodel.evaluation.comparison import list_model_specs
from genmodel.evaluation.fitting import Model, ModelSpec
from genmodel.evaluation.logistic import LogisticModel
from genmodel.i18n import tr
from genmodel.models.bernoulli import BernoulliModel
from genmodel.models.conditionals import Conditional, list_conditionals
from genmodel.models.gaussian import GaussianModel
from genmodel.models.naive_bayes import NaiveBayesModel
from genmodel.numerics.arrays import Floats
from genmodel.tables.example_row import ExampleRow, create_example_row
from genmodel.tables.views.comparison import Comparison
from genmodel.tables.views.probability_tables import MAX_NARROW_TABLE_CLASSES, render_probability_tables
from genmodel.tables.views.row_form import render_row_form
from genmodel.tables.views.row_posterior import render_bayes_rule, render_logistic_terms
from genmodel.templates import Markup, render_html
from genmodel.ui import containers, controls
from genmodel.ui.markup import render_heading, render_paragraph

MAX_AUTOMATIC_COST = 1e8  # multiplications per fit; above this, the model is fitted again only on request
COST_PER_ROW = 500
MATRICES_PER_CLASS = 4  # an upper bound on the D×D arrays that a fitted model holds


def render_explanation(comparison: Comparison) -> Markup:
    """Both groups are always present, so that the controls keep their position in the DOM, and the focus."""
    dataset, options = comparison.dataset, comparison.choices
    spec = list_model_specs(dataset, options.sharing, options.smoothing)[comparison.selected_model]
    if _estimate_cost(comparison, spec) > MAX_AUTOMATIC_COST and not options.explain_model:
        button = controls.render_change_button("explain_model", tr("Show the calculation for one row"), "true")
        return containers.render_group("gm-explanation", button)
    model = _get_model(comparison, spec)
    conditionals = _get_conditionals(comparison, model)
    tables = Markup()
    if conditionals and not isinstance(model, LogisticModel):
        tables = render_probability_tables(model, conditionals, options)
    row = create_example_row(dataset, options, is_binary=isinstance(model, BernoulliModel))
    calculation = containers.render_group("gm-stack", _render_calculation(comparison, model, conditionals, row))
    layout = "gm-pair" if len(dataset.classes) <= MAX_NARROW_TABLE_CLASSES else "gm-stack"
    return containers.render_group("gm-explanation", tables) + containers.render_group(
        "gm-explanation",
        render_heading(tr("One row, step by step")),
        containers.render_group(layout, render_row_form(dataset, row), calculation),
    )


def _estimate_cost(comparison: Comparison, spec: ModelSpec) -> int:
    row_count, feature_count = len(comparison.dataset.labels), len(comparison.dataset.features)
    if spec.diagonal or spec.family == "bernoulli":
        return row_count * (feature_count + COST_PER_ROW)
    return row_count * (feature_count**2 + COST_PER_ROW) + len(comparison.dataset.classes) * feature_count**3


def _get_model(comparison: Comparison, spec: ModelSpec) -> Model:
    """The model is cached, so that editing the row does not fit it again."""
    pipeline, dataset = comparison.pipeline, comparison.dataset
    byte_count = 8 * MATRICES_PER_CLASS * len(dataset.classes) * len(dataset.features) ** 2
    return pipeline.get_or_compute((pipeline.selection, spec, "model"), lambda: pipeline.fitter.fit(spec), byte_count)


def _get_conditionals(comparison: Comparison, model: Model) -> dict[str, Conditional] | None:
    """Return the factor of each feature, or None if `model` is not naive Bayes."""
    if not (
        isinstance(model, NaiveBayesModel | BernoulliModel) or (isinstance(model, GaussianModel) and model.diagonal)
    ):
        return None
    encoding = comparison.dataset.encoding
    names = [*encoding.features[: len(encoding.numeric_columns)], *encoding.categories]
    return dict(zip(names, list_conditionals(model, list(encoding.categories.values())), strict=True))


def _render_calculation(
    comparison: Comparison, model: Model, conditionals: dict[str, Conditional] | None, row: ExampleRow
) -> Markup:
    if not isinstance(model, LogisticModel):
        posteriors = model.predict_proba(row.point)[0]
        table = render_bayes_rule(model, conditionals, row, posteriors)
    elif np.isnan(row.point).any():
        reason = tr(
            "Logistic regression has no model of the features, so it cannot marginalise a missing one. "
            "Fill in every field, or choose a generative model."
        )
        return render_paragraph(reason, "gm-alert")
    else:
        posteriors = model.predict_proba(row.point[None])[0]
        table = render_logistic_terms(model, list(comparison.dataset.classes), row, posteriors)
    return _render_prediction(comparison, row, posteriors) + table


def _render_prediction(comparison: Comparison, row: ExampleRow, posteriors: Floats) -> Markup:
    dataset, threshold = comparison.dataset, comparison.choices.threshold
    k = int(posteriors[0] < threshold if len(posteriors) == 2 else posteriors.argmax())
    messages = [tr("The model predicts “{name}”.", name=dataset.classes[k])]
    if posteriors[k] < posteriors.max():
        messages = [
            tr(
                "At the threshold {threshold}, the model predicts “{name}”.",
                threshold=f"{threshold:g}",
                name=dataset.classes[k],
            )
        ]
    if row.index is not None and not row.is_edited:
        name = dataset.classes[dataset.labels[row.index]]
        if dataset.held_out[row.index]:
            messages.append(tr("This is a test row of “{name}”.", name=name))
        else:
            messages.append(tr("This is a training row of “{name}”.", name=name))
    return render_html(t'<p class="gm-text" role="status">{" ".join(messages)}</p>')
