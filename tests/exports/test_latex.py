"""The equations as LaTeX, read back and compared with scikit-learn and with textbook answers."""

import json
import re

import msgspec
import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from genmodel.exports.latex_text import format_latex_number, format_latex_text, is_portable_latex
from genmodel.scenes.catalogue import SCENES
from tests.support.engine_requests import build_document, load_preset, send_to_engine

# Each class has its mean at the centre of four points, and Σ = I/2.
OFFSETS = [(1, 0), (-1, 0), (0, 1), (0, -1)]
POINTS = [(x + dx, y + dy, k) for k, (x, y) in enumerate([(2, 1), (0, 0), (-1, 3)]) for dx, dy in OFFSETS]


def request_equations(document, **fields):
    return send_to_engine(json.dumps({"type": "FormatEquations", "document": msgspec.to_builtins(document) | fields}))


def request_given_latex(**settings):
    document = SCENES["given"].create_initial_document()
    for name in ("means", "sigmas", "priors"):
        if name in settings:
            settings[name] = [*settings[name], *document.settings[name][len(settings[name]) :]]
    return request_equations(document, settings=document.settings | settings)["latex"]


def parse_value(latex, symbol):
    """Return the entries of the number or the matrix that `latex` assigns to `symbol`."""
    value = re.search(rf" {re.escape(symbol)} &?= (\\begin.*?\\end|[-\d.]+)", latex)[1]
    return [float(number) for number in re.findall(r"-?[\d.]+", value)]


def test_shared_model_matches_hand_calculation():
    assert request_equations(build_document(*POINTS[:8], classes=("Oak", "Elm")))["latex"].splitlines() == [
        r"\begin{align*}",
        r"  C_1 &\colon \text{Oak} \\",
        r"  C_2 &\colon \text{Elm} \\",
        r"  P(C_1) &= 0.500, \quad \mu_1 = \begin{pmatrix} 2.00 \\ 1.00 \end{pmatrix} \\",
        r"  P(C_2) &= 0.500, \quad \mu_2 = \begin{pmatrix} 0 \\ 0 \end{pmatrix} \\",
        r"  \Sigma &= \begin{pmatrix} 0.500 & 0 \\ 0 & 0.500 \end{pmatrix} \\",
        r"  w &= \begin{pmatrix} 4.00 \\ 2.00 \end{pmatrix}, \quad b = -5.000 \\",
        r"  P(C_1 \mid x) &= \frac{1}{1 + e^{-z}}, \quad z = w^\top x + b \\",
        r"  z = 0 &\iff 4.00\,x_1 + 2.00\,x_2 - 5.000 = 0",
        r"\end{align*}",
    ]


def test_weights_match_scikit_learn():
    document = load_preset()
    points = np.column_stack([document.points.x, document.points.y])
    expected = LinearDiscriminantAnalysis(solver="lsqr").fit(points, np.array(document.points.labels) == 0)
    latex = request_equations(document)["latex"]
    assert parse_value(latex, "w") == pytest.approx(expected.coef_[0], rel=5e-3)
    assert parse_value(latex, "b") == pytest.approx(expected.intercept_, rel=5e-4)
    assert parse_value(latex, r"\Sigma") == pytest.approx(expected.covariance_.ravel(), rel=5e-3)


def test_boundary_follows_threshold():
    latex = request_equations(build_document(*POINTS[:8]), settings={"threshold": 0.9})["latex"]
    assert r"z = 2.197 &\iff 4.00\,x_1 + 2.00\,x_2 - 5.000 = 2.197" in latex  # ln 9


def test_given_gaussians_match_duda_hart_and_stork():
    """Their boundary is x₂ = 3.514 − 1.125 x₁ + 0.1875 x₁², which is this polynomial divided by 4."""
    latex = request_given_latex(means=[(3, 6), (3, -2)], sigmas=[(0.5, 0, 2), (2, 0, 2)])
    assert parse_value(latex, "A") == [-0.75, 0, 0, 0]
    assert r"-0.750\,x_1^2 + 4.50\,x_1 + 4.00\,x_2 \\" in latex
    assert "- 14.06 = 0" in latex


def test_one_feature_has_scalars():
    latex = request_given_latex(n_features="1", means=[(-1.25, 0), (1.25, 0)], sigmas=[(1, 0, 1), (1, 0, 1)])
    assert "pmatrix" not in latex
    assert parse_value(latex, r"\sigma^2") == [1]
    assert r"-2.50\,x = 0" in latex


def test_equal_gaussians_have_no_boundary():
    latex = request_given_latex(means=[(0, 0)] * 2, sigmas=[(1, 0, 1)] * 2, priors=[0.7])
    assert parse_value(latex, "b") == [0.8473]
    assert r"\iff" not in latex


def test_zero_prior_has_infinite_bias():
    assert r"b_2 = -\infty" in request_given_latex(priors=[1, 0])


def test_multiclass_scores_keep_board_indices():
    latex = request_equations(build_document(*POINTS[:4], *POINTS[8:], classes=("Oak", "Elm", "Ash")))["latex"]
    assert parse_value(latex, "w_3") == [-2, 6]
    assert parse_value(latex, "b_3") == pytest.approx([-10 + np.log(0.5)], abs=5e-3)
    assert "C_2" not in latex


@pytest.mark.parametrize("region", ["result", "numbers"])
def test_activity_hides_equations(region):
    assert request_equations(load_preset(), activity={"id": "a", "regions": {region: "hidden"}})["latex"] is None


def test_one_class_has_no_equations():
    assert "no model yet" in request_equations(build_document(*POINTS[:4]))["reason"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("50% & $5 #1_a", r"50\% \& \$5 \#1\_a"),
        (r"}\input{x}", r"\}\textbackslash{}input\{x\}"),
        ("^^M~", r"\textasciicircum{}\textasciicircum{}M\textasciitilde{}"),
        ("<=50K|>", r"\textless{}=50K\textbar{}\textgreater{}"),
        ("a\n\nb--c", "a  b-{}-c"),
    ],
)
def test_names_are_escaped(name, expected):
    assert format_latex_text(name) == rf"\text{{{expected}}}"


def test_name_outside_latin_alphabet_is_commented_out():
    latex = request_equations(build_document(*POINTS[:8], classes=("Pokémon", "蓝\n色")))["latex"]
    assert r"  C_1 &\colon \text{Pokémon} \\" in latex.splitlines()
    assert r"  %  C_2 &\colon \text{蓝 色} \\" in latex.splitlines()
    assert not is_portable_latex("ą")  # the default font encoding has no ogonek


@pytest.mark.parametrize(
    ("value", "expected"), [(-1.5e-7, r"-1.50 \times 10^{-7}"), (70000, "70000"), (2e12, r"2.00 \times 10^{12}")]
)
def test_numbers_use_scientific_notation(value, expected):
    assert format_latex_number(value) == expected


def test_threshold_beyond_posterior_precision_is_exact():
    latex = request_equations(build_document(*POINTS[:8]), settings={"cut": 80})["latex"]
    assert "z = 80.00 &" in latex
