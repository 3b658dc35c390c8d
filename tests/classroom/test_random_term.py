"""Seeded random sequences of a class's events in real browsers, against a simple model of its records."""

import random
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

import pytest
from playwright.sync_api import expect

from genmodel.classroom.steps import list_built_in_steps
from genmodel.scenes.lessons.catalogue import PARTS
from tests.support import class_pages
from tests.support.class_clients import TeacherClient, read_link_x
from tests.support.class_pages import IS_OUTBOX_EMPTY, ON_STEP, expect_banner
from tests.support.relay import Relay
from tests.support.servers import create_app_server

ACTION_COUNT = 45
LESSONS, ACTIVITY = ("bayes-rule", "naive-bayes"), "activity.ellipse"


@dataclass
class Device:
    relay: Relay
    tabs: list
    name: str | None = None  # of the student who is signed in

    @property
    def tab(self):
        return self.tabs[-1]


@dataclass
class Model:
    """What the server must hold. Votes are by (name, step), and boards by name."""

    personal_codes: dict = field(default_factory=dict)
    votes: dict = field(default_factory=dict)
    boards: dict = field(default_factory=dict)
    hand_ins: dict = field(default_factory=dict)
    closed_votes: set = field(default_factory=set)
    private_x: list = field(default_factory=list)
    step: str = ACTIVITY


