"""The playground's tools, viewport, controls and painted output."""

import io

import numpy as np
import pytest
from contourpy import contour_generator
from PIL import Image
from playwright.sync_api import expect

from genmodel import fit_gaussian
from genmodel.data.builtin import load_lecture_dataset
from tests.support.board_page import PHONE, parse_numbers


@pytest.mark.needs_app
def test_w_and_b_update_mid_stroke_and_match_lecture_data(student):
    w, b, view = student.w.inner_text(), student.b.inner_text(), student.visible_bounds
    student.spray_points(0.85, release=False)
    expect(student.w).not_to_have_text(w)
    expect(student.b).not_to_have_text(b)
    student.page.mouse.up()
    z = fit_gaussian(*student.points).log_odds
    assert parse_numbers(student.w) + parse_numbers(student.b) == pytest.approx([*z.w, z.b], rel=6e-3)
    assert (student.visible_bounds == view).all()
    expect(student.notes).not_to_contain_text("one shape")

    points, labels = load_lecture_dataset().get_split(held_out=False)
    rows = (f"{x:g},{y:g},{('Water', 'Normal')[k]}\n" for (x, y), k in zip(points, labels, strict=True))
    student.upload_file("Defense,Sp. Def,Type\n" + "".join(rows))
    expect(student.w).to_have_text("(0.0256, 0.00595)")
    expect(student.b).to_have_text("−1.805")
    expect(student.page.locator(".gm-step").last).to_contain_text("−1.805")
    student.click_button("Point").page.mouse.click(*student.locate_fraction(0.5, 0.5))
    expect(student.count).to_have_text("141")


def test_tools_edit_points_and_undo_reverts_one_stroke(student):
    keyboard, mouse = student.page.keyboard, student.page.mouse
    student.click_button("Clear the board")
    expect(student.status).to_contain_text("no points")
    keyboard.press("a")
    mouse.click(*student.locate_point(-2, 1))
    expect(student.status).to_contain_text("Choose Orange")
    keyboard.press("2")
    mouse.click(*student.locate_point(2, 1))
    mouse.click(*student.locate_point(2, -3))
    np.testing.assert_allclose(student.points[0], [[-2, 1], [2, 1], [2, -3]], atol=0.03)
    assert student.points[1].tolist() == [0, 1, 1]

    keyboard.press("m")
    student.drag_pointer(student.locate_point(2, 1), student.locate_point(4, 1)).wait_for_frame()
    student.drag_pointer(student.locate_handle(moves=1), student.locate_point(3, 0)).wait_for_frame()
    np.testing.assert_allclose(student.points[0], [[-2, 1], [4, 2], [2, -2]], atol=0.06)

    keyboard.press("e")
    student.drag_pointer(student.locate_point(4, 4), student.locate_point(4, -4))
    expect(student.count).to_have_text("2")
    for _ in range(3):
        keyboard.press("Control+z")
    np.testing.assert_allclose(student.points[0], [[-2, 1], [2, 1], [2, -3]], atol=0.03)
    for _ in range(3):
        keyboard.press("Control+Shift+z")
    expect(student.count).to_have_text("2")


def test_zoom_pan_and_reset_update_viewport(student):
    initial_bounds = student.visible_bounds
    np.testing.assert_allclose(student.click_button("Zoom in").visible_bounds, initial_bounds / 1.4)
    student.click_button("Pan").drag_pointer(student.locate_point(0, 0), student.locate_point(1, 0)).wait_for_frame()
    np.testing.assert_allclose(student.visible_bounds, initial_bounds / 1.4 - [1, 1, 0, 0], atol=0.03)
    np.testing.assert_allclose(student.click_button("Reset the view").visible_bounds, initial_bounds)


def test_model_controls_update_readouts_and_canvas(student):
    w, b = student.w.inner_text(), parse_numbers(student.b)[0]
    slider = student.page.get_by_role("slider").bounding_box()
    center_y = slider["y"] + slider["height"] / 2
    student.drag_pointer(
        (slider["x"] + slider["width"] / 2, center_y), (slider["x"] + slider["width"], center_y), release=False
    )
    assert parse_numbers(student.wait_for_frame().b)[0] == pytest.approx(b + np.log(99), abs=0.01)
    assert student.w.inner_text() == w
    student.page.mouse.up()
    assert parse_numbers(student.click_button("Take the prior from the counts").wait_for_frame().b) == [b]

    picture_with_arrow = student.capture_canvas()
    assert student.choose_option("Arrow w").wait_for_frame().capture_canvas() != picture_with_arrow

    student.click_button("One inside").choose_option("Separate Σ")
    expect(student.status).to_contain_text("ellipse")
    pictures = {student.wait_for_frame().capture_canvas()}
    options = [
        "Diagonal",
        "Boundary of the other Σ",
        "Shading",
        "Density contours",
        "Decision boundary",
        "Means",
    ]
    pictures |= {student.choose_option(option).wait_for_frame().capture_canvas() for option in options}
    assert len(pictures) == 1 + len(options)
    student.page.mouse.move(*student.locate_point(5, 4))
    expect(student.page.locator(".gm-tooltip")).to_have_text("P(C₁ | x) < 0.001")

    image = np.array(
        Image.open(io.BytesIO(student.click_button("Export").download_file("Picture (PNG)"))).convert("RGB")
    )
    assert (image == (0xE6, 0x7E, 0x0A)).all(axis=2).sum() > 3000  # with every layer off, these are orange points


