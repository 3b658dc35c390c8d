"""Take the manual's screenshots from the real app: python -m scripts.take_screenshots"""

import io

from PIL import Image
from playwright.sync_api import Browser, Page, ViewportSize, expect, sync_playwright

from tests.support.board_page import BoardPage
from tests.support.chromium import launch_chromium
from tests.support.class_pages import ELLIPSE_STEP, draw_island, join_class, send_class, start_class
from tests.support.servers import ROOT, Server, create_app_server

OUTPUT_DIRECTORY = ROOT / "docs" / "images"
VIEWPORT = ViewportSize(width=1366, height=768)
TEACH_PAGE_VIEWPORT = ViewportSize(width=1366, height=480)  # crops the empty space below the wall
PALETTE_SIZE = 256
STUDENT_NAMES = ("Ann", "Bo", "Chen")
# Shown in the invitation, in place of the test server's loopback address. Nothing connects to it.
CLASS_ADDRESS = "https://example.edu"


def open_page(browser: Browser) -> BoardPage:
    """Open a page in a new browser context, which has its own storage."""
    board_page = BoardPage(browser.new_context(viewport=VIEWPORT).new_page())
    board_page.keep_sections_collapsed()
    board_page.record_traffic()
    return board_page


def save_screenshot(page: Page, name: str) -> None:
    page.mouse.move(0, 0)  # clears hover states
    image = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    image = image.quantize(PALETTE_SIZE, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)
    image.save(OUTPUT_DIRECTORY / f"{name}.png", optimize=True)


def capture_single_user_pages(browser: Browser, server: Server) -> None:
    user = open_page(browser)
    for name, path in {"playground": "", "lesson": "bayes-rule", "all-features": "all-features"}.items():
        user.open_url(server.url + path).wait_for_rerun()
        save_screenshot(user.page, name)
    user.page.context.close()


def capture_class_pages(browser: Browser, server: Server) -> None:
    teacher = open_page(browser)
    class_code = start_class(teacher, server)
    send_class(teacher, ELLIPSE_STEP)
    for index, name in enumerate(STUDENT_NAMES):
        student = join_class(open_page(browser), server.url, class_code, name)
        if index == 1:
            student.click_button("Blue").spray_points(0.3).click_button("Orange").spray_points(0.7)
        else:
            draw_island(student)
        student.wait_for_frame()

    teacher.page.set_viewport_size(TEACH_PAGE_VIEWPORT)
    projector = teacher.page.context.new_page()
    projector.goto(teacher.page.get_by_role("link", name="Open the projector view").evaluate("link => link.href"))
    for name, page in {"projector": projector, "teach": teacher.page}.items():
        page.bring_to_front()
        expect(page.locator(".gm-tile")).to_have_count(len(STUDENT_NAMES))
        page.wait_for_load_state("networkidle")
        save_screenshot(page, name)


def main() -> None:
    OUTPUT_DIRECTORY.mkdir(exist_ok=True)
    with create_app_server(env={"GENMODEL_ADDRESS": CLASS_ADDRESS}) as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        capture_single_user_pages(browser, server)
        capture_class_pages(browser, server)


if __name__ == "__main__":
    main()
