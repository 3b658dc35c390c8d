"""What the teacher's view and the projector view are rendered from."""

from typing import NamedTuple

from genmodel.classroom.protocol import ViewState
from genmodel.classroom.records import ClassRecord, RosterEntry
from genmodel.classroom.steps import Step


class ClassSnapshot(NamedTuple):
    record: ClassRecord
    steps: list[Step]
    step: Step | None  # the one that is shown
    roster: list[RosterEntry]  # at that step
    vote_counts: dict[str, int]
    view: ViewState
    address: str  # at which students reach the app
