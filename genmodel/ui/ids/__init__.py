"""The ids that link a frame's data to a board's HTML. They are literals, so a wrong one is a type error."""

from typing import Literal, get_args

from genmodel.ui.ids import given, lessons, playground

ClassPriorSliderId = Literal["priors.0", "priors.1", "priors.2", "priors.3", "priors.4", "priors.5"]
ClassGroupId = Literal["class-0", "class-1", "class-2", "class-3", "class-4", "class-5"]

SliderId = Literal[ClassPriorSliderId, playground.SliderId, lessons.SliderId]
PanelId = Literal[SliderId, playground.PanelId, given.PanelId, "numbers", "activity"]
PostponedId = Literal[PanelId, "status"]
OptionalGroupId = Literal[ClassGroupId, playground.GroupId, given.GroupId, lessons.GroupId]
ButtonId = Literal[playground.ButtonId, given.ButtonId, lessons.ButtonId]

CLASS_PRIOR_SLIDER_IDS: tuple[ClassPriorSliderId, ...] = get_args(ClassPriorSliderId)
CLASS_GROUP_IDS: tuple[ClassGroupId, ...] = get_args(ClassGroupId)
