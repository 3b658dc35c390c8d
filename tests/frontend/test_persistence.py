"""Persistence of drawings and settings across reloads, tabs and storage failures."""

import json

import pytest
from playwright.sync_api import expect

from tests.document.released import VERSION_1
from tests.support.board_page import PHONE
from tests.support.table_files import build_csv, build_rows


def reopen_in_new_tab(student, create_page, server):
    tab = create_page(tab_of=student)
    student.page.close()
    return tab.open_url(server.url)


def test_undone_erase_is_not_persisted(student, create_page, server):
    drawn_points = student.spray_points().wait_for_frame().document["points"]
    student.reload_page().click_button("Erase").spray_points().wait_for_frame()
    assert student.document["points"] != drawn_points
    student.click_button("Undo")
    assert reopen_in_new_tab(student, create_page, server).document["points"] == drawn_points


def test_new_tab_restores_settings_and_opened_link(student, create_page, server):
    link = create_page().open_url(server.url).click_button("Moons").spray_points().get_link()
    student.open_url(link)
    expect(student.notice).to_contain_text("link")
    expected_document = student.choose_option("Diagonal").click_button("Zoom in").wait_for_frame().document
    assert reopen_in_new_tab(student, create_page, server).document == expected_document


@pytest.mark.needs_app
def test_undone_and_unedited_drawings_are_not_saved_and_evict_nothing(student):
    w = student.spray_points().wait_for_frame().w.inner_text()
    for _ in range(13):
        student.click_button("Moons").page.mouse.click(*student.locate_fraction(0.5, 0.5))
        student.click_button("Undo")
    for row_count in range(6, 9):
        expect(student.upload_file(build_csv(build_rows()[:row_count])).count).to_have_text(str(row_count))
    expect(student.reload_page().open_drawing_list()).to_have_count(2)  # the current upload and the sprayed drawing
    expect(student.click_button("Close").open_drawing(1).w).to_have_text(w)


def test_saved_drawings_have_no_count_limit(student):
    for _ in range(15):
        student.click_button("Moons").page.mouse.click(*student.locate_fraction(0.5, 0.5))
    expect(student.reload_page().open_drawing_list()).to_have_count(15)
    expect(student.dialog.locator("li .gm-thumbnail")).to_have_count(15)


def test_drawing_can_be_named_deleted_and_restored(student):
    w = student.spray_points().wait_for_frame().w.inner_text()
    student.open_drawing_list().get_by_role("textbox").fill("<b>Week 2")
    student.click_button("Close").click_button("Moons").reload_page()
    row = student.open_drawing_list().nth(1)
    expect(row.get_by_role("textbox")).to_have_value("<b>Week 2")
    row.get_by_role("button", name="Delete").click()
    expect(student.click_button("Restore").click_button("Close").open_drawing(1).w).to_have_text(w)
    student.open_drawing_list().get_by_role("button", name="Delete").click()
    expect(student.click_button("Close").count).to_have_text("0")
    expect(student.reload_page().open_drawing_list()).to_have_count(0)


def test_undo_does_not_modify_named_drawing(student):
    w = student.spray_points().spray_points(0.8).wait_for_frame().w.inner_text()
    student.open_drawing_list().get_by_role("textbox").press_sequentially("Week 2")
    expect(student.click_button("Close").click_button("Undo").click_button("Undo").count).to_have_text("200")
    expect(student.reload_page().open_drawing_list().get_by_role("textbox").last).to_have_value("Week 2")
    expect(student.click_button("Close").open_drawing(1).w).to_have_text(w)


def test_drawing_name_is_saved_on_input(student):
    student.spray_points().open_drawing_list().get_by_role("textbox").press_sequentially("Week 2")
    expect(student.reload_page().open_drawing_list().get_by_role("textbox")).to_have_value("Week 2")


