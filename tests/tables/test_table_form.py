"""The table form: defaults, refused files, label files, and the test split that it shares with the board."""

import json

import pytest
from playwright.sync_api import expect

from genmodel.document.links import decode_link
from tests.support.board_page import LAPTOP, PHONE
from tests.support.servers import create_app_server
from tests.support.table_files import LABELS, POINTS, build_csv, build_rows

TENNIS = """outlook,wind,play
sunny,weak,no\nsunny,strong,no\novercast,weak,yes\nrain,weak,yes\nrain,weak,yes\nrain,strong,no\novercast,strong,yes
sunny,weak,no\nsunny,weak,yes\nrain,weak,yes\nsunny,strong,yes\novercast,strong,yes\novercast,weak,yes\nrain,strong,no
"""
FEATURES = build_csv([row[:2] for row in build_rows()], None, " ")
CLASSES = "".join(f"{row[2]}\n" for row in build_rows())
COUNT_STORED_FILES = """new Promise((resolve) => {
    indexedDB.open("genmodel").onsuccess = ({target}) => {
        const request = target.result.transaction("files").objectStore("files").count();
        request.onsuccess = () => resolve(request.result);
    };
})"""


def get_select(student, label):
    return student.page.get_by_role("combobox", name=label, exact=True)


def upload_table(student, data, name):
    expect(get_select(student.upload_file(data, name), "Table").locator(":checked")).to_have_text(name)
    return student.wait_for_table()


def list_uploads(student):
    return get_select(student, "Table").locator("[value^='upload:']").all_inner_texts()


def wait_for_file_count(student, expected):
    student.wait_until(lambda: student.page.evaluate(COUNT_STORED_FILES) == expected)


def test_categorical_upload_leads_from_the_playground_to_naive_bayes(create_page, server):
    student = create_page(**PHONE).open_url(server.url).upload_file(TENNIS)
    expect(student.get_region("The models compared")).to_be_in_viewport()
    expect(student.page.get_by_role("radio", name="Naive Bayes", exact=True)).to_be_checked()
    expect(student.page.locator("[name=role][data-about=outlook]")).to_have_value("words")
    expect(student.page.locator(".gm-upload-summary")).to_be_visible()
    student.choose_option("Shared Σ (LDA)").wait_for_table().page.reload()
    expect(student.page.get_by_role("radio", name="Shared Σ (LDA)")).to_be_checked()
    student.navigate_to("Playground").wait_for_frame().wait_for_table()
    expect(student.count).to_have_text("200")


