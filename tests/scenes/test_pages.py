import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from genmodel.scenes.lessons.catalogue import PARTS
from tests.support.board_page import BOARD_PATHS, PHONE, parse_numbers


@pytest.fixture
def open_lesson(create_page, server):
    return lambda address: create_page().open_url(server.url + address)


def test_regression_lesson_responds_to_drags_and_controls(open_lesson):
    student = open_lesson("why-not-regression")
    student.drag_pointer(student.locate_handle(setting="group"), student.locate_point(15, -11), release=False)
    expect(student.numbers).to_contain_text(re.compile(r"Least squares[1-9].*Gaussian model[1-9]"))
    student.page.mouse.up()
    expect(student.choose_option("SVM").numbers).to_contain_text("Soft-margin SVM0A support vector machine")

    errors = student.open_next_part().facts["errors"]
    assert student.click_button("Turn by +1°").facts["degrees"] == pytest.approx(91)
    assert (
        student.drag_pointer(student.locate_handle(setting="normal"), student.locate_point(3, 0)).facts["errors"]
        < errors
    )
    initial_image = student.open_next_part().capture_canvas()
    assert student.choose_option("1, 3, 2").wait_for_frame().capture_canvas() != initial_image


def test_bayes_rule_lesson_works_on_copy_of_user_points(student):
    own_w = student.spray_points().wait_for_frame().w.inner_text()
    student.navigate_to("2. Bayes").wait_for_frame().choose_option("It will turn.").drag_pointer(
        student.locate_handle(setting="probe"), student.locate_point(-5, 4)
    )
    expect(student.numbers).to_contain_text("still sure")
    w, b = student.w.inner_text(), student.b.inner_text()
    student.page.get_by_role("slider").fill("0.9")
    expect(student.b).not_to_have_text(b)
    expect(student.w).to_have_text(w)

    student.click_button("My points")
    expect(student.w).to_have_text(own_w)
    student.wait_for_frame().drag_pointer(student.locate_point(*student.points[0][-1]), student.locate_point(-5, -4))
    expect(student.w).not_to_have_text(own_w)
    expect(student.navigate_to("Playground").w).to_have_text(own_w)
    moons_w = student.click_button("Moons").wait_for_frame().w.inner_text()
    expect(student.navigate_to("2. Bayes").w).to_have_text(moons_w)


def test_likelihood_lesson_improves_with_drags_and_snaps_to_maximum(open_lesson):
    student = open_lesson("maximum-likelihood")
    (gap,) = parse_numbers(student.status)
    student.drag_pointer(student.locate_handle(setting="mean"), student.locate_point(75, 71)).wait_for_frame()
    (smaller_gap,) = parse_numbers(student.status)
    student.drag_pointer(student.locate_handle(setting="first_axis"), student.locate_point(125, 120)).wait_for_frame()
    assert parse_numbers(student.status)[0] < smaller_gap < gap
    student.click_button("Snap to the formula")
    expect(student.status).to_contain_text("maximum-likelihood fit")
    expect(student.numbers).to_contain_text("874327327929")
    student.open_next_part().page.go_back()
    expect(student.status).to_contain_text("maximum-likelihood fit")
    expect(student.click_button("Undo").status).to_contain_text("ahead")


def test_sampling_lesson_draws_samples_and_reseeds(open_lesson):
    student = open_lesson("why-generative").click_button("1. Sample a class")
    expect(student.status).to_contain_text("Now sample a point")
    student.click_button("2. Sample a point").wait_for_frame().click_button("Sample 100 points")
    expect(student.numbers).to_contain_text("of 101")
    initial_image = student.wait_for_frame().capture_canvas()
    assert student.click_button("New random draws").wait_for_frame().capture_canvas() != initial_image
    assert open_lesson("why-generative").document["settings"]["seed"] != student.document["settings"]["seed"] - 1


def test_covariance_lesson_shows_resamples_error_curves_and_pokemon_scores(open_lesson):
    student = open_lesson("sharing-the-covariance").choose_option("Show boundaries from resampled training sets")
    expect(student.numbers).to_contain_text("Variance")
    student.page.get_by_role("slider").first.fill("1")
    expect(student.status).to_contain_text("A is 0")
    traces = student.open_next_part().choose_option("Yes, always").page.locator(".scatterlayer .trace")
    expect(traces).to_have_count(2)
    student.choose_option("Show the training error")
    expect(traces).to_have_count(4)
    expect(student.choose_option("More features").numbers).to_contain_text("Parameters, shared Σ8")
    expect(student.open_next_part().numbers).to_contain_text("54 of 70 (77%)73%")


def test_naive_bayes_lesson_responds_to_drags_and_painted_pixels(open_lesson):
    student = open_lesson("naive-bayes")
    student.drag_pointer(student.locate_handle(moves=1), student.locate_point(3.7, -3.1))
    expect(student.numbers).to_contain_text("Naive Bayes9200 of 200")
    student.open_next_part()
    expect(student.numbers).to_contain_text("P(3 | x)> 0.999")
    student.drag_pointer(
        student.locate_point(1.75, 4.5, (0, 0)), student.locate_point(1.75, 1.2, (0, 0)), steps=1
    ).wait_for_frame()
    student.drag_pointer(
        student.locate_point(2.4, 1.2, (0, 0)), student.locate_point(2.4, 1.9, (0, 0))
    ).wait_for_frame()
    assert student.document["settings"]["image"][18:50:8] in ("1111", "0000")
    expect(student.numbers).not_to_contain_text("P(3 | x)> 0.999")


