"""Multinomial logistic regression, RDA's plot, the submission form and the ROC click, in the browser."""

import csv
import json

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.table_files import build_csv, build_rows


@pytest.fixture
def student(create_page, server):
    return create_page().open_url(server.url + "all-features").wait_for_table()


def upload_random_table(student, rng, row_count, feature_count):
    labels = np.arange(row_count) % 3
    points = (rng.normal(size=(row_count, feature_count)) + labels[:, None] / 2).round(3)
    body = np.c_[points.astype(str), np.array(["cat", "dog", "fox"])[labels]].tolist()
    student.upload_file(build_csv(body, (*(f"x{j}" for j in range(feature_count)), "label")))
    expect(student.get_region("Confusion matrix")).to_contain_text("fox")
    return student.wait_for_table()


def test_multinomial_downloads_agree_with_each_other(student, rng):
    upload_random_table(student, rng, 90, 3).choose_option("Logistic regression").wait_for_table()
    record = json.loads(student.download_file("Model (JSON)"))
    for name in ("Predictions (CSV)", "Points (CSV)"):
        rows = list(csv.DictReader(student.download_file(name).decode("utf-8-sig").splitlines()))
        points = np.array([[float(row[feature]) for feature in record["features"]] for row in rows])
        expected = (points @ np.transpose(record["class_w"]) + record["class_b"]).argmax(axis=1)
        assert [row["predicted"] for row in rows] == [record["classes"][k] for k in expected]


def test_a_wide_table_omits_logistic_regression_and_plots_on_request(student, rng):
    upload_random_table(student, rng, 12, 520)
    expect(student.page.get_by_text("Logistic regression is left out")).to_be_visible()
    expect(student.page.get_by_role("img", name="error against t")).to_have_count(0)
    upload_random_table(student, rng, 30, 110)
    expect(student.page.get_by_role("radio", name="Logistic regression")).to_be_visible()
    student.wait_for_table().click_button("Plot the error against t, which takes a while on this table")
    expect(student.wait_for_table().page.get_by_role("img", name="error against t")).to_be_visible()


def test_one_click_uses_the_best_t(student):
    button = student.page.get_by_role("button", name="Use RDA with t =")
    best_t = button.inner_text().split()[-1]
    best_score = student.page.get_by_text("Of these values").inner_text().split("accuracy of ")[1].split(" (")[0]
    button.click()
    expect(student.page.get_by_role("radio", name="Regularised (RDA)")).to_be_checked()
    expect(student.page.get_by_role("spinbutton", name="RDA’s t")).to_have_value(best_t)
    expect(student.get_region("The models compared").get_by_role("row", name="RDA")).to_contain_text(best_score)


def test_headings_typed_just_before_the_download_are_used(student):
    student.upload_file(build_csv(build_rows())).wait_for_table()
    student.upload_second_file("x,y\n1,2\n3,4\n").page.get_by_text("Only an ID and the prediction").click()
    student.select_option("ID values", "Row numbers from 0")
    student.page.get_by_role("textbox", name="ID heading").press_sequentially("Id")
    student.page.keyboard.press("Tab")
    student.page.keyboard.type("Category", delay=60)
    header, *rows = student.download_file("Submission (CSV)").decode().splitlines()
    assert (header, [row.split(",")[0] for row in rows]) == ("Id,Category", ["0", "1"])


@pytest.mark.parametrize("has_touch", [False, True])
def test_clicking_the_roc_curve_moves_the_threshold_to_that_point(create_page, server, has_touch):
    student = create_page(has_touch=has_touch).open_url(server.url + "all-features").wait_for_table()
    counts = student.get_region("Confusion matrix").locator(".gm-count")
    student.fill_number("Threshold", 0.3)
    expected = counts.all_inner_texts()
    true_positives, false_negatives, false_positives, true_negatives = map(int, expected)
    student.fill_number("Threshold", 0.9)
    plot_area = student.page.get_by_role("img", name="The ROC curves").locator(".nsewdrag")
    box, axis_maximum = plot_area.bounding_box(), 1.02
    position = {
        "x": box["width"] * false_positives / (false_positives + true_negatives) / axis_maximum,
        "y": box["height"] * (1 - true_positives / (true_positives + false_negatives) / axis_maximum),
    }
    (plot_area.tap if has_touch else plot_area.click)(position=position)
    expect(counts).to_have_text(expected)
    threshold = student.page.get_by_role("slider", name="Threshold").input_value()
    expect(student.page.get_by_role("spinbutton", name="Threshold")).to_have_value(threshold)
