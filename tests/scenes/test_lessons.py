"""Each lesson introduces one idea at a time, hides its answer, and works with any subset of the user's classes."""

import re
from decimal import Decimal

import numpy as np
import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from genmodel.document.names import COLOUR_NAMES
from genmodel.document.schema import Points
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import Arrow, Line, Pixels
from genmodel.i18n import tr, use_language
from genmodel.scenes.lessons.catalogue import PARTS
from genmodel.scenes.lessons.more_classes.softmax import create_three_class_document


def compute_frame(address, document=None, **settings):
    scene = PARTS[address][1].scene
    initial = scene.create_initial_document(**settings)
    document = replace(document or initial, scene=scene.id, settings=initial.settings)
    return scene.compute_frame(BoardState.from_document(document))


def create_drawing(class_indices):
    """Return a document with three classes, of which only `class_indices` have points."""
    document = create_three_class_document()
    points = document.points
    is_kept = np.isin(points.labels, class_indices)
    columns = (np.array(column)[is_kept].tolist() for column in (points.x, points.y, points.labels, points.held_out))
    return replace(document, points=Points(*columns))


def count_marks(frame, mark_type):
    return sum(isinstance(mark, mark_type) for mark in frame.under + frame.over)


def draw_classes(student, class_indices):
    student.click_button("Clear the board")
    student.page.locator("[data-action=classes]").click()
    for _ in range(max(class_indices) - 1):
        student.click_button("Add a class")
    student.page.keyboard.press("Escape")
    for k in class_indices:
        student.page.locator(f"[data-class='{k}']").click()
        student.spray_points(0.15 + 0.2 * k)
    return student.wait_for_frame()


def test_first_screen_has_two_lines_and_adds_one_described_classifier_at_a_time():
    frame = compute_frame("why-not-regression")
    assert count_marks(frame, Line) == 2
    assert frame.controls.visible_groups == ["primary"]
    assert not re.search("(?i)perceptron|svm|logistic", " ".join([frame.panels["numbers"], *frame.notes]))
    frame = compute_frame("why-not-regression", rival="perceptron")
    assert count_marks(frame, Line) == 3
    assert "The perceptron moves its line" in frame.panels["numbers"]


@pytest.mark.parametrize(
    ("address", "settings", "mark_type", "expected_counts"),
    [
        ("why-generative", {"steps": 200}, Line, (0, 1)),
        ("digits", {"show_weights": True}, Pixels, (3, 4)),
        ("digits", {"show_samples": True}, Pixels, (3, 15)),
        ("w-and-b", {"step": "4"}, Arrow, (0, 1)),
        ("meeting", {"show_all": True}, Line, (2, 4)),
    ],
)
def test_later_marks_appear_only_with_their_control(address, settings, mark_type, expected_counts):
    frames = compute_frame(address), compute_frame(address, **settings)
    assert tuple(count_marks(frame, mark_type) for frame in frames) == expected_counts


def test_likelihood_in_answer_equals_likelihood_on_board():
    (likelihood,) = re.findall(r"[\d.]+×10⁻[⁰¹²³⁴-⁹]+", PARTS["maximum-likelihood"][1].answer)
    mle_settings = compute_frame("maximum-likelihood").facts["best_settings"]
    assert likelihood in compute_frame("maximum-likelihood", **mle_settings).panels["numbers"]


@pytest.mark.parametrize(("class_indices", "added_name"), [([0, 1], "Green"), ([0, 2], "Orange"), ([0, 1, 2], None)])
def test_regression_on_codes_adds_only_a_missing_class(class_indices, added_name):
    frame = compute_frame("three-classes", create_drawing(class_indices))
    assert [entry.text for entry in frame.legend[:3]] == list(COLOUR_NAMES[:3])
    assert re.findall(r"adds the class (\w+)", " ".join(frame.notes)) == ([added_name] if added_name else [])


def test_softmax_uses_board_subscripts_when_second_class_is_empty():
    frame = compute_frame("more-classes", create_drawing([0, 2]))
    assert set(re.findall(r"<mi>[Ca]</mi><mn>(\d)</mn>", frame.panels["numbers"])) == {"1", "3"}
    assert [entry.text for entry in frame.legend] == ["Blue", "Green"]
    assert "a₁ = a₃" in compute_frame("meeting", create_drawing([0, 2])).panels["numbers"]


