import pytest

from genmodel.data.selection import ComparisonOptions, Selection
from genmodel.evaluation.fitting import DecisionRule, ModelFitter, ModelSpec
from genmodel.readers.dataset_builder import build_dataset
from genmodel.readers.submission import generate_submission_csv, get_class_spellings, resolve_format
from genmodel.readers.table import read_table


def write_submission(test_csv, names=("no", "yes"), **options):
    lines = [f"{x + 10 * k},{y},{name}" for k, name in enumerate(names) for x, y in [(0, 0), (1, 2), (2, 1), (1, 0)]]
    training = read_table("\n".join(["x,y,Survived", *lines]).encode())
    dataset, test = build_dataset(training, Selection(("x", "y"), "Survived")), read_table(test_csv.encode())
    rule = DecisionRule(ModelFitter(dataset).fit(ModelSpec()))
    file_format = resolve_format(ComparisonOptions(**options), test, dataset)
    labels = get_class_spellings(training, dataset)
    return b"".join(generate_submission_csv(test, dataset, rule, file_format, labels)).decode()


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "PassengerId,Survived\n007,no\n008,yes\n"),
        ({"id_source": "column:removed"}, "PassengerId,Survived\n007,no\n008,yes\n"),
        ({"id_source": "row:0"}, "id,Survived\n0,no\n1,yes\n"),
        ({"id_source": "row:1", "id_heading": "编号", "prediction_heading": "a,b"}, '编号,"a,b"\n1,no\n2,yes\n'),
    ],
)
def test_the_id_and_headings_follow_the_options(options, expected):
    assert write_submission("PassengerId,x,y\n007,1,1\n008,11,1\n", **options) == expected


def test_labels_keep_the_spelling_of_the_training_file():
    assert write_submission("x,y\n1,1\n11,1\n", names=("-1.0", "1.0")) == "id,Survived\n1,-1.0\n2,1.0\n"


def test_formulas_are_escaped():
    actual = write_submission("id,x,y\n=A1,1,1\n-5,11,1\n", names=("@a", "<=50K"), prediction_heading="=B2")
    assert actual == "id,'=B2\n'=A1,'@a\n-5,<=50K\n"


def test_an_incomplete_row_is_predicted_and_an_unreadable_row_keeps_its_number():
    actual = write_submission("x,y\n1,1\n11,\n1,2,3,4\n11,1\n1,0\n")
    assert actual == "id,Survived\n1,no\n2,yes\n3,\n4,yes\n5,no\n"
