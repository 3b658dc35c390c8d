"""The board's behaviour under server outages, dropped connections and latency."""

import pytest
from playwright.sync_api import expect

from benchmarks.workloads import generate_csv
from genmodel import fit_gaussian
from tests.support.board_page import parse_numbers
from tests.support.recovery import assert_recovers_from_outage
from tests.support.relay import Relay
from tests.support.servers import create_app_server

# The app closes Streamlit's "Connection error" dialog at once, so polling could miss it.
OBSERVE_STREAMLIT_DIALOG = """() => new MutationObserver(() => {
    window.hasDialogOpened ||= document.querySelector(".stDialog") !== null;
}).observe(document.body, {childList: true, subtree: true})"""


def test_board_recovers_from_server_restart_mid_stroke(create_page):
    with create_app_server() as server:
        student = create_page().open_url(server.url)

        def stop_server():
            student.page.evaluate(OBSERVE_STREAMLIT_DIALOG)
            server.kill()
            student.page.wait_for_function("window.hasDialogOpened")

        assert_recovers_from_outage(student, stop_server, server.start)


@pytest.mark.parametrize("start_outage", [Relay.drop_connections, Relay.drop_packets])
def test_board_recovers_from_dropped_connection(create_page, server, start_outage):
    with Relay(server.port) as relay:
        student = create_page().open_url(relay.url)
        assert_recovers_from_outage(student, lambda: start_outage(relay), relay.restore_connections)


def test_stroke_paints_before_response_and_final_frame_is_correct(create_page, server):
    with Relay(server.port, round_trip_seconds=0.15) as relay:
        student = create_page().open_url(relay.url).click_button("Point")
        student.page.mouse.move(*student.locate_point(5, -4))
        student.wait_for_frame().page.evaluate("""() => document.addEventListener("pointerdown", () => {
            const board = document.querySelector("[data-testid=board]"), before = board.toDataURL();
            setTimeout(() => requestAnimationFrame(() => { window.isStrokePainted = board.toDataURL() !== before; }));
        }, {once: true, capture: true})""")
        student.page.mouse.down()
        student.page.mouse.up()
        assert student.wait_for_frame().page.evaluate("isStrokePainted")
        points, labels = student.click_button("Spray").spray_points().spray_points(0.9).wait_for_frame().points
        assert student.stored_document["points"]["labels"] == labels.tolist()
        assert parse_numbers(student.w) == pytest.approx(fit_gaussian(points, labels).log_odds.w, rel=6e-3)


def test_export_requested_offline_downloads_after_reconnect(create_page, server):
    with Relay(server.port) as relay:
        student = create_page().open_url(relay.url)
        relay.drop_connections()
        student.click_button("Export").click_button("Model (JSON)")
        expect(student.dialog).to_contain_text("as soon as it does")
        with student.page.expect_download() as download:
            relay.restore_connections()
        assert download.value.suggested_filename == "model.json"


def test_mean_handle_hidden_while_offline_cannot_be_dragged(create_page, server):
    with Relay(server.port) as relay:
        student = create_page().open_url(relay.url).click_button("One inside").click_button("Erase")
        student.drag_pointer(student.locate_point(0, 0), student.locate_point(0, 0)).click_button(
            "Move"
        ).wait_for_frame()
        handle, before = student.locate_handle(moves=1), student.stored_document["points"]
        relay.drop_connections()
        student.choose_option("Diagonal")
        expect(student.offline_notice).to_be_visible()
        student.drag_pointer(handle, student.locate_fraction(0.9, 0.9))
        assert sum(a != b for a, b in zip(before["x"], student.stored_document["points"]["x"], strict=True)) <= 1


def test_live_region_announces_delayed_frame(create_page, server):
    with Relay(server.port) as relay:
        student = create_page().open_url(relay.url)
        relay.delay_seconds, previous_w = 0.4, student.w.inner_text()
        expect(student.spray_points().wait_for_frame().w).not_to_have_text(previous_w)
        expect(student.page.locator(".gm-live-region")).to_contain_text(student.w.inner_text())


def test_slow_connection_does_not_show_offline_notice(create_page, server):
    with Relay(server.port) as relay:
        student = create_page().open_url(relay.url).upload_file(generate_csv(4000))
        expect(student.count).to_have_text("4000")
        student.click_button("Move").wait_for_frame().offline_notice.evaluate("""notice => new MutationObserver(() => {
            window.wasNoticeShown ||= !notice.hidden;
        }).observe(notice, {attributes: true})""")
        relay.delay_seconds, relay.bits_per_second, before = 0.7, 200_000, student.w.inner_text()
        student.drag_pointer(student.locate_handle(moves=0), student.locate_fraction(0.2, 0.2))
        expect(student.wait_for_frame().w).not_to_have_text(before)
        assert not student.page.evaluate("window.wasNoticeShown")
