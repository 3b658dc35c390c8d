"""Imbalanced classes, with a decision boundary that depends on the misclassification costs."""

import numpy as np

from genmodel.data.presets import DEFAULT_VIEW, create_two_class_dataset, generate_blob
from genmodel.document.conversion import create_document
from genmodel.engine import marks
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Frame
from genmodel.evaluation.fitting import compute_log_odds
from genmodel.evaluation.metrics import compute_accuracy
from genmodel.evaluation.roc import RankedScores
from genmodel.i18n import tr
from genmodel.scenes.board_scene import BoardScene
from genmodel.scenes.common import status
from genmodel.scenes.common.thresholds import (
    EXCLUSIVE_THRESHOLD_SETTINGS,
    ThresholdSettings,
    add_threshold_metrics,
    render_threshold_controls,
)
from genmodel.scenes.playground.tabs import UNCOUNTED_PREDICTION
from genmodel.ui import controls


def build_frame(board: BoardState, settings: ThresholdSettings) -> Frame:
    model, view, log_odds_threshold = board.fit_gaussian(t=1), board.view, settings.log_odds_threshold
    z, scores = model.log_odds_around(view.centre), compute_log_odds(model, board.points)
    ranking = RankedScores.from_log_odds(scores, board.labels == 0)
    predicted_labels = (scores < log_odds_threshold).astype(np.uint8)
    frame = Frame(
        under=[
            marks.create_shading(z, view),
            marks.highlight_points(predicted_labels != board.labels),
        ],
        over=[marks.create_boundary(z.subtract_threshold(log_odds_threshold), view)],
        legend=[*marks.create_class_legend(board), marks.create_misclassified_legend_entry()],
        status=tr(
            "The accuracy at this threshold is {score}.",
            score=compute_accuracy(ranking.compute_confusion_at_log_odds(log_odds_threshold)),
        ),
        notes=status.describe_regularisation(model),
    )
    metrics_html = add_threshold_metrics(frame, ranking, settings, board.classes)
    frame.panels["numbers"] = metrics_html
    if not board.is_moving:
        predictions = np.full(len(board.dataset.labels), UNCOUNTED_PREDICTION, np.uint8)
        predictions[~board.dataset.held_out] = predicted_labels
        frame.predictions = predictions.tobytes()
    return frame


SCENE = BoardScene(
    "which-mistake/costs",
    build_frame,
    ThresholdSettings,
    create_points=lambda: create_document(
        create_two_class_dataset(
            generate_blob(31, 24, (-1.2, 0.7), (1.3, 1.3)), generate_blob(32, 216, (0.7, -0.4), (1.3, 1.3))
        ),
        home=DEFAULT_VIEW,
    ),
    render_controls=lambda: controls.render_with_cue(render_threshold_controls()),
    has_chart=True,
    alternatives=EXCLUSIVE_THRESHOLD_SETTINGS,
)
