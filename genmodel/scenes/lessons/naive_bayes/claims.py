"""Assertions of what the lesson's text states about its own data. The tests run every public function."""

from dataclasses import replace

import numpy as np

from genmodel.document.conversion import create_document, extract_dataset
from genmodel.engine.board_state import BoardState
from genmodel.scenes.lessons.naive_bayes import digits
from genmodel.scenes.lessons.naive_bayes.independence import SCENE


def check_correlation_lowers_accuracy_only_while_classes_overlap() -> None:
    assert SCENE.compute_facts()["naive_accuracy"] < 0.8
    assert SCENE.compute_facts()["full_accuracy"] > 0.95
    overlapping = extract_dataset(SCENE.create_initial_document())
    separated = replace(overlapping, points=overlapping.points + np.outer(overlapping.labels, [2.5, -3.5]))
    assert SCENE.compute_frame(BoardState.from_document(create_document(separated))).facts["naive_accuracy"] == 1


def check_four_left_pixels_change_prediction_from_3_to_8() -> None:
    initial_facts = digits.SCENE.compute_facts()
    image, w = np.array(initial_facts["image"], int), np.array(initial_facts["w"])
    blank_pixels = np.flatnonzero(image == 0)
    most_negative = blank_pixels[np.argsort(w[blank_pixels])[:4]]
    image[most_negative] = 1
    assert (most_negative % 8 < 4).all()
    assert (
        digits.SCENE.compute_facts(image="".join(map(str, image)))["posteriors"][0]
        < 0.5
        < initial_facts["posteriors"][0]
    )
