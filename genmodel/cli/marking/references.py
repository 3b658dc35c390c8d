"""Find the teacher's board for each activity, against which its hand-ins are judged."""

from collections import Counter, defaultdict
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from genmodel.cli.marking.submissions.links import Link, find_links
from genmodel.cli.marking.submissions.model import Submissions
from genmodel.document.schema import Document
from genmodel.errors import InputError
from genmodel.scenes.activities.built_in import get_built_in_activities
from genmodel.scenes.activities.integrity import encode_fixed_fields

MIN_AGREEING_STUDENTS = 2


class Origin(StrEnum):
    OPTION = "link given with --activity"
    READY_MADE = "ready-made activity"
    FILE = "activity's link in the input"
    MAJORITY = "most other hand-ins"


class Reference(NamedTuple):
    start: Document
    origin: Origin


def parse_activity_links(texts: list[str]) -> list[Document]:
    """Return the board of each `--activity` value."""
    documents = []
    for text in texts:
        links = find_links([text])
        if len(links) != 1:
            raise InputError("--activity must be one genmodel link, including its # and what follows.")
        if links[0].document is None:
            raise InputError("--activity could not be opened. {cause}", cause=links[0].error)
        if not links[0].is_activity:
            raise InputError("--activity must be the link that students were given, not a hand-in or a plain board.")
        documents.append(links[0].document)
    return documents


def find_references(submissions: Submissions, specified: list[Document]) -> dict[str, Reference]:
    """Return the most reliable reference for each activity id that has one."""
    # A student could forge the activity's link and submit it beside their hand-in.
    separate_links = [
        link for row in submissions.rows if not any(link.is_hand_in for link in row.links) for link in row.links
    ]
    references: dict[str, Reference] = {}
    for origin, documents in [  # later entries override earlier ones
        (Origin.MAJORITY, _infer_starts(submissions)),
        (Origin.FILE, _select_unambiguous_starts(separate_links)),
        (Origin.FILE, _find_repeated_starts(submissions)),
        (Origin.FILE, _select_unambiguous_starts(submissions.instruction_links)),
        (Origin.READY_MADE, [activity.document for activity in get_built_in_activities().values()]),
        (Origin.OPTION, specified),
    ]:
        references |= {get_activity_id(document): Reference(document, origin) for document in documents}
    return references


def get_activity_id(document: Document) -> str:
    assert document.activity is not None
    return document.activity.id


def _select_unambiguous_starts(links: list[Link]) -> list[Document]:
    versions: defaultdict[str, dict[str, Document]] = defaultdict(dict)
    for link in links:
        if link.document and link.is_activity:
            versions[get_activity_id(link.document)][link.fragment] = link.document
    return [document for documents in versions.values() if len(documents) == 1 for document in documents.values()]


def _find_repeated_starts(submissions: Submissions) -> list[Document]:
    """Return the activities that several students' rows quote."""
    links = [(link, row.author or index) for index, row in enumerate(submissions.rows) for link in row.links]
    author_counts = Counter(fragment for fragment, _ in {(link.fragment, author) for link, author in links})
    return _select_unambiguous_starts(
        [link for link, _ in links if author_counts[link.fragment] >= MIN_AGREEING_STUDENTS]
    )


def _infer_starts(submissions: Submissions) -> list[Document]:
    """For each activity, return a hand-in whose fixed fields most students' hand-ins share."""
    hand_ins: defaultdict[str, dict[str, Document]] = defaultdict(dict)  # by activity id, then by student
    for row in submissions.rows:
        for link in row.links:
            document = link.document
            if (
                link.is_hand_in
                and document
                and document.activity
                and document.activity.id not in get_built_in_activities()
            ):
                hand_ins[document.activity.id][row.author or document.activity.student] = document
    starts = []
    for documents in hand_ins.values():
        groups = defaultdict(list)
        for document in documents.values():
            groups[encode_fixed_fields(document)].append(document)
        majority = max(groups.values(), key=len)
        if len(majority) >= MIN_AGREEING_STUDENTS and 2 * len(majority) > len(documents):
            starts.append(_create_start(majority))
    return starts


def _create_start(hand_ins: list[Document]) -> Document:
    """Where data can be loaded, `home` is not a fixed field, so take its most common value."""
    home_counts = Counter(document.home for document in hand_ins)
    typical = max(hand_ins, key=lambda document: home_counts[document.home])
    assert typical.activity is not None
    return replace(typical, activity=replace(typical.activity, is_started=False, student=""))
