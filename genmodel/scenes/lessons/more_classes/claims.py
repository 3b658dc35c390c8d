"""Assertions of what the lesson's text states about its own data. The tests run every public function."""

import math
from dataclasses import replace

import numpy as np

from genmodel.document.conversion import create_document, extract_dataset
from genmodel.engine.board_state import BoardState
from genmodel.models.log_odds import sigmoid
from genmodel.scenes.lessons.more_classes import pairwise_boundaries, softmax


def check_third_class_does_not_change_pairwise_odds() -> None:
    far, nearer = softmax.SCENE.compute_facts(), softmax.SCENE.compute_frame(_translate_third_class(-1, -3.5)).facts
    assert nearer["posteriors"][2] > 0.3 > far["posteriors"][2]
    assert math.isclose(nearer["posteriors"][0] / nearer["posteriors"][1], far["posteriors"][0] / far["posteriors"][1])
    assert math.isclose(far["posteriors"][0], sigmoid(far["scores"][0] - far["scores"][1]), abs_tol=0.01)


def check_pairwise_boundaries_intersect_at_one_point() -> None:
    for offset in np.random.default_rng(0).normal(size=(20, 2)):
        first, second, third = pairwise_boundaries.SCENE.compute_frame(_translate_third_class(*offset)).facts["lines"]
        intersection = np.linalg.solve([first["w"], second["w"]], [-first["b"], -second["b"]])
        assert abs(intersection @ third["w"] + third["b"]) < 1e-9


def check_separate_covariances_curve_boundaries_that_still_meet() -> None:
    lines = pairwise_boundaries.SCENE.compute_facts(covariance="separate")["lines"]
    assert all(np.linalg.norm(line["A"]) > 0.5 for line in lines)
    for coefficient in ("A", "w", "b"):  # z₁₂ + z₂₃ = z₁₃, so where two are 0, so is the third
        z12, z13, z23 = (np.array(line[coefficient]) for line in lines)
        assert np.allclose(z12 + z23, z13)


def _translate_third_class(dx: float, dy: float) -> BoardState:
    dataset = extract_dataset(softmax.create_three_class_document())
    return BoardState.from_document(
        create_document(replace(dataset, points=dataset.points + np.outer(dataset.labels == 2, [dx, dy])))
    )
