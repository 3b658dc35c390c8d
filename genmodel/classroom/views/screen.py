"""One open page of the teacher's. It tracks what that page has received, and sends only the changes."""

import time
from collections.abc import Hashable

import msgspec

from genmodel.classroom.overlay import create_overlay, list_overlay_modes
from genmodel.classroom.pictures import create_picture
from genmodel.classroom.protocol import OverlayMode, Picture, ScreenUpdate, ViewState
from genmodel.classroom.records import ClassRecord, RosterEntry
from genmodel.classroom.repository import Repository
from genmodel.classroom.steps import Step
from genmodel.classroom.views import wall
from genmodel.classroom.views.csv_export import create_work_link
from genmodel.classroom.views.projector import render_projector, render_projector_message
from genmodel.classroom.views.snapshot import ClassSnapshot
from genmodel.classroom.views.teacher import render_class, render_class_list
from genmodel.document.links import decode_link
from genmodel.engine.session import encode_json
from genmodel.i18n import tr
from genmodel.templates import Markup

OVERLAY_COOLDOWN_FACTOR = 5  # the next overlay waits this many times as long as the last one took


class TeacherScreen:
    def __init__(self) -> None:
        self._html = ""
        self._canvas_keys: dict[str, Hashable] = {}  # identifies what each canvas shows
        self._unsent_pictures: dict[str, msgspec.Raw] = {}
        self._large_html = Markup()  # beside the large canvas
        self._overlay_key: tuple[int, OverlayMode] | None = None  # its step and mode, while the large canvas has one
        self._overlay_due_at = 0.0

    def create_update(self, repository: Repository, view: ViewState, address: str) -> ScreenUpdate | None:
        html = self._render_page(repository, view, address)
        update = ScreenUpdate(None if html == self._html else html, self._unsent_pictures)
        self._html, self._unsent_pictures = html, {}
        return update if update.html or update.pictures else None

    def _render_page(self, repository: Repository, view: ViewState, address: str) -> Markup:
        record = repository.find_class(view.code)
        if record is None and view.is_projector:
            return render_projector_message(tr("There is no such class. Open the projector view from a class’s page."))
        if record is None:
            return render_class_list(repository.list_classes())
        snapshot = _load_snapshot(repository, record, view, address)
        render = render_projector if view.is_projector else render_class
        return render(snapshot, self._render_boards(repository, snapshot))

    def _render_boards(self, repository: Repository, snapshot: ClassSnapshot) -> Markup:
        step, roster, view = snapshot.step, snapshot.roster, snapshot.view
        selected = next((entry for entry in roster if entry.student_id == view.student), None)
        if selected and not (view.is_projector and selected.is_removed):
            return self._render_student(repository, snapshot, selected)
        if step is None:
            return wall.render_named_tiles(roster, None, view)
        if view.overlay and view.overlay in list_overlay_modes(step.start):
            return self._render_overlay(repository, roster, step, view.overlay)
        self._queue_thumbnails(repository, roster, step)
        return (
            wall.render_anonymous_tiles(roster, step)
            if view.is_projector
            else wall.render_named_tiles(roster, step, view)
        )

    def _queue_thumbnails(self, repository: Repository, roster: list[RosterEntry], step: Step) -> None:
        for entry in roster:
            name = wall.get_canvas_name(step, entry)
            if entry.board_revision and not entry.is_removed and self._canvas_keys.get(name) != entry.board_revision:
                self._canvas_keys[name] = entry.board_revision
                if picture := repository.find_picture(step.id, entry.student_id):
                    self._unsent_pictures[name] = msgspec.Raw(picture)

    def _render_student(self, repository: Repository, snapshot: ClassSnapshot, entry: RosterEntry) -> Markup:
        step, view = snapshot.step, snapshot.view
        if step is None or not entry.board_revision:
            return wall.render_student_details(entry, step, view, {})
        key = step.id, view, entry
        if self._canvas_keys.get(wall.LARGE_CANVAS) != key:
            work = repository.get_work(step.id, entry.student_id)
            if work.fragment:
                self._queue_large_picture(create_picture(decode_link(work.fragment), is_thumbnail=False), key)
            fragments = {
                tr("Open it as a board, in a new tab"): work.fragment,
                tr("Open the hand-in, in a new tab"): work.handed_in_fragment,
            }
            name = wall.get_display_name(entry, view)
            links = {
                label: create_work_link(snapshot.address, step, fragment, name)
                for label, fragment in fragments.items()
                if fragment
            }
            self._overlay_key = None
            self._large_html = wall.render_student_details(entry, step, view, links)
        return self._large_html

    def _render_overlay(
        self, repository: Repository, roster: list[RosterEntry], step: Step, mode: OverlayMode
    ) -> Markup:
        key = step.id, mode, tuple((entry.student_id, entry.board_revision, entry.is_removed) for entry in roster)
        start_time = time.monotonic()
        is_cooling_down = self._overlay_key == (step.id, mode) and start_time < self._overlay_due_at
        if self._canvas_keys.get(wall.LARGE_CANVAS) != key and not is_cooling_down:
            all_work = repository.list_work(step.id).values()
            documents = [decode_link(work.fragment) for work in all_work if work.fragment and not work.is_removed]
            overlay = create_overlay(step.start, documents, mode)
            self._queue_large_picture(overlay.picture, key)
            self._large_html = wall.render_overlay(overlay, len(documents))
            self._overlay_key = step.id, mode
            self._overlay_due_at = time.monotonic() + OVERLAY_COOLDOWN_FACTOR * (time.monotonic() - start_time)
        return self._large_html

    def _queue_large_picture(self, picture: Picture, key: Hashable) -> None:
        self._unsent_pictures[wall.LARGE_CANVAS] = msgspec.Raw(encode_json(picture))
        self._canvas_keys[wall.LARGE_CANVAS] = key


def _load_snapshot(repository: Repository, record: ClassRecord, view: ViewState, address: str) -> ClassSnapshot:
    steps = repository.list_steps(record.code)
    steps_by_id: dict[int | None, Step] = {step.id: step for step in steps}
    step = steps_by_id.get(view.step) or steps_by_id.get(record.step_id)
    roster = repository.list_roster(record.code, step.id if step else None)
    return ClassSnapshot(record, steps, step, roster, repository.count_votes(step.id) if step else {}, view, address)
