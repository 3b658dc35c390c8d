import pytest

from genmodel.document.activity import Activity
from tests.support.engine_requests import load_preset
from tests.support.submissions import BASE_URL, FAILING, PASSING, create_hand_in, get_column

HEADINGS = [
    *("student", "step", "step_name", "question", "vote", "vote_right", "goal_met", "board_removed", "link"),
    *("handed_in_utc", "handed_in_goal_met", "handed_in_link"),
]


def create_export(records, headings=HEADINGS):
    return [headings, *([record.get(heading, "") for heading in headings] for record in records)]


@pytest.mark.parametrize("headings", [HEADINGS, [heading for heading in HEADINGS if heading != "step_name"]])
def test_each_row_of_a_class_csv_gives_one_row(run_mark, headings):
    lesson_board = create_hand_in("Ann", load_preset(), activity=Activity("", "A lesson", is_started=True))
    work_link = f"{BASE_URL}teach#work.ABC123.2.17"
    records = [
        {"student": "Ann", "step": "1", "vote": "Yes", "link": lesson_board},
        {"student": "Ann", "step": "2", "goal_met": "no", "link": FAILING, "handed_in_link": PASSING},
        {"student": "Ben", "step": "2", "link": FAILING},
        {"student": "Cy", "step": "2", "link": PASSING, "handed_in_link": work_link},
        {"student": "'=Di", "step": "2"},
    ]
    rows = run_mark(create_export(records, headings)).rows
    assert get_column(rows, "student") == get_column(rows, "student (input)") == get_column(records, "student")
    assert get_column(rows, "goal_met") == ["", "yes", "no", "", ""]
    assert get_column(rows, "link") == [lesson_board, PASSING, FAILING, work_link, ""]
    assert [bool(row["problem"]) for row in rows] == [False, False, False, True, False]
    assert "teacher’s page" in rows[3]["problem"]


def test_a_class_that_only_voted_has_no_problems(run_mark):
    output = run_mark(create_export([{"student": "Ann", "step": "1", "vote": "Yes"}]))
    assert "Rows: 1. Goals met: 0. Rows with a problem: 0." in output.messages
