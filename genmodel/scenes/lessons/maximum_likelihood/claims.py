"""Assertions of what the lesson's text states about its own data. The tests run every public function."""

import numpy as np

from genmodel.data.builtin import load_lecture_dataset
from genmodel.data.formatting import format_from_log
from genmodel.geometry import compute_contour_radius
from genmodel.scenes.lessons.maximum_likelihood.manual_fit import HANDLE_SIGMAS, SCENE


def check_closed_form_fit_maximises_likelihood() -> None:
    rng, mle_settings = np.random.default_rng(0), SCENE.compute_facts()["best_settings"]
    points, labels = load_lecture_dataset().get_split(held_out=False)
    mle_facts = SCENE.compute_facts(**mle_settings)
    assert np.allclose(mle_facts["covariance"], np.cov(points[labels == 0].T, bias=True))
    for _ in range(100):
        perturbed = {name: (position + rng.normal(size=2)).tolist() for name, position in mle_settings.items()}
        assert SCENE.compute_facts(**perturbed)["log_likelihood"] < mle_facts["log_likelihood"]


def check_maximum_likelihood_of_79_water_pokemon_underflows() -> None:
    mle_facts = SCENE.compute_facts(**SCENE.compute_facts()["best_settings"])
    assert SCENE.create_initial_document().points.labels.count(0) == 79
    assert format_from_log(mle_facts["log_likelihood"]) == "4.40×10⁻³²⁹"
    assert mle_facts["underflows"]


def check_contours_contain_39_and_86_percent() -> None:
    assert np.allclose([compute_contour_radius(0.39), compute_contour_radius(0.86)], [1, HANDLE_SIGMAS], atol=0.02)
