"""Bayes' rule evaluated at one point, and its table. Values stay in logs, so a distant point does not underflow."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import batched

import numpy as np

from genmodel.data.formatting import format_from_log, format_number, format_probability
from genmodel.data.rounding import format_sum, round_scalar
from genmodel.i18n import tr
from genmodel.models.gaussian import GaussianModel
from genmodel.numerics.arrays import Floats
from genmodel.scenes.common.panels import compute_log_prior_odds
from genmodel.templates import Markup, render_html
from genmodel.ui.glossary import render_term
from genmodel.ui.markup import SUBSCRIPTS, render_bar, render_class_name, render_formula, render_table
from genmodel.ui.styles import COLOURS

MAX_CLASSES_PER_TABLE = 3


@dataclass(frozen=True, eq=False)
class BayesRuleTerms:
    """The terms of Bayes' rule at one point x. Each array has shape (K,)."""

    model: GaussianModel
    distances: Floats  # the Mahalanobis distance from each mean
    log_densities: Floats  # ln p(x|Cₖ)
    scores: Floats  # `log_products` up to a shared constant; their differences stay precise far from the means
    posteriors: Floats

    @staticmethod
    def evaluate(model: GaussianModel, x: Floats) -> BayesRuleTerms:
        offsets = (x - model.means) - model.remainders
        distances = [math.hypot(*sigma.whiten(offset)) for sigma, offset in zip(model.sigmas, offsets, strict=True)]
        return BayesRuleTerms(
            model,
            np.array(distances),
            model.log_likelihood(x)[0],
            model.compute_scores(x)[0],
            model.predict_proba(x)[0],
        )

    @property
    def log_products(self) -> Floats:
        """ln [p(x|Cₖ)P(Cₖ)]."""
        log_products: Floats = self.log_densities + np.log(self.model.priors)
        return log_products

    @property
    def log_evidence(self) -> float:
        """ln p(x)."""
        return float(np.logaddexp.reduce(self.log_products))

    @property
    def log_odds(self) -> float:
        """z, for two classes."""
        return float(self.scores[0] - self.scores[1])


def render_bayes_table(terms: BayesRuleTerms, class_indices: Sequence[int] = (0, 1)) -> Markup:
    """Return a column for each class, in as many tables as fit the panel. `class_indices` are the board's indices."""
    model = terms.model
    log_peak = float(model.log_likelihood(model.means).max())  # the density that fills a bar
    labels = [
        render_term("mahalanobis", tr("Mahalanobis distance")),
        render_term("density", tr("Density")),
        render_term("prior", tr("× Prior")),
        tr("= Product"),
        render_term("posterior", tr("Posterior")),
    ]

    def render_column(i: int) -> list[str]:
        k, log_density, log_product = class_indices[i], terms.log_densities[i], terms.log_products[i]
        return [
            render_class_name(k, model.classes[i], f"C{SUBSCRIPTS[k]}"),
            format_number(round_scalar(terms.distances[i])),
            render_bar(math.exp(log_density - log_peak), COLOURS[k], format_from_log(log_density)),
            render_bar(model.priors[i], COLOURS[k], format_number(model.priors[i])),
            render_bar(math.exp(log_product - log_peak), COLOURS[k], format_from_log(log_product)),
            render_bar(terms.posteriors[i], COLOURS[k], format_probability(terms.posteriors[i])),
        ]

    class_count = len(model.classes)
    table_count = math.ceil(class_count / MAX_CLASSES_PER_TABLE)
    tables = []
    for indices in batched(range(class_count), math.ceil(class_count / table_count), strict=False):
        header, *rows = zip(["", *labels], *map(render_column, indices), strict=True)
        tables.append(render_table(header, rows, "gm-equal-columns gm-bayes-table"))
    return render_html(tables)


def render_posterior_formula(terms: BayesRuleTerms, index: int = 0, k: int = 0) -> Markup:
    """Return Bayes' rule with its numbers for the model's class at `index`, which is the board's class `k`."""
    return render_formula(
        rf"P(C_{k + 1}|x) = \frac{{p(x|C_{k + 1}) P(C_{k + 1})}}{{p(x)}} & = \frac{{@}}{{@}}",
        format_from_log(terms.log_products[index]),
        format_from_log(terms.log_evidence),
    )


def render_log_odds_formula(terms: BayesRuleTerms) -> Markup:
    """Return z as the log-likelihood ratio plus the log prior odds, for two classes."""
    log_prior_odds = compute_log_prior_odds(terms.model)
    return render_formula(
        r"z = \ln \frac{p(x|C_1)}{p(x|C_2)} + \ln \frac{P(C_1)}{P(C_2)} & = @ @ & = @",
        *format_sum([round_scalar(terms.log_odds - log_prior_odds), log_prior_odds], digits=3),
    )
