"""HTML panels that show a model's parameters, and the derivation of w and b."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any, Literal

import numpy as np

from genmodel.boundary.multiclass import compute_class_scores
from genmodel.data.formatting import format_decimal, format_number, format_vector
from genmodel.data.rounding import DisplayModel, format_sum, round_scalar, round_sum
from genmodel.i18n import get_language, tr
from genmodel.models.gaussian import GaussianModel
from genmodel.models.log_odds import LogOdds
from genmodel.numerics.arrays import Floats
from genmodel.templates import Markup, render_html
from genmodel.ui.glossary import TermId, render_term
from genmodel.ui.highlight import render_linked
from genmodel.ui.markup import (
    render_class_header,
    render_class_name,
    render_formula,
    render_heading,
    render_paragraph,
    render_table,
)

SOFTMAX_LATEX = r"P(C_k|x) = \frac{e^{a_k}}{e^{a_1} + e^{a_2} + \cdots}"


def get_model_name(shared: bool, diagonal: bool) -> str:
    if diagonal:
        return tr("Gaussian naive Bayes, with shared variances") if shared else tr("Gaussian naive Bayes")
    return tr("Linear discriminant analysis (LDA)") if shared else tr("Quadratic discriminant analysis (QDA)")


def render_model_heading(shared: bool, diagonal: bool) -> Markup:
    term_id: TermId = "lda" if shared else "qda"
    name = get_model_name(shared, diagonal)
    return render_heading(_render_cached_term(get_language(), "naive-bayes" if diagonal else term_id, name))


@cache
def _render_cached_term(_language: str, term_id: TermId, label: str) -> Markup:
    """Cache a term that every quick frame shows. `_language` is only part of the cache key."""
    return render_term(term_id, label)


def render_log_odds(z: LogOdds | None, linear: bool = True) -> Markup:
    """Return the posterior formula with w and b. Its height is constant, so updates cause no layout shift."""
    posterior = _render_posterior_formula(get_language(), linear)
    w, b = ("–", "–") if z is None else (format_vector(z.w.tolist()), format_number(z.b, 4))
    readouts = _render_readout("weights", "w", w), _render_readout("bias", "b", b)
    return render_html(t'{posterior}<div class="gm-results-line">{readouts}</div>')


@cache
def _render_posterior_formula(_language: str, linear: bool) -> Markup:
    parts = (
        render_formula(r"P(C_1|x) ="),
        render_term("sigmoid", t"<var>σ</var>"),
        render_formula(r"(w \cdot x + b)" if linear else r"(x^T A x + w \cdot x + b)"),
    )
    return render_html(t'<div class="gm-posterior">{parts}</div>')


def _render_readout(term_id: Literal["weights", "bias"], symbol: str, value: str) -> Markup:
    term = _render_cached_term(get_language(), term_id, symbol)
    linked_value = render_linked(term_id, t'<b data-testid="readout-{symbol}">{value}</b>')
    return render_html(t'<p class="gm-result"><var>{term}</var> = {linked_value}</p>')


def serialize_log_odds(z: LogOdds) -> dict[str, Any]:
    return {"A": z.A.tolist(), "w": z.w.tolist(), "b": z.b}


def render_parameters(display: DisplayModel) -> Markup:
    model = display.model
    priors = (
        render_html(t"{format_number(prior)} <small>({count:,})</small>")
        for prior, count in zip(model.priors, model.counts, strict=True)
    )
    prior_label, mean_label = _render_parameter_labels()
    rows = [(prior_label, *priors), (mean_label, *_render_means(display, (0, 1)))]
    first, second = display.covariances
    covariances = (
        render_formula(r"\Sigma = @", first)
        if model.shared
        else render_formula(r"\Sigma_1 = @ \; & \Sigma_2 = @", first, second)
    )
    return render_table(render_class_header(model.classes.tolist()), rows, "gm-equal-columns") + _label_covariances(
        covariances
    )


def _render_parameter_labels() -> tuple[Markup, Markup]:
    return render_term("prior", tr("Prior")), render_term("mean", tr("Mean μ"))


def _render_means(display: DisplayModel, class_indices: Sequence[int]) -> list[Markup]:
    return [
        render_linked("mean", format_vector(mean), k, is_focusable=True)
        for k, mean in zip(class_indices, display.means.tolist(), strict=False)
    ]


def _label_covariances(formula: Markup) -> Markup:
    return render_html(t'<div class="gm-covariances">{render_term("covariance", tr("Covariance"))}{formula}</div>')


def render_derivation(display: DisplayModel, z: LogOdds) -> Markup:
    steps = render_shared_derivation(display, z) if display.model.shared else _render_separate_derivation(display, z)
    if display.model.sigmas[0].rank < len(z.w):
        steps += render_paragraph(
            tr("Σ is singular, so Σ⁻¹ leaves out each direction in which the points have zero variance.")
        )
    return render_heading(tr("Where w and b come from")) + steps


def compute_log_prior_odds(model: GaussianModel) -> float:
    return round_scalar(math.log(model.priors[0] / model.priors[1]))


def render_shared_derivation(display: DisplayModel, z: LogOdds) -> Markup:
    """A product of rounded factors is followed by ≈. A sum is exact, as displayed."""
    (mu1, mu2), (prior1, prior2) = display.means, display.model.priors.tolist()
    log_prior_odds = compute_log_prior_odds(display.model)
    return _render_step(
        render_formula(r"w = \Sigma^{-1}(\mu_1 - \mu_2)"),
        render_formula(r"= @ @ & \approx @", display.inverses[0], display.round_position(mu1 - mu2), z.w),
    ) + _render_step(
        render_formula(r"b = -\tfrac{1}{2} w \cdot (\mu_1 + \mu_2) + \ln \frac{P(C_1)}{P(C_2)}"),
        render_formula(
            r"= -\tfrac{1}{2} @ \cdot @ & {} + \ln \frac{@}{@}",
            z.w,
            display.round_position(mu1 + mu2),
            *map(format_number, (prior1, prior2)),
        ),
        render_formula(r"\approx @ @ & = @", *format_sum([round_scalar(z.b - log_prior_odds), log_prior_odds])),
    )


def _render_separate_derivation(display: DisplayModel, z: LogOdds) -> Markup:
    model = display.model
    (mu1, mu2), (sigma1, sigma2) = display.means, model.sigmas
    w1, w2 = display.round_weights(sigma1.solve(mu1)), display.round_weights(sigma2.solve(mu2))
    log_determinant_ratio = sigma1.log_determinant - sigma2.log_determinant
    bias_terms = -(w1 @ mu1) / 2, w2 @ mu2 / 2, -log_determinant_ratio / 2, compute_log_prior_odds(model)
    return (
        _render_step(render_formula(r"A = \tfrac{1}{2}\Sigma_2^{-1} - \tfrac{1}{2}\Sigma_1^{-1} & = @", z.A))
        + _render_step(
            render_formula(r"w = \Sigma_1^{-1}\mu_1 - \Sigma_2^{-1}\mu_2"),
            _render_vector_difference(w1, w2),
        )
        + _render_step(
            render_formula(
                r"b = -\tfrac{1}{2}\mu_1^T\Sigma_1^{-1}\mu_1 + \tfrac{1}{2}\mu_2^T\Sigma_2^{-1}\mu_2"
                r" & {} - \tfrac{1}{2}\ln\frac{|\Sigma_1|}{|\Sigma_2|} + \ln\frac{P(C_1)}{P(C_2)}"
            ),
            render_formula(r"= @ @ & @ @ & = @", *format_sum(list(map(round_scalar, bias_terms)))),
        )
    )


def _render_vector_difference(first: Floats, second: Floats) -> Markup:
    """Render "= first − second = result", rounded so that each row is exact as displayed."""
    rows = []
    for minuend, subtrahend in zip(first.tolist(), second.tolist(), strict=True):
        (rounded_minuend, negated_subtrahend), difference = round_sum([minuend, -subtrahend], digits=3)
        rows.append((rounded_minuend, -negated_subtrahend, difference))
    vector = r"\begin{matrix}" + r" \\ ".join("@" * len(rows)) + r"\end{matrix}"
    entries = (format_decimal(entry) for column in zip(*rows, strict=True) for entry in column)
    return render_formula(f"= {vector} - {vector} & = {vector}", *entries)


def _render_step(*lines: str) -> Markup:
    """Wrap one step of a derivation: the symbolic formula, then the same formula with values substituted."""
    return render_html(t'<div class="gm-step">{lines}</div>')


def render_softmax(shared: bool) -> Markup:
    """Return the softmax formulas, at the same height as `render_log_odds`."""
    score_latex = r"a_k = w_k \cdot x + b_k" if shared else r"a_k = x^T A_k x + w_k \cdot x + b_k"
    return render_html(t'<div class="gm-softmax">{render_formula(SOFTMAX_LATEX)}{render_formula(score_latex)}</div>')


def _render_class_names(model: GaussianModel, class_indices: Sequence[int]) -> list[str]:
    return [render_class_name(k, name) for k, name in zip(class_indices, model.classes.tolist(), strict=False)]


def render_class_weights(display: DisplayModel, class_indices: Sequence[int]) -> Markup:
    """Return a table of each class's wₖ and bₖ, for more than two classes."""
    scores = compute_class_scores(display.model, np.zeros(display.model.means.shape[1]))
    rows = [
        (name, format_vector(display.round_weights(score.w).tolist()), format_number(round_scalar(score.b), 4))
        for name, score in zip(_render_class_names(display.model, class_indices), scores, strict=True)
    ]
    return render_table(["", "wₖ", "bₖ"], rows, "gm-classes gm-class-weights")


