"""Shared links contain only the plotted data."""

import base64
import json
import re
import zlib

import pytest
from playwright.sync_api import expect

from genmodel.document.links import encode_link
from genmodel.document.migrations import migrate_document

pytestmark = pytest.mark.needs_app

ROWS = "".join(f"Pupil {i},{i % 7},{i * i % 11},{'pass' if i % 2 else 'Blue'},secret {i}\n" for i in range(24))
TABLE = f"secret title\nsecret name,reading,maths,secret result,secret remarks\n{ROWS}Eve,secret illness,3,pass,\n"


def decode_link(text):
    payload = re.search(r"#?v2\.([\w-]+)", text)[1]
    return zlib.decompress(base64.urlsafe_b64decode(payload + "==")).decode()


def test_links_omit_file_name_unused_columns_and_skipped_cells(student, create_page):
    expect(student.upload_file(TABLE, "secret 7B.csv").count).to_have_text("24")
    stored = student.wait_for_frame().stored_document
    assert "secret illness" in json.dumps(stored)
    link = student.get_link()
    snippet_field = student.page.get_by_role("textbox", name="Copy the HTML for a page")
    link_field = student.page.get_by_role("textbox", name="Copy the link")

    student.click_button("Export").click_button("Embed in a page")
    expect(snippet_field).not_to_have_value("")
    expect(student.dialog.get_by_role("paragraph").last).to_contain_text("browsers block it")
    embed = snippet_field.input_value()
    student.click_button("Close").click_button("Export").click_button("Make an activity")
    expect(snippet_field).not_to_have_value("")
    activity = link_field.input_value()
    student.click_button("Close").open_url(activity).click_button("Hand in").page.get_by_role(
        "textbox", name="Type your name"
    ).fill("A")
    expect(link_field).to_be_visible()

    for shared_text in (link, embed, activity, link_field.input_value()):
        assert "secret" not in decode_link(shared_text)
    assert (
        migrate_document(json.loads(decode_link(link))).source
        == migrate_document(json.loads(decode_link(encode_link(migrate_document(stored))))).source
    )

    reader = create_page(locale="zh-CN").open_url(link)
    expect(reader.w).to_have_text(student.click_button("Close").w.inner_text())
    expect(reader.page.locator("[data-class='0']")).to_have_text("Blue")  # a file's names are not translated
