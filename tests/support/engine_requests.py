"""Build requests as the board does, and send them to an in-process engine."""

import json

import msgspec

from genmodel.data.presets import get_presets
from genmodel.document.conversion import create_preset_document
from genmodel.document.schema import Document, Points
from genmodel.scenes.catalogue import create_session


def load_preset(preset_id="equal-shapes"):
    return create_preset_document(get_presets()[preset_id])


def build_document(*points, **fields):
    """Each of `points` is (x, y, label) or (x, y, label, held_out)."""
    rows = [(*point, 0)[:4] for point in points]
    return Document(points=Points(*([row[i] for row in rows] for i in range(4))), **fields)


def encode_first_request(document=None, **fields):
    """Encode a connection's first request, which contains the whole document."""
    changes = msgspec.to_builtins(document or load_preset()) | fields
    viewport_state = {"visible": changes["view"], "size": [640, 500]}
    return json.dumps({"type": "Draw", "changes": changes, "viewport_state": viewport_state}).encode()


def send_to_engine(request, session=None):
    return json.loads((session or create_session()).handle_message(request))


def request_frame(document=None, **fields):
    return send_to_engine(encode_first_request(document, **fields))
