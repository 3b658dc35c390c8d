"""Compare's subplots, captions and summary, and the playground layers that they share with the single plot."""

import base64

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace
from scipy.stats import multivariate_normal

from genmodel.classroom.pictures import create_picture
from genmodel.document.activity import Activity
from genmodel.document.conversion import create_document
from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.evaluation.metrics import Accuracy
from genmodel.scenes.playground import SCENE
from genmodel.scenes.playground.comparison_text import ModelResult, create_caption, describe_results
from tests.support.engine_requests import build_document, load_preset, request_frame

MODEL_IDS = ("shared", "separate", "naive-bayes")


def request_comparison(document, **settings):
    return request_frame(document, settings={"side_by_side": True} | settings)


def create_random_document(rng, class_count, points_per_class=40):
    rows = [
        (*(rng.normal(size=2) @ shape + mean).tolist(), k, int(i % 3 == 0))
        for k in range(class_count)
        for shape, mean in [(np.eye(2) + 0.4 * rng.normal(size=(2, 2)), rng.normal(size=2))]
        for i in range(points_per_class)
    ]
    return build_document(*rows, classes=tuple("abcdef"[:class_count]))


def find_expected_errors(document, model_id, log_weights):
    """Return the mask of misclassified points, from SciPy's densities. `log_weights` is added to the class scores."""
    points, labels = np.column_stack([document.points.x, document.points.y]), np.array(document.points.labels)
    is_training = np.array(document.points.held_out) == 0
    groups = [points[is_training & (labels == k)] for k in range(len(document.classes))]
    sigmas = [np.cov(group.T, bias=True) for group in groups]
    if model_id == "shared":
        sigmas = [np.average(sigmas, axis=0, weights=[len(group) for group in groups])] * len(groups)
    if model_id == "naive-bayes":
        sigmas = [np.diag(sigma.diagonal()) for sigma in sigmas]
    scores = [multivariate_normal(g.mean(axis=0), s).logpdf(points) for g, s in zip(groups, sigmas, strict=True)]
    return (np.transpose(scores) + log_weights).argmax(axis=1) != labels


def get_caption(subplot):
    return {row["label"]: row["value"] for row in subplot["caption"]}


def list_mark_types(plot):
    return [mark["type"] for mark in plot["under"] + plot["over"]]


@pytest.mark.parametrize(
    ("class_count", "settings", "weights", "parameter_counts"),
    [
        (2, {}, 1, [8, 11, 9]),
        (2, {"prior": 0.2}, [0.2, 0.8], [8, 11, 9]),
        (2, {"threshold": 0.7, "form": "diagonal"}, [0.3, 0.7], [8, 11, 9]),
        (6, {}, 1, [20, 35, 29]),
        (3, {"priors": [0.6, 0.3, 0.1, None, None, None]}, [0.6, 0.3, 0.1], [11, 17, 14]),
    ],
)
def test_each_subplot_matches_an_independent_fit(class_count, settings, weights, parameter_counts, rng):
    document = create_random_document(rng, class_count)
    is_test = np.array(document.points.held_out) == 1
    subplots = request_comparison(document, **settings)["subplots"]
    for model_id, subplot, parameter_count in zip(MODEL_IDS, subplots, parameter_counts, strict=True):
        expected = find_expected_errors(document, model_id, np.log(weights))
        bits = np.frombuffer(base64.b64decode(subplot["under"][1]["bits"]), np.uint8)
        assert np.unpackbits(bits, count=len(expected), bitorder="little").tolist() == expected.tolist()
        assert list(get_caption(subplot).values()) == [
            str(parameter_count),
            f"{expected[~is_test].mean():.1%}",
            f"{expected[is_test].mean():.1%}",
        ]


def test_a_frame_during_a_stroke_has_the_same_captions(rng):
    document = replace(create_random_document(rng, 2), settings={"side_by_side": True, "threshold": 0.3})
    board = BoardState.from_document(document)
    moving_board = BoardState(document, board.columns, board.view, board.pixel_size, is_moving=True)
    idle, moving = ([subplot.caption for subplot in SCENE.compute_frame(b).subplots] for b in (board, moving_board))
    assert moving == idle


def test_a_large_table_is_scored_on_every_row(rng):
    document = create_random_document(rng, 2, points_per_class=4500)
    subsample = create_document(BoardState.from_document(document).dataset)
    assert subsample.source.summary
    is_test = np.array(document.points.held_out) == 1
    for model_id, counts in request_comparison(subsample)["facts"]["comparison"].items():
        assert counts["test"] == [(~find_expected_errors(document, model_id, 0))[is_test].sum(), 3000]


