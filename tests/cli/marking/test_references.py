import pytest
from msgspec.structs import replace

from genmodel.document.activity import Goal
from tests.support.submissions import (
    BASE_URL,
    HUGE_HOME,
    PASSING,
    create_activity_document,
    create_hand_in,
    create_link,
    get_activity_document,
    get_column,
)

START = create_activity_document(["points", "model"])
EASY_GOAL = Goal("through-origin", 100)
EDITED = create_hand_in("Eve", START, home=HUGE_HOME)


def create_table(*links, heading="Answer"):
    return [["Name", heading], *([f"student {index}", link] for index, link in enumerate(links))]


def assert_edit_is_reported(row, checked_against, field="home"):
    assert (row["goal_met"], row["checked_against"]) == ("no", checked_against)
    assert f": {field}." in row["problem"]


def test_a_ready_made_activity_is_known_by_its_id(run_mark):
    (row,) = run_mark([[create_hand_in("Eve", get_activity_document("origin"), home=HUGE_HOME)]]).rows
    assert_edit_is_reported(row, "ready-made activity")


def test_the_activity_can_be_an_option(run_mark):
    edited, other = run_mark(create_table(EDITED, PASSING), "--activity", create_link(START)).rows
    assert_edit_is_reported(edited, "link given with --activity")
    assert (other["goal_met"], other["problem"]) == ("", "This is a hand-in for another activity than --activity.")


@pytest.mark.parametrize("value", ["ellipse", PASSING, f"{BASE_URL}#v2.cut"], ids=["text", "hand-in", "damaged"])
def test_an_option_that_is_no_activity_is_refused(run_mark, value):
    output = run_mark([[PASSING]], "--activity", value)
    assert output.status == 1
    assert output.messages.startswith("genmodel: --activity")


def test_the_activity_can_be_in_the_input(run_mark):
    link = create_link(START)
    for table in [
        create_table(EDITED, heading=f"Open {link}"),
        create_table(EDITED, link),
        create_table(f"{link} {EDITED}", f"{link} {PASSING}", PASSING),
    ]:
        assert_edit_is_reported(run_mark(table).rows[0], "activity's link in the input")


def test_a_student_cannot_vouch_for_their_own_link(run_mark):
    forged = f"{create_link(replace(START, home=HUGE_HOME))} {EDITED}"
    output = run_mark(create_table(forged))
    assert get_column(output.rows, "checked_against") == ["not checked"]
    assert "could not be checked for edits: 1" in output.messages
    rows = run_mark(create_table(forged, heading=f"Open {create_link(START)}")).rows
    assert_edit_is_reported(rows[0], "activity's link in the input")


@pytest.mark.parametrize("regions", [["points", "model"], ["data", "model"], ["model"]])
@pytest.mark.parametrize("field", ["home", "goal", "form"])
def test_most_hand_ins_outvote_an_edited_one(run_mark, regions, field):
    start = create_activity_document(regions)
    changes = {
        "home": {"home": HUGE_HOME},
        "goal": {"activity": replace(start.activity, goal=EASY_GOAL, is_started=True)},
        "form": {"settings": {"form": "diagonal"}},
    }
    honest = [create_hand_in(name, start, settings={"prior": prior}) for name, prior in [("Ann", 0.2), ("Ben", 0.3)]]
    edited, *others = run_mark(create_table(create_hand_in("Eve", start, **changes[field]), *honest)).rows
    assert_edit_is_reported(edited, "most other hand-ins", field)
    assert get_column(others, "problem") == ["", ""]


def test_a_tie_is_not_evidence(run_mark):
    rows = run_mark(create_table(EDITED, create_hand_in("Ann", START))).rows
    assert get_column(rows, "checked_against") == ["not checked"] * 2


def test_own_samples_differ_without_being_edits(run_mark):
    start = replace(START, activity=replace(START.activity, own_sample=12))
    table = create_table(*(create_hand_in(name, start) for name in ("Ann", "Ben", "Cy")))
    for options in [[], ["--activity", create_link(start)]]:
        for row in run_mark(table, *options).rows:
            assert (row["points"], row["problem"], row["same_drawing"]) == ("24", "", "")
            assert row["checked_against"].endswith("except for the student's own sample")
