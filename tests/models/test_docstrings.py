"""Every function, class and method that docs/library.md shows has a NumPy-style docstring whose examples pass."""

import doctest
import inspect
from functools import cached_property

import pytest

import genmodel
from genmodel import Classifier, LogOdds, rivals
from genmodel.boundary import boundary
from genmodel.estimator import GaussianClassifier
from genmodel.geometry import Ring, View, ring

PUBLIC_API = [
    *(getattr(genmodel, name) for name in genmodel.__all__),
    Classifier.predict,
    Classifier.predict_proba,
    Classifier.log_likelihood,
    Classifier.log_density,
    Classifier.sample,
    Classifier.log_odds,
    Classifier.log_odds_around,
    Classifier.covariances,
    Classifier.notes,
    Classifier.n_parameters,
    genmodel.MixedNaiveBayesModel.conditionals,
    LogOdds.__call__,
    View,
    View.centre,
    ring,
    Ring,
    Ring.points,
    boundary,
    rivals.least_squares,
    rivals.logistic,
    rivals.perceptron,
    rivals.svm,
    GaussianClassifier,
    GaussianClassifier.fit,
    GaussianClassifier.predict,
    GaussianClassifier.predict_proba,
]


def unwrap_property(member):
    if isinstance(member, cached_property):
        return member.func
    return member.fget if isinstance(member, property) else member


DEFINITIONS = [unwrap_property(member) for member in PUBLIC_API]


@pytest.mark.parametrize("definition", DEFINITIONS, ids=lambda definition: definition.__qualname__)
def test_docstring_examples_pass(definition):
    namespace = vars(inspect.getmodule(definition))
    examples = doctest.DocTestParser().get_doctest(definition.__doc__, namespace, definition.__qualname__, None, None)
    results = doctest.DocTestRunner(verbose=False).run(examples)
    assert results.attempted > 0
    assert results.failed == 0


@pytest.mark.parametrize("function", list(filter(inspect.isfunction, DEFINITIONS)), ids=lambda f: f.__qualname__)
def test_docstring_lists_every_parameter_in_order(function):
    expected = [name for name in inspect.signature(function).parameters if name != "self"]
    section = function.__doc__.partition("Parameters\n----------\n")[2].partition("\n\n")[0]
    documented = [line.partition(" : ")[0] for line in section.splitlines() if not line.startswith(" ")]
    assert documented == expected
