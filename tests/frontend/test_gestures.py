"""Edge cases of pointer, touch and keyboard input."""

import numpy as np
import pytest
from playwright.sync_api import expect

from genmodel.scenes.spec import load_style_sheet
from tests.support.board_page import PHONE


@pytest.fixture
def phone(create_page, server):
    return create_page(**PHONE).open_url(server.url).wait_for_rerun()


def install_fake_clock(board_page):
    """Return a clock whose `run_for(milliseconds)` fires the page's timers without waiting for them."""
    board_page.page.clock.install()
    return board_page.reload_page().wait_for_rerun().page.clock


def get_center(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.needs_chromium
def test_vertical_swipe_on_slider_scrolls_and_horizontal_swipe_sets_value(phone):
    slider = phone.page.get_by_role("slider")
    slider.scroll_into_view_if_needed()
    x, y = get_center(slider)
    phone.swipe_finger((x + 100, y), 3, -150).wait_for_scroll_end()
    assert get_center(slider)[1] < y - 50
    assert phone.wait_for_frame().document["settings"]["prior"] is None
    slider.scroll_into_view_if_needed()
    assert phone.swipe_finger(get_center(slider), 100, 2).facts["priors"][0] > 0.7


@pytest.mark.parametrize("margin", [(0.05, 0.8), (0.5, 0.95)], ids=["left", "bottom"])
@pytest.mark.needs_chromium
def test_swipe_on_axis_scrolls_page(phone, margin):
    top = phone.board.bounding_box()["y"]
    phone.swipe_finger(phone.locate_fraction(*margin), 0, -150).wait_for_scroll_end()
    assert phone.board.bounding_box()["y"] < top - 50
    expect(phone.count).to_have_text("200")


@pytest.mark.parametrize("width", [390, 800, 1024, 1366])
def test_controls_keep_position_when_model_changes(create_page, server, width):
    student = create_page(viewport={"width": width, "height": 800}).open_url(server.url).wait_for_rerun()
    read_control_offsets = """root => [...root.querySelectorAll(".gm-board :is(button, input)")]
        .filter(control => control.checkVisibility() && control.dataset.button !== "make-test-set")
        .map(control => Math.round(control.getBoundingClientRect().top - root.getBoundingClientRect().top))"""
    root = student.page.locator(".gm-root:has(.gm-board)")
    before = root.evaluate(read_control_offsets)
    for option in ("Separate Σ", "Diagonal", "Boundary of the other Σ"):
        student.choose_option(option).wait_for_frame()
        assert root.evaluate(read_control_offsets) == before
    for button in ("Pokémon", "Clear the board"):
        student.click_button(button).wait_for_frame()
        assert root.evaluate(read_control_offsets) == before


def test_undo_button_keeps_focus_when_history_is_empty(student):
    count = student.spray_points().wait_for_frame().count.inner_text()
    undo = student.page.get_by_role("button", name="Undo")
    undo.focus()
    for _ in range(2):
        student.page.keyboard.press("Enter")
        expect(student.wait_for_frame().count).to_have_text("200")
        expect(undo).to_be_focused()
    expect(student.click_button("Redo").count).to_have_text(count)


def test_keyboard_help_does_not_overlap_plot(student):
    student.page.get_by_role("button", name="Clear the board").focus()
    student.page.keyboard.press("Tab")
    expect(student.board).to_be_focused()
    help_box, plot = student.page.locator(".gm-help").bounding_box(), student.board.bounding_box()
    assert help_box["height"] > 15
    assert help_box["y"] >= plot["y"] + plot["height"]


def test_undo_mid_stroke_reverts_only_that_stroke(student):
    count = student.spray_points().wait_for_frame().count.inner_text()
    student.spray_points(0.8, release=False).page.keyboard.press("Control+z")
    student.page.mouse.move(*student.locate_fraction(0.5, 0.5), steps=3)
    student.page.mouse.up()
    expect(student.wait_for_frame().count).to_have_text(count)


def test_point_near_mean_handle_can_be_dragged(student):
    student.click_button("Clear the board").click_button("Point")
    x, y = student.locate_fraction(0.5, 0.5)
    for dx in (-100, 12, 88):
        student.page.mouse.click(x + dx, y)
    before, _ = student.points
    after, _ = student.click_button("Move").drag_pointer((x + 12, y), (x + 12, y - 80)).points
    assert (after != before).any(axis=1).tolist() == [False, True, False]
    moved, _ = student.drag_pointer(student.locate_handle(moves=0), (x, y + 80)).points
    assert np.all(moved[:, 1] < after[:, 1])


def test_ctrl_click_adds_no_points(student):
    clock = install_fake_clock(student)
    student.page.keyboard.down("Control")
    student.spray_points(release=False)
    clock.run_for(200)
    expect(student.wait_for_frame().count).to_have_text("200")


def test_context_menu_ends_spray_stroke(student):
    clock = install_fake_clock(student)
    student.spray_points(release=False).board.dispatch_event("contextmenu")
    count = student.wait_for_frame().count.inner_text()
    clock.run_for(300)
    assert student.wait_for_frame().count.inner_text() == count == str(len(student.stored_document["points"]["x"]))


def test_canvas_disables_webkit_selection_and_callout():
    rule = load_style_sheet().partition(".gm-plot canvas {")[2].partition("}")[0]
    assert "-webkit-user-select: none" in rule
    assert "-webkit-touch-callout: none" in rule


@pytest.mark.needs_chromium
def test_late_second_touch_does_not_cancel_stroke(phone):
    clock = install_fake_clock(phone)
    first, second = phone.locate_fraction(0.4, 0.4), phone.locate_fraction(0.7, 0.7)
    phone.dispatch_touch("Start", first)
    clock.run_for(800)  # past the interval in which a second finger starts a pinch
    phone.dispatch_touch("Start", first, second)
    phone.dispatch_touch("End")
    assert len(phone.wait_for_frame().stored_document["points"]["x"]) > 200
