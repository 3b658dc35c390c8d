"""Group the hand-ins of different students that cannot be equal by chance."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from functools import cache

from genmodel.cli.marking.references import Origin, Reference, get_activity_id
from genmodel.cli.marking.results import Result
from genmodel.data.presets import get_presets
from genmodel.document.conversion import create_preset_document
from genmodel.document.schema import Document, Points
from genmodel.scenes.activities.manual_line import get_endpoints

MIN_OWN_POINTS = 3  # two students can click the same pixel, or erase the same point
MIN_COMMON_POINT_COUNT = 5  # boards that must share a point before it is taken for a starting point

type Coordinates = frozenset[tuple[float, float]]


def flag_copies(results: list[Result], references: dict[str, Reference]) -> None:
    """Set `same_drawing` in each result whose work another student also submitted."""
    given_points = _collect_given_points(results, references)
    groups = defaultdict(list)
    for result in results:
        if result.document is None:
            continue
        fingerprint = _compute_fingerprint(result.document, given_points[get_activity_id(result.document)])
        if fingerprint is None and result.values["student"]:
            # Equal priors or typed numbers are just the same answer, unless the whole link is equal, name included.
            fingerprint = result.values["link"].partition("#")[2]
        if fingerprint is not None:
            groups[fingerprint].append(result)
    copied_groups = [group for group in groups.values() if len(set(map(_get_author, group))) > 1]
    for number, group in enumerate(copied_groups, start=1):
        for result in group:
            result.values["same_drawing"] = f"group {number}"


def _get_author(result: Result) -> str:
    return result.row.author or result.values["student"].casefold()


def _collect_given_points(results: list[Result], references: dict[str, Reference]) -> dict[str, Coordinates]:
    """Return the points that no student drew, by activity id."""
    hand_ins = defaultdict(list)
    for result in results:
        if result.document:
            hand_ins[get_activity_id(result.document)].append(result.document)
    given_points = {}
    for activity_id, documents in hand_ins.items():
        reference = references.get(activity_id)
        if reference and reference.origin is not Origin.MAJORITY:
            starting_points = _get_coordinates(reference.start.points)
        else:
            starting_points = _infer_starting_points(documents)
        loaded = [document for document in documents if _has_untouched_table(document)]
        given_points[activity_id] = starting_points.union(*(_get_coordinates(document.points) for document in loaded))
    return given_points


def _infer_starting_points(documents: list[Document]) -> Coordinates:
    """Return the points of unedited boards, and those that most boards have."""
    counts = Counter(point for document in documents for point in _get_coordinates(document.points))
    min_count = max(MIN_COMMON_POINT_COUNT, len(documents) // 2 + 1)
    common = frozenset(point for point, count in counts.items() if count >= min_count)
    unedited = [document for document in documents if not document.edited and not _has_own_sample(document)]
    return common.union(*(_get_coordinates(document.points) for document in unedited))


def _has_untouched_table(document: Document) -> bool:
    is_loaded = document.source.file is not None or document.source.preset is not None
    return is_loaded and not document.edited and not _has_own_sample(document)


def _has_own_sample(document: Document) -> bool:
    """A board with one feature, or with one class, is not sampled."""
    is_sampled = document.n_features == 2 and len(set(document.points.labels)) > 1
    return bool(document.activity and document.activity.own_sample and is_sampled)


def _compute_fingerprint(document: Document, given_points: Coordinates) -> Hashable:
    """Return the points that the student drew or sampled, else the line that they placed, else None."""
    assert document.activity is not None
    coordinates = _get_coordinates(document.points)
    can_differ = _has_own_sample(document) or "points" not in document.activity.regions
    if can_differ and len(coordinates - given_points - _get_preset_points(document.source.preset)) >= MIN_OWN_POINTS:
        return coordinates
    line = get_endpoints(document)
    if line.line_start and line.line_end:
        return document.activity.id, line
    return None


@cache
def _get_preset_points(preset_id: str | None) -> Coordinates:
    if preset_id not in get_presets():
        return frozenset()
    return _get_coordinates(create_preset_document(get_presets()[preset_id]).points)


def _get_coordinates(points: Points) -> Coordinates:
    return frozenset(zip(points.x, points.y, strict=True))
