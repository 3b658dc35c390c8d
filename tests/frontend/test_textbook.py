"""Multiclass boards, decision thresholds, one-feature data, 3-D surfaces and given Gaussians."""

import io
import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from genmodel import fit_gaussian
from genmodel.data.builtin import TABLES_DIRECTORY
from genmodel.document.links import encode_link
from genmodel.document.schema import Document, Points


def type_values(student, entries):
    student.page.bring_to_front()  # Firefox sends no focus events to a background window
    for label, value in entries.items():
        student.page.get_by_role("textbox", name=label, exact=True).select_text()
        student.page.keyboard.type(value)
        student.page.keyboard.press("Tab")
    return student.wait_for_frame()


def test_class_can_be_added_renamed_exported_and_removed(student, create_page):
    student.click_button("Add, rename or remove classes").click_button("Add a class")
    type_values(student, {"Name of class 3": "<i>Elm"}).click_button("Close")
    expect(student.status).to_contain_text("has no points: <i>Elm")
    student.spray_points(0.15).page.get_by_role("slider", name="P(C₃)").fill("0.5")
    points, labels = student.points
    assert student.facts["priors"] == pytest.approx([0.25, 0.25, 0.5])
    expect(create_page().open_url(student.get_link()).numbers).to_contain_text("<i>Elm")

    model, namespace = fit_gaussian(points, labels, priors=[0.25, 0.25, 0.5]), {}
    record = json.loads(student.click_button("Export").download_file("Model (JSON)"))
    exec(student.download_file("NumPy script"), namespace)
    for w, b in [(record["class_w"], record["class_b"]), (namespace["w"], namespace["b"])]:
        np.testing.assert_allclose(
            np.diff(points @ np.transpose(w) + b), np.diff(model.compute_scores(points)), atol=1e-8
        )
    picture = ElementTree.fromstring(student.download_file("Picture (SVG)"))
    assert "<i>Elm" in picture.itertext()
    assert sum(element.get("fill") == "#e67e0a" for element in picture.iter()) > 100

    student.click_button("Close").click_button("Add, rename or remove classes").dialog.get_by_role(
        "button", name="Remove"
    ).first.click()
    assert student.click_button("Close").wait_for_frame().document["classes"] == ["Blue", "<i>Elm"]
    assert (student.click_button("Undo").points[1] == labels).all()


@pytest.mark.needs_app
def test_three_class_upload_and_fisher_projection_keep_every_row(student):
    expect(student.upload_file((TABLES_DIRECTORY / "penguins.csv").read_bytes()).count).to_have_text("342")
    student.navigate_to("All features").wait_for_table().click_button("Open this view in the playground")
    expect(student.count.locator("..")).to_have_text("4 / 342")
    assert student.document["axes"][0] == "Fisher’s first direction"


def test_costs_slider_and_chart_set_the_same_threshold(student):
    student.click_button("Different shapes").choose_option("Decisions").choose_option(
        "Add logistic regression’s decision boundary"
    )
    w, default_facts, get_by_role = student.wait_for_frame().w.inner_text(), student.facts, student.page.get_by_role
    get_by_role("slider", name="Cost of missing C₁").fill("4")
    assert (student.facts["threshold"], student.facts["auc"]) == (0.2, default_facts["auc"])
    assert student.facts["confusion"][1][0] > default_facts["confusion"][1][0]  # more false positives
    assert student.w.inner_text() == w
    get_by_role("slider", name="Threshold on P").fill("0.7")
    expect(get_by_role("slider", name="Cost of missing C₁")).to_have_value("1")

    get_by_role("slider", name="Test set fraction").fill("0.3")
    assert student.facts["test"][1] == pytest.approx(60, abs=3)
    assert student.facts["logistic"]["correct"][1] > 40
    assert student.spray_points().facts["test"][1] > 62

    chart = student.choose_option("Along w").wait_for_frame().page.locator(".gm-chart").bounding_box()
    y = chart["y"] + 40
    missed = student.drag_pointer((chart["x"] + 200, y), (chart["x"] + chart["width"] - 9, y)).facts["missed"]
    assert missed == pytest.approx([student.facts["priors"][0], 0], abs=0.01)


