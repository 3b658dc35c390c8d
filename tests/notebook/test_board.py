import numpy as np
import pandas as pd
import pytest

from genmodel import fit_gaussian
from genmodel.notebook import Board


@pytest.mark.parametrize("row_count", [40, 20_000])
def test_points_and_labels_round_trip(rng, row_count):
    labels = rng.choice([-1, 7, 10], row_count)
    points = rng.normal(size=(row_count, 2)) + labels[:, None] / 5
    board = Board(points, labels)
    np.testing.assert_array_equal(board.points, points)
    np.testing.assert_array_equal(board.labels, labels)
    np.testing.assert_allclose(board.model.predict_proba(points), fit_gaussian(points, labels).predict_proba(points))
    assert board.model.classes.tolist() == [-1, 7, 10]


def test_dataframe_column_names_set_the_axes_and_the_model_features(rng):
    frame = pd.DataFrame(rng.normal(size=(30, 2)), columns=["mass", "length"])
    board = Board(frame, np.where(frame.mass > 0, "heavy", "light"))
    assert board.document.axes == ("mass", "length")
    assert (board.model.predict(frame[["length", "mass"]]) == board.model.predict(frame)).all()


def test_integer_column_names_keep_their_type(rng):
    frame = pd.DataFrame(rng.normal(size=(30, 2)), columns=[2, 3])
    assert (Board(frame, frame[2] > 0).model.predict(frame[[3, 2]]) == (frame[2] > 0)).mean() > 0.8


def test_an_empty_board_has_no_model():
    board = Board()
    assert (board.points.shape, board.labels.shape, board.model) == ((0, 2), (0,), None)


@pytest.mark.parametrize(
    ("points", "labels", "expected_message"),
    [(np.eye(3), [0, 1, 1], "two features"), ([[0, 1], [np.nan, 2]], [0, 1], "nan"), ([[0, 1]], None, "both")],
)
def test_invalid_input_raises_value_error(points, labels, expected_message):
    with pytest.raises(ValueError, match=expected_message):
        Board(points, labels)


def test_the_html_repr_of_a_model_escapes_class_names():
    html = fit_gaussian([[0], [2], [4], [6]], ["<a>", "<a>", "b", "b"])._repr_html_()
    assert "<th>&lt;a&gt;</th><td>2</td><td>0.5</td><td>(1)</td>" in html
    assert "w = (-4), b = 12" in html
