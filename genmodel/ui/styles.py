"""The colours and marker shapes of the classes. The canvas, the CSS and Plotly all use these definitions."""

from typing import Literal

import numpy as np
from msgspec import Struct

from genmodel.models.log_odds import sigmoid

Colour = Literal["blue", "orange", "green", "violet", "red", "sky", "ink", "muted"]
Shape = Literal["circle", "triangle", "square", "diamond", "triangle-down", "hourglass", "plus"]
Dash = Literal["solid", "dashed", "dotted"]

# A colour-blind-safe palette. "ink" and "muted" are omitted, because they depend on the theme.
PALETTE: dict[Colour, str] = {
    "blue": "#1b7fd4",
    "orange": "#e67e0a",
    "green": "#0f9d76",
    "violet": "#c35fa5",
    "red": "#b8321a",
    "sky": "#56b4e9",
}
GREY = "#8b93a0"
# The vertices of each marker at size 1, with y pointing down. Other shapes are round.
POLYGONS: dict[Shape, list[tuple[float, float]]] = {
    "triangle": [(0, -1.35), (1.25, 0.85), (-1.25, 0.85)],
    "square": [(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    "diamond": [(0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)],
    "triangle-down": [(0, 1.35), (1.25, -0.85), (-1.25, -0.85)],
    "hourglass": [(-1.1, -1.1), (1.1, -1.1), (-1.1, 1.1), (1.1, 1.1)],
}


class ClassStyle(Struct, frozen=True):
    colour: Colour
    shape: Shape


CLASS_STYLES = (
    ClassStyle("blue", "circle"),
    ClassStyle("orange", "triangle"),
    ClassStyle("green", "square"),
    ClassStyle("violet", "diamond"),
    ClassStyle("red", "triangle-down"),
    ClassStyle("sky", "hourglass"),
)
COLOURS = tuple(style.colour for style in CLASS_STYLES)
SHAPES = tuple(style.shape for style in CLASS_STYLES)


class ColourRamp(Struct):
    """The RGBA colour map of the shading, for z from −`limit` to `limit`."""

    limit: float
    colours: bytes


def create_shading_ramp(max_log_odds: float = 7.0) -> ColourRamp:
    """Return a diverging colour map: the second class's colour, grey at z = 0, then the first class's colour."""
    signed_confidence = 2 * sigmoid(np.linspace(-max_log_odds, max_log_odds, 255))[:, None] - 1
    first, second = (np.array([*bytes.fromhex(PALETTE[colour][1:]), 62]) for colour in COLOURS[:2])
    neutral = np.array([130, 130, 130, 48])
    colours = neutral + abs(signed_confidence) * (np.where(signed_confidence > 0, first, second) - neutral)
    return ColourRamp(max_log_odds, colours.astype(np.uint8).tobytes())


def generate_css_rules() -> str:
    """Return the CSS for the colour and shape classes, such as `gm-blue` and `gm-triangle`."""
    rules = [f".gm-{name}{{--gm-colour:{value}}}" for name, value in PALETTE.items()]
    rules += [f".gm-muted{{--gm-colour:{GREY}}}", ".gm-ink{--gm-colour:currentColor}", ".gm-circle{border-radius:50%}"]
    for name, vertices in POLYGONS.items():
        extent = abs(np.array(vertices)).max()
        outline = ",".join(f"{(1 + x / extent) / 2:.0%} {(1 + y / extent) / 2:.0%}" for x, y in vertices)
        rules.append(f".gm-{name}{{clip-path:polygon({outline})}}")
    return "".join(rules)
