import csv
import json

import numpy as np
import pytest
from playwright.sync_api import expect

from genmodel.data.builtin import TABLES_DIRECTORY
from tests.support.table_files import build_csv, build_rows


@pytest.fixture
def student(create_page, server):
    return create_page().open_url(server.url + "all-features")


def get_model_row(student, model):
    return student.get_region("The models compared").get_by_role("row", name=model)


def test_uploaded_lecture_table_reproduces_reference_scores(student):
    _, *pokemon = csv.reader((TABLES_DIRECTORY / "pokemon.csv").read_text(encoding="utf-8").splitlines())
    body = [[row[0], row[-1], str(sum(map(int, row[2:8]))), *row[2:8]] for row in pokemon]
    student.upload_file(
        build_csv(body, ("#", "Type", "Total", "HP", "Attack", "Defense", "Sp. Atk", "Sp. Def", "Speed"))
    )
    expect(student.page.get_by_role("alert")).to_contain_text("combination of the others: Total")
    expect(student.get_region("The models compared")).to_contain_text("Cross-validated")
    student.select_option("Test set", "By a threshold on a column").fill_number("Train on rows below", 400)
    for model, correct in [("LDA", 54), ("QDA", 45), ("Logistic", 55), ("Baseline", 33)]:
        expect(get_model_row(student, model)).to_contain_text(f"{correct} of 70")
    expect(student.fill_number("RDA’s t", 1).get_region("The models compared").get_by_text("54 of 70")).to_have_count(2)

    weight_bars = student.page.get_by_role("img", name="The weights").locator(".barlayer .point")
    expect(weight_bars).to_have_count(7)
    student.choose_option("Naive Bayes").wait_for_table()
    expect(weight_bars).to_have_count(0)
    student.select_option("x-axis", "Defense").select_option("y-axis", "Sp. Def").click_button(
        "Open this pair in the playground"
    )
    expect(student.w).to_have_text("(0.0256, 0.00595)")
    expect(student.page.get_by_role("combobox", name="y-axis", exact=True)).to_have_value("Sp. Def")


def test_categorical_model_predicts_second_file_with_threshold(student):
    body = [[x, y, "ab"[i % 2], c] for i, (x, y, c) in enumerate(build_rows())]
    student.upload_file(build_csv(body, ("x", "y", "site", "label"))).click_button(
        "Use the categorical features"
    ).wait_for_table()
    student.upload_second_file("id,y,site,x\n007,1,a,2\n008,3,b,-4\n").fill_number("Threshold", 0.001)
    expect(student.get_region("Confusion matrix").locator(".gm-count")).to_have_text(["12", "0", "12", "0"])
    predictions = student.download_file("Predictions for the test file (CSV)").decode("utf-8-sig").splitlines()
    assert [(row["id"], row["predicted"]) for row in csv.DictReader(predictions)] == [("007", "cat"), ("008", "cat")]

    student.click_button("Remove it").wait_for_table().upload_second_file("x,z\n1,2\n3,4\n", "other.csv")
    expect(student.page.get_by_role("alert")).to_contain_text("lacks these columns of the training file: y, site")


def test_names_are_escaped_and_binary_features_fit_bernoulli(student):
    names, features = (">50K", "![a](b)'"), ("<b>", "$x$")
    student.upload_file(build_csv(build_rows(names, lambda v: str(int(v > 0))), (*features, "label")), "<i>.csv")
    student.choose_option("Bernoulli naive Bayes").wait_for_table()
    expect(student.get_region("Confusion matrix")).to_contain_text("![a](b)'")
    expect(student.page.get_by_role("img", name="Fisher").locator(".legendtext")).to_have_text(list(names))
    expect(student.page.get_by_role("img", name="The weights").locator(".ytick")).to_have_text(list(features))
    record = json.loads(student.download_file("Model (JSON)"))
    assert record["model"] == "bernoulli"
    assert np.isfinite(record["w"]).all()


def test_two_classes_open_in_the_playground_with_one_fisher_direction(student):
    expect(student.page.get_by_text("Its test accuracy is")).to_contain_text("54 of 70")  # as for LDA on all features
    figure = student.page.get_by_role("img", name="The classes along Fisher’s direction")
    expect(figure.locator(".ytitle")).to_have_text("Fraction of the class’s training rows")
    student.click_button("Open this view in the playground")
    expect(student.count).to_have_text("140")
    assert student.document["axes"] == ["Fisher’s direction", ""]


def get_threshold_field(student):
    return student.page.get_by_role("spinbutton", name="Threshold")


def upload_pets(student, name="pets.csv"):
    body = [[x, y, "ab"[i % 2], label] for i, (x, y, label) in enumerate(build_rows())]
    student.upload_file(build_csv(body, ("x", "y", "site", "label")), name)
    expect(student.page.get_by_role("combobox", name="Table").locator(":checked")).to_have_text(name)
    return student.wait_for_table()


def test_a_threshold_applies_only_to_the_classes_it_was_set_for(student):
    upload_pets(student).fill_number("Threshold", 0.2).select_option("y", "Not used").page.reload()
    expect(get_threshold_field(student)).to_have_value("0.2")
    for control, option in [("First class, C₁", "dog"), ("Class column", "site")]:
        student.fill_number("Threshold", 0.2).select_option(control, option)
        expect(get_threshold_field(student)).to_have_value("0.5")
        assert json.loads(student.download_file("Model (JSON)"))["threshold"] == 0.5
    student.fill_number("Threshold", 0.3)
    expect(get_threshold_field(upload_pets(student, "other.csv"))).to_have_value("0.5")
    expect(get_threshold_field(student.select_option("Table", "pets.csv"))).to_have_value("0.3")


def test_a_threshold_from_a_stale_tab_is_not_applied_to_another_file(student, create_page, server):
    expect(get_threshold_field(student.wait_for_table())).to_be_visible()
    upload_pets(create_page(tab_of=student).open_url(server.url + "all-features"))
    student.fill_number("Threshold", 0.2)
    expect(student.get_region("Confusion matrix")).to_contain_text("cat")
    expect(get_threshold_field(student)).to_have_value("0.5")
    assert json.loads(student.download_file("Model (JSON)"))["threshold"] == 0.5


def test_exported_points_round_trip_and_one_row_categorical_file_is_predicted(student):
    upload_pets(student).click_button("None").wait_for_table().click_button(
        "Use the categorical features"
    ).wait_for_table()
    expected = json.loads(student.choose_option("Naive Bayes").wait_for_table().download_file("Model (JSON)"))
    student.upload_file(student.download_file("Points (CSV)"), "points.csv")
    expect(student.page.get_by_role("combobox", name="Table").locator(":checked")).to_have_text("points.csv")
    actual = json.loads(
        student.wait_for_table().choose_option("Naive Bayes").wait_for_table().download_file("Model (JSON)")
    )
    assert actual | {"notes": []} == expected | {"notes": []}

    predictions = student.upload_second_file("site\nb\n").download_file("Predictions for the test file (CSV)")
    assert [row["site"] for row in csv.DictReader(predictions.decode("utf-8-sig").splitlines())] == ["b"]
