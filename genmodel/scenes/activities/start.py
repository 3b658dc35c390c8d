"""Resolve a link to a document, and create a student's initial board from it."""

import numpy as np
from msgspec.structs import replace

from genmodel.document.links import DAMAGED_LINK_MESSAGE, decode_link
from genmodel.document.schema import Document, Points
from genmodel.engine.board_state import BoardState
from genmodel.errors import InputError
from genmodel.scenes.activities.built_in import BUILT_IN_LINK_PREFIX, get_built_in_activities


def resolve_link(fragment: str) -> Document:
    """Return the document for the URL `fragment`, which holds an encoded document or a built-in activity's id."""
    if not fragment.startswith(BUILT_IN_LINK_PREFIX):
        return decode_link(fragment)
    if (built_in := get_built_in_activities().get(fragment.removeprefix(BUILT_IN_LINK_PREFIX))) is None:
        raise InputError(DAMAGED_LINK_MESSAGE)
    return built_in.document


def start_activity(document: Document, seed: int | None = None) -> Document:
    """Return `document` with its activity started, and with the student's own sample if the activity has one.

    `seed` makes that sample reproducible. A document with no activity, or with a started one, is returned unchanged.
    """
    activity = document.activity
    if activity is None or activity.is_started:
        return document
    document = replace(document, activity=replace(activity, is_started=True), edited=False)
    board = BoardState.from_document(document)
    if activity.own_sample is None or len(board.present_classes) < 2 or document.n_features < 2:
        return document
    source = replace(document.source, summary=None, preset=None)
    return replace(document, points=_sample_points(board, activity.own_sample, seed), source=source)


def _sample_points(board: BoardState, points_per_class: int, seed: int | None) -> Points:
    """Sample `points_per_class` points from the Gaussian that is fitted to each class of `board`."""
    model, rng = board.fit_gaussian(t=0), np.random.default_rng(seed)
    points = np.concatenate(
        [
            mean + sigma.sample_noise(points_per_class, rng)
            for mean, sigma in zip(model.means, model.sigmas, strict=True)
        ]
    )
    decimals = -int(np.floor(np.log10(board.pixel_size.min())))
    x, y = points.round(decimals).T.tolist()
    return Points(x, y, np.repeat(board.present_classes, points_per_class).tolist(), [0] * len(x))
