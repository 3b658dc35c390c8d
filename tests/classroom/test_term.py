"""A class over several weeks, with homework and shared devices, in real browsers."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from genmodel.classroom.database import FILE_NAME
from genmodel.document.activity import Activity
from genmodel.document.links import encode_link
from tests.support.class_clients import TeacherClient, parse_csv, read_link_x
from tests.support.class_pages import (
    IS_OUTBOX_EMPTY,
    OFF_STEP,
    ON_STEP,
    expect_banner,
    get_banner,
    join_class,
    leave_class,
    read_personal_code,
    read_storage,
    start_class,
    submit_join_form,
    switch_student,
)
from tests.support.engine_requests import load_preset
from tests.support.relay import Relay
from tests.support.servers import create_app_server
from tests.support.table_files import build_csv

OPEN_ACTIVITY = encode_link(replace(load_preset("moons"), activity=Activity("open", "Draw anything.")))


@pytest.fixture
def teacher(exit_stack, server):
    return TeacherClient(exit_stack, server)


def advance_clock(student, minutes):
    student.page.evaluate("ms => { const now = Date.now; Date.now = () => now() + ms; }", minutes * 60_000)


@pytest.mark.parametrize(
    ("target", "button"),
    [("bayes-rule", "My points"), (OPEN_ACTIVITY, "Bring my own points")],
    ids=["lesson", "activity"],
)
def test_own_points_reach_the_wall_only_with_consent(student, server, teacher, target, button):
    expect(student.upload_file(build_csv(), "private.csv").count).to_have_text("24")
    private_x = student.wait_for_frame().document["points"]["x"]
    student.navigate_to("2. Bayes").click_button("My points").choose_option("It will turn.")
    code = teacher.start_class(target)
    expect_banner(join_class(student, server.url, code, "Ann"), ON_STEP)
    teacher.wait_for_text("data-picture")
    expect(student.page.locator(".gm-predict :checked")).to_have_count(0)
    student.click_button(button).click_button("Close").page.wait_for_function(IS_OUTBOX_EMPTY)
    (row,) = teacher.download_rows()
    assert (row["vote"], read_link_x(row["link"])) == ("", student.wait_for_frame().document["points"]["x"])
    assert read_link_x(row["link"]) != private_x

    expect(student.click_button(button).dialog).to_contain_text("the whole room may see them")
    student.click_button("Show them to the class").page.wait_for_function(IS_OUTBOX_EMPTY)
    assert read_link_x(teacher.download_rows()[0]["link"]) == private_x


def test_a_break_hides_the_class_until_the_student_confirms(student, server, teacher):
    code = teacher.start_class("activity.ellipse")
    count = join_class(student, server.url, code, "Ann").spray_points().wait_for_frame().count.inner_text()
    advance_clock(student, minutes=20)
    student.spray_points(0.8)
    expect(student.page.get_by_role("dialog", name="Still Ann?")).to_be_visible()
    expect(student.page.locator(".gm-activity-question")).to_have_count(0)
    expect(student.click_button("Yes, that is me").count).to_have_text(count)

    advance_clock(student, minutes=20)
    expect(student.page.locator(".gm-personal-code:visible")).to_have_count(0)
    switch_student(student)
    expect(student.page).to_have_url(f"{server.url}join#{code}")
    expect(student.page.get_by_label("Your name")).to_have_value("")
    student.page.get_by_label("Your name").fill("Ann")
    expect(student.click_button("Join").page.get_by_role("alert")).to_contain_text("use your personal code")
    expect(submit_join_form(student, "Bo").count).to_have_text("0")


def test_the_next_student_starts_afresh_and_the_last_ones_homework_returns_with_them(student, server, teacher):
    code, homework = teacher.start_class(), server.url + "#activity.ellipse"
    personal_code = read_personal_code(join_class(student, server.url, code, "Ann"))
    student.open_url(homework).page.locator(".gm-activity-question").wait_for()
    count = student.spray_points().wait_for_frame().count.inner_text()
    student.page.goto(f"{server.url}join#{code}")
    switch_student(student)
    expect(submit_join_form(student, "Dan").open_drawing_list()).to_have_count(1)  # only the opening board
    student.click_button("Close").open_url(homework).page.locator(".gm-activity-question").wait_for()
    expect(student.count).to_have_text("0")

    student.spray_points().spray_points(0.8).page.goto(f"{server.url}join#{code}")
    switch_student(student)
    expect(submit_join_form(student, "Ann", personal_code).open_url(homework).count).to_have_text(count)


def test_joining_another_class_first_shows_the_personal_code(student, server, teacher):
    first_code, second_code = teacher.start_class(name="First"), teacher.start_class(name="Second")
    personal_code = read_personal_code(join_class(student, server.url, first_code, "Ann"))
    student.page.goto(f"{server.url}join#{second_code}")
    expect_banner(student, "You are Ann").page.get_by_label("Your name").fill("Ann")
    expect(student.click_button("Join").dialog).to_contain_text(personal_code)
    leave_class(student)
    expect_banner(student.click_button("Join"), "You are Ann, in Second.")


def test_unsent_work_survives_a_new_personal_code_and_an_offline_erase(create_page, server, teacher):
    with Relay(server.port) as wifi:
        code = teacher.start_class("activity.ellipse")
        ann = join_class(create_page().open_url(wifi.url).spray_points(), wifi.url, code, "Ann")
        teacher.view["student"] = int(re.search(r"student&quot;:(\d+)", teacher.wait_for_text("Ann"))[1])
        wifi.drop_connections()
        ann.spray_points().click_button("Hand in")
        teacher.execute_command("ResetPersonalCode", student=teacher.view["student"])
        wifi.restore_connections()
        expect_banner(ann, "to send any unsent work")
        new_code = re.search(r'"personal-code">([\w-]+)', teacher.wait_for_text("personal-code"))[1]
        expect_banner(join_class(ann, wifi.url, code, "Ann", new_code), "Your teacher has your hand-in.")
        first_hand_in = read_link_x(teacher.download_rows()[0]["handed_in_link"])

        wifi.drop_connections()
        leave_class(ann.spray_points(0.8).click_button("Hand in").click_button("Leave the class"), keeps_drawings=False)
        expect(expect_banner(ann, "still being sent").board).to_have_count(0)
        wifi.restore_connections()
        expect(ann.count).to_have_text("200")
        assert len(read_link_x(teacher.download_rows()[0]["handed_in_link"])) > len(first_hand_in) > 0


def test_leave_delivers_unsent_work_and_then_erases_the_student(create_page, server, teacher):
    with Relay(server.port) as wifi:
        ann = create_page().open_url(wifi.url).spray_points()
        expect(ann.upload_file(build_csv(), "private.csv").count).to_have_text("24")
        code = teacher.start_class("activity.ellipse")
        join_class(ann, wifi.url, code, "Ann")
        personal_code, other_tab = (
            read_personal_code(ann),
            create_page(tab_of=ann).open_url(wifi.url + "#activity.guess"),
        )
        wifi.drop_connections()
        ann.spray_points().click_button("Hand in").click_button("Leave the class")
        leave_class(ann)
        expect_banner(ann, "still being sent")
        wifi.restore_connections()
        expect(get_banner(ann)).to_have_text("", use_inner_text=True)
        handed_in = read_link_x(teacher.download_rows()[0]["handed_in_link"])
        assert handed_in

        join_class(ann, wifi.url, code, "Ann", personal_code.lower())
        assert (
            expect_banner(ann, "Your teacher has your hand-in.").wait_for_frame().document["points"]["x"] == handed_in
        )
        with ann.page.expect_navigation(), other_tab.page.expect_navigation():
            leave_class(ann.click_button("Leave the class"), keeps_drawings=False)
        for tab in (ann, other_tab):
            expect(tab.count).to_have_text("200")
            tab.page.wait_for_function("!Object.keys(localStorage).join().includes(':class')")
            assert not any(trace in read_storage(tab) for trace in ("Ann", "private", "drawing:", "activity-", code))


def test_a_link_always_wins_and_only_a_live_class_redirects(create_page, exit_stack):
    with create_app_server() as server:
        teacher = TeacherClient(exit_stack, server)
        code = teacher.start_class("bayes-rule")
        ann = join_class(create_page(), server.url, code, "Ann")

        def open_tab(address):
            tab = create_page(tab_of=ann)
            tab.page.goto(server.url + address)
            return expect_banner(tab, "You are Ann")

        homework, lesson, join_page = map(open_tab, ("#activity.guess", "w-and-b", "join#AAAAAA"))
        expect(open_tab("").page).to_have_url(server.url + "bayes-rule")
        expect(lesson.wait_for_rerun().page).to_have_url(server.url + "w-and-b")
        teacher.execute_command("SendClass", target="naive-bayes")
        expect(lesson.page).to_have_url(server.url + "naive-bayes")
        expect(homework.wait_for_rerun().page.locator(".gm-activity-question")).to_contain_text("Where will a shared Σ")
        expect(join_page.page).to_have_url(server.url + "join#AAAAAA")

        with closing(sqlite3.connect(Path(server.data.name, FILE_NAME), autocommit=True)) as database:
            database.execute("UPDATE classes SET sent_at = sent_at - 7 * 24 * 3600")
        expect(expect_banner(open_tab(""), OFF_STEP).wait_for_rerun().page).to_have_url(server.url)
        teacher.execute_command("SendClass", target="bayes-rule")
        teacher.execute_command("SetClassState", state="ended")
        tab = expect_banner(open_tab(""), "This class has ended.")
        teacher.execute_command("SetClassState", state="paused")
        expect(expect_banner(tab, "Wait for your teacher").wait_for_rerun().page).to_have_url(server.url)
        expect_banner(tab.click_button("Go to the class’s step"), ON_STEP)


def test_a_double_click_starts_one_class_and_a_new_key_signs_out_the_lectern(create_page):
    with create_app_server() as server:
        lectern, laptop = create_page(), create_page()
        code = start_class(lectern, server, "Monday")
        laptop.open_url(f"{server.url}#teacher.{server.teacher_key}").navigate_to("Teach")
        laptop.page.get_by_label("The new class’s name").fill("Tuesday")
        laptop.page.get_by_role("button", name="Start a class").dblclick()
        names = laptop.click_button("All classes").page.locator(".gm-class-names b")
        expect(names).to_have_text(["Tuesday", "Monday"])

        laptop.page.on("dialog", lambda confirmation: confirmation.accept())
        link_field = laptop.click_button("Issue a new key").dialog.get_by_role("textbox")
        link = link_field.input_value()
        expect(lectern.page.get_by_text("This page is the teacher’s.")).to_be_visible()
        expect(names).to_have_text(["Tuesday", "Monday"])
        laptop.click_button("Close").click_button("Sign out")
        expect(laptop.page.get_by_text("This page is the teacher’s.")).to_be_visible()
        assert link.partition("#teacher.")[2] not in read_storage(laptop)
        expect(lectern.open_url(link).navigate_to("Teach").page.get_by_test_id("class-code")).to_have_text(code)


def test_a_version_1_database_and_browser_open_whole(create_page, exit_stack):
    released = json.loads(Path(__file__).with_name("version_1.json").read_text(encoding="utf-8"))
    server = create_app_server()
    with closing(sqlite3.connect(Path(server.data.name, FILE_NAME))) as database:
        database.executescript(Path(__file__).with_name("version_1.sql").read_text(encoding="utf-8"))
    with server:
        teacher = TeacherClient(exit_stack, server, code=released["code"])
        rows, released_rows = teacher.download_rows(), parse_csv(released["csv"])
        for row, released_row in zip(rows, released_rows, strict=True):
            for heading, value in released_row.items():
                read_cell = read_link_x if heading.endswith("link") else str
                assert read_cell(row[heading]) == read_cell(value)

        ann = create_page()
        ann.page.goto(server.url + "_stcore/health")
        ann.page.evaluate(
            "({local, session}) => [Object.assign(localStorage, local), Object.assign(sessionStorage, session)]",
            released,
        )
        ann.open_url(server.url).page.wait_for_function(IS_OUTBOX_EMPTY)
        ann.click_button("Yes, that is me").click_button("Go to the class’s step")
        expect_banner(ann, "Your teacher has your hand-in.")
        assert ann.wait_for_frame().document["points"] == released["unsent_points"]
        assert read_link_x(teacher.download_rows()[2]["handed_in_link"]) == released["unsent_points"]["x"]
        expect_banner(ann.click_button("Leave the activity"), OFF_STEP)  # version 1 also kept a copy as Ann's own board
        assert ann.wait_for_frame().document["points"] == released["unsent_points"]
        assert (
            ann.click_button("Leave the activity").wait_for_frame().open_drawing(1).document["points"]
            == released["own_points"]
        )
        assert "class-secrets" not in read_storage(ann)
