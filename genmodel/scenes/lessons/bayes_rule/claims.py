"""Assertions of what the lesson's text states about its own data. The tests run every public function."""

import math

from genmodel.scenes.lessons.bayes_rule.probe import SCENE


def check_prior_changes_only_b() -> None:
    equal_priors, raised_prior = SCENE.compute_facts(), SCENE.compute_facts(prior=0.9)
    assert raised_prior["w"] == equal_priors["w"]
    assert math.isclose(raised_prior["b"], equal_priors["b"] + math.log(9))


def check_higher_prior_shifts_boundary_towards_second_class() -> None:
    midpoint = (0, 0)
    assert math.isclose(SCENE.compute_facts(probe=midpoint)["posteriors"][0], 0.5, abs_tol=0.01)
    assert SCENE.compute_facts(probe=midpoint, prior=0.9)["posteriors"][0] > 0.85


def check_model_is_overconfident_far_from_data() -> None:
    assert not SCENE.compute_facts()["overconfident"]
    assert SCENE.compute_facts(probe=(-4.8, 4))["overconfident"]
