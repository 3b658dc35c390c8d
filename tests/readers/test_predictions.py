import csv
import io

import pytest
from msgspec.structs import replace

from genmodel.data.selection import ReadOptions
from genmodel.errors import InputError
from genmodel.evaluation.fitting import DecisionRule, ModelFitter, ModelSpec
from genmodel.readers.dataset_builder import build_dataset
from genmodel.readers.guess import guess_selection
from genmodel.readers.predictions import generate_predictions_csv
from genmodel.readers.second_file import align_columns, replace_test_set
from genmodel.readers.table import read_table
from tests.support.table_files import build_csv, build_rows, load_dataset


def export_predictions(data):
    dataset = load_dataset(data)
    return b"".join(
        generate_predictions_csv(
            read_table(data.encode()), dataset, DecisionRule(ModelFitter(dataset).fit(ModelSpec()))
        )
    )


def parse_records(output):
    return list(csv.DictReader(io.StringIO(output.decode("utf-8-sig"))))


def test_row_with_extra_cell_keeps_its_position():
    body = build_rows()
    output = parse_records(export_predictions(build_csv([*body[:5], ["1", "2", "3", "cat"], *body[5:]])))
    assert set(output.pop(5).values()) == {""}
    assert output == parse_records(export_predictions(build_csv()))


def test_predicted_and_label_columns_escape_class_names_identically():
    output = parse_records(export_predictions(build_csv(build_rows(("+", "-")))))
    assert {row["predicted"] for row in output} == {row["label"] for row in output} == {"+", "-"}


@pytest.mark.parametrize("order", [("label", "x", "y", "split"), ("id", "x", "y", "label", "split")])
def test_reloaded_predictions_give_the_original_selection(order):
    cells = [
        {"id": str(100 + i), "x": x, "y": y, "label": name, "split": "train" if i % 4 else "test"}
        for i, (x, y, name) in enumerate(build_rows())
    ]
    reloaded = load_dataset(export_predictions(build_csv([[row[name] for name in order] for row in cells], order)))
    assert (reloaded.features, reloaded.label_name, reloaded.held_out.sum()) == (("x", "y"), "label", 6)


def test_second_file_rows_of_unselected_classes_are_counted():
    table = read_table(build_csv(build_rows() + build_rows(("owl", "owl"))[:5]).encode())
    selection = replace(guess_selection(table), classes=("cat", "dog"))
    dataset = replace_test_set(build_dataset(table, selection), selection, table, table)
    assert dataset.notes[-1].message.endswith("which are left out of the test set: 5.")


def test_decimal_point_is_ambiguous_if_first_file_has_decimal_commas():
    data = build_csv(separator=";").replace(".", ",")
    first, dataset, second = read_table(data.encode()), load_dataset(data), b"x;y\n45.000;1\n52.500;2\n"
    ambiguous = align_columns(read_table(second), first, dataset)
    with pytest.raises(InputError, match="decimals or thousands"):
        ambiguous.get_numbers(ambiguous.get_column("x"))
    explicit = align_columns(read_table(second, ReadOptions(decimal=",")), first, dataset)
    assert explicit.get_numbers(explicit.get_column("x")).tolist() == [45_000, 52_500]
