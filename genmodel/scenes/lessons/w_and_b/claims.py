"""Assertions of what the lesson's text states about its own data. The tests run every public function."""

import numpy as np

from genmodel import rivals
from genmodel.document.conversion import extract_dataset
from genmodel.models.gaussian import fit_gaussian
from genmodel.scenes.lessons.w_and_b.derivation import SCENE


def check_outliers_change_lda_but_not_logistic_regression() -> None:
    facts, dataset = SCENE.compute_facts(step="5"), extract_dataset(SCENE.create_initial_document())
    gaussian_w, logistic_w = np.array(facts["w"]), np.array(facts["logistic"]["w"])
    is_inlier = dataset.points.sum(axis=1) > -4.2
    points, labels = dataset.points[is_inlier], dataset.labels[is_inlier]
    assert 10 <= (~is_inlier).sum() <= 18
    assert abs(logistic_w - gaussian_w).max() > 0.3
    assert abs(rivals.logistic(points, labels == 0).w - logistic_w).max() < 0.02
    assert abs(fit_gaussian(points, labels).log_odds.w - gaussian_w).max() > 0.3
