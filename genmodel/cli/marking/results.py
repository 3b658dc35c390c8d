"""Judge each row's hand-ins."""

from dataclasses import dataclass

from genmodel.cli.marking.references import Origin, Reference, get_activity_id
from genmodel.cli.marking.submissions.links import Link
from genmodel.cli.marking.submissions.model import SubmissionRow, Submissions
from genmodel.document.schema import Document
from genmodel.engine.board_state import BoardState
from genmodel.errors import InputError
from genmodel.scenes.activities.built_in import get_question
from genmodel.scenes.activities.goals import describe_goal
from genmodel.scenes.activities.integrity import find_edited_fields, restore_fixed_fields
from genmodel.scenes.catalogue import SCENES

RESULT_COLUMNS = (
    *("student", "question", "goal", "goal_met", "detail", "points", "same_drawing", "problem", "link"),
    "checked_against",
)
NOT_CHECKED = "not checked"
MIN_FRAGMENT_LENGTH = 40  # a shorter one that does not open can be any page's anchor, such as #v1.2


@dataclass
class Result:
    row: SubmissionRow
    values: dict[str, str]  # by name in RESULT_COLUMNS
    document: Document | None = None  # the board that was judged


def judge_submissions(submissions: Submissions, references: dict[str, Reference]) -> list[Result]:
    """Return a result for each hand-in, and one for each row that has none."""
    if submissions.is_class_csv:
        return [_judge_class_row(row, references) for row in submissions.rows]
    specified_ids = {key for key, reference in references.items() if reference.origin is Origin.OPTION}
    results = []
    for row in submissions.rows:
        if not row.links:
            results.append(Result(row, {"problem": row.error or "There is no genmodel link in this row."}))
        results += [_judge_link(row, link, references, specified_ids) for link in _select_links(row.links)]
    return results


def _select_links(links: list[Link]) -> list[Link]:
    """Return the hand-ins and the damaged links or, if there are none, the link that is most likely the student's."""
    selected = [
        link
        for link in links
        if link.is_hand_in or (link.document is None and len(link.fragment) >= MIN_FRAGMENT_LENGTH)
    ]
    return selected or sorted(links, key=lambda link: link.is_activity)[:1]


def _judge_class_row(row: SubmissionRow, references: dict[str, Reference]) -> Result:
    """A class has a row for every student at every step, so one without an activity's work is not a problem."""
    if not row.links:
        return Result(row, {"student": row.author, "detail": "No board was sent at this step."})
    link = row.links[0]
    # The download gives a lesson's board an activity with an empty id, to carry the student's name.
    if link.document and not (link.document.activity and link.document.activity.id):
        result = Result(row, {"detail": "A lesson's step has no goal.", "link": link.url})
    else:
        result = _judge_link(row, link, references, specified_ids=set())
    result.values["student"] = row.author
    return result


def _judge_link(row: SubmissionRow, link: Link, references: dict[str, Reference], specified_ids: set[str]) -> Result:
    values, document = {"link": link.url}, link.document
    if document is None:
        return Result(row, values | {"problem": link.error})
    values["points"] = str(len(document.points.x))
    if document.activity is None or document.scene not in SCENES:
        return Result(row, values | {"problem": "This is a board's link, and no activity's, so it has no goal."})
    if link.is_activity:
        return Result(row, values | {"problem": "This is the activity's own link, with no work in it."})
    values |= {"student": document.activity.student, "question": get_question(document.activity)}
    if specified_ids and document.activity.id not in specified_ids:
        return Result(row, values | {"problem": "This is a hand-in for another activity than --activity."})
    try:
        restored, check_values = _check_integrity(document, references.get(get_activity_id(document)))
        return Result(row, values | check_values | _judge_goal(restored), restored)
    except InputError as refusal:
        return Result(row, values | {"problem": str(refusal)})
    except ValueError, ArithmeticError:
        return Result(row, values | {"problem": "This board's numbers are too extreme to fit."})


def _check_integrity(submitted: Document, reference: Reference | None) -> tuple[Document, dict[str, str]]:
    if reference is None or reference.start.scene not in SCENES:
        return submitted, {"checked_against": NOT_CHECKED}
    restored = restore_fixed_fields(reference.start, submitted)
    assert restored.activity is not None
    values = {"checked_against": str(reference.origin), "question": get_question(restored.activity)}
    if restored.activity.own_sample and "points" in restored.activity.regions:
        values["checked_against"] += ", except for the student's own sample"
    edited_fields = ", ".join(find_edited_fields(submitted, restored))
    if edited_fields and reference.origin is Origin.MAJORITY:
        values["problem"] = (
            f"This link differs from most hand-ins in: {edited_fields}. It was judged with their values. "
            "Confirm with --activity."
        )
    elif edited_fields:
        values["problem"] = f"This link was edited: {edited_fields}. It was judged with the activity's values."
    return restored, values


def _judge_goal(document: Document) -> dict[str, str]:
    assert document.activity is not None
    goal, verdict = document.activity.goal, SCENES[document.scene].evaluate_activity(BoardState.from_document(document))
    if goal is None or verdict is None:
        return {}
    return {"goal": describe_goal(goal), "goal_met": "yes" if verdict.is_met else "no", "detail": verdict.detail}
