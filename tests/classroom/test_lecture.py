"""A teacher, a projector and three students in real browsers, from the start to the download."""

from playwright.sync_api import expect

from tests.support.board_page import PHONE
from tests.support.class_clients import parse_csv, read_link_x
from tests.support.class_pages import (
    ELLIPSE_STEP,
    LESSON_STEP,
    OFF_STEP,
    ON_STEP,
    draw_island,
    expect_banner,
    join_class,
    send_class,
    start_class,
)
from tests.support.relay import Relay
from tests.support.servers import create_app_server

COUNT_DISTINCT_PICTURES = (
    "new Set([...document.querySelectorAll('.gm-tile canvas')].map(each => each.toDataURL())).size"
)


def test_a_class_from_start_to_download(create_page):
    with create_app_server() as server, Relay(server.port) as wifi:
        teacher = create_page()
        code = start_class(teacher, server)
        assert "#" not in teacher.page.url
        tally, tiles = teacher.page.get_by_test_id("tally"), teacher.page.locator(".gm-tile")
        projector = create_page(tab_of=teacher).page
        projector.goto(teacher.page.get_by_role("link", name="Open the projector view").evaluate("link => link.href"))
        expect(projector.locator(".gm-code")).to_have_text(code)

        ann = create_page().open_url(wifi.url)
        expect(ann.page.get_by_role("link", name="Teach")).to_be_hidden()
        own_points = ann.spray_points().wait_for_frame().document["points"]
        expect_banner(join_class(ann, wifi.url, code, "Ann"), OFF_STEP)
        bo = join_class(create_page(**PHONE), server.url, code, "<b>Bo")
        expect(tiles.locator("span")).to_have_text(["Ann", "<b>Bo"])
        expect(teacher.page.get_by_test_id("presence")).to_have_text("Connected: 2 of 2.")

        send_class(teacher, LESSON_STEP)
        expect_banner(ann.choose_option("It will turn."), "Your vote is counted.")
        expect_banner(ann, ON_STEP)
        expect(ann.page.get_by_role("button", name="Show the answer")).to_be_hidden()
        expect(tally).to_have_text("Votes: 1 of 2.")
        expect(tiles.locator("small")).to_have_text(["Voted", ""])
        expect_banner(bo.choose_option("It will slide towards orange."), "Your vote is counted.")

        server.kill()
        expect_banner(ann, "not answering")
        server.start()
        cy = join_class(create_page(), server.url, code, "Cy")
        expect(cy.page).to_have_url(server.url + "bayes-rule")
        expect(projector.get_by_test_id("tally")).to_have_text("Votes: 2 of 3.")
        expect(projector.locator(".gm-votes")).to_have_count(0)
        teacher.click_button("Close the vote and show its result")
        for page in (teacher.page, projector, bo.page):
            expect(page.locator(".gm-votes td")).to_have_text(["1", "0", "1"])
        for student in (ann, cy):
            expect(student.page.get_by_role("button", name="Show the answer")).to_be_enabled()
            expect(student.page.locator(".gm-predict input:enabled")).to_have_count(0)
        teacher.page.get_by_label("A name for this step").fill("=Warm-up")
        teacher.click_button("Rename")

        send_class(teacher, ELLIPSE_STEP)
        expect(teacher.page.locator(".gm-steps span")).to_have_text(["=Warm-up", ELLIPSE_STEP])
        for student in (ann, bo, cy):
            expect(student.page.locator(".gm-activity-question")).to_contain_text("island")
        draw_island(ann.wait_for_frame())
        expect(tally).to_have_text("Goal met: 1 of 3. Handed in: 0 of 3.")
        wifi.drop_connections()
        expect_banner(ann.click_button("Hand in"), "Sending…")
        wifi.restore_connections()
        expect_banner(ann.reload_page(), "Your teacher has your hand-in.")
        handed_in = ann.wait_for_frame().document["points"]["x"]
        expect_banner(ann.spray_points(0.9), "Hand in again")
        expect(tiles.first).to_contain_text("Changed since handing in")
        bo.swipe_finger(bo.locate_fraction(0.3, 0.3), 120, 0)
        expect_banner(bo.click_button("Hand in"), "Your teacher has your hand-in.")
        expect(tally).to_have_text("Goal met: 1 of 3. Handed in: 2 of 3.")
        teacher.page.wait_for_function(f"{COUNT_DISTINCT_PICTURES} === 3")
        expect(projector.locator(".gm-tile")).to_have_count(3)
        assert not any(name in projector.locator(".gm-projector").inner_text() for name in ("Ann", "Bo", "Cy"))

        expect(teacher.click_button("Overlay, shared Σ").page.get_by_text("each model’s variance")).to_be_visible()
        teacher.page.on("dialog", lambda confirmation: confirmation.accept())
        teacher.click_button("Wall")
        tiles.nth(1).click()
        teacher.click_button("Remove this board from the wall")
        expect(tiles.locator("span")).to_have_text(["Ann", "Cy"])
        expect(tally).to_have_text("Goal met: 1 of 2. Handed in: 1 of 2.")
        tiles.nth(1).click()
        teacher.click_button("Remove this student")
        expect_banner(cy, "no longer in this class")
        bo.page.close()
        expect(teacher.page.get_by_test_id("presence")).to_have_text("Connected: 1 of 2.")

        rows = parse_csv(teacher.download_file("Download (CSV)").decode())
        assert [(row["student"], row["step_name"], row["vote_right"], row["board_removed"]) for row in rows] == [
            ("<b>Bo", "'=Warm-up", "yes", ""),
            ("Ann", "'=Warm-up", "no", ""),
            ("<b>Bo", ELLIPSE_STEP, "", "yes"),
            ("Ann", ELLIPSE_STEP, "", ""),
        ]
        assert (rows[3]["handed_in_goal_met"], read_link_x(rows[3]["handed_in_link"])) == ("yes", handed_in)
        assert ann.click_button("Leave the activity").wait_for_frame().document["points"] == own_points
        expect_banner(ann, OFF_STEP)
        assert "Traceback" not in server.output
