"""The plain-text report of `genmodel fit`."""

import re

from genmodel.data.dataset import INCOMPLETE_NOTE_ID, Dataset
from genmodel.data.formatting import format_fraction, format_list, format_number, format_vector
from genmodel.data.notes import SkippedRow
from genmodel.evaluation.fitting import has_infinite_log_odds
from genmodel.evaluation.metrics import Accuracy, Predictions, compute_accuracy, predict_splits
from genmodel.evaluation.roc import RankedScores
from genmodel.exports.probability_tables import format_probability_tables
from genmodel.models.bernoulli import BernoulliModel
from genmodel.models.classifier import Classifier
from genmodel.models.gaussian import GaussianModel
from genmodel.numerics.arrays import Floats

MAX_SKIPPED_PRINTED = 20
MAX_MATRIX_SIZE_PRINTED = 8
MAX_CLASSES_PRINTED = 15


def format_report(dataset: Dataset, model: Classifier, threshold: float) -> str:
    is_shared = isinstance(model, GaussianModel) and model.shared
    train, test = predict_splits(dataset, model)
    dataset_notes = [note.message for note in dataset.notes if note.id != INCOMPLETE_NOTE_ID]
    paragraphs = [
        _format_header(dataset, model),
        *(_format_class(k, name, model) for k, name in enumerate(dataset.classes)),
        _format_covariance("Shared covariance", model, 0) if is_shared else [],
        format_probability_tables(dataset, model),
        _format_log_odds(dataset, model, threshold) if len(dataset.classes) == 2 else [],
        _format_metrics("Training", train, threshold, dataset.classes),
        _format_metrics("Test", test, threshold, dataset.classes),
        _format_skipped_rows(dataset),
        _format_incomplete_rows(dataset),
        [f"Note: {message}" for message in (*dataset_notes, *model.notes)],
    ]
    texts = ("\n".join(map(sanitize_terminal_text, lines)) for lines in paragraphs if lines)
    return "\n\n".join(texts).replace("−", "-") + "\n"


def _describe_model(model: Classifier) -> str:
    if isinstance(model, BernoulliModel):
        return "Naive Bayes with 0/1 features"
    if not isinstance(model, GaussianModel):
        return "Naive Bayes with categorical features"
    if 0 < model.sharing < 1:
        covariances = ", and diagonal covariances" if model.diagonal else ""
        return f"Regularised discriminant analysis (RDA), with t = {model.sharing:g}{covariances}"
    if model.diagonal:
        return f"Gaussian naive Bayes, with {'shared' if model.shared else 'separate'} diagonal covariances"
    if model.shared:
        return "Linear discriminant analysis (LDA), with a shared covariance"
    return "Quadratic discriminant analysis (QDA), with separate covariances"


def _format_header(dataset: Dataset, model: Classifier) -> list[str]:
    return [
        f"{_describe_model(model)}: {model.n_parameters:,} parameters",
        f"Features: {format_list(dataset.features, 40)}",
        f"Class column: {dataset.label_name}",
    ]


def _format_class(k: int, name: str, model: Classifier) -> list[str]:
    lines = [
        f"Class {k + 1}: {name}",
        f"  rows {model.counts[k]:,}, prior {format_number(model.priors[k])}",
        f"  mean {format_vector(model.means[k], 4)}",
    ]
    has_separate_covariance = isinstance(model, GaussianModel) and not model.shared
    return lines + _format_covariance("  covariance", model, k) if has_separate_covariance else lines


def _format_log_odds(dataset: Dataset, model: Classifier, threshold: float) -> list[str]:
    first_class = dataset.classes[0]
    if has_infinite_log_odds(model):
        lines = ["A count of 0 rules out a class, so the log-odds have no finite w and b. Smoothing prevents that."]
    else:
        z = model.log_odds
        lines = [f"P({first_class} | x) = sigmoid(w·x + b)"]
        if z.A.any():
            lines = [f"P({first_class} | x) = sigmoid(xᵀAx + w·x + b)", *_format_matrix("A =", z.A)]
        lines += [f"w = {format_vector(z.w, 4)}", f"b = {format_number(z.b, 4)}"]
    return (
        lines
        if threshold == 0.5
        else [*lines, f"Threshold: {first_class} is predicted where this posterior is above {threshold:g}."]
    )


def _format_metrics(split_name: str, predictions: Predictions, threshold: float, classes: tuple[str, ...]) -> list[str]:
    confusion = predictions.compute_confusion(threshold)
    if not confusion.any():
        return []
    accuracy = compute_accuracy(confusion)
    error = Accuracy(accuracy.total - accuracy.correct, accuracy.total)
    lines = [f"{split_name} accuracy: {accuracy}", f"  {split_name} error: {error}"]
    if len(classes) <= MAX_CLASSES_PRINTED:
        name_width, count_width = max(map(len, classes)), len(str(confusion.max())) + 2
        lines.append("  Confusion matrix (rows are true classes, columns are predicted classes):")
        for name, counts in zip(classes, confusion.tolist(), strict=True):
            lines.append(f"  {name:<{name_width}}" + "".join(f"{count:>{count_width}}" for count in counts))
    if isinstance(predictions, RankedScores) and predictions.auc is not None:
        lines.append(f"  Area under the ROC curve (AUC): {format_fraction(predictions.auc)}")
    return lines


def _format_skipped_rows(dataset: Dataset) -> list[str]:
    return _format_row_list("Rows skipped", dataset.skipped, dataset.n_skipped)


def _format_incomplete_rows(dataset: Dataset) -> list[str]:
    return [
        *_format_row_list("Incomplete training rows, whose other values are used", *dataset.incomplete_training_rows),
        *_format_row_list(
            "Incomplete test rows, whose missing features are marginalised", *dataset.incomplete_test_rows
        ),
    ]


def _format_row_list(title: str, rows: tuple[SkippedRow, ...], row_count: int) -> list[str]:
    if not row_count:
        return []
    lines = [f"{title}: {row_count:,}"]
    for row in rows[:MAX_SKIPPED_PRINTED]:
        location = f"Line {row.line} of the test file" if row.in_second_file else f"Line {row.line}"
        lines.append(f"  {location}: {row.why.message}")
    if row_count > MAX_SKIPPED_PRINTED:
        lines.append("  Use --json to list more.")
    return lines


def sanitize_terminal_text(text: str) -> str:
    """Replace control characters with spaces, so that a file cannot inject terminal escape sequences."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def _format_covariance(title: str, model: Classifier, k: int) -> list[str]:
    size = model.means.shape[1]
    return (
        _format_omitted_matrix(title, size)
        if size > MAX_MATRIX_SIZE_PRINTED
        else _format_matrix(title, model.covariances[k])
    )


def _format_omitted_matrix(title: str, size: int) -> list[str]:
    return [f"{title} ({size}×{size}; use --json to see it)"]


def _format_matrix(title: str, matrix: Floats) -> list[str]:
    if len(matrix) > MAX_MATRIX_SIZE_PRINTED:
        return _format_omitted_matrix(title, len(matrix))
    return [title, *("  " + "".join(f"{format_number(value, 4):>13}" for value in row) for row in matrix)]
