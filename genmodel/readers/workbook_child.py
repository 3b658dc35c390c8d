"""The child process of `workbook.py`. It reads a workbook from stdin, and writes one sheet to stdout as CSV."""

import csv
import io
import json
import re
import sys
import zipfile
from collections.abc import Iterator
from functools import partial
from itertools import islice
lazy from xml.parsers import expat

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

SAMPLE_ROWS = 200
NUMBER_AS_TEXT = re.compile(r"[-+]?[\d.,]+")
ODS_CONTENT = "content.xml"
ODS_MERGE = re.compile(rb"number-rows-spanned=.(?!1\D)")
XLSX_MERGE = re.compile(rb"mergeCell ")
CHUNK_BYTES, CHUNK_OVERLAP_BYTES = 2**20, 32

type VerticalMerges = dict[tuple[int, int], int]  # (top row, column) to bottom row


def main(sheet: str | None, failed_sheets: list[str], memory_limit: int, pad_decimals: bool) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (memory_limit, memory_limit))
    data = sys.stdin.buffer.read()
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    visible = (metadata for metadata in workbook.sheets_metadata if metadata.visible == SheetVisibleEnum.Visible)
    names = [metadata.name for metadata in visible if metadata.typ == SheetTypeEnum.WorkSheet]
    _report_sheet_names(names)

    def open_sheet(name: str, load_merged_cells: bool = False) -> CalamineSheet:
        _report_sheet_names([name])
        return workbook.get_sheet_by_name(name, load_merged_cells=load_merged_cells)

    if sheet is None and len(names) == 1:
        sheet = names[0]
    elif sheet is None:
        scores = {name: _score_sheet(open_sheet(name)) for name in names if name not in failed_sheets}
        sheet = _choose_data_sheet(scores)
    archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
    if archive and ODS_CONTENT in archive.namelist():
        cells, merges = open_sheet(sheet), _read_ods_merges(archive, sheet)
    elif archive and not _may_have_merges(archive):  # loading them parses the sheet a second time
        cells, merges = open_sheet(sheet), {}
    else:
        cells = open_sheet(sheet, load_merged_cells=True)
        merges = {top_left: bottom for top_left, (bottom, _) in cells.merged_cell_ranges}
    format_cell = partial(_format_cell, pad_decimals)
    with io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(map(format_cell, row) for row in _iter_rows(cells, merges))


def _report_sheet_names(names: list[str]) -> None:
    print(json.dumps(names), file=sys.stderr, flush=True)


def _score_sheet(sheet: CalamineSheet) -> float:
    """Estimate how much data `sheet` has. Numbers outweigh text, so that a long codebook scores below the data."""
    sample = list(islice(sheet.iter_rows(), SAMPLE_ROWS)) if sheet.height else []
    cells = [str(cell) for row in sample for cell in row if cell != ""]
    number_count = sum(bool(NUMBER_AS_TEXT.fullmatch(cell)) for cell in cells)
    return (number_count + len(cells) / 50) * sheet.height / max(len(sample), 1)


def _choose_data_sheet(scores: dict[str, float]) -> str:
    """Return the first sheet that scores at least half of the maximum."""
    return next(name for name, score in scores.items() if 2 * score >= max(scores.values()))


def _search_member(archive: zipfile.ZipFile, name: str, pattern: re.Pattern[bytes]) -> bool:
    with archive.open(name) as stream:
        window = b""
        while chunk := stream.read(CHUNK_BYTES):
            if pattern.search(window := window[-CHUNK_OVERLAP_BYTES:] + chunk):
                return True
    return False


def _may_have_merges(archive: zipfile.ZipFile) -> bool:
    names = archive.namelist()
    return "xl/workbook.bin" in names or any(_search_member(archive, name, XLSX_MERGE) for name in names)


def _read_ods_merges(archive: zipfile.ZipFile, sheet: str) -> VerticalMerges:
    """Parse the merged cells of `sheet`, which calamine does not expose for OpenDocument."""
    merges: VerticalMerges = {}
    is_selected, row, next_row, column = False, 0, 0, 0

    def handle_element(tag: str, attributes: dict[str, str]) -> None:
        nonlocal is_selected, row, next_row, column
        if tag == "table:table":
            is_selected, next_row = attributes.get("table:name") == sheet, 0
        elif tag == "table:table-row":
            row, column = next_row, 0
            next_row += int(attributes.get("table:number-rows-repeated", 1))
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            if is_selected and (span := int(attributes.get("table:number-rows-spanned", 1))) > 1:
                merges[row, column] = row + span - 1
            column += int(attributes.get("table:number-columns-repeated", 1))

    if _search_member(archive, ODS_CONTENT, ODS_MERGE):
        parser = expat.ParserCreate()
        parser.StartElementHandler = handle_element
        with archive.open(ODS_CONTENT) as stream:
            parser.ParseFile(stream)
    return merges


def _iter_rows(sheet: CalamineSheet, merges: VerticalMerges) -> Iterator[list[object]]:
    """Yield the rows of `sheet`, repeating a vertically merged cell's value in each row that it spans."""
    if sheet.start is None:
        return
    merged = {(top, left - sheet.start[1]): bottom for (top, left), bottom in merges.items()}
    columns = {column for _, column in merged if 0 <= column < sheet.width}
    active_merges: dict[int, tuple[object, int]] = {}  # column to (value, bottom row)
    for row_index, cells in enumerate(sheet.iter_rows()):
        row: list[object] = list(cells)
        for column in columns:
            if (row_index, column) in merged:
                active_merges[column] = row[column], merged[row_index, column]
            elif column in active_merges and row_index <= active_merges[column][1]:
                row[column] = active_merges[column][0]
        yield row


def _format_cell(pad_decimals: bool, cell: object) -> object:
    if not isinstance(cell, float):
        return cell
    text = repr(cell).removesuffix(".0")
    if pad_decimals and text[-4:-3] == "." and "e" not in text:
        return text + "0"  # 1.234 could be read as thousands
    return text


if __name__ == "__main__":
    main(**json.loads(sys.argv[1]))
