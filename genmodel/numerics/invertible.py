"""Factorised covariances. Σ⁻¹ and |Σ| are restricted to the subspace in which the data varies."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from genmodel.numerics.arrays import Floats, ReadOnlyArrays
from genmodel.numerics.blocks import compute_dot_products


@dataclass(frozen=True, eq=False)
class InvertibleCovariance(ReadOnlyArrays, ABC):
    root: Floats  # maps standard normal noise to noise with covariance Σ
    whitener: Floats  # the inverse map
    log_determinant: float
    rank: int  # the dimension of the subspace

    @property
    @abstractmethod
    def matrix(self) -> Floats:
        """Σ."""

    @property
    @abstractmethod
    def inverse(self) -> Floats:
        """Σ⁻¹."""

    @abstractmethod
    def solve(self, v: Floats) -> Floats:
        """Return Σ⁻¹v, for one vector or for each row."""

    @abstractmethod
    def compute_squared_distance(self, v: Floats) -> Floats:
        """Return the squared Mahalanobis distance vᵀΣ⁻¹v, for one vector or for each row."""

    @abstractmethod
    def whiten(self, v: Floats) -> Floats:
        """Return vW for each row, where WWᵀ = Σ⁻¹: coordinates in which Σ is the identity."""

    @abstractmethod
    def whiten_transposed(self, u: Floats) -> Floats:
        """Return uWᵀ for each row: the feature weights that give the whitened direction u."""

    @abstractmethod
    def sample_noise(self, sample_count: int, rng: np.random.Generator) -> Floats:
        """Return `sample_count` rows from N(0, Σ)."""


class FullCovariance(InvertibleCovariance):
    """`root` is (rank, D), and `whitener` is (D, rank)."""

    @property
    def matrix(self) -> Floats:
        matrix: Floats = self.root.T @ self.root
        return matrix

    @property
    def inverse(self) -> Floats:
        inverse: Floats = self.whitener @ self.whitener.T
        return inverse

    def solve(self, v: Floats) -> Floats:
        return self.whiten_transposed(self.whiten(v))

    def whiten(self, v: Floats) -> Floats:
        whitened: Floats = v @ self.whitener
        return whitened

    def whiten_transposed(self, u: Floats) -> Floats:
        weights: Floats = u @ self.whitener.T
        return weights

    def compute_squared_distance(self, v: Floats) -> Floats:
        whitened = compute_dot_products(self.whitener.T, v)
        squared_distances: Floats = np.einsum("r...,r...->...", whitened, whitened)
        return squared_distances

    def sample_noise(self, sample_count: int, rng: np.random.Generator) -> Floats:
        samples: Floats = rng.standard_normal((sample_count, self.rank)) @ self.root
        return samples


class DiagonalCovariance(InvertibleCovariance):
    """`root` and `whitener` are the (D,) diagonals, with 0 for a constant feature."""

    @property
    def matrix(self) -> Floats:
        return np.diag(self.root**2)

    @property
    def inverse(self) -> Floats:
        return np.diag(self.whitener**2)

    def solve(self, v: Floats) -> Floats:
        return v * self.whitener**2

    def whiten(self, v: Floats) -> Floats:
        return v * self.whitener

    def whiten_transposed(self, u: Floats) -> Floats:
        return self.whiten(u)

    def compute_squared_distance(self, v: Floats) -> Floats:
        squared_distances: Floats = np.square(v) @ self.whitener**2
        return squared_distances

    def sample_noise(self, sample_count: int, rng: np.random.Generator) -> Floats:
        return rng.standard_normal((sample_count, len(self.root))) * self.root


@dataclass(frozen=True, eq=False)
class LowRankCovariance(InvertibleCovariance):
    """Σ = diag(root)·(I + FᵀF)·diag(root), with F = coefficients·basis. Only `matrix` and `inverse` are D×D.

    `root` and `whitener` are (D,), and describe the diagonal term. F's rows are orthogonal, so a function of
    I + FᵀF is I + Fᵀ·diag(g)·F for some gains g. F is never formed, which lets the classes share one `basis`.
    """

    basis: Floats  # (R, D)
    coefficients: Floats  # (R, R)
    eigenvalues: Floats  # (R,): the squared lengths of F's rows

    @property
    def matrix(self) -> Floats:
        factor = self.coefficients @ self.basis * self.root
        matrix: Floats = factor.T @ factor
        matrix[np.diag_indices_from(matrix)] += self.root**2
        return matrix

    @property
    def inverse(self) -> Floats:
        factor = (self.coefficients / np.sqrt(1 + self.eigenvalues)[:, None]) @ self.basis * self.whitener
        inverse: Floats = factor.T @ factor
        inverse *= -1
        inverse[np.diag_indices_from(inverse)] += self.whitener**2
        return inverse

    def solve(self, v: Floats) -> Floats:
        return self._apply_gains(v * self.whitener, -1 / (1 + self.eigenvalues)) * self.whitener

    def whiten(self, v: Floats) -> Floats:
        return self._apply_inverse_root(v * self.whitener)

    def whiten_transposed(self, u: Floats) -> Floats:
        return self._apply_inverse_root(u) * self.whitener

    def compute_squared_distance(self, v: Floats) -> Floats:
        scaled = v * self.whitener
        return self.compute_projected_distance(np.vecdot(scaled, scaled), scaled @ self.basis.T)

    def compute_projected_distance(self, squared_norms: Floats, projections: Floats) -> Floats:
        """Return vᵀΣ⁻¹v from |u|² and u·basisᵀ, where u = v·whitener, by the Woodbury identity."""
        squared_distances: Floats = squared_norms - np.square(projections @ self.coefficients.T) @ (
            1 / (1 + self.eigenvalues)
        )
        return squared_distances

    def sample_noise(self, sample_count: int, rng: np.random.Generator) -> Floats:
        samples: Floats = rng.standard_normal((sample_count, len(self.basis))) @ self.coefficients @ self.basis
        samples += rng.standard_normal(samples.shape)
        return samples * self.root

    def _apply_gains(self, v: Floats, gains: Floats) -> Floats:
        """Return v(I + Fᵀ·diag(gains)·F)."""
        result: Floats = v + (v @ self.basis.T @ self.coefficients.T * gains) @ self.coefficients @ self.basis
        return result

    def _apply_inverse_root(self, v: Floats) -> Floats:
        """Return v(I + FᵀF)^(−½)."""
        return self._apply_gains(v, -1 / (1 + self.eigenvalues + np.sqrt(1 + self.eigenvalues)))
