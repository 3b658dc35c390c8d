import plistlib
from email.message import EmailMessage

import pytest

from genmodel.cli.marking.submissions import archives
from tests.support.submissions import (
    BASE_URL,
    EXPECTED_VERDICTS,
    FAILING,
    PASSING,
    create_zip,
    format_csv,
    get_column,
    get_verdicts,
    write_files,
)
from tests.support.table_files import build_workbook

FRAGMENT = PASSING.partition("#")[2]


def create_email():
    message = EmailMessage()
    message.set_content(f"Dear teacher,\n{PASSING}\nAnn", cte="quoted-printable")
    return message.as_bytes()


def create_docx(paragraph, relationships=""):
    body = f"<w:p>{paragraph}</w:p><w:p><w:r><w:t>Thanks</w:t></w:r></w:p>"
    return create_zip({"word/document.xml": body, "word/_rels/document.xml.rels": relationships})


DOCUMENTS = {
    "link.html": f'<meta http-equiv="Refresh" content="0; url={PASSING}"><a href="{PASSING}">{PASSING[:60]}…</a>',
    "wrapped.html": f"<p>{PASSING[:90]}<wbr>{PASSING[90:]}</p><p>Thanks</p>",
    "utf-16.txt": PASSING.encode("utf-16"),
    "gbk.txt": f"我的答案：{PASSING}。".encode("gbk"),
    "board.url": f"[InternetShortcut]\r\nURL={PASSING}\r\n",
    "board.webloc": plistlib.dumps({"URL": PASSING}),
    "mail.eml": create_email(),
    "field.rtf": rf'{{\rtf1{{\field{{\*\fldinst HYPERLINK "{BASE_URL}" \\l "{FRAGMENT}"}}}}}}',
    "annotation.pdf": f"%PDF-1.4\n<< /S /URI /URI ({PASSING}) >>",
    "runs.docx": create_docx(
        f'<w:r><w:t>{PASSING[:90]}</w:t></w:r><w:r><w:rPr><w:b/></w:rPr><w:t xml:space="preserve">{PASSING[90:]}</w:t>'
        "<w:br/><w:t>Ann</w:t></w:r>"
    ),
    "hyperlink.docx": create_docx("<w:r><w:t>here</w:t></w:r>", f'<Relationship Target="{PASSING}"/>'),
    "spans.odt": create_zip({"content.xml": f"<text:p>{PASSING[:90]}<text:span>{PASSING[90:]}</text:span></text:p>"}),
    "sheet.xlsx": build_workbook(A=[[PASSING]]),
    "nested.zip": create_zip({"link.txt": PASSING}),
}


@pytest.fixture(params=["zip", "directory"])
def create_export(request, tmp_path):
    if request.param == "zip":
        return create_zip
    return lambda files: write_files(tmp_path / "submissions", files)


def test_a_link_is_found_in_each_format(run_mark, create_export):
    rows = run_mark(create_export(DOCUMENTS)).rows
    assert [(row["file"], row["link"]) for row in rows] == [(name, PASSING) for name in sorted(DOCUMENTS)]


def test_a_file_without_a_link_is_a_row_and_system_files_are_not(run_mark, create_export):
    files = {
        "a.txt": PASSING,
        "b.png": b"\x89PNG",
        "c.docx": b"PK\x03\x04 cut",
        "d.txt": "",
        "e.txt": b" " * 27 * 10**6,
    }
    system_files = dict.fromkeys(["__MACOSX/._a.txt", ".DS_Store", ".git/config", "~$c.docx"], FAILING)
    rows = run_mark(create_export(files | system_files)).rows
    assert get_column(rows, "file") == list(files)
    for row, reason in zip(rows[1:], ["no genmodel link", "damaged", "no genmodel link", "25 MB"], strict=True):
        assert reason in row["problem"]


@pytest.mark.parametrize(
    ("first", "resubmission", "classmate"),
    [
        ("ann_40_link.html", "ann_LATE_40_991_board.txt", "ann_41_link.html"),
        ("Ann_7_assignsubmission_file_/a.txt", "Ann_7_assignsubmission_onlinetext_/a.html", "Bo_8_assignsubmission_/a"),
        ("hw/ann/a.txt", "hw/ann/b.txt", "hw/ben/a.txt"),
        ("hw/hw_1_ann.txt", "hw/hw_1_ann (1).txt", "hw/hw_1_ben.txt"),
    ],
)
def test_only_another_students_file_is_a_copy(run_mark, first, resubmission, classmate):
    rows = run_mark(create_zip({first: PASSING, resubmission: PASSING, classmate: FAILING})).rows
    assert get_column(rows, "same_drawing") == ["", "", ""]
    rows = run_mark(create_zip({first: PASSING, classmate: PASSING})).rows
    assert get_column(rows, "same_drawing") == ["group 1", "group 1"]


def test_a_zipped_table_is_read_as_a_table(run_mark):
    export = create_zip({"quiz.csv": format_csv([["Name", "Answer"], ["A", PASSING], ["B", FAILING]])})
    assert get_column(run_mark(export).rows, "Name") == ["A", "B"]


def test_a_single_document_is_read(run_mark, tmp_path):
    write_files(tmp_path, {"links.docx": create_docx(f"<w:t>{PASSING} {FAILING}</w:t>")})
    assert get_verdicts(run_mark(tmp_path / "links.docx").rows) == EXPECTED_VERDICTS


def test_encoding_applies_to_undeclared_file_names(run_mark):
    export = create_zip({"NAME.txt": PASSING}).replace(b"NAME.txt", "小明.txt".encode("gbk"))
    assert get_column(run_mark(export, "--encoding", "gbk").rows, "file") == ["小明.txt"]
    assert "could not be read as nothing" in run_mark(export, "--encoding", "nothing").messages


def test_limits_are_refused(run_mark, create_export, monkeypatch):
    export = create_export({"a.txt": PASSING, "b.png": b" " * 2 * 10**6})
    monkeypatch.setattr(archives, "MAX_TOTAL_MB", 1)
    assert "more than 1 MB" in run_mark(export).messages
    monkeypatch.setattr(archives, "MAX_ENTRIES", 1)
    assert "more than 1 files" in run_mark(export).messages


def test_an_export_without_links_is_refused(run_mark, create_export):
    output = run_mark(create_export({"a.txt": "hello"}))
    assert (output.status, output.rows) == (1, [])
    assert "genmodel link" in output.messages


def test_a_truncated_zip_is_refused(run_mark, tmp_path):
    write_files(tmp_path, {"cut.zip": create_zip(DOCUMENTS)[:500]})
    assert "damaged" in run_mark(tmp_path / "cut.zip").messages


def test_the_output_cannot_be_among_the_submissions(run_mark, tmp_path):
    write_files(tmp_path, {"a.txt": PASSING})
    assert "--out must be outside" in run_mark(tmp_path, "--out", tmp_path / "a.txt").messages
    assert (tmp_path / "a.txt").read_text() == PASSING
