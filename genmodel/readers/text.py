"""Detect a file's format from its contents, and decode it to text or to declared columns."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import chardet

from genmodel.data.limits import MAX_FILE_BYTES, create_file_size_error
from genmodel.data.notes import Note, create_note
from genmodel.data.selection import ReadOptions
from genmodel.errors import InputError
from genmodel.readers import records, workbook
from genmodel.readers.archive import extract_table_file
from genmodel.readers.table_body import TableBody
from genmodel.readers.unsupported import check_format_is_supported

# Python codec name to display name.
ENCODINGS = {
    "utf-8": "UTF-8",
    "ascii": "UTF-8",
    "utf-8-sig": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16",
    "gb18030": "GBK",
    "big5hkscs": "Big5",
    "cp1252": "Windows-1252",
    "cp1251": "Windows-1251",
    "cp932": "Shift JIS",
    "cp949": "EUC-KR",
}
ENCODING_VARIANTS = ("ascii", "utf-8-sig", "utf-16-le")  # duplicates in ENCODINGS, which the form does not offer

TEXT_MEMORY_FACTOR = 12  # measured peak memory per byte of a text file while it is parsed
COLUMN_COST_BYTES = 150_000  # a column needs little memory, but takes as long to parse as a job of this size
SAMPLE_BYTES = 2**16  # from which the column count is estimated


@dataclass(frozen=True)
class FileText:
    text: str
    encoding: str | None = None  # None for a workbook or Parquet
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    notes: tuple[Note, ...] = ()
    parquet: bytes | None = field(default=None, repr=False)

    @cached_property
    def body(self) -> TableBody | None:
        """The columns of Parquet or JSON, or None for any other format. Raises `InputError`."""
        if self.parquet is not None:
            return records.read_records(self.parquet, "Parquet")
        is_json = not self.sheets and records.JSON_START.match(self.text)
        return records.read_records(self.text.encode(), "JSON") if is_json else None


def decode_file(data: bytes, options: ReadOptions, pad_decimals: bool = True) -> FileText:
    """Decode `data`. With `pad_decimals`, a workbook's 1.234 becomes 1.2340, which cannot be read as thousands."""
    if len(data) > MAX_FILE_BYTES:
        raise create_file_size_error()
    data, archive_notes = extract_table_file(data)
    file = _decode_extracted_file(data, options, pad_decimals)
    return replace(file, notes=(*archive_notes, *file.notes))


def estimate_parse_bytes(data: bytes) -> int:
    """Return the peak memory needed to parse `data`. Raise `InputError` if it is corrupt or unpacks past a limit."""
    data, _ = extract_table_file(data)
    if data.startswith(workbook.SIGNATURES):
        return workbook.compute_memory_limit(data)
    if records.PARQUET_SIGNATURE.match(data):
        return records.estimate_memory(data, "Parquet")
    if records.JSON_START.match(data[:SAMPLE_BYTES].decode("utf-8-sig", "replace")):
        return records.estimate_memory(data, "JSON")
    delimiter_count = max(data.count(delimiter, 0, SAMPLE_BYTES) for delimiter in b",;\t ")
    column_count = delimiter_count // (1 + data.count(b"\n", 0, SAMPLE_BYTES))
    return TEXT_MEMORY_FACTOR * len(data) + COLUMN_COST_BYTES * column_count


def _decode_extracted_file(data: bytes, options: ReadOptions, pad_decimals: bool) -> FileText:
    check_format_is_supported(data)
    if records.PARQUET_SIGNATURE.match(data):
        return FileText("", parquet=data)
    if data.startswith(workbook.SIGNATURES):
        sheets, sheet, text = workbook.read_sheet(data, options.sheet, pad_decimals)
        notes = (create_note("sheet", sheet=sheet, count=len(sheets)),) if len(sheets) > 1 else ()
        return FileText(text, None, sheets, sheet, notes)

    encoding = options.encoding
    if encoding is None:
        detected = chardet.detect(data, max_bytes=MAX_FILE_BYTES, include_encodings=ENCODINGS, compat_names=False)
        encoding = detected["encoding"]
    if encoding is None:
        raise InputError("The file is neither text nor a workbook. Save the table as CSV (UTF-8) or as .xlsx.")
    try:
        text = data.decode(encoding, "replace")
    except (LookupError, UnicodeError) as error:
        raise InputError("There is no encoding called “{name}”.", name=encoding) from error
    is_uncertain = options.encoding is None and not ENCODINGS.get(encoding, "").startswith("UTF")
    notes = (create_note("encoding", encoding=ENCODINGS.get(encoding, encoding)),) if is_uncertain else ()
    return FileText(text.removeprefix("\ufeff"), encoding, notes=notes)