def test_layout_fits_laptop_viewport(student):
    student.click_button("Pokémon").choose_option("Separate Σ").wait_for_frame()
    expect(student.numbers).to_contain_text("34 / 70")
    for selector in (".gm-plot", ".gm-numbers", ".gm-side", ".gm-notes"):
        expect(student.page.locator(selector)).to_be_in_viewport(ratio=1)


def test_keyboard_adds_and_moves_point(student):
    student.click_button("Clear the board").board.focus()
    for key in ["a", "Shift+ArrowRight", "Enter"]:
        student.page.keyboard.press(key)
    ((x, y),), _ = student.points
    for key in ["m", "n", "Enter", "Shift+ArrowUp", "Enter"]:
        student.page.keyboard.press(key)
    np.testing.assert_allclose(student.points[0], [[x, y + x]], atol=0.03)
    assert x > 0.5
    expect(student.page.locator(".gm-live-region")).to_contain_text("two classes")


@pytest.mark.needs_chromium
def test_touch_and_pen_draw_and_pinch_zooms(create_page, server):
    student = create_page(**PHONE).open_url(server.url)

    def dispatch_touch(event_type, *positions):
        student.dispatch_touch(event_type, *(student.locate_fraction(*position) for position in positions))

    dispatch_touch("Start", (0.3, 0.3))
    dispatch_touch("Move", (0.6, 0.3))
    expect(student.count).not_to_have_text("200")
    dispatch_touch("End")
    count, width = student.wait_for_frame().count.inner_text(), np.ptp(student.visible_bounds[:2])
    dispatch_touch("Start", (0.4, 0.5))
    dispatch_touch("Start", (0.4, 0.5), (0.6, 0.5))
    dispatch_touch("Move", (0.3, 0.5), (0.7, 0.5))
    dispatch_touch("End")
    assert np.ptp(student.visible_bounds[:2]) == pytest.approx(width / 2, rel=0.05)
    expect(student.count).to_have_text(count)

    for event_type in ("mousePressed", "mouseReleased"):
        position = dict(zip("xy", student.locate_fraction(0.5, 0.5), strict=True))
        student.cdp_session.send(
            "Input.dispatchMouseEvent", {"type": event_type, "button": "left", "pointerType": "pen", **position}
        )
    expect(student.count).not_to_have_text(count)


def test_drawing_survives_reload_navigation_and_undone_preset(student):
    count = student.spray_points().choose_option("Diagonal").wait_for_frame().count.inner_text()
    w = student.w.inner_text()
    student.page.reload()
    expect(student.w).to_have_text(w)
    student.navigate_to("2. Bayes").navigate_to("Playground")
    expect(student.count).to_have_text(count)
    student.click_button("Pokémon")
    expect(student.count).to_have_text("140")
    student.click_button("Undo")
    expect(student.w).to_have_text(w)


@pytest.mark.parametrize("covariance", ["Shared Σ", "Separate Σ"])
def test_painted_boundary_matches_zero_log_odds_contour(student, covariance):
    student.click_button("Different shapes").choose_option(covariance)
    for layer in ("Shading", "Density contours", "Means", "Arrow w", "Misclassified points"):
        student.choose_option(layer)
    model = fit_gaussian(*student.points, "shared" if covariance == "Shared Σ" else "separate")
    left, right, bottom, top = 0.9 * student.visible_bounds
    x, y = np.meshgrid(np.linspace(left, right, 400), np.linspace(bottom, top, 400))
    z = model.log_odds(np.column_stack([x.ravel(), y.ravel()])).reshape(x.shape)
    crossings = np.concatenate(contour_generator(x, y, z).lines(0))[::25]
    screenshot = np.asarray(
        Image.open(io.BytesIO(student.page.screenshot(style=".gm-cue {opacity: 0}"))).convert("RGB")
    )
    assert len(crossings) > 10
    for point in crossings:
        column, row = map(int, student.locate_point(*point))
        assert screenshot[row, column].max() < 130
