"""Linked highlighting between the panels and the plot, judged by the overlay's pixels."""

import numpy as np
import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from genmodel.data.presets import get_presets
from genmodel.document.activity import Activity
from genmodel.document.conversion import create_preset_document
from genmodel.document.links import encode_link
from tests.support.board_page import PHONE

OVERLAY = ".gm-highlight-overlay"
# Returns the overlay's opaque pixels in page coordinates. The dimming and the halos are translucent.
LIST_OPAQUE_PIXELS = """(canvas) => {
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const box = canvas.getBoundingClientRect();
    const scale = box.width / canvas.width;
    const pixels = [];
    for (let i = 0; i < data.length / 4; i++)
        if (data[4 * i + 3] >= 235)
            pixels.push([box.x + scale * (i % canvas.width), box.y + scale * Math.floor(i / canvas.width)]);
    return pixels;
}"""
LAYERS_OFF = dict.fromkeys(["contours", "boundary", "means", "arrow"], False)


@pytest.fixture
def open_board(create_page, server):
    """A factory of playground pages with the given settings."""

    def open_playground(activity=None, device=None, **settings):
        document = replace(create_preset_document(get_presets()["equal-shapes"]), settings=settings, activity=activity)
        student = create_page(**device or {}).open_url(f"{server.url}#{encode_link(document)}")
        return student.wait_until(lambda: settings.items() <= student.document["settings"].items()).wait_for_frame()

    return open_playground


def find_symbol(student, key):
    return student.page.locator(f'[data-panel] [data-highlight="{key}"]:visible').first


def list_highlighted_keys(student):
    student.wait_for_paint()
    return set(student.page.locator(".gm-is-highlighted").evaluate_all("all => all.map(e => e.dataset.highlight)"))


def measure_distances(student, points):
    """Return the pixel distances from the highlighted pixels (rows) to the data `points` (columns)."""
    student.wait_for_paint()
    pixels = np.array(student.page.locator(OVERLAY).evaluate(LIST_OPAQUE_PIXELS))
    positions = np.column_stack(student.locate_point(*np.transpose(points)))
    return np.linalg.norm(pixels[:, None] - positions, axis=2)


def fit_lda(student):
    """Return the means, the shared covariance and w, computed from the board's points."""
    points, labels = student.points
    means = np.array([points[labels == k].mean(axis=0) for k in (0, 1)])
    covariance = np.cov((points - means[labels]).T, bias=True)
    return means, covariance, np.linalg.solve(covariance, means[0] - means[1])


@pytest.mark.parametrize("settings", [{}, LAYERS_OFF], ids=["layers on", "layers off"])
def test_hovering_a_symbol_highlights_its_part_without_a_request(open_board, settings):
    student = open_board(**settings)
    means, covariance, w = fit_lda(student)
    request_count = len(student.sent_requests)

    find_symbol(student, "mean:1").hover()
    distances = measure_distances(student, means[1:])
    assert distances.min() < 2
    assert distances.max() < 40

    find_symbol(student, "covariance").hover()
    median_offset = np.sqrt(2 * np.log(2)) * np.linalg.cholesky(covariance)[:, 0]  # the 50% contour
    assert measure_distances(student, means + median_offset).min(axis=0).max() < 3
    assert measure_distances(student, means).min() > 20

    find_symbol(student, "bias").hover()
    boundary = means.mean(axis=0) + np.outer([-0.5, 0.5], [-w[1], w[0]])
    assert measure_distances(student, boundary).min(axis=0).max() < 3

    find_symbol(student, "weights").hover()
    assert measure_distances(student, [means.mean(axis=0) + 0.1 * w]).min() < 3
    assert measure_distances(student, boundary).min() > 20

    student.page.mouse.move(1, 1)
    expect(student.page.locator(OVERLAY)).to_have_count(0)
    student.read_traffic()
    assert len(student.sent_requests) == request_count


def test_hovering_a_part_highlights_its_symbols_until_a_stroke_starts(open_board):
    student = open_board(covariance="separate")
    points, labels = student.points
    cloud = points[labels == 1]
    student.page.mouse.move(*student.locate_point(*cloud.mean(axis=0)))
    assert list_highlighted_keys(student) - {"mean"} == {"mean:1"}

    median_offset = np.sqrt(2 * np.log(2)) * np.linalg.cholesky(np.cov(cloud.T, bias=True))[:, 0]
    student.page.mouse.move(*student.locate_point(*cloud.mean(axis=0) + median_offset))
    assert list_highlighted_keys(student) - {"covariance"} == {"covariance:1"}
    student.page.mouse.down()
    assert list_highlighted_keys(student) == set()
    expect(student.page.locator(OVERLAY)).to_have_count(0)


def test_the_arrow_keys_reach_a_cell_which_highlights_the_points_that_it_counts(open_board):
    student = open_board(panel="decide")
    points, labels = student.points
    means, _, w = fit_lda(student)
    counted = points[(labels == 1) & ((points - means.mean(axis=0)) @ w > 0)]
    student.page.keyboard.press("Tab")
    find_symbol(student, "cell:0:0").focus()
    student.page.keyboard.press("ArrowDown")
    expect(student.page.locator(":focus")).to_have_text(str(len(counted)))
    distances = measure_distances(student, counted)
    assert distances.min(axis=0).max() < 2
    assert distances.min(axis=1).max() < 10
    student.page.keyboard.press("Escape")
    expect(student.page.locator(OVERLAY)).to_have_count(0)

    student.page.mouse.move(*student.locate_point(*points[points[:, 0].argmin()]))
    assert list_highlighted_keys(student) == {"cell:0:0"}


def test_an_activitys_hidden_layers_stay_hidden(open_board):
    student = open_board(activity=Activity("quiz", regions={"layers": "hidden"}), panel="decide", **LAYERS_OFF)
    for key in ("bias", "weights", "cell:1:0"):
        find_symbol(student, key).hover()
        assert list_highlighted_keys(student) == {key}
        assert student.page.locator(OVERLAY).count() == 0


def test_compare_highlights_only_the_model_that_the_panels_describe(open_board):
    student = open_board(side_by_side=True, covariance="separate")
    find_symbol(student, "bias").hover()
    student.wait_for_paint()
    pixel_x = np.array(student.page.locator(OVERLAY).evaluate(LIST_OPAQUE_PIXELS))[:, 0]
    assert student.locate_fraction(0.33, 0)[0] < pixel_x.min() < pixel_x.max() < student.locate_fraction(0.7, 0)[0]


@pytest.mark.needs_chromium
def test_a_tapped_symbol_stays_highlighted_until_a_tap_elsewhere(open_board):
    student = open_board(device=PHONE)
    means, _, _ = fit_lda(student)
    find_symbol(student, "mean:0").tap()
    assert measure_distances(student, means[:1]).max() < 40
    student.status.tap()
    expect(student.page.locator(OVERLAY)).to_have_count(0)

    student.click_button("Move").board.scroll_into_view_if_needed()
    student.page.touchscreen.tap(*student.wait_for_scroll_end().locate_point(*means[1]))
    assert list_highlighted_keys(student) - {"mean"} == {"mean:1"}
