"""Contours of the class-conditional densities, at the values that the user enters."""

import math

import numpy as np
from msgspec.structs import replace

from genmodel.data.formatting import format_from_log, format_list, format_number
from genmodel.engine import marks
from genmodel.engine.frame import Dots, Frame, Label, Mark, convert_to_point, pack_points
from genmodel.i18n import tr
from genmodel.models.gaussian import GaussianModel
from genmodel.numerics.arrays import Floats
from genmodel.scenes.common.densities import ClassDensities
from genmodel.templates import Markup, render_html
from genmodel.ui.glossary import render_term
from genmodel.ui.markup import render_class_name, render_paragraph, render_table
from genmodel.ui.styles import COLOURS

LABEL_OFFSET = 0.035  # above a point on a density curve, whose highest peak is 1
LABEL_SIZE_PIXELS = (44, 14)


def add_density_contours(
    frame: Frame, model: GaussianModel, entered: tuple[float | None, ...], pixel_size: Floats
) -> bool:
    """Add the contours p(x|Cₖ) = value for the `entered` values, and their panel. Return whether any is drawn."""
    values = sorted({value for value in entered if value is not None})
    densities, feature_count = [value for value in values if value > 0], model.means.shape[1]
    messages = [tr("A density value must be above 0.")] if densities != values else []
    rows, has_contours = [], False
    for k, (name, sigma) in enumerate(zip(model.classes.tolist(), model.sigmas, strict=True)):
        log_peak = -(sigma.log_determinant + feature_count * math.log(math.tau)) / 2
        rows.append((render_class_name(k, name), format_from_log(log_peak)))
        radii = {d: math.sqrt(2 * (log_peak - math.log(d))) for d in densities if math.log(d) <= log_peak}
        has_contours |= bool(radii)
        if radii and feature_count == 1:
            _add_level_points(frame, model, k, radii, pixel_size)
        elif radii:
            frame.over.append(_create_rings(model, k, radii))
        if unreached := [_format_density(d) for d in densities if d not in radii]:
            messages.append(
                tr(
                    "{name} has no contour at {values}, because its peak density is lower.",
                    name=name,
                    values=format_list(unreached),
                )
            )
    frame.panels["contour-notes"] = render_html(render_paragraph(text, "gm-alert") for text in messages)
    frame.panels["peak-densities"] = _render_peaks(rows)
    return has_contours


def _render_peaks(rows: list[tuple[Markup, str]]) -> Markup:
    return render_table(["", render_term("density", tr("Peak density"))], rows)


def _format_density(value: float) -> str:
    """Format `value` with the significant digits that were typed."""
    digits = len(f"{value:.5e}".partition("e")[0].replace(".", "").rstrip("0"))
    return format_number(value, digits).replace(".×", "×")


def _create_rings(model: GaussianModel, k: int, radii: dict[float, float]) -> Mark:
    """`radii` maps each density to its Mahalanobis distance."""
    rings = marks.create_contours(model.means[k], model.covariances[k], k, ())
    return replace(rings, radii=tuple(radii.values()), labels=tuple(map(_format_density, radii)))


def _add_level_points(
    frame: Frame, model: GaussianModel, k: int, radii: dict[float, float], pixel_size: Floats
) -> None:
    """With one feature, a contour is two points on the class's curve. The first with room for a label gets it."""
    densities, label_size = ClassDensities.from_model(model), pixel_size * LABEL_SIZE_PIXELS
    outward = 1 if densities.means[k] > densities.means.mean() else -1
    for density, radius in radii.items():
        points = densities.compute_curve(k, outward * np.array([radius, -radius]))
        frame.over.append(Dots(pack_points(points), "circle", COLOURS[k], hollow=True))
        occupied = [mark.at for mark in frame.over if isinstance(mark, Label)]
        for position in points + np.array([0, LABEL_OFFSET]):
            if all((abs(position - other) > label_size).any() for other in occupied):
                frame.over.append(Label(convert_to_point(position), _format_density(density)))
                break
