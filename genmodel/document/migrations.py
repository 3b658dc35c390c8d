"""Migration of stored documents to the current schema version."""

import re
from typing import Any, Literal

import msgspec
import numpy as np
from msgspec import Struct

from genmodel.document.schema import SCHEMA_VERSION, Box, Document
from genmodel.errors import InputError
from genmodel.i18n import translatable

NEWER_VERSION_MESSAGE = translatable("This was made by a newer genmodel. Update this one to open it.")


class _Versioned(Struct):
    version: int


def migrate_document(stored: Any) -> Document:
    """Validate the decoded JSON `stored`, and convert it to the current version.

    Raise InputError for a newer version, and ValueError or msgspec.ValidationError for invalid data.
    """
    version = msgspec.convert(stored, _Versioned).version
    if version > SCHEMA_VERSION:
        raise InputError(NEWER_VERSION_MESSAGE)
    if version == 1:
        stored = _migrate_v1(msgspec.convert(stored, _BoardV1))
    return msgspec.convert(stored, Document)


class _NamesV1(Struct):
    axes: tuple[str, str] = ("x₁", "x₂")
    classes: tuple[str, str] = ("Blue", "Orange")
    square: bool = True
    summary: Any = None


class _DrawingV1(Struct):
    x: list[float]
    y: list[float]
    kinds: list[Literal[0, 1, 2, 3]]  # the class index, plus 2 for a test point
    home: Box
    about: _NamesV1 = msgspec.field(default_factory=_NamesV1)
    caption: str = ""
    idea: str = ""  # a preset's description, which was cleared on the first edit


class _BoardV1(Struct):
    drawing: _DrawingV1
    settings: dict[str, Any]
    view: Box


# Version 1 stored no preset id, so presets are identified by a prefix of `idea` or `caption`.
V1_PRESET_PREFIXES = {
    "Both classes have one shape": "equal-shapes",
    "The classes have different shapes": "different-shapes",
    "The means are nearly the same": "one-inside",
    "The larger class pushes": "unequal-sizes",
    "A few far points pull": "outliers",
    "The features rise together": "correlated",
    "Neither class is Gaussian": "moons",
    "Hung-yi Lee’s data": "pokemon",
    "Measured by Gorman": "penguins",
}
V1_SKIPPED_PATTERN = re.compile(r" ?(One|\d[\d,]*) rows? could not be used\.$")
V1_FILE_PATTERN = re.compile(r"(?:From|This is) (.*)\.", re.DOTALL)
# Version 1 did not store the plot's aspect ratio (width / height), which lay in this range.
V1_MIN_ASPECT_RATIO, V1_MAX_ASPECT_RATIO = 0.6, 1.7


def _migrate_v1(board: _BoardV1) -> dict[str, Any]:
    drawing, names = board.drawing, board.drawing.about
    return {
        "version": 2,
        "scene": "playground",
        "points": {
            "x": drawing.x,
            "y": drawing.y,
            "labels": [kind % 2 for kind in drawing.kinds],
            "held_out": [kind // 2 for kind in drawing.kinds],
        },
        "classes": names.classes,
        "axes": names.axes,
        "common_unit": names.square,
        "home": drawing.home,
        "view": _infer_v1_view(board) if names.square else board.view,
        "settings": board.settings,
        "source": _infer_v1_source(drawing) | {"summary": names.summary},
        "edited": not drawing.idea,
    }


def _infer_v1_source(drawing: _DrawingV1) -> dict[str, Any]:
    for prefix, preset in V1_PRESET_PREFIXES.items():
        if drawing.idea.startswith(prefix) or drawing.caption.startswith(prefix):
            return {"preset": preset}
    source: dict[str, Any] = {}
    if skipped := V1_SKIPPED_PATTERN.search(drawing.caption):
        source["n_skipped"] = 1 if skipped[1] == "One" else int(skipped[1].replace(",", ""))
    if file := V1_FILE_PATTERN.fullmatch(drawing.idea or V1_SKIPPED_PATTERN.sub("", drawing.caption)):
        source["file"] = file[1]
    return source


def _infer_v1_view(board: _BoardV1) -> Box:
    """Return the stored view, expanded to any points that the author's screen may have shown outside it."""
    low, high = np.array(board.view[::2]), np.array(board.view[1::2])
    width, height = high - low
    points = np.column_stack([board.drawing.x, board.drawing.y])
    distances = 2 * abs(points - (low + high) / 2)
    is_in_widest_view = (distances <= [max(width, V1_MAX_ASPECT_RATIO * height), height]).all(axis=1)
    is_in_narrowest_view = (distances <= [width, max(height, width / V1_MIN_ASPECT_RATIO)]).all(axis=1)
    is_in_stored_view = (distances <= [width, height]).all(axis=1)
    outside_points = points[(is_in_widest_view | is_in_narrowest_view) & ~is_in_stored_view]
    margin = 0.02 * (high - low)
    left, bottom = np.vstack([low, outside_points - margin]).min(axis=0).tolist()
    right, top = np.vstack([high, outside_points + margin]).max(axis=0).tolist()
    return left, right, bottom, top
