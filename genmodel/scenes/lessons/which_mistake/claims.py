"""Assertions of what the lesson's text states about its own data. The tests run every public function."""

import math

import numpy as np

from genmodel.scenes.lessons.which_mistake import bayes_error, costs


def check_density_crossing_minimises_error_at_10_6_percent() -> None:
    optimal = bayes_error.SCENE.compute_facts(cut=None)
    assert round(optimal["error"], 3) == round(optimal["bayes_error"], 3) == 0.106
    assert all(
        bayes_error.SCENE.compute_facts(cut=threshold)["error"] > optimal["error"] for threshold in (-3, -0.1, 0.1, 1.6)
    )


def check_default_threshold_has_high_accuracy_and_low_recall() -> None:
    (true_positives, false_negatives), (_, true_negatives) = confusion = costs.SCENE.compute_facts()["confusion"]
    assert (true_positives + true_negatives) / np.sum(confusion) > 0.9
    assert false_negatives > true_positives


def check_cost_changes_only_threshold_and_lowers_total_cost() -> None:
    default, cost_sensitive = costs.SCENE.compute_facts(), costs.SCENE.compute_facts(first_cost=10)
    (_, false_negatives), (false_positives, _) = default["confusion"]
    assert cost_sensitive["auc"] == default["auc"]
    assert math.isclose(cost_sensitive["threshold"], 1 / 11)
    assert cost_sensitive["confusion"][0][1] < false_negatives
    assert np.trace(cost_sensitive["confusion"]) < np.trace(default["confusion"])
    assert cost_sensitive["cost"] < 10 * false_negatives + false_positives
