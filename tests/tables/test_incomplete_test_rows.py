"""All features, with a test file whose rows lack features."""

import csv

from playwright.sync_api import expect

from tests.support.table_files import build_csv


def test_every_model_is_scored_on_incomplete_rows(create_page, server):
    student = create_page().open_url(server.url + "all-features")
    student.upload_file(build_csv()).upload_second_file("x,y,label\n1.5,,cat\nNA,2.5,dog\n3.5,4.5,dog\n")
    expect(student.page.get_by_text("These lines to classify have missing features: 2, 3.")).to_be_visible()
    for model in ("LDA", "QDA", "Logistic"):
        expect(student.get_region("The models compared").get_by_role("row", name=model)).to_contain_text("of 3")
    assert "nan" not in student.page.locator("body").inner_text().casefold().split()
    predictions = student.download_file("Predictions for the test file (CSV)").decode("utf-8-sig").splitlines()
    rows = list(csv.DictReader(predictions))
    assert [row["missing features"] for row in rows] == ["y", "x", ""]
    assert all(row["predicted"] in ("cat", "dog") for row in rows)
