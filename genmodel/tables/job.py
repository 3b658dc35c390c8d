"""The table service's interface to its client. `server/table_jobs.py` implements it."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from msgspec import Struct

from genmodel.data.selection import File
from genmodel.engine.protocol import ErrorResponse, Heartbeat
from genmodel.tables.semaphore import MemorySemaphore


class Progress(Struct, tag=True):
    text: str
    fraction: float | None = None  # of the work that is complete


class FileRequest(Struct, tag=True):
    """The browser responds with the file's bytes in chunks, or with one empty chunk if it lacks the file."""

    id: str


class JobComplete(Struct, tag=True):
    """Ends a job. Any binary frames before it are the chunks of a download."""


JobMessage = Progress | FileRequest | Heartbeat | JobComplete | ErrorResponse


class Job(Protocol):
    """Each method blocks, and raises `JobAbandonedError` if the client has disconnected."""

    tables_directory: Path | None  # holds the teacher's tables

    def send_message(self, message: Struct) -> None: ...

    def send_download(self, chunks: Iterable[bytes]) -> None: ...

    def fetch_upload(self, file: File) -> bytes: ...

    def reserve_memory(self, semaphore: MemorySemaphore, byte_count: int) -> AbstractContextManager[None]: ...
