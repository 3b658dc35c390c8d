"""The playground's scores, probe, threshold and prior sliders."""

import base64
import re

import numpy as np
import pytest
from msgspec.structs import replace
from scipy.spatial.distance import mahalanobis
from scipy.special import softmax
from scipy.stats import multivariate_normal, norm
from sklearn.metrics import confusion_matrix

from genmodel.data.presets import get_presets
from genmodel.document.activity import Activity
from genmodel.document.links import decode_link, encode_link
from genmodel.document.schema import Source
from genmodel.engine.board_state import BoardState
from genmodel.i18n import use_language
from genmodel.scenes.playground import SCENE
from tests.scenes.test_scenes import extract_text
from tests.support.engine_requests import build_document, load_preset, request_frame


def generate_classes(class_count, spacing=1.5):
    """Return a document, its points and its labels."""
    rng = np.random.default_rng(class_count)
    labels = np.repeat(range(class_count), rng.integers(10, 30, class_count))
    points = rng.normal(size=(len(labels), 2)) @ [[1, 0.5], [0, 1]] + spacing * labels[:, None]
    rows = zip(*points.T.tolist(), labels.tolist(), strict=True)
    return build_document(*rows, classes=tuple("abcdef"[:class_count])), points, labels


def replace_points(document, **columns):
    return replace(document, points=replace(document.points, **columns), edited=True)


def find_probe_handles(frame):
    return [mark for mark in frame["over"] if mark.get("setting", "").startswith("probe")]


def test_scores_show_errors_as_percentages_and_counts():
    text = " ".join(extract_text(request_frame(load_preset("small-sample"))).split())
    assert "Training error 10.0% 1 / 10 Test error 13.7% 41 / 300 Bayes error 11.1%" in text


@pytest.mark.parametrize(
    "preset", [preset for preset in get_presets().values() if preset.distribution], ids=lambda p: p.id
)
def test_bayes_error_matches_integration_on_a_grid(preset):
    axis, step = np.linspace(-9, 9, 600, retstep=True)
    grid = np.stack(np.meshgrid(axis, axis), axis=-1)
    joint = [
        np.mean(preset.dataset.labels == k) * multivariate_normal(gaussian.mean, gaussian.covariance).pdf(grid)
        for k, gaussian in enumerate(preset.distribution)
    ]
    expected = np.minimum(*joint).sum() * step**2
    assert request_frame(load_preset(preset.id))["facts"]["bayes_error"] == pytest.approx(expected, abs=1e-4)


def test_bayes_error_survives_a_split_but_not_an_edit():
    document = load_preset()
    split = replace_points(document, held_out=[0, 1] * 100)
    assert request_frame(split)["facts"]["bayes_error"] == request_frame(document)["facts"]["bayes_error"]
    moved = replace_points(document, x=[0, *document.points.x[1:]])
    relabelled = replace_points(document, labels=[1, *document.points.labels[1:]])
    for other in (moved, relabelled, load_preset("moons")):
        assert "Bayes error" not in request_frame(other)["panels"]["scores"]


@pytest.mark.parametrize(
    ("document", "is_offered"),
    [
        (load_preset(), True),
        (load_preset("small-sample"), False),
        (build_document((0, 0, 0), (1, 1, 0), (2, 0, 1)), False),
        (replace(load_preset(), activity=Activity("a", regions={"points": "locked"})), False),
        (replace(load_preset(), activity=Activity("a", regions={"tabs": "hidden"})), False),
    ],
)
def test_test_set_is_offered_only_if_it_is_absent_and_possible(document, is_offered):
    controls = request_frame(document)["controls"]
    assert ("make-test-set" in controls["visible_groups"]) == is_offered
    assert controls["buttons"].get("make-test-set") == ({"holdout": 0.3} if is_offered else None)


@pytest.mark.parametrize("probe", [(0.7, 1.1), (-300, 2000)])
@pytest.mark.parametrize("covariance", ["shared", "separate"])
@pytest.mark.parametrize("feature_count", [1, 2])
@pytest.mark.parametrize("class_count", [2, 3, 6])
def test_probe_matches_scipy(class_count, feature_count, covariance, probe):
    document, points, labels = generate_classes(class_count)
    settings = {"panel": "probe", "probe": probe, "covariance": covariance}
    frame = request_frame(document, settings=settings, axes=("x", "y" if feature_count == 2 else ""))

    x, priors = np.array(probe[:feature_count]), np.bincount(labels) / len(labels)
    groups = [points[labels == k, :feature_count] for k in range(class_count)]
    sigmas = [np.atleast_2d(np.cov(group.T, bias=True)) for group in groups]
    if covariance == "shared":
        sigmas = [np.average(sigmas, axis=0, weights=priors)] * class_count
    gaussians = [multivariate_normal(group.mean(axis=0), sigma) for group, sigma in zip(groups, sigmas, strict=True)]
    log_densities = np.array([gaussian.logpdf(x) for gaussian in gaussians])
    log_products = log_densities + np.log(priors)
    facts = frame["facts"]["probe"]
    assert facts["distances"] == pytest.approx([mahalanobis(x, g.mean, np.linalg.inv(g.cov)) for g in gaussians])
    assert facts["log_densities"] == pytest.approx(log_densities)
    assert facts["log_products"] == pytest.approx(log_products)
    assert facts["posteriors"] == pytest.approx(softmax(log_products))
    assert facts.get("z") == (pytest.approx(log_products[0] - log_products[1]) if class_count == 2 else None)
    assert f"most probable class at x is {'abcdef'[log_products.argmax()]}." in extract_text(frame)
    assert all(f"(C{subscript})" in frame["panels"]["numbers"] for subscript in "₁₂₃₄₅₆"[:class_count])


