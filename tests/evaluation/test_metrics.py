from dataclasses import replace

import numpy as np
import pytest

from genmodel.data.builtin import SIX_STATS, load_lecture_dataset
from genmodel.data.formatting import format_fraction, format_from_log, format_number, format_percent
from genmodel.evaluation.fitting import ModelFitter
from genmodel.evaluation.metrics import Accuracy, find_redundant_features
from genmodel.evaluation.roc import RankedScores
from genmodel.models.gaussian import fit_moments


def test_lecture_dataset_reproduces_the_published_coefficients():
    model = fit_moments(ModelFitter(load_lecture_dataset()).moments, t=1)
    assert (model.classes.tolist(), model.counts.tolist()) == (["Water", "Normal"], [79, 61])
    assert [*model.log_odds.w, model.log_odds.b] == pytest.approx([0.0256317, 0.0059513, -1.805419], rel=1e-5)


def test_constant_and_collinear_features_are_redundant():
    stats = load_lecture_dataset(SIX_STATS)
    points = np.c_[stats.points.sum(axis=1), stats.points, np.full(210, 0.1)]
    extended = replace(stats, features=("Total", *stats.features, "Constant"), points=points)
    assert find_redundant_features(extended, ModelFitter(extended).moments) == ["Total", "Constant"]


def test_number_formatting_is_compact_at_any_scale():
    values = [0, -1.8054, 0.00595, 12959.2, 1.5e-9, -2.93e9, 999.9]
    assert [format_number(v) for v in values] == ["0", "−1.81", "0.00595", "12959", "1.50×10⁻⁹", "−2.93×10⁹", "1000"]
    assert format_from_log(np.log(2) - 400 * np.log(10)) == "2.00×10⁻⁴⁰⁰"


@pytest.mark.parametrize(
    ("correct", "total", "decimals", "expected"),
    [
        (9664, 9667, 0, "99.97%"),
        (9664, 9667, 1, "99.97%"),
        (996, 1000, 0, "99.6%"),
        (994, 1000, 0, "99%"),
        (54, 70, 0, "77%"),
        (54, 70, 1, "77.1%"),
        (3, 9667, 0, "0.03%"),
        (1, 200, 0, "0.5%"),
        (999_999, 1_000_000, 1, "99.9999%"),
        (0, 70, 0, "0%"),
        (70, 70, 1, "100.0%"),
        (0, 0, 0, "–"),
    ],
)
def test_a_percentage_is_correctly_rounded(correct, total, decimals, expected):
    assert Accuracy(correct, total).format_percent(decimals) == expected


@pytest.mark.parametrize("total", [199, 200, 2000, 9667])
def test_only_exact_bounds_format_as_0_or_100_percent(total):
    percentages = [float(format_percent(count / total).removesuffix("%")) for count in range(total + 1)]
    assert (percentages.count(0), percentages.count(100)) == (1, 1)
    assert percentages == sorted(percentages)


def test_an_imperfect_auc_is_not_shown_as_1():
    assert [format_fraction(auc) for auc in (0.5, 0.99971, 1)] == ["0.500", "0.9997", "1.000"]


def test_scores_that_differ_only_by_roundoff_are_tied():
    ranking = RankedScores.from_log_odds(np.array([0.1 + 0.2, 0.3, np.inf, -np.inf]), np.array([1, 0, 1, 0], bool))
    assert ranking.auc == 3.5 / 4
    assert [0, 1] not in ranking.compute_roc_curve().tolist()
