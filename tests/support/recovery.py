"""The assertions shared by every test of a server or network outage."""

from playwright.sync_api import expect

from genmodel.document.links import decode_link
from tests.support.table_files import build_csv


def assert_recovers_from_outage(student, start_outage, end_outage):
    """Start an outage mid-stroke. The board must report it, keep accepting strokes, and recover every point."""
    page = student.page
    student.spray_points(release=False)
    start_outage()
    page.mouse.move(*student.locate_fraction(0.7, 0.5), steps=4)
    page.mouse.up()
    expect(student.offline_notice).to_contain_text("Reconnecting")
    expect(student.offline_notice).to_be_visible()
    expect(student.status).to_have_css("text-decoration-line", "line-through")
    points_before, picture = student.stored_document["points"], student.capture_canvas()
    student.spray_points(0.8).page.mouse.move(0, 0)
    drawn_x = student.stored_document["points"]["x"]
    assert len(drawn_x) > len(points_before["x"])
    assert student.capture_canvas() != picture

    assert decode_link(student.get_link().partition("#")[2]).points.x == drawn_x
    assert len(student.click_button("Export").download_file("Points (CSV)").splitlines()) == 1 + len(drawn_x)
    student.click_button("Close")

    end_outage()
    expect(student.count).to_have_text(str(len(drawn_x)))
    expect(student.offline_notice).to_be_hidden()
    assert b'"counts"' in student.click_button("Export").download_file("Model (JSON)")
    student.click_button("Close")
    expect(student.upload_file(build_csv()).count).to_have_text("24")
    expect(student.click_button("Undo").count).to_have_text(str(len(drawn_x)))
