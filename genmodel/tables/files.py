"""Read a file as a table, from the cache, the server's disk or the user's browser."""

import dataclasses
from pathlib import Path

from msgspec.structs import replace

from genmodel.data.builtin import BUILTIN_TABLES
from genmodel.data.selection import File
from genmodel.errors import InputError
from genmodel.i18n import tr
from genmodel.readers.attempt import ReadAttempt, try_read_table
from genmodel.readers.label_file import attach_labels
from genmodel.readers.table import Table, read_file_bytes, release_memory
from genmodel.readers.text import estimate_parse_bytes
from genmodel.tables.cache import CacheKey, get_or_compute
from genmodel.tables.job import Job, Progress
from genmodel.tables.semaphore import COMPUTE_MEMORY
from genmodel.tables.teacher_tables import list_teacher_files

TABLE_MEMORY_FACTOR = 5  # the measured peak memory per byte of a text file, while its table is in use


def list_server_files(tables_directory: Path | None) -> list[File]:
    """Return the teacher's files, followed by the built-in ones."""
    teacher_files = [File("teacher", name, name) for name in list_teacher_files(tables_directory)]
    return teacher_files + [File("builtin", builtin.id, tr(builtin.title)) for builtin in BUILTIN_TABLES.values()]


def resolve_metadata(file: File, tables_directory: Path | None) -> File:
    """Return `file` with its actual name and size if it is on the server, and otherwise unchanged."""
    if file.origin == "upload" or not (server_file := _find_server_file(file, tables_directory)):
        return file
    path = _get_path(file, tables_directory)
    return replace(file, name=server_file.name, size=path.stat().st_size if path.exists() else 0)


def get_file_key(file: File) -> str:
    """Return a key that is unique across origins."""
    return f"{file.origin}:{file.id}"


def load_table(job: Job, file: File) -> ReadAttempt:
    def parse_file() -> ReadAttempt:
        data = get_file_bytes(job, file)
        with job.reserve_memory(COMPUTE_MEMORY, estimate_parse_bytes(data)):
            job.send_message(Progress(tr("Reading {name}…", name=file.name)))
            try:
                return try_read_table(data, file.options)
            finally:
                release_memory()

    try:
        return get_or_compute(CacheKey((get_file_key(file),), file.options), parse_file, _count_table_bytes)
    except InputError as error:
        return ReadAttempt(error)


def load_labelled_table(job: Job, file: File, label_file: File) -> ReadAttempt:
    """Return the table of `file` with the classes of `label_file` as its last column, or the error of either."""

    def join_files() -> ReadAttempt:
        features, data = load_table(job, file), get_file_bytes(job, label_file)
        with job.reserve_memory(COMPUTE_MEMORY, estimate_parse_bytes(data)):
            return dataclasses.replace(features, result=attach_labels(features.table, data, label_file.options))

    key = CacheKey((get_file_key(file), get_file_key(label_file)), (file.options, label_file.options))
    try:
        return get_or_compute(key, join_files, _count_table_bytes)
    except InputError as error:
        return dataclasses.replace(load_table(job, file), result=error.copy_without_traceback())


def get_file_bytes(job: Job, file: File) -> bytes:
    return get_or_compute(CacheKey((get_file_key(file),), "bytes"), lambda: _load_bytes(job, file), len)


def _load_bytes(job: Job, file: File) -> bytes:
    if file.origin == "upload":
        return job.fetch_upload(file)
    if not _find_server_file(file, job.tables_directory):
        raise InputError("This server does not have the table {name}. Choose another one.", name=file.name)
    return read_file_bytes(_get_path(file, job.tables_directory))


def _find_server_file(file: File, tables_directory: Path | None) -> File | None:
    return next(
        (other for other in list_server_files(tables_directory) if get_file_key(other) == get_file_key(file)), None
    )


def _get_path(file: File, tables_directory: Path | None) -> Path:
    return BUILTIN_TABLES[file.id].path if file.origin == "builtin" else list_teacher_files(tables_directory)[file.id]


def _count_table_bytes(parsed: ReadAttempt) -> int:
    return parsed.result.byte_count if isinstance(parsed.result, Table) else 0
