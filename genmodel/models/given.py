"""Create a Gaussian model from known parameters, without fitting."""

import numpy as np
from numpy.typing import ArrayLike

from genmodel.models.gaussian import GaussianModel
from genmodel.numerics.options import Priors, validate_priors
from genmodel.numerics.parameters import factorise_covariance, validate_covariances, validate_means


def gaussian_model(
    means: ArrayLike, covariances: ArrayLike, priors: Priors = None, classes: ArrayLike | None = None
) -> GaussianModel:
    """Create a Gaussian model from known parameters.

    Parameters
    ----------
    means : array-like of shape (K, D)
        The mean of each class. With one feature, the shape can be (K,).
    covariances : array-like of shape (K, D, D) or (D, D)
        One Σ for each class, or one for all. With one feature, K variances or a single one.
    priors : array-like of shape (K,) or mapping, optional
        P(Cₖ). The default is 1/K.
    classes : array-like of shape (K,), optional
        The class labels. The default is 0 to K − 1.

    Returns
    -------
    GaussianModel
        A model whose `counts` are 0.

    Raises
    ------
    ValueError
        If an argument is invalid, or a covariance is not symmetric positive definite.

    Examples
    --------
    >>> gaussian_model([[0, 0], [2, 2]], np.eye(2), classes=["a", "b"]).predict([[2, 1]]).tolist()
    ['b']
    """
    mu = validate_means(means)
    sigmas = validate_covariances(covariances, *mu.shape)
    names = np.arange(len(mu)) if classes is None else np.array(classes)
    if names.shape != (len(mu),) or len(set(names.tolist())) < len(mu):
        raise ValueError(f"classes must be {len(mu)} unique labels, one for each mean, got {names.tolist()}.")
    return GaussianModel(
        classes=names,
        counts=np.zeros(len(mu), np.intp),
        priors=validate_priors(priors, names, np.ones(len(mu), np.intp)),
        means=mu,
        remainders=np.zeros_like(mu),
        sigmas=tuple(
            factorise_covariance(sigma, str(name)) for sigma, name in zip(sigmas, names.tolist(), strict=True)
        ),
        sharing=float((sigmas == sigmas[0]).all()),
        diagonal=False,
        features=None,
        regularisation_notes=(),
    )
