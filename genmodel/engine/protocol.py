"""The JSON messages between a board and the engine.

Each query gets one response, in order. One frame responds to all pending `Draw` requests.
`scripts/write_board_types.py` generates the board's TypeScript types from these classes.
"""

from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Raw, Struct

from genmodel.data.limits import MAX_QR_LENGTH
from genmodel.document.schema import Box, Document
from genmodel.engine.edits import Edit
from genmodel.engine.frame import Frame
from genmodel.numerics.arrays import Floats

PixelLength = Annotated[float, Meta(ge=1, le=100_000)]


class ViewportState(Struct):
    """The client's viewport and interaction state."""

    visible: Box
    size: tuple[PixelLength, PixelLength]  # in pixels
    is_moving: bool = False  # a stroke or a drag is in progress
    hides_numbers: bool = False  # the numbers panel is not visible

    @property
    def pixel_size(self) -> Floats:
        """The width and height of a pixel, in data units."""
        (left, right, bottom, top), (width, height) = self.visible, self.size
        return np.array([(right - left) / width, (top - bottom) / height])


class Draw(Struct, tag=True):
    """Requests a `Frame`. The first on a connection holds the whole document, so that any server can handle it."""

    changes: dict[str, Raw] = {}  # the document fields that changed since the previous request
    edit: Edit | None = None  # an incremental alternative to changes["points"]
    viewport_state: ViewportState | None = None  # None if unchanged


class OpenLink(Struct, tag=True):
    fragment: str


class OpenStored(Struct, tag=True):
    stored: Any  # a document of any version


class Export(Struct, tag=True):
    document: Raw
    file: str  # a key of EXPORT_FORMATS


class CreatePlaygroundDocument(Struct, tag=True):
    """Requests a scene's points as a playground document."""

    document: Raw


class DrawFigure(Struct, tag=True):
    """Requests the frame of an exported figure, which has its own settings and viewport. The replica is unchanged."""

    document: Raw
    viewport_state: ViewportState


class FormatEquations(Struct, tag=True):
    document: Raw


class CreateQrCode(Struct, tag=True):
    text: Annotated[str, Meta(max_length=MAX_QR_LENGTH)]


class DocumentResponse(Struct, tag=True):
    document: Document
    starts_activity: bool = False


class ExportResponse(Struct, tag=True):
    text: str
    media_type: str


class FigureResponse(Struct, tag=True):
    frame: Frame


class EquationsResponse(Struct, tag=True):
    latex: str | None  # None if the scene has no single model, or an activity hides its numbers


class QrCode(Struct, tag=True):
    image: str  # a data URL


class ErrorResponse(Struct, tag=True):
    reason: str


class Heartbeat(Struct, tag=True):
    """Lets a client distinguish an idle connection from a lost one."""


Query = OpenLink | OpenStored | Export | DrawFigure | FormatEquations | CreatePlaygroundDocument | CreateQrCode
Request = Draw | Query
QueryResponse = DocumentResponse | ExportResponse | FigureResponse | EquationsResponse | QrCode | ErrorResponse
