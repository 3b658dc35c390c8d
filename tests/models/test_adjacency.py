"""Which decision regions are adjacent, and the outlines of regions with no closed form."""

import numpy as np
import pytest
from scipy.spatial import Delaunay

from genmodel import gaussian_model
from genmodel.boundary.adjacency import find_class_pairs
from genmodel.boundary.tracing import trace_regions
from tests.evaluation.test_true_error import create_random_model


def find_adjacent_pairs(model):
    return {(pair.first, pair.second) for pair in find_class_pairs(model) if pair.is_adjacent}


@pytest.mark.parametrize("seed", range(20))
def test_spherical_classes_are_adjacent_along_delaunay_edges(seed):
    means, scales = np.random.default_rng(seed).normal(0, 3, (6, 2)), np.array([10, 2e4])
    triangles = np.sort(Delaunay(means).simplices).tolist()
    expected = {edge for i, j, k in triangles for edge in ((i, j), (i, k), (j, k))}
    assert find_adjacent_pairs(gaussian_model(means * scales + 175, np.diag(scales**2))) == expected


@pytest.mark.parametrize("seed", range(10))
def test_quadratic_regions_agree_with_a_polar_grid(seed):
    model = create_random_model(seed, 4, 0.4)
    radii, angles = np.geomspace(1e-2, 1e4, 900)[:, None], np.linspace(0, 2 * np.pi, 900)
    points = np.stack([radii * np.cos(angles), radii * np.sin(angles)], axis=-1)
    labels = model.predict(points.reshape(-1, 2)).reshape(900, 900)
    is_change = labels[:, 1:] != labels[:, :-1]
    left, right = points[:, :-1][is_change], points[:, 1:][is_change]
    for _ in range(30):
        middle = (left + right) / 2
        is_left = (model.predict(middle) == model.predict(left))[:, None]
        left, right = np.where(is_left, middle, left), np.where(is_left, right, middle)
    expected = set(map(tuple, np.sort([model.predict(left), model.predict(right)], axis=0).T.tolist()))
    assert find_adjacent_pairs(model) == expected


@pytest.mark.parametrize(
    ("means", "priors", "expected"),
    [
        ([(0, 0), (2, 0), (4, 0)], None, {(0, 1), (1, 2)}),
        ([(0, 0), (2, 0.001), (4, 0)], None, {(0, 1), (1, 2), (0, 2)}),
        ([(0, 0), (2, 0), (2, 2), (0, 2)], None, {(0, 1), (1, 2), (2, 3), (0, 3)}),
        ([(0, 0), (2, 0), (4, 0)], [0.5, 0, 0.5], {(0, 2)}),
        ([(0, 0), (0, 0), (4, 0)], None, {(0, 2)}),
        ([(0, 0), (0, 0), (4, 0)], [0.2, 0.4, 0.4], {(1, 2)}),
    ],
)
def test_degenerate_arrangements(means, priors, expected):
    assert find_adjacent_pairs(gaussian_model(means, np.eye(2), priors)) == expected


def test_thresholds_of_one_feature():
    pairs = find_class_pairs(gaussian_model([0, 2, 6], 4))
    assert [pair.thresholds for pair in pairs] == [pytest.approx([1]), [], pytest.approx([4])]
    assert all(pair.has_boundary for pair in pairs)
    assert not find_class_pairs(gaussian_model([0, 0], [1, 2], [0.1, 0.9]))[0].has_boundary


def test_traced_outlines_have_the_signed_areas_of_a_disc_and_an_annulus():
    grid = np.linspace(-4, 4, 100)
    outlines = trace_regions(lambda points: np.digitize(np.hypot(*points.T), [1, 3]), grid, grid, 2)
    areas = [sorted((x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2 for x, y in map(np.transpose, loops)) for loops in outlines]
    assert areas == [pytest.approx([np.pi], rel=2e-3), pytest.approx([-np.pi, 9 * np.pi], rel=2e-3)]
