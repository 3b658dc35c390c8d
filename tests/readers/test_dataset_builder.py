import numpy as np
import pytest
from msgspec.structs import replace

from genmodel.data.builtin import BUILTIN_TABLES, PENGUINS, POKEMON
from genmodel.data.holdout import ByShare, ByThreshold
from genmodel.errors import InputError
from genmodel.readers.board_selection import restrict_to_board
from genmodel.readers.dataset_builder import build_dataset
from genmodel.readers.guess import find_unused_categorical_features, guess_selection
from genmodel.readers.second_file import align_columns, replace_test_set
from genmodel.readers.table import read_table
from tests.support.table_files import build_csv, build_rows, load_builtin_dataset, load_dataset


def test_built_in_tables_have_expected_shapes():
    shapes = [
        (*dataset.points.shape, len(dataset.classes)) for dataset in map(load_builtin_dataset, BUILTIN_TABLES.values())
    ]
    assert shapes == [(210, 6, 2), (342, 4, 3), (150, 4, 3), (569, 30, 2)]


@pytest.mark.parametrize("builtin", BUILTIN_TABLES.values(), ids=BUILTIN_TABLES)
def test_built_in_loader_matches_the_reader(builtin):
    parsed = load_builtin_dataset(builtin)
    direct = builtin.load_dataset(parsed.features, parsed.classes)
    for attribute in ("points", "labels", "held_out"):
        assert (getattr(direct, attribute) == getattr(parsed, attribute)).all()


def test_classes_can_be_reordered_or_one_vs_rest():
    pair, one_vs_rest = (
        load_builtin_dataset(PENGUINS, classes=("gentoo", "Adelie")),
        load_builtin_dataset(PENGUINS, classes=("Gentoo",)),
    )
    assert (pair.classes, np.bincount(pair.labels).tolist()) == (("Gentoo", "Adelie"), [123, 151])
    assert "not used: 68" in pair.notes[0].message
    assert (one_vs_rest.classes, np.bincount(one_vs_rest.labels).tolist()) == (("Gentoo", "not Gentoo"), [123, 219])


def test_the_board_starts_with_the_two_largest_classes():
    table = read_table(
        build_csv(build_rows() + [["1", "2", name] for name in "abcde"] + [["1", "2", "f"]] * 13).encode()
    )
    assert restrict_to_board(table, guess_selection(table)).classes == ("cat", "f")


def test_random_split_is_stratified_and_seeded():
    def get_test_mask(seed):
        return load_builtin_dataset(PENGUINS, holdout=ByShare(0.25, seed)).held_out

    assert np.bincount(load_builtin_dataset(PENGUINS).labels[get_test_mask(1)]).tolist() == [38, 31, 17]
    assert (get_test_mask(1) == get_test_mask(1)).all()
    assert (get_test_mask(1) != get_test_mask(2)).any()


def test_random_split_is_independent_of_selected_classes():
    all_classes, pair = load_builtin_dataset(PENGUINS), load_builtin_dataset(PENGUINS, classes=("Gentoo", "Adelie"))
    assert (pair.held_out == all_classes.held_out[all_classes.labels != all_classes.classes.index("Chinstrap")]).all()


def test_a_split_column_is_found():
    body = [[*row, "Test" if i >= 18 else "train"] for i, row in enumerate(build_rows())]
    dataset = load_dataset(build_csv(body, ("x", "y", "animal", "part")))
    assert (dataset.label_name, dataset.held_out.sum()) == ("animal", 6)


@pytest.mark.parametrize(
    ("overrides", "cause"),
    [
        ({"features": ("HP", "HP")}, "used twice"),
        ({"features": ("Name",)}, "more than 100 different values"),
        ({"features": ("Height",)}, "no column “Height”"),
        ({"classes": ("Water", "Fire")}, "Its values are: Water, Normal"),
        ({"label": "Name"}, "more than 100"),
        ({"holdout": ByThreshold("#", 10)}, "“Normal” has no rows to train on"),
    ],
)
def test_invalid_selection_raises_input_error_with_the_cause(overrides, cause):
    with pytest.raises(InputError, match=cause):
        load_builtin_dataset(POKEMON, **overrides)


