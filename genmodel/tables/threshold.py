"""A threshold belongs to one classification problem: a file, its class column, and its classes in order."""

import json

from msgspec.structs import replace

from genmodel.data.selection import ComparisonOptions, TableChoices
from genmodel.errors import InputError
from genmodel.tables.files import get_file_key
from genmodel.tables.pipeline import TablePipeline
from genmodel.tables.protocol import Change

DEFAULT_THRESHOLD = ComparisonOptions().threshold
THRESHOLD_RANGE = (0.001, 0.999, 0.001)  # the minimum, maximum and step of its slider


def get_threshold_key(pipeline: TablePipeline) -> str | None:
    """Identify the problem that `pipeline.choices` define. Return None if they define none."""
    try:
        selection = pipeline.selection
    except InputError:
        return None
    return json.dumps([get_file_key(pipeline.choices.file), selection.label, selection.classes])


def set_threshold(pipeline: TablePipeline, change: Change) -> TableChoices:
    """Ignore a `change` from a stale control, which was rendered for another problem.

    The selection is stored with the threshold, so that a later guess cannot put another class first.
    """
    if change.key != get_threshold_key(pipeline):
        return pipeline.choices
    comparing = replace(pipeline.choices.comparing, threshold=float(change.value))
    return replace(pipeline.choices, selection=pipeline.selection, comparing=comparing)


def reset_stale_threshold(pipeline: TablePipeline, new_choices: TableChoices) -> TableChoices:
    """Return `new_choices`, with the default threshold if they define another problem than `pipeline.choices`."""
    if new_choices.comparing.threshold == DEFAULT_THRESHOLD:
        return new_choices
    if get_threshold_key(pipeline.replace_choices(new_choices)) == get_threshold_key(pipeline):
        return new_choices
    return replace(new_choices, comparing=replace(new_choices.comparing, threshold=DEFAULT_THRESHOLD))
