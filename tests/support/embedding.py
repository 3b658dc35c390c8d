"""Assertions on embedded boards, shared by the app's and the static site's tests."""

import re
from urllib.parse import urljoin

from playwright.sync_api import expect

READ_STORAGE = """[localStorage, sessionStorage].map(store =>
    Object.entries(store).filter(([key]) => key.startsWith("genmodel")).sort())"""


def get_embed_snippet(teacher):
    teacher.click_button("Export").click_button("Embed in a page")
    field = teacher.dialog.get_by_role("textbox", name="Copy the HTML for a page")
    expect(field).not_to_have_value("")
    snippet = field.input_value()
    teacher.click_button("Close")
    return snippet


def assert_boards_embed(create_page, url):
    teacher = create_page().open_url(url)
    snippets = [get_embed_snippet(teacher.click_button(preset).wait_for_frame()) for preset in ("Moons", "Pokémon")]
    snippets.append(get_embed_snippet(teacher.open_url(url + "bayes-rule")))

    reader = create_page().open_url(url)
    reader.spray_points().wait_for_frame()
    page = reader.page
    # Use the app's origin, where an embedded board could access the reader's storage.
    course_html = f'<body style="margin:0 auto; max-width:900px">{"".join(snippets)}<p style="height:900px">'
    page.route("**/course.html", lambda route: route.fulfill(body=course_html, content_type="text/html"))
    page.goto(urljoin(url, "/course.html"))
    before = page.evaluate(READ_STORAGE)
    first, second, lesson = (page.frame_locator("iframe").nth(index) for index in range(3))
    expect(first.get_by_test_id("readout-count")).to_have_text("200", timeout=40_000)
    expect(second.get_by_test_id("readout-count")).to_have_text("140", timeout=40_000)
    for selector in (".gm-shell", ".gm-presets", ".gm-activity", ".gm-side"):
        expect(first.locator(selector)).to_be_hidden()
    for selector in (".gm-plot", ".gm-status", ".gm-model", "[data-testid=readout-b]"):
        expect(first.locator(selector)).to_be_in_viewport(ratio=1)

    first.get_by_test_id("board").click()
    expect(first.get_by_test_id("readout-count")).to_have_text("204")
    page.keyboard.press("Control+z")
    expect(first.get_by_test_id("readout-count")).to_have_text("200")
    page.mouse.wheel(0, 1200)
    page.wait_for_function("scrollY > 1000")
    expect(lesson.locator(".gm-status")).to_be_visible(timeout=40_000)
    assert page.evaluate(READ_STORAGE) == before

    page.set_viewport_size({"width": 350, "height": 800})
    for frame in (first, lesson):
        expect(frame.locator(".gm-plot")).to_have_css("height", re.compile(r"^3\d\d"))
        assert frame.locator(".gm-is-guest").evaluate("root => root.scrollWidth == root.clientWidth")
