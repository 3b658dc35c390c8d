"""Extract the one table of a ZIP, gzip or tar archive in memory, without decompressing past `MAX_FILE_BYTES`."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import PurePosixPath
lazy import gzip
lazy import tarfile

from genmodel.data.formatting import format_list
from genmodel.data.limits import MAX_FILE_BYTES, MAX_FILE_MB
from genmodel.data.notes import Note, create_note
from genmodel.errors import InputError
from genmodel.readers import workbook
from genmodel.readers.unsupported import NPZ_FORMAT, create_conversion_error

ZIP_SIGNATURES, GZIP_SIGNATURE = (b"PK\x03\x04", b"PK\x05\x06"), b"\x1f\x8b"
ZIP_ENTRY_SIGNATURE = b"PK\x01\x02"
TAR_SIGNATURES, TAR_SIGNATURE_OFFSET = (b"ustar\x00", b"ustar  \x00"), 257
MAX_DEPTH = 2  # a .tar.gz, or a ZIP that holds a .csv.gz
MAX_ENTRIES = 20_000
SYSTEM_NAME_PREFIXES = (".", "__MACOSX", "~$", "Thumbs.db", "desktop.ini")
DOCUMENTATION_NAME = re.compile(r"(?i)read_?me|licen[cs]e|citation|changelog")
TABLE_SUFFIXES = {
    *(".csv", ".tsv", ".tab", ".dat", ".data", ".arff", ".xlsx", ".xls", ".ods"),
    *(".parquet", ".jsonl", ".ndjson", ".gz"),
}
AMBIGUOUS_SUFFIXES = {".txt", ".json"}  # a table only if no member has one of `TABLE_SUFFIXES`
WORKBOOK_MEMBER_PREFIXES = ("xl/", "[Content_Types].xml", "META-INF/manifest.xml")


def extract_table_file(data: bytes) -> tuple[bytes, tuple[Note, ...]]:
    """Return the table in the archive `data`, with notes on its other files. Any other `data` is returned as is."""
    notes: list[Note] = []
    for _ in range(MAX_DEPTH + 1):
        try:
            extracted = _extract_layer(data, notes)
        except InputError:
            raise
        except (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
            raise _create_unreadable_error() from error
        if extracted is None:
            return data, tuple(notes)
        if len(extracted) > MAX_FILE_BYTES:
            raise _create_size_error()
        data = extracted
    raise InputError("The archive holds other archives. Unpack it, and use the table in it.")


def _extract_layer(data: bytes, notes: list[Note]) -> bytes | None:
    """Return at most `MAX_FILE_BYTES + 1` bytes, or None if `data` is not an archive. Appends to `notes`."""
    if data.startswith(GZIP_SIGNATURE):
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            return stream.read(MAX_FILE_BYTES + 1)
    if data.startswith(TAR_SIGNATURES, TAR_SIGNATURE_OFFSET):
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
            name = _choose_member((member.name for member in archive if member.isfile()), notes)
            member_stream = archive.extractfile(name)
            return member_stream.read(MAX_FILE_BYTES + 1) if member_stream else b""
    return _extract_zip_member(data, notes) if data.startswith(ZIP_SIGNATURES) else None


def _extract_zip_member(data: bytes, notes: list[Note]) -> bytes | None:
    if data.count(ZIP_ENTRY_SIGNATURE) > MAX_ENTRIES:
        raise InputError(
            "The archive holds more than {limit} files. Unpack it, and use the table in it.", limit=f"{MAX_ENTRIES:,}"
        )
    if not zipfile.is_zipfile(io.BytesIO(data)) and any(p.encode() in data for p in WORKBOOK_MEMBER_PREFIXES):
        raise workbook.create_unreadable_error()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = [name for name in archive.namelist() if not name.endswith(("/", "\\"))]
        if any(name.startswith(WORKBOOK_MEMBER_PREFIXES) for name in names):
            return None
        if names and all(name.endswith(".npy") for name in names):
            raise create_conversion_error(*NPZ_FORMAT)
        member = archive.getinfo(_choose_member(names, notes))
        if member.file_size > MAX_FILE_BYTES:
            raise _create_size_error()
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _create_unreadable_error()  # `zipfile` does not bound the output of its other decompressors
        with archive.open(member) as stream:
            return stream.read(MAX_FILE_BYTES + 1)


def _choose_member(all_names: Iterable[str], notes: list[Note]) -> str:
    """Return the name of the only table, and append a note that lists the other files to `notes`."""
    paths = {name: PurePosixPath(name.replace("\\", "/")) for name in all_names}
    names = [name for name, path in paths.items() if not any(map(is_system_name, path.parts))]
    if not names:
        raise InputError("The file is empty. Save it again with its rows.")
    candidates = [name for name in names if not DOCUMENTATION_NAME.match(paths[name].name)]
    tables = (
        [name for name in candidates if paths[name].suffix.lower() in TABLE_SUFFIXES]
        or [name for name in candidates if paths[name].suffix.lower() in AMBIGUOUS_SUFFIXES]
        or (candidates if len(candidates) == 1 else [])
    )
    if not tables:
        raise InputError("The archive holds no table. Its files are: {names}.", names=format_list(names, 8))
    if len(tables) > 1:
        raise InputError(
            "The archive holds {count} tables: {names}. Unpack it, and use one of them.",
            count=len(tables),
            names=format_list(tables, 8),
        )
    if others := [name for name in names if name != tables[0]]:
        notes.append(create_note("archive", name=tables[0], others=format_list(others, 8)))
    return tables[0]


def is_system_name(name: str) -> bool:
    return name.startswith(SYSTEM_NAME_PREFIXES) and name != ".."


def _create_size_error() -> InputError:
    return InputError("The archive unpacks to more than {limit} MB. Keep fewer rows or columns.", limit=MAX_FILE_MB)


def _create_unreadable_error() -> InputError:
    return InputError(
        "The archive could not be read. It may be damaged or locked with a password. "
        "Unpack it, and use the table in it."
    )
