"""Handlers for the requests other than `Draw`: links, migrations, exported files and figures, and QR codes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import msgspec
import segno

from genmodel.data.dataset import Dataset
from genmodel.document.migrations import migrate_document
from genmodel.document.names import translate_names
from genmodel.document.schema import Document, validate_box
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import ERROR_MESSAGES, Frame
from genmodel.engine.protocol import (
    CreatePlaygroundDocument,
    DocumentResponse,
    DrawFigure,
    EquationsResponse,
    Export,
    ExportResponse,
    FigureResponse,
    FormatEquations,
    OpenLink,
    OpenStored,
    QrCode,
    Query,
    QueryResponse,
    ViewportState,
)
from genmodel.engine.scene import Scene
from genmodel.errors import InputError
from genmodel.exports.formats import EXPORT_FORMATS
from genmodel.exports.latex import format_model_latex
from genmodel.geometry import View
from genmodel.i18n import translatable
from genmodel.models.gaussian import GaussianModel

type LinkOpener = Callable[[str], DocumentResponse]

QR_SIZE_PIXELS = 400
SAMPLE_ONLY_MESSAGE = translatable(
    "This board holds only a sample of its points, and the others are not in this browser. "
    "The files need them all, but you can export figures, equations and links."
)


def execute_query(query: Query, scenes: Mapping[str, Scene[Any]], open_link: LinkOpener) -> QueryResponse:
    if isinstance(query, OpenLink):
        return open_link(query.fragment)
    if isinstance(query, OpenStored):
        return DocumentResponse(load_stored_document(query.stored))
    if isinstance(query, Export):
        content = b"".join(export_document(decode_document(query.document), query.file, scenes))
        return ExportResponse(content.decode(), EXPORT_FORMATS[query.file].media_type)
    if isinstance(query, CreatePlaygroundDocument):
        return DocumentResponse(_create_playground_document(decode_document(query.document), scenes))
    if isinstance(query, DrawFigure):
        return FigureResponse(_compute_figure_frame(decode_document(query.document), query.viewport_state, scenes))
    if isinstance(query, FormatEquations):
        return EquationsResponse(_format_equations(decode_document(query.document), scenes))
    try:
        code = segno.make(query.text, error="l", micro=False)
    except segno.DataOverflowError as error:
        raise InputError("There are too many points for a QR code.") from error
    return QrCode(code.png_data_uri(scale=max(2, QR_SIZE_PIXELS // code.symbol_size()[0])))


def load_stored_document(stored: object) -> Document:
    """Migrate `stored`, and convert any validation error to an InputError."""
    try:
        return migrate_document(stored)
    except InputError:
        raise
    except (ValueError, msgspec.ValidationError) as error:
        raise InputError(ERROR_MESSAGES["damaged"]) from error


def decode_document(encoded: msgspec.Raw) -> Document:
    return load_stored_document(msgspec.json.decode(encoded))


def export_document(
    document: Document, file_name: str, scenes: Mapping[str, Scene[Any]], full_dataset: Dataset | None = None
) -> Iterator[bytes]:
    """Return the chunks of the export `file_name`. A subsampled document requires `full_dataset`."""
    scene, board = scenes.get(document.scene), BoardState.from_document(document)
    if scene is None or scene.fit_rule is None or file_name not in EXPORT_FORMATS:
        raise InputError("This board has no such file to export.")
    _require_two_classes(board)
    if document.source.summary and full_dataset is None:
        raise InputError(SAMPLE_ONLY_MESSAGE)
    settings, _ = scene.parse_settings(document.settings)
    return EXPORT_FORMATS[file_name].write(
        full_dataset or board.dataset.select_classes(board.present_classes), scene.fit_rule(board, settings)
    )


def _require_two_classes(board: BoardState) -> None:
    if len(board.present_classes) < 2:
        raise InputError("There is no model yet. It needs points of both classes.")


def _compute_figure_frame(document: Document, viewport_state: ViewportState, scenes: Mapping[str, Scene[Any]]) -> Frame:
    if document.scene not in scenes:
        raise InputError(ERROR_MESSAGES["damaged"])
    try:
        validate_box(viewport_state.visible)
    except ValueError as error:
        raise InputError(ERROR_MESSAGES["too-extreme"]) from error
    board = replace(
        BoardState.from_document(document), view=View(*viewport_state.visible), pixel_size=viewport_state.pixel_size
    )
    return scenes[document.scene].compute_frame(board)


def _format_equations(document: Document, scenes: Mapping[str, Scene[Any]]) -> str | None:
    scene, board = scenes.get(document.scene), BoardState.from_document(document)
    restrictions = document.activity.regions if document.activity else {}
    if scene is None or scene.fit_rule is None or "result" in restrictions or "numbers" in restrictions:
        return None
    if scene.has_points:
        _require_two_classes(board)
    rule = scene.fit_rule(board, scene.parse_settings(document.settings)[0])
    assert isinstance(rule.model, GaussianModel)
    class_count, feature_count = rule.model.means.shape
    class_indices = board.present_classes if scene.has_points else range(class_count)
    features = translate_names(document, document.axes)[:feature_count]
    return format_model_latex(rule.model, rule.log_odds_threshold, features, class_indices)


def _create_playground_document(document: Document, scenes: Mapping[str, Scene[Any]]) -> Document:
    scene = scenes.get(document.scene)
    if scene is None or scene.create_playground_document is None:
        raise InputError("This board has no such file to export.")
    return scene.create_playground_document(scene.parse_settings(document.settings)[0])
