"""A student's board as the wall shows it."""

from contextlib import suppress

import numpy as np
from msgspec.structs import replace

from genmodel.classroom.protocol import Picture
from genmodel.document.columns import convert_to_columns
from genmodel.document.names import translate_names
from genmodel.document.schema import Document, Points
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Arrow, Circled, Frame, Handle, Label, Mark, Rings, Subplot
from genmodel.engine.session import raise_on_float_errors
from genmodel.geometry import View
from genmodel.numerics.arrays import create_subsample_slice
from genmodel.scenes.catalogue import SCENES

WIDTH, HEIGHT = 400, 300  # the aspect ratio of every picture
MAX_THUMBNAIL_POINTS = 250


def create_picture(document: Document, is_thumbnail: bool) -> Picture:
    scene, view = SCENES[document.scene], compute_picture_view(document)
    pixel = 2 * view.half_size / (WIDTH, HEIGHT)
    columns = convert_to_columns(document.points)
    board = BoardState(document, columns, view, pixel, is_moving=is_thumbnail, is_brief=is_thumbnail)
    full = Frame()  # a board that is too extreme to fit still shows its points
    with suppress(ValueError, ArithmeticError), raise_on_float_errors():
        if is_thumbnail and (quick := scene.compute_quick_frame(board)):
            full = Frame(under=quick.under, over=quick.over)
        elif scene.has_plot:
            full = scene.compute_frame(board)
    frame = Frame(under=full.under, over=full.over, legend=full.legend, axes=full.axes, only_class=full.only_class)
    frame.subplots = [replace(subplot, tooltip=None) for subplot in full.subplots]
    points = document.points if scene.has_plot else Points()
    if is_thumbnail:
        frame = replace(frame, under=_drop_details(frame.under), over=_drop_details(frame.over), legend=[])
        frame.subplots = [
            Subplot(subplot.title, [], _drop_details(subplot.under), _drop_details(subplot.over))
            for subplot in frame.subplots
        ]
        points = subsample_points(points, MAX_THUMBNAIL_POINTS)
    x_name, y_name = translate_names(document, document.axes)
    return Picture(points, view, (x_name, y_name), frame)


def compute_picture_view(document: Document) -> View:
    """Where both axes have one unit, widen the document's view to the pictures' aspect ratio."""
    view = View(*document.view)
    if not document.common_unit or document.settings.get("n_features") == "1":
        return view
    half_size = (view.half_size / (WIDTH, HEIGHT)).max() * np.array([WIDTH, HEIGHT])
    return View(*np.column_stack([view.centre - half_size, view.centre + half_size]).ravel().tolist())


def _drop_details(marks: list[Mark]) -> list[Mark]:
    """Remove what is illegible in a thumbnail."""
    kept = [mark for mark in marks if not isinstance(mark, Arrow | Circled | Label | Handle)]
    return [replace(mark, labels=()) if isinstance(mark, Rings) else mark for mark in kept]


def subsample_points(points: Points, max_count: int) -> Points:
    rows = create_subsample_slice(len(points.x), max_count)
    return Points(points.x[rows], points.y[rows], points.labels[rows], points.held_out[rows])