def render_multiclass_parameters(display: DisplayModel, class_indices: Sequence[int]) -> Markup:
    """Return the fitted parameters and the formulas of wₖ and bₖ, for more than two classes."""
    model = display.model
    names = _render_class_names(model, class_indices)
    rows = zip(names, map(format_number, model.priors.tolist()), _render_means(display, class_indices), strict=True)
    html = render_table(["", *_render_parameter_labels()], rows, "gm-classes")
    html += render_heading(tr("Where w and b come from"))
    if model.shared:
        html += render_formula(r"w_k = \Sigma^{-1}\mu_k, \quad & b_k = -\tfrac{1}{2} w_k \cdot \mu_k + \ln P(C_k)")
        return html + _label_covariances(render_formula(r"\Sigma = @", display.covariances[0]))
    html += render_formula(
        r"A_k = -\tfrac{1}{2}\Sigma_k^{-1}, \quad & w_k = \Sigma_k^{-1}\mu_k, \quad"
        r" & b_k = -\tfrac{1}{2} w_k \cdot \mu_k - \tfrac{1}{2}\ln|\Sigma_k| + \ln P(C_k)"
    )
    covariances_latex = " & ".join(rf"\Sigma_{k + 1} = @ \;" for k in class_indices[: len(names)])
    return html + _label_covariances(render_formula(covariances_latex, *display.covariances))
