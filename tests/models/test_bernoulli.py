import numpy as np
import pytest
from sklearn.naive_bayes import BernoulliNB

from genmodel import fit_bernoulli
from genmodel.models.log_odds import sigmoid
from tests.models.samples import create_blobs


@pytest.mark.parametrize(("class_count", "smoothing"), [(2, 1.0), (4, 0.3)])
def test_posteriors_match_scikit_learn(class_count, smoothing):
    x, y = create_blobs(0, 8, class_count)
    expected = BernoulliNB(alpha=smoothing).fit(x > 0, y).predict_proba(x > 0)
    np.testing.assert_allclose(fit_bernoulli(x > 0, y, smoothing).predict_proba(x > 0), expected)


def test_posterior_is_sigmoid_of_log_odds_and_samples_match_theta(rng):
    x, y = create_blobs(1, 8)
    model = fit_bernoulli(x > 0, y)
    np.testing.assert_allclose(sigmoid(model.log_odds(x > 0)), model.predict_proba(x > 0)[:, 0])
    np.testing.assert_allclose(fit_bernoulli(*model.sample(50_000, rng)).means, model.means, atol=0.02)


@pytest.mark.parametrize(
    ("points", "smoothing", "message"),
    [
        ([[0], [2]], 1, "Threshold"),
        ([[0], [1]], -1, "smoothing must be a finite non-negative number, got -1"),
    ],
)
def test_invalid_input_raises_descriptive_error(points, smoothing, message):
    with pytest.raises(ValueError, match=message):
        fit_bernoulli(points, ["a", "b"], smoothing)


def test_zero_count_without_smoothing_gives_zero_posterior_or_the_priors():
    model = fit_bernoulli([[1, 1], [1, 0], [1, 1], [0, 0], [1, 0]], list("aaabb"), smoothing=0)
    assert model.one_counts.tolist() == [[3, 2], [1, 0]]
    assert model.predict_proba([[1, 1], [0, 0]]).tolist() == [[1, 0], [0, 1]]
    np.testing.assert_allclose(model.predict_proba([[1, 0], [0, 1]]), [[0.5, 0.5], [0.6, 0.4]])
    assert model.log_likelihood([0, 1]).tolist() == [[-np.inf, -np.inf]]
    with pytest.raises(ValueError, match="log_odds is infinite"):
        model.log_odds_around([0, 0])
