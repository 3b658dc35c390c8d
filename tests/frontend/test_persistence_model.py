"""Model-based test: random actions in several tabs, checked against a reference model of the storage."""

import random
from dataclasses import dataclass, field, replace

import msgspec
import pytest
from playwright.sync_api import expect

from genmodel.data.presets import get_presets
from tests.support.engine_requests import load_preset

STEP_COUNT = 70
OPTIONS = {
    "Shared Σ": {"covariance": "shared"},
    "Separate Σ": {"covariance": "separate"},
    "Full": {"form": "full"},
    "Diagonal": {"form": "diagonal"},
}
READ_SAVED_POINTS = """Object.keys(localStorage).filter(key => key.startsWith("genmodel:drawing:"))
    .map(key => JSON.parse(localStorage[key]).document.points)"""


@dataclass(eq=False)
class StorageSlot:
    """An entry in the list of saved drawings."""

    snapshot: Snapshot | None = None


@dataclass(eq=False)
class SlotClaim:
    """A tab's claim to `slot`. The tab moves to a new slot if another has written there since `last_edit_token`."""

    slot: StorageSlot = field(default_factory=StorageSlot)
    last_edit_token: object = None


@dataclass(frozen=True, eq=False)
class Snapshot:
    points: dict
    settings: dict
    claim: SlotClaim = field(default_factory=SlotClaim)
    edit_token: object = None  # None until the first edit


@dataclass
class Tab:
    student: object
    snapshot: Snapshot
    undo_stack: list = field(default_factory=list)
    redo_stack: list = field(default_factory=list)


