"""The rows that the repository reads and writes."""

import time
from typing import Literal, NamedTuple

from genmodel.classroom.limits import IDLE_AFTER_SECONDS

StoredState = Literal["live", "paused", "ended"]
ClassState = Literal["live", "idle", "paused", "ended"]  # only a live class moves its students to its step


class ClassRecord(NamedTuple):
    code: str
    name: str
    started: str  # an ISO date
    step_id: int | None  # the step that it was last sent to
    send_count: int
    stored_state: StoredState
    sent_at: float  # Unix time of its start, or of its last send
    state_changed_at: float  # Unix time at which it was last paused or ended
    student_count: int

    @property
    def state(self) -> ClassState:
        if self.stored_state == "live" and time.time() - self.sent_at > IDLE_AFTER_SECONDS:
            return "idle"
        return self.stored_state


class Device(NamedTuple):
    """A browser's credentials for one class."""

    code: str
    secret_hash: str


class Student(NamedTuple):
    id: int
    code: str
    name: str
    personal_code: str


class Board(NamedTuple):
    """A validated board, ready to be stored."""

    fragment: str
    picture: bytes
    is_met: bool | None


class Work(NamedTuple):
    """One student's vote and boards at one step. The `created_at` values order the requests that wrote them."""

    vote: str | None = None
    fragment: str | None = None
    is_met: bool | None = None
    is_removed: bool = False
    handed_in_fragment: str | None = None
    handed_in_is_met: bool | None = None
    handed_in_at: str | None = None
    is_changed_since_hand_in: bool = False
    vote_created_at: int = 0
    board_created_at: int = 0
    hand_in_created_at: int = 0


class RosterEntry(NamedTuple):
    """A student with their progress at one step, without the boards themselves."""

    student_id: int
    name: str
    number: int
    personal_code: str
    is_connected: bool
    vote: str | None
    board_revision: int  # 0 without a board
    is_met: bool
    is_removed: bool
    is_handed_in: bool
    is_changed_since_hand_in: bool
