"""Parse a file's bytes into a table of named columns."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from msgspec import structs

from genmodel.data.formatting import format_list
from genmodel.data.limits import MAX_FILE_BYTES
from genmodel.data.notes import Note, SkippedRow
from genmodel.data.selection import ReadOptions
from genmodel.errors import InputError
from genmodel.numerics.arrays import Floats, Indices
from genmodel.readers.arff import parse_arff
from genmodel.readers.cells import split_cells
from genmodel.readers.class_names import compute_match_key
from genmodel.readers.column import Column
from genmodel.readers.declarations import UNDECLARED, Declaration
from genmodel.readers.dialects import normalize_dialect
from genmodel.readers.libsvm import parse_libsvm
from genmodel.readers.missing_codes import create_missing_code_notes, guess_missing_codes, mask_missing_codes
from genmodel.readers.number_parsing import ParsedNumbers, infer_decimal_mark, parse_declared_numbers, parse_numbers
from genmodel.readers.points_file import PointsFile, parse_points_file
from genmodel.readers.table_body import TableBody, extract_table_body
from genmodel.readers.text import FileText, decode_file
from genmodel.readers.training_schema import TrainingSchema

DEFAULT_OPTIONS = ReadOptions()


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    line_numbers: Indices  # each row's 1-based line number in the file
    rejected_rows: tuple[SkippedRow, ...]  # lines that are not data rows, each with its reason
    notes: tuple[Note, ...]
    header_line: int  # 0 if there is none
    empty_row_lines: Indices  # data rows whose cells are all empty; they are not in `columns`
    declared_feature_count: int | None = None  # set for a points.csv, whose header declares each column's role
    missing_option: tuple[str, ...] | None = None  # `ReadOptions.missing`

    def find_column(self, name: str) -> Column | None:
        """Return the column that matches `name`, exactly or else by `compute_match_key`, or None."""
        matches = (column for column in self.columns if compute_match_key(column.name) == compute_match_key(name))
        return self._columns_by_name.get(name) or next(matches, None)

    def get_column(self, name: str) -> Column:
        """Return the column with this name or 1-based number. Raise `InputError` if there is none."""
        if column := self.find_column(name):
            return column
        if name.isdecimal() and 1 <= int(name) <= len(self.columns):
            return self.columns[int(name) - 1]
        raise InputError(
            "There is no column “{name}”. The columns are: {columns}.", name=name, columns=format_list(self.names)
        )

    def get_numbers(self, column: Column) -> Floats:
        """Return `column.numbers`. Raise `InputError` if it is not numeric, or its decimal mark is ambiguous."""
        if column.numbers is None:
            raise InputError("The column “{column}” does not hold numbers. Choose another column.", column=column.name)
        if (row := column.ambiguous_row) is not None:
            raise InputError(
                "On line {line}, the mark in “{cell}” could stand for decimals or thousands. "
                "Say which decimal mark the file uses.",
                line=self.line_numbers[row],
                cell=column.cells[row].as_py(),
            )
        return column.numbers

    @cached_property
    def _columns_by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def missing_codes(self) -> tuple[str, ...]:
        """The codes for a missing value: the user's, or else those that were guessed for any column."""
        if self.missing_option is not None:
            return self.missing_option
        return tuple(dict.fromkeys(code for column in self.columns for code in column.missing_codes))

    @property
    def byte_count(self) -> int:
        column_bytes = sum(column.cells.nbytes + 9 * len(self.line_numbers) for column in self.columns)
        return int(column_bytes + self.line_numbers.nbytes + self.empty_row_lines.nbytes)


