"""Share links. The URL fragment is `v2.` followed by the document's JSON, zlib-compressed and base64url-encoded.

No server stores a link. The board has its own encoder, in `board/store/link.js`, so that sharing works offline.
"""

import base64
import re
import zlib

import msgspec
from msgspec.structs import replace

from genmodel.data.limits import MAX_DOCUMENT_BYTES, MAX_LINK_LENGTH
from genmodel.document.migrations import NEWER_VERSION_MESSAGE, migrate_document
from genmodel.document.schema import SCHEMA_VERSION, Document, Source
from genmodel.errors import InputError
from genmodel.i18n import translatable

DAMAGED_LINK_MESSAGE = translatable("This link is damaged, or was cut short when it was copied. Ask for it again.")
OVERSIZED_LINK_MESSAGE = translatable("This link holds more than a board can. Ask for the points as a CSV file.")


def decode_link(fragment: str) -> Document:
    """Return the document in a URL `fragment`. Raise InputError for any invalid text."""
    if len(fragment) > MAX_LINK_LENGTH:
        raise InputError(OVERSIZED_LINK_MESSAGE)
    match = re.fullmatch(r"v([0-9]{1,6})\.(.*)", fragment)
    if match is None:
        raise InputError(DAMAGED_LINK_MESSAGE)
    if int(match[1]) > SCHEMA_VERSION:
        raise InputError(NEWER_VERSION_MESSAGE)
    try:
        document = migrate_document(msgspec.json.decode(_decompress_payload(match[2])))
    except InputError:
        raise
    except (ValueError, zlib.error, msgspec.DecodeError, RecursionError) as error:
        raise InputError(DAMAGED_LINK_MESSAGE) from error
    # `table` and `copy_of` refer to the sender's browser storage.
    return replace(document, source=replace(document.source, table=None, copy_of=None))


def _decompress_payload(payload: str) -> bytes:
    decompressor = zlib.decompressobj()
    # urlsafe_b64decode warns about "+" and "/", which a damaged link can contain.
    compressed = base64.b64decode(payload.replace("-", "+").replace("_", "/") + "==")
    text = decompressor.decompress(compressed, MAX_DOCUMENT_BYTES)
    if not decompressor.eof:
        raise InputError(OVERSIZED_LINK_MESSAGE if len(text) == MAX_DOCUMENT_BYTES else DAMAGED_LINK_MESSAGE)
    return text


def encode_link(document: Document) -> str:
    encoded = msgspec.json.encode(_select_shared_fields(document))
    payload = base64.urlsafe_b64encode(zlib.compress(encoded)).decode().rstrip("=")
    return f"v{document.version}.{payload}"


def _select_shared_fields(document: Document) -> Document:
    """Apply the same allowlist as the board's `selectSharedFields`. Links from earlier releases have more fields."""
    source = document.source
    if source.file is None:
        shared_source = Source(preset=source.preset, summary=source.summary, label=source.label)
    else:
        shared_source = Source(preset=source.preset, summary=source.summary, file="")
    return Document(
        scene=document.scene,
        points=document.points,
        classes=document.classes,
        axes=document.axes,
        common_unit=document.common_unit,
        home=document.home,
        view=document.view,
        settings=document.settings,
        source=shared_source,
        edited=document.edited,
        activity=document.activity,
    )
