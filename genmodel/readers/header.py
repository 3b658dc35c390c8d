"""Locate the header and the first data row among titles, comments and units, and extract the column names."""

import re
from collections import Counter
from dataclasses import dataclass

from genmodel.data.limits import MAX_NAME_LENGTH
from genmodel.errors import InputError
from genmodel.numerics.arrays import create_subsample_slice
from genmodel.readers import keywords
from genmodel.readers.cells import SAMPLE_ROWS, CellGrid
from genmodel.readers.class_names import unquote_cell
from genmodel.readers.declarations import Declaration
from genmodel.readers.number_parsing import is_missing_value, is_number, is_quantity
from genmodel.readers.training_schema import TrainingSchema

type Row = list[str]

WIDE_TABLE_COLUMNS = 200
MAX_HEADER_ROW = 30  # of a test file that has only categorical columns


@dataclass(frozen=True)
class Layout:
    first_data_row: int
    names: list[str]  # one for each column of the table; empty where it has no heading
    title_rows: list[int]  # indices of the non-blank rows above the data, except the header
    header: int | None = None
    has_numeric_header: bool = False
    declarations: tuple[Declaration, ...] = ()  # one for each of `names`, or none


class _RowProfile:
    """Statistics of the typical data row, against which other rows are classified."""

    def __init__(self, rows: list[Row], is_test_file: bool) -> None:
        multi_cell_rows = [row for row in rows if sum(map(bool, row)) > 1]
        self.data_rows = [row for row in rows if any(map(is_quantity, row[:50]))]
        if 4 * len(self.data_rows) < len(multi_cell_rows):  # a categorical table
            self.data_rows = multi_cell_rows
        is_single_text_row = len(multi_cell_rows) == 1 and not any(map(is_quantity, multi_cell_rows[0]))
        if is_test_file and (is_single_text_row or not self.data_rows):  # one row or one column is enough to predict
            self.data_rows, is_single_text_row = [row for row in rows if any(row)], False
        if not self.data_rows or is_single_text_row:
            raise InputError(
                "No rows of data were found. The table needs columns of features and a column of classes. "
                "If it has them, save it again as CSV (UTF-8)."
            )
        sample = self.data_rows[len(self.data_rows) // 3 :]  # skip any titles and headers
        sample_size = 30 if len(rows[0]) < WIDE_TABLE_COLUMNS else 7
        self.sample = sample = sample[create_subsample_slice(len(sample), sample_size)]
        self.filled_columns = [j for j in range(len(rows[0])) if 2 * sum(bool(row[j]) for row in sample) > len(sample)]
        self.numeric_columns = [
            j for j in self.filled_columns if 2 * sum(is_quantity(row[j]) for row in sample) > len(sample)
        ]
        self.value_counts = {
            j: Counter(row[j] for row in self.data_rows) for j in set(self.filled_columns) - set(self.numeric_columns)
        }
        self.width = Counter(map(_get_trimmed_length, sample)).most_common(1)[0][0]

    @property
    def starts_with_row_names(self) -> bool:
        return len({row[0] for row in self.sample}) == len(self.sample)

    def compute_numeric_fraction(self, row: Row) -> float:
        return sum(is_quantity(row[j]) for j in self.numeric_columns) / max(len(self.numeric_columns), 1)

    def count_filled_cells(self, row: Row) -> int:
        return sum(bool(row[j]) for j in self.filled_columns)

    def is_complete(self, row: Row) -> bool:
        """Return whether `row` fills most of the usually filled columns, and is not a comment."""
        return self.count_filled_cells(row) >= 0.7 * len(self.filled_columns) and not keywords.COMMENT.match(row[0])

    def names_every_column(self, row: Row) -> bool:
        names = {row[j] for j in self.filled_columns} - {""}
        return len(names) == len(self.filled_columns) and self.is_complete(row)

    def has_recurring_categories(self, row: Row) -> bool:
        """Return whether the categorical values of `row` recur in other rows.

        Without numeric columns one match is not enough, because a column of "spam" and "ham" can be headed "spam".
        """
        repeated = [j for j, counts in self.value_counts.items() if row[j] and counts[row[j]] > 1]
        if self.numeric_columns:
            return bool(repeated) and any(
                is_quantity(row[j]) or _is_missing_or_malformed(row[j]) for j in self.numeric_columns
            )
        repeating_column_count = sum(2 * len(counts) <= len(self.data_rows) for counts in self.value_counts.values())
        return 2 * len(repeated) > repeating_column_count

    def is_typical_row(self, row: Row) -> bool:
        if self.numeric_columns:
            return self.compute_numeric_fraction(row) >= 0.7 and self.is_complete(row)
        return self.has_recurring_categories(row) and self.is_complete(row)

    def is_plausible_row(self, row: Row) -> bool:
        """Accept malformed data rows too, so that they are reported as skipped and not taken for a header."""
        numeric_fraction = self.compute_numeric_fraction(row)
        if self.has_recurring_categories(row) or (numeric_fraction == 1 and len(self.numeric_columns) > 1):
            return True
        malformed = [row[j] for j in self.numeric_columns if _is_missing_or_malformed(row[j])]
        is_all_malformed = len(malformed) == len(self.numeric_columns) and any(malformed) and not _is_units_row(row)
        return is_all_malformed or (self.is_complete(row) and numeric_fraction >= 0.5)

    def has_text_in_numeric_column(self, row: Row) -> bool:
        return not all(is_quantity(row[j]) or _is_missing_or_malformed(row[j]) for j in self.numeric_columns)

    def is_incomplete_data_row(self, row: Row) -> bool:
        """True if every cell is missing or typical of its column. A column of unique names has no typical value."""
        present = [j for j, cell in enumerate(row) if not is_missing_value(cell)]
        typical = [j for j in present if self._is_typical_cell(row[j], j)]
        names = [j for j in present if j in self.value_counts and max(self.value_counts[j].values()) == 1]
        return {*typical, *names} == set(present) and (bool(typical) or not present)

    def _is_typical_cell(self, cell: str, column: int) -> bool:
        return self.value_counts[column][cell] > 1 if column in self.value_counts else is_quantity(cell)

    def is_annotation(self, row: Row) -> bool:
        """True for a comment, units, a rule or a subheading. Any other row below the header is data."""
        if keywords.COMMENT.match(row[0]) or all(re.fullmatch(r"(:?-{3,}:?)?", cell) for cell in row):
            return True
        is_subheading = not self.is_complete(row) and self.compute_numeric_fraction(row) == 0
        return self.has_text_in_numeric_column(row) and (is_subheading or _is_units_row(row))


def find_layout(cells: CellGrid, header_line: int | None = None, schema: TrainingSchema | None = None) -> Layout:
    """`header_line` is 0 for a table with no header, and None to guess. `schema` is given for a test file."""
    rows = [list(row) for row in zip(*(column[:SAMPLE_ROWS].to_pylist() for column in cells.columns), strict=True)]
    profile = _RowProfile(rows, is_test_file=schema is not None)
    if header_line is None and schema and not profile.numeric_columns:
        header_line = _find_header_line(rows[:MAX_HEADER_ROW], cells, schema)

    def is_data_row(i: int) -> bool:
        has_all_cells = cells.cell_counts[i] == cells.modal_cell_count
        return profile.is_plausible_row(rows[i]) or (has_all_cells and profile.is_incomplete_data_row(rows[i]))

    typical_rows = (i for i, row in enumerate(rows) if profile.is_typical_row(row))
    first_data_row = next(typical_rows, rows.index(profile.sample[0]))
    leading_rows = [i for i in range(first_data_row) if any(rows[i])]
    while leading_rows and is_data_row(leading_rows[-1]):
        first_data_row = leading_rows.pop()

    has_text_header = bool(leading_rows) and profile.names_every_column(rows[leading_rows[-1]])
    if header_line is None and _is_numeric_header(rows[first_data_row], profile, has_text_header):
        names = _extract_names(first_data_row, rows[first_data_row], profile, cells)
        return Layout(first_data_row + 1, names, leading_rows, first_data_row, has_numeric_header=True)
    if header_line is None:
        header = _guess_header_row(leading_rows, rows, profile, cells)
    else:
        header = _find_row_by_line(header_line, cells)
    if header is None:
        if header_line == 0:  # with no header, a header-like row is data
            full_width_rows = (i for i in leading_rows if cells.cell_counts[i] == cells.modal_cell_count)
            incomplete_rows = [i for i in full_width_rows if not profile.is_annotation(rows[i])]
            complete_rows = [i for i in leading_rows if profile.is_complete(rows[i])]
            first_data_row = min([first_data_row, *incomplete_rows, *complete_rows])
        width = profile.width
        if cells.is_space_separated and profile.value_counts:
            width = min(map(_get_trimmed_length, profile.sample))
        return Layout(first_data_row, [""] * width, [i for i in leading_rows if i < first_data_row])

    data_rows = (i for i in leading_rows if i > header and not profile.is_annotation(rows[i]))
    first_data_row = max(header + 1, next(data_rows, first_data_row))
    titles = [i for i in range(first_data_row) if any(rows[i]) and i != header]
    return Layout(first_data_row, _extract_names(header, rows[header], profile, cells), titles, header)


def _find_header_line(rows: list[Row], cells: CellGrid, schema: TrainingSchema) -> int | None:
    """Return the line that names training columns, 0 if the rows start with training values, or else None."""
    if (header := schema.find_header_row(rows)) is not None:
        return int(cells.line_numbers[header])
    return 0 if schema.is_data_row(next(filter(any, rows), [])) else None


def _guess_header_row(leading_rows: list[int], rows: list[Row], profile: _RowProfile, cells: CellGrid) -> int | None:
    """Return the index of the row that names the most columns. Prefer the first non-comment, then the last comment."""

    def rank_candidate(i: int) -> tuple[bool, int, bool, int]:
        name_count = len({rows[i][j] for j in profile.filled_columns} - {""})
        is_comment = bool(keywords.COMMENT.match(rows[i][0]))
        return not _is_units_row(rows[i]), name_count, not is_comment, i if is_comment else -i

    candidates = (i for i in leading_rows if _can_be_header(rows[i], profile, cells.is_space_separated))
    return max(candidates, key=rank_candidate, default=None)


def _find_row_by_line(line: int, cells: CellGrid) -> int | None:
    """Return the index of the row that starts on `line`, or None if `line` is 0."""
    lines = cells.line_numbers[:SAMPLE_ROWS].tolist()
    if line != 0 and line not in lines:
        raise InputError("No row starts on line {line}. Choose another line for the header.", line=line)
    return lines.index(line) if line else None


def _is_missing_or_malformed(cell: str) -> bool:
    return is_missing_value(cell) or bool(keywords.MALFORMED_NUMBER.fullmatch(cell))


def _get_trimmed_length(row: Row) -> int:
    """Return the cell count of `row` without its trailing empty cells."""
    return max((j + 1 for j, cell in enumerate(row) if cell), default=0)


def _extract_names(row_index: int, row: Row, profile: _RowProfile, cells: CellGrid) -> list[str]:
    names = row[: max(profile.width, _get_trimmed_length(row))]
    cell_count = int(cells.cell_counts[row_index])
    missing_count = profile.width - cell_count
    has_extra_names = missing_count < 0
    if cells.is_space_separated and names[0] in ("#", "%") and has_extra_names:  # numpy.savetxt's header
        names = names[1:]
    elif cells.is_space_separated and missing_count > 0 and cell_count - 1 > max(profile.numeric_columns, default=0):
        names = names[:-missing_count]  # the last column's values contain spaces
    elif missing_count == 1 and profile.starts_with_row_names and _get_trimmed_length(row) >= len(names) - 1:
        names = ["", *names[:-1]]  # R writes no heading for its row names
    elif missing_count > 0:
        raise InputError(
            "The header on line {line} has {count} cells, but rows have {width}. "
            "Name every column. If the numbers have decimal commas, separate the cells with semicolons.",
            line=cells.line_numbers[row_index],
            count=cell_count,
            width=profile.width,
        )
    names[0] = re.sub(r"^# (?!of )", "", names[0])
    return list(map(normalize_heading, names))


def normalize_heading(cell: str) -> str:
    return " ".join(unquote_cell(cell).split())[:MAX_NAME_LENGTH]


def _can_be_header(row: Row, profile: _RowProfile, is_space_separated: bool) -> bool:
    if is_space_separated and _get_trimmed_length(row) > profile.width + (row[0] in ("#", "%")):
        return False  # a title, or headings that contain spaces: the cells do not align with the columns
    column_count = len(profile.filled_columns)
    has_enough_names = profile.count_filled_cells(row) >= max(min(2, column_count), column_count // 2 + 1)
    is_metadata = any(map(is_number, row[1:2])) and not profile.is_complete(row)  # such as "Rows,24"
    return has_enough_names and not (is_metadata or row[0] == "sep=" or row[0].endswith(":"))


def _is_numeric_header(row: Row, profile: _RowProfile, has_text_header: bool) -> bool:
    """Detect a header that contains numbers, such as pandas' default 0, 1, 2 or consecutive years.

    If `has_text_header`, the row above names every column, so a cell such as "label" in `row` is a value.
    """
    numbers = [row[j] for j in profile.filled_columns if is_number(row[j])]
    other_rows = [other for other in profile.data_rows if other is not row]
    unique_columns = [j for j in profile.filled_columns if row[j] and all(other[j] != row[j] for other in other_rows)]
    headings = (keywords.normalize_keyword(row[j]) for j in unique_columns)
    if not has_text_header and len(other_rows) > 2 and not keywords.ALL_CLASS_HEADINGS.isdisjoint(headings):
        return True
    start = int(numbers[0]) if numbers and re.fullmatch(r"0|(19|20)\d\d", numbers[0]) else None
    if start is None or numbers != [str(start + step) for step in range(len(numbers))]:
        return False
    text_columns = [j for j in profile.filled_columns if row[j] and not is_number(row[j])]
    if not text_columns:
        has_index_column = not row[0] and profile.starts_with_row_names
        return len(numbers) > 2 or (len(numbers) == 2 and has_index_column)
    has_text_headings = all(j in unique_columns and len({other[j] for other in other_rows}) > 1 for j in text_columns)
    return len(numbers) > 1 and has_text_headings


def _is_units_row(row: Row) -> bool:
    cells = [cell for cell in row if cell]
    return 2 * sum(bool(keywords.UNIT.fullmatch(cell)) for cell in cells) > len(cells)