@pytest.mark.needs_app
def test_browser_contexts_and_tabs_are_isolated(student, create_page, server):
    expect(student.upload_file(build_csv(), "private.csv").count).to_have_text("24")
    other = create_page().open_url(server.url)
    expect(other.count).to_have_text("200")
    assert "private" not in other.page.content()

    tab = create_page(tab_of=student).open_url(server.url)
    expect(tab.count).to_have_text("24")
    first, second = (
        student.click_button("Spray").spray_points().wait_for_frame().w.inner_text(),
        tab.click_button("Spray").spray_points(0.8).wait_for_frame().w.inner_text(),
    )
    for board_page, w in [(student, first), (tab, second)]:
        expect(board_page.reload_page().w).to_have_text(w)
    student.page.close()
    expect(tab.open_drawing(1).w).to_have_text(first)


@pytest.mark.needs_app
def test_loading_data_resets_prior_to_class_frequencies(student):
    for load_data, expected_prior in [
        (lambda: student.click_button("Unequal sizes"), 0.9),
        (lambda: expect(student.upload_file(build_csv(build_rows()[:5])).count).to_have_text("5"), 0.6),
    ]:
        student.page.get_by_role("slider").fill("0.2")
        load_data()
        assert student.facts["priors"][0] == pytest.approx(expected_prior)
        assert student.click_button("Undo").facts["priors"][0] == 0.2


def test_clear_resets_class_and_axis_names(student):
    student.click_button("Pokémon").click_button("Clear the board").wait_for_frame()
    assert (student.document["classes"], student.document["axes"]) == (["Blue", "Orange"], ["x₁", "x₂"])
    assert student.click_button("Undo").wait_for_frame().document["classes"] == ["Water", "Normal"]


@pytest.mark.parametrize("device", [{}, PHONE], ids=["laptop", "phone"])
def test_link_preserves_viewport_and_reset_shows_every_point(create_page, server, device):
    author = create_page(viewport={"width": 1024, "height": 768}).open_url(server.url)
    author.click_button("Clear the board").spray_points(0.1).click_button("Orange").spray_points(0.9)
    visitor = create_page(**device).open_url(author.get_link())
    expect(visitor.count).to_have_text(author.wait_for_frame().count.inner_text())
    assert (visitor.visible_bounds[::2] <= author.visible_bounds[::2] + 1e-9).all()
    assert (visitor.visible_bounds[1::2] >= author.visible_bounds[1::2] - 1e-9).all()
    visitor.click_button("Zoom in").click_button("Zoom in").click_button("Reset the view")
    points, _ = visitor.points
    assert ((visitor.visible_bounds[::2] < points) & (points < visitor.visible_bounds[1::2])).all()


