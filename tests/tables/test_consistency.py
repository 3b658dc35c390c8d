"""Model-based test: after random uploads, choices and navigation, the form, the board and the exports agree."""

import json
import random

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.table_files import build_csv

STEP_COUNT = 40
COLUMNS = ("a", "b", "c")
CLASS_NAMES = ("oak", "elm", "ash", "fir", "yew", "box", "bay")


def generate_dataset(seed):
    points = np.random.default_rng(seed).normal(size=(70, 3)).round(2)
    return points, np.resize(CLASS_NAMES, 70)


class TableMachine:
    """`expected` is the reference model: the form's values on either page."""

    def __init__(self, student, rng):
        self.student, self.page, self.rng = student, student.page, rng
        self.files, self.undo_stack, self.history_length = {}, [], 1

    @property
    def is_on_board(self):
        return not self.page.url.endswith("all-features")

    def get_selected_value(self, label):
        return self.page.get_by_role("combobox", name=label, exact=True).input_value()

    def set_expected(self, expected):
        """Only changes made in the playground are modelled as undoable."""
        if self.is_on_board and getattr(self, "expected", expected) != expected:
            self.undo_stack.append(self.expected)
        self.expected = expected

    def upload_table(self):
        seed = len(self.files)
        points, labels = self.files[seed] = generate_dataset(seed)
        self.student.upload_file(
            build_csv([[*map(str, x), c] for x, c in zip(points, labels, strict=True)], (*COLUMNS, "label")),
            f"{seed}.csv",
        )
        expect(self.page.get_by_role("combobox", name="Table").locator(":checked")).to_have_text(f"{seed}.csv")
        self.set_expected(
            {"file": seed, "x-axis": "a", "y-axis": "b", "First class, C₁": "oak", "Second class, C₂": "elm"}
        )

    def select_random_option(self, labels, options):
        label, other = self.rng.sample(labels, 2)
        value = self.rng.choice([option for option in options if option != self.expected[label]])
        self.student.select_option(label, value)
        swapped = {other: self.expected[label]} if value == self.expected[other] else {}
        self.set_expected(self.expected | {label: value} | swapped)

    def change_axis(self):
        self.select_random_option(["x-axis", "y-axis"], COLUMNS)

    def change_class(self):
        self.select_random_option(["First class, C₁", "Second class, C₂"], CLASS_NAMES)

    def undo_step(self):
        if self.undo_stack:
            self.student.click_button("Undo")
            self.expected = self.undo_stack.pop()

    def change_page(self):
        was_on_board = self.is_on_board
        self.student.click_button(
            "Compare the models on all features" if was_on_board else "Open this pair in the playground"
        )
        self.wait_for_page(not was_on_board)
        self.history_length += 1

    def go_back(self):
        if self.history_length > 1:
            was_on_board = self.is_on_board
            self.page.go_back()
            self.wait_for_page(not was_on_board)
            self.history_length -= 1

    def reload_tab(self):
        self.page.reload()
        self.wait_for_page(self.is_on_board)

    def wait_for_page(self, is_on_board):
        self.page.wait_for_selector(".gm-for-board" if is_on_board else ".gm-for-all")
        self.undo_stack = []

    def assert_invariants(self):
        student, expected = self.student.wait_for_table(), self.expected
        for label in expected.keys() - {"file"}:
            assert self.get_selected_value(label) == expected[label]
        points, labels = self.files[expected["file"]]
        if self.is_on_board:
            pair = [expected["x-axis"], expected["y-axis"]]
            expected_points = points[np.isin(labels, [expected["First class, C₁"], expected["Second class, C₂"]])]
            assert (student.points[0] == expected_points[:, list(map(COLUMNS.index, pair))]).all()
            student.click_button("Export")
        record = json.loads(student.download_file("Model (JSON)"))
        if self.is_on_board:
            assert record["features"] == student.click_button("Close").document["axes"] == pair
        assert record["classes"][:2] == [expected["First class, C₁"], expected["Second class, C₂"]]
        first_class_points = points[labels == record["classes"][0]][:, list(map(COLUMNS.index, record["features"]))]
        assert record["means"][0] == pytest.approx(first_class_points.mean(axis=0))


ACTION_WEIGHTS = {
    TableMachine.upload_table: 1,
    TableMachine.change_axis: 3,
    TableMachine.change_class: 3,
    TableMachine.undo_step: 3,
    TableMachine.change_page: 2,
    TableMachine.go_back: 2,
    TableMachine.reload_tab: 1,
}


@pytest.mark.parametrize("seed", range(1))
def test_form_board_and_exports_agree_after_random_actions(seed, student):
    rng = random.Random(seed)
    machine = TableMachine(student, rng)
    for action in [
        TableMachine.upload_table,
        *rng.choices(list(ACTION_WEIGHTS), ACTION_WEIGHTS.values(), k=STEP_COUNT),
    ]:
        print(action.__name__)  # shown if the test fails
        action(machine)
        machine.assert_invariants()
