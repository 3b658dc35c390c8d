import json
import re

import numpy as np
import pytest
from msgspec.structs import replace

from genmodel.data.presets import DEFAULT_VIEW, get_presets
from genmodel.scenes.catalogue import SCENES
from tests.support.engine_requests import build_document, load_preset, request_frame

NON_DEFAULT_SETTINGS = {
    "playground": [
        {"covariance": "separate", "compare": True},
        {"form": "diagonal", "prior": 0.01},
        {"panel": "decide", "logistic": True, "first_cost": 20},
        {"panel": "along", "cut": 50},
        {"panel": "decide", "cut": -1e100},
        {"panel": "probe"},
        {"panel": "probe", "probe": [0.5, -1], "first_cost": 3},
        {"panel": "probe", "probe": [1e100, -1e100], "covariance": "separate"},
        {"panel": "surfaces", "covariance": "separate"},
    ],
    "given": [{"n_classes": "6", "draws": 2, "size": 60}, {"n_features": "1", "draws": 2, "cut": 1}],
    "sharing-the-covariance/blend": [{"fan": True, "sharing": 0.5, "size": 4}],
    "why-generative/sampling": [{"steps": 1}, {"steps": 2000}],
    "why-not-regression/too-correct": [{"rival": rival} for rival in ("logistic", "perceptron", "svm")],
    "naive-bayes/independence": [{"full": True}],
    "naive-bayes/digits": [{"show_weights": True, "show_samples": True}],
    "more-classes/meeting": [{"show_all": True, "covariance": "separate"}],
    "sharing-the-covariance/error-curves": [{"varied": "features", "show_training": True}],
    "w-and-b/derivation": [{"step": step} for step in "2345"],
    "maximum-likelihood/hand-fit": [{"first_axis": [0, 0], "second_axis": [0, 0]}],
    "why-not-regression/counting-errors": [{"normal": [0, 0]}],
}


def extract_text(result):
    return re.sub("<[^>]*>", " ", " ".join([result["status"], *result["notes"], *result["panels"].values()]))


def assert_valid_frame(result):
    assert result["status"]
    assert result["facts"].get("problem") in (None, "missing-class", "no-points", "many-classes", "one-feature")
    assert result["controls"]["invalid_settings"] == []
    assert not re.search(r"\b(nan|inf)\b|\\|@(?!pkmn)", extract_text(result), re.IGNORECASE)
    assert not re.search(
        r'(?<!"setting":)[ \[]null',
        json.dumps([result["under"], result["over"], result["chart"] or 0, result["tooltip"] or 0]),
    )


def generate_degenerate_documents():
    rng = np.random.default_rng(0)
    for _ in range(25):
        n = rng.integers(0, 7)
        yield build_document(*np.c_[rng.integers(-1, 2, (n, 2)), rng.integers(0, 2, n), rng.random(n) < 0.3].tolist())
    for _ in range(6):
        multiclass = build_document(
            *np.c_[rng.integers(-2, 3, (12, 2)), rng.integers(0, 4, 12)].tolist(), classes=tuple("abcd")
        )
        yield from (replace(multiclass, axes=axes) for axes in (("x", "y"), ("x", "")))
    moons = load_preset("moons")
    for (x_scale, y_scale), offset in [((1e-9, 1e9), 0), ((1, 1), 1e9), ((1e-30, 1e-30), 0)]:
        x, y = np.array(moons.points.x) * x_scale + offset, np.array(moons.points.y) * y_scale + offset
        home = (np.array(DEFAULT_VIEW) * [x_scale, x_scale, y_scale, y_scale] + offset).tolist()
        points = replace(moons.points, x=x.tolist(), y=y.tolist())
        yield replace(moons, points=points, home=home, view=home, common_unit=False)


def test_non_default_settings_name_existing_scenes():
    assert NON_DEFAULT_SETTINGS.keys() <= SCENES.keys()


@pytest.mark.parametrize("scene", SCENES)
def test_scene_builds_valid_frame_for_presets_and_degenerate_data(scene):
    documents = (
        [*map(load_preset, get_presets()), *generate_degenerate_documents()]
        if SCENES[scene].has_points
        else [SCENES[scene].create_initial_document()]
    )
    for document in documents:
        for settings in [{}, *NON_DEFAULT_SETTINGS.get(scene, [])]:
            assert_valid_frame(request_frame(document, scene=scene, settings=settings))


@pytest.mark.parametrize(
    ("points", "expected_message"),
    [
        ([], "no points"),
        ([(0, 0, 0), (1, 2, 0)], "Choose Orange"),
        ([(0, 0, 0), (1, 2, 1)], "Every class has zero variance"),
        ([(0, 0, 0), (1, 1, 0), (2, 2, 1), (3, 3, 1)], "lie on one line"),
        ([(0, 0, 0), (2, 0.01, 0), (4, 0, 0), (0, 2, 1), (2, 2.01, 1), (4, 2, 1)], "nearly singular"),
        ([(1, 1, 0), (1, 1, 1)], "no decision boundary"),
    ],
)
def test_degenerate_data_has_explanatory_message(points, expected_message):
    assert expected_message in extract_text(request_frame(build_document(*points)))


def test_separate_covariances_report_quadratic_term_and_boundary_shape():
    result = request_frame(load_preset("one-inside"), settings={"covariance": "separate"})
    assert result["facts"]["curve"] == "ellipse"
    assert np.linalg.eigvalsh(result["facts"]["A"]).max() < 0
    assert "w and b alone no longer describe it" in result["status"]


def test_disabled_layers_produce_no_marks():
    layers_off = dict.fromkeys(["shading", "contours", "boundary", "means", "arrow", "mistakes"], False)
    assert [request_frame(settings=layers_off)[field] for field in ("under", "over")] == [[], []]


def test_tooltip_posterior_equals_prior_at_midpoint():
    tip = request_frame(build_document((-1, 0, 0), (1, 0, 1)), settings={"prior": 0.8})["tooltip"]
    assert (tip["centre"], tip["labels"]) == ([0, 0], ["P(C₁ | x)"])
    assert tip["terms"][0][-1] - tip["terms"][1][-1] == pytest.approx(np.log(0.8 / 0.2))


@pytest.mark.parametrize("scene", SCENES)
def test_class_names_are_escaped(scene):
    result = request_frame(load_preset("moons"), scene=scene, classes=("<img src=a>", "<script>"))
    assert not re.search("<img|<script", "".join(result["panels"].values()))