class StorageMachine:
    def __init__(self, rng, create_page, url):
        self.rng, self.create_page, self.url = rng, create_page, url
        self.slots, self.links = [], []
        student = create_page().open_url(url)
        self.tab = Tab(student, Snapshot(student.document["points"], student.document["settings"]))
        self.tabs, self.latest = [self.tab], self.tab.snapshot

    def set_snapshot(self, snapshot):
        claim, saved = snapshot.claim, snapshot.claim.slot.snapshot
        has_edits = snapshot.edit_token and snapshot.points["x"]
        is_superseded = saved.edit_token is not snapshot.edit_token if saved else has_edits
        # A stale tab writes nothing until it is edited.
        if snapshot.edit_token is claim.last_edit_token and is_superseded:
            self.tab.snapshot = snapshot
            return
        if saved and saved.edit_token not in (claim.last_edit_token, snapshot.edit_token):
            claim.slot = StorageSlot()
        claim.last_edit_token = snapshot.edit_token
        claim.slot.snapshot = snapshot if has_edits else None
        self.slots = list({*self.slots, claim.slot})
        self.tab.snapshot = self.latest = snapshot

    def push_step(self, snapshot):
        self.tab.undo_stack.append(self.tab.snapshot)
        self.tab.redo_stack.clear()
        self.set_snapshot(snapshot)

    def record_edit(self, is_valid_delta):
        before, points = self.tab.snapshot.points, self.tab.student.wait_for_frame().document["points"]
        assert is_valid_delta(len(points["x"]) - len(before["x"]))
        self.push_step(replace(self.tab.snapshot, points=points, edit_token=object()))

    def spray_stroke(self):
        before = self.tab.snapshot.points["x"]
        self.tab.student.click_button("Spray").spray_points(self.rng.uniform(0.15, 0.85))
        self.record_edit(lambda delta: delta > 0)
        assert self.tab.snapshot.points["x"][: len(before)] == before

    def erase_point(self):
        if points := list(zip(self.tab.snapshot.points["x"], self.tab.snapshot.points["y"], strict=True)):
            student = self.tab.student.click_button("Erase")
            student.page.mouse.click(*student.locate_point(*self.rng.choice(points)))
            self.record_edit(lambda delta: delta < 0)

    def navigate_history(self, key, source, target):
        self.tab.student.page.keyboard.press(key)
        if source:
            target.append(self.tab.snapshot)
            self.set_snapshot(source.pop())

    def undo_step(self):
        self.navigate_history("Control+z", self.tab.undo_stack, self.tab.redo_stack)

    def redo_step(self):
        self.navigate_history("Control+y", self.tab.redo_stack, self.tab.undo_stack)

    def load_random_preset(self):
        random_preset = self.rng.choice(list(get_presets().values()))
        self.tab.student.click_button(random_preset.title)
        points = msgspec.to_builtins(load_preset(random_preset.id).points)
        self.push_step(Snapshot(points, self.tab.snapshot.settings | {"prior": None}))

    def change_setting(self):
        changes = [
            label for label, change in OPTIONS.items() if not change.items() <= self.tab.snapshot.settings.items()
        ]
        self.tab.student.choose_option(label := self.rng.choice(changes))
        self.push_step(replace(self.tab.snapshot, settings=self.tab.snapshot.settings | OPTIONS[label]))

    def set_prior(self):
        prior = self.rng.choice([value for value in (0.11, 0.23, 0.77) if value != self.tab.snapshot.settings["prior"]])
        self.tab.student.page.get_by_role("slider").fill(str(prior))
        self.push_step(replace(self.tab.snapshot, settings=self.tab.snapshot.settings | {"prior": prior}))

    def copy_link(self):
        self.links.append((self.tab.student.get_link(), self.tab.snapshot))

    def open_copied_link(self):
        if self.links:
            link, snapshot = self.rng.choice(self.links)
            self.tab.student.page.goto(link)
            expect(self.tab.student.page).to_have_url(self.url)
            self.push_step(Snapshot(snapshot.points, snapshot.settings))

    def start_session(self, snapshot):
        self.tab.undo_stack, self.tab.redo_stack = [], []
        has_edits = snapshot.edit_token and snapshot.points["x"]
        if has_edits and not snapshot.claim.slot.snapshot:  # another tab has removed it
            snapshot, has_edits = self.latest, self.latest.edit_token and self.latest.points["x"]
        self.set_snapshot(
            replace(snapshot, claim=SlotClaim(snapshot.claim.slot, snapshot.edit_token if has_edits else None))
        )

    def reload_tab(self):
        self.tab.student.reload_page()
        self.start_session(self.tab.snapshot)

    def open_tab(self):
        student = self.create_page(tab_of=self.tab.student)
        if len(self.tabs) > 1 or self.rng.random() < 0.5:
            self.tabs.pop(0).student.page.close()
        self.tab = Tab(student.open_url(self.url), self.latest)
        self.tabs.append(self.tab)
        self.start_session(self.latest)

    def switch_tabs(self):
        self.tab = self.rng.choice(self.tabs)
        self.tab.student.page.bring_to_front()

    def assert_invariants(self):
        student, snapshot = self.tab.student.wait_for_frame(), self.tab.snapshot
        for document in (student.document, student.stored_document):
            assert (document["points"], document["settings"]) == (snapshot.points, snapshot.settings)
        expected_x = [slot.snapshot.points["x"] for slot in self.slots if slot.snapshot]
        assert sorted(points["x"] for points in student.page.evaluate(READ_SAVED_POINTS)) == sorted(expected_x)


ACTION_WEIGHTS = {
    StorageMachine.spray_stroke: 4,
    StorageMachine.erase_point: 2,
    StorageMachine.undo_step: 5,
    StorageMachine.redo_step: 3,
    StorageMachine.load_random_preset: 2,
    StorageMachine.change_setting: 1,
    StorageMachine.set_prior: 1,
    StorageMachine.copy_link: 1,
    StorageMachine.open_copied_link: 1,
    StorageMachine.reload_tab: 1,
    StorageMachine.open_tab: 1,
    StorageMachine.switch_tabs: 2,
}


@pytest.mark.parametrize("seed", range(2))
def test_storage_matches_model_after_random_actions(seed, create_page, server):
    rng = random.Random(seed)
    machine = StorageMachine(rng, create_page, server.url)
    for action in rng.choices(list(ACTION_WEIGHTS), ACTION_WEIGHTS.values(), k=STEP_COUNT):
        print(action.__name__)  # shown if the test fails
        action(machine)
        machine.assert_invariants()
