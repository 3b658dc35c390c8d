"""The protocol handler for one board's connection."""

import logging
from collections import deque
from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import partial
from typing import Any

import msgspec
import numpy as np

from genmodel.data.limits import MAX_DOCUMENT_BYTES
from genmodel.document.schema import validate_box
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import ERROR_MESSAGES, Frame, QuickFrame, create_error_frame
from genmodel.engine.protocol import Draw, ErrorResponse, Query, Request, ViewportState
from genmodel.engine.queries import LinkOpener, execute_query
from genmodel.engine.replica import DocumentReplica, DocumentSnapshot
from genmodel.engine.scene import Scene
from genmodel.errors import ExtremeValuesError, InputError, ProtocolError
from genmodel.geometry import View
from genmodel.i18n import tr, use_language

MAX_PENDING_QUERIES = 8
_REQUEST_DECODER = msgspec.json.Decoder(Request)
# The hook receives only Markup and NumPy scalars.
encode_json = msgspec.json.Encoder(enc_hook=lambda value: str(value) if isinstance(value, str) else value.item()).encode
_logger = logging.getLogger(__name__)


class DetailLevel(Enum):
    """How much of a frame is computed during a stroke."""

    FULL = auto()
    BRIEF = auto()  # omits the numbers panel
    QUICK = auto()  # only the marks and the result panel


def raise_on_float_errors() -> np.errstate:
    """Make NumPy raise FloatingPointError, so that extreme values give an error message and not NaN marks."""
    return np.errstate(over="raise", invalid="raise", divide="raise")


def parse_request(message: bytes | str) -> Request:
    if len(message) > MAX_DOCUMENT_BYTES:
        raise ProtocolError(f"The message length {len(message)} exceeds the limit of {MAX_DOCUMENT_BYTES}.")
    try:
        request: Request = _REQUEST_DECODER.decode(message)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise ProtocolError("The message is not a valid Request.") from error
    return request


class BoardSession:
    """The host calls `receive_message` for each message, and runs `pop_task` while `has_pending_response`."""

    def __init__(self, scenes: Mapping[str, Scene[Any]], open_link: LinkOpener, language: str = "en") -> None:
        self.replica = DocumentReplica()
        self._scenes, self._open_link, self._language = scenes, open_link, language
        self._queries: deque[Query] = deque()
        self._received_draw_count = self._answered_draw_count = 0
        self._only_points_changed = False  # since the last frame
        self._logged_error_types: set[type[Exception]] = set()

    def receive_message(self, message: bytes | str) -> None:
        request = parse_request(message)
        if isinstance(request, Draw):
            self.replica.apply_changes(request)
            self._received_draw_count += 1
            self._only_points_changed &= request.changes.keys() <= {"points"}
        elif len(self._queries) < MAX_PENDING_QUERIES:
            self._queries.append(request)
        else:
            raise ProtocolError(f"More than {MAX_PENDING_QUERIES} queries are pending.")

    def handle_message(self, message: bytes | str) -> str:
        """Return the response to `message` synchronously, for a host that handles one message at a time."""
        self.receive_message(message)
        return self.pop_task()().decode()

    @property
    def has_pending_response(self) -> bool:
        return bool(self._queries) or self._answered_draw_count < self._received_draw_count

    @property
    def is_next_task_slow(self) -> bool:
        """Whether the next task can take hundreds of milliseconds, and so must not block other sessions."""
        scene = self._scenes.get(self.replica.scene_id)
        return bool(self._queries) or (scene is not None and scene.is_slow)

    def pop_task(self, is_overloaded: bool = False) -> Callable[[], bytes]:
        """Return a function that computes the next response. It may run on another thread while messages arrive."""
        if self._queries:
            return partial(self._respond_to_query, self._queries.popleft())
        detail = DetailLevel.FULL
        if is_overloaded:
            detail = DetailLevel.QUICK if self._only_points_changed else DetailLevel.BRIEF
        self._answered_draw_count, self._only_points_changed = self._received_draw_count, True
        return partial(
            self._respond_to_draw, self.replica.snapshot, self.replica.viewport_state, self._received_draw_count, detail
        )

    def _respond_to_query(self, query: Query) -> bytes:
        with use_language(self._language):
            try:
                with raise_on_float_errors():
                    return encode_json(execute_query(query, self._scenes, self._open_link))
            except InputError as error:
                return encode_json(ErrorResponse(str(error)))
            except Exception as error:
                return encode_json(ErrorResponse(tr(ERROR_MESSAGES[self._classify_error(error)])))

    def _respond_to_draw(
        self,
        snapshot: DocumentSnapshot | None,
        viewport_state: ViewportState | None,
        draw_count: int,
        detail: DetailLevel,
    ) -> bytes:
        """Return a frame even on failure, because a client that receives none retries indefinitely."""
        with use_language(self._language):
            try:
                with raise_on_float_errors():
                    return _encode_frame(self._compute_frame(snapshot, viewport_state, detail), draw_count)
            except InputError as error:
                return _encode_frame(Frame(status=str(error)), draw_count)
            except Exception as error:
                return _encode_frame(create_error_frame(self._classify_error(error)), draw_count)

    def _compute_frame(
        self, snapshot: DocumentSnapshot | None, viewport_state: ViewportState | None, detail: DetailLevel
    ) -> Frame | QuickFrame:
        if snapshot is None or viewport_state is None or snapshot.document.scene not in self._scenes:
            return create_error_frame("damaged")
        try:
            validate_box(viewport_state.visible)
        except ValueError:
            return create_error_frame("too-extreme")
        view = View(*viewport_state.visible)
        is_brief = viewport_state.is_moving and (detail is not DetailLevel.FULL or viewport_state.hides_numbers)
        pixel_size = viewport_state.pixel_size
        board = BoardState(snapshot.document, snapshot.columns, view, pixel_size, viewport_state.is_moving, is_brief)
        scene = self._scenes[snapshot.document.scene]
        quick_frame = (
            scene.compute_quick_frame(board) if viewport_state.is_moving and detail is DetailLevel.QUICK else None
        )
        return quick_frame or scene.compute_frame(board)

    def _classify_error(self, error: Exception) -> str:
        """Return the key of `ERROR_MESSAGES` for `error`, and log it if it is a programming error."""
        if isinstance(error, ExtremeValuesError | FloatingPointError | OverflowError):
            return "too-extreme"
        if type(error) not in self._logged_error_types:  # log each type once, not once per frame
            self._logged_error_types.add(type(error))
            _logger.error("Unhandled exception in a board request.", exc_info=error)
        return "fault"


def _encode_frame(frame: Frame | QuickFrame, draw_count: int) -> bytes:
    frame.request_count = draw_count
    return encode_json(frame)
