"""The /tables route. Each job has its own thread and its own WebSocket, which carries the request, any uploaded files,
the progress and the results. Closing the socket cancels the job."""

import asyncio
import logging
import queue
import threading
from collections.abc import Awaitable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import copy_context
from pathlib import Path

from msgspec import Struct

from genmodel.data.limits import MAX_DOCUMENT_BYTES, MAX_FILE_BYTES, create_file_size_error
from genmodel.data.selection import File
from genmodel.engine.frame import ERROR_MESSAGES
from genmodel.engine.protocol import ErrorResponse
from genmodel.errors import InputError, JobAbandonedError
from genmodel.i18n import tr
from genmodel.server.connection import DISCONNECT_ERRORS, Connection, race_tasks
from genmodel.tables.job import FileRequest, Job, JobComplete, Progress
from genmodel.tables.semaphore import MemorySemaphore
from genmodel.tables.service import handle_request

HEARTBEAT_SECONDS = 2
SOCKET_TIMEOUT_SECONDS = 60
MAX_JOBS = 400
DOWNLOAD_CHUNK_BYTES = 2**18
MAX_QUEUED_CHUNKS = MAX_FILE_BYTES // 1024
_job_slots = threading.BoundedSemaphore(MAX_JOBS)
_log = logging.getLogger(__name__)


class SocketJob:
    """A blocking `Job` for the worker thread. Messages are text frames, because binary frames carry files."""

    def __init__(self, connection: Connection, tables_directory: Path | None) -> None:
        self.tables_directory = tables_directory
        self._connection, self._loop = connection, asyncio.get_running_loop()
        self._chunks: queue.Queue[bytes | None] = queue.Queue()  # None marks the end of the connection
        self._expected_bytes = 0

    def send_message(self, message: Struct) -> None:
        self._wait_until_sent(self._connection.send_message(message, as_text=True))

    def send_download(self, chunks: Iterable[bytes]) -> None:
        for chunk in chunks:
            for start in range(0, len(chunk), DOWNLOAD_CHUNK_BYTES):
                self._wait_until_sent(self._connection.send_bytes(chunk[start : start + DOWNLOAD_CHUNK_BYTES]))

    def fetch_upload(self, file: File) -> bytes:
        if file.size > MAX_FILE_BYTES:
            raise create_file_size_error()
        if file.size == 0:
            return b""
        self._expected_bytes = file.size
        self.send_message(FileRequest(file.id))
        chunks, remaining_bytes = [], file.size
        while remaining_bytes:
            chunks.append(self._wait_for_chunk(file))
            remaining_bytes -= len(chunks[-1])
        return b"".join(chunks)

    @contextmanager
    def reserve_memory(self, semaphore: MemorySemaphore, byte_count: int) -> Iterator[None]:
        def report_position(position: int) -> None:
            text = tr("The server is busy with other tables. You are number {place} in the queue.", place=position)
            self.send_message(Progress(text))

        with semaphore.acquire(byte_count, report_position):
            yield

    async def receive_chunks(self) -> None:
        """Queue uploaded chunks until the client disconnects or sends data that was not requested."""
        try:
            while isinstance(chunk := await self._connection.receive_data(), bytes):
                self._expected_bytes -= len(chunk)
                if self._expected_bytes < 0 or self._chunks.qsize() > MAX_QUEUED_CHUNKS:
                    return
                self._chunks.put(chunk)
        finally:
            self._chunks.put(None)

    def _wait_for_chunk(self, file: File) -> bytes:
        try:
            chunk = self._chunks.get(timeout=SOCKET_TIMEOUT_SECONDS)
        except queue.Empty as error:
            raise JobAbandonedError from error
        if chunk is None:
            raise JobAbandonedError
        if not chunk:
            raise InputError("This browser no longer holds {name}. Upload it again.", name=file.name)
        return chunk

    def _wait_until_sent(self, send_call: Awaitable[None]) -> None:
        try:
            asyncio.run_coroutine_threadsafe(asyncio.wait_for(send_call, SOCKET_TIMEOUT_SECONDS), self._loop).result()
        except (*DISCONNECT_ERRORS, TimeoutError) as error:
            raise JobAbandonedError from error


async def handle_table_job(tables_directory: Path | None, connection: Connection) -> None:
    try:
        request = await asyncio.wait_for(connection.receive_data(), SOCKET_TIMEOUT_SECONDS)
    except TimeoutError:
        return
    is_valid = isinstance(request, str) and 0 < len(request) <= MAX_DOCUMENT_BYTES
    if is_valid and _job_slots.acquire(blocking=False):
        job = SocketJob(connection, tables_directory)
        threading.Thread(target=copy_context().run, args=(_run_job, job, request), daemon=True).start()
        await race_tasks(job.receive_chunks(), connection.send_heartbeats(HEARTBEAT_SECONDS, as_text=True))


def _run_job(job: Job, request: str) -> None:
    final_message: Struct = JobComplete()
    try:
        handle_request(job, request)
    except InputError as error:
        final_message = ErrorResponse(str(error))
    except JobAbandonedError:
        pass
    except Exception:
        _log.exception("A table job failed.")
        final_message = ErrorResponse(tr(ERROR_MESSAGES["fault"]))
    finally:
        _job_slots.release()
    with suppress(JobAbandonedError):
        job.send_message(final_message)
