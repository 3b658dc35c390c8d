"""The ids of the lessons' controls and panels."""

from typing import Literal

SliderId = Literal["sharing", "size", "mass"]
GroupId = Literal["chart", "primary", "secondary"]
ButtonId = Literal[
    "reseed",
    "sample-class",
    "sample-point",
    "sample-batch",
    "clear-image",
    "rotate-left",
    "rotate-right",
    "move-outliers",
    "apply-mle",
]
