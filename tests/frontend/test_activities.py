"""Creating, opening, handing in and leaving activities."""

import re

import pytest
from playwright.sync_api import expect

from genmodel.document.links import decode_link
from tests.support.board_page import PHONE
from tests.support.table_files import build_csv


def create_activity_link(teacher, question, **choices):
    teacher.click_button("Export").click_button("Make an activity")
    # The dialog encodes the link asynchronously, with a new activity id after every input event.
    preview_link = teacher.dialog.locator("[data-try]")
    expect(preview_link).to_have_attribute("href", re.compile(r"^#v2\."))
    teacher.dialog.get_by_label("Question").fill(question)
    teacher.wait_until(lambda: decode_link(preview_link.get_attribute("href")[1:]).activity.question == question)
    for label, option in choices.items():
        previous_href = preview_link.get_attribute("href")
        teacher.dialog.get_by_label(label, exact=True).select_option(option)
        expect(preview_link).not_to_have_attribute("href", previous_href)
    return teacher.dialog.get_by_role("textbox", name="Copy the link").input_value()


@pytest.mark.needs_app
@pytest.mark.needs_chromium
def test_activity_is_created_completed_and_handed_in(create_page, server):
    teacher = create_page().open_url(server.url).click_button("One inside")
    choices = {"Goal": "ellipse", "Changing the points": "locked", "w and b": "hidden"}
    link = create_activity_link(teacher, "Is <b>this</b> round?", **choices)

    student = create_page(**PHONE).open_url(server.url)
    own_state = student.swipe_finger(student.locate_fraction(0.3, 0.3), 100, 0).wait_for_frame().document["points"]
    activity_bar = student.open_url(link).page.locator(".gm-activity")
    expect(activity_bar).to_contain_text("Is <b>this</b> round?")
    expect(activity_bar).to_contain_text("Not yet.")
    expect(student.w).to_be_hidden()
    initial_points = student.wait_for_frame().document["points"]
    student.swipe_finger(student.locate_handle(moves=0), 60, 0).upload_file(build_csv())
    expect(student.notice).to_contain_text("does not take other points")
    assert student.wait_for_frame().document["points"] == initial_points

    student.choose_option("Separate Σ")
    expect(activity_bar).to_contain_text("The goal is met.")
    expect(student.reload_page().page.locator(".gm-activity")).to_contain_text("The goal is met.")
    student.click_button("Hand in").dialog.get_by_label("your name").fill("Mei")
    field = student.dialog.get_by_role("textbox", name="Copy the link")
    expect(field).to_be_visible()
    assert decode_link(field.input_value().partition("#")[2]).activity.student == "Mei"
    expect(teacher.click_button("Close").open_url(field.input_value()).page.locator(".gm-activity")).to_contain_text(
        "Mei handed"
    )
    assert create_page(tab_of=teacher).open_url(server.url).document["activity"] is None

    assert (
        student.click_button("Close").click_button("Leave the activity").wait_for_frame().document["points"]
        == own_state
    )
    expect(student.open_url(link).page.locator(".gm-activity")).to_contain_text("The goal is met.")
    expect(student.click_button("Start again").page.locator(".gm-activity")).to_contain_text("Not yet.")


def test_lesson_board_can_be_exported_as_activity(create_page, server):
    link = create_activity_link(
        create_page().open_url(server.url + "bayes-rule"), "Find a tie.", **{"The controls": "hidden"}
    )
    student = create_page().open_url(link)
    expect(student.page.locator(".gm-activity-question")).to_have_text("Find a tie.")
    for selector in (".gm-predict", ".gm-side .gm-controls", "[data-action=mine]"):
        expect(student.page.locator(selector)).to_be_hidden()
    before = student.facts["probe"]
    assert (
        student.drag_pointer(student.locate_handle(setting="probe"), student.locate_fraction(0.2, 0.2)).facts["probe"]
        != before
    )


def test_stale_tab_and_classmate_link_do_not_overwrite_activity_work(create_page, server):
    link = server.url + "#activity.origin"
    stale_tab = create_page().open_url(link)
    student = create_page(tab_of=stale_tab).open_url(link)
    student.page.get_by_role("slider").fill("0.8")
    classmate = create_page().open_url(link)
    classmate.page.get_by_role("slider").fill("0.3")
    assert student.open_url(classmate.get_link()).facts["priors"][0] == 0.3
    stale_tab.reload_page().click_button("Zoom in")
    assert create_page(tab_of=stale_tab).open_url(link).facts["priors"][0] == 0.8


def test_leaving_activity_restores_previous_board(create_page, server):
    link = create_activity_link(create_page().open_url(server.url + "given"), "Move a mean.")
    student = create_page().open_url(server.url + "given")
    own_state = (
        student.drag_pointer(student.locate_handle(setting="means.0"), student.locate_fraction(0.2, 0.2))
        .wait_for_frame()
        .document["settings"]
    )
    assert student.open_url(link).document["settings"] != own_state
    assert student.reload_page().click_button("Leave the activity").wait_for_frame().document["settings"] == own_state


def test_clearing_activity_board_keeps_saved_drawing(create_page, server):
    student = create_page().open_url(server.url + "#activity.ellipse")
    count = student.spray_points().wait_for_frame().count.inner_text()
    expect(student.click_button("Clear the board").reload_page().count).to_have_text("0")
    expect(student.click_button("Leave the activity").open_drawing(1).count).to_have_text(count)


def test_unsatisfiable_goal_produces_no_link(student):
    assert create_activity_link(student, "Win.", **{"Goal": "beats", "The worse model": "separate"}) == ""
    expect(student.dialog.get_by_role("textbox", name="Copy the HTML for a page")).to_have_value("")
    student.dialog.get_by_label("Margin or tolerance, in percent").fill("")
    student.dialog.get_by_label("Goal", exact=True).select_option("")
    expect(student.dialog.get_by_role("textbox", name="Copy the link")).not_to_have_value("")
