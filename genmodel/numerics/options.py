"""Validate a fit's options, strictly enough that a misplaced positional argument is rejected."""

from collections.abc import Mapping
from numbers import Real
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from genmodel.numerics.arrays import Floats, Indices, Labels
from genmodel.numerics.points import is_default_index, require_unmasked

type Priors = ArrayLike | Mapping[Any, float] | None
type Shrinkage = float | Literal["auto"] | None
SHARING_BY_COVARIANCE = {"shared": 1.0, "separate": 0.0}


def parse_covariance_option(covariance: object) -> float:
    """Return the weight t of the shared Σ that the `covariance` option names."""
    if not isinstance(covariance, str) or covariance not in SHARING_BY_COVARIANCE:
        raise ValueError(f'covariance must be "shared" or "separate", got {covariance!r}.')
    return SHARING_BY_COVARIANCE[covariance]


def validate_flag(name: str, value: object) -> bool:
    if not isinstance(value, Real | np.bool_) or value not in (False, True):
        raise ValueError(f"{name} must be True or False, got {value!r}. Pass priors by keyword, as priors=...")
    return bool(value)


def validate_smoothing(value: float) -> float:
    if not isinstance(value, Real) or not 0 <= value < np.inf:
        raise ValueError(
            f"smoothing must be a finite non-negative number, got {value!r}. Pass priors by keyword, as priors=..."
        )
    return float(value)


def validate_shrinkage(shrinkage: object) -> Shrinkage:
    """Return `shrinkage` as None, "auto" or a float, or raise a ValueError."""
    if shrinkage is None:
        return None
    if isinstance(shrinkage, str) and shrinkage == "auto":
        return "auto"
    if isinstance(shrinkage, Real) and not isinstance(shrinkage, bool) and 0 <= float(shrinkage) <= 1:
        return float(shrinkage)
    raise ValueError(f'shrinkage must be None, "auto" or a number from 0 to 1, got {shrinkage!r}.')


def validate_priors(priors: Priors, classes: Labels, counts: Indices) -> Floats:
    """Return the (K,) priors P(Cₖ) in class order, or Nₖ/N if `priors` is None."""
    if priors is None:
        return counts / int(counts.sum())
    require_unmasked(priors, "priors")
    ordered = _sort_by_class(priors, classes.tolist())
    try:
        values = np.array(ordered, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise _create_priors_error(priors, len(counts)) from error
    if values.shape != counts.shape or not (values >= 0).all() or not abs(values.sum() - 1) < 1e-6:
        raise _create_priors_error(values.tolist(), len(counts))
    return values / float(values.sum())


def _create_priors_error(priors: object, class_count: int) -> ValueError:
    return ValueError(
        f"priors must be {class_count} numbers from 0 to 1 that add up to 1, got {priors!r}. "
        "Pass None to use the class frequencies."
    )


def _sort_by_class(priors: Any, classes: list[Any]) -> Any:
    """Reorder a mapping or a pandas Series by its keys. Return anything else unchanged."""
    if not hasattr(priors, "keys"):
        return priors
    names = tuple(priors.keys())
    if len(names) == len(classes) and set(names) == set(classes):
        by_name = dict(priors.items())
        return [by_name[name] for name in classes]
    if is_default_index(names) and not isinstance(priors, Mapping):
        return priors
    raise ValueError(f"priors must have one key for each of the classes {classes}, got the keys {list(names)}.")
