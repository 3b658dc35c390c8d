"""Compare in a browser: input in any subplot, the layout, links and the table for screen readers."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.board_page import LAPTOP, PHONE

SUBPLOT_GAP = 10
CAPTION_WIDTH = 138


def locate_in_subplot(student, index, x, y):
    """Return the page position of the data point (x, y) in subplot `index`."""
    width, height = student.wait_for_frame().viewport_state["size"]
    is_column = student.board.bounding_box()["width"] < 500
    # `locate_point` measures from the right and bottom edges, which the last subplot is nearest to.
    if is_column:
        return student.locate_point(x, y, (2 + CAPTION_WIDTH + SUBPLOT_GAP, 37 + (2 - index) * (height + SUBPLOT_GAP)))
    return student.locate_point(x, y, (2 + (2 - index) * (width + SUBPLOT_GAP), 37))


def open_comparison(create_page, server, **context_options):
    student = create_page(**context_options).open_url(server.url).choose_option("Compare").wait_for_frame()
    assert len(student.frame["subplots"]) == 3
    return student


@pytest.mark.parametrize("screen", [LAPTOP, PHONE], ids=["row", "column"])
def test_a_click_in_any_subplot_adds_the_point_under_the_pointer(screen, create_page, server):
    student = open_comparison(create_page, server, **screen).click_button("Point")
    student.board.scroll_into_view_if_needed()
    for index, point in enumerate([(-3, 3), (3, -3), (3.5, 3.5)]):
        student.page.mouse.click(*locate_in_subplot(student, index, *point))
        assert student.points[0][-1] == pytest.approx(point, abs=0.25)
    assert [counts["train"][1] for counts in student.facts["comparison"].values()] == [203] * 3


def test_a_drag_stays_in_the_subplot_in_which_it_began(create_page, server):
    student = open_comparison(create_page, server).click_button("Move")
    student.board.scroll_into_view_if_needed()
    right_edge, (x, y) = student.visible_bounds[1], student.facts["means"][0]
    student.drag_pointer(locate_in_subplot(student, 1, x, y), locate_in_subplot(student, 2, x, y))
    assert student.facts["means"][0] == pytest.approx([right_edge, y], abs=0.15)


def test_zooming_in_any_subplot_keeps_the_point_under_the_pointer(create_page, server):
    student = open_comparison(create_page, server).click_button("Pan")
    student.board.scroll_into_view_if_needed()
    position, width = locate_in_subplot(student, 2, 2, 1), np.ptp(student.visible_bounds[:2])
    student.page.mouse.move(*position)
    student.page.mouse.wheel(0, -100)
    student.wait_until(lambda: np.ptp(student.visible_bounds[:2]) < 0.9 * width)
    assert locate_in_subplot(student, 2, 2, 1) == pytest.approx(position, abs=2)


def test_a_link_opens_compare_and_screen_readers_get_its_numbers(create_page, server):
    link = open_comparison(create_page, server).click_button("Small sample").wait_for_frame().get_link()
    student = create_page().open_url(link)
    for subplot in student.frame["subplots"]:
        row = student.page.locator("[data-panel=comparison]").get_by_role("row", name=subplot["title"])
        expect(row.get_by_role("cell")).to_have_text([each["value"] for each in subplot["caption"]])
    expect(student.page.locator(".gm-live-region")).to_contain_text("Separate Σ overfits")
