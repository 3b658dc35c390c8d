"""Format the marks as a CSV that a spreadsheet opens intact."""

import csv
import io
from typing import NamedTuple

from genmodel.cli.marking.results import RESULT_COLUMNS, Result
from genmodel.cli.marking.submissions.links import MAX_CELL_LENGTH, find_links
from genmodel.data.spreadsheet import escape_formula
from genmodel.templates import render_html

INPUT_SUFFIX = " (input)"


class LongCell(NamedTuple):
    row_number: int  # as a spreadsheet shows it
    heading: str
    text: str


def create_table(input_headings: list[str], results: list[Result]) -> list[list[str]]:
    """Return the header and the rows: the input's columns, then RESULT_COLUMNS."""
    if not input_headings:
        input_headings = [""] * len(results[0].row.cells)
    headings = []
    for number, input_heading in enumerate(input_headings, start=1):
        heading = input_heading or f"column {number}"
        while heading in RESULT_COLUMNS or (heading != input_heading and heading in input_headings):
            heading += INPUT_SUFFIX
        headings.append(heading)
    rows = ([*result.row.cells, *(result.values.get(name, "") for name in RESULT_COLUMNS)] for result in results)
    return [[*headings, *RESULT_COLUMNS], *rows]


def replace_long_cells(table: list[list[str]], location: str) -> list[LongCell]:
    """Replace each cell that a spreadsheet would cut with a reference to `location`, and return the originals."""
    long_cells = []
    for row_number, row in enumerate(table, start=1):
        for index, text in enumerate(row):
            if _count_utf16_units(text) >= MAX_CELL_LENGTH:
                row[index] = f"Too long for a spreadsheet cell. See {location}."
                long_cells.append(LongCell(row_number, table[0][index], text))
    return long_cells


def format_csv(table: list[list[str]]) -> bytes:
    output = io.StringIO()
    csv.writer(output, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(map(_escape_cell, row) for row in table)
    return output.getvalue().encode("utf-8-sig", errors="replace")


def render_long_cells(long_cells: list[LongCell]) -> bytes:
    """Return an HTML page with each cell's links and its whole text."""
    parts = [t'<!doctype html><html lang="en"><meta charset="utf-8"><title>Long cells</title>']
    for cell in long_cells:
        parts.append(t"\n<h2>Row {cell.row_number}: {cell.heading}</h2>")
        parts += [t'<p><a href="{link.url}">Open the board</a></p>' for link in find_links([cell.text])]
        parts.append(t'<textarea readonly cols="80" aria-label="The whole cell">{cell.text}</textarea>')
    return render_html(parts).encode(errors="replace")


def _count_utf16_units(text: str) -> int:
    """Spreadsheets measure a cell in these."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


def _escape_cell(text: str) -> str:
    """Neither Moodle's "-" for no value, nor a cell that is already escaped, is a formula."""
    return text if text == "-" or text.startswith("'") else escape_formula(text)
