"""The engine's replica of a board's document, which each `Draw` request updates."""

from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from genmodel.document.columns import LABEL, convert_to_columns, convert_to_points
from genmodel.document.schema import Document, Points
from genmodel.engine.protocol import Draw, ViewportState
from genmodel.numerics.arrays import Floats

_FIELD_DECODERS = {field.name: msgspec.json.Decoder(field.type) for field in msgspec.structs.fields(Document)}


class DocumentSnapshot(NamedTuple):
    document: Document  # without its points
    columns: Floats


class DocumentReplica:
    def __init__(self) -> None:
        self.viewport_state: ViewportState | None = None
        self._fields: dict[str, Any] = {}  # `points` is stored as columns; invalid fields are absent
        self._document_without_points: Document | None = None

    @property
    def scene_id(self) -> str:
        return str(self._fields.get("scene", ""))

    @property
    def snapshot(self) -> DocumentSnapshot | None:
        """The current state, or None while the document is invalid. A later request can make it valid."""
        document, columns = self._document_without_points, self._fields.get("points")
        if document is None or columns is None or columns[LABEL].max(initial=0) >= len(document.classes):
            return None
        return DocumentSnapshot(document, columns)

    @property
    def document(self) -> Document | None:
        snapshot = self.snapshot
        return replace(snapshot.document, points=convert_to_points(snapshot.columns)) if snapshot else None

    def apply_changes(self, request: Draw) -> None:
        self.viewport_state = request.viewport_state or self.viewport_state
        if request.changes:
            self._update_fields(request.changes)
        if request.edit and "points" in self._fields:
            try:
                self._fields["points"] = request.edit.apply_to(self._fields["points"])
            except IndexError, ValueError:
                del self._fields["points"]

    def _update_fields(self, changes: dict[str, msgspec.Raw]) -> None:
        for name in changes.keys() & _FIELD_DECODERS.keys():
            try:
                value = _FIELD_DECODERS[name].decode(changes[name])
                self._fields[name] = convert_to_columns(value) if name == "points" else value
            except msgspec.DecodeError, UnicodeError, RecursionError:
                self._fields.pop(name, None)
        fields: dict[str, Any] = {**self._fields, "points": Points()}
        try:
            self._document_without_points = Document(**fields) if len(fields) == len(_FIELD_DECODERS) else None
        except ValueError:
            self._document_without_points = None
