"""The /live route, which connects one board to its engine session."""

import asyncio
import time
from collections import deque
from contextlib import suppress

from starlette.concurrency import run_in_threadpool

from genmodel.engine.session import BoardSession
from genmodel.errors import ProtocolError
from genmodel.scenes.catalogue import create_session
from genmodel.server.connection import DISCONNECT_ERRORS, Connection

MAX_MESSAGES_PER_SECOND = 200
BUSY_QUEUE_LENGTH = 8  # with this many boards waiting for a frame, the server reduces the detail of frames
BATCH_SECONDS = 0.003


async def handle_board(connection: Connection) -> None:
    session, has_request = create_session(connection.language), asyncio.Event()
    send_task = asyncio.create_task(_send_responses(connection, session, has_request))
    try:
        await _receive_requests(connection, session, has_request)
    finally:
        send_task.cancel()


async def _receive_requests(connection: Connection, session: BoardSession, has_request: asyncio.Event) -> None:
    current_second, message_count = 0, 0
    while True:
        data = await connection.receive_data()
        now = int(time.monotonic())
        message_count = message_count + 1 if now == current_second else 1
        current_second = now
        if message_count > MAX_MESSAGES_PER_SECOND:
            raise ProtocolError(f"Received more than {MAX_MESSAGES_PER_SECOND} messages in one second.")
        if isinstance(data, str):
            raise ProtocolError("Expected a binary frame, got text.")
        session.receive_message(data)
        has_request.set()


async def _send_responses(connection: Connection, session: BoardSession, has_request: asyncio.Event) -> None:
    """Only the newest state is rendered, so a busy server sends fewer frames and builds no backlog."""
    with suppress(*DISCONNECT_ERRORS):
        while await has_request.wait():
            has_request.clear()
            while session.has_pending_response:
                await connection.send_bytes(await _scheduler.compute_response(session))


class _ResponseScheduler:
    """Computes responses for `BATCH_SECONDS` per iteration of the event loop, so that other routes stay responsive.

    Computing a batch and then sending it keeps each phase's code in the CPU cache.
    """

    def __init__(self) -> None:
        self._queue: deque[tuple[BoardSession, asyncio.Future[bytes | None]]] = deque()
        self._next_batch: asyncio.Handle | None = None

    async def compute_response(self, session: BoardSession) -> bytes:
        response: asyncio.Future[bytes | None] = asyncio.get_running_loop().create_future()
        self._queue.append((session, response))
        self._schedule_batch()
        # None means that the work is too slow for the event loop.
        return await response or await run_in_threadpool(session.pop_task())

    def _schedule_batch(self) -> None:
        if self._queue and not self._next_batch:
            self._next_batch = asyncio.get_running_loop().call_soon(self._run_batch)

    def _run_batch(self) -> None:
        self._next_batch = None
        self._schedule_batch()
        deadline = time.monotonic() + BATCH_SECONDS
        while self._queue and time.monotonic() < deadline:
            session, response = self._queue.popleft()
            if response.cancelled():
                continue
            is_busy = len(self._queue) >= BUSY_QUEUE_LENGTH
            response.set_result(None if session.is_next_task_slow else session.pop_task(is_busy)())


_scheduler = _ResponseScheduler()
