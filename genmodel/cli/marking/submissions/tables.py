"""Read an export that is a table or a list of links."""

from dataclasses import replace
from functools import partial

from genmodel.cli.marking.submissions.authors import find_row_authors
from genmodel.cli.marking.submissions.delimited import split_rows
from genmodel.cli.marking.submissions.headers import find_header_index
from genmodel.cli.marking.submissions.hyperlinks import read_hyperlinks
from genmodel.cli.marking.submissions.links import Link, find_links
from genmodel.cli.marking.submissions.model import SubmissionRow, Submissions
from genmodel.data.limits import MAX_COLUMNS
from genmodel.data.selection import ReadOptions
from genmodel.data.spreadsheet import unescape_formula
from genmodel.errors import InputError
from genmodel.readers.cells import create_too_many_columns_error
from genmodel.readers.text import FileText, decode_file

CLASS_CSV_HEADINGS = {"student", "step", "vote", "link", "handed_in_link"}


def read_submission_table(data: bytes, options: ReadOptions) -> Submissions:
    """Read `data`. Unless `options` names a sheet, every sheet is read, as there may be one for each section."""
    if not data:
        raise InputError("The file is empty. Save it again with its rows.")
    read_text = partial(decode_file, data, pad_decimals=False)
    first = read_text(options)
    files = [first]
    if options.sheet is None and len(first.sheets) > 1:
        files = [first if name == first.sheet else read_text(ReadOptions(sheet=name)) for name in first.sheets]
    table = _pad_rows(_merge_sheets([_read_sheet(data, file) for file in files]))
    if set(table.headings) >= CLASS_CSV_HEADINGS:
        return replace(table, rows=[_read_class_row(table.headings, row) for row in table.rows], is_class_csv=True)
    authors = find_row_authors(table.headings, [row.cells for row in table.rows])
    rows = [replace(row, author=author) for row, author in zip(table.rows, authors, strict=True)]
    return _separate_question_links(replace(table, rows=rows))


def _read_sheet(data: bytes, file: FileText) -> Submissions:
    if file.sheet is None:
        cell_rows, hyperlinks = split_rows(file.text), {}
    else:
        cell_rows, hyperlinks = split_rows(file.text, ","), read_hyperlinks(data, file.sheet)
    rows = [
        SubmissionRow(cells, find_links([*cells, *hyperlinks.get(index, [])])) for index, cells in enumerate(cell_rows)
    ]
    header_index = find_header_index(rows)
    if header_index is None:
        return Submissions([], _remove_blank_rows(rows))
    title_rows, header = _remove_blank_rows(rows[:header_index]), rows[header_index]
    return Submissions(
        header.cells,
        [row for row in _remove_blank_rows(rows[header_index + 1 :]) if row.cells != header.cells],
        instruction_links=[link for row in [*title_rows, header] for link in row.links],
        titles=[" ".join(row.cells).strip() for row in title_rows],
    )


def _remove_blank_rows(rows: list[SubmissionRow]) -> list[SubmissionRow]:
    return [row for row in rows if row.links or any(cell.strip() for cell in row.cells)]


def _merge_sheets(sheets: list[Submissions]) -> Submissions:
    """Concatenate the sheets that have students' links, and those with the same headings."""
    answered = [sheet for sheet in sheets if not all(link.is_activity for link in _list_links(sheet))]
    headings = (answered or [sheet for sheet in sheets if _list_links(sheet)] or sheets)[0].headings
    if any(sheet.headings != headings for sheet in answered):
        raise InputError("Several sheets have links, under different headings. Choose one at a time with --sheet.")
    merged = Submissions(headings, [])
    for sheet in sheets:
        merged.instruction_links.extend(sheet.instruction_links)
        if sheet.headings == headings and (headings or not answered or sheet in answered):
            merged.rows.extend(sheet.rows)
            merged.titles.extend(sheet.titles)
        else:
            merged.instruction_links.extend(_list_links(sheet))
    return merged


def _list_links(table: Submissions) -> list[Link]:
    return [link for row in table.rows for link in row.links]


def _pad_rows(table: Submissions) -> Submissions:
    """Give every row one width. Trailing delimiters do not make a column."""
    cell_rows = [table.headings, *(row.cells for row in table.rows)]
    width = max((index + 1 for cells in cell_rows for index, cell in enumerate(cells) if cell), default=0)
    if width > MAX_COLUMNS:
        raise create_too_many_columns_error()
    headings, *padded = (cells[:width] + [""] * (width - len(cells)) for cells in cell_rows)
    rows = [replace(row, cells=cells) for row, cells in zip(table.rows, padded, strict=True)]
    return replace(table, headings=headings if table.headings else [], rows=rows)


def _read_class_row(headings: list[str], row: SubmissionRow) -> SubmissionRow:
    """Select the hand-in, or else the last board."""
    record = dict(zip(headings, row.cells, strict=True))
    links = find_links([record["handed_in_link"].strip() or record["link"]])
    return SubmissionRow(row.cells, links[:1], author=unescape_formula(record["student"]))


def _separate_question_links(table: Submissions) -> Submissions:
    """A link in every row is part of the question, if it is an activity's or if most rows have another."""
    if len(table.rows) < 2:
        return table
    shared = set.intersection(*({link.fragment for link in row.links} for row in table.rows))
    answered_count = sum(len(row.links) > len(shared) for row in table.rows)
    question_links = {
        link.fragment: link
        for link in table.rows[0].links
        if link.fragment in shared and (2 * answered_count > len(table.rows) or (link.is_activity and answered_count))
    }
    rows = [
        replace(row, links=[link for link in row.links if link.fragment not in question_links]) for row in table.rows
    ]
    return replace(table, rows=rows, instruction_links=[*table.instruction_links, *question_links.values()])
