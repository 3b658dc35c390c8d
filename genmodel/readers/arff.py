"""Parse Weka's ARFF, with dense or sparse rows. SciPy's parser supports neither sparse rows nor string attributes."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from genmodel.data.limits import MAX_COLUMNS, MAX_NAME_LENGTH
from genmodel.data.notes import create_note
from genmodel.errors import InputError
from genmodel.numerics.arrays import Indices, Mask
from genmodel.readers.cells import create_too_many_columns_error
from genmodel.readers.declarations import Declaration
from genmodel.readers.number_parsing import match_pattern
from genmodel.readers.sparse import expand_entries, reject_rows, split_data_lines
from genmodel.readers.table_body import TableBody

QUOTED = r"""'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*["]"""
DATA_MARKER = re.compile(r"(?im)^[ \t]*@data[ \t]*(?:%.*)?$")
NOMINAL_VALUES = r"\{((?:.|\n(?![ \t]*@))*?)\}[ \t]*+(?:%.*)?$"  # can span lines
ATTRIBUTE = re.compile(rf"""(?im)^[ \t]*@attribute[ \t]+({QUOTED}|[^\s{{]+)\s*(?:{NOMINAL_VALUES}|(\w*))""")
OUTPUT = re.compile(r"(?im)^[ \t]*@outputs?[ \t]+(\S+)")  # KEEL's extension, which names the class
TRAILING_COMMENT = rf"""^((?:{QUOTED}|[^'"%])*)\s%.*"""
WEIGHT = r"\s*,\s*\{[\d.eE+-]+\}$"
DECLARATIONS = {
    **dict.fromkeys(("numeric", "real", "integer"), Declaration("numeric")),
    "string": Declaration("text"),
    "date": Declaration("text", role="ignored"),
}
DELIMITER = "\x1f"


def parse_arff(text: str) -> TableBody | None:
    """Return None if `text` is not ARFF."""
    if "@" not in text:
        return None
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    marker = DATA_MARKER.search(text)
    if marker is None or not (attributes := _parse_attributes(text[: marker.start()])):
        return None
    header_line = 1 + text.count("\n", 0, marker.start())
    lines, line_numbers = split_data_lines(text[marker.end() :], "%", header_line)
    if not len(lines):
        raise InputError("The file is empty. Save it again with its rows.")
    lines = pc.utf8_rtrim_whitespace(_replace_in_matching(lines, "%", TRAILING_COMMENT, r"\1"))
    notes = [create_note("row-weights")] if match_pattern(lines, WEIGHT).any() else []
    lines = _replace_in_matching(lines, WEIGHT, WEIGHT, "")

    declarations = tuple(declaration for _, declaration in attributes)
    values, row_indices, column_indices, is_valid = _parse_entries(lines, len(attributes))
    reason = create_note("invalid-arff-row", count=len(attributes))
    rejected_rows = reject_rows(line_numbers, ~is_valid, reason)
    columns = expand_entries(values, row_indices, column_indices, list(map(_get_default, declarations)), is_valid)
    headings, no_lines = [name for name, _ in attributes], np.empty(0, np.intp)
    return TableBody(
        headings, columns, line_numbers[is_valid], rejected_rows, notes, header_line, no_lines, declarations
    )


def _parse_attributes(header: str) -> list[tuple[str, Declaration]]:
    attributes: list[tuple[str, Declaration]] = []
    header = re.sub(r"(?m)^[ \t]*%.*", "", header)
    outputs = OUTPUT.findall(header)
    for match in ATTRIBUTE.finditer(header):
        if len(attributes) == MAX_COLUMNS:
            raise create_too_many_columns_error()
        name, type_name = _unquote_values(pa.array([match[1]]))[0].as_py()[:MAX_NAME_LENGTH], match[3]
        if match[2] is not None:
            values = _unquote_values(_split_values(pa.array([match[2].strip().replace("\n", " ")])).flatten())
            declaration = Declaration("categorical", tuple(filter(None, values.to_pylist())))
        elif type_name.lower() in DECLARATIONS:
            declaration = DECLARATIONS[type_name.lower()]
        else:
            raise InputError(
                "The ARFF attribute “{name}” has the type “{type}”, which cannot be read. Save the table as CSV.",
                name=name,
                type=type_name[:40],
            )
        attributes.append((name, replace(declaration, role="class") if name in outputs else declaration))
    return attributes


