"""Render the calculation of one row's posterior: the factors of Bayes' rule, or the terms of logistic regression."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from genmodel.data.formatting import format_from_log, format_number, format_probability
from genmodel.evaluation.logistic import LogisticModel
from genmodel.i18n import tr
from genmodel.models.classifier import Classifier
from genmodel.models.conditionals import Conditional, GaussianConditional
from genmodel.numerics.arrays import Floats
from genmodel.numerics.scores import compute_log
from genmodel.tables.example_row import ExampleRow, RowField
from genmodel.tables.views.probability_tables import render_fraction, render_value_table
from genmodel.templates import Content, Markup, render_html
from genmodel.ui.glossary import render_term
from genmodel.ui.markup import render_paragraph

MAX_CLASSES = 6
MAX_TERMS = 30


class Term(NamedTuple):
    """A row of the table. `values` has an entry for each class: a factor's logarithm, or a term of a sum."""

    label: Content
    values: Floats
    render_cell: Callable[[int], Content]


def render_bayes_rule(
    model: Classifier, conditionals: dict[str, Conditional] | None, row: ExampleRow, posteriors: Floats
) -> Markup:
    """`conditionals` are the factors of naive Bayes, or None for a model with one joint density."""
    log_likelihoods = model.log_likelihood(row.point)[0]
    log_products = log_likelihoods + compute_log(model.priors)
    log_evidence = float(np.logaddexp.reduce(log_products))
    total = int(model.counts.sum())
    terms = [Term(render_term("prior", tr("Prior")), model.priors, lambda k: render_fraction(model.counts[k], total))]
    if conditionals is None:
        terms.append(_create_log_term(render_term("density", tr("× Density")), log_likelihoods))
    else:
        factors = [_create_factor(field, conditionals[field.feature], len(posteriors)) for field in row.fields]
        terms += _merge_weakest(factors, "×", _create_log_term)
    terms.append(_create_log_term(tr("= Product"), log_products))

    if np.isneginf(log_evidence):
        explanation = tr("Every product is 0, so Bayes’ rule gives 0/0. The model falls back on the priors.")
    else:
        explanation = tr(
            "Each posterior is its class’s product divided by the sum of all the products, p(x) = {sum}.",
            sum=_format_product(log_evidence),
        )
    notes = [explanation]
    if any(field.is_missing for field in row.fields):
        notes.append(tr("Missing features are marginalised out, so only the others count."))
    return _render_terms(terms, model.classes.tolist(), posteriors, np.isneginf(log_products).tolist(), notes)


def render_logistic_terms(model: LogisticModel, classes: list[str], row: ExampleRow, posteriors: Floats) -> Markup:
    w, b = model.class_w, model.class_b
    if len(classes) == 2:
        w, b = w[:1], b[:1]
        explanation = tr("The posterior of {name} is σ(z) = 1 / (1 + e⁻ᶻ), where z = w·x + b.", name=classes[0])
    else:
        explanation = tr(
            "Each class has its own z = w·x + b. Its posterior is eᶻ divided by the sum of eᶻ over all classes."
        )
    blocks = np.split(w, np.cumsum([len(field.encoded) for field in row.fields])[:-1], axis=1)
    products = [_create_weight_term(field, block) for field, block in zip(row.fields, blocks, strict=True)]
    terms = [
        _create_sum_term(render_term("bias", tr("Bias b")), b),
        *_merge_weakest(products, "+", _create_sum_term),
        _create_sum_term("= z", w @ row.point + b),
    ]
    shown_classes = classes[: len(b)]
    return _render_terms(terms, shown_classes, posteriors[: len(b)], [False] * len(b), [explanation])


def _create_factor(field: RowField, conditional: Conditional, class_count: int) -> Term:
    if field.is_missing or not field.text:
        return Term(tr("{feature} is missing", feature=field.column), np.zeros(class_count), lambda _: "–")
    if isinstance(conditional, GaussianConditional):
        if conditional.is_ignored:
            return Term(tr("{feature} is constant", feature=field.column), np.zeros(class_count), lambda _: "–")
        return _create_log_term(f"× p({_format_field(field)} | C)", conditional.compute_log_densities(field.encoded[0]))
    j = int(field.encoded.argmax() if field.categories else field.encoded[0])
    return Term(
        f"× P({_format_field(field)} | C)",
        compute_log(conditional.probabilities[:, j]),
        lambda k: render_fraction(conditional.numerators[k, j], conditional.denominators[k, j]),
    )


def _create_weight_term(field: RowField, weights: Floats) -> Term:
    """`weights` has a row for each z, and a column for each entry of `field.encoded`."""
    values = weights @ field.encoded
    if field.categories:
        return _create_sum_term(f"+ w({_format_field(field)})", values)

    def render_cell(k: int) -> Markup:
        product = f"{format_number(weights[k, 0], 4)} × {_format_value(field)}"
        return render_html(t"<small>{product} =</small> {format_number(values[k], 4)}")

    return Term(f"+ w × {field.feature}", values, render_cell)


def _create_log_term(label: Content, log_values: Floats) -> Term:
    return Term(label, log_values, lambda k: _format_product(log_values[k]))


def _create_sum_term(label: Content, values: Floats) -> Term:
    return Term(label, values, lambda k: format_number(values[k], 4))


def _merge_weakest(terms: list[Term], operator: str, create_term: Callable[[str, Floats], Term]) -> list[Term]:
    """Keep the MAX_TERMS terms that differ most between the classes, and merge the others into one."""
    if len(terms) <= MAX_TERMS + 1:
        return terms
    values = np.array([term.values for term in terms])
    finite = np.nan_to_num(values, neginf=-1e300)
    strengths = np.ptp(finite, axis=1) if values.shape[1] > 1 else abs(finite[:, 0])
    kept, merged = np.split(np.argsort(-strengths, kind="stable"), [MAX_TERMS])
    label = tr("the {count} features that matter least", count=len(merged))
    return [*(terms[index] for index in sorted(kept)), create_term(f"{operator} {label}", values[merged].sum(axis=0))]


def _render_terms(
    terms: list[Term], classes: list[str], posteriors: Floats, is_ruled_out: list[bool], notes: list[str]
) -> Markup:
    def format_posterior(k: int) -> str:
        is_exact = is_ruled_out[k] or sum(is_ruled_out) == len(classes) - 1 > 0
        return f"{posteriors[k]:g}" if is_exact and not all(is_ruled_out) else format_probability(posteriors[k])

    shown = sorted(np.argsort(-posteriors, kind="stable")[:MAX_CLASSES].tolist())
    if len(shown) < len(classes):
        notes = [*notes, tr("Only the {count} most probable classes are shown.", count=MAX_CLASSES)]
    rows = [[term.label, *map(term.render_cell, shown)] for term in terms]
    rows.append([render_term("posterior", tr("Posterior")), *map(format_posterior, shown)])
    header = [tr("Class C"), *(classes[k] for k in shown)]
    table = render_value_table(tr("The calculation of the posterior"), header, rows, "gm-calculation")
    return table + render_paragraph(" ".join(notes), "gm-secondary-text")


def _format_field(field: RowField) -> str:
    return f"{field.feature} = {_format_value(field) or '?'}"


def _format_value(field: RowField) -> str:
    if field.categories:
        return field.text
    return field.text.replace("-", "−") if field.feature == field.column else format_number(field.encoded[0], 4)


def _format_product(log_value: float) -> str:
    return "0" if np.isneginf(log_value) else format_from_log(log_value)
