"""The playground's settings, and the model that they specify."""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from genmodel.data.limits import MAX_BOARD_CLASSES
from genmodel.engine.board_state import BoardState
from genmodel.errors import InputError
from genmodel.evaluation.fitting import DecisionRule
from genmodel.models.gaussian import GaussianModel
from genmodel.numerics.options import Priors
from genmodel.scenes.common.thresholds import ThresholdSettings
from genmodel.ui import model_controls

MIN_REMAINING_PRIOR = 0.01
type Coordinate = Annotated[float, Meta(ge=-1e100, le=1e100)]
type ClassPriors = Annotated[
    tuple[model_controls.Prior, ...], Meta(min_length=MAX_BOARD_CLASSES, max_length=MAX_BOARD_CLASSES)
]


class Settings(ThresholdSettings):
    covariance: model_controls.CovarianceType = "shared"
    form: Literal["full", "diagonal"] = "full"
    prior: model_controls.Prior = None  # P(C₁), with two classes
    priors: ClassPriors = (None,) * MAX_BOARD_CLASSES  # with more than two classes
    compare: bool = False
    shading: bool = True
    contours: bool = True
    boundary: bool = True
    means: bool = True
    arrow: bool = True
    mistakes: bool = True
    side_by_side: bool = False  # show shared Σ, separate Σ and naive Bayes together
    panel: Literal["fit", "decide", "along", "surfaces", "probe"] = "fit"
    probe: tuple[Coordinate, Coordinate] | None = None  # the point at which Bayes' rule is worked
    holdout: Annotated[float, Meta(ge=0, le=0.9)] | None = None  # the fraction of drawn points in the test set
    logistic: bool = False
    surface: Literal["densities", "posterior"] = "densities"


def fit_model(board: BoardState, settings: Settings, toggle_covariance: bool = False) -> GaussianModel:
    """Fit the model that `settings` specify. `toggle_covariance` swaps shared and separate Σ, for the comparison."""
    shared = (settings.covariance == "shared") != toggle_covariance
    return board.fit_gaussian(float(shared), settings.form == "diagonal", _resolve_priors(board, settings))


def fit_decision_rule(board: BoardState, settings: Settings) -> DecisionRule:
    threshold, log_odds_threshold = get_threshold(board, settings), get_log_odds_threshold(board, settings)
    return DecisionRule(fit_model(board, settings), threshold, log_odds_threshold)


def get_log_odds_threshold(board: BoardState, settings: Settings) -> float:
    """Return the threshold on z, which is 0 if the board does not support another."""
    return settings.log_odds_threshold if can_set_threshold(board) else 0.0


def get_threshold(board: BoardState, settings: Settings) -> float:
    """Return the threshold on P(C₁|x), which is 0.5 if the board does not support another."""
    return settings.posterior_threshold if can_set_threshold(board) else 0.5


def build_exportable_rule(board: BoardState, settings: Settings) -> DecisionRule:
    if board.document.n_features == 1 and len(board.present_classes) == 2 and settings.cut is not None:
        raise InputError(
            "An exported file cannot store a manual threshold on x. Go back to the optimal threshold first."
        )
    return fit_decision_rule(board, settings)


def can_set_threshold(board: BoardState) -> bool:
    """Return whether the threshold can be changed. A subsample's summary has scores only at the default one."""
    document = board.document
    return len(document.classes) == 2 and document.n_features == 2 and not document.source.summary


def _resolve_priors(board: BoardState, settings: Settings) -> Priors:
    """Return the priors. With over two classes, unset ones split the remainder in proportion to the class counts."""
    if len(board.classes) == 2:
        return model_controls.expand_priors(settings.prior)
    explicit_priors = np.array([settings.priors[k] or 0 for k in board.present_classes])
    if board.document.source.summary or not explicit_priors.any():
        return None
    counts = board.counts[board.present_classes] * (explicit_priors == 0)
    priors = explicit_priors + max(1 - explicit_priors.sum(), MIN_REMAINING_PRIOR) * counts / max(int(counts.sum()), 1)
    return list(priors / priors.sum())
