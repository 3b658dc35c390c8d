"""Costs, contours and different scales on the Given Gaussians page."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.frontend.test_textbook import type_values

HEIGHT_AND_INCOME = {
    "μ₁[1]": "175",
    "μ₁[2]": "70000",
    "Σ₁[1,1]": "100",
    "Σ₁[1,2]": "0",
    "Σ₁[2,2]": "4e8",
    "μ₂[1]": "155",
    "μ₂[2]": "30000",
    "Σ₂[1,1]": "100",
    "Σ₂[1,2]": "0",
    "Σ₂[2,2]": "1e8",
}


def test_costs_and_contours_are_typed_linked_and_undone(create_page, server):
    student = (
        create_page().keep_sections_collapsed().open_url(server.url + "given").click_button("ISLR").wait_for_frame()
    )
    expect(student.page.get_by_role("checkbox", name="Reject a point")).to_be_hidden()
    student.click_button("Costs and the reject option").page.get_by_text("Reject a point").click()
    type_values(student, {"Cost of rejecting": "1/5"})
    assert student.facts["cuts"] == pytest.approx([-np.log(4) / 2.5, np.log(4) / 2.5])
    type_values(student.click_button("Density contours"), {"Density value 1": "0.5"})
    expect(student.page.get_by_text("Blue has no contour at 0.5")).to_be_visible()

    recipient = create_page().keep_sections_collapsed().open_url(student.get_link())
    assert recipient.facts["risk"] == student.facts["risk"]
    expect(recipient.page.get_by_role("textbox", name="Cost of rejecting")).to_be_visible()
    student.page.get_by_role("textbox", name="Density value 1").fill("")
    expect(student.page.get_by_text("Blue has no contour")).to_be_hidden()
    assert "risk" not in student.click_button("Reset the costs").facts
    assert student.click_button("Undo").facts["risk"] == recipient.facts["risk"]


def test_features_on_different_scales_have_a_readable_view(create_page, server):
    student = type_values(create_page().open_url(server.url + "given"), HEIGHT_AND_INCOME)
    home = pytest.approx([119, 211, -6000, 142_000])
    student.wait_until(lambda: student.visible_bounds.tolist() == home)

    student.drag_pointer(student.locate_point(195, 70_000), student.locate_point(205, 70_000)).wait_for_frame()
    xx, xy, yy = student.document["settings"]["sigmas"][0]
    assert (xx, yy, xy / np.sqrt(xx * yy)) == (
        pytest.approx(225, rel=0.05),
        pytest.approx(4e8, rel=0.01),
        pytest.approx(0, abs=0.02),
    )
    student.click_button("Undo").wait_for_frame()
    student.drag_pointer(student.locate_handle(setting="means.0"), student.locate_point(180, 90_000)).wait_for_frame()
    assert student.document["settings"]["means"][0] == pytest.approx([180, 90_000], rel=0.01)
    student.click_button("Undo").click_button("Zoom in").wait_for_frame().click_button("Reset the view")
    assert student.visible_bounds.tolist() == home
    recipient = create_page().open_url(student.get_link())
    recipient.wait_until(lambda: recipient.visible_bounds.tolist() == home)

    type_values(student, {"Points in a sample": "6000"}).click_button("Draw a sample").wait_for_frame()
    student.click_button("Open it in the playground").wait_until(lambda: "means" in student.facts)
    assert np.ptp(student.visible_bounds[:2]) < 200
    assert len(student.click_button("Export").download_file("Points (CSV)").splitlines()) == 6001