def test_returning_to_a_class_column_restores_its_choices(create_page, server):
    student = create_page().open_url(server.url + "all-features")
    body = [[x, y, "ab"[i // 12], label] for i, (x, y, label) in enumerate(build_rows())]
    upload_table(student, build_csv(body, ("x", "y", "site", "label")), "pets.csv")
    student.select_option("First class, C₁", "dog").select_option("Test set", "By a column’s value")
    student.select_option("Split by", "site").select_option("y", "Not used").fill_number("Threshold", 0.3)
    expected = student.download_file("Model (JSON)")
    student.select_option("Class column", "site").select_option("Class column", "x")
    assert student.select_option("Class column", "label").download_file("Model (JSON)") == expected


def test_refused_files_leave_the_list_and_the_storage(student):
    upload_table(student, build_csv(), "pets.csv").upload_file(b"", "empty.csv")
    expect(student.notice).to_contain_text("empty.csv was not added")
    expect(get_select(student, "Table").locator(":checked")).to_have_text("pets.csv")
    upload_table(student, FEATURES, "features.dat").reload_page().wait_for_table()
    assert list_uploads(student) == ["pets.csv", "features.dat"]
    assert list_uploads(student.select_option("Table", "pets.csv")) == ["pets.csv"]
    wait_for_file_count(student, 1)


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_guesses_are_in_view_after_an_upload_and_one_click_from_their_control(create_page, server, device):
    student = upload_table(create_page(**device).open_url(server.url), build_csv(), "pets.csv")
    summary = student.page.locator(".gm-upload-summary")
    expect(summary).to_be_in_viewport(ratio=1)
    expect(summary).to_contain_text("The class column is “label”, and the features are x")
    assert summary.get_by_role("button").first.evaluate("button => button.scrollWidth <= button.clientWidth")
    student.click_button("Change the choices")
    expect(get_select(student, "Class column")).to_be_focused()
    expect(get_select(student, "Class column")).to_be_in_viewport()
    expect(summary).to_be_hidden()


def test_label_files_survive_a_restart_stay_out_of_links_and_are_removed_with_their_table(create_page):
    with create_app_server() as server:
        student = upload_table(create_page().open_url(server.url), FEATURES, "features.dat")
        student.upload_attachment("Add the classes from a label file", CLASSES, "secret.dat")
        expect(student.count).to_have_text("24")
        assert student.points[1].tolist() == LABELS.tolist()
        student.upload_second_file(FEATURES)
        student.upload_attachment("Add a label file for the test file", "dog\n" * 23 + "cat\n", "answers.dat")
        expect(student.page.get_by_text("Rows in the training set: 24. Rows in the test set: 24.")).to_be_visible()
        assert decode_link(student.wait_for_frame().get_link().partition("#")[2]).source.table is None

        server.kill()
        server.start()
        tab = create_page(tab_of=student).open_url(server.url + "all-features")
        expect(tab.get_region("The models compared").get_by_role("row", name="Baseline")).to_contain_text("1 of 24")
        record = json.loads(tab.download_file("Model (JSON)"))
        assert record["means"][0] == pytest.approx(POINTS[LABELS == 0].mean(axis=0))
        wait_for_file_count(tab.click_button("Remove it").wait_for_table(), 2)
        wait_for_file_count(tab.click_button("Remove this file"), 0)


def test_make_test_set_sets_the_split_of_an_unedited_table(student):
    upload_table(student, build_csv(), "pets.csv").click_button("Zoom in")
    bounds = student.visible_bounds
    student.click_button("Make a test set")
    expect(get_select(student, "Test set")).to_have_value("share")
    expect(student.page.get_by_text("Rows in the training set: 16. Rows in the test set: 8.")).to_be_visible()
    held_out = student.wait_for_table().wait_for_frame().document["points"]["held_out"]
    assert (sum(held_out), student.document["edited"]) == (8, False)
    assert student.visible_bounds == pytest.approx(bounds)
    assert student.select_option("x-axis", "y").wait_for_frame().document["points"]["held_out"] == held_out

    student.click_button("Undo").click_button("Undo")
    expect(get_select(student, "Test set")).to_have_value("")
    student.choose_option("Decisions").page.get_by_role("slider", name="Test set fraction").fill("0.5")
    expect(student.page.get_by_role("spinbutton", name="Test set size")).to_have_value("50")


def test_guessed_missing_codes_are_shown_and_can_be_overruled(student):
    upload_table(student, build_csv([*build_rows(), ["-999", "1", "cat"]]), "pets.csv")
    field = student.page.get_by_role("textbox", name="Missing-value codes")
    expect(field).to_have_value("-999")
    expect(student.count).to_have_text("24")
    for text, expected_count in [("", "25"), (f"-999; {build_rows()[0][0]}", "23")]:
        field.fill(text)
        field.press("Enter")
        expect(student.count).to_have_text(expected_count)
    expect(student.click_button("Detect the codes automatically").count).to_have_text("24")
    expect(field).to_have_value("-999")


def test_incomplete_test_rows_are_listed_and_left_off_the_board(student):
    upload_table(student, build_csv(), "pets.csv").upload_second_file("x,y,label\n1,2,cat\n,3,dog\n2,1,dog\n")
    expect(student.get_region("Rows that could not be used")).to_contain_text("3, test file")
    assert sum(student.wait_for_frame().document["points"]["held_out"]) == 2
    student.click_button("Compare the models on all features")
    expect(student.get_region("Incomplete test rows")).to_contain_text("3, test file")
    expect(student.get_region("The models compared")).to_contain_text("of 3")
