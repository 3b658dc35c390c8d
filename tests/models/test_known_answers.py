"""Small inputs whose answers come from exact arithmetic or symmetry."""

import json
from pathlib import Path

import numpy as np
import pytest

from genmodel import fit_bernoulli, fit_gaussian

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


def fit_case(case):
    points, model_type = np.array(case["X"], float), case["model"]
    if model_type == "bernoulli":
        return fit_bernoulli(points, case["y"], priors=case["priors"])
    return fit_gaussian(
        points, case["y"], "shared" if model_type == "shared" else "separate", model_type == "diagonal", case["priors"]
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_fit_matches_known_answer(case):
    expected = case["expect"]
    if expected.get("error"):
        with pytest.raises(ValueError, match=r"\. [A-Z]"):  # the cause, then the remedy
            fit_case(case)
        return
    model = fit_case(case)
    posteriors = model.predict_proba(case["probe"])
    assert posteriors.sum(axis=1) == pytest.approx(1)
    if "proba" in expected:
        np.testing.assert_allclose(posteriors, expected["proba"], rtol=0, atol=expected["tol"])
    if "predict" in expected:
        assert model.predict(case["probe"]).tolist() == expected["predict"]
    if "w" in expected:
        np.testing.assert_allclose(model.log_odds.w, expected["w"], rtol=expected["tol"])
        assert model.log_odds.b == pytest.approx(expected["b"], rel=expected["tol"], abs=expected["tol"])
