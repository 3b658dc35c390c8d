"""Shared layout and embedding for Plotly figures."""

from html import escape
from typing import Any

import msgspec

from genmodel.templates import Markup, render_html
from genmodel.ui.styles import Shape

type Figure = dict[str, Any]
BASE_FONT_PIXELS = 15


def create_figure(
    traces: list[dict[str, Any]], x_axis: dict[str, Any], y_axis: dict[str, Any], height: int = 280
) -> Figure:
    axis_defaults = {"fixedrange": True, "automargin": True}
    layout = {
        "height": height,
        "margin": {"l": 0, "r": 8, "t": 8, "b": 0},
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom"},
        "xaxis": axis_defaults | x_axis,
        "yaxis": axis_defaults | y_axis,
    }
    return {"data": traces, "layout": layout}


def add_click_targets(figure: Figure, slider_name: str, targets: list[list[float]]) -> Figure:
    """Make a click set the slider `slider_name` to the value of the nearest of `targets`, each (x, y, value).

    Both axes of `figure` must have an explicit range.
    """
    return figure | {"click": {"slider": slider_name, "targets": targets}}


def render_figure(figure: Figure, description: str) -> Markup:
    """Embed `figure`, with its height in em so that it scales with the font. The client loads Plotly on demand."""
    layout = dict(figure["layout"])
    height = layout.pop("height") / BASE_FONT_PIXELS
    data = msgspec.json.encode(figure | {"layout": layout}).decode()
    return render_html(
        t'<div class="gm-figure" role="img" aria-label="{description}" style="height:{height:.1f}em" '
        t'data-figure="{data}"><div data-keep></div></div>'
    )


def escape_plotly_label(name: str) -> str:
    """Truncate and escape a user-supplied `name`, in which Plotly would interpret HTML and LaTeX."""
    return escape(name if len(name) <= 30 else f"{name[:29]}…", quote=False).replace("$", "&#36;")


def get_plotly_symbol(shape: Shape) -> str:
    return "triangle-up" if shape == "triangle" else shape
