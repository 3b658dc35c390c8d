"""The choices that a table opens with."""

from msgspec.structs import replace

from genmodel.data.selection import Selection, TableChoices
from genmodel.errors import InputError
from genmodel.readers.guess import find_unused_categorical_features
from genmodel.tables.pipeline import TablePipeline


def infer_choices(pipeline: TablePipeline) -> TableChoices:
    """Return `pipeline.choices`, with the defaults of a categorical table if they have no selection."""
    if pipeline.choices.selection is None:
        try:
            return apply_categorical_defaults(pipeline, pipeline.selection) or pipeline.choices
        except InputError:
            pass  # the form reports it
    return pipeline.choices


def apply_categorical_defaults(pipeline: TablePipeline, guessed: Selection) -> TableChoices | None:
    """Select naive Bayes and the categorical features. Return None if most features are numeric."""
    table, choices = pipeline.parsed_training_file.table, pipeline.choices
    features = {*guessed.features, *find_unused_categorical_features(table, guessed)}
    numeric_count = sum(table.get_column(name).numbers is not None and name not in guessed.words for name in features)
    if not features or 2 * numeric_count > len(features):
        return None
    selection = replace(guessed, features=tuple(name for name in table.names if name in features))
    return replace(choices, selection=selection, comparing=replace(choices.comparing, model="naive-bayes"))