@pytest.mark.parametrize("panel", ["fit", "decide", "along", "surfaces", "probe"])
def test_probe_from_a_link_has_a_handle_on_every_tab(panel):
    document = decode_link(encode_link(replace(load_preset(), settings={"panel": panel, "probe": [1.5, -2]})))
    frame = request_frame(document)
    assert [handle["at"] for handle in find_probe_handles(frame)] == [[1.5, -2]]
    assert ("probe" in frame["controls"]["visible_groups"]) == (panel == "probe")


@pytest.mark.parametrize("probe", [None, [500, 0]])
def test_place_probe_button_puts_the_probe_in_view(probe):
    buttons = request_frame(settings={"panel": "probe", "probe": probe})["controls"]["buttons"]
    assert ("remove-probe" in buttons) == (probe is not None)
    assert buttons["place-probe"] == {"probe": [-0.2, 0.5]}


def test_activity_that_hides_w_and_b_disables_the_probe():
    document = replace(load_preset(), activity=Activity("a", regions={"result": "hidden"}))
    frame = request_frame(document, settings={"panel": "probe", "probe": [1, 1]})
    assert (find_probe_handles(frame), "probe" in frame["facts"]) == ([], False)
    assert "the probe is off" in frame["panels"]["numbers"]
    assert "<table" not in frame["panels"]["numbers"]


@pytest.mark.parametrize("k", [0, 1])
def test_threshold_reaches_the_mean_of_a_well_separated_class(k):
    document, points, labels = generate_classes(2, spacing=40)
    model = request_frame(document)["facts"]
    z = points @ model["w"] + model["b"]
    cut = z[labels == k].mean()
    assert abs(cut) > 750  # the sigmoid saturates, in both directions
    along, decide = (request_frame(document, settings={"panel": panel, "cut": cut}) for panel in ("along", "decide"))
    assert along["facts"]["missed"][k] == pytest.approx(np.mean(labels == k) * norm.cdf(0))
    assert decide["facts"]["confusion"] == confusion_matrix(labels, z < cut).tolist()
    assert decide["facts"]["train"][0] == np.sum((z < cut) == labels)


@pytest.mark.parametrize("class_count", [2, 4])
def test_predictions_reproduce_the_confusion_matrix_of_the_test_set(class_count):
    document, _, labels = generate_classes(class_count, spacing=0.7)
    is_test = np.arange(len(labels)) % 3 == 0
    document = replace_points(document, held_out=is_test.astype(int).tolist())
    frame = request_frame(document, settings={"panel": "decide", "first_cost": 3})
    predictions = np.frombuffer(base64.b64decode(frame["predictions"]), np.uint8)
    assert (predictions[~is_test] == 255).all()
    assert frame["facts"]["confusion"] == confusion_matrix(labels[is_test], predictions[is_test]).tolist()
    assert request_frame(document)["predictions"] == ""


def test_prior_sliders_imply_the_values_of_their_labels():
    document, *_ = generate_classes(3)
    frame = request_frame(document, classes=tuple("abcd"), settings={"priors": [0.9, 0.6, None, 0.5, None, None]})
    names = [f"priors.{k}" for k in range(4)]
    assert [frame["panels"][name] for name in names] == ["0.60", "0.40", "0.01", "0.00"]
    assert [frame["controls"]["implied_values"][name] for name in names] == [0.6, 0.4, 0.01, 0]
    assert frame["controls"]["disabled"] == ["priors.3"]


def test_uploaded_table_has_no_spray_cue():
    assert request_frame()["cue"]["text"] == "Drag here to spray points."
    assert request_frame(replace(load_preset(), source=Source(file="pets.csv")))["cue"] is None


@pytest.mark.parametrize("covariance", ["shared", "separate"])
def test_only_a_straight_boundary_has_the_note_about_w(covariance):
    notes = request_frame(settings={"covariance": covariance}, common_unit=False)["notes"]
    assert ("perpendicular" in " ".join(notes)) == (covariance == "shared")


def test_cached_definitions_follow_the_language():
    def get_definitions():
        return re.findall(r'data-definition="([^"]+)"', SCENE.compute_frame(board).panels["result"])

    board = BoardState.from_document(load_preset())
    english = get_definitions()
    with use_language("zh-Hans"):
        chinese = get_definitions()
    assert len(english) == len(chinese) == 4  # the model's name, σ, w and b
    assert set(english).isdisjoint(chinese)
