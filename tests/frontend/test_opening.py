"""The playground's opening screen, its collapsible sections, and the controls of the test set and the probe."""

import numpy as np
import pytest
from playwright.sync_api import expect

from genmodel.document.links import encode_link
from genmodel.document.schema import Document
from tests.support.board_page import PHONE
from tests.support.table_files import build_csv

ADVANCED, TABS = "More controls", "Derivation and more views"
LIST_VISIBLE_CONTROLS = """board => [...board.querySelectorAll("button, summary, input, select")]
    .filter(control => control.checkVisibility())
    .map(control => (control.closest("label") ?? control).textContent.trim() || control.ariaLabel)"""


@pytest.fixture
def open_page(create_page, server):
    """A factory of pages whose sections stay as the board leaves them."""
    return lambda url=server.url, **options: create_page(**options).keep_sections_collapsed().open_url(url)


def list_expanded_sections(board_page):
    return board_page.wait_for_frame().page.locator("[data-disclosure][aria-expanded=true]").all_inner_texts()


def add_classes(board_page, count):
    board_page.click_button("Add, rename or remove classes")
    for _ in range(count):
        board_page.click_button("Add a class")
    return board_page


@pytest.mark.parametrize("options", [{}, PHONE], ids=["laptop", "phone"])
def test_opening_screen_has_fifteen_controls(open_page, options):
    student = open_page(**options)
    assert student.page.locator(".gm-playground").evaluate(LIST_VISIBLE_CONTROLS) == [
        *("Data", "Upload", "Export", "Blue", "Orange", "Spray", "Erase", "Undo", "Clear"),
        *("Shared Σ LDA", "Separate Σ QDA", "Compare", "Make a test set", TABS, ADVANCED),
    ]
    expect(student.b).to_be_in_viewport(ratio=1)


def test_section_state_survives_reload_and_new_tab(open_page):
    student = open_page().click_button(ADVANCED).choose_option("Diagonal")
    assert list_expanded_sections(student.reload_page()) == [ADVANCED]
    assert list_expanded_sections(open_page(tab_of=student)) == [ADVANCED]
    assert list_expanded_sections(student.click_button(ADVANCED).reload_page()) == []


def test_link_expands_only_the_sections_of_its_settings(student, open_page):
    for option, expected in {"Separate Σ": [], "Decisions": [TABS], "Diagonal": [TABS, ADVANCED]}.items():
        recipient = open_page(student.choose_option(option).get_link())
        expect(recipient.notice).to_contain_text("link")
        assert list_expanded_sections(recipient) == expected


@pytest.mark.parametrize(("activity_id", "expected"), [("origin", [ADVANCED]), ("ellipse", [])])
def test_activity_expands_the_section_that_it_needs(open_page, server, activity_id, expected):
    student = open_page(f"{server.url}#activity.{activity_id}")
    expect(student.page.locator(".gm-activity-question")).to_be_visible()
    assert list_expanded_sections(student) == expected


def test_shortcuts_work_while_their_buttons_are_hidden(open_page):
    student = open_page()
    initial_bounds, keyboard = student.visible_bounds, student.page.keyboard
    keyboard.press("+")
    np.testing.assert_allclose(student.visible_bounds, initial_bounds / 1.4)
    keyboard.press("a")
    expect(student.page.get_by_role("button", name="Point", exact=True, pressed=True)).to_be_visible()
    student.page.mouse.click(*student.locate_fraction(0.5, 0.5))
    for shortcut, count in {"Control+z": "200", "Control+y": "201"}.items():
        keyboard.press(shortcut)
        expect(student.count).to_have_text(count)
    assert list_expanded_sections(student) == []


def test_data_menu_closes_without_adding_points(student):
    summary, presets = student.page.locator(".gm-menu summary"), student.page.locator(".gm-presets")
    summary.press("Enter")
    student.page.keyboard.press("Tab")
    student.page.keyboard.press("Escape")
    expect(presets).to_be_hidden()
    expect(summary).to_be_focused()
    summary.click()
    student.wait_for_frame().page.mouse.click(*student.locate_fraction(0.9, 0.8))
    expect(presets).to_be_hidden()
    assert len(student.points[1]) == 200
    summary.click()
    student.page.get_by_role("button", name="Pokémon").dblclick()
    expect(presets).to_be_hidden()
    assert student.wait_for_frame().document["edited"] is False


def test_make_test_set_is_one_undo_step(open_page):
    student = open_page().click_button("Make a test set")
    assert student.facts["test"][1] == pytest.approx(60, abs=2)
    assert list_expanded_sections(student) == []
    assert student.click_button("Undo").facts["test"][1] == 0
    assert student.document["settings"]["holdout"] is None


