"""Train/test splits, and cross-validation folds."""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from genmodel.numerics.arrays import Indices, Mask


class ByValue(Struct, frozen=True, tag="value"):
    column: str
    values: tuple[str, ...]  # rows with these values are test rows


class ByThreshold(Struct, frozen=True, tag="threshold"):
    column: str
    limit: float  # rows below this value are training rows


class ByShare(Struct, frozen=True, tag="share"):
    share: Annotated[float, Meta(ge=0, le=1)]  # the test fraction of each class
    seed: Annotated[int, Meta(ge=0)] = 0


Holdout = ByValue | ByThreshold | ByShare


def sample_stratified_holdout(labels: Indices, holdout: ByShare) -> Mask:
    """Return a random test mask with the fraction `holdout.share` of each class, leaving each a training row."""
    rng = np.random.default_rng(holdout.seed)
    held_out = np.zeros(len(labels), bool)
    for k in range(int(labels.max(initial=-1)) + 1):
        class_rows = np.flatnonzero(labels == k)
        count = min(round(holdout.share * len(class_rows)), len(class_rows) - 1)
        held_out[rng.permutation(class_rows)[:count]] = True
    return held_out


def assign_folds(labels: Indices, n_folds: int) -> Indices:
    """Return each row's stratified fold index. The only row of a class gets −1, so it is never a test row."""
    shuffled = np.random.default_rng(0).permutation(len(labels))
    by_class = shuffled[np.argsort(labels[shuffled].astype(np.int16), kind="stable")]
    fold_indices = np.empty(len(labels), np.intp)
    fold_indices[by_class] = np.arange(len(labels)) % n_folds
    return np.where(np.bincount(labels)[labels] > 1, fold_indices, -1)