def test_curved_boundary_of_two_classes_is_not_called_a_line():
    frame = compute_frame("meeting", create_drawing([0, 1]), covariance="separate", show_all=True)
    assert "only one pair" in frame.status
    assert not re.search(r"\bline\b", " ".join([frame.status, *(entry.text for entry in frame.legend)]))


def test_cost_lesson_predictions_match_its_confusion_matrix():
    labels = np.array(PARTS["costs"][1].scene.create_initial_document().points.labels)
    frame = compute_frame("costs", first_cost=10)
    cells = 2 * labels + np.frombuffer(frame.predictions, np.uint8)
    assert np.bincount(cells).reshape(2, 2).tolist() == frame.facts["confusion"]


def test_choices_for_both_have_distinct_translations():
    with use_language("zh-Hans"):
        labels = [tr(part.choices["both"]) for _, part in PARTS.values() if "both" in part.choices]
    assert len(set(labels)) == len(labels) == 3


def test_answer_on_board_is_hidden_until_prediction(create_page, server):
    student = create_page()
    for address, selector in {
        "counting-errors": ".gm-chart",
        "error-curves": ".scatterlayer",
        "pokemon": ".gm-bars",
        "which-mistake": "[data-testid=bayes-error]",
        "more-classes": ".gm-spoiler-content .gm-formula",
    }.items():
        page = student.open_url(server.url + address).page
        expect(page.locator(selector)).to_be_attached()
        expect(page.locator(selector)).to_be_hidden()
        page.locator(".gm-predict label").first.click()
        expect(page.locator(selector)).to_be_visible()
        expect(page.locator(".gm-spoiler-placeholder")).to_be_hidden()
    expect(student.reload_page().page.locator(selector)).to_be_visible()


def test_three_class_drawing_has_notice_only_where_a_class_is_omitted(student):
    _, labels = draw_classes(student, [0, 1, 2]).points
    student.navigate_to("1. Why not").wait_for_frame().click_button("My points")
    expect(student.notice).to_have_text("This part takes 2 classes, so it leaves out your class “Green”.")
    for open_part in (lambda: student.open_next_part().open_next_part(), lambda: student.navigate_to("3. Maximum")):
        assert open_part().wait_for_frame().click_button("My points").points[1].tolist() == labels.tolist()
        expect(student.notice).to_be_hidden()
    expect(student.notes).to_contain_text("shows only Blue")


def test_two_class_lesson_takes_first_and_third_classes(student):
    points, labels = draw_classes(student, [0, 2]).points
    student.navigate_to("2. Bayes").wait_for_frame().click_button("My points")
    expect(student.notice).to_have_text("Your class “Green” has the colour Orange here.")
    assert np.array_equal(student.points[0], points)
    assert np.array_equal(student.points[1], labels // 2)
    assert student.document["classes"] == ["Blue", "Orange"]
    assert sum(student.facts["posteriors"]) == pytest.approx(1)


@pytest.mark.parametrize("step", ["2", "3"])
def test_displayed_terms_of_derivation_add_up_to_displayed_log_odds(step, rng):
    for probe in rng.uniform(-4, 4, (20, 2)).tolist():
        frame = compute_frame("w-and-b", step=step, probe=probe)
        formula = re.findall(r'<div class="gm-formula">(.*?)</div>', frame.panels["numbers"])[1]
        formula = re.sub(r"<menclose.*?</menclose>|\u2009", "", formula).replace("−", "-")
        *terms, total = map(Decimal, re.findall(r"<mn>(.*?)</mn>", formula))
        assert sum(terms) == total
        assert float(total) == pytest.approx(frame.facts["z"], abs=0.05)


@pytest.mark.parametrize("class_indices", [[0, 1, 2], [0, 2]])
def test_every_part_fits_a_drawing_with_a_third_class(student, class_indices):
    draw_classes(student, class_indices).navigate_to("1. Why not").wait_for_frame()
    for index, (address, (_, part)) in enumerate(PARTS.items()):
        if index:
            student.open_next_part()
        if part.scene.has_points:
            _, labels = student.click_button("My points").points
            assert len(set(labels)) == min(len(class_indices), part.scene.max_classes), address
            assert "problem" not in student.facts, address


def test_no_position_holds_the_correct_choice_in_most_parts():
    positions = [list(part.choices).index(part.correct_choice) for _, part in PARTS.values()]
    assert max(map(positions.count, positions)) <= len(positions) / 2
