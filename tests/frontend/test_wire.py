"""The board's requests are small, and reproduce its points exactly in the engine."""

import json

import pytest
from playwright.sync_api import expect

from genmodel import fit_gaussian
from tests.support.board_page import parse_numbers


@pytest.mark.parametrize(
    ("tool", "edit"), [("Spray", "Added"), ("Erase", "Erased"), ("Point", "MovedPoint"), ("Move", "MovedClass")]
)
def test_stroke_sends_only_incremental_edits(student, tool, edit):
    start = student.click_button(tool).wait_for_frame().locate_handle(moves=0)
    student.drag_pointer(start, (start[0] + 5, start[1]), release=False, steps=1).wait_for_frame()
    student.read_traffic()
    student.sent_requests.clear()
    for step in range(1, 6):
        student.page.mouse.move(start[0] + 13 * step, start[1] + 7 * step)
        student.wait_for_frame()
    student.read_traffic()
    assert edit in {json.loads(message).get("edit", {}).get("type") for message in student.sent_requests}
    assert max(map(len, student.sent_requests)) < 400
    student.page.mouse.up()
    assert student.wait_for_frame().document["points"] == student.stored_document["points"]


def test_hover_shows_posterior_without_requests(student):
    model = fit_gaussian(*student.click_button("Different shapes").choose_option("Separate Σ").points, "separate")
    student.read_traffic()
    student.sent_requests.clear()
    for x in (-1, 0, 1):
        student.page.mouse.move(*student.locate_point(x, 0.5))
        tip = student.wait_for_frame().page.locator(".gm-tooltip")
        expect(tip).to_contain_text("P(C₁ | x)")
        assert parse_numbers(tip)[-1] == pytest.approx(model.predict_proba([x, 0.5])[0, 0], abs=0.02)
    student.read_traffic()
    assert student.sent_requests == []
