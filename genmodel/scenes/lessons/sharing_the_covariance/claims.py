"""Assertions of what the lesson's text states about its own data. The tests run every public function."""

import numpy as np

from genmodel.data.builtin import load_lecture_dataset
from genmodel.engine.board_state import BoardState
from genmodel.scenes.lessons.sharing_the_covariance import error_curves, pokemon
from genmodel.scenes.lessons.sharing_the_covariance.regularisation import SCENE


def check_sharing_shrinks_quadratic_term_to_zero() -> None:
    norms = [np.linalg.norm(SCENE.compute_facts(sharing=step / 10)["A"]) for step in range(11)]
    assert (np.diff(norms) < 0).all()
    assert norms[-1] == 0


def check_sharing_trades_variance_for_bias() -> None:
    for seed in range(10):
        separate, shared = (SCENE.compute_facts(fan=True, sharing=t, seed=seed) for t in (0, 1))
        assert shared["variance"] < separate["variance"]
        separate, shared = (SCENE.compute_facts(fan=True, sharing=t, seed=seed, size=60) for t in (0, 1))
        assert shared["bias"] > separate["bias"]


def check_lower_test_error_depends_on_sample_size_and_dimension() -> None:
    for by_size, by_features in map(error_curves.compute_error_curves, range(error_curves.SEED_COUNT)):
        for (shared_train, shared_test), (separate_train, separate_test) in (by_size[0], by_features[-1]):
            assert shared_test < separate_test
            assert separate_train < shared_train
        (_, shared_test), (_, separate_test) = by_size[-1]
        assert separate_test < shared_test - 0.01


def check_intermediate_sharing_has_lowest_variance_and_fewer_points_near_boundary() -> None:
    board = BoardState.from_document(SCENE.create_initial_document())

    def compute_mean_variance(t: float) -> float:
        return float(np.mean([SCENE.compute_facts(fan=True, sharing=t, seed=seed)["variance"] for seed in range(30)]))

    def count_points_near_boundary(t: float) -> int:
        z = board.fit_gaussian(t).log_odds
        return int((abs(z(board.points)) < 0.5 * np.linalg.norm(2 * board.points @ z.A + z.w, axis=1)).sum())

    assert compute_mean_variance(0.4) < compute_mean_variance(1) < compute_mean_variance(0)
    assert count_points_near_boundary(0.4) < count_points_near_boundary(1)


def check_pokemon_accuracy_needs_six_features_and_shared_covariance() -> None:
    scores = [experiment.compute_test_score() for experiment in pokemon.EXPERIMENTS]
    assert [score.correct for score in scores] == [36, 34, 45, 54, 51]
    assert {score.total for score in scores} == {70}


def check_slides_covariance_of_normal_is_centred_on_water_mean() -> None:
    points, labels = load_lecture_dataset().get_split(held_out=False)
    deviations = points[labels == 1] - points[labels == 0].mean(axis=0)
    assert len(points) == 140
    assert np.allclose(deviations.T @ deviations / len(deviations), [[847, 422], [422, 685]], rtol=0.01)