def test_derivation_lesson_shows_each_step(open_lesson):
    student = open_lesson("w-and-b").choose_option("3 Cancel out")
    expect(student.page.locator("menclose")).to_have_count(4)
    student.drag_pointer(student.locate_handle(setting="probe"), student.locate_point(4, 3)).wait_for_frame()
    expect(student.status).to_contain_text("z is −")
    assert student.frame["chart"]["marks"][-1]["shape"] == "diamond"
    student.choose_option("5 Logistic")
    expect(student.numbers).to_contain_text("Logistic(")


def test_answer_requires_prediction_and_menu_marks_completed_lessons(open_lesson):
    student = open_lesson("bayes-rule")
    page, completion_icons = student.page, student.page.locator(".gm-shell").get_by_role("img", name="Done")
    expect(page.get_by_role("button", name="Show the answer")).to_be_disabled()
    student.choose_option("It will turn.").click_button("Show the answer").click_button(
        "Switch between light and dark"
    ).reload_page()
    expect(page.get_by_text("It is not what you predicted.")).to_be_visible()
    expect(page.locator(".gm-shell")).to_have_css("background-color", "rgb(18, 22, 29)")
    page.locator(".gm-shell summary").click()
    expect(completion_icons).to_have_count(1)


@pytest.mark.needs_chromium
def test_home_page_shows_lesson_link_and_cue_until_first_stroke(create_page, server):
    student = create_page(**PHONE).open_url(server.url)
    cue, start = student.page.locator(".gm-cue span"), student.page.get_by_role("link", name="Start lesson 1")
    for element in (cue, start, student.page.get_by_role("heading", name="genmodel"), student.board):
        expect(element).to_be_in_viewport(ratio=1)
    student.swipe_finger(student.locate_fraction(0.4, 0.4), 50, 0)
    expect(student.reload_page().page.locator(".gm-cue")).to_be_hidden()
    expect(student.navigate_to("3. Maximum").page.locator(".gm-page-list")).to_be_hidden()


@pytest.mark.needs_chromium
def test_mobile_lesson_is_in_reading_order_and_only_handles_block_scrolling(create_page, server):
    student = create_page(**PHONE).open_url(server.url + "bayes-rule").wait_for_rerun()
    selectors = [".gm-question", ".gm-plot", ".gm-controls", ".gm-answer", ".gm-next"]
    tops = [student.page.locator(element).bounding_box()["y"] for element in selectors]
    assert tops == sorted(tops)
    points, probe = student.document["points"], student.facts["probe"]
    assert student.swipe_finger(student.locate_handle(setting="probe"), 0, -60).facts["probe"][1] > probe[1] + 1
    assert student.board.bounding_box()["y"] == tops[1]
    student.swipe_finger(student.locate_point(points["x"][-1], points["y"][-1]), 0, -150)
    student.wait_until(lambda: student.board.bounding_box()["y"] < tops[1] - 50).wait_for_scroll_end()
    assert student.board.bounding_box()["y"] < tops[1] - 50
    assert student.wait_for_frame().document["points"] == points


def test_user_points_are_in_view_and_empty_board_has_no_chart(student):
    student.click_button("Clear the board")
    for _ in range(5):
        student.click_button("Zoom out")
    student.spray_points(0.1).click_button("Orange").spray_points(0.9).navigate_to(
        "7. From"
    ).wait_for_frame().click_button("My points")
    points, _ = student.points
    assert ((student.visible_bounds[::2] < points) & (points < student.visible_bounds[1::2])).all()
    student.navigate_to("Playground").click_button("Clear the board").navigate_to("7. From")
    expect(student.status).to_contain_text("needs points")
    is_blank = "canvas => canvas.getContext('2d').getImageData(0, 0, 200, 100).data.every(byte => byte === 0)"
    assert student.wait_for_frame().page.locator(".gm-chart").evaluate(is_blank)


def test_language_follows_browser_locale_query_parameter_and_selector(student, create_page, server):
    reader = create_page(locale="zh-TW").open_url(student.spray_points().get_link())
    expect(reader.status).to_contain_text("邊界")
    expect(reader.page.get_by_role("button", name="藍")).to_be_visible()
    reader.page.get_by_role("combobox", name="語言").select_option("en")
    expect(reader.status).to_contain_text("boundary")
    expect(reader.open_url(server.url + "bayes-rule").status).to_contain_text("posterior")
    expect(student.open_url(server.url + "w-and-b?lang=zh-Hans").status).to_contain_text("在菱形处")


@pytest.mark.needs_app
def test_input_error_is_translated(create_page, server):
    expect(create_page(locale="zh-TW").open_url(server.url).upload_file(b"").notice).to_contain_text("檔案是空的")


@pytest.mark.needs_chromium
def test_each_part_links_to_next_fits_mobile_width_and_makes_no_external_request(create_page, server):
    student, hosts = create_page(**PHONE, color_scheme="dark"), set()
    student.page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
    main = student.page.get_by_role("main")
    for address in BOARD_PATHS:
        if address in list(PARTS)[1:]:
            expect(student.open_next_part().page).to_have_url(re.compile(f"^{server.url}{address}/?$"))
        else:
            student.open_url(server.url + address)
        assert main.evaluate("main => main.scrollWidth <= main.clientWidth"), address
        assert not re.search(r"\\[a-z]|\bNaN\b|Traceback|encountered an error", main.inner_text())
    assert hosts - {None} == {"127.0.0.1"}
