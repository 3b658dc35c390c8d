"""The first four steps of the derivation, each in symbols and then with the board's values substituted."""

from genmodel.data.formatting import format_from_log, format_number
from genmodel.data.rounding import DisplayModel, format_sum, round_scalar
from genmodel.i18n import tr
from genmodel.models.log_odds import LogOdds
from genmodel.numerics.arrays import Floats
from genmodel.scenes.common import panels
from genmodel.templates import Markup, render_html
from genmodel.ui.markup import render_formula, render_paragraph


def render_step(step_id: str, display: DisplayModel, log_odds: LogOdds, x: Floats, z: float) -> Markup:
    """Return the HTML of step `step_id`. `x` is the probe point, and `z` is the log-odds there."""
    if step_id == "4":
        return render_paragraph(
            tr("The vector that multiplies x is the weight vector w. The remaining terms are the bias b.")
        ) + panels.render_shared_derivation(display, log_odds)
    if step_id == "1":
        step = _render_odds_step(display, x, z)
    elif step_id == "2":
        step = _render_substitution_step(display, x)
    else:
        step = _render_cancellation_step(display, x)
    return step + _render_parameter_values(display, x)


def _render_odds_step(display: DisplayModel, x: Floats, z: float) -> Markup:
    densities, priors = (
        map(format_from_log, display.model.log_likelihood(x)[0]),
        map(format_number, display.model.priors),
    )
    products = (f"{density} × {prior}" for density, prior in zip(densities, priors, strict=True))
    return render_paragraph(
        tr(
            "The log-odds z is the log of the ratio of the two posteriors. By Bayes’ rule, that is the ratio "
            "of density times prior."
        )
    ) + render_formula(
        r"z = \ln \frac{p(x|C_1) P(C_1)}{p(x|C_2) P(C_2)} & = \ln \frac{@}{@} & \approx @", *products, format_number(z)
    )


def _render_substitution_step(display: DisplayModel, x: Floats) -> Markup:
    first, second = (
        round_scalar(d / 2) for d in display.model.sigmas[0].compute_squared_distance(x - display.model.means)
    )
    return (
        render_paragraph(
            tr("Substitute two Gaussian densities with a shared Σ. Their normalising constants are equal, and cancel.")
        )
        + render_formula(
            r"z = -\tfrac{1}{2}(x-\mu_1)^T\Sigma^{-1}(x-\mu_1)"
            r" & {} + \tfrac{1}{2}(x-\mu_2)^T\Sigma^{-1}(x-\mu_2) + \ln\frac{P(C_1)}{P(C_2)}"
        )
        + render_formula(
            r"= @ @ @ & = @", *format_sum([-first, second, panels.compute_log_prior_odds(display.model)], 3)
        )
    )


def _render_cancellation_step(display: DisplayModel, x: Floats) -> Markup:
    sigma, means = display.model.sigmas[0], display.model.means
    quadratic = format_number(round_scalar(float(sigma.compute_squared_distance(x)) / 2))
    linear, constant = sigma.solve(means) @ x, sigma.compute_squared_distance(means) / 2
    terms = [linear[0], -constant[0], -linear[1], constant[1], panels.compute_log_prior_odds(display.model)]
    # The leading 0 takes the place of the first term, which alone has no + sign.
    _, *texts = format_sum([0, *map(round_scalar, terms)], 3)
    return (
        render_paragraph(tr("Multiply out. The two terms that are quadratic in x cancel."))
        + render_formula(
            r"z = -\cancel{\tfrac{1}{2}x^T\Sigma^{-1}x} + \mu_1^T\Sigma^{-1}x - \tfrac{1}{2}\mu_1^T\Sigma^{-1}\mu_1"
            r" & {} + \cancel{\tfrac{1}{2}x^T\Sigma^{-1}x} - \mu_2^T\Sigma^{-1}x + \tfrac{1}{2}\mu_2^T\Sigma^{-1}\mu_2"
            r" & {} + \ln [P(C_1) / P(C_2)]"
        )
        + render_formula(
            r"= -\cancel{@} @ @ & {} + \cancel{@} @ @ & @ & = @",
            *(quadratic, *texts[:2], quadratic, *texts[2:]),
        )
    )


def _render_parameter_values(display: DisplayModel, x: Floats) -> Markup:
    positions = render_formula(r"x = @ \; & \mu_1 = @ \; & \mu_2 = @", display.round_position(x), *display.means)
    covariance_and_priors = render_formula(r"\Sigma = @ \; & P(C) = @", display.covariances[0], display.model.priors)
    return render_html(t'<div class="gm-given">{positions}{covariance_and_priors}</div>')
