"""Render the table that compares the models' accuracy and AUC."""

from dataclasses import dataclass, field

from genmodel.data.dataset import Dataset
from genmodel.data.formatting import format_fraction
from genmodel.data.selection import ComparisonOptions, ModelId
from genmodel.evaluation.comparison import (
    N_FOLDS,
    Evaluation,
    cross_validate_majority_baseline,
    score_majority_baseline,
)
from genmodel.evaluation.metrics import Accuracy, Predictions, compute_accuracy
from genmodel.evaluation.roc import RankedScores
from genmodel.i18n import tr, translatable
from genmodel.tables.pipeline import TablePipeline
from genmodel.tables.threshold import THRESHOLD_RANGE
from genmodel.templates import Markup, render_html
from genmodel.ui import containers, controls
from genmodel.ui.glossary import TermId, render_term
from genmodel.ui.markup import render_heading, render_paragraph, render_table

MODEL_NAMES: dict[ModelId, str] = {
    "shared": translatable("Shared Σ (LDA)"),
    "separate": translatable("Separate Σ (QDA)"),
    "blend": translatable("Regularised (RDA)"),
    "naive-bayes": translatable("Naive Bayes"),
    "bernoulli": translatable("Bernoulli naive Bayes"),
    "logistic": translatable("Logistic regression"),
}


@dataclass
class Comparison:
    """Each model's results. "Validation" means the test set if there is one, and otherwise cross-validation."""

    dataset: Dataset
    choices: ComparisonOptions
    evaluations: dict[ModelId, Evaluation]
    threshold_key: str
    pipeline: TablePipeline
    fold_outcomes: dict[ModelId, Predictions] = field(default_factory=dict)
    is_cross_validating: bool = False

    @property
    def selected_model(self) -> ModelId:
        return self.choices.model if self.choices.model in self.evaluations else "shared"

    @property
    def has_test_rows(self) -> bool:
        return bool(self.dataset.held_out.any())

    @property
    def validation_title(self) -> str:
        return tr("Test set") if self.has_test_rows else tr("Cross-validation")

    def get_validation_outcome(self, model: ModelId) -> Predictions | None:
        """Return the outcome on rows that `model` was not fitted to, or None if cross-validation has not run."""
        return self.evaluations[model].test if self.has_test_rows else self.fold_outcomes.get(model)

    @property
    def shows_validation(self) -> bool:
        """Whether the confusion matrix and the ROC curves use the validation rows instead of the training rows."""
        is_requested = self.has_test_rows if self.choices.rows is None else self.choices.rows == "test"
        return is_requested and self.get_validation_outcome(self.selected_model) is not None

    def get_displayed_outcome(self, model: ModelId) -> Predictions:
        return (self.get_validation_outcome(model) if self.shows_validation else None) or self.evaluations[model].train