def test_each_undo_reverts_one_step(student):
    def get_state():
        document = student.wait_for_frame().document
        return document["settings"], document["points"]

    student.choose_option("Decisions")
    steps = [
        lambda: student.page.locator("[name=holdout]").fill("0.3"),
        lambda: student.page.locator("[name=first_cost]").fill("5"),
        student.spray_points,
        lambda: student.choose_option("Separate Σ"),
    ]
    states = []
    for perform_step in steps:
        states.append(get_state())
        perform_step()
    for expected in reversed(states):
        assert get_state() != expected
        student.click_button("Undo")
        assert get_state() == expected


def test_probe_tool_sets_probe_and_opens_its_tab(open_page):
    student = open_page()
    student.page.keyboard.press("x")
    student.drag_pointer(student.locate_point(0, 0), student.locate_point(2, 3))
    assert list_expanded_sections(student) == [TABS]
    assert student.document["settings"]["probe"] == pytest.approx([2, 3], abs=0.03)
    expect(student.page.get_by_role("radio", name="Probe")).to_be_checked()
    assert student.click_button("Undo").wait_for_frame().document["settings"]["probe"] is None
    assert len(student.points[1]) == 200


def test_probe_can_be_typed_before_it_is_placed(student):
    field = student.choose_option("Probe").page.get_by_role("textbox", name="Probe’s x₂")
    field.press_sequentially("3/2")
    field.press("Enter")
    assert student.wait_for_frame().document["settings"]["probe"] == [0, 1.5]
    expect(student.click_button("Remove the probe").page.get_by_role("textbox", name="Probe’s x₂")).to_have_value("")
    assert student.click_button("Place the probe").wait_for_frame().document["settings"]["probe"] is not None
    assert student.click_button("Pokémon").wait_for_frame().document["settings"]["probe"] is None


@pytest.mark.parametrize("tab", ["Decisions", "Along w"])
def test_chart_is_at_least_220_pixels_tall(student, tab):
    assert student.choose_option(tab).wait_for_frame().page.locator(".gm-chart").bounding_box()["height"] >= 220


def test_plot_stays_in_view_above_each_control_on_phone(create_page, server):
    student = create_page(**PHONE).open_url(server.url).choose_option("Decisions").wait_for_frame()
    for name in ("mistakes", "threshold", "logistic", "prior"):
        control = student.page.locator(f".gm-board [name={name}]")
        control.evaluate("input => input.scrollIntoView()")
        expect(student.board).to_be_in_viewport(ratio=0.99)
        plot = student.board.bounding_box()
        assert control.bounding_box()["y"] >= plot["y"] + plot["height"]


@pytest.mark.needs_app
def test_uploaded_table_opens_with_move_tool(open_page):
    student = open_page().upload_file(build_csv())
    expect(student.page.get_by_role("button", name="Move", exact=True, pressed=True)).to_be_visible()
    row_count = len(student.points[1])
    assert len(student.spray_points().points[1]) == row_count
    assert len(student.reload_page().spray_points().points[1]) == row_count
    assert len(student.click_button("Spray").spray_points().points[1]) > row_count


def test_double_click_removes_one_class(student):
    add_classes(student, 2).dialog.get_by_role("button", name="Remove it").first.dblclick()
    assert len(student.wait_for_frame().document["classes"]) == 3
    expect(student.dialog).to_be_visible()


def test_double_click_on_delete_does_not_restore_drawing(student):
    row = student.spray_points().open_drawing_list().first
    row.get_by_role("button", name="Delete").dblclick()
    expect(row.get_by_role("button", name="Restore")).to_be_visible()


def test_prior_thumbs_match_labels_with_three_classes(student):
    add_classes(student, 1).click_button("Close").spray_points()
    sliders = student.page.locator(".gm-priors .gm-slider:visible")
    for k, value in [(0, 0.5), (1, 0.3), (2, 0.6), (0, 0.9)]:
        sliders.nth(k).get_by_role("slider").fill(str(value))
        priors = student.facts["priors"]
        assert priors[k] == pytest.approx(value, abs=1e-5)
        thumbs = [float(slider.input_value()) for slider in sliders.get_by_role("slider").all()]
        labels = [float(text) for text in sliders.locator("[data-panel]").all_inner_texts()]
        assert thumbs == pytest.approx(priors, abs=0.0051)
        assert labels == pytest.approx(priors, abs=0.0051)


def test_undo_leaves_a_link_whose_settings_were_repaired(student, server):
    student.open_url(f"{server.url}#{encode_link(Document(settings={'prior': 7}))}")
    expect(student.count).to_have_text("0")
    student.wait_until(lambda: student.document["settings"]["prior"] is None)
    expect(student.click_button("Undo").count).to_have_text("200")


def test_the_probe_tab_selects_the_probe_tool_until_another_tab_opens(student, server):
    student.open_url(server.url).choose_option("Probe").board.click(position={"x": 200, "y": 200})
    student.wait_until(lambda: student.document["settings"]["probe"] is not None)
    expect(student.count).to_have_text("200")
    student.choose_option("The fit").board.click(position={"x": 200, "y": 200})
    expect(student.count).not_to_have_text("200")
