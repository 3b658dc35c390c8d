import io
from urllib.parse import quote

import openpyxl
import pytest
from openpyxl.worksheet.hyperlink import Hyperlink

from tests.cli.test_fit import run_genmodel
from tests.support.engine_requests import load_preset
from tests.support.submissions import (
    BASE_URL,
    EXPECTED_VERDICTS,
    FAILING,
    OVERSIZED,
    PASSING,
    create_activity_document,
    create_hand_in,
    create_link,
    draw_board,
    format_csv,
    get_column,
    get_verdicts,
    parse_csv,
)
from tests.support.table_files import build_workbook

TABLE = [["Name", "Answer"], ["A", PASSING], ["B", FAILING]]
MIXED_ROWS = [
    ["1001", create_hand_in("王小明", draw_board((0.5, 0.5)))],
    ["1002", '<p>Here: <a href="{0}">{0:.50}…</a></p>'.format(create_hand_in("=cmd()", draw_board((0.5, 0.5))))],
    ["1003", f"My answer is {FAILING}."],
    ["1004", PASSING[:-40]],
    ["1005", "Sorry, I was ill"],
    ["1006", create_link(load_preset())],
    ["1007", f"{BASE_URL}#activity.ellipse"],
]
ACTIVITY_LINKS = [f"{BASE_URL}#activity.ellipse", create_link(create_activity_document([]))]


@pytest.mark.parametrize(
    "serialise",
    [
        format_csv,
        lambda rows: format_csv(rows, ";", "utf-8-sig"),
        lambda rows: format_csv(rows, "\t", "utf-16"),
        lambda rows: format_csv(rows).replace(b"\r\n", b"\r"),
        lambda rows: b"sep=;\r\n" + format_csv(rows, ";"),
        lambda rows: b"```csv\n" + format_csv(rows) + b"```\n",
        lambda rows: b"Homework 1, week 2\n\n" + format_csv(rows, ";"),
        lambda rows: format_csv([["Course", "ML"], ["Exported", "today"], [], *rows]),
        lambda rows: format_csv([["Student details", ""], *rows, ["", ""]]),
        lambda rows: format_csv([[*row, ""] for row in rows]),
        lambda rows: build_workbook(A=rows),
        lambda rows: build_workbook(A=[["Homework 1"], [], *rows]),
        lambda rows: build_workbook(
            Task=[[ACTIVITY_LINKS[0]]], Notes=[[1, 2]], Monday=rows[:2], Friday=[rows[0], *rows[2:]]
        ),
    ],
)
def test_an_export_is_marked_row_by_row(run_mark, serialise):
    rows = run_mark(serialise([["ID", "Online text"], *MIXED_ROWS])).rows
    assert list(rows[0])[:3] == ["ID", "Online text", "student"]
    assert [[row["ID"], row["Online text"]] for row in rows] == MIXED_ROWS
    assert get_column(rows[:3], "student") == ["王小明", "'=cmd()", "Ben"]
    assert get_column(rows, "goal_met") == ["yes", "yes", "no", "", "", "", ""]
    assert get_column(rows, "same_drawing") == ["group 1", "group 1", "", "", "", "", ""]
    for row, reason in zip(rows[3:], ["cut short", "no genmodel link", "no goal", "no work"], strict=True):
        assert reason in row["problem"]


def test_a_plain_list_needs_no_headings(tmp_path):
    (tmp_path / "links.txt").write_text(f"{PASSING}\n\n{FAILING}\n")
    rows = parse_csv(run_genmodel("mark", tmp_path / "links.txt").stdout)
    assert get_verdicts(rows) == EXPECTED_VERDICTS
    assert get_column(rows, "link") == [PASSING, FAILING]


def test_a_space_after_each_comma_is_part_of_the_delimiter(run_mark):
    rows = run_mark(f'ID, Name, Answer\n1, "Doe, Ann", {PASSING}\n'.encode()).rows
    assert (rows[0]["Name"], rows[0]["goal_met"]) == ("Doe, Ann", "yes")


def test_a_first_student_without_a_link_is_not_the_header(run_mark):
    assert get_column(run_mark([["7", "ill"], ["8", PASSING]]).rows, "column 1") == ["7", "8"]
    assert get_column(run_mark([["Nom", "Réponse"], ["Di", "ill"], ["Ann", PASSING]]).rows, "Nom") == ["Di", "Ann"]


def test_every_column_is_kept_with_its_cells(run_mark):
    headings, cells = ["Name", "Grade", "", "Modified", "Note", "Text"], [" A ", "", "007", "-", "'=1", f"<p>{PASSING}"]
    (row,) = run_mark([headings, cells]).rows
    assert list(row.items())[:6] == list(zip([*headings[:2], "column 3", *headings[3:]], cells, strict=True))


def test_a_workbooks_numbers_keep_their_digits(run_mark):
    (row,) = run_mark(build_workbook(A=[["ID", "Score", "Answer"], [1001, 7.125, PASSING]])).rows
    assert (row["ID"], row["Score"]) == ("1001", "7.125")


