import pytest
from msgspec.structs import replace

from genmodel.scenes.activities.start import start_activity
from tests.support.engine_requests import load_preset
from tests.support.submissions import (
    FAILING,
    PASSING,
    create_activity_document,
    create_hand_in,
    draw_board,
    get_activity_document,
    get_column,
    remove_first_point,
)

COPIED, INDEPENDENT = ["group 1", "group 1"], ["", ""]
LINE = {"line_start": [-1.37, 2.41], "line_end": [1.52, -2.2]}
BOARDS = {
    "drawing": (draw_board((0.5, 0.5)), COPIED),
    "own-sample": (start_activity(get_activity_document("variance")), COPIED),
    "hand-placed-line": (
        replace(get_activity_document("guess"), settings=get_activity_document("guess").settings | LINE),
        COPIED,
    ),
    "prior": (replace(get_activity_document("origin"), settings={"prior": 0.27}), INDEPENDENT),
    "untouched": (get_activity_document("hyperbola"), INDEPENDENT),
    "renamed-classes": (
        replace(start_activity(get_activity_document("hyperbola")), classes=("a", "b"), edited=True),
        INDEPENDENT,
    ),
    "erased-point": (
        replace(remove_first_point(start_activity(get_activity_document("hyperbola"))), edited=True),
        INDEPENDENT,
    ),
    "preset": (
        replace(load_preset(), activity=start_activity(create_activity_document([])).activity, edited=True),
        INDEPENDENT,
    ),
    "unknown-start": (create_activity_document(["data"]), INDEPENDENT),
}


@pytest.mark.parametrize("name", BOARDS)
def test_equal_boards_are_copies_only_if_chance_cannot_explain_them(run_mark, name):
    board, expected = BOARDS[name]
    rows = run_mark([[create_hand_in(student, board)] for student in ("Ann", "Ben")]).rows
    assert get_column(rows, "same_drawing") == expected


def test_points_that_most_of_a_class_have_are_starting_points(run_mark):
    rows = run_mark(
        [[create_hand_in(student, create_activity_document(["data"]), edited=True)] for student in "ABCDE"]
    ).rows
    assert get_column(rows, "same_drawing") == [""] * 5


def test_a_classmates_whole_link_is_a_copy_even_if_only_the_prior_can_change(run_mark):
    link = create_hand_in("Ann", BOARDS["prior"][0])
    assert get_column(run_mark([["Name", "Answer"], ["Ann", link], ["Ben", link]]).rows, "same_drawing") == COPIED


@pytest.mark.parametrize(
    "table",
    [
        [[PASSING], [PASSING], [FAILING]],
        [["Name", "Attempt", "Answer"], ["Ann", "1", PASSING], ["ann ", "2", PASSING]],
        [["ID", "Email", "Name", "Answer"], ["1", "anonymous", "Ann", PASSING], ["2", "anonymous", "Ann", PASSING]],
        [["Heure", "Nom", "Lien"], ["9:00", "Ann", PASSING], ["9:05", "Ann", PASSING], ["9:10", "Ben", FAILING]],
        [["Name", "Answer"], ["Ann", PASSING], ["Ann", create_hand_in("Ann Lee", BOARDS["drawing"][0])]],
    ],
)
def test_one_students_submissions_are_not_copies(run_mark, table):
    assert set(get_column(run_mark(table).rows, "same_drawing")) == {""}
