"""Saving all drawings to a backup file, and restoring them."""

import json

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.needs_chromium


def restore_backup(student, content):
    with student.page.expect_file_chooser() as chooser:
        student.click_button("Restore from a file")
    chooser.value.set_files({"name": "backup.json", "mimeType": "application/json", "buffer": content})
    return student.dialog.locator(".gm-message")


def test_a_backup_restores_every_drawing_once_on_another_device(student, create_page, server):
    first = student.spray_points().wait_for_frame().document["points"]
    student.open_drawing_list().get_by_role("textbox").fill("<b>Week 2")
    second = student.click_button("Close").click_button("Moons").spray_points().wait_for_frame().document["points"]
    student.open_drawing_list()
    backup = student.download_file("Save all to a file")

    other = create_page().open_url(server.url).spray_points(0.8).wait_for_frame()
    rows = other.open_drawing_list()
    expect(restore_backup(other, backup)).to_have_text("Drawings added: 2. Drawings that were already here: 0.")
    expect(restore_backup(other, backup)).to_have_text("Drawings added: 0. Drawings that were already here: 2.")
    expect(rows).to_have_count(3)
    expect(rows.nth(2).get_by_role("textbox")).to_have_value("<b>Week 2")
    other.click_button("Close").reload_page()
    assert [other.open_drawing(index).document["points"] for index in (1, 2)] == [second, first]


def test_an_older_backup_never_overwrites_newer_work(student):
    older = student.spray_points().wait_for_frame().document["points"]
    student.open_drawing_list()
    backup = student.download_file("Save all to a file")
    newer = student.click_button("Close").spray_points(0.8).wait_for_frame().document["points"]
    student.open_drawing_list()
    expect(restore_backup(student, backup)).to_contain_text("added: 1.")
    expect(restore_backup(student, backup)).to_contain_text("added: 0.")
    student.click_button("Close")
    assert [student.open_drawing(index).document["points"] for index in (1, 0)] == [older, newer]


def test_an_invalid_backup_names_its_cause_and_adds_nothing(student, create_page, server):
    student.spray_points().open_drawing_list()
    valid = json.loads(student.download_file("Save all to a file"))
    (record,) = valid["drawings"]

    def add_record(**changes):
        invalid_record = record | {"id": "other", "document": record["document"] | changes}
        return json.dumps(valid | {"drawings": [record, invalid_record]}).encode()

    other = create_page().open_url(server.url)
    rows = other.open_drawing_list()
    for content, cause in [
        (b"x,y\n1,2", "not a file of drawings"),
        (json.dumps(valid | {"version": 2}).encode(), "newer genmodel"),
        (add_record(points={"x": [1]}), "damaged"),
        (add_record(version=3), "newer genmodel"),
        (add_record(settings={"padding": "x" * 2_000_000}), "damaged"),
        (b" " * 26 * 2**20, "at most 25 MB"),
    ]:
        expect(restore_backup(other, content)).to_contain_text(cause)
        expect(rows).to_have_count(1)  # the unedited board
