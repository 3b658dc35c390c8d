"""Read a training file with a second file as its test set."""

from genmodel.data.selection import ReadOptions
from genmodel.readers.dataset_builder import build_dataset
from genmodel.readers.guess import guess_selection
from genmodel.readers.second_file import add_training_schema, align_columns, replace_test_set
from genmodel.readers.table import read_table


def read_table_pair(training_text, test_text, **training_options):
    """Return both tables, with the second aligned to the first."""
    first = read_table(training_text.encode(), ReadOptions(**training_options))
    second = read_table(test_text.encode(), add_training_schema(ReadOptions(), first))
    return first, align_columns(second, first, build_dataset(first, guess_selection(first)))


def load_with_test_file(training_text, test_text):
    first, second = read_table_pair(training_text, test_text)
    selection = guess_selection(first)
    return replace_test_set(build_dataset(first, selection), selection, first, second)