def _get_default(declaration: Declaration) -> str:
    """Return the value of a cell that a sparse row omits: 0, or a nominal attribute's first value."""
    return "0" if declaration.kind == "numeric" else next(iter(declaration.values), "")


def _parse_entries(lines: pa.Array, column_count: int) -> tuple[pa.Array, Indices, Indices, Mask]:
    """Return all values, the row index and column index of each, and a mask of the valid rows."""
    is_sparse = match_pattern(lines, r"^\{.*\}$")
    contents = pc.if_else(is_sparse, pc.utf8_trim(lines, "{} \t"), pc.utf8_rtrim(lines, ","))
    rows = _split_values(contents, is_sparse)
    values, row_indices = pc.utf8_trim_whitespace(rows.flatten()), pc.list_parent_indices(rows).to_numpy()
    column_indices = np.arange(len(values)) - rows.offsets.to_numpy()[row_indices]
    is_valid = is_sparse | (pc.list_value_length(rows).to_numpy() == column_count)
    if is_sparse.any():
        is_in_sparse_row = is_sparse[row_indices]
        is_entry = is_in_sparse_row & match_pattern(values, r"^\d{1,9}[ \t]")
        entries = pc.ascii_split_whitespace(values.filter(is_entry), max_splits=1)
        column_indices[is_in_sparse_row] = column_count  # out of range, unless the entry has an index
        column_indices[is_entry] = pc.cast(pc.list_element(entries, 0), pa.int32()).to_numpy()
        is_valid[row_indices[(column_indices >= column_count) & match_pattern(values, ".")]] = False
        values = pc.replace_with_mask(values, pa.array(is_entry), pc.list_element(entries, 1))
    values = pc.if_else(pc.is_in(values, pa.array(["?", "<null>"])), "", values)
    return _unquote_values(values), row_indices, column_indices, is_valid


def _split_values(lines: pa.Array, is_sparse: Mask | bool = False) -> pa.ListArray:
    """Split each line at unquoted commas. If no line has any, split dense lines at unquoted whitespace."""
    has_quotes = pc.match_substring_regex(lines, "['\"]")
    delimited = pc.replace_substring(lines, ",", DELIMITER)
    if has_quotes.true_count:
        value_pattern = rf"((?:\s*\d+\s)?\s*(?:{QUOTED})\s*|[^,]*),"
        terminated = pc.binary_join_element_wise(lines.filter(has_quotes), "", ",")
        quoted = pc.replace_substring_regex(terminated, value_pattern, rf"\1{DELIMITER}")
        delimited = pc.replace_with_mask(delimited, has_quotes, pc.utf8_slice_codeunits(quoted, 0, -1))
    if not (np.any(is_sparse) or pc.match_substring(delimited, DELIMITER).true_count):
        terminated = pc.binary_join_element_wise(lines, "", " ")
        delimited = pc.replace_substring_regex(terminated, rf"({QUOTED}|\S+)\s+", rf"\1{DELIMITER}")
        delimited = pc.utf8_rtrim(delimited, DELIMITER)
    return pc.split_pattern(delimited, DELIMITER)


def _unquote_values(values: pa.Array) -> pa.Array:
    """Trim `values`, and remove their enclosing quotes and backslash escapes."""
    values = pc.utf8_trim_whitespace(values)
    is_quoted = pc.match_substring_regex(values, f"^(?:{QUOTED})$")
    if not is_quoted.true_count:
        return values
    contents = pc.utf8_slice_codeunits(values.filter(is_quoted), 1, -1)
    unescaped = pc.replace_substring_regex(contents, r"\\(\W)", r"\1")
    return pc.replace_with_mask(values, is_quoted, pc.utf8_trim_whitespace(unescaped))


def _replace_in_matching(lines: pa.Array, filter_pattern: str, pattern: str, replacement: str) -> pa.Array:
    """Replace `pattern` only in the lines that match `filter_pattern`, which is much faster to test."""
    is_match = pc.match_substring_regex(lines, filter_pattern)
    replaced = pc.replace_substring_regex(lines.filter(is_match), pattern, replacement)
    return pc.replace_with_mask(lines, is_match, replaced)
