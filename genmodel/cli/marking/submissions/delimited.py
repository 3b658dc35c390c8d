"""Split delimited text into rows. Unlike the data reader, it leaves every cell as it is."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from genmodel.data.limits import MAX_FILE_BYTES
from genmodel.errors import InputError

DELIMITERS = ",;\t|"
SAMPLE_ROW_COUNT = 200
DELIMITER_DECLARATION = re.compile(r'"?sep=([,;\t|])"?(?=[\r\n])')
CODE_FENCE = re.compile(r"\A\s*```\w*(?=[\r\n])|(?<=[\r\n])```\s*\Z")


def split_rows(text: str, delimiter: str | None = None) -> list[list[str]]:
    """Return every row of `text`, blank ones included. Without a `delimiter`, it is declared or inferred."""
    csv.field_size_limit(MAX_FILE_BYTES)
    has_padding = False
    try:
        if delimiter is None:
            text = CODE_FENCE.sub("", text)
            if declaration := DELIMITER_DECLARATION.match(text):
                text, delimiter = text[declaration.end() :], declaration[1]
            else:
                delimiter = max(DELIMITERS, key=lambda candidate: _score_rows(_sample_rows(text, candidate)))
            has_padding = _has_padding(_sample_rows(text, delimiter))
        # The added blank line is the last row, unless an unclosed quote consumes it.
        lines = io.StringIO(text + "\n\n", newline="")
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=has_padding)
        rows, first_lines = [], [1]
        for row in reader:
            rows.append(row)
            first_lines.append(reader.line_num + 1)
    except csv.Error as error:
        raise InputError("The file could not be read as a table. Save it as CSV (UTF-8).") from error
    if rows[-1]:
        raise InputError(
            "A quotation mark on line {line} is never closed, so the rows after it run together. "
            "Remove it or close it.",
            line=first_lines[-2],
        )
    return rows


def _sample_rows(text: str, delimiter: str) -> list[list[str]]:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    return list(islice(filter(None, rows), SAMPLE_ROW_COUNT))


def _score_rows(rows: list[list[str]]) -> tuple[int, int]:
    """Return how many rows have the most common width above 1, and that width."""
    width_counts = Counter(len(row) for row in rows if len(row) > 1)
    return max(((count, width) for width, count in width_counts.items()), default=(0, 0))


def _has_padding(rows: list[list[str]]) -> bool:
    """True if a space follows every delimiter."""
    return all(cell.startswith(" ") for row in rows for cell in row[1:] if cell)