def test_another_sites_anchor_is_not_a_damaged_hand_in(run_mark):
    assert get_column(run_mark([[f"See https://docs.test/changes#v1.2 and {PASSING}"]]).rows, "link") == [PASSING]


def test_a_colliding_heading_gets_a_suffix(run_mark):
    (row,) = run_mark([["student", "student (input)", "link"], ["a", "b", PASSING]]).rows
    assert [row["student (input) (input)"], row["student (input)"], row["student"]] == ["a", "b", "Ann"]


@pytest.mark.parametrize("link", ACTIVITY_LINKS, ids=["ready-made", "custom"])
def test_the_activity_link_is_ignored_in_titles_headings_questions_and_answers(run_mark, link):
    for table in [
        [[f"Open {link}"], *TABLE],
        [["Nom", f"Open {link} and paste your link"], *TABLE[1:]],
        [["Name", "Question", "Response"], ["A", f"Do {link}", PASSING], ["B", f"Do {link}", FAILING]],
        [TABLE[0], ["A", f"For {link}: {PASSING}"], TABLE[2]],
    ]:
        assert get_verdicts(run_mark(table).rows) == EXPECTED_VERDICTS


def test_a_model_answer_in_every_row_is_not_a_hand_in(run_mark):
    model_answer = create_hand_in("Teacher", draw_board((0.3, 0.3)))
    rows = run_mark([[*TABLE[0], "Right answer"], *([*row, model_answer] for row in [*TABLE[1:], ["C", "-"]])]).rows
    assert get_verdicts(rows) == [*EXPECTED_VERDICTS, ("", "", "There is no genmodel link in this row.")]


def test_each_hand_in_of_a_row_is_marked(run_mark):
    assert get_verdicts(run_mark([["Name", "Q1", "Q2"], ["A", PASSING, FAILING]]).rows) == EXPECTED_VERDICTS


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_redirects_are_unwrapped(run_mark, depth):
    url = PASSING
    for _ in range(depth):
        url = f"https://safe.test/?url={quote(url, safe='')}&amp;data=05%7C02"
    (row,) = run_mark([[url]]).rows
    assert (row["link"], row["goal_met"]) == (PASSING, "yes")


def test_workbook_hyperlinks_are_read(run_mark):
    book = openpyxl.Workbook()
    sheet = book.active
    for number, name in enumerate(["Name", "A", "B", "C"], start=3):
        sheet[f"B{number}"], sheet[f"C{number}"] = name, "my board"
    sheet["C4"].hyperlink = PASSING
    sheet["C5"].hyperlink = Hyperlink("C5", target=BASE_URL, location=FAILING.partition("#")[2])
    sheet["C6"] = f'=HYPERLINK("{PASSING[:200]}"&"{PASSING[200:]}","open")'
    book.save(output := io.BytesIO())
    rows = run_mark(output.getvalue()).rows
    assert [(row["Name"], row["link"]) for row in rows] == [("A", PASSING), ("B", FAILING), ("C", PASSING)]


@pytest.mark.parametrize("prefix", ["", "Here is my long-awaited answer: "])
def test_a_link_cut_by_a_spreadsheet_gets_that_reason(run_mark, prefix):
    (row,) = run_mark(build_workbook(A=[TABLE[0], ["C", (prefix + OVERSIZED)[:32_767]]])).rows
    assert "32,767" in row["problem"]


def test_a_long_cell_is_replaced_by_a_reference_to_a_page_with_its_link(run_mark, tmp_path):
    table = [TABLE[0], ["C", f"<b>{OVERSIZED}"]]
    run_mark(table, "--out", tmp_path / "marks.csv")
    (row,) = parse_csv((tmp_path / "marks.csv").read_text(encoding="utf-8"))
    assert row["goal_met"] == "yes"
    assert row["link"] == row["Answer"] == "Too long for a spreadsheet cell. See marks.long-cells.html."
    page = (tmp_path / "marks.long-cells.html").read_text(encoding="utf-8")
    assert f'href="{OVERSIZED}"' in page
    assert "<b>" not in page
    assert run_mark(table).rows[0]["link"].endswith("See export.")


@pytest.mark.parametrize(
    ("export", "reason"),
    [
        (b"", "is empty"),
        (b"Name,Answer\n", "no genmodel link"),
        (f'Name,Answer\nA,"{PASSING}\nB,{FAILING}\n'.encode(), "line 2 is never closed"),
        (build_workbook(A=TABLE, B=[["Nom", "Lien"], TABLE[1]]), "--sheet"),
    ],
    ids=["empty", "header-only", "unclosed-quote", "different-sheets"],
)
def test_an_unusable_table_is_refused(run_mark, export, reason):
    output = run_mark(export)
    assert (output.status, output.rows) == (1, [])
    assert reason in output.messages


def test_the_marks_never_overwrite_the_export(run_mark, tmp_path):
    assert "overwrite" in run_mark(TABLE, "--out", tmp_path / "export").messages
    assert (tmp_path / "export").read_bytes() == format_csv(TABLE)
