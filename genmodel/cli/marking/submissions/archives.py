"""Read a ZIP or a directory that has one file, or one subdirectory, for each student. Nothing is extracted to disk."""

import os
import zipfile
from collections.abc import Callable
from functools import partial
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from genmodel.cli.marking.submissions.authors import find_file_author
from genmodel.cli.marking.submissions.documents import (
    ZIP_ERRORS,
    create_unpacking_error,
    find_document_links,
    unpack_document,
)
from genmodel.cli.marking.submissions.model import FILE_HEADINGS, SubmissionRow, Submissions
from genmodel.cli.marking.submissions.tables import read_submission_table
from genmodel.data.limits import MAX_FILE_BYTES
from genmodel.data.selection import ReadOptions
from genmodel.errors import InputError
from genmodel.i18n import tr
from genmodel.readers.archive import is_system_name
from genmodel.readers.table import read_file_bytes

MAX_ENTRIES = 20_000
MAX_TOTAL_MB = 1000
WORKBOOK_MEMBERS = {"xl/workbook.xml", "xl/workbook.bin", "META-INF/manifest.xml"}
TABLE_SUFFIXES = {".csv", ".tsv", ".xlsx", ".xls", ".ods"}


class Entry(NamedTuple):
    path: PurePosixPath
    byte_count: int
    read: Callable[[], bytes]  # returns at most MAX_FILE_BYTES + 1


def is_archive(path: Path) -> bool:
    """Return whether `path` is a ZIP that is not a workbook. A damaged one is known by its suffix."""
    if not path.is_file():
        return False  # opening a pipe would consume it
    try:
        with zipfile.ZipFile(path) as archive:
            return WORKBOOK_MEMBERS.isdisjoint(archive.namelist())
    except ZIP_ERRORS:
        return path.suffix.lower() == ".zip"


def read_archive(path: Path, options: ReadOptions) -> Submissions:
    """Read the ZIP at `path`. `options.encoding` applies to the file names that it does not declare as UTF-8."""
    try:
        archive = zipfile.ZipFile(path, metadata_encoding=options.encoding)
    except (LookupError, UnicodeError) as error:
        raise InputError(
            "The file names could not be read as {encoding}.", encoding=options.encoding or "UTF-8"
        ) from error
    except ZIP_ERRORS as error:
        raise create_unpacking_error() from error
    with archive:
        _check_entry_count(len(archive.infolist()))
        entries = [
            Entry(PurePosixPath(name), member.file_size, partial(_read_member, archive, member))
            for member in archive.infolist()
            if not (name := member.filename.replace("\\", "/")).endswith("/")
        ]
        entries = [entry for entry in entries if not any(map(is_system_name, entry.path.parts))]
        if len(entries) == 1 and entries[0].path.suffix.lower() in TABLE_SUFFIXES:
            return read_submission_table(entries[0].read(), options)
        if entries and all(member.flag_bits & 1 for member in archive.infolist() if member.file_size):
            raise create_unpacking_error()  # every member is encrypted
        return _read_entries(entries)


def read_directory(root: Path) -> Submissions:
    """Read the files under `root`, without following symbolic links to directories."""
    entries, entry_count = [], 0
    for directory, subdirectory_names, file_names in os.walk(root, onerror=_raise_directory_error):
        subdirectory_names[:] = [name for name in subdirectory_names if not is_system_name(name)]
        entry_count += len(subdirectory_names) + len(file_names)
        _check_entry_count(entry_count)
        for name in file_names:
            path = Path(directory, name)
            if path.is_file() and not is_system_name(name):
                entries.append(
                    Entry(PurePosixPath(path.relative_to(root)), path.stat().st_size, partial(read_file_bytes, path))
                )
    return _read_entries(entries)


def _read_entries(entries: list[Entry]) -> Submissions:
    _check_total_size(sum(entry.byte_count for entry in entries))
    levels = zip(*(entry.path.parent.parts for entry in entries), strict=False)
    common_depth = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    rows, unpacked_size = [], 0
    for entry in sorted(entries, key=lambda entry: entry.path):
        try:
            parts, error = unpack_document(entry.path.name, entry.read()), ""
        except InputError as refusal:
            parts, error = [], str(refusal)
        unpacked_size += sum(map(len, parts))
        _check_total_size(unpacked_size)  # office documents are archives too
        links = find_document_links(parts)
        if not links and not error:
            error = tr("There is no genmodel link in this file.")
        author = find_file_author(PurePosixPath(*entry.path.parts[common_depth:]))
        rows.append(SubmissionRow([str(entry.path)], links, author, error))
    return Submissions(FILE_HEADINGS, rows)


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(member) as file:
            return file.read(MAX_FILE_BYTES + 1)
    except ZIP_ERRORS as error:
        raise create_unpacking_error() from error


def _raise_directory_error(error: OSError) -> None:
    raise InputError("{path} could not be read. {cause}.", path=error.filename, cause=error.strerror) from error


def _check_entry_count(entry_count: int) -> None:
    if entry_count > MAX_ENTRIES:
        raise InputError(
            "There are more than {limit} files and directories. Mark one assignment at a time.",
            limit=f"{MAX_ENTRIES:,}",
        )


def _check_total_size(byte_count: int) -> None:
    if byte_count > MAX_TOTAL_MB * 10**6:
        raise InputError(
            "The files hold more than {limit} MB once unpacked. Remove the largest, or mark them in parts.",
            limit=f"{MAX_TOTAL_MB:,}",
        )
