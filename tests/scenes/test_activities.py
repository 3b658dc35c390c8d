import itertools
import json

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

from genmodel import fit_gaussian
from genmodel.data.presets import DEFAULT_VIEW, create_two_class_dataset, generate_blob, get_presets
from genmodel.document.activity import Activity, Goal
from genmodel.document.conversion import create_document, extract_dataset
from genmodel.document.schema import Document
from genmodel.engine.board_state import BoardState
from genmodel.scenes.activities.built_in import get_built_in_activities
from genmodel.scenes.catalogue import SCENES
from tests.support.engine_requests import load_preset, request_frame, send_to_engine

IDS_WITH_GOALS = [
    activity_id for activity_id, built_in in get_built_in_activities().items() if built_in.document.activity.goal
]


def open_activity(activity_id):
    response = send_to_engine(json.dumps({"type": "OpenLink", "fragment": f"activity.{activity_id}"}))
    assert response["starts_activity"]
    return msgspec.convert(response["document"], Document)


def evaluate_document(document, **settings):
    return SCENES[document.scene].evaluate_activity(
        BoardState.from_document(replace(document, settings=document.settings | settings))
    )


def replace_points(document, first, second):
    return replace(
        document, points=create_document(create_two_class_dataset(first, second), home=DEFAULT_VIEW).points, edited=True
    )


def test_no_built_in_activity_starts_with_its_goal_met():
    assert len(get_built_in_activities()) == 6
    assert [activity_id for activity_id in IDS_WITH_GOALS if evaluate_document(open_activity(activity_id)).is_met] == []


@pytest.mark.parametrize("activity_id", IDS_WITH_GOALS)
def test_unedited_preset_does_not_meet_goal(activity_id):
    start = open_activity(activity_id)
    assert start.activity.regions["data"] == "hidden"
    for preset_id, covariance in itertools.product(get_presets(), ["shared", "separate"]):
        document = replace(load_preset(preset_id), activity=start.activity, settings=start.settings)
        assert not evaluate_document(document, covariance=covariance).is_met


def test_ellipse_and_hyperbola_goals_accept_only_matching_boundaries():
    nested = generate_blob(1, 20, (0, 0), (0.5, 0.5)), generate_blob(2, 20, (1, 0), (2, 2))
    crossed = generate_blob(1, 20, (0, 0), (2, 0.5)), generate_blob(2, 20, (1, 0), (0.5, 2))
    for activity_id, matching, mismatched in [("ellipse", nested, crossed), ("hyperbola", crossed, nested)]:
        assert evaluate_document(replace_points(open_activity(activity_id), *matching)).is_met
        assert not evaluate_document(replace_points(open_activity(activity_id), *mismatched)).is_met
    assert "at least 10" in evaluate_document(replace_points(open_activity("ellipse"), nested[0][:9], nested[1])).detail


def test_origin_goal_accepts_only_priors_that_make_b_near_zero():
    document = open_activity("origin")
    passing_priors = [p for p in np.arange(1, 100) / 100 if evaluate_document(document, prior=float(p)).is_met]
    dataset = extract_dataset(document)
    b = fit_gaussian(dataset.points, dataset.labels).log_odds.b
    assert 1 <= len(passing_priors) <= 9
    assert np.median(passing_priors) == pytest.approx(1 / (1 + np.exp(b)), abs=0.011)


def test_accuracy_goal_matches_scikit_learn():
    document = replace_points(
        open_activity("naive"), generate_blob(1, 50, (0, 0), (2, 0.2), 45), generate_blob(2, 50, (0, 0), (2, 0.2), -45)
    )
    dataset = extract_dataset(document)
    training_data = dataset.points, dataset.labels
    scores = [
        100 * estimator.fit(*training_data).score(*training_data)
        for estimator in (QuadraticDiscriminantAnalysis(), GaussianNB())
    ]
    assert evaluate_document(document) == (True, "Their accuracies are {:.1f}% and {:.1f}%.".format(*scores))


def test_manual_line_goal_measures_disagreement_area():
    horizontal = replace_points(
        open_activity("guess"), generate_blob(1, 40, (0, 2), (1, 1)), generate_blob(1, 40, (0, -2), (1, 1))
    )
    assert evaluate_document(horizontal, line_start=[-3, 0], line_end=[3, 0]).is_met
    assert evaluate_document(horizontal, line_start=[3, 1], line_end=[-3, 1]) == (
        False,
        "10.0% of the board lies between the two lines.",
    )
    assert request_frame(horizontal)["tooltip"] is None


def test_each_student_gets_distinct_sample_from_same_gaussians():
    samples = [extract_dataset(open_activity("variance")) for _ in range(60)]
    assert len({sample.points.tobytes() for sample in samples}) == 60
    assert all(np.bincount(sample.labels).tolist() == [6, 6] for sample in samples)
    assert np.mean([sample.points[:6] for sample in samples], axis=(0, 1)) == pytest.approx([-1.3, 0.7], abs=0.45)


@pytest.mark.parametrize("kind", ["ellipse", "hyperbola", "through-origin", "beats", "hand-line"])
@pytest.mark.parametrize("scene", ["playground", "given", "bayes-rule/probe"])
def test_every_goal_renders_without_error_and_escapes_user_text(kind, scene):
    activity = Activity("a", "<img src=a> {x}", goal=Goal(kind), student="<script>")
    for document in (SCENES[scene].create_initial_document(), replace(Document(), scene=scene)):
        result = request_frame(replace(document, activity=activity))
        assert result["facts"].get("problem") != "fault"
        assert "&lt;img src=a&gt; {x}" in result["panels"]["activity"]
        assert "<script" not in result["panels"]["activity"]


def test_preset_with_unchanged_coordinates_counts_as_unedited():
    other = replace(load_preset("one-inside"), activity=open_activity("ellipse").activity, edited=True)
    assert "untouched preset" in evaluate_document(other, covariance="separate").detail
