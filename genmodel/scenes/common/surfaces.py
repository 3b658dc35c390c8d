"""A 3-D plot of the weighted densities or the posteriors, with the decision boundary drawn on it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from genmodel.boundary import boundary
from genmodel.boundary.multiclass import compute_boundaries
from genmodel.geometry import View
from genmodel.i18n import tr
from genmodel.models.gaussian import GaussianModel
from genmodel.numerics.arrays import Floats
from genmodel.templates import Markup
from genmodel.ui.figures import escape_plotly_label, render_figure
from genmodel.ui.styles import COLOURS, GREY, PALETTE

GRID_SIZE = 48


def render_surfaces(
    model: GaussianModel,
    class_indices: Sequence[int],
    view: View,
    axis_titles: Sequence[str],
    show_posterior: bool,
    log_odds_threshold: float,
) -> Markup:
    """Return the plot as HTML. `log_odds_threshold` is z on the boundary, and is 0 with more than two classes."""

    def compute_heights(points: Floats) -> Floats:
        """Return shape (N, K): the posteriors, or the weighted densities scaled to a maximum of 1."""
        if show_posterior:
            return model.predict_proba(points)
        log_joint = model.log_likelihood(points) + np.log(model.priors)
        scaled: Floats = np.exp(log_joint - (model.log_likelihood(model.means) + np.log(model.priors)).max())
        return scaled

    x, y = np.linspace(view.left, view.right, GRID_SIZE), np.linspace(view.bottom, view.top, GRID_SIZE)
    grid_points = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
    grid = compute_heights(grid_points).round(3).T.reshape(-1, GRID_SIZE, GRID_SIZE)
    traces: list[dict[str, Any]] = [
        {
            "type": "surface",
            "x": x.tolist(),
            "y": y.tolist(),
            "z": z.tolist(),
            "colorscale": [[0, "#dfe3ea"], [0.25, PALETTE[COLOURS[k]]], [1, PALETTE[COLOURS[k]]]],
            "cmin": 0,
            "cmax": 1,
            "showscale": False,
            "hoverinfo": "skip",
        }
        for z, k in zip(grid, class_indices, strict=False)
    ]
    if log_odds_threshold == 0:
        boundaries = compute_boundaries(model, view)
    else:
        boundaries = boundary(model.log_odds_around(view.centre).subtract_threshold(log_odds_threshold), view)
    for polyline in boundaries:
        line = _resample_polyline(polyline, view)
        coordinates = {
            "x": line[:, 0].tolist(),
            "y": line[:, 1].tolist(),
            "z": (compute_heights(line).max(axis=1) + 0.012).tolist(),
        }
        traces.append(
            coordinates
            | {"type": "scatter3d", "mode": "lines", "line": {"color": "#111", "width": 6}, "hoverinfo": "skip"}
        )
    z_title = "P(Cₖ | x)" if show_posterior else "p(x | Cₖ) P(Cₖ)"
    scene = {
        "xaxis": {
            "title": {"text": escape_plotly_label(axis_titles[0])},
            "range": [view.left, view.right],
            "gridcolor": GREY,
        },
        "yaxis": {
            "title": {"text": escape_plotly_label(axis_titles[1])},
            "range": [view.bottom, view.top],
            "gridcolor": GREY,
        },
        "zaxis": {"title": {"text": z_title}, "range": [0, 1.05], "showticklabels": show_posterior, "gridcolor": GREY},
        "aspectratio": {"x": 1, "y": 1, "z": 0.6},
        "camera": {"eye": {"x": -0.92, "y": -2.07, "z": 1.25}, "center": {"z": -0.15}},
    }
    layout = {
        "scene": scene,
        "margin": dict.fromkeys("lrtb", 0),
        "showlegend": False,
        "height": 370,
        "uirevision": "kept",
    }
    return render_figure(
        {"data": traces, "layout": layout}, tr("The classes as surfaces, with the decision boundary drawn on them")
    )


def _resample_polyline(line: Floats, view: View) -> Floats:
    """Resample `line` at equal steps. A straight boundary has only two vertices, too few to follow a surface."""
    arc_lengths = np.concatenate([[0], np.hypot(*(np.diff(line, axis=0) / view.half_size).T).cumsum()])
    steps = np.linspace(0, arc_lengths[-1], 80)
    return np.column_stack([np.interp(steps, arc_lengths, values) for values in line.T])
