"""The page object for the board and the table pages."""

import json
import re
import time
from pathlib import Path

import msgspec
import numpy as np
from playwright.sync_api import expect

from genmodel.engine.protocol import Draw
from genmodel.engine.replica import DocumentReplica
from genmodel.engine.session import parse_request
from genmodel.scenes.lessons.catalogue import PARTS
from tests.support.firefox import capture_download

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
BOARD_PATHS = ["", "given", *PARTS]
PAGE_PATHS = [*BOARD_PATHS, "all-features"]
TIMEOUT_SECONDS = 15
expect.set_options(timeout=1000 * TIMEOUT_SECONDS)

# Records the board's requests and the latest frame, from the app's WebSocket or the static site's worker.
RECORD_TRAFFIC = """
window.traffic = {requests: [], frame: null};
{
    const decodeText = (data) => new TextDecoder().decode(data);
    const recordResponse = (response) => { if (response?.startsWith('{"type":"Frame"')) traffic.frame = response; };
    const wrapMethod = (Channel, method, isEngineRequest, readRequest, readResponse) => {
        const [original, observed] = [Channel.prototype[method], new WeakSet()];
        Channel.prototype[method] = function (data, ...rest) {
            if (isEngineRequest(this, data)) {
                if (!observed.has(this)) this.addEventListener("message", (e) => recordResponse(readResponse(e.data)));
                observed.add(this);
                traffic.requests.push(readRequest(data));
            }
            return original.call(this, data, ...rest);
        };
    };
    wrapMethod(WebSocket, "send", (socket) => socket.url.includes("/live?"), decodeText, decodeText);
    wrapMethod(Worker, "postMessage", (_, data) => data?.message, (data) => data.message, (data) => data.reply);
}"""
# Streamlit's script state stays "notRunning" until the server responds to a rerun request.
TRACK_RERUN_REQUESTS = """{
    const original = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) {
        if (this.url.includes("/_stcore/stream")) {
            window.isRerunPending = true;
            for (const type of ["message", "close"])
                this.addEventListener(type, () => { window.isRerunPending = false; }, {once: true});
        }
        return original.call(this, data);
    };
}"""
EXPAND_SECTIONS = """(root) => {
    const buttons = root.querySelectorAll("[data-disclosure][aria-expanded=false]");
    for (const button of buttons) button.click();
    return buttons.length;
}"""
WAIT_FOR_PAINT = "new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve)))"
WAIT_FOR_SCROLL_END = """async (element) => {
    for (let previousTop, stableFrameCount = 0; stableFrameCount < 10; await new Promise(requestAnimationFrame)) {
        const {top} = element.getBoundingClientRect();
        stableFrameCount = top === previousTop ? stableFrameCount + 1 : 0;
        previousTop = top;
    }
}"""


