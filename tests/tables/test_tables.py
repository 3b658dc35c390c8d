import csv
import io
import json

import pytest
from playwright.sync_api import expect

from tests.support.board_page import parse_numbers
from tests.support.servers import create_app_server
from tests.support.table_files import build_csv, build_rows, build_workbook


def test_upload_reports_errors_and_can_be_reconfigured_and_undone(student, tmp_path):
    student.upload_file(build_csv([*build_rows(), ["?", "1", "cat"]]))
    expect(student.notice).to_contain_text("One row could not be used")
    expect(student.page.get_by_role("region", name="Rows that could not be used")).to_contain_text("26")
    w = parse_numbers(student.wait_for_frame().w)
    student.select_option("First class, C₁", "dog")
    expect(student.numbers).to_contain_text("dog (C₁)")
    assert parse_numbers(student.w) == [-value for value in w]

    student.upload_file(build_csv(build_rows(("cat", "cat"))))
    expect(student.notice).to_contain_text("only one class")
    student.upload_file(b"")
    expect(student.notice).to_contain_text("empty")
    (tmp_path / "large.csv").write_bytes(bytes(25 * 2**20 + 1))
    student.page.set_input_files("input[type=file]", tmp_path / "large.csv")
    expect(student.notice).to_contain_text("larger than 25 MB")
    expect(student.count).to_have_text("24")
    student.click_button("Undo").click_button("Undo")
    expect(student.count).to_have_text("200")


def test_sheet_pasted_cells_and_decimal_mark_can_be_selected(student):
    cells = [["x", "y", "label"], *build_rows(format_value=float)]
    student.upload_file(build_workbook(All=cells, Few=cells[:7]), "pets.xlsx")
    expect(student.count).to_have_text("24")
    student.wait_for_table().select_option("Sheet", "Few")
    expect(student.count).to_have_text("6")

    student.page.get_by_text("Paste cells").click()
    student.page.get_by_role("textbox", name="Cells").fill("1,234\t2\ta\n2,500\t7\tb\n1,100\t3\ta\n")
    student.click_button("Read the cells")
    expect(student.notice).to_contain_text("decimals or thousands")
    student.select_option("Decimal mark", "Comma: 1.234,5")
    expect(student.numbers).to_contain_text("(1.17, 2.50)")


def test_exports_match_displayed_w_and_b(student):
    student.click_button("Penguins").choose_option("Separate Σ").page.get_by_role("slider").fill("0.3")
    w, b = student.wait_for_frame().w.inner_text(), student.b.inner_text()
    expected = pytest.approx(parse_numbers(student.w) + parse_numbers(student.b), rel=6e-3)
    student.click_button("Export")
    record, namespace = json.loads(student.download_file("Model (JSON)")), {}
    exec(student.download_file("NumPy script"), namespace)
    assert [*record["w"], record["b"]] == expected
    assert [*namespace["w"], namespace["b"]] == expected
    points = student.download_file("Points (CSV)")
    student.click_button("Close").click_button("Moons").upload_file(points)
    expect(student.notice).to_contain_text("Loaded")
    student.page.get_by_role("slider").fill("0.3")
    expect(student.w).to_have_text(w)
    expect(student.b).to_have_text(b)


@pytest.mark.parametrize("is_small", [False, True])
def test_exported_points_upload_to_the_same_model(student, is_small):
    if is_small:
        expect(student.upload_file("x,y,c\n1,5,a\n2,3,a\n2,4,a\n3,9,b\n4,4,b\n4,5,b\n").count).to_have_text("6")
    before, points = student.facts, student.click_button("Export").download_file("Points (CSV)")
    student.click_button("Close").click_button("Moons").upload_file(points, "points.csv")
    expect(student.notes).to_contain_text("from points.csv")
    before.pop("bayes_error", None)  # only a preset has a known distribution
    assert student.facts == before


def test_link_opens_on_another_server_and_keeps_existing_drawing(create_page, server):
    author = create_page(permissions=["clipboard-read"]).open_url(f"http://classroom.test:{server.port}/")
    assert not author.page.evaluate("isSecureContext")
    w = author.spray_points().choose_option("Separate Σ").click_button("Zoom in").wait_for_frame().w.inner_text()
    link = author.get_link()
    expect(author.click_button("Export").page.get_by_alt_text("The link as a QR code")).to_be_visible()
    author.click_button("Copy the link")
    assert create_page(tab_of=author).open_url(server.url).page.evaluate("navigator.clipboard.readText()") == link

    with create_app_server(env={"STREAMLIT_SERVER_BASE_URL_PATH": "course/ml"}, path="/course/ml/") as other:
        visitor = create_page().open_url(other.url)
        own_w = visitor.spray_points(0.8).wait_for_frame().w.inner_text()
        tab = create_page(tab_of=visitor).open_url(f"{other.url}#{link.partition('#')[2]}")
        expect(tab.w).to_have_text(w)
        assert tab.visible_bounds == pytest.approx(author.visible_bounds)
        tab.click_button("Undo")
        expect(tab.w).to_have_text(own_w)
        expect(tab.click_button("Redo").spray_points().reload_page().open_drawing(1).w).to_have_text(own_w)

        visitor.page.goto(f"{other.url}#{link.partition('#')[2][:-20]}")
        expect(visitor.notice).to_contain_text("damaged")
        expect(visitor.w).to_have_text(own_w)
        visitor.navigate_to("2. Bayes").wait_for_frame().navigate_to("Playground")
        expect(visitor.w).to_have_text(own_w)


