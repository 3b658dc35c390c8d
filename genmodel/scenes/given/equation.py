"""The discriminant functions and the equations of the decision boundaries, in the textbook's form."""

import math

import numpy as np

from genmodel.boundary.adjacency import ClassPair, find_class_pairs
from genmodel.data.formatting import format_list, format_number
from genmodel.data.rounding import DisplayModel, round_scalar
from genmodel.i18n import tr
from genmodel.models.gaussian import GaussianModel
from genmodel.models.given import gaussian_model
from genmodel.models.log_odds import LogOdds
from genmodel.templates import Content, Markup, render_html
from genmodel.ui.glossary import render_term
from genmodel.ui.markup import format_signed_term, render_class_name, render_formula, render_heading, render_paragraph


def render_binary_boundary(model: GaussianModel, has_boundary: bool) -> Markup:
    body = _render_boundary_equation(model) if has_boundary else render_paragraph(_describe_dominance(model, 0, 1))
    return render_html(
        t'{render_heading(tr("The minimum-error decision boundary"))}<div data-testid="equation">{body}</div>'
    )


def render_discriminants(model: GaussianModel) -> Markup:
    """Render each gₖ(x) = ln p(x|Cₖ) + ln P(Cₖ) as a polynomial, with no term left out."""
    display = DisplayModel.from_model(model)
    html = render_heading(render_term("discriminant", tr("Discriminant functions")))
    html += render_formula(r"g_k(x) = \ln p(x|C_k) + \ln P(C_k)")
    for k, (mean, sigma, inverse) in enumerate(zip(model.means, model.sigmas, display.inverses, strict=True)):
        prefix = f"g_{k + 1}(x) = "
        if prior := model.priors[k]:
            w = sigma.solve(mean)
            b = math.log(prior) - (w @ mean + sigma.log_determinant + len(mean) * math.log(math.tau)) / 2
            g = LogOdds(-inverse / 2, display.round_weights(w), round_scalar(b))
            formula = _render_polynomial(prefix, _list_terms(g))
        else:
            formula = render_formula(prefix + "@", "−∞")
        html += _render_entry("discriminant", render_class_name(k, model.classes[k]), formula)
    return html


def render_pairwise_boundaries(model: GaussianModel) -> Markup:
    """Render gᵢ(x) = gⱼ(x) for each pair of classes. Those whose decision regions meet come first."""
    pairs = find_class_pairs(model)
    html = render_heading(tr("Pairwise boundaries")) + render_formula("g_i(x) = g_j(x)")
    if not any(pair.is_adjacent for pair in pairs):
        html += render_paragraph(tr("There is no decision boundary: one class is predicted everywhere."))
    else:
        html += render_paragraph(tr("These are the minimum-error rule’s regions. They can meet outside the view."))
    for pair in sorted(pairs, key=lambda pair: not pair.is_adjacent):
        indices = [pair.first, pair.second]
        names = render_html(render_class_name(k, model.classes[k]) for k in indices)
        if not pair.has_boundary:
            html += _render_entry("pair", names, render_paragraph(_describe_dominance(model, *indices)))
            continue
        priors = model.priors[indices]
        pair_model = gaussian_model(model.means[indices], model.covariances[indices], priors / priors.sum())
        title = t"{names}<small>{_describe_adjacency(pair, model)}</small>"
        html += _render_entry("pair", title, _render_boundary_equation(pair_model), is_muted=not pair.is_adjacent)
    return html


def _render_entry(test_id: str, title: Content, body: Markup, is_muted: bool = False) -> Markup:
    css_class = "gm-equation gm-is-muted" if is_muted else "gm-equation"
    return render_html(t'<div class="{css_class}" data-testid="{test_id}"><p>{title}</p>{body}</div>')


def _describe_adjacency(pair: ClassPair, model: GaussianModel) -> str:
    if not pair.is_adjacent:
        return tr("Their regions do not meet.")
    if not pair.thresholds:
        return tr("Their regions meet.")
    positions = DisplayModel.from_model(model).round_position(np.array(pair.thresholds))
    return tr("Their regions meet at x = {positions}.", positions=format_list([format_number(x, 4) for x in positions]))


def _describe_dominance(model: GaussianModel, i: int, j: int) -> str:
    """Say which of two classes with no boundary between them is the more probable."""
    first, second = model.priors[[i, j]] * np.exp([-model.sigmas[k].log_determinant / 2 for k in (i, j)])
    if math.isclose(first, second):
        return tr("There is no decision boundary: the two classes are equally probable everywhere.")
    name = model.classes[i if first > second else j]
    return tr("There is no decision boundary: {name} is the more probable everywhere.", name=name)


def _render_boundary_equation(model: GaussianModel) -> Markup:
    """Render z = 0 for two classes, solved for a coordinate that appears only linearly."""
    terms = _list_terms(DisplayModel.from_model(model).round_log_odds(model.log_odds))
    for variable in ("x_2", "x_1", "x"):
        if terms.get(variable) and not terms[f"{variable}^2"] and not terms.get("x_1 x_2"):
            slope = terms.pop(variable)
            return _render_polynomial(f"{variable} = ", {term: -terms[term] / slope for term in reversed(terms)})
    return _render_polynomial("", terms, " = 0")


def _list_terms(z: LogOdds) -> dict[str, float]:
    """Map the LaTeX of each monomial to its coefficient, from the highest degree down."""
    if len(z.w) == 1:
        return {"x^2": z.A.item(), "x": z.w.item(), "": z.b}
    ((xx, xy), (_, yy)), (x, y) = z.A.tolist(), z.w.tolist()
    return {"x_1^2": xx, "x_1 x_2": 2 * xy, "x_2^2": yy, "x_1": x, "x_2": y, "": z.b}


def _render_polynomial(prefix: str, terms: dict[str, float], suffix: str = "") -> Markup:
    nonzero_terms = {monomial: value for monomial, value in terms.items() if value} or {"": 0}
    first, *others = nonzero_terms.values()
    latex = prefix + " & ".join(f"@ {monomial}" for monomial in nonzero_terms) + suffix
    return render_formula(latex, format_number(first, 4), *(format_signed_term(value, 4) for value in others))