class BoardPage:
    """Wraps a Playwright `page`. Actions return `self`, so that they can be chained."""

    def __init__(self, page):
        self.page = page
        self.board = page.get_by_test_id("board")
        self.w, self.b, self.count = (page.get_by_test_id(f"readout-{name}") for name in ("w", "b", "count"))
        self.notice, self.offline_notice = page.locator(".gm-notice"), page.locator(".gm-offline")
        self.status, self.numbers = page.locator(".gm-status"), page.locator(".gm-numbers")
        self.notes, self.dialog = page.locator(".gm-notes"), page.locator("dialog[open]")
        self.cdp_session, self.errors = None, []
        self.expands_sections = True
        page.add_init_script(TRACK_RERUN_REQUESTS)
        page.on("pageerror", lambda error: self.errors.append(error.stack))

    def record_traffic(self):
        """Enable the properties that read the engine's traffic, such as `frame`. Call before `open_url`."""
        self.page.add_init_script(RECORD_TRAFFIC)
        self.replica, self.sent_requests = DocumentReplica(), []
        return self

    def keep_sections_collapsed(self):
        """Stop `wait_for_frame` from expanding the playground's collapsible sections."""
        self.expands_sections = False
        return self

    def read_traffic(self):
        """Apply the new requests to `replica`, and return the latest frame as JSON."""
        requests, frame = self.page.evaluate("[traffic.requests.splice(0), traffic.frame]")
        self.sent_requests += requests
        for request in map(parse_request, requests):
            if isinstance(request, Draw):
                self.replica.apply_changes(request)
        return frame

    @property
    def frame(self):
        return json.loads(self.read_traffic())

    @property
    def document(self):
        self.read_traffic()
        return json.loads(msgspec.json.encode(self.replica.document))

    @property
    def viewport_state(self):
        self.read_traffic()
        return json.loads(msgspec.json.encode(self.replica.viewport_state))

    def open_url(self, url):
        self.page.goto(url)
        if url.endswith("all-features"):
            return self.wait_for_table()
        return self.wait_for_frame()

    def wait_for_paint(self):
        self.page.evaluate(WAIT_FOR_PAINT)

    def wait_until(self, predicate, timeout_seconds=TIMEOUT_SECONDS):
        """Poll `predicate` after each paint. Unlike `time.sleep`, this lets Playwright dispatch its events."""
        deadline = time.monotonic() + timeout_seconds
        while not predicate():
            assert time.monotonic() < deadline, f"predicate is still false after {timeout_seconds} s."
            self.wait_for_paint()
        return self

    def wait_for_scroll_end(self):
        self.board.evaluate(WAIT_FOR_SCROLL_END)
        return self

    def wait_for_frame(self):
        """Wait until the board shows the frame for its latest request, with its collapsible sections expanded."""
        self.wait_for_paint()
        root = self.page.wait_for_selector(".gm-root[data-state=current]")
        if self.expands_sections and root.evaluate(EXPAND_SECTIONS):
            return self.wait_for_frame()
        return self

    @property
    def facts(self):
        return self.wait_for_frame().frame["facts"]

    @property
    def visible_bounds(self):
        """The viewport's (left, right, bottom, top), in data coordinates."""
        return np.array(self.wait_for_frame().viewport_state["visible"])

    @property
    def points(self):
        """The points, of shape (N, 2), and their labels."""
        points = self.wait_for_frame().document["points"]
        return np.column_stack([points["x"], points["y"]]), np.array(points["labels"])

    @property
    def stored_document(self):
        """The document that a reload would open."""
        return self.page.evaluate("JSON.parse(sessionStorage['genmodel:tab']).document")

    def locate_fraction(self, x_fraction, y_fraction):
        """Return the page position at these fractions of the canvas, from its top left corner."""
        box = self.board.bounding_box()
        return box["x"] + x_fraction * box["width"], box["y"] + y_fraction * box["height"]

    def locate_point(self, x, y, margins=(2, 37)):
        """Return the page position of the data point (x, y). `margins` are the right and bottom ones, in pixels."""
        box, (left, right, bottom, top) = self.board.bounding_box(), self.viewport_state["visible"]
        zoom = max(1, self.board.evaluate("canvas => parseFloat(getComputedStyle(canvas).fontSize)") / 14)
        width, height, *margins = (zoom * length for length in (*self.viewport_state["size"], *margins))
        return (
            box["x"] + box["width"] - margins[0] - width * (right - x) / (right - left),
            box["y"] + box["height"] - margins[1] - height * (y - bottom) / (top - bottom),
        )

    def locate_handle(self, **fields):
        """Return the page position of the first handle that has these `fields`."""
        handles = (mark for mark in self.frame["over"] if mark["type"] == "Handle")
        return self.locate_point(*next(handle["at"] for handle in handles if fields.items() <= handle.items()))

    def drag_pointer(self, start, end, release=True, steps=6):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=steps)
        if release:
            self.page.mouse.up()
        return self

    def spray_points(self, y_fraction=0.2, release=True):
        return self.drag_pointer(self.locate_fraction(0.3, y_fraction), self.locate_fraction(0.7, y_fraction), release)

    def click_button(self, name):
        """Click the button, after opening the Data menu if the button is in it."""
        button = self.page.get_by_role("button", name=name, exact=True)
        menu_item = self.page.get_by_role("button", name=name, exact=True, include_hidden=True)
        menu_summary = self.page.locator(".gm-menu:not([open])").filter(has=menu_item).locator("summary")
        button.or_(menu_summary).first.wait_for()
        if not button.count():
            menu_summary.click()
        button.click()
        return self

    def choose_option(self, label):
        self.page.locator("label:visible").filter(
            has_text=re.compile(f"^{re.escape(label)}( ?(LDA|QDA|naive Bayes))?$")
        ).click()
        return self

    def select_option(self, label, option):
        self.page.get_by_role("combobox", name=label, exact=True).select_option(label=option)
        return self.wait_for_table()

    def fill_number(self, label, value):
        self.page.get_by_role("spinbutton", name=label).fill(str(value))
        self.page.keyboard.press("Enter")
        return self.wait_for_table()

    def wait_for_table(self):
        """Wait until the table's form and results reflect the latest change."""
        self.page.wait_for_selector("[data-table=current]")
        return self

    def upload_second_file(self, data, name="second.csv"):
        return self.upload_attachment("Add a test file", data, name)

    def upload_attachment(self, button_name, data, name):
        """Upload a test file or a label file with the button called `button_name`."""
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_role("button", name=button_name).click()
        chooser.value.set_files(_create_file_payload(data, name))
        self.page.get_by_text(f"file is {name}.").wait_for()
        return self.wait_for_table()

    def get_region(self, name):
        return self.page.get_by_role("region", name=name)

    def wait_for_rerun(self):
        """Wait until Streamlit has finished every requested rerun. A static site has none."""
        # Unlike `evaluate`, `wait_for_function` survives a navigation.
        self.page.wait_for_function(WAIT_FOR_PAINT)
        self.page.wait_for_function("!window.isRerunPending")
        self.page.wait_for_function(WAIT_FOR_PAINT)
        self.page.wait_for_selector("[data-test-script-state=notRunning], html[data-languages]")
        return self

    def upload_file(self, data, name="table.csv"):
        self.page.set_input_files("input[type=file]", _create_file_payload(data, name))
        return self

    def download_file(self, name):
        button = self.page.get_by_role("button", name=name, exact=True).first
        if self.page.context.browser.browser_type.name == "firefox":
            return capture_download(button)
        with self.page.expect_download() as download:
            button.click()
        return Path(download.value.path()).read_bytes()

    def get_link(self):
        link = self.click_button("Export").page.get_by_role("textbox", name="Copy the link").input_value()
        self.click_button("Close")
        return link

    def open_drawing_list(self):
        """Return the locator of the list's rows."""
        return self.click_button("Your drawings").dialog.get_by_role("listitem")

    def open_drawing(self, index):
        self.open_drawing_list().nth(index).get_by_role("button", name="Open").click()
        return self.wait_for_frame()

    def reload_page(self):
        self.page.reload()
        return self.wait_for_frame()

    def dispatch_touch(self, phase, *positions):
        """`phase` is "Start", "Move" or "End". `positions` holds a page position for each finger."""
        self.cdp_session = self.cdp_session or self.page.context.new_cdp_session(self.page)
        touch_points = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(positions)]
        self.cdp_session.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": touch_points})

    def swipe_finger(self, start, dx, dy):
        self.dispatch_touch("Start", start)
        for step in range(1, 9):
            self.dispatch_touch("Move", (start[0] + dx * step / 8, start[1] + dy * step / 8))
        self.dispatch_touch("End")
        return self

    def navigate_to(self, title):
        header = self.page.locator(".gm-shell")
        if not header.get_by_role("link", name=title).count():
            header.locator("summary").click()
        link = header.get_by_role("link", name=title).first
        url = link.get_attribute("href")
        link.click()
        expect(self.page).to_have_url(url)
        return self.wait_for_rerun()

    def open_next_part(self):
        link = self.page.locator(".gm-next")
        url = link.get_attribute("href")
        link.click()
        expect(link).not_to_have_attribute("href", url)
        return self.wait_for_frame()

    def capture_canvas(self):
        return self.board.evaluate("canvas => canvas.toDataURL()")


def _create_file_payload(data, name):
    return {"name": name, "mimeType": "text/csv", "buffer": data.encode() if isinstance(data, str) else data}


def parse_numbers(locator):
    return [float(text.replace("−", "-")) for text in re.findall(r"−?\d+\.?\d*", locator.inner_text())]
