"""A class's votes and work as CSV, with a row for each student at each step."""

from msgspec.structs import replace

from genmodel.classroom.records import Student, Work
from genmodel.classroom.steps import Step
from genmodel.document.activity import Activity
from genmodel.document.links import decode_link, encode_link
from genmodel.exports.csv_writer import UTF8_BOM, encode_csv_row
from genmodel.i18n import tr

MAX_CELL_LENGTH = 32_767  # a spreadsheet truncates a longer cell
HEADINGS = (
    *("student", "step", "step_name", "question", "vote", "vote_right"),
    *("goal_met", "board_removed", "link"),  # of the last board
    *("handed_in_utc", "handed_in_goal_met", "handed_in_link"),
)
HEADER_LINE = UTF8_BOM + encode_csv_row(HEADINGS)
YES_OR_NO = {None: "", False: "no", True: "yes"}


def format_student_rows(students: list[Student]) -> bytes:
    """For a class that has no step yet."""
    return b"".join(encode_csv_row([student.name, *[""] * (len(HEADINGS) - 1)]) for student in students)


def format_step_rows(students: list[Student], work: dict[int, Work], number: int, step: Step, address: str) -> bytes:
    """`work` is by student id, and `number` counts the class's steps from 1."""
    step_cells = str(number), step.name, step.question
    return b"".join(
        encode_csv_row([student.name, *step_cells, *_format_work(student, work.get(student.id, Work()), step, address)])
        for student in students
    )


def _format_work(student: Student, work: Work, step: Step, address: str) -> list[str]:
    def format_link(fragment: str | None) -> str:
        link = create_work_link(address, step, fragment, student.name) if fragment else ""
        return link if len(link) < MAX_CELL_LENGTH else f"{address}teach#work.{student.code}.{step.id}.{student.id}"

    vote = is_correct = ""
    if step.part and work.vote:
        vote, is_correct = tr(step.part.choices[work.vote]), YES_OR_NO[work.vote == step.part.correct_choice]
    board = YES_OR_NO[work.is_met], "yes" if work.is_removed else "", format_link(work.fragment)
    hand_in = work.handed_in_at or "", YES_OR_NO[work.handed_in_is_met], format_link(work.handed_in_fragment)
    return [vote, is_correct, *board, *hand_in]


def create_work_link(address: str, step: Step, fragment: str, name: str) -> str:
    """`name` marks it as a hand-in, so opening it never replaces the reader's own work on the activity."""
    document = decode_link(fragment)
    activity = document.activity or Activity("", step.question, {"data": "hidden"}, is_started=True)
    return f"{address}{step.page}#{encode_link(replace(document, activity=replace(activity, student=name)))}"
