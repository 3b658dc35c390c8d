"""The frames of Given Gaussians."""

import base64
import json
import re

import numpy as np
import pytest
from msgspec import to_builtins
from scipy.stats import multivariate_normal, norm

from genmodel.data.limits import MAX_DRAWN_POINTS
from genmodel.engine.queries import export_document
from genmodel.evaluation.bayes_risk import Estimate
from genmodel.scenes.catalogue import SCENES
from genmodel.scenes.given.risk import format_estimate
from genmodel.scenes.given.settings import Settings, build_decision_rule, create_sample_document
from tests.scenes.test_scenes import assert_valid_frame, extract_text
from tests.support.engine_requests import encode_first_request, request_frame, send_to_engine

DEFAULTS = json.loads(json.dumps(to_builtins(Settings())))
DIFFERENT_SCALES = {"means": [(175, 70000), (160, 40000)], "sigmas": [(100, 0, 4e8)] * 2}


def complete_settings(**settings):
    """Pad each list with its default entries."""
    return {
        name: [*value, *DEFAULTS[name][len(value) :]] if isinstance(value, list) else value
        for name, value in settings.items()
    }


def request_given_frame(view=(-6, 6, -5, 5), **settings):
    frame = request_frame(SCENES["given"].create_initial_document(**complete_settings(**settings)), view=view)
    assert_valid_frame(frame)
    return frame


def extract_entries(frame, test_id):
    """Return the text of each equation's entry, without spaces."""
    entries = re.findall(f'data-testid="{test_id}">(.*?)</div>', frame["panels"]["numbers"])
    return [re.sub(r"<[^>]*>|\s", "", entry) for entry in entries]


def test_three_classes_of_one_feature_have_discriminants_and_pairwise_thresholds():
    frame = request_given_frame(n_classes="3", n_features="1", means=[(0, 0), (2, 0), (6, 0)], sigmas=[(1, 0, 1)] * 3)
    constant = -(norm.logpdf(0, 2) + np.log(1 / 3))
    assert extract_entries(frame, "discriminant")[1] == f"Orangeg2(x)=−0.5000x2+2.000x−{constant:.3f}"
    assert extract_entries(frame, "pair") == [
        "BlueOrangeTheirregionsmeetatx=1.000.x=1.000",
        "OrangeGreenTheirregionsmeetatx=4.000.x=4.000",
        "BlueGreenTheirregionsdonotmeet.x=3.000",
    ]


def test_a_discriminant_of_two_features_is_the_log_of_the_joint_density():
    text = extract_entries(request_given_frame(n_classes="3"), "discriminant")[0].replace("−", "-")
    coefficients = list(map(float, re.findall(r"[-+=]\d+\.\d+", text.replace("=-", "-"))))
    expected = multivariate_normal([-2, 1], [[1.5, 0.6], [0.6, 1]]).logpdf([3, -2]) + np.log(1 / 3)
    assert np.dot(coefficients, [9, -6, 4, 3, -2, 1]) == pytest.approx(expected, abs=5e-3)


@pytest.mark.parametrize("feature_count", "12")
@pytest.mark.parametrize("class_count", "23")
@pytest.mark.parametrize(
    ("second_variance", "priors", "winner"),
    [(1, [0.7], "Blue"), (2, [0.05], "Orange"), (1, [], None), (2, [1], "Blue")],
)
def test_a_missing_boundary_is_described_in_words(feature_count, class_count, second_variance, priors, winner):
    sigmas = [(1, 0, 1), *[(second_variance, 0, second_variance)] * 2]
    frame = request_given_frame(
        n_features=feature_count, n_classes=class_count, means=[(1, 1)] * 3, sigmas=sigmas, priors=priors
    )
    text = extract_text(frame)
    assert "There is no decision boundary" in text
    assert not re.search(r"=\s+0\s", text)
    if (feature_count, class_count) == ("2", "2"):
        assert (f"{winner} is the more probable" if winner else "equally probable") in text


def test_thresholds_are_listed_apart_from_probabilities():
    html = request_given_frame(n_features="1", cut=0.75)["panels"]["numbers"]
    thresholds, probabilities = html.split("Probability of error")
    assert ("0.7500" in thresholds, "Optimal threshold" in thresholds) == (True, True)
    assert ("0.7500" in probabilities, "Optimal threshold" in probabilities) == (False, False)


def test_reject_thresholds_and_risk_of_one_feature():
    frame = request_given_frame(n_features="1", means=[(-1, 0), (1, 0)], sigmas=[(1, 0, 1)] * 2, can_reject=True)
    threshold = np.log(9) / 2
    error, rejection = norm.cdf(-threshold - 1), norm.cdf(threshold - 1) - norm.cdf(-threshold - 1)
    assert frame["facts"]["cuts"] == pytest.approx([-threshold, threshold])
    expected = {"risk": error + 0.1 * rejection, "error": error, "rejection": rejection}
    assert frame["facts"]["risk"] == pytest.approx(expected)
    assert f"{rejection:.3f}" in extract_text(frame)


def test_drawn_regions_end_at_the_thresholds_that_the_costs_imply():
    costs = [[0, 4, 1, 1, 1, 1]]
    frame = request_given_frame(means=[(-1, 0), (1, 0)], sigmas=[(1, 0, 1)] * 2, costs=costs, can_reject=True)
    ranges = []
    for mark in frame["under"][:2]:
        (path,) = mark["paths"]
        x = path["centre"][0] + path["step"][0] * np.frombuffer(base64.b64decode(path["cells"]), "<i2")[::2]
        ranges.append((x.min(), x.max()))
    assert (ranges[0][1], ranges[1][0]) == pytest.approx((-np.log(39) / 2, np.log(9) / 2), abs=2e-3)
    assert "reject region" in [entry["text"] for entry in frame["legend"]]
    assert build_decision_rule(Settings(**complete_settings(costs=costs))).threshold == 0.8


