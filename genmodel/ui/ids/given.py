"""The ids of the given Gaussians' controls and panels."""

from typing import Literal

PanelId = Literal["parameter-error", "cost-error", "contour-notes", "peak-densities"]
GroupId = Literal["second-feature", "reject-cost"]
ButtonId = Literal["duda", "islr", "draw-sample", "hide-sample", "reset-costs"]
