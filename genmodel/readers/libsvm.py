"""Parse the LIBSVM (SVMlight) format: `label qid:1 index:value ... # comment`, in which an omitted value is 0."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from genmodel.data.limits import MAX_COLUMNS
from genmodel.data.notes import create_note
from genmodel.readers.cells import create_too_many_columns_error
from genmodel.readers.declarations import Declaration
from genmodel.readers.number_parsing import match_pattern
from genmodel.readers.sparse import expand_entries, reject_rows, split_data_lines
from genmodel.readers.table_body import TableBody
from genmodel.readers.training_schema import TrainingSchema

SAMPLE_LENGTH = 100_000  # characters
ENTRY = r"(?:0|[1-9]\d{0,8}):(?:[-+]?[\d.]+(?:[eE][-+]?\d+)?|(?i:nan)|\?)"
ROW = rf"^(?:[^\s:]+|{ENTRY})(?:\s+qid:\d+)?(?:\s+{ENTRY})*$"
FIRST_ENTRY = rf"^(?:[^\s:,;]+\s+)?(?:qid:\d+\s+)?{ENTRY}"
FEATURE_NAME = re.compile(r"x(0|[1-9]\d{0,2})")


def parse_libsvm(text: str, schema: TrainingSchema | None = None) -> TableBody | None:
    """Return the columns x1, x2, ... and label, or None for another format. A test file gets `schema`'s features."""
    training_features = _get_training_features(schema)
    if not _is_libsvm(text[:SAMPLE_LENGTH], is_expected=bool(training_features)):
        return None
    lines, line_numbers = split_data_lines(text, "#")
    lines = _strip_comments(lines)
    is_valid = match_pattern(lines, ROW)
    rejected_rows = reject_rows(line_numbers, ~is_valid, create_note("invalid-libsvm-row"))
    lines = lines.filter(is_valid)
    has_label = pc.match_substring_regex(lines, r"^[^\s:]+(\s|$)")
    tokens = pc.ascii_split_whitespace(lines)
    labels = pc.if_else(has_label, pc.list_element(tokens, 0), "")

    flat_tokens = tokens.flatten()
    is_entry = pc.and_not(pc.match_substring(flat_tokens, ":"), pc.starts_with(flat_tokens, "qid"))
    entries = pc.split_pattern(flat_tokens.filter(is_entry), ":")
    row_indices = pc.list_parent_indices(tokens).filter(is_entry).to_numpy()
    indices = pc.cast(pc.list_element(entries, 0), pa.int32()).to_numpy()
    features = training_features or range(indices.min(initial=1), indices.max(initial=1) + 1)
    if len(features) >= MAX_COLUMNS:
        raise create_too_many_columns_error()
    values, defaults = pc.list_element(entries, 1), ["0"] * features.stop
    columns = expand_entries(values, row_indices, indices, defaults, np.ones(len(lines), bool))[features.start :]
    return TableBody(
        headings=[*(f"x{index}" for index in features), "label"],
        columns=[*columns, labels],
        line_numbers=line_numbers[is_valid],
        rejected_rows=rejected_rows,
        notes=[create_note("libsvm")],
        header_line=0,
        empty_row_lines=np.empty(0, np.intp),
        declarations=(*[Declaration("numeric", role="feature")] * len(features), Declaration(role="class")),
    )


def _is_libsvm(sample: str, is_expected: bool) -> bool:
    """Return whether most lines are valid rows. Unless `is_expected`, a time such as 2:30 is no evidence."""
    if ":" not in sample:
        return False
    lines = _strip_comments(split_data_lines(sample, "#")[0])
    if len(lines) == 1 and len(sample) == SAMPLE_LENGTH:  # the only line is truncated
        return bool(match_pattern(lines, FIRST_ENTRY).all())
    is_valid = match_pattern(lines, ROW)
    has_entries = is_valid & match_pattern(lines, FIRST_ENTRY)
    if not is_expected:
        has_entries &= match_pattern(lines, r"(^|\s)[01]:|:.*:")
    return bool(has_entries.any() and is_valid.mean() >= 0.5)


def _strip_comments(lines: pa.Array) -> pa.Array:
    return pc.utf8_rtrim_whitespace(pc.list_element(pc.split_pattern(lines, "#", max_splits=1), 0))


def _get_training_features(schema: TrainingSchema | None) -> range:
    """Return the feature indices of a LIBSVM training file, or an empty range if `schema` has other names."""
    names = schema.column_names - {"label"} if schema else frozenset()
    if not names or not all(map(FEATURE_NAME.fullmatch, names)):
        return range(0)
    indices = [int(name[1:]) for name in names]
    return range(min(indices), max(indices) + 1)