def render_comparison_table(comparison: Comparison) -> Markup:
    dataset, choices = comparison.dataset, comparison.choices
    has_two_classes = len(dataset.classes) == 2
    headings = [
        tr("Model"),
        render_term("parameter-count", tr("Parameters")),
        tr("Training accuracy"),
        tr("Test accuracy")
        if comparison.has_test_rows
        else render_term("cross-validation", tr("Cross-validated accuracy")),
    ]
    rows = []
    for model, evaluation in comparison.evaluations.items():
        name = controls.render_toggle(
            "radio", "model", tr(MODEL_NAMES[model]), model == comparison.selected_model, value=model
        )
        outcomes = evaluation.train, comparison.get_validation_outcome(model)
        scores = [
            _render_accuracy(compute_accuracy(outcome.compute_confusion(choices.threshold))) if outcome else "–"
            for outcome in outcomes
        ]
        rows.append([name, f"{evaluation.n_parameters:,}", *scores])
        if has_two_classes:
            rows[-1].append(_format_auc(comparison.get_displayed_outcome(model)))
    baselines = (
        score_majority_baseline(dataset, held_out=False),
        score_majority_baseline(dataset, held_out=True)
        if comparison.has_test_rows
        else cross_validate_majority_baseline(dataset),
    )
    rows.append([tr("Baseline: always the majority class"), "", *map(_render_accuracy, baselines)])
    if has_two_classes:
        split_title = comparison.validation_title if comparison.shows_validation else tr("Training set")
        headings.append(render_html(t"{render_term('auc', 'AUC')} <small>{split_title}</small>"))
        rows[-1].append("0.500")

    sliders = [
        controls.render_slider_with_input(
            "sharing", tr("RDA’s t, from separate Σ (0) to shared Σ (1)"), choices.sharing, (0, 1, 0.01)
        )
    ]
    if has_two_classes:
        label = tr("Threshold: predict {name} above this posterior", name=dataset.classes[0])
        sliders.append(
            controls.render_slider_with_input(
                "threshold", label, choices.threshold, THRESHOLD_RANGE, comparison.threshold_key
            )
        )
    title = tr("The models compared")
    scores_table = containers.render_scroll_region(title, render_table(headings, rows, "gm-comparison"))
    status = _render_cross_validation_status(comparison) + render_html(
        render_paragraph(note, "gm-secondary-text") for note in _collect_scoring_notes(comparison)
    )
    introduction = render_heading(title) + _render_definitions(has_two_classes)
    return introduction + scores_table + status + containers.render_group("gm-pair", *sliders)


def _collect_scoring_notes(comparison: Comparison) -> list[str]:
    dataset, notes = comparison.dataset, []
    if "logistic" not in comparison.evaluations:
        notes.append(
            tr(
                "Logistic regression is left out, because it would take too long on this table. "
                "Choose fewer features or classes to include it."
            )
        )
    if dataset.skipped_incomplete is not None:
        notes.append(
            tr(
                "Naive Bayes is also fitted to the training rows that have missing features ({count}). "
                "No score counts them, so every model is scored on the same rows.",
                count=f"{len(dataset.skipped_incomplete[1]):,}",
            )
        )
    return notes


def _render_definitions(has_threshold: bool) -> Markup:
    """Define the terms that appear in the controls' labels, which cannot contain a tooltip."""
    labels: dict[TermId, str] = {"covariance": "Σ", "lda": "LDA", "qda": "QDA", "rda": "RDA"}
    labels["naive-bayes"] = tr("Naive Bayes")
    if has_threshold:
        labels["posterior"] = tr("Posterior")
    explanation = tr(
        "Accuracy is the fraction of rows that a model classifies correctly, and the error is 1 − accuracy. "
        "Choose a model to see its details below."
    )
    terms = [render_term(term_id, label) for term_id, label in labels.items()]
    return render_paragraph(explanation, "gm-secondary-text") + render_html(
        t'<p class="gm-text gm-secondary-text gm-definitions">{tr("Definitions:")}{terms}</p>'
    )


def _render_accuracy(accuracy: Accuracy) -> Markup:
    if not accuracy.total:
        return render_html("–")
    counts = tr("{correct} of {total}", correct=f"{accuracy.correct:,}", total=f"{accuracy.total:,}")
    return render_html(t"<b>{accuracy.format_percent(1)}</b> <small>{counts}</small>")


def _format_auc(outcome: Predictions) -> str:
    return format_fraction(outcome.auc) if isinstance(outcome, RankedScores) and outcome.auc is not None else "–"


def _render_cross_validation_status(comparison: Comparison) -> Markup:
    if comparison.has_test_rows:
        return Markup()
    text = tr(
        "There is no test set, so the rows are split into {count} folds. Each fold is classified by a model "
        "that is fitted to the other folds.",
        count=N_FOLDS,
    )
    if comparison.fold_outcomes or comparison.is_cross_validating:
        return render_paragraph(text, "gm-secondary-text")
    return controls.render_change_button(
        "cross_validate", tr("Cross-validate, which takes a while on this table"), "true"
    )
