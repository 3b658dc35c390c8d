"""The playground's pinned probe: its handle, its buttons, and Bayes' rule worked at its position."""

import math

import numpy as np

from genmodel.data.formatting import format_number
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame, Handle, Line, Mark, pack_points
from genmodel.i18n import tr
from genmodel.models.gaussian import GaussianModel
from genmodel.scenes.common.bayes_rule import (
    BayesRuleTerms,
    render_bayes_table,
    render_log_odds_formula,
    render_posterior_formula,
)
from genmodel.scenes.common.densities import PLOT_TOP
from genmodel.scenes.playground.settings import Settings, get_log_odds_threshold
from genmodel.templates import Markup
from genmodel.ui.glossary import render_term
from genmodel.ui.markup import render_paragraph

DEFAULT_VIEW_FRACTIONS = (0.48, 0.55)  # the position of a new probe
UNIVARIATE_HANDLE_HEIGHT = 0.5
MAX_DISTANCE = 1e150  # in standard deviations; the square of a larger distance can overflow


def is_probe_allowed(board: BoardState) -> bool:
    """Return False in an activity that hides the probe's panel, or hides w and b, which three values of z reveal."""
    activity = board.document.activity
    return not (activity and activity.regions.keys() & {"result", "numbers"})


def create_probe_marks(board: BoardState, settings: Settings) -> list[Mark]:
    if settings.probe is None or not is_probe_allowed(board):
        return []
    if board.document.n_features == 2:
        return [Handle(settings.probe, "ink", "diamond", "x", setting="probe")]
    x = settings.probe[0]
    return [
        Line([pack_points([(x, 0), (x, PLOT_TOP)])], "muted", 1.5, "dotted"),
        Handle((x, UNIVARIATE_HANDLE_HEIGHT), "ink", "diamond", "x", setting="probe.0", along=True),
    ]


def add_probe(frame: Frame, board: BoardState, settings: Settings) -> None:
    """Add the handle, which every tab shows, and the controls of the probe's own tab."""
    frame.over += create_probe_marks(board, settings)
    if settings.panel != "probe" or not is_probe_allowed(board):
        return
    frame.controls.visible_groups.append("probe")
    if settings.probe is not None:
        frame.controls.buttons["remove-probe"] = {"probe": None}
    if not _is_in_view(board, settings):
        frame.controls.buttons["place-probe"] = {"probe": _compute_default_position(board)}


def _is_in_view(board: BoardState, settings: Settings) -> bool:
    if settings.probe is None:
        return False
    is_within_axis = abs(settings.probe - board.view.centre) <= board.view.half_size
    return bool(is_within_axis[: board.document.n_features].all())


def _compute_default_position(board: BoardState) -> list[float]:
    """Return a position near the view's centre, rounded to a multiple of between one and ten pixels."""
    position = np.array(board.view.interpolate_point(*DEFAULT_VIEW_FRACTIONS)).tolist()
    return [
        round(coordinate, -math.ceil(math.log10(pixel)))
        for coordinate, pixel in zip(position, board.pixel_size.tolist(), strict=True)
    ]


def build_probe_tab(frame: Frame, board: BoardState, settings: Settings, model: GaussianModel) -> Markup:
    """Return Bayes' rule at the probe as HTML, and add its values to `frame.facts`."""
    if not is_probe_allowed(board):
        return render_paragraph(tr("This activity hides w and b, so the probe is off."))
    if settings.probe is None:
        return render_paragraph(tr("Pin a point x on the board to see Bayes’ rule worked with its numbers."))
    x = np.array(settings.probe[: board.document.n_features])
    if any(
        abs(sigma.whiten(x - mu)).max(initial=0) > MAX_DISTANCE
        for sigma, mu in zip(model.sigmas, model.means, strict=True)
    ):
        return render_paragraph(tr("The probe is too far from the points for its densities to be computed."))

    terms = BayesRuleTerms.evaluate(model, x)
    facts = frame.facts["probe"] = {
        name: getattr(terms, name).tolist() for name in ("distances", "log_densities", "log_products", "posteriors")
    }
    most_probable = int(terms.scores.argmax())
    html = render_bayes_table(terms, board.present_classes)
    if len(board.classes) == 2:
        facts["z"] = terms.log_odds
        html += t'<p class="gm-text">{render_term("log-odds", tr("Log-odds"))}</p>'
        html += render_log_odds_formula(terms) + render_posterior_formula(terms)
    else:
        html += render_posterior_formula(terms, most_probable, board.present_classes[most_probable])
    messages = [
        tr("Each posterior is a class’s product divided by p(x), the sum of the products."),
        tr("The most probable class at x is {name}.", name=model.classes[most_probable]),
    ]
    if threshold := get_log_odds_threshold(board, settings):
        predicted = board.classes[int(terms.log_odds < threshold)]
        messages.append(
            tr("With the threshold at z = {z}, the prediction is {name}.", z=format_number(threshold), name=predicted)
        )
    if not _is_in_view(board, settings):
        messages.append(tr("The probe is outside the view."))
    return html + render_paragraph(" ".join(messages))