def read_file_bytes(path: Path) -> bytes:
    """Read at most `MAX_FILE_BYTES + 1` bytes, which is enough to detect an oversized file."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError("{path} could not be read. {cause}.", path=path, cause=error.strerror) from error


def read_table(data: bytes, options: ReadOptions = DEFAULT_OPTIONS) -> Table:
    """Parse CSV, TSV, space-separated text, ARFF, LIBSVM or a workbook.

    Parameters
    ----------
    data : bytes
        The file's contents.
    options : ReadOptions, optional
        Overrides for the encoding, separator, header and so on. An option that is None is inferred.

    Returns
    -------
    Table

    Raises
    ------
    InputError
        If `data` is not a readable table. No input raises any other exception.
    """
    return parse_table(decode_file(data, options), options)


def parse_table(file: FileText, options: ReadOptions) -> Table:
    if file.body:
        return create_table(file.body, options, file.notes)
    if not file.text or file.text.isspace():
        raise InputError("The file is empty. Save it again with its rows.")
    if points_file := parse_points_file(file.text, options):
        return _create_points_table(points_file, file, options)
    schema = options if isinstance(options, TrainingSchema) else None
    if not file.sheets and (body := parse_arff(file.text) or parse_libsvm(file.text, schema)):
        return create_table(body, options, file.notes)
    text, notes = (file.text, ()) if file.sheets else normalize_dialect(file.text)
    separator = "," if file.sheets else options.separator
    if separator is None and schema and schema.is_single_column(text):
        separator = "\t"  # `text` has no tabs, so each line is one cell
    body = extract_table_body(split_cells(text, separator), options.header, schema)
    return create_table(body, options, (*file.notes, *notes))


def create_table(body: TableBody, options: ReadOptions, notes: tuple[Note, ...] = ()) -> Table:
    """Parse the cells of `body`. A test file's missing-value codes are not guessed: see `apply_training_codes`."""
    columns, is_test_file = _create_columns(body, options), isinstance(options, TrainingSchema)
    if options.missing is None and not is_test_file:
        columns = tuple(mask_missing_codes(column, guess_missing_codes(column.numbers)) for column in columns)
    note_id = "second-missing-code" if is_test_file else "missing-code"
    notes = (*notes, *body.notes, *create_missing_code_notes(columns, body.line_numbers, note_id))
    rejected_rows = tuple(body.rejected_rows)
    return Table(
        columns,
        body.line_numbers,
        rejected_rows,
        notes,
        body.header_line,
        body.empty_row_lines,
        missing_option=options.missing,
    )


def apply_training_codes(second: Table, first: Table) -> Table:
    """Mask the missing-value codes of `first` in the test file `second`, unless `second` was read with its own."""
    if second.missing_option is not None or second.declared_feature_count is not None:
        return second

    def get_codes(column: Column) -> tuple[str, ...]:
        if first.missing_option is not None:
            return first.missing_option
        training = first.find_column(column.name)
        if training is None or training.numbers is None:
            return ()
        return tuple(dict.fromkeys([*training.missing_codes, *guess_missing_codes(column.numbers, training.numbers)]))

    columns = tuple(mask_missing_codes(column, get_codes(column)) for column in second.columns)
    notes = create_missing_code_notes(columns, second.line_numbers, "second-missing-code")
    return replace(second, columns=columns, notes=(*second.notes, *notes))


def _create_points_table(points_file: PointsFile, file: FileText, options: ReadOptions) -> Table:
    body, feature_count = points_file.body, points_file.feature_count
    columns = list(_create_columns(body, structs.replace(options, decimal=".")))
    for j, categories in points_file.categories.items():
        numbers = columns[j].numbers if j == feature_count else None
        columns[j] = replace(columns[j], numbers=numbers, declared_categories=categories)
    return Table(
        tuple(columns), body.line_numbers, (), file.notes, body.header_line, body.empty_row_lines, feature_count
    )


def release_memory() -> None:
    """Return Arrow's unused memory to the operating system. Its pool would otherwise retain it."""
    pa.default_memory_pool().release_unused()


def _parse_column(cells: pa.Array, declaration: Declaration, missing_codes: tuple[str, ...]) -> ParsedNumbers | None:
    if missing_codes:  # a code that is text must not make the column categorical
        cells = pc.if_else(pc.is_in(cells, pa.array(missing_codes)), "", cells)
    if declaration.kind is None:
        return parse_numbers(cells)
    return parse_declared_numbers(cells) if declaration.kind == "numeric" else None


def _create_columns(body: TableBody, options: ReadOptions) -> tuple[Column, ...]:
    declarations = body.declarations or (UNDECLARED,) * len(body.columns)
    parsed_columns = [
        _parse_column(cells, declaration, options.missing or ())
        for cells, declaration in zip(body.columns, declarations, strict=True)
    ]
    table_mark = infer_decimal_mark([parsed for parsed in parsed_columns if parsed])
    columns: dict[str, Column] = {}
    sources = zip(body.headings, body.columns, parsed_columns, declarations, strict=True)
    for number, (heading, cells, parsed, declaration) in enumerate(sources, start=1):
        name = heading or f"Column {number}"
        while name in columns:
            name = f"{name} ({number})"
        numbers = ambiguous_row = mark = None
        if parsed:
            mark = options.decimal or infer_decimal_mark([parsed]) or table_mark
            numbers = parsed.resolve_values(mark or ".")
            ambiguous_row = parsed.find_first_ambiguous_row() if mark is None else None
        column = Column(
            name, bool(heading), cells, numbers, ambiguous_row, options.spellings, mark, declaration=declaration
        )
        columns[name] = mask_missing_codes(column, options.missing or ())
    return tuple(columns.values())
