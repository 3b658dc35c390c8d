"""On generated data sets, each scene's facts match an independent computation, and every handle is in view."""

import re

import numpy as np
import pytest
from msgspec.structs import replace
from scipy.optimize import linprog
from scipy.stats import multivariate_normal
from sklearn.linear_model import LinearRegression, LogisticRegression

from genmodel.data.presets import get_presets
from genmodel.document.schema import Points
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Handle
from genmodel.scenes.catalogue import SCENES

DATASET_KINDS = ["overlapping", "separable", "tiny", "collinear", "far away", "one class", "symmetric"]


def generate_dataset(kind, seed):
    rng = np.random.default_rng(seed)
    labels = np.repeat([0, 1], rng.integers(1, 3, 2) if kind == "tiny" else rng.integers(8, 40, 2))
    points = rng.normal(size=(len(labels), 2)) @ rng.normal(size=(2, 2)) + labels[:, None] * rng.normal(size=2)
    if kind == "separable":
        points += 30 * labels[:, None] * rng.normal(size=2)
    if kind == "collinear":
        points = np.outer(rng.integers(-9, 9, len(labels)) + 3 * labels, [1.0, -2.0])
    if kind == "far away":
        points = 300 * points + [2e4, -7e3]
    if kind == "one class":
        labels[:] = seed % 2
    if kind == "symmetric":
        cross = np.array([[0.1, 0.7], [-0.1, 0.7], [0.3, -0.7], [-0.3, -0.7]])
        points, labels = np.vstack([cross + np.array([side, 0]) for side in (-1.1, 1.1)]), np.repeat([0, 1], 4)
    return points, labels


class DatasetCase:
    def __init__(self, points, labels):
        self.points, self.labels = points, labels
        self.class_points = [points[labels == k] for k in (0, 1)]
        self.has_both_classes = all(map(len, self.class_points))
        self.is_singular = [
            len(points_of_class) > 0 and np.linalg.matrix_rank(points_of_class - points_of_class[0], 1e-8) < 2
            for points_of_class in self.class_points
        ]

    def build_frame(self, scene, **settings):
        """Build the frame of `scene` for these points, in a view that contains them all, as "My points" does."""
        margin = 0.05 * np.ptp(self.points, axis=0).max() + 0.1
        home = tuple(np.c_[self.points.min(axis=0) - margin, self.points.max(axis=0) + margin].ravel().tolist())
        points = Points(*self.points.T.tolist(), self.labels.tolist(), [0] * len(self.labels))
        document = replace(
            SCENES[scene].create_initial_document(**settings), points=points, home=home, view=home, common_unit=False
        )
        self.board = BoardState.from_document(document)
        return SCENES[scene].compute_frame(self.board)

    def fit_lda(self):
        """Return LDA's w and b, or None if the shared Σ is singular."""
        deviations = np.vstack(
            [points_of_class - points_of_class.mean(axis=0) for points_of_class in self.class_points]
        )
        if np.linalg.matrix_rank(deviations, 1e-8) < 2:
            return None
        first, second = (points_of_class.mean(axis=0) for points_of_class in self.class_points)
        w = np.linalg.solve(deviations.T @ deviations / len(deviations), first - second)
        return w, -w @ (first + second) / 2 + np.log(len(self.class_points[0]) / len(self.class_points[1]))

    def is_linearly_separable(self):
        """Return whether some line misclassifies no point, and has at least one point strictly off it."""
        standardised = (self.points - self.points.mean(axis=0)) / self.points.std(axis=0)
        signed = np.c_[standardised, np.ones(len(standardised))] * (1 - 2 * self.labels[:, None])
        return linprog(-signed.sum(axis=0), -signed, np.zeros(len(signed)), bounds=(-1, 1)).fun < -1e-6


CASES = {f"{kind} {seed}": DatasetCase(*generate_dataset(kind, seed)) for kind in DATASET_KINDS for seed in range(6)}
CASES |= {name: DatasetCase(*preset.dataset.get_split(held_out=False)) for name, preset in get_presets().items()}
parametrize_all_cases = pytest.mark.parametrize("case", CASES.values(), ids=CASES)
parametrize_binary_cases = pytest.mark.parametrize(
    "case", [pytest.param(c, id=name) for name, c in CASES.items() if c.has_both_classes]
)


@parametrize_all_cases
def test_handles_start_in_view_and_panels_show_no_rounding_noise(case):
    for scene in (name for name, candidate in SCENES.items() if candidate.has_points):
        frame = case.build_frame(scene)
        for handle in (mark for mark in frame.over if isinstance(mark, Handle)):
            assert (abs(handle.at - case.board.view.centre) <= case.board.view.half_size).all(), scene
        # Densities can legitimately be as small as rounding noise.
        shows_densities = scene.startswith(("bayes", "maximum", "w-and-b", "more-classes/softmax"))
        assert shows_densities or not re.search("×10⁻[¹²³][⁰¹²³⁴-⁹]", "".join(frame.panels.values())), scene


@parametrize_binary_cases
def test_regularised_covariance_adds_note(case):
    for scene in ("bayes-rule/probe", "w-and-b/derivation"):
        assert bool(re.search("zero variance|one line|one place", " ".join(case.build_frame(scene).notes))) == (
            case.fit_lda() is None
        )
    for scene in ("sharing-the-covariance/blend", "why-generative/sampling", "naive-bayes/independence"):
        assert bool(re.search("zero variance|one line|one place", " ".join(case.build_frame(scene).notes))) == any(
            case.is_singular
        )


