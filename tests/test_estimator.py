import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from genmodel.estimator import GaussianClassifier


@pytest.mark.parametrize(
    "options", [{}, {"covariance": "separate"}, {"covariance": "separate", "diagonal": True}, {"shrinkage": "auto"}]
)
def test_estimator_passes_scikit_learn_checks(options):
    results = check_estimator(GaussianClassifier(**options), on_skip=None)
    not_passed = {result["check_name"] for result in results if result["status"] != "passed"}
    assert len(results) > 50
    assert not_passed <= {"check_array_api_input"}  # which runs only where SCIPY_ARRAY_API is set


def test_shrinkage_is_passed_to_model():
    assert GaussianClassifier(shrinkage=0.25).fit(*load_iris(return_X_y=True)).model_.shrinkage == 0.25


def test_estimator_supports_pipelines_and_cross_validation():
    x, y = load_iris(return_X_y=True, as_frame=True)
    actual = cross_val_predict(make_pipeline(StandardScaler(), GaussianClassifier()), x, y, method="predict_proba")
    expected = cross_val_predict(LinearDiscriminantAnalysis(solver="lsqr"), x, y, method="predict_proba")
    np.testing.assert_allclose(actual, expected, atol=1e-9)
    assert GridSearchCV(GaussianClassifier(), {"covariance": ["shared", "separate"]}).fit(x, y).best_score_ > 0.97
