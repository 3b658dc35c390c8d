"""Record docs/demo.gif from the real app: python -m scripts.record_demo"""

import io
import math

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.board_page import LAPTOP, BoardPage
from tests.support.chromium import launch_chromium
from tests.support.servers import ROOT, create_app_server

frames = []


def capture_frame(board_page, repeat_count=1):
    screenshot = Image.open(
        io.BytesIO(board_page.wait_for_frame().page.screenshot(clip={"x": 0, "y": 0, "width": 1366, "height": 720}))
    )
    frames.extend([screenshot.convert("RGB").resize((1025, 540), Image.Resampling.LANCZOS)] * repeat_count)


def record_stroke(board_page, positions):
    mouse = board_page.page.mouse
    mouse.move(*positions[0])
    mouse.down()
    for position in positions:
        mouse.move(*position, steps=2)
        capture_frame(board_page)
    mouse.up()


with create_app_server() as server, sync_playwright() as playwright:
    board_page = (
        BoardPage(launch_chromium(playwright).new_page(**LAPTOP))
        .record_traffic()
        .keep_sections_collapsed()
        .open_url(server.url)
        .wait_for_rerun()
    )
    capture_frame(board_page, 8)
    board_page.click_button("Orange")
    record_stroke(
        board_page, [board_page.locate_point(4.2 * math.cos(t / 12), 4.2 * math.sin(t / 12)) for t in range(26)]
    )
    capture_frame(board_page.choose_option("Separate Σ"), 10)
    board_page.page.keyboard.press("m")  # the Move button is in a collapsed section
    x, y = board_page.locate_handle(moves=0)
    record_stroke(board_page, [(x + 7 * t, y + 1.5 * t) for t in range(24)])
    capture_frame(board_page, 12)

palette = frames[-1].quantize(128)
first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
first.save(ROOT / "docs" / "demo.gif", save_all=True, append_images=rest, duration=90, loop=0, optimize=True)
