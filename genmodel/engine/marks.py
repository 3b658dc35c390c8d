"""Factories for the marks that display a model: shading, contours, means, boundaries, w and misclassified points.

Every `z` is expanded about the view's centre. `k` is a class's index on the board, which selects its style, and
`class_indices` gives that index for each of a model's classes.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

import numpy as np

from genmodel.boundary import SCREEN_POINT_COUNT, compute_arcs
from genmodel.boundary.multiclass import compute_boundaries, compute_class_scores
from genmodel.data.formatting import format_percent
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import (
    Arrow,
    Circled,
    Cue,
    Dots,
    Handle,
    LegendEntry,
    Line,
    Mark,
    Mixture,
    PosteriorTooltip,
    Rings,
    Shade,
    convert_to_point,
    pack_points,
    quantize_paths,
)
from genmodel.geometry import View, compute_cholesky_2d, compute_contour_radius
from genmodel.i18n import tr
from genmodel.models.gaussian import GaussianModel
from genmodel.models.log_odds import LogOdds
from genmodel.numerics.arrays import Floats, Indices, Mask
from genmodel.ui.markup import SUBSCRIPTS
from genmodel.ui.styles import COLOURS, SHAPES, Colour, Dash

CONTOUR_MASSES = (0.5, 0.8, 0.95)
ALL_CLASSES = range(len(COLOURS))
ARROW_LENGTH = 0.13  # as a fraction of the plot's shorter side
DENSE_HIGHLIGHT_COUNT = 100  # from this many highlighted points, the circles are smaller and translucent


class GaussianParameters(Protocol):
    """The attributes of a model that are needed to draw its classes."""

    @property
    def means(self) -> Floats: ...
    @property
    def covariances(self) -> Floats: ...
    @property
    def shared(self) -> bool: ...


def create_shading(z: LogOdds, view: View) -> Shade:
    (xx, xy), (_, yy) = z.A.tolist()
    return Shade(view.centre_tuple, [xx, xy, yy, *z.w.tolist(), z.b])


def create_boundary(z: LogOdds, view: View, colour: Colour = "ink", dash: Dash = "solid", width: float = 2.5) -> Line:
    return Line(compute_arcs(z, view), colour, width, dash)


def create_contours(mean: Floats, covariance: Floats, k: int, masses: Sequence[float] = CONTOUR_MASSES) -> Rings:
    """Return the density contours that enclose `masses`. Consecutive classes are labelled on opposite sides."""
    x_scale, shear, y_scale = compute_cholesky_2d(covariance)
    radii, labels = _compute_radii_and_labels(*masses)
    return Rings(
        convert_to_point(mean), ((x_scale, shear), (0, y_scale)), radii, COLOURS[k], labels, label_right=k % 2 == 1
    )


@lru_cache(maxsize=100)
def _compute_radii_and_labels(*masses: float) -> tuple[tuple[float, ...], tuple[str, ...]]:
    return tuple(map(compute_contour_radius, masses)), tuple(map(format_percent, masses))


def create_class_contours(
    model: GaussianParameters, masses: Sequence[float] = CONTOUR_MASSES, class_indices: Sequence[int] = ALL_CLASSES
) -> list[Mark]:
    means, sigmas = model.means, model.covariances
    return [create_contours(means[i], sigmas[i], class_indices[i], masses) for i in range(len(means))]


def create_mean_handle(mean: Floats, k: int) -> Handle:
    return Handle(convert_to_point(mean), COLOURS[k], "plus", f"μ{SUBSCRIPTS[k]}", moves=k)


def create_mean_handles(model: GaussianParameters, class_indices: Sequence[int] = ALL_CLASSES) -> list[Mark]:
    return [create_mean_handle(model.means[i], class_indices[i]) for i in range(len(model.means))]


def create_softmax_shading(model: GaussianModel, view: View, class_indices: Sequence[int] = ALL_CLASSES) -> Mixture:
    terms = [create_shading(score, view).terms for score in compute_class_scores(model, view.centre)]
    return Mixture(view.centre_tuple, terms, [COLOURS[k] for k in class_indices[: len(terms)]])


def create_posterior_tooltip(
    model: GaussianModel, view: View, class_indices: Sequence[int], only_first: bool
) -> PosteriorTooltip:
    scores = compute_class_scores(model, view.centre[: model.means.shape[1]])
    terms = [create_shading(z, view).terms if len(z.w) == 2 else [z.A.item(), 0, 0, z.w.item(), 0, z.b] for z in scores]
    labels = [f"P(C{SUBSCRIPTS[k]} | x)" for k in class_indices]
    return PosteriorTooltip(view.centre_tuple, terms, labels[:1] if only_first else labels)


def create_multiclass_boundaries(
    model: GaussianModel,
    view: View,
    colour: Colour = "ink",
    dash: Dash = "solid",
    width: float = 2.5,
    n_points: int = SCREEN_POINT_COUNT,
) -> Line:
    return Line(quantize_paths(compute_boundaries(model, view, n_points), view), colour, width, dash)


def create_weight_arrow(model: GaussianParameters, z: LogOdds, w: Floats, board: BoardState) -> list[Mark]:
    """Return a fixed-length arrow along `w`. With a shared Σ it starts on the boundary, if that point is visible."""
    (wx, wy), (pixel_width, pixel_height) = w.tolist(), board.pixel_size.tolist()
    length = math.hypot(wx / pixel_width, wy / pixel_height)
    if not 0 < length < math.inf:
        return []
    (x1, y1), (x2, y2) = model.means.tolist()
    x, y = (x1 + x2) / 2, (y1 + y2) / 2
    if model.shared and (z_difference := wx * (x1 - x2) + wy * (y1 - y2)):
        (left, right, bottom, top), (centre_x, centre_y) = board.view, board.view.centre_tuple
        step = (wx * (x - centre_x) + wy * (y - centre_y) + z.b) / z_difference
        crossing_x, crossing_y = x - step * (x1 - x2), y - step * (y1 - y2)
        if left < crossing_x < right and bottom < crossing_y < top:
            x, y = crossing_x, crossing_y
    arrow_pixels = ARROW_LENGTH * board.short_side_pixels
    return [Arrow((x, y), (x + arrow_pixels * (wx / length), y + arrow_pixels * (wy / length)), "w")]


def find_misclassified(z: LogOdds, points: Floats, labels: Indices, view: View) -> Mask:
    is_misclassified: Mask = (z(points - view.centre) >= 0) == (labels == 1)
    return is_misclassified


def highlight_points(mask: Mask, dense_count: int = DENSE_HIGHLIGHT_COUNT) -> Circled:
    """Circle the points selected by `mask`, which has one entry per point of the document."""
    bits = np.packbits(mask, bitorder="little").tobytes()
    if np.count_nonzero(mask) < dense_count:
        return Circled(len(mask), bits, size=7.5)
    return Circled(len(mask), bits, size=6, opacity=0.4)


def create_class_dots(points: Floats, k: int, size: float = 4, hollow: bool = False) -> Dots:
    return Dots(pack_points(points), SHAPES[k], COLOURS[k], size, hollow)


def create_class_legend(board: BoardState) -> list[LegendEntry]:
    return [LegendEntry(name, COLOURS[k], SHAPES[k]) for k, name in enumerate(board.classes)]


def create_misclassified_legend_entry() -> LegendEntry:
    return LegendEntry(tr("misclassified"), "ink", "circle", hollow=True)


def create_drag_cue(position: Floats) -> Cue:
    return Cue(convert_to_point(position), tr("Drag this."))