@parametrize_binary_cases
def test_regression_lesson_keeps_outliers_on_correct_side_and_counts_errors(case):
    near = case.build_frame("why-not-regression/too-correct")
    if "move-outliers" in near.controls.buttons:
        far = case.build_frame("why-not-regression/too-correct", group=near.facts["far"])
        group, (left, right, bottom, top) = np.array(far.facts["group"]), near.controls.button_views["move-outliers"]
        assert (([left, bottom] < group) & (group < [right, top])).all()
        assert case.fit_lda() is None or (group @ case.fit_lda()[0] + case.fit_lda()[1] > 0).all()
        points, targets = np.vstack([case.points, group]), np.r_[1 - 2 * case.labels, np.ones(len(group))]
        predicted = LinearRegression().fit(points, targets).predict(points)
        assert far.facts["errors"]["least-squares"] == (np.sign(predicted) != targets).sum()
    else:
        assert "no far side" in " ".join(near.notes)

    facts = case.build_frame("why-not-regression/counting-errors", normal=(0.3, 0.7)).facts
    pivot = np.mean([points_of_class.mean(axis=0) for points_of_class in case.class_points], axis=0)
    sides = (case.points - pivot) @ ([0.3, 0.7] / case.board.pixel_size**2)
    assert facts["fewest_errors"] <= facts["errors"] == ((sides < 0) != case.labels).sum()


@parametrize_binary_cases
def test_lessons_match_closed_form_lda_and_omit_logistic_fit_if_separable(case):
    probe, steps = case.build_frame("bayes-rule/probe").facts, case.build_frame("w-and-b/derivation", step="5").facts
    if line := case.fit_lda():
        for facts in (probe, steps):
            assert [*facts["w"], facts["b"]] == pytest.approx([*line[0], line[1]], rel=1e-6, abs=1e-9)
        assert probe["posteriors"][0] == pytest.approx(1 / (1 + np.exp(min(-line[0] @ probe["probe"] - line[1], 700))))
    assert (steps["logistic"] is None) == case.is_linearly_separable()
    if steps["logistic"] and line:
        spread = case.points.std(axis=0)
        standardised = (case.points - case.points.mean(axis=0)) / spread
        expected_w = (
            LogisticRegression(alpha=0, solver="newton-cholesky", tol=1e-9).fit(standardised, 1 - case.labels).coef_[0]
        )
        assert steps["logistic"]["w"] * spread == pytest.approx(expected_w, rel=0.01, abs=1e-3)


@parametrize_all_cases
def test_likelihood_lesson_reports_maximum_only_for_nonsingular_covariance(case):
    k = 0 if len(case.class_points[0]) else 1
    points, frame = case.class_points[k], case.build_frame("maximum-likelihood/hand-fit")
    facts = frame.facts
    assert facts["log_likelihood"] == pytest.approx(
        np.sum(multivariate_normal(facts["mean"], facts["covariance"]).logpdf(points))
    )
    assert (facts["best_log_likelihood"] is None) == case.is_singular[k] == ("apply-mle" not in frame.controls.buttons)
    if not case.is_singular[k]:
        expected_maximum = multivariate_normal(points.mean(axis=0), np.cov(points.T, bias=True)).logpdf(points).sum()
        assert facts["best_log_likelihood"] == pytest.approx(expected_maximum)
        assert (
            "You have the"
            in case.build_frame("maximum-likelihood/hand-fit", **frame.controls.buttons["apply-mle"]).status
        )


@parametrize_binary_cases
def test_separate_covariance_lessons_match_scipy(case):
    naive = case.build_frame("naive-bayes/independence").facts
    for points_of_class, correlation in zip(case.class_points, naive["correlations"], strict=True):
        assert correlation == (
            pytest.approx(np.corrcoef(points_of_class.T)[0, 1], abs=1e-9)
            if np.ptp(points_of_class, axis=0).all()
            else None
        )
    if any(case.is_singular):
        return
    sigmas = [np.cov(points_of_class.T, bias=True) for points_of_class in case.class_points]
    joint = [
        multivariate_normal(p.mean(axis=0), s).logpdf(case.points) + np.log(len(p))
        for p, s in zip(case.class_points, sigmas, strict=True)
    ]
    accuracy = np.mean(np.argmax(joint, axis=0) == case.labels)
    assert naive["full_accuracy"] == case.build_frame("why-generative/sampling").facts["accuracy"] == accuracy
    A = (np.linalg.inv(sigmas[1]) - np.linalg.inv(sigmas[0])) / 2
    np.testing.assert_allclose(case.build_frame("sharing-the-covariance/blend").facts["A"], A, rtol=1e-6, atol=1e-9)


@parametrize_binary_cases
def test_cost_and_softmax_lessons_match_closed_form_lda(case):
    if line := case.fit_lda():
        z, cost_sensitive = case.points @ line[0] + line[1], case.build_frame("which-mistake/costs", first_cost=3).facts
        assert cost_sensitive["confusion"][0][0] == (z[case.labels == 0] > np.log(1 / 3)).sum()
        softmax = case.build_frame("more-classes/softmax").facts
        assert softmax["log_odds"] == pytest.approx(line[0] @ softmax["probe"] + line[1], rel=1e-6, abs=1e-6)


def test_equal_shapes_boundary_is_classified_as_almost_linear():
    assert SCENES["playground"].compute_facts(covariance="separate")["curve"] == "almost a line"