def test_chart_threshold_keeps_costs_and_returns_to_their_optimum(student):
    student.choose_option("Decisions").page.get_by_role("slider", name="Cost of missing C₁").fill("4")
    student.choose_option("Along w").wait_for_frame().page.locator(".gm-chart").click()
    settings = student.wait_for_frame().document["settings"]
    assert (settings["first_cost"], settings["cut"] is None) == (4, False)
    student.page.locator("[data-button=best-cut]").click()
    assert student.choose_option("Decisions").facts["threshold"] == 0.2


def test_test_set_button_keeps_the_bayes_error_and_is_one_undo_step(student):
    button, bayes_error = (student.page.locator(s) for s in ("[data-button=make-test-set]", "[data-score=bayes-error]"))
    button.click()
    assert student.facts["test"][1] == pytest.approx(60, abs=3)
    expect(bayes_error).to_have_text("2.3%")
    expect(button).to_be_hidden()
    assert student.click_button("Undo").facts["test"] == [0, 0]
    student.spray_points()
    expect(bayes_error).to_have_count(0)


def test_probe_is_draggable_and_survives_a_model_change_and_a_link(student, create_page):
    student.choose_option("Probe").wait_for_frame().click_button("Place the probe").click_button(
        "Move"
    ).wait_for_frame()
    student.drag_pointer(student.locate_handle(setting="probe"), student.locate_point(3, 3))
    probe = student.choose_option("Separate Σ").wait_for_frame().document["settings"]["probe"]
    assert probe == pytest.approx([3, 3], abs=0.1)
    expect(student.count).to_have_text("200")
    expected = fit_gaussian(*student.points, "separate").predict_proba(probe)[0]
    assert create_page().open_url(student.get_link()).facts["probe"]["posteriors"] == pytest.approx(expected)


def test_surface_loads_lazily_and_updates_after_each_stroke(student):
    assert not student.page.evaluate("'Plotly' in window")
    figure = student.choose_option("3-D").page.locator(".gm-figure")
    expect(figure.locator("canvas").first).to_be_attached()
    before = figure.get_attribute("data-figure")
    assert (
        student.spray_points(release=False).wait_for_frame().page.locator(".gm-figure").get_attribute("data-figure")
        == before
    )
    student.page.mouse.up()
    expect(figure).not_to_have_attribute("data-figure", before)


@pytest.mark.needs_app
def test_one_feature_table_has_draggable_threshold(student):
    expect(student.upload_file("length,fish\n1,a\n2.5,a\n4,a\n5,b\n6.5,b\n8,b\n").count).to_have_text("6")
    assert student.facts["cuts"] == pytest.approx([4.5])
    facts = (
        student.click_button("Move")
        .drag_pointer(student.locate_handle(setting="cut"), student.locate_point(6, 0.5))
        .facts
    )
    assert (facts["train"], facts["error"] > facts["bayes_error"]) == ([5, 6], True)


def test_typed_gaussians_reproduce_duda_hart_stork_example(create_page, server):
    student = create_page().open_url(server.url + "given")
    error = student.page.get_by_test_id("bayes-error")
    type_values(student, {"μ₁[1]": "3", "μ₁[2]": "6", "Σ₁[1,1]": "1/2", "Σ₁[2,2]": "2", "Σ₁[1,2]": "1.5"})
    expect(student.status).to_contain_text("correlation of 1.5")
    type_values(student, {"Σ₁[2,1]": "0", "μ₂[1]": "3", "μ₂[2]": "−2", "Σ₂[1,2]": "0", "Σ₂[2,2]": "2"})
    expect(error).to_have_text("0.00207")
    expect(student.status).to_contain_text("parabola")
    expect(student.page.get_by_test_id("equation")).to_contain_text(re.compile(r"3\.514.*1\.125.*0\.1875", re.DOTALL))
    assert student.visible_bounds[3] > 10
    expect(create_page().open_url(student.get_link()).page.get_by_test_id("bayes-error")).to_have_text("0.00207")

    student.drag_pointer(student.locate_handle(setting="sigmas.0"), student.locate_point(3, 10)).wait_for_frame()
    assert student.document["settings"]["sigmas"][0] == pytest.approx([0.5, 0, 4], abs=0.1)
    expect(student.click_button("Undo").page.get_by_test_id("bayes-error")).to_have_text("0.00207")

    facts = type_values(student, {"Points in a sample": "400"}).click_button("Draw a sample").facts
    assert facts["bayes_error"] < facts["true_error"] < 0.01
    expect(student.click_button("Open it in the playground").count).to_have_text("400")
    np.testing.assert_allclose(student.facts["means"], facts["fitted_means"], atol=1e-3)