def test_class_without_training_rows_is_skipped():
    body = [[*row, "train"] for row in build_rows()] + [["1", "2", "bird", "test"]] * 2
    dataset = load_dataset(build_csv(body, ("x", "y", "label", "split")))
    assert (dataset.classes, [row.why.id for row in dataset.skipped]) == (("cat", "dog"), ["untrained-class"] * 2)


def test_logarithm_requires_positive_values():
    assert load_builtin_dataset(POKEMON, logs=("HP",)).points[:, 0] == pytest.approx(
        np.log(load_builtin_dataset(POKEMON).points[:, 0])
    )
    table = read_table(build_csv().encode())
    with pytest.raises(InputError, match=r"“x” has “-0\.80” on line 2"):
        build_dataset(table, replace(guess_selection(table), logs=("x",)))


CATEGORICAL_CSV = "sky,wind,play\nsun,weak,no\nsun,?,no\nrain,weak,yes\nrain,,yes\nSun,strong,yes\nrain,strong,no\n"


def test_categorical_columns_are_one_hot_encoded():
    table = read_table(CATEGORICAL_CSV.encode())
    with pytest.raises(InputError, match="Use the categorical features"):
        build_dataset(table, guess_selection(table))
    dataset = build_dataset(
        table, replace(guess_selection(table), features=find_unused_categorical_features(table, guess_selection(table)))
    )
    assert dataset.features == ("sky = sun", "sky = rain", "wind = (missing)", "wind = weak", "wind = strong")
    assert dataset.points.sum(axis=0).tolist() == [3, 3, 2, 2, 2]


def load_with_second_file(second, first=None, **choices):
    first = read_table((first or build_csv()).encode())
    selection = replace(guess_selection(first), **choices)
    dataset = build_dataset(first, selection)
    return replace_test_set(dataset, selection, first, align_columns(read_table(second.encode()), first, dataset))


def test_a_second_file_is_matched_by_name_in_any_order_and_spelling():
    dataset = load_with_second_file("ID;Label;Y;X\n1;DOG.;2,5;1\n2;cat;4;3\n3;;6;5\n4;bird;7;7\n5;cat;?;1\n")
    points, labels = dataset.get_split(held_out=True)
    np.testing.assert_array_equal(points, [[1, 2.5], [3, 4], [1, np.nan]])
    assert labels.tolist() == [1, 0, 0]
    assert [(row.line, row.in_second_file) for row in dataset.skipped] == [(5, True)]
    assert [(row.line, row.in_second_file) for row in dataset.incomplete_test_rows.listed] == [(6, True)]
    assert "“bird”" in dataset.notes[-2].message


def test_second_file_without_header_is_matched_by_position():
    assert load_with_second_file("1.5,2.5,dog\n3.5,4.5,cat\n").get_split(held_out=True)[1].tolist() == [1, 0]
    assert load_with_second_file("1.5,2.5\n3.5,4.5\n").notes[-1].id == "second-unlabelled"


def test_second_file_accepts_one_row_and_reports_disjoint_ranges():
    assert load_with_second_file("1.5,2.5\n").notes[-1].id == "second-unlabelled"
    assert (
        load_with_second_file(build_csv([[str(100 + float(x)), y, label] for x, y, label in build_rows()])).notes[-1].id
        == "second-other-range"
    )


def test_unseen_category_is_encoded_as_zeros():
    dataset = load_with_second_file(
        "wind,sky,play\ngale,sun,no\nweak,fog,no\nweak,sun,no\n", CATEGORICAL_CSV, features=("sky", "wind")
    )
    assert dataset.get_split(held_out=True)[0].tolist() == [[1, 0, 0, 0, 0], [0, 0, 0, 1, 0], [1, 0, 0, 1, 0]]


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ("x,z,label\n1,2,cat\n3,4,dog\n", "lacks these columns of the training file: y"),
        ("x,y,label\n1,big,cat\n3,small,dog\n", "“y” holds numbers in the training file"),
        ("1,1.5,2.5\n2,3.5,4.5\n", "do not line up"),
        ("1,2,3,4\n5,6,7,8\n", "no header and 4 columns"),
    ],
)
def test_incompatible_second_file_raises_input_error_with_the_cause(second, cause):
    with pytest.raises(InputError, match=cause):
        load_with_second_file(second)
