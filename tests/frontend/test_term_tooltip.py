"""The tooltip of a glossary term."""

import pytest
from playwright.sync_api import expect

from genmodel.ui.glossary import DEFINITIONS, render_term
from tests.support.board_page import PHONE

TERM = str(render_term("qda", "The term"))


def insert_term(page, position="top: 300px; left: 300px", parent="body"):
    """Add a panel with one term to the page. Return the locators of the term and the tooltip."""
    html = f'<div data-panel="test" style="position: fixed; z-index: 99; {position}">{TERM}</div>'
    page.locator(parent).evaluate("(parent, html) => parent.insertAdjacentHTML('beforeend', html)", html)
    return page.get_by_text("The term", exact=True), page.locator(".gm-definition")


def test_hovering_shows_the_definition_until_the_pointer_leaves_the_term_and_the_tooltip(student):
    term, tooltip = insert_term(student.page)
    expect(term).to_have_accessible_description(DEFINITIONS["qda"])
    term.hover()
    expect(tooltip).to_have_text(DEFINITIONS["qda"])
    tooltip.hover()
    student.page.wait_for_timeout(400)
    expect(tooltip).to_be_visible()
    student.page.mouse.move(5, 700)
    expect(tooltip).to_have_count(0)


@pytest.mark.needs_app
def test_the_tooltip_works_outside_a_board(create_page, server):
    page = create_page().open_url(server.url + "all-features").page
    page.locator(".gm-confusion caption .gm-term").focus()
    expect(page.locator(".gm-definition")).to_have_text(DEFINITIONS["confusion-matrix"])
    expect(page.locator(".gm-definition")).to_be_in_viewport(ratio=1)


def test_focus_and_the_tooltip_survive_the_terms_replacement(student):
    term, tooltip = insert_term(student.page)
    student.page.keyboard.press("Tab")
    term.focus()
    student.wait_for_paint()
    panel = student.page.locator("[data-panel=test]")
    panel.evaluate("(panel, html) => { panel.innerHTML = html }", f"<p>A new line</p>{TERM}")
    expect(term).to_be_focused()
    expect(tooltip).to_be_visible()
    panel.evaluate("panel => panel.replaceChildren()")
    expect(tooltip).to_have_count(0)


def test_escape_closes_the_tooltip_before_its_dialog(student):
    student.click_button("Export")
    term, tooltip = insert_term(student.page, parent="dialog[open]")
    term.hover()
    tooltip.hover()  # fails if the dialog covers it
    student.page.keyboard.press("Escape")
    expect(tooltip).to_have_count(0)
    expect(student.dialog).to_be_visible()
    student.page.keyboard.press("Escape")
    expect(student.dialog).to_have_count(0)


@pytest.mark.needs_chromium
@pytest.mark.parametrize("position", ["top: 0; left: 0", "bottom: 0; right: 0"])
def test_a_tap_shows_the_tooltip_inside_the_screen_until_a_tap_elsewhere(create_page, server, position):
    page = create_page(**PHONE).open_url(server.url).page
    term, tooltip = insert_term(page, position)
    term.tap()
    expect(tooltip).to_be_in_viewport(ratio=1)
    page.touchscreen.tap(2, 400)
    expect(tooltip).to_have_count(0)