def test_typed_number_is_parsed_or_marked_invalid(create_page, server):
    student = create_page().open_url(server.url + "given")
    box = student.page.locator('[name="means.0.0"]')
    expected_values = {"-1,000": -1000, "1,5": 1.5, "-¾": -0.75, "1½": None, "10²": None, "1,500": None}
    for typed, value in expected_values.items():
        before = student.wait_for_frame().document["settings"]["means"][0][0]
        type_values(student, {box.get_attribute("aria-label"): typed})
        assert student.document["settings"]["means"][0][0] == (before if value is None else value)
        assert box.evaluate("input => input.validity.valid") == (value is not None)


@pytest.mark.parametrize("key_delay", [0, 120])
def test_an_update_never_changes_a_focused_field(create_page, server, key_delay):
    student = create_page().open_url(server.url + "given")
    student.page.get_by_role("textbox", name="Σ₁[1,1]", exact=True).click()
    for key in ["2", "5", "Tab", "2", "Tab", "2", "Tab", "3", "6"]:
        student.page.keyboard.press(key, delay=key_delay)
    expect(student.page.get_by_test_id("equation")).to_contain_text("0.4325")  # the last field needs no Enter
    assert student.wait_for_frame().document["settings"]["sigmas"][0] == [25, 2, 36]

    student.page.keyboard.press("Tab")
    student.page.keyboard.type("1/4\n")
    assert student.wait_for_frame().page.evaluate("document.activeElement.value") == "1/4"
    student.page.keyboard.press("Tab")
    expect(student.page.get_by_role("textbox", name="P(C₂)", exact=True)).to_have_value("0.25")


def test_3d_view_follows_threshold_and_is_exported(student):
    student.choose_option("Decisions").page.get_by_role("slider", name="Threshold on P").fill("0.9")
    figure = student.choose_option("3-D").page.locator(".gm-figure")
    expect(figure.locator("canvas").first).to_be_attached()
    line = json.loads(figure.get_attribute("data-figure"))["data"][-1]
    posteriors = fit_gaussian(*student.points).predict_proba(np.column_stack([line["x"], line["y"]]))
    np.testing.assert_allclose(posteriors[:, 0], 0.9, atol=1e-6)

    expect(student.click_button("Export").dialog.get_by_role("combobox", name="View")).to_have_value("surfaces")
    image = Image.open(io.BytesIO(student.download_file("Picture (PNG)")))
    assert image.size == (1920, 1080)
    assert len(set(image.convert("RGB").resize((60, 60)).tobytes())) > 50


# Makes 40 moves, and counts those after which `selector` changes as soon as the engine's frame is painted.
COUNT_UPDATES = """async (canvas, [selector, x, y]) => {
    const nextFrame = () => new Promise(requestAnimationFrame);
    const getText = () => document.querySelector(selector).textContent;
    let changeCount = 0;
    for (let step = 1; step <= 40; step++) {
        const [text, frame] = [getText(), traffic.frame];
        const pointer = {clientX: x + 2 * step, clientY: y + step, pointerId: 1, pointerType: "mouse", buttons: 1};
        canvas.dispatchEvent(new PointerEvent("pointermove", pointer));
        while (traffic.frame === frame) await nextFrame();
        await nextFrame();
        changeCount += getText() !== text;
    }
    return changeCount;
}"""


@pytest.mark.needs_chromium
@pytest.mark.parametrize(("class_count", "selector"), [(2, "[data-testid=readout-b]"), (3, ".gm-class-weights")])
def test_w_and_b_update_every_painted_frame_on_large_board(create_page, server, rng, class_count, selector):
    labels = np.arange(3600) % class_count
    x, y = (rng.normal(size=(2, 3600)) + 2 * labels - 1).round(2).tolist()
    document = Document(points=Points(x, y, labels.tolist(), [0] * 3600), classes=tuple("abc"[:class_count]))
    student = create_page().open_url(f"{server.url}#{encode_link(document)}")
    expect(student.count).to_have_text("3600")
    start = student.click_button("Move").wait_for_frame().locate_handle(moves=0)
    student.drag_pointer(start, start, release=False).wait_for_frame()
    assert student.board.evaluate(COUNT_UPDATES, [selector, *start]) >= 39
