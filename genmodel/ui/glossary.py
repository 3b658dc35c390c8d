"""Definitions of the textbook's terms and symbols, which a tooltip shows."""

from typing import Literal

from genmodel.i18n import tr, translatable
from genmodel.templates import Content, Markup, render_html
from genmodel.ui.highlight import SYMBOL_IDS, format_highlight_key

TermId = Literal[
    "lda",
    "qda",
    "rda",
    "naive-bayes",
    "covariance",
    "mean",
    "sigmoid",
    "weights",
    "bias",
    "prior",
    "posterior",
    "density",
    "log-odds",
    "training-error",
    "test-error",
    "bayes-error",
    "bayes-risk",
    "mahalanobis",
    "roc",
    "auc",
    "discriminant",
    "cross-validation",
    "confusion-matrix",
    "parameter-count",
    "recall",
    "precision",
]
DEFINITIONS: dict[TermId, str] = {
    "lda": translatable(
        "Linear discriminant analysis: every class has a Gaussian with the same covariance, so the decision "
        "boundary is straight."
    ),
    "qda": translatable(
        "Quadratic discriminant analysis: each class has a Gaussian with its own covariance, so the decision "
        "boundary can curve."
    ),
    "rda": translatable(
        "Regularised discriminant analysis: each class’s covariance is moved towards the shared one, by a fraction t."
    ),
    "naive-bayes": translatable(
        "Naive Bayes treats the features as independent within each class, so its covariances are diagonal."
    ),
    "covariance": translatable(
        "Σ is the covariance matrix. It sets the size, shape and tilt of a class’s density contours."
    ),
    "mean": translatable("μ is the mean of a class’s points, at the centre of its density contours."),
    "sigmoid": translatable(
        "σ is the sigmoid function, σ(z) = 1 / (1 + e⁻ᶻ). It turns the log-odds z into a probability."
    ),
    "weights": translatable(
        "w is the weight vector. With a shared covariance it is perpendicular to the decision boundary."
    ),
    "bias": translatable("b is the bias. Changing it moves the decision boundary without turning it."),
    "prior": translatable("The prior P(Cₖ) is the probability of a class before x is seen."),
    "posterior": translatable("The posterior P(Cₖ | x) is the probability of a class once x is seen."),
    "density": translatable(
        "The class-conditional density p(x | Cₖ) says how typical x is of a class. It is not a probability, "
        "and can exceed 1."
    ),
    "log-odds": translatable(
        "The log-odds z is ln [P(C₁ | x) / P(C₂ | x)]. It is positive where the first class is the more probable."
    ),
    "training-error": translatable(
        "The training error is the fraction of the points used for fitting that the model misclassifies."
    ),
    "test-error": translatable(
        "The test error is the fraction of the test set that the model misclassifies. Those points are not "
        "used for fitting."
    ),
    "bayes-error": translatable(
        "The Bayes error is the lowest error that any classifier can expect on this distribution. "
        "The error on one sample can be lower by chance."
    ),
    "bayes-risk": translatable(
        "The Bayes risk is the lowest expected cost that any decision rule can reach on this distribution."
    ),
    "mahalanobis": translatable(
        "The Mahalanobis distance is the distance from a class’s mean, in that class’s standard deviations."
    ),
    "roc": translatable(
        "The ROC curve plots the true positive rate against the false positive rate, for every threshold."
    ),
    "auc": translatable("AUC is the area under the ROC curve. It is 0.5 for guessing, and 1 for a perfect ranking."),
    "discriminant": translatable(
        "A class’s discriminant function is ln p(x | Cₖ) + ln P(Cₖ). The class with the largest one is predicted."
    ),
    "cross-validation": translatable(
        "Cross-validation splits the rows into folds, and tests each fold with a model fitted to the others."
    ),
    "confusion-matrix": translatable(
        "The confusion matrix counts the points by their true class and their predicted class."
    ),
    "recall": translatable(
        "A class’s recall, or true positive rate, is the fraction of its points that are predicted as that class."
    ),
    "precision": translatable(
        "A class’s precision is the fraction of the points predicted as that class that truly belong to it."
    ),
    "parameter-count": translatable(
        "The number of values that the model estimates from the training set. More of them need more points."
    ),
}


def render_term(term_id: TermId, label: Content, k: int | None = None) -> Markup:
    """Render `label` with the definition of `term_id` as its tooltip. It must not be inside a button or a label.

    The terms for μ, Σ, w and b are also linked to the plot: to the part of class `k`, or else of every class.
    """
    definition = tr(DEFINITIONS[term_id])
    highlight = t' data-highlight="{format_highlight_key(term_id, k)}"' if term_id in SYMBOL_IDS.values() else ""
    return render_html(
        t'<span class="gm-term" role="term" tabindex="0" data-definition="{definition}" '
        t'aria-description="{definition}"{highlight}>{label}</span>'
    )
