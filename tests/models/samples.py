import numpy as np


def create_blobs(seed, feature_count=3, class_count=2, row_count=120):
    """Return points and labels for overlapping classes of different sizes and covariances."""
    rng = np.random.default_rng(seed)
    labels = rng.permutation(
        np.r_[np.arange(row_count // 2) % class_count, rng.integers(class_count, size=row_count - row_count // 2)]
    )
    mixing = np.eye(feature_count) + 0.3 * rng.normal(size=(class_count, feature_count, feature_count))
    points = np.einsum("nd,nde->ne", rng.normal(size=(row_count, feature_count)), mixing[labels])
    return points + rng.normal(size=(class_count, feature_count))[labels], labels