def test_large_table_is_fitted_in_full_and_plotted_as_sample(student, rng):
    points = rng.normal(size=(12_000, 2)).round(3)
    student.upload_file(build_csv([[str(x), str(y), "ab"[int(x + y * y > 1)]] for x, y in points]))
    expect(student.count).to_have_text("12000")
    expect(student.status).to_contain_text("5,000 of 12,000")
    expect(student.page.get_by_role("button", name="Spray")).to_be_disabled()
    assert len(student.spray_points().wait_for_frame().points[0]) == 5000
    _, *exported = csv.reader(io.StringIO(student.click_button("Export").download_file("Points (CSV)").decode()))
    error_count = sum(row[2] != row[4] for row in exported)
    expect(student.numbers).to_contain_text(f"{error_count} / 12000")
    expect(student.reload_page().count).to_have_text("12000")
    assert json.loads(student.click_button("Export").download_file("Model (JSON)"))["train"]["total"] == 12_000


def test_playground_json_reports_label_and_skipped_rows(student):
    expect(student.upload_file(build_csv([*build_rows(), ["?", "1", "cat"]], ("x", "y", "pet"))).count).to_have_text(
        "24"
    )
    record = json.loads(student.click_button("Export").download_file("Model (JSON)"))
    assert (record["label"], record["skipped_count"], record["skipped_rows"][0]["line"]) == ("pet", 1, 26)


def test_changing_axis_saves_drawn_points_and_undo_restores_form(student):
    expect(student.upload_file(build_csv()).count).to_have_text("24")
    count = student.click_button("Spray").spray_points().wait_for_frame().count.inner_text()
    expect(student.wait_for_table().select_option("x-axis", "y").notice).to_contain_text("by hand are in Your drawings")
    expect(student.click_button("Undo").count).to_have_text(count)
    expect(student.page.get_by_role("combobox", name="x-axis")).to_have_value("x")


def test_read_options_recover_rejected_file(student):
    student.upload_file("a;b;c\n" + build_csv(build_rows(("Cat", "cat")), None, ";"))
    expect(student.count).to_have_text("24")
    student.page.get_by_text("How the file is read").click()
    student.select_option("Spellings", "“Cat” and “cat” are the same")
    expect(student.notice).to_contain_text("No column looks like a class")
    student.select_option("Spellings", "Exactly as written")
    expect(student.page.get_by_role("combobox", name="Class column")).to_have_value("c")
    student.upload_file(build_csv(build_rows(("水系", "一般系"))).encode("cp950"))
    student.page.get_by_text("choose another encoding").wait_for()
    assert student.select_option("Encoding", "Big5: 水系, 一般系").wait_for_frame().document["classes"] == [
        "水系",
        "一般系",
    ]


def test_table_survives_server_restart_until_removed(create_page):
    with create_app_server() as server:
        student = create_page().open_url(server.url + "all-features").upload_file(build_csv(), "pets.csv")
        expect(student.get_region("The models compared")).to_contain_text("of 24")
        server.kill()
        server.start()
        tab = create_page(tab_of=student).open_url(server.url + "all-features")
        expect(tab.get_region("The models compared")).to_contain_text("of 24")
        expect(tab.click_button("Remove this file").get_region("The models compared")).to_contain_text("of 140")
        assert "pets.csv" not in tab.open_url(server.url + "all-features").page.content()


def test_tables_option_adds_presets_that_can_be_compared_and_exported(create_page, tmp_path):
    name = "Week 3 &lt;pets, with a name that is far too long for one line"
    (tmp_path / f"{name}.csv").write_text(build_csv(build_rows() * 250))
    (tmp_path / "notes.txt").write_text("Bring a laptop.")
    with create_app_server("--tables", tmp_path) as server:
        student = create_page().open_url(server.url).click_button(name)
        expect(student.count).to_have_text("6000")
        data_menu = student.page.locator(".gm-data summary")
        data_menu.click()
        assert student.page.get_by_role("button", name=name).evaluate("b => b.scrollWidth <= b.clientWidth")
        data_menu.click()
        assert len(student.click_button("Export").download_file("Points (CSV)").splitlines()) == 6001
        expect(
            student.click_button("Close").navigate_to("All features").get_region("The models compared")
        ).to_contain_text("of 6,000")
        assert "notes.txt is not among the presets" in server.output


def get_x_axis_control(student):
    return student.wait_for_table().page.get_by_role("combobox", name="x-axis")


def test_each_tab_keeps_its_choices_and_new_tab_opens_the_last_edited(create_page, server):
    first = create_page().open_url(server.url).upload_file(build_csv())
    expect(first.count).to_have_text("24")
    second = create_page(tab_of=first).open_url(server.url).wait_for_table().select_option("x-axis", "y")
    assert second.wait_for_table().wait_for_frame().document["axes"] == ["y", "x"]
    count = first.click_button("Spray").spray_points().wait_for_frame().count.inner_text()
    expect(get_x_axis_control(first)).to_have_value("x")

    third = create_page(tab_of=first).open_url(server.url)
    expect(get_x_axis_control(third)).to_have_value("x")
    expect(third.count).to_have_text(count)
    expect(get_x_axis_control(second.open_url(server.url))).to_have_value("y")


def test_redo_and_opening_a_drawing_restore_their_choices(student):
    expect(student.upload_file(build_csv()).count).to_have_text("24")
    count = student.click_button("Spray").spray_points().wait_for_frame().count.inner_text()
    expect(student.wait_for_table().select_option("x-axis", "y").count).to_have_text("24")
    expect(get_x_axis_control(student.click_button("Undo"))).to_have_value("x")
    expect(get_x_axis_control(student.click_button("Redo"))).to_have_value("y")
    student.open_drawing(1)  # row 0 is the unsaved board
    expect(get_x_axis_control(student)).to_have_value("x")
    expect(student.count).to_have_text(count)
