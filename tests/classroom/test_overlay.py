"""The overlay shows the boundaries that the students see."""

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from genmodel import fit_gaussian
from genmodel.classroom.overlay import create_overlay, list_overlay_modes
from genmodel.classroom.pictures import create_picture
from genmodel.data.presets import generate_blob
from genmodel.document.conversion import extract_dataset
from genmodel.document.schema import Points
from genmodel.engine.session import encode_json
from tests.scenes.test_activities import open_activity, replace_points

CLOUDS = generate_blob(1, 30, (-1, 0), (1, 0.7)), generate_blob(2, 30, (1.5, 0.5), (1.4, 1.2))


def get_endpoints(overlay):
    return np.array([point for arc in overlay.picture.frame.over[0].paths for point in (arc.start, arc.end)])


@pytest.mark.parametrize("mode", ["own", "shared", "separate"])
def test_a_boundary_has_its_students_prior_and_threshold(mode):
    start = open_activity("naive")
    document = replace(
        replace_points(start, *CLOUDS), settings={"covariance": "separate", "prior": 0.8, "threshold": 0.3}
    )
    dataset = extract_dataset(document)
    model = fit_gaussian(dataset.points, dataset.labels, "separate" if mode == "own" else mode, priors=[0.8, 0.2])
    endpoints = get_endpoints(create_overlay(start, [document], mode))
    np.testing.assert_allclose(model.predict_proba(endpoints)[:, 0], 0.3, atol=1e-4)


def test_a_guess_shows_the_lines_that_were_placed():
    start = open_activity("guess")
    placed = replace(start, settings=start.settings | {"line_start": [0, 1], "line_end": [1, 3]})
    overlay = create_overlay(start, [start, placed], "own")
    x, y = get_endpoints(overlay).T
    assert (list_overlay_modes(start), overlay.board_count) == (["own"], 1)
    np.testing.assert_allclose(y, 2 * x + 1, atol=1e-4)


@pytest.mark.parametrize("scale", [1e-90, 1e9, 1e90])
@pytest.mark.parametrize("mode", ["own", "shared", "separate"])
@pytest.mark.parametrize("is_home_scaled", [False, True])
def test_an_extreme_board_has_a_finite_picture_and_does_not_spoil_the_overlay(scale, mode, is_home_scaled):
    start = open_activity("ellipse")
    ordinary = replace_points(start, *CLOUDS)
    x, y = (scale * np.array([ordinary.points.x, ordinary.points.y])).tolist()
    box = tuple(scale * edge for edge in start.view)
    extreme = replace(
        ordinary, points=Points(x, y, ordinary.points.labels, ordinary.points.held_out), view=box, home=box
    )
    if not is_home_scaled:
        extreme = replace(extreme, home=start.home)
    for is_thumbnail in (True, False):
        marks = msgspec.json.decode(encode_json(create_picture(extreme, is_thumbnail)))["frame"]["under"]
        assert None not in marks[0]["terms"]
    overlay, expected = create_overlay(start, [ordinary, extreme], mode), create_overlay(start, [ordinary], mode)
    np.testing.assert_array_equal(get_endpoints(overlay)[: len(get_endpoints(expected))], get_endpoints(expected))
    if scale > 1:
        assert (encode_json(overlay.picture), overlay.variances) == (encode_json(expected.picture), expected.variances)