def test_the_small_sample_preset_explains_overfitting():
    frame = request_comparison(load_preset("small-sample"))
    assert ["Best test error" in get_caption(subplot) for subplot in frame["subplots"]] == [True, False, False]
    for text in ("Separate Σ overfits", "11 parameters from 10 training points", "The Bayes error is"):
        assert text in frame["panels"]["comparison"]


def create_results(training_errors, test_errors, test_count=1000):
    return [
        ModelResult(model_id, count, Accuracy(100 - train, 100), Accuracy(test_count - test, test_count))
        for model_id, count, train, test in zip(MODEL_IDS, (8, 11, 9), training_errors, test_errors, strict=True)
    ]


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        (create_results((9, 5, 9), (0, 0, 0), test_count=0), "Make a test set"),
        (create_results((9, 5, 9), (100, 108, 104)), "too close to rank"),
        (create_results((9, 5, 9), (100, 200, 150)), "5.0% on the training set, but 20.0% on the test set"),
        (create_results((30, 5, 9), (300, 60, 100)), "Shared Σ underfits"),
        (create_results((5, 5, 30), (60, 60, 300)), "Naive Bayes underfits"),
        (create_results((10, 20, 10), (100, 200, 110)), "lowest test error, 10.0%, against 20.0% for Separate Σ"),
    ],
)
def test_the_summary_follows_the_errors(results, expected):
    assert expected in " ".join(describe_results(results))


@pytest.mark.parametrize(
    ("test_errors", "expected"), [((5, 5, 19), [True, True, False]), ((5, 6, 7), [False] * 3), ((5, 5, 5), [False] * 3)]
)
def test_the_lowest_test_errors_are_highlighted_only_if_the_models_can_be_ranked(test_errors, expected):
    results = create_results((1, 1, 1), test_errors)
    assert [create_caption(result, results, True)[-1].is_highlighted for result in results] == expected


def test_layers_apply_to_every_subplot_and_only_the_linear_model_has_an_arrow():
    frame = request_comparison(load_preset())
    common = ["Shade", "Circled", "Rings", "Rings", "Line"]
    assert list(map(list_mark_types, frame["subplots"])) == [[*common, "Arrow"], common, common]
    assert list_mark_types(frame) == ["Handle", "Handle"]
    frame = request_comparison(load_preset(), shading=False, mistakes=False, contours=False, arrow=False, means=False)
    assert list(map(list_mark_types, [frame, *frame["subplots"]])) == [[], ["Line"], ["Line"], ["Line"]]


def test_the_result_and_scores_describe_the_selected_model():
    frame = request_comparison(load_preset(), covariance="separate")
    single = request_frame(settings={"covariance": "separate"})
    assert [frame["panels"][name] for name in ("result", "scores")] == [
        single["panels"][name] for name in ("result", "scores")
    ]
    assert [subplot["is_selected"] for subplot in frame["subplots"]] == [False, True, False]
    assert "QDA" in frame["status"]
    assert single["status"] not in frame["notes"]


def test_an_empty_board_keeps_its_three_subplots():
    subplots = request_comparison(build_document())["subplots"]
    assert [list(get_caption(subplot).values()) for subplot in subplots] == [["–"] * 3] * 3


def test_one_feature_shows_a_single_plot_and_says_why():
    frame = request_comparison(build_document(*[(x, 0, x % 2) for x in range(8)], axes=("x", "")))
    assert frame["subplots"] == []
    assert "needs two features" in frame["panels"]["comparison"]


def test_an_activity_that_hides_the_scores_hides_the_errors():
    activity = msgspec.to_builtins(Activity("task", regions={"scores": "hidden"}))
    frame = request_frame(load_preset("small-sample"), settings={"side_by_side": True}, activity=activity)
    assert [list(get_caption(subplot)) for subplot in frame["subplots"]] == [["Parameters"]] * 3
    assert "comparison" not in frame["panels"]


@pytest.mark.parametrize(("is_thumbnail", "row_count"), [(True, 0), (False, 3)])
def test_a_wall_picture_has_the_subplots(is_thumbnail, row_count):
    picture = create_picture(replace(load_preset(), settings={"side_by_side": True}), is_thumbnail)
    assert [len(subplot.caption) for subplot in picture.frame.subplots] == [row_count] * 3


@pytest.mark.parametrize(("covariance", "arrow_count"), [("shared", 1), ("separate", 0)])
def test_a_single_plot_has_an_arrow_only_for_a_linear_boundary(covariance, arrow_count):
    assert list_mark_types(request_frame(settings={"covariance": covariance})).count("Arrow") == arrow_count


def test_circles_on_many_points_are_translucent():
    few, many = (marks.highlight_points(np.arange(5000) < count) for count in (20, 600))
    assert (few.opacity, many.opacity) == (1, 0.4)
