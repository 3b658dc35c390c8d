"""The given parameters, the model that they define, and sampling from it."""

from dataclasses import replace
from itertools import permutations
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct, structs

from genmodel.data.dataset import Dataset
from genmodel.data.limits import MAX_BOARD_CLASSES, MAX_DRAWN_POINTS
from genmodel.data.presets import DEFAULT_AXES
from genmodel.document.conversion import compute_strip_positions, create_document
from genmodel.document.names import COLOUR_NAMES
from genmodel.document.schema import Document, Points
from genmodel.errors import InputError, InvalidCovarianceError
from genmodel.evaluation.fitting import DecisionRule
from genmodel.i18n import tr
from genmodel.models.gaussian import GaussianModel
from genmodel.models.given import gaussian_model
from genmodel.numerics.arrays import Floats, Indices
from genmodel.scenes.given.scales import compute_home_view, has_equal_scales
from genmodel.ui import model_controls

MAX_SAMPLE_SIZE = 100_000
PRIOR_SUM_TOLERANCE = 0.011  # accepts three priors of 0.33
type Number = Annotated[float, Meta(ge=-1e50, le=1e50)]
ONE_PER_CLASS = Meta(min_length=MAX_BOARD_CLASSES, max_length=MAX_BOARD_CLASSES)
type CostRow = Annotated[tuple[Number, ...], ONE_PER_CLASS]
ZERO_ONE_COSTS = tuple(tuple(float(i != j) for j in range(MAX_BOARD_CLASSES)) for i in range(MAX_BOARD_CLASSES))
CONTOUR_COUNT = 4
ONE_PER_CONTOUR = Meta(min_length=CONTOUR_COUNT, max_length=CONTOUR_COUNT)


class Settings(Struct, frozen=True):
    n_features: Literal["1", "2"] = "2"
    n_classes: Literal["2", "3", "4", "5", "6"] = "2"
    means: Annotated[tuple[tuple[Number, Number], ...], ONE_PER_CLASS] = (
        (-2, 1),
        (1.5, -1),
        (2, 3),
        (-3, -3),
        (4, -3),
        (-4, 3.5),
    )
    sigmas: Annotated[tuple[tuple[Number, Number, Number], ...], ONE_PER_CLASS] = (
        (1.5, 0.6, 1),
        (2, -0.4, 1.2),
        *[(0.6, 0, 0.6)] * 4,
    )
    # The priors that are None split the remaining probability equally.
    priors: Annotated[tuple[Number | None, ...], ONE_PER_CLASS] = (None,) * MAX_BOARD_CLASSES
    cut: Number | None = None
    size: Number = 20
    covariance: model_controls.CovarianceType = "separate"
    draws: Annotated[int, Meta(ge=0)] = 0
    seed: model_controls.Seed = 0
    # costs[i][j] is the cost of predicting class i for a point of class j. The diagonal is ignored.
    costs: Annotated[tuple[CostRow, ...], ONE_PER_CLASS] = ZERO_ONE_COSTS
    can_reject: bool = False
    reject_cost: Number = 0.1
    contour_densities: Annotated[tuple[Number | None, ...], ONE_PER_CONTOUR] = (None,) * CONTOUR_COUNT

    @property
    def class_count(self) -> int:
        return int(self.n_classes)

    @property
    def has_costs(self) -> bool:
        """Whether the loss differs from the 0–1 loss, under which the minimum-risk rule is the minimum-error rule."""
        return self.can_reject or any(self.costs[i][j] != 1 for i, j in permutations(range(self.class_count), 2))

    @property
    def has_common_unit(self) -> bool:
        """Whether the home view has equal scales, so that a sample's features can be treated as having one unit."""
        home = compute_home_view(build_true_model(self))
        return self.n_features == "1" or has_equal_scales(home, self.sigmas[: self.class_count])

    def select_decision_problem(self) -> Settings:
        """Return a copy with defaults for the settings that the Bayes risk does not depend on."""
        names = ("n_features", "n_classes", "means", "sigmas", "priors", "costs", "can_reject", "reject_cost")
        return Settings(**{name: getattr(self, name) for name in names})


