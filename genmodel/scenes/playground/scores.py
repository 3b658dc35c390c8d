"""The playground's training error, test error and Bayes error, and the button that creates a test set."""

from functools import cache

import numpy as np

from genmodel.data.formatting import format_percent
from genmodel.data.presets import get_presets
from genmodel.document.summary import get_summary_accuracies
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame
from genmodel.evaluation.metrics import Accuracy
from genmodel.evaluation.true_error import bayes_error
from genmodel.i18n import tr
from genmodel.models.gaussian import GaussianModel
from genmodel.models.given import gaussian_model
from genmodel.numerics.arrays import Mask
from genmodel.scenes.playground.settings import Settings
from genmodel.templates import Content, Markup, render_html
from genmodel.ui.glossary import TermId, render_term

DEFAULT_TEST_FRACTION = 0.3
MIN_SPLIT_CLASS_SIZE = 4  # at DEFAULT_TEST_FRACTION, the board's `assignTestSplit` first selects a class's fourth point


def compute_accuracies(
    board: BoardState, model: GaussianModel, settings: Settings, is_misclassified: Mask
) -> tuple[Accuracy, Accuracy]:
    """Return the training and test accuracy. For a subsample of a large table, they cover all of the table's rows."""
    if summary := board.document.source.summary:
        return get_summary_accuracies(summary, model, settings.prior if len(board.classes) == 2 else None)
    held_out = board.dataset.held_out
    return Accuracy.from_mask(~is_misclassified[~held_out]), Accuracy.from_mask(~is_misclassified[held_out])


def find_bayes_error(board: BoardState) -> float | None:
    """Return the Bayes error if the board has the points of a preset with a known distribution, in any split."""
    preset = get_presets().get(board.document.source.preset or "")
    if preset is None or not preset.distribution:
        return None
    actual, expected = board.dataset, preset.dataset
    is_unchanged = np.array_equal(actual.points, expected.points) and np.array_equal(actual.labels, expected.labels)
    return _compute_preset_bayes_error(preset.id) if is_unchanged else None


@cache
def _compute_preset_bayes_error(preset_id: str) -> float:
    preset = get_presets()[preset_id]
    means, covariances = zip(*((gaussian.mean, gaussian.covariance) for gaussian in preset.distribution), strict=True)
    priors = np.bincount(preset.dataset.labels) / len(preset.dataset.labels)
    return bayes_error(gaussian_model(means, covariances, priors))


def add_scores(frame: Frame, board: BoardState, accuracies: tuple[Accuracy, Accuracy] | None) -> None:
    """Add the `scores` panel and its button. `accuracies` is (training, test), or None if there is no model."""
    train, test = accuracies or (None, None)
    training_count = train.total if train else len(board.points)
    test_count = test.total if test else len(board.dataset.labels) - training_count
    training_total = t'<span data-testid="readout-count">{training_count}</span>'
    cells = [_render_error("training-error", tr("Training error"), train, training_total)]
    if test_count:
        cells.append(_render_error("test-error", tr("Test error"), test, str(test_count)))
    else:
        cells.append(_render_score("test-error", tr("Test error"), "–", tr("no test set")))
    if (minimum_error := find_bayes_error(board)) is not None:
        frame.facts["bayes_error"] = minimum_error
        value = format_percent(minimum_error, 1)
        cells.append(_render_score("bayes-error", tr("Bayes error"), value, tr("lowest expected")))
    frame.panels["scores"] = render_html(t'<dl class="gm-error-rates">{cells}</dl>')
    if train and test:
        frame.facts |= {"train": (train.correct, train.total), "test": (test.correct, test.total)}
    if not test_count and _can_create_test_set(board):
        frame.controls.visible_groups.append("make-test-set")
        frame.controls.buttons["make-test-set"] = {"holdout": DEFAULT_TEST_FRACTION}


def _can_create_test_set(board: BoardState) -> bool:
    """An activity forbids it by restricting the points, or the tabs, which hold the test fraction's slider."""
    activity = board.document.activity
    if board.document.source.summary or (activity and activity.regions.keys() & {"points", "tabs"}):
        return False
    return bool(board.counts.max() >= MIN_SPLIT_CLASS_SIZE)


def _render_error(term_id: TermId, label: str, accuracy: Accuracy | None, total: Content) -> Markup:
    if accuracy is None:
        return _render_score(term_id, label, "–", t"– / {total}")
    return _render_score(term_id, label, accuracy.format_error(), t"{accuracy.error_count} / {total}")


def _render_score(term_id: TermId, label: str, value: str, detail: Content) -> Markup:
    return render_html(
        t'<div><dt>{render_term(term_id, label)}</dt><dd><b data-score="{term_id}">{value}</b> '
        t"<small>{detail}</small></dd></div>"
    )
