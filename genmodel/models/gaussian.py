"""A Gaussian for each class: p(x|Cₖ) = N(x; μₖ, Σₖ), fitted by maximum likelihood."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from genmodel.models.classifier import Classifier
from genmodel.models.log_odds import LogOdds
from genmodel.numerics.arrays import Floats, make_read_only
from genmodel.numerics.blocks import compute_mean
from genmodel.numerics.covariance import Covariance
from genmodel.numerics.degenerate import make_invertible
from genmodel.numerics.incomplete import estimate_complete_row_moments, estimate_present_value_moments
from genmodel.numerics.invertible import InvertibleCovariance
from genmodel.numerics.labels import group_rows
from genmodel.numerics.marginals import LOG_TWO_PI, create_marginal_scores
from genmodel.numerics.mean import Mean
from genmodel.numerics.moments import Moments, estimate_moments, get_relative_rounding_error
from genmodel.numerics.notes import RegularisationNote
from genmodel.numerics.options import (
    Priors,
    Shrinkage,
    parse_covariance_option,
    validate_flag,
    validate_priors,
    validate_shrinkage,
)
from genmodel.numerics.points import get_feature_names, has_nan, validate_points
from genmodel.numerics.scorers import GaussianScorer, Scorer
from genmodel.numerics.shrinkage import shrink_covariances


def fit_gaussian(
    points: ArrayLike,
    labels: ArrayLike,
    covariance: Literal["shared", "separate"] = "shared",
    diagonal: bool = False,
    priors: Priors = None,
    *,
    classes: ArrayLike | None = None,
    common_unit: bool = False,
    shrinkage: Shrinkage = None,
    allow_missing: bool = False,
) -> GaussianModel:
    """Fit a Gaussian to each class.

    Parameters
    ----------
    points : array-like of shape (N, D)
        The training points. A data frame's column names are stored, and matched by name in later calls.
    labels : array-like of shape (N,)
        The class of each point.
    covariance : {"shared", "separate"}
        One Σ for all classes (LDA), or one for each (QDA).
    diagonal : bool
        Treat the features as independent within a class.
    priors : array-like of shape (K,) or mapping, optional
        P(Cₖ). The default is Nₖ/N.
    classes : array-like of shape (K,), optional
        The order of the classes. The default is sorted order.
    common_unit : bool
        All features have one unit, so shrinkage and degenerate data use plain distances.
    shrinkage : float or "auto", optional
        None shrinks only a Σ that has too few rows. A number is λ in (1 − λ)Σ + λ(tr Σ / D)I, on standardised
        features, and 0 never shrinks. "auto" applies the default's estimator to every Σ.
    allow_missing : bool
        Treat NaN as a missing feature. The model then scores a row by the exact marginal density of the features that
        it has. With `diagonal`, the fit uses each value that is present, and otherwise the rows without NaN.

    Returns
    -------
    GaussianModel
        The fitted model.

    Raises
    ------
    ValueError
        If an argument is invalid, the labels are continuous, or there are fewer than two classes.

    Examples
    --------
    >>> fit_gaussian([[0], [2], [4], [6]], ["a", "a", "b", "b"]).predict([[2.5]]).tolist()
    ['a']
    """
    t, diagonal, shrinkage = (
        parse_covariance_option(covariance),
        validate_flag("diagonal", diagonal),
        validate_shrinkage(shrinkage),
    )
    allow_missing = validate_flag("allow_missing", allow_missing)
    moments = compute_class_moments(points, labels, classes, diagonal, t == 1, allow_missing)
    return fit_moments(moments, t, diagonal, priors, common_unit, shrinkage, allow_missing)


def estimate_mean_and_covariance(x: Floats) -> tuple[Floats, Floats]:
    """Return the maximum likelihood estimates: μ is the mean of x, and Σ the mean of (x − μ)(x − μ)ᵀ."""
    mu = compute_mean(x)
    deviations = x - mu
    return mu, deviations.T @ deviations / len(x)


def estimate_mean_and_variances(x: Floats) -> tuple[Floats, Floats]:
    """Return μ and the diagonal of Σ, which is all that naive Bayes needs: its features are independent."""
    mu = compute_mean(x)
    deviations = x - mu
    return mu, compute_mean(np.square(deviations, out=deviations))


def compute_log_density(x: Floats, mu: Mean, sigma: InvertibleCovariance) -> Floats:
    """Return ln N(x; μ, Σ) = −½ [(x − μ)ᵀΣ⁻¹(x − μ) + ln|Σ| + D ln 2π] for each row of x."""
    log_density: Floats = -0.5 * (
        sigma.compute_squared_distance(x - mu) + (sigma.log_determinant + sigma.rank * LOG_TWO_PI)
    )
    return log_density


def compute_class_moments(
    points: ArrayLike,
    labels: ArrayLike,
    classes: ArrayLike | None = None,
    diagonal: bool = False,
    shared: bool = False,
    allow_missing: bool = False,
) -> Moments:
    """Return Nₖ, μₖ and Σₖ of each class. With `shared`, the result may hold only the shared Σ, to save memory."""
    estimate = estimate_mean_and_variances if diagonal else estimate_mean_and_covariance
    if not (allow_missing and has_nan(x := validate_points(points))):
        return estimate_moments(estimate, points, labels, classes, not diagonal, shared)
    names, rows = group_rows(labels, len(x), classes)
    if diagonal:
        moments = estimate_present_value_moments(x, names, rows)
    else:
        moments = estimate_complete_row_moments(estimate, x, names, rows, shared)
    return replace(
        moments, features=get_feature_names(points), relative_rounding_error=get_relative_rounding_error(points)
    )


def fit_moments(
    moments: Moments,
    t: float,
    diagonal: bool = False,
    priors: Priors = None,
    common_unit: bool = False,
    shrinkage: Shrinkage = None,
    allow_missing: bool = False,
) -> GaussianModel:
    """Build the model whose shared Σ has weight t: by maximum likelihood, unless `shrinkage` applies."""
    if shrunk := shrink_covariances(moments, t, diagonal, common_unit, shrinkage):
        sigmas, notes, intensity = shrunk
    else:
        sigmas, notes = make_invertible(_interpolate_covariances(moments, t), moments, diagonal, common_unit)
        intensity = 0.0
    if count := moments.incomplete_count:
        notes += (RegularisationNote("incomplete-rows-used" if diagonal else "incomplete-rows-dropped", count),)
    return GaussianModel(
        classes=moments.classes,
        counts=moments.counts,
        priors=validate_priors(priors, moments.classes, moments.counts),
        means=np.array([mu.rounded for mu in moments.means]),
        remainders=np.array([mu.remainder for mu in moments.means]),
        sigmas=sigmas,
        sharing=t,
        diagonal=diagonal,
        features=moments.features,
        regularisation_notes=notes,
        shrinkage=intensity,
        allow_missing=allow_missing,
    )


def _interpolate_covariances(moments: Moments, t: float) -> tuple[Covariance, ...]:
    """Return (1 − t)Σₖ + tΣ, where Σ is the mean of the Σₖ weighted by Nₖ/N. At t = 1, return Σ only once."""
    sigmas = moments.covariances
    if t == 0 or len(sigmas) == 1:
        return sigmas
    terms = zip(np.sqrt(moments.variance_weights), sigmas, strict=True)
    sigma = Covariance.sum_all(Covariance(root_weight * sigma_k.root) for root_weight, sigma_k in terms)
    return (sigma,) if t == 1 else tuple((1 - t) * sigma_k + t * sigma for sigma_k in sigmas)


@dataclass(frozen=True, eq=False, repr=False)
class GaussianModel(Classifier):
    """A `Classifier` with Gaussian classes, as returned by `fit_gaussian` and `gaussian_model`.

    Attributes
    ----------
    shrinkage : float
        The λ that was applied, or 0. See `Classifier` for the other attributes.

    Examples
    --------
    >>> model = fit_gaussian([[0], [2], [4], [6]], ["a", "a", "b", "b"])
    >>> model.means.tolist(), model.covariances.round(6).tolist(), model.shrinkage
    ([[1.0], [5.0]], [[[1.0]], [[1.0]]], 0.0)
    """

    remainders: Floats  # (K, D): the rounding error of `means`
    sigmas: tuple[InvertibleCovariance, ...]
    sharing: float  # t, from 0 (separate Σₖ) to 1 (shared Σ)
    diagonal: bool
    shrinkage: float = 0.0
    redundant_feature_count: int = 0  # one for each one-hot encoded column, whose features add up to 1

    @property
    def shared(self) -> bool:
        return self.sharing == 1

    def select_pair(self, i: int, j: int) -> GaussianModel:
        """Return the model restricted to the classes at indices i and j, which defines their log-odds."""
        indices = [i, j]
        arrays = {name: getattr(self, name)[indices] for name in ("classes", "counts", "means", "remainders")}
        priors = self.priors[indices] / self.priors[indices].sum()
        return replace(self, priors=priors, sigmas=(self.sigmas[i], self.sigmas[j]), **arrays)

    def _create_scorer(self) -> Scorer:
        scorer = GaussianScorer(
            compute_log_density, self._precise_means, self.sigmas, self.priors, self.shared, self.diagonal
        )
        return self._add_marginals(scorer, create_marginal_scores(self._precise_means, self.sigmas, self.counts))

    def _compute_log_likelihood_ratio(self, centre: Floats) -> LogOdds:
        """Subtract the two log densities, and collect the terms in x. Bayes' rule adds ln [P(C₁) / P(C₂)] to b."""
        mu1, mu2 = (mu - centre for mu in self._precise_means)
        sigma1, sigma2 = self.sigmas
        if self.shared:  # the quadratic terms cancel
            w = sigma1.solve(self._precise_means[0] - self._precise_means[1])  # Σ⁻¹(μ₁ − μ₂)
            b = -0.5 * w @ (mu1 + mu2)
            return LogOdds.create_linear(w, float(b))
        A = -0.5 * (sigma1.inverse - sigma2.inverse)
        w = sigma1.solve(mu1) - sigma2.solve(mu2)  # Σ₁⁻¹μ₁ − Σ₂⁻¹μ₂
        b = -0.5 * (
            sigma1.compute_squared_distance(mu1) - sigma2.compute_squared_distance(mu2)
        )  # −½ (μ₁ᵀΣ₁⁻¹μ₁ − μ₂ᵀΣ₂⁻¹μ₂)
        b -= 0.5 * (sigma1.log_determinant - sigma2.log_determinant)
        return LogOdds(A, w, float(b))

    def _sample_class(self, k: int, sample_count: int, rng: np.random.Generator) -> Floats:
        points: Floats = self.means[k] + self.sigmas[k].sample_noise(sample_count, rng)
        return points

    @cached_property
    def covariances(self) -> Floats:
        return make_read_only(np.array([sigma.matrix for sigma in self.sigmas]))

    @property
    def n_parameters(self) -> int:
        k, d = len(self.means), self.means.shape[1] - self.redundant_feature_count
        parameters_per_covariance = d if self.diagonal else d * (d + 1) // 2
        return int((k - 1) + k * d + parameters_per_covariance * (1 if self.shared else k))

    @cached_property
    def _precise_means(self) -> list[Mean]:
        return [Mean(*parts) for parts in zip(self.means, self.remainders, strict=True)]
