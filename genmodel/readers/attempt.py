"""Read a file, and keep the metadata that the user needs to override each inferred option, even on failure."""

import re
from dataclasses import dataclass

from genmodel.data.selection import ReadOptions
from genmodel.errors import InputError, WorkbookError
from genmodel.readers.archive import extract_table_file
from genmodel.readers.table import Table, parse_table
from genmodel.readers.text import ENCODING_VARIANTS, ENCODINGS, decode_file
from genmodel.readers.unsupported import check_format_is_supported

MAX_PREVIEW_LINES = 40
MAX_PREVIEW_LINE_LENGTH = 60
NON_ASCII_TEXT = re.compile(rb"[A-Za-z]{0,10}[\x80-\xff][^,;\t\r\n]{0,20}")


@dataclass(frozen=True)
class ReadAttempt:
    """The table or the error, with the detected options and a preview of the file."""

    result: Table | InputError
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None
    encoding_previews: tuple[tuple[str, str], ...] = ()  # (encoding, sample of non-ASCII text decoded with it)
    first_lines: tuple[str, ...] = ()

    @property
    def table(self) -> Table:
        if isinstance(self.result, InputError):
            raise self.result.with_traceback(None)
        return self.result


def try_read_table(data: bytes, options: ReadOptions) -> ReadAttempt:
    """Parse `data` as `read_table` does, but return any `InputError` in `result` instead of raising it."""
    try:
        file = decode_file(data, options)
    except WorkbookError as error:
        return ReadAttempt(error.copy_without_traceback(), error.sheets, error.sheet)
    except InputError as error:
        return ReadAttempt(error.copy_without_traceback(), encoding_previews=_preview_encodings(data))
    result: Table | InputError
    try:
        result = parse_table(file, options)
    except InputError as error:
        result = error.copy_without_traceback()
    if file.parquet is not None:
        return ReadAttempt(result)
    lines = re.split(r"\r\n|\r|\n", file.text[:500_000])[:MAX_PREVIEW_LINES]
    first_lines = tuple(line[:MAX_PREVIEW_LINE_LENGTH] for line in lines)
    encoding_previews = () if file.sheets else _preview_encodings(data)
    return ReadAttempt(result, file.sheets, file.sheet, file.encoding, encoding_previews, first_lines)


def _preview_encodings(data: bytes) -> tuple[tuple[str, str], ...]:
    """Decode the first non-ASCII strings of `data` with each encoding that the user can select."""
    try:
        data, _ = extract_table_file(data)
        check_format_is_supported(data)
    except InputError:
        return ()  # no encoding would make the file readable
    sample = b", ".join(list(dict.fromkeys(NON_ASCII_TEXT.findall(data[:200_000])))[:4])
    encodings = [encoding for encoding in ENCODINGS if encoding not in ENCODING_VARIANTS]
    return tuple((encoding, sample.decode(encoding, "replace")[:30]) for encoding in encodings)
