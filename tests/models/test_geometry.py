import numpy as np
import pytest
from scipy.spatial import Delaunay
from scipy.stats import multivariate_normal

from genmodel import LogOdds, fit_gaussian
from genmodel.boundary import boundary, classify_conic
from genmodel.geometry import View, compute_decision_region, ring

VIEW_SIZE_PIXELS = 600


@pytest.mark.parametrize("mass", [0.1, 0.5, 0.95])
def test_ring_is_density_contour_enclosing_given_mass(mass, rng):
    gaussian = multivariate_normal([1, 2], [[4, -1.5], [-1.5, 1]])
    levels = gaussian.pdf(ring(gaussian.mean, gaussian.cov, mass).points())
    assert levels == pytest.approx(levels[0])
    assert np.mean(gaussian.pdf(gaussian.rvs(100_000, rng)) > levels[0]) == pytest.approx(mass, abs=0.005)


def test_ring_of_singular_covariance_is_line_segment():
    outline = ring(np.zeros(2), np.array([[1.0, 2.0], [2.0, 4.0]]), 0.5).points()
    assert outline[:, 1] == pytest.approx(2 * outline[:, 0])


def create_ill_conditioned_model(seed):
    """Return a model with ill-conditioned and tiny covariances, at a random scale and offset, and its view."""
    rng = np.random.default_rng(seed)
    unit = 10.0 ** rng.uniform(-6, 6, 2)
    offset = unit * rng.choice([0, 1e5])
    roots = [np.diag(10.0 ** rng.uniform(-3, -0.3, 2)) @ np.linalg.qr(rng.normal(size=(2, 2)))[0] for _ in "ab"]
    x = np.concatenate([rng.normal(size=(30, 2)) @ root + rng.uniform(-0.7, 0.7, 2) for root in roots])
    model = fit_gaussian(x * unit + offset, [0] * 30 + [1] * 30, "separate" if seed % 4 else "shared", seed % 3 == 0)
    return model, View(*(offset[:, None] + unit[:, None] * [-1, 1]).ravel())


def compute_pixel_distances(points, polylines, view):
    starts = np.concatenate([polyline[:-1] for polyline in polylines])
    segments = (np.concatenate([polyline[1:] for polyline in polylines]) - starts) / view.half_size
    offsets = (points[:, None] - starts) / view.half_size
    fractions = np.clip((offsets * segments).sum(axis=2) / np.maximum((segments**2).sum(axis=1), 1e-300), 0, 1)
    return np.linalg.norm(offsets - fractions[..., None] * segments, axis=2).min(axis=1) * VIEW_SIZE_PIXELS / 2


def test_boundary_has_posterior_one_half_and_covers_all_crossings(rng):
    for seed in range(200):
        model, view = create_ill_conditioned_model(seed)
        polylines = boundary(model.log_odds_around(view.centre), view)
        assert model.predict_proba(np.concatenate(polylines))[:, 0] == pytest.approx(0.5, abs=1e-3)

        # Find crossings independently, by bisecting from each mean to points in the other class's region.
        inside = model.means.repeat(40, axis=0)
        outside = view.centre + view.half_size * rng.uniform(-1, 1, (80, 2))
        outside[0] = model.means[1]
        is_bracketed = model.predict(inside) != model.predict(outside)
        inside, outside = inside[is_bracketed], outside[is_bracketed]
        for _ in range(30):
            midpoints = (inside + outside) / 2
            is_inside = (model.predict(midpoints) == model.predict(inside))[:, None]
            inside, outside = np.where(is_inside, midpoints, inside), np.where(is_inside, outside, midpoints)
        assert compute_pixel_distances(inside, polylines, view).max() < 0.3


@pytest.mark.parametrize(
    ("diagonal", "w", "b", "name", "has_boundary"),
    [
        ((0, 0), (1, 2), 0.1, "line", True),
        ((0, 0), (0, 0), 1, "nothing", False),
        ((1, 2), (0, 0), -0.5, "ellipse", True),
        ((1, 2), (0, 0), 0.5, "nothing", False),
        ((1, -1), (0, 0), 0.2, "hyperbola", True),
        ((1, -1), (0, 0), 0, "two lines", True),
        ((0, 1), (0, 0), -0.25, "two lines", True),
        ((1, 0), (0, 1), 0, "parabola", True),
    ],
)
def test_every_conic_type_is_classified_and_solved(diagonal, w, b, name, has_boundary):
    z = LogOdds(np.diag(diagonal).astype(float), np.array(w, float), b)
    polylines = boundary(z, View(-1, 1, -1, 1))
    assert classify_conic(z, np.ones(2)) == name
    assert bool(polylines) == has_boundary
    for polyline in polylines:
        assert z(polyline) == pytest.approx(0, abs=1e-9)


def test_decision_region_contains_points_with_highest_class_score(rng):
    slopes, intercepts, points = (
        np.array([[1, 0], [0, 1], [-1, -1.0]]),
        np.array([0, 0.2, 0.1]),
        rng.uniform(-1, 1, (500, 2)),
    )
    for k in range(3):
        inside = Delaunay(compute_decision_region(slopes, intercepts, k, View(-1, 1, -1, 1))).find_simplex(points) >= 0
        assert (inside == ((points @ slopes.T + intercepts).argmax(axis=1) == k)).all()
