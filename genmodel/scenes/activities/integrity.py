"""Undo edits to a submitted link: a student controls the whole document, but the board lets them change only part."""

from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from genmodel.data.presets import get_presets
from genmodel.document.activity import Activity, Region
from genmodel.document.conversion import create_preset_document
from genmodel.document.schema import Document, Points
from genmodel.scenes.activities.start import start_activity
from genmodel.scenes.playground import SCENE as PLAYGROUND

# The playground settings whose controls are in each region.
REGION_SETTINGS: dict[Region, tuple[str, ...]] = {
    "model": ("covariance", "form", "side_by_side"),
    "prior": ("prior", "priors"),
    "layers": ("shading", "contours", "boundary", "means", "arrow", "mistakes", "compare"),
    "tabs": ("panel", "probe", "holdout", "logistic", "surface", "threshold", "first_cost", "second_cost", "cut"),
}
GEOMETRY_FIELDS = ("home", "axes", "common_unit")


def restore_fixed_fields(start: Document, submitted: Document) -> Document:
    """Return `submitted`, with every field that the student could not change taken from `start`.

    Parameters
    ----------
    start : Document
        The teacher's board, or the student's own starting board. If it has `own_sample` and is not started, the
        sample is unknown: locked points are kept if they have the sample's class counts, and are removed otherwise.
    submitted : Document
        The student's board.

    Returns
    -------
    Document
        It has the scene and the activity of `start`, and the student name of `submitted`. A board that was changed
        only through its controls keeps its verdict.

    Examples
    --------
    >>> from genmodel.scenes.activities.built_in import get_built_in_activities
    >>> start = get_built_in_activities()["origin"].document
    >>> restore_fixed_fields(start, replace(start, home=(-1e6, 1e6, -1e6, 1e6))).home == start.home
    True
    """
    if start.activity is None:
        return replace(submitted, scene=start.scene, activity=None)
    student = submitted.activity.student if submitted.activity else ""
    activity = replace(start.activity, is_started=True, student=student)
    restored = _restore_data(_create_initial_board(start, submitted), submitted, activity)
    return replace(
        restored, scene=start.scene, settings=_restore_settings(start, restored, activity), activity=activity
    )


def find_edited_fields(submitted: Document, restored: Document) -> list[str]:
    """Return the names of the fields and settings that `restore_fixed_fields` changed to make `restored`."""
    assert submitted.activity and restored.activity
    is_edited = {
        "goal": submitted.activity.goal != restored.activity.goal,
        # Embedding an activity can add restrictions to it.
        "locks": not submitted.activity.regions.keys() >= restored.activity.regions.keys(),
        "summary": submitted.source.summary != restored.source.summary,
    }
    for name in ("scene", "points", *GEOMETRY_FIELDS):
        is_edited[name] = getattr(submitted, name) != getattr(restored, name)
    for name in sorted(submitted.settings.keys() | restored.settings.keys()):
        is_edited[name] = is_edited.get(name) or submitted.settings.get(name) != restored.settings.get(name)
    return [name for name in is_edited if is_edited[name]]


def encode_fixed_fields(document: Document) -> bytes:
    """Return a key that is equal for the unedited submissions of one activity, unless a locked setting was reset."""
    activity = document.activity
    assert activity is not None
    fields: dict[str, Any] = {"scene": document.scene, "activity": replace(activity, student="")}
    if not _can_load_data(activity):
        fields |= _get_geometry(document) | {"summary": document.source.summary}
    if "points" in activity.regions and activity.own_sample is None:
        fields["points"] = document.points
    if document.scene == PLAYGROUND.id:
        settings = _read_playground_settings(document.settings)
        fields["settings"] = {name: settings[name] for name in _list_locked_settings(activity)}
    elif _has_locked_controls(activity):
        fields["settings"] = document.settings
    return msgspec.json.encode(fields, order="sorted")


def _can_load_data(activity: Activity) -> bool:
    """Return whether presets and uploads are available. Locking the points locks them too."""
    return "data" not in activity.regions and "points" not in activity.regions


def _create_initial_board(start: Document, submitted: Document) -> Document:
    initial = start_activity(start)
    if initial.points is start.points:
        return initial
    # `start_activity` drew a random sample. Only its labels and its split are the same for every student.
    has_sample_shape = (
        submitted.points.labels == initial.points.labels and submitted.points.held_out == initial.points.held_out
    )
    return replace(initial, points=submitted.points if has_sample_shape else Points())


def _restore_data(initial: Document, submitted: Document, activity: Activity) -> Document:
    if _can_load_data(activity):
        return _restore_geometry(initial, submitted)
    if "points" in activity.regions or initial.source.summary:
        return replace(initial, view=submitted.view, settings=submitted.settings)
    points = submitted.points
    has_test_set = any(initial.points.held_out) or initial.settings.get("holdout")
    if "tabs" in activity.regions and not has_test_set:
        points = replace(points, held_out=[0] * len(points.x))
    return replace(submitted, points=points, source=initial.source, **_get_geometry(initial))


def _restore_geometry(initial: Document, submitted: Document) -> Document:
    """Loading data replaces the geometry, which must then be that of the source that `submitted` names."""
    source = submitted.source
    if source.preset in get_presets():
        loaded = create_preset_document(get_presets()[source.preset])
    elif source.preset is None and source.file is None:
        loaded = Document()
    else:
        return submitted  # an upload, or one of the teacher's tables, can have any geometry
    if _get_geometry(submitted) == _get_geometry(loaded):
        return submitted
    origin = initial if source.preset == initial.source.preset else loaded
    return replace(submitted, **_get_geometry(origin))


def _get_geometry(document: Document) -> dict[str, Any]:
    return {name: getattr(document, name) for name in GEOMETRY_FIELDS}


def _restore_settings(start: Document, submitted: Document, activity: Activity) -> dict[str, Any]:
    if start.scene != PLAYGROUND.id:
        return submitted.settings | start.settings if _has_locked_controls(activity) else submitted.settings
    initial, defaults = _read_playground_settings(start.settings), _get_default_settings()
    settings = dict(submitted.settings)
    for name in _list_locked_settings(activity):
        value = settings.get(name, defaults[name])
        was_reset = value == defaults[name] and _can_reset_setting(name, activity)
        was_dragged = name == "cut" and submitted.n_features == 1  # its handle is on the plot
        if value != initial[name] and not was_reset and not was_dragged:
            settings[name] = initial[name]
    return settings


def _list_locked_settings(activity: Activity) -> list[str]:
    return [name for region in activity.regions for name in REGION_SETTINGS.get(region, ())]


def _has_locked_controls(activity: Activity) -> bool:
    """Only lessons change settings from outside the controls region, by a chart or an image, and they have no goal."""
    return "controls" in activity.regions and activity.goal is not None


def _can_reset_setting(name: str, activity: Activity) -> bool:
    """Loading data resets every data setting. Adding or removing a class resets all but `holdout` and `probe`."""
    if name in ("holdout", "probe"):
        return _can_load_data(activity)
    return name in PLAYGROUND.data_settings and "points" not in activity.regions


@cache
def _get_default_settings() -> dict[str, Any]:
    return _read_playground_settings({})


def _read_playground_settings(stored: dict[str, Any]) -> dict[str, Any]:
    """Return every setting as the JSON value that a link stores."""
    settings, _ = PLAYGROUND.parse_settings(stored)
    return msgspec.json.decode(msgspec.json.encode(settings), type=dict[str, Any])
