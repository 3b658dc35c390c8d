"""Assertions of what the lesson's text states about its own data. The tests run every public function."""

from genmodel.scenes.lessons.why_generative.sampling import SCENE


def check_moons_have_high_accuracy_but_unrealistic_samples() -> None:
    for covariance in ("shared", "separate"):
        for seed in range(5):
            facts = SCENE.compute_facts(covariance=covariance, steps=600, seed=seed)
            assert facts["accuracy"] > 0.8
            assert facts["strays"] > facts["samples"] / 4
