"""Figures, saved from the Export dialog in a browser."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from genmodel.data.dataset import Dataset
from genmodel.data.limits import MAX_BOARD_POINTS
from genmodel.document.conversion import create_document
from genmodel.document.links import encode_link
from genmodel.scenes.activities.built_in import BUILT_IN_LINK_PREFIX
from tests.support.board_page import PHONE

SVG = "{http://www.w3.org/2000/svg}"
PATH_TO_NUMBERS = str.maketrans("MhvZ", "    ")
LIGHT_INK, ORANGE, DARK_PAPER = "#1d2430", "#e67e0a", (0x12, 0x16, 0x1D)


def select_options(board_page, **values):
    for name, value in values.items():
        board_page.dialog.locator(f"select[name={name}]").select_option(value)


def type_size(board_page, width, height):
    for label, value in {"Width in pixels": width, "Height in pixels": height}.items():
        board_page.dialog.get_by_label(label).clear()
        board_page.dialog.get_by_label(label).press_sequentially(str(value))


def download_png(board_page):
    return Image.open(io.BytesIO(board_page.download_file("Picture (PNG)"))).convert("RGB")


def download_svg(board_page):
    return ElementTree.fromstring(board_page.download_file("Picture (SVG)"))


def list_boundaries(svg):
    """Return the vertices of each solid line in the ink colour, other than the circles and the arrow."""
    paths = [
        path.get("d")
        for path in svg.iter(f"{SVG}path")
        if path.get("stroke") == LIGHT_INK and float(path.get("stroke-width")) > 2.2
    ]
    return [np.array(path.replace("M", " ").replace("L", " ").split(), float).reshape(-1, 2) for path in paths]


def test_choices_are_remembered_and_leave_board_unchanged(student):
    document = student.stored_document
    student.click_button("Export")
    select_options(student, view="roc", theme="dark")
    type_size(student, 901, 333)
    image = download_png(student)
    assert (image.size, image.getpixel((0, 0))) == ((901, 333), DARK_PAPER)

    student.click_button("Close").wait_for_frame()
    assert student.stored_document == document
    expect(student.page.get_by_role("button", name="Undo")).to_be_disabled()
    assert download_png(student.reload_page().click_button("Export")).tobytes() == image.tobytes()


@pytest.mark.parametrize("size", [(3000, 600), (400, 2000)])
def test_boundary_reaches_edges_of_figure(student, size):
    type_size(student.click_button("Export"), *size)
    svg = download_svg(student)
    left, top, width, height = map(
        float, svg.find(f".//{SVG}clipPath/*").get("d").translate(PATH_TO_NUMBERS).split()[:4]
    )
    (boundary,) = list_boundaries(svg)
    for x, y in boundary[[0, -1]]:
        assert min(x - left, left + width - x, y - top, top + height - y) < 0.5


def test_layers_and_legend_can_be_removed(student):
    student.click_button("Export")
    svg = download_svg(student)
    assert (len(list_boundaries(svg)), "Orange" in svg.itertext()) == (1, True)
    for label in ("Points", "Shading", "Decision boundary", "Means", "Legend"):
        student.dialog.get_by_label(label, exact=True).uncheck()
    svg = download_svg(student)
    assert (list_boundaries(svg), "Orange" in svg.itertext()) == ([], False)
    assert not [element for element in svg.iter() if element.get("fill") == ORANGE or element.tag == f"{SVG}image"]


def test_compare_has_three_boundaries_with_own_clip_paths(student):
    select_options(student.click_button("Export"), view="compare")
    svg = download_svg(student)
    assert len(list_boundaries(svg)) == len({clip.get("id") for clip in svg.iter(f"{SVG}clipPath")}) == 3


@pytest.mark.parametrize(("view", "text"), [("roc", "ROC curve"), ("along", "Orange"), ("surfaces", "x₁")])
def test_other_views_are_vector_graphics_on_phone(create_page, server, view, text):
    board_page = create_page(**PHONE).open_url(server.url)
    select_options(board_page.click_button("Export"), view=view)
    svg = download_svg(board_page)
    assert text in svg.itertext()
    assert svg.find(f".//{SVG}image") is None


def test_invalid_size_and_missing_view_are_explained(student):
    type_size(student.choose_option("Separate Σ").click_button("Export"), 4001, 500)
    expect(student.click_button("Picture (PNG)").dialog.locator(".gm-message")).to_contain_text("300 to 4000 pixels")
    select_options(student, size="square", view="along")
    expect(student.dialog.locator(".gm-figure-preview")).to_contain_text("no such view")


def test_activity_hides_views_layers_and_equations(student, server):
    student.click_button("Export").dialog.get_by_label("Decision boundary").uncheck()
    student.dialog.get_by_label("Decision boundary").check()
    select_options(student, view="compare")
    student.click_button("Close").open_url(f"{server.url}#{BUILT_IN_LINK_PREFIX}guess")
    expect(student.page.locator(".gm-activity-question")).to_be_visible()
    assert list_boundaries(download_svg(student.click_button("Export"))) == []
    expect(student.dialog.locator("[name=view] option:enabled")).to_have_text(["The board"])
    expect(student.dialog.get_by_label("Decision boundary")).to_be_disabled()
    expect(student.dialog.get_by_text("Copy as LaTeX")).to_be_hidden()


def test_equations_are_copied_without_clipboard_api(student):
    student.page.evaluate("delete Navigator.prototype.clipboard")  # as over plain HTTP
    student.click_button("Export").click_button("Copy as LaTeX")
    expect(student.dialog.locator(".gm-message")).to_have_text("It is copied.")
    field = student.click_button("Make an activity").dialog.get_by_label("Question")
    field.evaluate("field => field.removeAttribute('maxlength')")
    field.press("Control+V")
    assert field.input_value().startswith(r"\begin{align*}")
    assert f"b = {student.b.inner_text().replace('−', '-')} " in field.input_value()


def test_sample_without_table_offers_no_files(student, server, rng):
    labels = np.arange(MAX_BOARD_POINTS + 1) % 2
    points = rng.normal(size=(len(labels), 2)) + labels[:, None]
    document = create_document(Dataset(("a", "b"), ("Oak", "Elm"), points, labels, np.zeros(len(labels), bool)))
    student.open_url(f"{server.url}#{encode_link(document)}")
    expect(student.status).to_contain_text("5,001")
    expect(student.click_button("Export").dialog.locator(".gm-message")).to_contain_text("only a sample of its points")
    expect(student.dialog.get_by_text("Points (CSV)")).to_be_hidden()
    assert "Elm" in download_svg(student).itertext()


def test_lesson_offers_its_chart_and_no_equations(create_page, server):
    board_page = create_page().open_url(f"{server.url}costs")
    select_options(board_page.click_button("Export"), view="chart")
    assert "True positive rate" in download_svg(board_page).itertext()
    expect(board_page.dialog.get_by_text("Copy as LaTeX")).to_be_hidden()
