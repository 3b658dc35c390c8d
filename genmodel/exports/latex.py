"""A Gaussian model's equations as LaTeX, with the digits that the board shows."""

import math
from collections.abc import Sequence

import numpy as np

from genmodel.boundary.multiclass import compute_class_scores
from genmodel.data.presets import DEFAULT_AXES
from genmodel.data.rounding import DisplayModel, round_matrix, round_scalar
from genmodel.exports.latex_text import format_latex_array, format_latex_number, format_latex_text, is_portable_latex
from genmodel.i18n import tr
from genmodel.models.gaussian import GaussianModel
from genmodel.models.log_odds import LogOdds

BIAS_DIGITS = 4
MAX_TERMS_PER_ROW = 3


def format_model_latex(
    model: GaussianModel, log_odds_threshold: float, features: Sequence[str], class_indices: Sequence[int]
) -> str:
    """Return an `align*` environment.

    `log_odds_threshold` is z on the decision boundary. `class_indices` has the board's index of each class of `model`.
    """
    display, subscripts = DisplayModel.from_model(model), [k + 1 for k in class_indices]
    names = {f"C_{k}": name for k, name in zip(subscripts, model.classes.tolist(), strict=True)}
    names |= {
        symbol: name
        for symbol, name in zip(_list_feature_symbols(len(features)), features, strict=True)
        if name not in DEFAULT_AXES
    }
    rows = _format_parameters(display, subscripts)
    if subscripts == [1, 2] and model.priors.all():
        rows += _format_binary_rule(display, log_odds_threshold)
    else:
        rows += _format_multiclass_rule(display, subscripts)
    body = " \\\\\n  ".join(rows)
    return "\n".join([r"\begin{align*}", *_format_names(names), f"  {body}", r"\end{align*}", ""])


def _list_feature_symbols(feature_count: int) -> list[str]:
    return ["x"] if feature_count == 1 else ["x_1", "x_2"]


def _format_names(names: dict[str, str]) -> list[str]:
    """Return a line for each symbol in `names`. A line that pdfLaTeX would reject is commented out."""
    lines = [rf"  {symbol} &\colon {format_latex_text(name)} \\" for symbol, name in names.items()]
    if all(map(is_portable_latex, lines)):
        return lines
    note = tr("To show the names below, remove their % and use XeLaTeX with a font that has their characters.")
    return [f"  % {note}", *(line if is_portable_latex(line) else f"  %{line}" for line in lines)]


def _format_parameters(display: DisplayModel, subscripts: list[int]) -> list[str]:
    model = display.model
    is_univariate = model.means.shape[1] == 1
    symbol = r"\sigma^2" if is_univariate else r"\Sigma"
    rows = []
    for k, prior, mean, covariance in zip(subscripts, model.priors, display.means, display.covariances, strict=True):
        row = rf"P(C_{k}) &= {format_latex_number(prior)}, \quad \mu_{k} = {format_latex_array(mean)}"
        rows.append(row if model.shared else rf"{row}, \quad {symbol}_{k} = {format_latex_array(covariance)}")
    if model.shared:
        rows.append(f"{symbol} &= {format_latex_array(display.covariances[0])}")
    return rows


def _format_score(model: GaussianModel, subscript: str = "") -> str:
    """Return the right side of z or aₖ, in symbols."""
    A, w, b = (symbol + subscript for symbol in "Awb")
    if model.means.shape[1] == 1:
        quadratic_term, linear_terms = f"{A} x^2", f"{w} x + {b}"
    else:
        quadratic_term, linear_terms = rf"x^\top {A} x", rf"{w}^\top x + {b}"
    return linear_terms if model.shared else f"{quadratic_term} + {linear_terms}"


def _format_coefficients(score: LogOdds, is_linear: bool, subscript: str = "") -> str:
    values = {} if is_linear else {"A": format_latex_array(score.A)}
    values["w"] = format_latex_array(score.w)
    values["b"] = r"-\infty" if score.b == -math.inf else format_latex_number(score.b, BIAS_DIGITS)
    row = r", \quad ".join(f"{symbol}{subscript} = {value}" for symbol, value in values.items())
    return row.replace("=", "&=", 1)


def _format_binary_rule(display: DisplayModel, log_odds_threshold: float) -> list[str]:
    model = display.model
    z = display.round_log_odds(model.log_odds)
    rows = [
        _format_coefficients(z, model.shared),
        rf"P(C_1 \mid x) &= \frac{{1}}{{1 + e^{{-z}}}}, \quad z = {_format_score(model)}",
    ]
    if not z.A.any() and not z.w.any():  # a constant z has no decision boundary
        return rows
    return rows + _format_boundary(z, round_scalar(log_odds_threshold))


def _format_boundary(z: LogOdds, log_odds_threshold: float) -> list[str]:
    """Return the rows of the equation z = `log_odds_threshold`, expanded as a polynomial."""
    symbols = _list_feature_symbols(len(z.w))
    coefficients = {f"{symbol}^2": z.A[i, i] for i, symbol in enumerate(symbols)}
    if len(symbols) == 2:
        coefficients["x_1 x_2"] = 2 * z.A[0, 1]
    coefficients |= dict(zip(symbols, z.w, strict=True))
    terms = [rf"{format_latex_number(value)}\,{monomial}" for monomial, value in coefficients.items() if value]
    if z.b:
        terms.append(format_latex_number(z.b, BIAS_DIGITS))
    first_row, second_row = (
        " + ".join(part).replace("+ -", "- ") for part in (terms[:MAX_TERMS_PER_ROW], terms[MAX_TERMS_PER_ROW:])
    )
    rows = [rf"z = {format_latex_number(log_odds_threshold, BIAS_DIGITS)} &\iff {first_row}"]
    if second_row:
        rows.append(rf"&\qquad\quad + {second_row}".replace("+ -", "- "))
    rows[-1] += f" = {format_latex_number(log_odds_threshold, BIAS_DIGITS)}"
    return rows


def _format_multiclass_rule(display: DisplayModel, subscripts: list[int]) -> list[str]:
    model = display.model
    scores = compute_class_scores(model, np.zeros(model.means.shape[1]))
    rows = []
    for k, score, prior in zip(subscripts, scores, model.priors, strict=True):
        b = round_scalar(score.b) if prior else -math.inf
        rounded_score = LogOdds(round_matrix(score.A), display.round_weights(score.w), b)
        rows.append(_format_coefficients(rounded_score, model.shared, f"_{k}"))
    return [
        *rows,
        rf"P(C_k \mid x) &= \frac{{e^{{a_k}}}}{{\sum_j e^{{a_j}}}}, \quad a_k = {_format_score(model, '_k')}",
        r"\hat{k}(x) &= \operatorname*{arg\,max}_k a_k",
    ]
