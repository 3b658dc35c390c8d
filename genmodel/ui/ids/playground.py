"""The ids of the playground's controls and panels."""

from typing import Literal

SliderId = Literal["prior", "threshold", "first_cost", "second_cost", "holdout"]
PanelId = Literal["result", "scores", "probe", "comparison"]
GroupId = Literal["prior", "decide", "holdout", "logistic", "surfaces", "chart", "best-cut", "probe", "make-test-set"]
ButtonId = Literal["empirical-prior", "best-cut", "make-test-set", "place-probe", "remove-probe"]
