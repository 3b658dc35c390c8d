"""Who can do what in a class, through its sockets."""

import re
import time
from contextlib import suppress
from pathlib import Path

import pytest
from msgspec.structs import replace

from genmodel.data.presets import generate_blob
from genmodel.document.activity import Goal
from genmodel.document.schema import Points, Source
from genmodel.errors import InvalidCodeError
from genmodel.server.classroom import rate_limiter
from tests.scenes.test_activities import open_activity, replace_points
from tests.support.class_clients import StudentClient, TeacherClient, read_link_x
from tests.support.servers import create_app_server

ISLAND = generate_blob(1, 20, (0, 0), (0.5, 0.5)), generate_blob(2, 20, (1, 0), (2, 2))


@pytest.fixture
def teacher(exit_stack, server):
    return TeacherClient(exit_stack, server)


@pytest.fixture
def connect_student(exit_stack, server):
    return lambda *arguments, **options: StudentClient(exit_stack, server, *arguments, **options)


@pytest.mark.parametrize("key", ["", "guess", "é"])
def test_only_the_key_authorizes_a_teacher(exit_stack, server, key):
    assert TeacherClient(exit_stack, server, key).execute_command("StartClass", name="Mine")["type"] == "Closed"


def test_a_student_cannot_impersonate_another_or_reach_another_class(teacher, connect_student):
    code, other_code = teacher.start_class("bayes-rule"), teacher.start_class("bayes-rule")
    ann, stranger = connect_student(f" {code.lower()} ", "Ann"), connect_student(other_code, "Bo")
    for name in ("a\u200bnn ", "Ａｎｎ"):
        assert "already has that name" in connect_student(code, name).first_response["reason"]
    assert connect_student(code, secret=stranger.secret).first_response["type"] == "Closed"
    assert (
        "Nobody in this class" in connect_student(code, personal_code=stranger.personal_code).first_response["reason"]
    )
    assert stranger.cast_vote("turn", step=ann.status["step"]["id"]) == "ErrorResponse"
    assert ann.cast_vote("no such choice") == "ErrorResponse"
    assert "Ann" not in str(connect_student(code, "Cy").status)


def test_a_personal_code_adds_a_device_until_it_is_reset(teacher, connect_student):
    code = teacher.start_class("bayes-rule")
    phone = connect_student(code, "Ann")
    phone.cast_vote("turn")
    laptop = connect_student(code, personal_code=phone.personal_code)
    assert (laptop.status["name"], laptop.status["step"]["vote"]) == ("Ann", "turn")
    assert phone.send_message(type="Leave").receive_message("Closed")
    assert connect_student(code, secret=phone.secret).first_response["type"] == "Closed"

    teacher.view["student"] = laptop.status["student_id"]
    teacher.execute_command("ResetPersonalCode", student=laptop.status["student_id"])
    assert laptop.receive_message("Closed")
    assert connect_student(code, personal_code=phone.personal_code).first_response["type"] == "Closed"
    new_code = re.search(r'"personal-code">([\w-]+)', teacher.wait_for_text("personal-code"))[1]
    assert connect_student(code, personal_code=new_code).status["step"]["vote"] == "turn"


def test_a_delayed_or_repeated_request_never_replaces_a_newer_one(teacher, connect_student):
    code = teacher.start_class("bayes-rule")
    ann = connect_student(code, "Ann")
    assert [ann.cast_vote("turn", created_at=20), ann.cast_vote("stay", created_at=10)] == [
        "Acknowledgement",
        "Acknowledgement",
    ]
    teacher.execute_command("CloseVote", step=ann.status["step"]["id"])
    assert [ann.cast_vote("turn", created_at=20), ann.cast_vote("turn", created_at=30)] == [
        "Acknowledgement",
        "ErrorResponse",
    ]
    assert "earlier choice stands" in ann.latest["ErrorResponse"]["reason"]
    teacher.execute_command("ReopenVote", step=ann.status["step"]["id"])
    assert ann.cast_vote("turn", created_at=30) == "Acknowledgement"

    teacher.execute_command("SendClass", target="activity.ellipse")
    while ann.status["step"]["page"]:
        ann.receive_message("StudentStatus")
    drawn = replace_points(open_activity("ellipse"), *ISLAND)
    ann.share_board(drawn, is_hand_in=True, created_at=20)
    ann.share_board(open_activity("ellipse"), is_hand_in=True, created_at=10)
    voted, handed_in = teacher.download_rows()
    assert voted["vote"] == "It will turn."
    assert read_link_x(handed_in["link"]) == read_link_x(handed_in["handed_in_link"]) == drawn.points.x


def test_a_board_that_returns_to_its_hand_in_is_not_changed(teacher, connect_student):
    ann = connect_student(teacher.start_class("activity.ellipse"), "Ann")
    drawn, states = replace_points(open_activity("ellipse"), *ISLAND), []
    for document, is_hand_in in [(drawn, True), (open_activity("ellipse"), False), (drawn, False)]:
        ann.share_board(document, is_hand_in)
        states.append(ann.status["step"]["is_changed_since_hand_in"])
    assert states == [False, True, False]


