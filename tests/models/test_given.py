import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.stats import multivariate_normal, norm

from genmodel import bayes_error, gaussian_model
from genmodel.boundary.multiclass import compute_boundaries
from genmodel.geometry import View
from genmodel.scenes.common.densities import ClassDensities

VIEW = View(-5, 5, -4, 4)


def create_random_model(seed, feature_count=2):
    rng = np.random.default_rng(seed)
    class_count = rng.integers(2, 7)
    roots = rng.normal(size=(1 if seed % 3 == 0 else class_count, feature_count, feature_count)) * 0.6 + 0.7 * np.eye(
        feature_count
    )
    return gaussian_model(
        rng.uniform(-3, 3, (class_count, feature_count)),
        roots @ roots.transpose(0, 2, 1) + 0.02 * np.eye(feature_count),
        rng.dirichlet([4] * class_count),
    )


def compute_log_joint(model, points):
    parts = zip(model.means, model.covariances, model.priors, strict=True)
    return np.array([multivariate_normal(mean, sigma).logpdf(points) + np.log(prior) for mean, sigma, prior in parts])


def test_log_odds_and_bayes_error_match_duda_hart_stork_example():
    model = gaussian_model([[3, 6], [3, -2]], [np.diag([0.5, 2]), np.diag([2, 2])])
    z = model.log_odds
    assert np.array([z.b, z.w[0], z.A[0, 0]]) / -z.w[1] == pytest.approx([3.514, -1.125, 0.1875], abs=1e-3)
    assert bayes_error(model) == pytest.approx(0.002073, rel=1e-3)


@pytest.mark.parametrize("distance", [0, 0.01, 2.5, 20])
@pytest.mark.parametrize(("unit", "offset"), [(1, 0), (1e-6, 0), (1, 1e8)])
def test_bayes_error_with_shared_covariance_matches_closed_form(distance, unit, offset):
    root = unit * np.array([[2, 1], [0, 0.3]])
    means = offset + np.array([[0, 0], [0.6 * distance, 0.8 * distance]]) @ root
    assert bayes_error(gaussian_model(means, root.T @ root)) == pytest.approx(norm.cdf(-distance / 2), rel=1e-4)
    assert bayes_error(gaussian_model([0, distance], 1)) == pytest.approx(norm.cdf(-distance / 2))


def test_bayes_error_resolves_class_with_tiny_variance():
    sigma, background_density = 1e-4, norm.pdf(2) * norm.pdf(0)
    radius_squared = -2 * np.log(2 * np.pi * sigma**2 * background_density)
    expected = (np.exp(-radius_squared / 2) + np.pi * sigma**2 * radius_squared * background_density) / 2
    assert bayes_error(gaussian_model([[0, 0], [2, 0]], [np.eye(2), sigma**2 * np.eye(2)])) == pytest.approx(
        expected, rel=5e-5
    )


@pytest.mark.parametrize("seed", range(12))
def test_one_dimensional_error_rates_match_numerical_integration(seed):
    model, (x, step) = create_random_model(seed, feature_count=1), np.linspace(-20, 20, 100_000, retstep=True)
    expected = 1 - np.exp(compute_log_joint(model, x).max(axis=0)).sum() * step
    assert [
        bayes_error(model),
        sum(
            ClassDensities.from_model(model).compute_class_errors(
                ClassDensities.from_model(model).compute_bayes_regions()
            )
        ),
    ] == pytest.approx([expected] * 2, abs=1e-5)


@pytest.mark.parametrize("seed", range(40))
def test_multiclass_boundaries_coincide_with_prediction_changes(seed):
    model = create_random_model(seed)
    lines = compute_boundaries(model, VIEW)
    steps = np.linspace(0, 1, 400 if model.shared else 30)[:, None, None]
    boundary_points = np.concatenate([(line[:-1] + steps * np.diff(line, axis=0)).reshape(-1, 2) for line in lines])
    boundary_points = boundary_points[(abs(boundary_points) < VIEW.half_size).all(axis=1)]
    angles = np.linspace(0, 2 * np.pi, 24)
    neighbours = (
        boundary_points[:: 1 + len(boundary_points) // 200, None] + 0.01 * np.c_[np.cos(angles), np.sin(angles)]
    )  # under a pixel
    assert (np.ptp(compute_log_joint(model, neighbours).argmax(axis=0), axis=1) > 0).mean() > 0.99

    grid = np.stack(np.meshgrid(np.linspace(-5, 5, 101), np.linspace(-4, 4, 81)), -1)
    class_changes = grid[:, 1:][np.diff(compute_log_joint(model, grid).argmax(axis=0)) != 0] - [0.05, 0]
    assert KDTree(boundary_points).query(class_changes)[0].max() < 0.08


@pytest.mark.parametrize(
    ("means", "covariances", "message"),
    [
        ([[0, 0], [1, 1]], [[1, 2], [2, 1]], "correlation of 2"),
        ([[0, 0], [1, 1]], [[1, 0], [0, -1]], "variance must be above 0"),
        ([[0, 0], [1, 1]], [[1, 0.5], [0, 1]], "symmetric"),
        ([[0, 0], [1, 1]], np.eye(3), "shape"),
        ([[0, np.nan], [1, 1]], np.eye(2), "NaN"),
        ([[0, 0]], np.eye(2), "two or more"),
    ],
)
def test_invalid_parameters_are_rejected(means, covariances, message):
    with pytest.raises(ValueError, match=message):
        gaussian_model(means, covariances)


def test_bayes_error_accepts_zero_prior_and_rejects_three_features():
    assert bayes_error(gaussian_model([0, 1], 1, priors=[0, 1])) == 0
    with pytest.raises(ValueError, match="one or two features"):
        bayes_error(gaussian_model(np.eye(3), np.eye(3)))
