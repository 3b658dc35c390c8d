"""Compare's text: each subplot's caption, and a summary that is computed from the three models' errors."""

import math
from typing import NamedTuple

from genmodel.data.formatting import format_percent
from genmodel.document.activity import ComparedModel
from genmodel.engine.frame import CaptionRow
from genmodel.evaluation.metrics import Accuracy
from genmodel.i18n import tr, translatable
from genmodel.scenes.activities.goals import MODEL_NAMES
from genmodel.templates import Markup, render_html
from genmodel.ui.markup import render_table

UNDERFITTING_MESSAGES: dict[ComparedModel, str] = {
    "shared": translatable("Shared Σ underfits: one covariance for every class cannot follow these points."),
    "naive-bayes": translatable("Naive Bayes underfits: its contours cannot tilt to follow correlated features."),
}


class ModelResult(NamedTuple):
    id: ComparedModel
    parameter_count: int
    train: Accuracy
    test: Accuracy

    @property
    def name(self) -> str:
        return tr(MODEL_NAMES[self.id])

    @property
    def generalisation_gap(self) -> float:
        """The test error minus the training error."""
        return self.train.fraction - self.test.fraction

    def serialize_counts(self) -> dict[str, object]:
        train, test = ((accuracy.correct, accuracy.total) for accuracy in (self.train, self.test))
        return {"parameter_count": self.parameter_count, "train": train, "test": test}


def create_caption(result: ModelResult | None, results: list[ModelResult], shows_errors: bool) -> list[CaptionRow]:
    """Return the caption of `result`, which is None before a fit. A clearly lowest test error is highlighted."""
    rows = [CaptionRow(tr("Parameters"), str(result.parameter_count) if result else "–")]
    if not shows_errors:
        return rows
    train, test = (result.train, result.test) if result else (Accuracy(0, 0), Accuracy(0, 0))
    is_lowest = all(test.correct >= other.test.correct for other in results)
    is_best = result is not None and is_lowest and any(_is_clearly_worse(other, result) for other in results)
    return [
        *rows,
        CaptionRow(tr("Training error"), train.format_error()),
        CaptionRow(tr("Best test error") if is_best else tr("Test error"), test.format_error(), is_best),
    ]


def render_comparison(results: list[ModelResult], bayes_error: float | None, can_load_preset: bool) -> Markup:
    """Return the summary, and a table that gives screen readers the numbers in the captions."""
    sentences = describe_results(results)
    has_test_set = results[0].test.total > 0
    if has_test_set and bayes_error is not None:
        sentences.append(tr("The Bayes error is {error}.", error=format_percent(bayes_error, 1)))
    if not has_test_set and can_load_preset:
        sentences.append(tr("Or choose Small sample in the Data menu."))
    header = ["", tr("Parameters"), tr("Training error"), tr("Test error")]
    rows = [
        (result.name, str(result.parameter_count), result.train.format_error(), result.test.format_error())
        for result in results
    ]
    return render_html(
        t'<p class="gm-comparison-summary">{" ".join(sentences)}</p>'
        t'<div class="gm-comparison-table">{render_table(header, rows)}</div>'
    )


def describe_results(results: list[ModelResult]) -> list[str]:
    """Return the sentences that interpret `results`."""
    separate = next(result for result in results if result.id == "separate")
    if not separate.test.total:
        return [
            tr("Training error tends to favour the model with the most parameters, which is separate Σ."),
            tr("Make a test set to see which model does best on new points."),
        ]
    best, *_, worst = sorted(results, key=lambda result: -result.test.correct)
    if not _is_clearly_worse(worst, best):
        return [
            tr(
                "The test errors are too close to rank the models on {count} test points.",
                count=f"{best.test.total:,}",
            ),
            tr("When models do equally well, prefer one with fewer parameters."),
        ]
    if _is_clearly_worse(separate, best) and separate.generalisation_gap > max(best.generalisation_gap, 0):
        return _describe_overfitting(separate, best)
    sentences = [
        tr(
            "{best} has the lowest test error, {best_error}, against {worst_error} for {worst}.",
            best=best.name,
            best_error=best.test.format_error(),
            worst=worst.name,
            worst_error=worst.test.format_error(),
        )
    ]
    if worst.train.correct < separate.train.correct and _is_clearly_worse(worst, separate):
        sentences.append(tr(UNDERFITTING_MESSAGES[worst.id]))
    return sentences


def _describe_overfitting(separate: ModelResult, best: ModelResult) -> list[str]:
    return [
        tr(
            "Separate Σ overfits: its error is {train_error} on the training set, but {test_error} on the test set.",
            train_error=separate.train.format_error(),
            test_error=separate.test.format_error(),
        ),
        tr(
            "It estimates {count} parameters from {point_count} training points, so its contours follow their noise. "
            "{best} estimates only {best_count}, and its test error is {best_error}.",
            count=separate.parameter_count,
            point_count=f"{separate.train.total:,}",
            best=best.name,
            best_count=best.parameter_count,
            best_error=best.test.format_error(),
        ),
    ]


def _is_clearly_worse(result: ModelResult, other: ModelResult) -> bool:
    """Return whether `result` has more test errors than `other`, by over one standard deviation of the difference.

    The sum of the two error counts bounds the variance that the difference has if the models are equally good.
    """
    error_count, other_error_count = result.test.error_count, other.test.error_count
    return error_count - other_error_count > math.sqrt(error_count + other_error_count)