def test_an_ended_class_takes_late_hand_ins_but_no_students_or_votes(teacher, connect_student):
    code = teacher.start_class("bayes-rule")
    voter = connect_student(code, "Ann")
    lesson_id = voter.status["step"]["id"]
    teacher.execute_command("SendClass", target="activity.ellipse")
    bo = connect_student(code, "Bo")
    teacher.execute_command("SetClassState", state="ended")
    assert "has ended" in connect_student(code, "Cy").first_response["reason"]
    assert "Resume it first" in teacher.execute_command("SendClass", target="bayes-rule")["reason"]
    assert [voter.cast_vote("turn", step=lesson_id), bo.share_board(open_activity("ellipse"), True)] == [
        "ErrorResponse",
        "Acknowledgement",
    ]
    assert bo.share_board(open_activity("ellipse"), True, created_at=int(1000 * time.time()) + 1) == "ErrorResponse"
    teacher.execute_command("SetClassState", state="paused")
    assert voter.cast_vote("turn", step=lesson_id) == "Acknowledgement"


def test_each_student_has_one_own_sample_on_every_device(teacher, connect_student):
    code = teacher.start_class("activity.variance")
    ann, bo = connect_student(code, "Ann"), connect_student(code, "Bo")
    clients = ann, connect_student(code, personal_code=ann.personal_code), bo
    first, again, other = (client.receive_message("StepBoard")["start"]["points"] for client in clients)
    assert first == again != other
    assert len(first["x"]) == 12


def test_the_goal_is_the_teachers_and_the_projector_gets_no_names(exit_stack, server, teacher, connect_student):
    code = teacher.start_class("activity.hyperbola")
    own = replace_points(open_activity("hyperbola"), *ISLAND)
    own = replace(own, activity=replace(own.activity, goal=Goal("ellipse")), source=Source(file="private.csv"))
    ann = connect_student(code, "<i>Ann")
    ann.share_board(own, is_hand_in=True)
    html = teacher.wait_for_text("Handed in: 1 of 1")
    assert "Goal met: 0 of 1" in html
    assert "&lt;i&gt;Ann" in html
    assert "<b>1" not in html
    assert "private" not in str(connect_student(code, secret=ann.secret).receive_message("StepBoard"))
    for selection in (None, ann.status["student_id"]):
        projector = TeacherClient(exit_stack, server, code=code, is_projector=True, student=selection)
        html = projector.wait_for_text("Handed in: 1 of 1")
        assert "Ann" not in html
        assert ann.personal_code not in html


def test_the_csv_replaces_a_link_that_a_spreadsheet_would_cut(teacher, connect_student, rng):
    code = teacher.start_class("activity.ellipse")
    ann = connect_student(code, "Ann")
    points = Points(*rng.normal(size=(2, 4800)).round(6).tolist(), [0, 1] * 2400, [0] * 4800)
    ann.share_board(replace(open_activity("ellipse"), points=points, edited=True), is_hand_in=True)
    (row,) = teacher.download_rows()
    step_id, student_id = ann.status["step"]["id"], ann.status["student_id"]
    assert row["link"] == row["handed_in_link"] == f"http://lab.test/teach#work.{code}.{step_id}.{student_id}"
    teacher.view |= {"step": step_id, "student": student_id}
    links = re.findall(r'<a href="([^"]+)"', teacher.wait_for_text("Open the hand-in"))
    assert [len(read_link_x(link)) for link in links] == [4800, 4800]


def test_replicas_share_a_class_and_a_deleted_one_leaves_no_trace(exit_stack):
    with create_app_server() as first, create_app_server("--data", first.data.name) as second:
        assert first.teacher_key == second.teacher_key
        teacher = TeacherClient(exit_stack, second)
        code = teacher.start_class("bayes-rule")
        ann = StudentClient(exit_stack, first, code, "=Ann Quirke")
        assert ann.cast_vote("turn") == "Acknowledgement"
        teacher.wait_for_text("Connected: 1 of 1")
        teacher.execute_command("SendClass", target="activity.ellipse")
        ann.receive_message("StudentStatus")
        assert ann.share_board(replace_points(open_activity("ellipse"), *ISLAND), is_hand_in=True) == "Acknowledgement"
        ann.share_board(open_activity("ellipse"))
        first.kill()

        voted, drawn = teacher.download_rows()
        assert (voted["student"], voted["vote"], voted["vote_right"]) == ("'=Ann Quirke", "It will turn.", "no")
        assert (drawn["handed_in_goal_met"], drawn["goal_met"]) == ("yes", "no")
        assert drawn["link"].startswith("http://lab.test/#v2.")
        reconnected = StudentClient(exit_stack, second, code, secret=ann.secret)
        teacher.execute_command("DeleteClass")
        assert "no longer" in reconnected.receive_message("Closed")["reason"]
        assert not any(b"Quirke" in path.read_bytes() for path in Path(first.data.name).iterdir())


def test_nothing_is_written_for_a_visitor(create_page):
    with create_app_server() as server:
        before = {path: path.read_bytes() for path in Path(server.data.name).iterdir()}
        create_page().open_url(server.url).spray_points().wait_for_frame().open_url(
            server.url + "#activity.ellipse"
        ).spray_points().wait_for_frame()
        assert {path: path.read_bytes() for path in Path(server.data.name).iterdir()} == before


def test_wrong_codes_delay_only_their_own_address(monkeypatch):
    delays, limiter = [], rate_limiter.JoinRateLimiter()

    async def record_delay(seconds):
        delays.append(seconds)

    async def guess_code(address):
        with suppress(InvalidCodeError):
            async with limiter.acquire(address):
                raise InvalidCodeError("")

    monkeypatch.setattr(rate_limiter.asyncio, "sleep", record_delay)
    monkeypatch.setattr(rate_limiter, "time", type("FrozenClock", (), {"monotonic": lambda: 100}))
    for address in ["a"] * 40 + ["b"]:
        with suppress(StopIteration):
            guess_code(address).send(None)
    assert delays == [0] * 31 + list(range(1, 10)) + [0]
