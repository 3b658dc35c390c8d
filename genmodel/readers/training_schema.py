"""A training file's names and values, used to parse a test file that is too short to infer a layout from."""

import csv
import re

from msgspec.structs import asdict

from genmodel.data.selection import ReadOptions
from genmodel.readers.class_names import compute_match_key


class TrainingSchema(ReadOptions, frozen=True):
    """A test file's read options, with the training file's names. Both sets hold `compute_match_key` results."""

    column_names: frozenset[str] = frozenset()
    categorical_values: frozenset[str] = frozenset()

    @staticmethod
    def from_options(options: ReadOptions, column_names: list[str], categorical_values: set[str]) -> TrainingSchema:
        return TrainingSchema(
            **asdict(options),
            column_names=frozenset(map(compute_match_key, column_names)),
            categorical_values=frozenset(map(compute_match_key, categorical_values)),
        )

    def find_header_row(self, rows: list[list[str]]) -> int | None:
        """Return the index of the row that names the most columns. A name that is also a value is no evidence."""
        names = self.column_names - self.categorical_values
        counts = [len(names.intersection(map(compute_match_key, row))) for row in rows]
        return counts.index(max(counts)) if any(counts) else None

    def is_data_row(self, row: list[str]) -> bool:
        keys = {compute_match_key(cell) for cell in row if cell}
        return not keys <= self.column_names and not keys.isdisjoint(self.categorical_values)

    def is_single_column(self, text: str) -> bool:
        """True if the first line is one name or value. Spaces and commas in later lines are then not separators."""
        first_line = re.search(r"[^\r\n]+", text)
        cells = next(csv.reader([first_line[0]], delimiter="\t")) if first_line else []
        if len(cells) != 1 or compute_match_key(cells[0]) not in self.column_names | self.categorical_values:
            return False
        return "\t" not in text