@pytest.mark.parametrize("feature_count", "12")
@pytest.mark.parametrize(
    "settings", [{"costs": [[0] * 6]}, {"can_reject": True, "reject_cost": 0}, {"can_reject": True, "priors": [1]}]
)
def test_a_free_or_certain_decision_has_no_risk(feature_count, settings):
    frame = request_given_frame(n_features=feature_count, n_classes="4", **settings)
    assert frame["facts"]["risk"]["risk"] == 0


def test_a_negative_cost_is_reported_and_ignored():
    frame = request_given_frame(can_reject=True, reject_cost=-1)
    assert "A cost cannot be below 0." in frame["panels"]["cost-error"]
    assert "risk" not in frame["facts"]


def test_the_bayes_risk_is_postponed_during_a_drag():
    request = json.loads(encode_first_request(SCENES["given"].create_initial_document(can_reject=True, draws=1)))
    request["viewport_state"]["is_moving"] = True
    frame = send_to_engine(json.dumps(request).encode())
    assert (frame["postponed"], "risk" in frame["facts"]) == (["numbers"], False)
    assert "reject region" in [entry["text"] for entry in frame["legend"]]


@pytest.mark.parametrize(
    ("value", "uncertainty", "expected"),
    [
        (0.12341, 1e-6, "0.123"),
        (0.1234, 5e-4, "0.12"),
        (2.3e-9, 1e-10, "2×10⁻⁹"),
        (0.25, 0.104, "0.14 – 0.36"),
        (0, 0, "0"),
    ],
)
def test_only_certain_digits_are_shown(value, uncertainty, expected):
    assert format_estimate(Estimate(value, uncertainty)) == expected


def test_contours_are_at_the_entered_densities():
    frame = request_given_frame(contour_densities=[0.12, 1e-7, -1])
    first, second = (mark for mark in frame["over"] if mark["type"] == "Rings" and mark.get("labels"))
    assert (first["labels"], second["labels"]) == (["1×10⁻⁷", "0.12"], ["1×10⁻⁷"])
    points = first["centre"] + np.outer(first["radii"], first["axes"][0])
    assert multivariate_normal([-2, 1], [[1.5, 0.6], [0.6, 1]]).pdf(points) == pytest.approx([1e-7, 0.12])
    assert "Orange has no contour at 0.12, because its peak density is lower." in extract_text(frame)
    assert "must be above 0" in extract_text(frame)


def test_a_contour_of_one_feature_is_two_points():
    frame = request_given_frame(n_features="1", contour_densities=[0.2])
    dots = next(mark for mark in frame["over"] if mark["type"] == "Dots")
    x = np.frombuffer(base64.b64decode(dots["points"]))[::2]
    assert norm.pdf(x, -2, np.sqrt(1.5)) == pytest.approx([0.2, 0.2])


def test_coincident_points_of_two_contours_are_labelled_on_opposite_sides():
    frame = request_given_frame(n_features="1", means=[(0, 0)] * 2, sigmas=[(1, 0, 1)] * 2, contour_densities=[0.2])
    x = [mark["at"][0] for mark in frame["over"] if mark["type"] == "Label"]
    assert x == pytest.approx(np.sqrt(2 * np.log(norm.pdf(0) / 0.2)) * np.array([-1, 1]))


@pytest.mark.parametrize(
    ("settings", "expected"),
    [(DIFFERENT_SCALES, False), ({}, True), ({"means": [(-50, 0), (50, 0)], "sigmas": [(1, 0, 1)] * 2}, True)],
)
def test_only_features_on_different_scales_free_the_axes(settings, expected):
    assert request_given_frame(request_given_frame(**settings)["home"], **settings)["has_equal_scales"] is expected
    assert create_sample_document(Settings(**complete_settings(**settings))).common_unit is expected


@pytest.mark.parametrize("feature_count", "12")
@pytest.mark.parametrize("size", [6000, 100_000])
def test_a_large_sample_can_be_exported_from_the_playground(feature_count, size):
    document = create_sample_document(Settings(n_features=feature_count, size=size))
    lines = b"".join(export_document(document, "points.csv", SCENES)).splitlines()
    assert len(lines) == 1 + min(size, MAX_DRAWN_POINTS)
    notes = request_given_frame(n_features=feature_count, size=size, draws=1)["notes"]
    assert any("first 8,000 points" in note for note in notes) == (size > MAX_DRAWN_POINTS)


def test_settings_without_costs_or_contours_open_with_the_minimum_error_rule():
    released = {"means": [(3, 6), (3, -2)], "sigmas": [(0.5, 0, 2), (2, 0, 2)], "cut": None, "draws": 0}
    frame = request_frame(SCENES["given"].create_initial_document(), settings=complete_settings(**released))
    assert (frame["controls"]["invalid_settings"], frame["has_equal_scales"]) == ([], True)
    assert frame["facts"] == {"curve": "parabola", "bayes_error": pytest.approx(0.00207, abs=5e-6)}
    assert extract_entries(frame, "equation") == ["x2=3.514−1.125x1+0.1875x12"]
