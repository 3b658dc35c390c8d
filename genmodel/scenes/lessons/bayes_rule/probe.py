"""Bayes' rule at a draggable probe point: the prior times the density, normalised to the posterior."""

import numpy as np
from msgspec import Struct

from genmodel.data.formatting import format_number
from genmodel.data.presets import DEFAULT_VIEW, create_two_class_dataset, generate_blob
from genmodel.data.rounding import DisplayModel
from genmodel.document.conversion import create_document
from genmodel.document.schema import Pair
from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import ControlStates, Frame, Handle, LegendEntry, convert_to_point
from genmodel.geometry import compute_contour_radius
from genmodel.i18n import tr, translatable
from genmodel.scenes.board_scene import BoardScene
from genmodel.scenes.common import panels, status
from genmodel.scenes.common.bayes_rule import BayesRuleTerms, render_bayes_table, render_posterior_formula
from genmodel.scenes.lessons.spoiler import render_spoiler
from genmodel.templates import render_html
from genmodel.ui import model_controls
from genmodel.ui.markup import render_paragraph

SIGMOID_EXPLANATION = translatable(
    "The same posterior, in the form that lesson 7 derives. The sigmoid σ turns a score into a "
    "probability. The weight vector w sets the boundary’s direction, and the bias b its position."
)


class Settings(Struct):
    probe: Pair | None = None
    prior: model_controls.Prior = None


def build_frame(board: BoardState, settings: Settings) -> Frame:
    model, view = board.fit_gaussian(t=1, priors=model_controls.expand_priors(settings.prior)), board.view
    probe = np.array(settings.probe or [0.58, 0.42] @ model.means)
    terms = BayesRuleTerms.evaluate(model, probe)
    posteriors, nearest_distance = terms.posteriors, float(terms.distances.min())
    is_overconfident = bool(nearest_distance > compute_contour_radius(0.999) and posteriors.max() > 0.95)
    warning = tr(
        "The point x is {distance} standard deviations from the nearest class, and the model is still "
        "sure. It only compares two tiny densities.",
        distance=format_number(nearest_distance, 2),
    )
    z, origin_z = model.log_odds_around(view.centre), DisplayModel.from_model(model).round_log_odds(model.log_odds)
    return Frame(
        under=[marks.create_shading(z, view)],
        over=[
            *marks.create_class_contours(model),
            marks.create_boundary(z, view),
            Handle(convert_to_point(probe), "green", "diamond", "x", setting="probe"),
        ],
        legend=[*marks.create_class_legend(board), LegendEntry(tr("decision boundary"), "ink")],
        panels={
            "prior": render_html(format_number(model.priors[0], 2)),
            "numbers": render_bayes_table(terms)
            + render_posterior_formula(terms)
            + render_spoiler(render_paragraph(tr(SIGMOID_EXPLANATION)) + panels.render_log_odds(origin_z))
            + (render_paragraph(warning, "gm-alert") if is_overconfident else ""),
        },
        status=tr("The posterior is each product divided by their sum, p(x). Each ellipse is a density contour."),
        notes=status.describe_regularisation(model),
        cue=marks.create_drag_cue(probe),
        controls=ControlStates(
            implied_values={"prior": float(model.priors[0])},
            buttons={} if settings.prior is None else {"empirical-prior": {"prior": None}},
        ),
        facts=panels.serialize_log_odds(origin_z)
        | {"probe": convert_to_point(probe), "posteriors": posteriors.tolist(), "overconfident": is_overconfident},
    )


SCENE = BoardScene(
    "bayes-rule/probe",
    build_frame,
    Settings,
    create_points=lambda: create_document(
        create_two_class_dataset(
            generate_blob(1, 60, (-1.2, 0.4), (1.0, 0.8), 60), generate_blob(2, 60, (1.2, -0.4), (1.0, 0.8), 60)
        ),
        home=DEFAULT_VIEW,
    ),
    render_controls=model_controls.render_prior_controls,
)
