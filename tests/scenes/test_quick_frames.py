"""Quick frames, which a server sends under load, match the corresponding parts of full frames."""

import json

import msgspec
import numpy as np
import pytest

from genmodel import fit_gaussian
from genmodel.document.activity import Activity, Goal
from genmodel.scenes.catalogue import create_session
from genmodel.scenes.playground.plane_fit import PlanePoints, fit_plane
from tests.support.engine_requests import build_document, encode_first_request, load_preset

SQUARE = [(0, 0), (1, 0), (0, 1), (1, 1)]


def request_stroke_frame(document, is_busy=True, is_moving=True, changes=None, **fields):
    """Return the second frame of a session, which is the first that can be a quick frame."""
    session, first_request = create_session(), encode_first_request(document, **fields)
    session.handle_message(first_request)
    viewport_state = json.loads(first_request)["viewport_state"] | {"is_moving": is_moving}
    session.receive_message(json.dumps({"type": "Draw", "viewport_state": viewport_state, "changes": changes or {}}))
    return json.loads(session.pop_task(is_busy)())


def is_approximately_equal(quick, full):
    if isinstance(full, dict):
        return quick.keys() == full.keys() and all(is_approximately_equal(quick[name], full[name]) for name in full)
    if isinstance(full, list):
        return len(quick) == len(full) and all(map(is_approximately_equal, quick, full, strict=True))
    return quick == (pytest.approx(full, rel=1e-5, abs=1e-5) if isinstance(full, float) else full)


def create_random_document(rng):
    rows = [
        (*(rng.normal(size=2) @ shape + mean).tolist(), k, int(i > 4 and rng.random() < 0.2))
        for k, (shape, mean) in enumerate(zip(rng.normal(size=(2, 2, 2)), rng.normal(size=(2, 2)), strict=True))
        for i in range(rng.integers(5, 60))
    ]
    toggles = ["compare", "shading", "contours", "boundary", "means", "arrow", "mistakes"]
    settings = {name: bool(rng.random() < 0.7) for name in toggles} | {
        "covariance": ["shared", "separate"][rng.integers(2)],
        "form": ["full", "diagonal"][rng.integers(2)],
        "prior": [None, 0.2][rng.integers(2)],
        "probe": [None, [0.5, -1]][rng.integers(2)],
        "threshold": [None, 0.7][rng.integers(2)],
    }
    return build_document(*rows, settings=settings)


def test_marks_and_result_match_full_frame(rng):
    quick_count = 0
    for _ in range(200):
        document = create_random_document(rng)
        quick, full = request_stroke_frame(document), request_stroke_frame(document, is_busy=False)
        quick_count += quick["type"] == "QuickFrame"
        assert is_approximately_equal([quick["under"], quick["over"]], [full["under"], full["over"]])
        assert quick["panels"]["result"] == full["panels"]["result"]
        stale_panels = full["panels"].keys() - quick["panels"].keys() - {*quick["postponed"]}
        assert stale_panels <= ({"prior"} if document.settings["prior"] else set())
    assert quick_count > 190


def test_plane_fit_matches_general_fit_or_returns_none_at_any_scale_and_offset(rng):
    fitted_count = 0
    for _ in range(600):
        unit = 10.0 ** rng.uniform(-100, 95, 2)
        centre = unit * rng.choice([0, 1e3, 1e7, 1e14])
        shapes = [np.diag(10.0 ** -rng.choice([0, 0, 1, 5, 20], 2)) @ rng.normal(size=(2, 2)) for _ in "ab"]
        x = np.concatenate([rng.normal(size=(20, 2)) @ shape + rng.normal(size=2) for shape in shapes])
        x = (x + rng.choice([0, 0, 1e3, 1e6])) * unit + centre
        labels, shared, diagonal = np.repeat([0, 1], 20), rng.random() < 0.5, rng.random() < 0.5
        points = PlanePoints(np.array([*x.T, labels, np.zeros(40)]), tuple(centre.tolist()))
        if quick := fit_plane(points, shared, diagonal, None):
            fitted_count += 1
            model = fit_gaussian(x, labels, "shared" if shared else "separate", diagonal)
            expected = model.log_odds_around(centre)(x - centre)
            assert model.regularisation_notes == ()
            actual = quick.log_odds_around(points.centre)(x - centre)
            assert actual == pytest.approx(expected, abs=1e-4 * abs(expected).max())
    assert 100 < fitted_count < 500


def test_negligible_weight_is_displayed_as_zero():
    document = build_document(*[(x / 3 + 4 * k, y / 7 + 0.1, k) for k in (0, 1) for x, y in SQUARE])
    quick = request_stroke_frame(document)
    assert quick["type"] == "QuickFrame"
    assert '"readout-w">(−144, 0)<' in quick["panels"]["result"]


def create_activity(kind):
    return msgspec.to_builtins(Activity("task", goal=Goal(kind)))


FULL_FRAME_CASES = {
    "stroke has ended": {"is_moving": False},
    "server is idle": {"is_busy": False},
    "a setting has changed": {"changes": {"settings": {"compare": True}}},
    "a chart is open": {"settings": {"panel": "decide"}},
    "logistic regression": {"settings": {"logistic": True}},
    "side by side": {"settings": {"side_by_side": True}},
    "three classes": {"classes": ["a", "b", "c"]},
    "one feature": {"axes": ["x", ""]},
    "manual line goal": {"activity": create_activity("hand-line")},
    "one class": {"document": build_document(*[(x, y, 0) for x, y in SQUARE])},
    "no points": {"document": build_document()},
    "collinear points": {"document": build_document(*[(x, 2 * x, x % 2) for x in range(8)])},
}


@pytest.mark.parametrize("case", FULL_FRAME_CASES.values(), ids=FULL_FRAME_CASES)
def test_unsupported_board_falls_back_to_full_frame(case):
    assert request_stroke_frame(load_preset())["type"] == "QuickFrame"
    actual = request_stroke_frame(**{"document": load_preset()} | case)
    assert actual["type"] == "Frame"
    assert "problem" not in actual["facts"]


def test_activity_panel_is_postponed_if_there_is_a_goal():
    assert "activity" in request_stroke_frame(load_preset(), activity=create_activity("ellipse"))["postponed"]
