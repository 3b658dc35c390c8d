"""The board's behaviour when an overloaded server sends quick frames."""

import sys

import numpy as np
import pytest
from playwright.sync_api import expect

from genmodel import fit_gaussian
from tests.support.servers import Server

RUN_BUSY_SERVER = "from genmodel.server import live; live.BUSY_QUEUE_LENGTH = 0; from genmodel.cli import main; main()"


@pytest.fixture(scope="module")
def busy_server():
    with Server(sys.executable, "-c", RUN_BUSY_SERVER, "--no-browser", "--port", "{port}") as server:
        yield server
        assert "Traceback" not in server.output


# Records each w that is shown while the status and the scores are stale, which happens only in a quick frame.
RECORD_QUICK_FRAMES = """() => {
    window.quickWeights = new Set();
    const isWaiting = (selector) => document.querySelector(selector + ".gm-is-waiting");
    new MutationObserver(() => {
        const w = document.querySelector("[data-testid=readout-w]").textContent;
        if (isWaiting(".gm-status") && isWaiting("[data-panel=scores]")) quickWeights.add(w);
    }).observe(document.body, {subtree: true, childList: true, attributes: true, characterData: true});
}"""


@pytest.mark.parametrize(("tool", "releases_pointer"), [("Spray", True), ("Move", True), ("Move", False)])
def test_quick_frames_update_w_and_defer_panels_until_pointer_stops(create_page, busy_server, tool, releases_pointer):
    student = create_page().open_url(busy_server.url).choose_option("Separate Σ").click_button(tool).wait_for_frame()
    student.page.evaluate(RECORD_QUICK_FRAMES)
    x, y = student.locate_handle(moves=0)
    student.drag_pointer((x, y), (x + 30, y), release=False).wait_for_frame()
    for step in range(1, 4):
        student.page.mouse.move(x + 30 + 25 * step, y - 25 * step)
        student.wait_for_frame()
    assert student.page.evaluate("quickWeights.size") >= 3

    if releases_pointer:
        student.page.mouse.up()
    expect(student.page.locator(".gm-is-waiting")).to_have_count(0)
    points, labels = student.points
    expect(student.count).to_have_text(str(len(points)))
    assert np.allclose(student.facts["w"], fit_gaussian(points, labels, "separate").log_odds.w)
