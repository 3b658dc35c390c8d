"""Assertions of what the lesson's text states about its own data. The tests run every public function."""

import math

import numpy as np

from genmodel.scenes.lessons.why_not_regression import counting_errors, outliers, three_classes


def check_outliers_rotate_only_least_squares_and_lda() -> None:
    near = outliers.SCENE.compute_facts()
    far = outliers.SCENE.compute_facts(group=near["far"])
    assert len(near["group"]) == 20
    assert not any(near["errors"].values())
    for model_id in ("least-squares", "gaussians"):
        assert _compute_angle_degrees(near["w"][model_id], far["w"][model_id]) > 25
        assert far["errors"][model_id] > 0
    assert _compute_angle_degrees(far["w"]["least-squares"], far["w"]["gaussians"]) < 1e-3
    for model_id in ("logistic", "perceptron", "svm"):
        near = outliers.SCENE.compute_facts(rival=model_id)
        far = outliers.SCENE.compute_facts(rival=model_id, group=near["far"])
        assert near["errors"][model_id] == 0
        assert _compute_angle_degrees(near["w"][model_id], far["w"][model_id]) < 5
        assert far["errors"][model_id] == 0


def check_one_degree_rotation_rarely_changes_error_count() -> None:
    normals = [(math.cos(angle), math.sin(angle)) for angle in np.radians(np.arange(361.0))]
    errors = [counting_errors.SCENE.compute_facts(normal=normal)["errors"] for normal in normals]
    assert 0.85 < np.mean(np.diff(errors) == 0) < 1


def check_label_codes_change_only_regression_regions() -> None:
    first, *others = (three_classes.SCENE.compute_facts(codes=codes) for codes in ("123", "132", "213"))
    for other in others:
        assert other["gaussian_w"] == first["gaussian_w"]
        assert _compute_angle_degrees(other["regression_w"], first["regression_w"]) > 25
    assert all(facts["errors"][0] > 0 for facts in (first, *others))


def _compute_angle_degrees(a: list[float], b: list[float]) -> float:
    return abs(math.degrees(math.atan2(a[0] * b[1] - a[1] * b[0], a[0] * b[0] + a[1] * b[1])))