class Term:
    def __init__(self, rng, create_page, server, relays):
        self.rng, self.create_page, self.server, self.model = rng, create_page, server, Model()
        with ExitStack() as stack:
            self.code = TeacherClient(stack, server).start_class(ACTIVITY)
        self.devices = [Device(relay, [create_page()]) for relay in relays]
        for device in self.devices:
            own = (
                device.tab.open_url(device.relay.url)
                .click_button("Clear the board")
                .spray_points()
                .click_button("Orange")
                .spray_points(0.8)
            )
            self.model.private_x.append(own.wait_for_frame().document["points"]["x"])
            own.navigate_to("2. Bayes").wait_for_frame().click_button("My points").choose_option("It will turn.")
            self.join_as_new_student(device)

    @contextmanager
    def connect_teacher(self):
        with ExitStack() as stack:
            yield TeacherClient(stack, self.server, code=self.code)

    def execute_command(self, command_type, **fields):
        with self.connect_teacher() as teacher:
            assert teacher.execute_command(command_type, **fields)["type"] == "CommandResult"

    @contextmanager
    def inject_fault(self, device):
        """The Wi-Fi or the server may be down during the action, and the student may leave before it is back."""
        fault = self.rng.choice(["none", "wifi", "crash before", "crash after"])
        print(" ", fault)
        if fault == "wifi":
            device.relay.drop_connections()
        elif fault == "crash before":
            self.server.kill()
        yield
        if fault == "crash after":
            device.tab.page.wait_for_function(IS_OUTBOX_EMPTY)
            self.server.kill()
        if self.rng.random() < 0.25:
            self.leave_class(device)
        device.relay.restore_connections()
        if fault.startswith("crash"):
            self.server.start()

    def open_step(self, device):
        """The board and the vote must be the student's own, whichever device or tab made them."""
        tab, model = device.tab, self.model
        expect_banner(tab, f"You are {device.name}")
        expect(class_pages.get_banner(tab).get_by_text("not answering")).to_be_hidden()
        if model.step == ACTIVITY:
            expect(tab.page.locator(".gm-activity-question")).to_be_visible()
            expect(tab.count).to_have_text(str(len(model.boards.get(device.name, []))))
        else:
            expect(tab.page.locator(f".gm-predict[data-part={model.step}]")).to_be_visible()
            vote = model.votes.get((device.name, model.step))
            expect(tab.page.locator(".gm-predict label:has(:checked)")).to_have_text([vote] if vote else [])
        return expect_banner(tab, ON_STEP).wait_for_frame()

    # Actions

    def join_as_new_student(self, device):
        self._join_class(device, f"Pupil{len(self.model.personal_codes)}x")
        self.model.personal_codes[device.name] = class_pages.read_personal_code(device.tab)

    def rejoin_with_code(self, device):
        name = self.rng.choice(sorted(self.model.personal_codes))
        self._join_class(device, name, self.model.personal_codes[name])

    def _join_class(self, device, name, personal_code=None):
        device.tab.page.goto(f"{device.relay.url}join#{self.code}")
        if device.name:
            with ExitStack() as reloads:  # every tab drops the last student's work
                for tab in device.tabs[:-1]:
                    reloads.enter_context(tab.page.expect_event("load"))
                class_pages.switch_student(device.tab)
        class_pages.submit_join_form(device.tab, name, personal_code)
        device.name = name

    def leave_class(self, device):
        class_pages.leave_class(device.tab.click_button("Leave the class"))
        device.name = None

    def open_new_tab(self, device):
        device.tabs.append(self.create_page(tab_of=device.tab).open_url(device.relay.url))
        if len(device.tabs) > 2:
            device.tabs.pop(0).page.close()

    def switch_tab(self, device):
        device.tabs.reverse()
        device.tab.page.bring_to_front()

    def do_work(self, device):
        tab, model, name = self.open_step(device), self.model, device.name
        if model.step == ACTIVITY:
            model.boards[name] = tab.spray_points(self.rng.uniform(0.2, 0.8)).wait_for_frame().document["points"]["x"]
            with self.inject_fault(device):
                tab.click_button("Hand in")
                model.hand_ins[name] = model.boards[name]
        elif model.step in model.closed_votes:
            expect(tab.page.locator(".gm-predict input:enabled")).to_have_count(0)
        else:
            with self.inject_fault(device):
                choice = self.rng.choice(list(PARTS[model.step][1].choices.values()))
                tab.choose_option(choice)
                model.votes[name, model.step] = choice

    def draw_stroke(self, device):
        if self.model.step == ACTIVITY:
            self.model.boards[device.name] = (
                self.open_step(device).spray_points(0.5).wait_for_frame().document["points"]["x"]
            )

    def send_class(self, _):
        self.model.step = self.rng.choice([*LESSONS, ACTIVITY, ACTIVITY])
        self.execute_command("SendClass", target=self.model.step)

    def close_vote(self, _):
        if self.model.step in LESSONS:
            with self.connect_teacher() as teacher:
                step_names = list(dict.fromkeys(row["step_name"] for row in teacher.download_rows()))
            self.execute_command("CloseVote", step=1 + step_names.index(list_built_in_steps()[self.model.step]))
            self.model.closed_votes.add(self.model.step)

    def end_and_resume(self, device):
        self.execute_command("SetClassState", state="ended")
        if device.name:
            self.open_new_tab(device)
            expect(expect_banner(device.tab, "This class has ended.").wait_for_rerun().page).to_have_url(
                device.relay.url
            )
        self.execute_command("SetClassState", state="paused")
        self.send_class(device)

    def check_invariants(self):
        model = self.model
        for device in self.devices:
            device.tab.page.wait_for_function(IS_OUTBOX_EMPTY)
            storage = class_pages.read_storage(device.tab)
            assert [name for name in model.personal_codes if name in storage] == []
        with self.connect_teacher() as teacher:
            rows = teacher.download_rows()
        assert {row["student"] for row in rows} == set(model.personal_codes)
        targets = {name: target for target, name in list_built_in_steps().items()}
        for row in rows:
            name, step, board = row["student"], targets[row["step_name"]], read_link_x(row["link"])
            assert row["vote"] == model.votes.get((name, step), "")
            assert board not in model.private_x
            if step == ACTIVITY:
                assert (board or []) == model.boards.get(name, [])
                assert read_link_x(row["handed_in_link"]) == model.hand_ins.get(name)


ANY_DEVICE = {Term.join_as_new_student: 1, Term.rejoin_with_code: 2, Term.send_class: 2, Term.close_vote: 0.5}
SIGNED_IN = {Term.do_work: 8, Term.draw_stroke: 2, Term.open_new_tab: 2, Term.switch_tab: 1, Term.leave_class: 1}


@pytest.mark.parametrize("seed", range(2))
def test_no_work_is_lost_or_misattributed_and_nothing_private_is_shared(seed, create_page):
    rng = random.Random(seed)
    with create_app_server() as server, Relay(server.port) as first_relay, Relay(server.port) as second_relay:
        term = Term(rng, create_page, server, [first_relay, second_relay])
        for _ in range(ACTION_COUNT):
            device = rng.choice(term.devices)
            weights = ANY_DEVICE | {Term.end_and_resume: 1} | (SIGNED_IN if device.name else {})
            (action,) = rng.choices(list(weights), weights.values())
            print(action.__name__, term.devices.index(device), device.name, term.model.step)  # shown on failure
            action(term, device)
            term.check_invariants()
        assert term.model.votes or term.model.hand_ins
        assert "Traceback" not in server.output
