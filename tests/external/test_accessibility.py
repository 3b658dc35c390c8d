import pytest
from playwright.sync_api import expect

from tests.support.board_page import PAGE_PATHS
from tests.support.class_pages import LESSON_STEP, ON_STEP, expect_banner, join_class, send_class, start_class
from tests.support.servers import ROOT
from tests.support.table_files import build_csv, build_rows

FIND_SERIOUS_VIOLATIONS = """async () => {
    const {violations} = await axe.run(document);
    return violations.filter(v => ["serious", "critical"].includes(v.impact)).map(v => [v.id, v.nodes[0].html]);
}"""


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_reports_no_serious_violations(create_page, server, theme):
    student = create_page(color_scheme=theme)
    student.page.add_init_script(path=ROOT / "node_modules" / "axe-core" / "axe.min.js")
    code = start_class(student, server, theme)
    assert student.page.evaluate(FIND_SERIOUS_VIOLATIONS) == [], "the code"
    send_class(student, LESSON_STEP)
    student.page.get_by_test_id("tally").wait_for()
    expect_banner(join_class(student, server.url, code, "Ann"), ON_STEP).click_button("Leave the class")
    assert student.page.evaluate(FIND_SERIOUS_VIOLATIONS) == [], "leaving"
    for path in ("teach", f"projector#{code}"):
        student.page.goto(server.url + path)
        student.page.locator(".gm-tile").wait_for()
        assert student.page.evaluate(FIND_SERIOUS_VIOLATIONS) == [], path
    student.open_url(server.url + "#activity.ellipse").click_button("Export").click_button("Make an activity")
    assert student.page.evaluate(FIND_SERIOUS_VIOLATIONS) == [], "an activity"
    student.click_button("Close").click_button("Leave the activity")
    for path in PAGE_PATHS:
        student.open_url(server.url + path)
        if not path:
            student.upload_file(build_csv([*build_rows(), ["?", "1", "cat"]])).wait_for_rerun().wait_for_table()
            for dialog in ("Export", "Your drawings"):
                expect(student.click_button(dialog).dialog).to_be_visible()
                assert student.page.evaluate(FIND_SERIOUS_VIOLATIONS) == [], dialog
                student.click_button("Close")
        assert student.page.evaluate(FIND_SERIOUS_VIOLATIONS) == [], path


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_reports_no_serious_violations_with_a_tooltip_and_a_highlight(create_page, server, theme):
    student = create_page(color_scheme=theme)
    student.page.add_init_script(path=ROOT / "node_modules" / "axe-core" / "axe.min.js")
    student.open_url(server.url)
    for option in ("The fit", "Decisions", "Along w", "Probe", "Compare"):
        student.choose_option(option).wait_for_frame()
        student.page.locator(".gm-term[data-highlight=weights]").first.hover()
        expect(student.page.locator(".gm-definition")).to_be_visible()
        expect(student.page.locator(".gm-highlight-overlay")).to_be_visible()
        assert student.page.evaluate(FIND_SERIOUS_VIOLATIONS) == [], option
