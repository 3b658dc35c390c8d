"""Each class's draggable ellipse, and the eigenvalues and eigenvectors of its Σ."""

import numpy as np
from msgspec.structs import replace

from genmodel.data.formatting import format_number, format_vector, remove_roundoff
from genmodel.engine import marks
from genmodel.engine.frame import Frame, Handle, Line, convert_to_point, pack_points
from genmodel.i18n import tr
from genmodel.models.gaussian import GaussianModel
from genmodel.numerics.arrays import Floats
from genmodel.templates import Markup
from genmodel.ui.glossary import render_term
from genmodel.ui.highlight import render_linked
from genmodel.ui.markup import SUBSCRIPTS, render_class_name, render_heading, render_table
from genmodel.ui.styles import COLOURS

HANDLE_SIGMAS = 2
CONTOUR_MASS = 1 - np.exp(-(HANDLE_SIGMAS**2) / 2)  # the probability inside the contour through the handles


def add_ellipses(frame: Frame, model: GaussianModel, pixel_size: Floats, is_labelled: bool) -> None:
    """Add the ellipses, with handles on their axes as drawn. An axis's length is in the units of the first feature."""
    units = np.ones(2) if frame.has_equal_scales else pixel_size / pixel_size[0]
    for k, (mean, sigma) in enumerate(zip(model.means, model.covariances, strict=True)):
        eigenvalues, eigenvectors = _compute_eigenpairs(sigma / np.outer(units, units))
        stds = np.sqrt(eigenvalues)
        tips = mean + HANDLE_SIGMAS * stds[:, None] * eigenvectors * units
        contour = marks.create_contours(mean, sigma, k, [CONTOUR_MASS])
        frame.over += [
            contour if is_labelled else replace(contour, labels=(), dash="dotted"),
            Line([pack_points([tips[0], mean, tips[1]])], COLOURS[k], 1.5, "dashed"),
        ]
        frame.over += [
            Handle(
                convert_to_point(tip),
                COLOURS[k],
                "diamond",
                setting=f"sigmas.{k}",
                origin=convert_to_point(mean),
                other_axis=other_std,
                scale=HANDLE_SIGMAS,
            )
            for tip, other_std in zip(tips, stds[::-1].tolist(), strict=True)
        ]
        frame.over.append(Handle(convert_to_point(mean), COLOURS[k], "plus", f"μ{SUBSCRIPTS[k]}", setting=f"means.{k}"))
    frame.cue = marks.create_drag_cue(model.means[0])


def render_eigenpairs(model: GaussianModel) -> Markup:
    rows = []
    for k, (name, sigma) in enumerate(zip(model.classes.tolist(), model.covariances, strict=True)):
        for index, (eigenvalue, eigenvector) in enumerate(zip(*_compute_eigenpairs(sigma), strict=True)):
            rows.append(
                (
                    render_class_name(k, name) if index == 0 else "",
                    render_linked("covariance", f"λ{SUBSCRIPTS[index]} = {format_number(eigenvalue)}", k),
                    format_vector(eigenvector),
                )
            )
    heading = render_heading(render_term("covariance", tr("Eigenvalues and eigenvectors of Σ")))
    return heading + render_table([], rows, "gm-classes")


def _compute_eigenpairs(sigma: Floats) -> tuple[Floats, Floats]:
    """Return the eigenvalues in descending order, and the eigenvectors as rows that point right or up."""
    eigenvalues, columns = np.linalg.eigh(sigma)
    eigenvectors = remove_roundoff(columns.T[::-1])
    for eigenvector in eigenvectors:
        if tuple(eigenvector) < (0, 0):
            eigenvector *= -1
    return eigenvalues[::-1].clip(0), eigenvectors + 0.0  # adding 0.0 converts −0.0 to 0.0
