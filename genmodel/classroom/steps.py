"""A step of a class: a lesson's part, or an activity."""

import zlib
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import unquote

from msgspec.structs import replace

from genmodel.classroom.limits import MAX_SHARED_LINK_LENGTH
from genmodel.document.activity import Activity
from genmodel.document.schema import Document
from genmodel.errors import InputError
from genmodel.i18n import tr
from genmodel.scenes.activities.built_in import BUILT_IN_LINK_PREFIX, get_built_in_activities, get_question
from genmodel.scenes.activities.goals import describe_goal
from genmodel.scenes.activities.start import resolve_link, start_activity
from genmodel.scenes.catalogue import SCENES
from genmodel.scenes.lessons.catalogue import PARTS, format_lesson_title
from genmodel.scenes.lessons.lesson import Part
from genmodel.scenes.pages import find_page_address
from genmodel.ui.model_controls import SEED_COUNT


@dataclass(frozen=True)
class Step:
    id: int
    page: str
    fragment: str  # of an activity's link, or empty for a lesson's part
    custom_name: str
    is_vote_closed: bool

    @property
    def part(self) -> Part | None:
        """None for an activity."""
        return None if self.fragment else PARTS[self.page][1]

    @property
    def start(self) -> Document:
        """The teacher's board."""
        return _load_start(self.page, self.fragment)

    @property
    def has_plot(self) -> bool:
        return SCENES[self.start.scene].has_plot

    @property
    def activity(self) -> Activity | None:
        return self.start.activity

    @property
    def question(self) -> str:
        if self.part:
            return tr(self.part.question)
        if self.activity and (question := get_question(self.activity)):
            return question
        return describe_goal(self.activity.goal) if self.activity and self.activity.goal else tr("An activity")

    @property
    def name(self) -> str:
        return self.custom_name or list_built_in_steps().get(self.fragment or self.page) or self.question

    def create_start(self, student_id: int) -> Document:
        """The board that one student starts from. Its random draws are the same on each of their devices."""
        seed = zlib.crc32(f"{self.id}:{student_id}".encode())
        document = start_activity(self.start, seed)
        if self.part and "seed" in document.settings:
            return replace(document, settings=document.settings | {"seed": seed % SEED_COUNT})
        return document


@lru_cache(maxsize=32)
def _load_start(page: str, fragment: str) -> Document:
    return resolve_link(fragment) if fragment else PARTS[page][1].scene.create_initial_document()


def list_built_in_steps() -> dict[str, str]:
    """The default names of the lessons' parts and the ready-made activities, by their targets."""
    parts = {address: f"{format_lesson_title(lesson)} · {tr(part.title)}" for address, (lesson, part) in PARTS.items()}
    return parts | {f"{BUILT_IN_LINK_PREFIX}{key}": tr(each.title) for key, each in get_built_in_activities().items()}


def parse_target(target: str) -> tuple[str, str]:
    """Return the page and the fragment of a part's address or an activity's link."""
    if target in PARTS:
        return target, ""
    fragment = unquote(target).strip().rpartition("#")[2]
    check_fragment_length(fragment)
    document = resolve_link(fragment)
    page = find_page_address(document.scene)
    if page is None or document.activity is None or document.activity.is_started:
        raise InputError("This is not an activity’s link. On any board, press Export, and then Make an activity.")
    return page, fragment


def check_fragment_length(fragment: str) -> None:
    if len(fragment) > MAX_SHARED_LINK_LENGTH:
        raise InputError("This board is too large for a class. Keep fewer points.")