FILL_LOCAL_STORAGE = """() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) try { localStorage[`filler ${size}`] = "x".repeat(size); } catch {}
}"""
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, {get() { throw new DOMException("blocked", "SecurityError"); }})"""


def test_full_storage_shows_warning_and_save_is_retried(student, create_page, server):
    warning = student.page.locator(".gm-unsaved")
    student.page.evaluate(FILL_LOCAL_STORAGE)
    w = student.spray_points().wait_for_frame().w.inner_text()
    expect(warning).to_be_visible()
    student.click_button("Moons").page.evaluate("localStorage.removeItem(`filler ${2 ** 22}`)")
    student.choose_option("Diagonal")
    expect(warning).to_be_hidden()
    expect(reopen_in_new_tab(student, create_page, server).open_drawing(1).w).to_have_text(w)


def test_board_works_without_storage(create_page, server):
    student = create_page()
    student.page.add_init_script(BLOCK_STORAGE)
    count = student.open_url(server.url).spray_points().wait_for_frame().count.inner_text()
    assert int(count) > 200
    expect(student.page.locator(".gm-unsaved")).to_be_visible()
    student.navigate_to("2. Bayes").navigate_to("Playground")
    expect(student.count).to_have_text(count)


def open_with_storage(student, server, local, session):
    student.page.goto(server.url + "_stcore/health")
    student.page.evaluate(
        "([a, b]) => [Object.assign(localStorage, a), Object.assign(sessionStorage, b)]", [local, session]
    )
    return student.open_url(server.url)


@pytest.mark.parametrize("name", [name for name, record in VERSION_1.items() if "session" in record])
def test_version_1_storage_is_migrated(create_page, server, name):
    released = VERSION_1[name]
    student = open_with_storage(create_page(), server, released["local"], released["session"])
    for board_page in (student, student.reload_page()):
        assert [readout.inner_text() for readout in (board_page.w, board_page.b, board_page.count)] == [
            released[k] for k in ("w", "b", "count")
        ]
    expect(student.open_drawing_list()).to_have_count(max(1, len(released["local"])))
    student.click_button("Close")
    for index, record in enumerate(sorted(map(json.loads, released["local"].values()), key=lambda s: -s["time"])):
        assert student.open_drawing(index).document["points"]["x"] == record["drawing"]["x"]


def test_corrupt_storage_record_is_ignored(create_page, server):
    released = VERSION_1["sprayed at the edges"]
    student = open_with_storage(
        create_page(), server, released["local"] | {"genmodel:latest": "[]"}, {"genmodel:tab": '{"v'}
    )
    expect(student.w).to_have_text(released["w"])


def test_unknown_stored_setting_falls_back_to_default(student):
    count = student.spray_points().choose_option("Diagonal").wait_for_frame().count.inner_text()
    student.page.evaluate("sessionStorage['genmodel:tab'] = sessionStorage['genmodel:tab'].replace('shared', 'pooled')")
    expect(student.reload_page().count).to_have_text(count)
    expect(student.page.get_by_role("radio", name="Shared Σ")).to_be_checked()
    expect(student.page.get_by_role("radio", name="Diagonal")).to_be_checked()


def test_undo_restores_deleted_drawing_with_its_name(student):
    student.spray_points().wait_for_frame().open_drawing_list().first.get_by_role("textbox").fill("Elms")
    student.click_button("Delete").click_button("Close").click_button("Undo")
    expect(student.open_drawing_list().first.get_by_role("textbox")).to_have_value("Elms")


def test_reloading_a_stale_tab_neither_lists_its_older_drawing_nor_makes_it_the_latest(student, create_page, server):
    older_count = student.spray_points().wait_for_frame().count.inner_text()
    stale_tab = create_page(tab_of=student).open_url(server.url)
    newer_count = student.spray_points(0.8).wait_for_frame().count.inner_text()
    expect(stale_tab.reload_page().click_button("Zoom in").count).to_have_text(older_count)
    expect(student.open_drawing_list()).to_have_count(1)
    expect(student.dialog).to_contain_text(f"Points: {newer_count}.")
    expect(create_page(tab_of=student).open_url(server.url).count).to_have_text(newer_count)

    stale_tab.spray_points(0.5).wait_for_frame()
    expect(student.click_button("Close").open_drawing_list()).to_have_count(2)


@pytest.mark.parametrize("deleting_tab", [0, 1])
def test_a_stale_tab_does_not_restore_a_deleted_drawing(student, create_page, server, deleting_tab):
    student.spray_points().wait_for_frame()
    tabs = [student, create_page(tab_of=student).open_url(server.url)]
    student.spray_points(0.8).wait_for_frame()
    tabs[deleting_tab].open_drawing_list().get_by_role("button", name="Delete").click()
    tabs[deleting_tab].click_button("Close")
    for tab in tabs:
        tab.click_button("Zoom in").reload_page()
        assert tab.count.inner_text() in ("0", "200")
        assert not [key for key in tab.page.evaluate("Object.keys(localStorage)") if ":drawing:" in key]


def test_given_gaussians_persist_to_new_tab(create_page, server):
    student = create_page().open_url(server.url + "given")
    stale_tab = create_page(tab_of=student).open_url(server.url + "given")
    student.page.bring_to_front()
    student.page.get_by_role("textbox", name="μ₁[1]", exact=True).fill("7")
    student.page.keyboard.press("Tab")
    expected = student.wait_for_frame().document["settings"]
    assert expected["means"][0][0] == 7
    create_page(tab_of=student).open_url(stale_tab.reload_page().get_link()).click_button("Zoom in").wait_for_frame()
    assert create_page(tab_of=student).open_url(server.url + "given").document["settings"] == expected


def test_persistent_storage_is_requested_once_after_first_edit(create_page, server):
    student = create_page()
    student.page.add_init_script("window.requestCount = 0; navigator.storage.persist = async () => ++requestCount")
    assert student.open_url(server.url).page.evaluate("requestCount") == 0
    assert student.spray_points().spray_points(0.8).wait_for_frame().page.evaluate("requestCount") == 1
