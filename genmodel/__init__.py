"""Generative classifiers, small enough to read. Importing this loads NumPy and nothing heavier."""

from genmodel.evaluation.true_error import bayes_error
from genmodel.models.bernoulli import BernoulliModel, fit_bernoulli
from genmodel.models.classifier import Classifier
from genmodel.models.gaussian import GaussianModel, fit_gaussian
from genmodel.models.given import gaussian_model
from genmodel.models.log_odds import LogOdds
from genmodel.models.mixed_naive_bayes import MixedNaiveBayesModel, fit_naive_bayes

__all__ = [
    "BernoulliModel",
    "Classifier",
    "GaussianModel",
    "LogOdds",
    "MixedNaiveBayesModel",
    "bayes_error",
    "fit_bernoulli",
    "fit_gaussian",
    "fit_naive_bayes",
    "gaussian_model",
]