def build_true_model(settings: Settings) -> GaussianModel:
    """Return the model that `settings` define. Raise `InputError` for an invalid covariance or invalid priors."""
    class_count, feature_count = settings.class_count, int(settings.n_features)
    sigmas = np.array([[[xx, xy], [xy, yy]] for xx, xy, yy in settings.sigmas[:class_count]], float)[
        :, :feature_count, :feature_count
    ]
    try:
        return gaussian_model(
            np.array(settings.means)[:class_count, :feature_count],
            sigmas,
            _resolve_priors(settings.priors[:class_count]),
            [tr(name) for name in COLOUR_NAMES[:class_count]],
        )
    except InvalidCovarianceError as error:
        raise InputError(str(error)) from error


def build_cost_matrix(settings: Settings) -> Floats:
    """Return the cost of each action, by row, for each true class. Raise `InputError` for a negative one."""
    class_count = settings.class_count
    costs: Floats = np.array(settings.costs)[:class_count, :class_count] * (1 - np.eye(class_count))
    if settings.can_reject:
        costs = np.vstack([costs, np.full(class_count, settings.reject_cost)])
    if (costs < 0).any():
        raise InputError("A cost cannot be below 0.")
    return costs


def build_decision_rule(settings: Settings) -> DecisionRule:
    """Return the true model, with the threshold that two classes' positive error costs imply."""
    model, false_positive_cost, false_negative_cost = (
        build_true_model(settings),
        settings.costs[0][1],
        settings.costs[1][0],
    )
    if settings.class_count > 2 or min(false_positive_cost, false_negative_cost) <= 0:
        return DecisionRule(model)
    return DecisionRule(model, false_positive_cost / (false_positive_cost + false_negative_cost))


def _resolve_priors(entered: tuple[float | None, ...]) -> Floats:
    """Validate the `entered` priors, and divide the remaining probability equally among those that are None."""
    specified = [prior for prior in entered if prior is not None]
    blank_count, remainder = len(entered) - len(specified), 1 - sum(specified)
    if any(prior < 0 for prior in specified):
        raise InputError("A prior cannot be below 0.")
    if remainder < -PRIOR_SUM_TOLERANCE or (blank_count == 0 and remainder > PRIOR_SUM_TOLERANCE):
        raise InputError(
            "The priors add up to {total}, and must add up to 1. A blank one takes what is left.",
            total=f"{sum(specified):.3g}",
        )
    priors: Floats = np.array([max(remainder, 0) / blank_count if prior is None else prior for prior in entered])
    return priors / float(priors.sum())


def generate_sample(model: GaussianModel, settings: Settings, sample_index: int) -> tuple[Floats, Indices]:
    """Return the points and the class indices of the sample with index `sample_index`."""
    if not 1 <= settings.size <= MAX_SAMPLE_SIZE:
        raise InputError("A sample can have from 1 to {limit} points.", limit=f"{MAX_SAMPLE_SIZE:,}")
    indexed_model = replace(model, classes=np.arange(len(model.classes)))
    return indexed_model.sample(round(settings.size), np.random.default_rng([settings.seed, sample_index]))


def create_sample_document(settings: Settings) -> Document:
    """Return the current sample, up to `MAX_DRAWN_POINTS` points, as a document for the playground."""
    model = build_true_model(settings)
    points, labels = generate_sample(model, settings, max(settings.draws, 1))
    points, labels = points[:MAX_DRAWN_POINTS], labels[:MAX_DRAWN_POINTS]
    decimals = 4 - np.floor(np.log10(model.covariances.diagonal(axis1=1, axis2=2).min(axis=0)) / 2).astype(int)
    columns = [column.round(count) for column, count in zip(points.T, decimals, strict=True)]
    if len(columns) == 1:
        columns.append(compute_strip_positions(labels, settings.class_count))
    # `create_document` would subsample a large data set, so it gets only the corners of the bounding box.
    corners = np.array([points.min(axis=0), points.max(axis=0)])
    axes, names = DEFAULT_AXES[: points.shape[1]], COLOUR_NAMES[: settings.class_count]
    document = create_document(Dataset(axes, names, corners, np.arange(2), np.zeros(2, bool)))
    return structs.replace(
        document,
        points=Points(columns[0].tolist(), columns[1].tolist(), labels.tolist(), [0] * len(labels)),
        common_unit=document.common_unit and settings.has_common_unit,
        settings={"covariance": settings.covariance, "form": "full"},
    )
