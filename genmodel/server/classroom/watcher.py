"""Polls the database for changes by any process, and publishes which students are connected to this one."""

import asyncio
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from genmodel.classroom.repository import Repository
from genmodel.errors import StorageFullError
from genmodel.server.classroom.workers import DatabaseWorker

POLL_SECONDS = 0.2
PRESENCE_REFRESH_SECONDS = 5
PRESENCE_LIFETIME_SECONDS = 12  # after which a killed process's students count as disconnected


class StudentWatcher:
    def __init__(self, worker: DatabaseWorker) -> None:
        self._worker = worker
        self._server_id = secrets.token_hex(8)
        self._subscribers: dict[asyncio.Event, int] = {}  # to each one's student id
        self._revisions: dict[asyncio.Event, tuple[int, ...] | None] = {}
        self._published_ids: set[int] = set()
        self._published_at = 0.0

    @contextmanager
    def subscribe(self, student_id: int) -> Iterator[asyncio.Event]:
        """The event is set whenever the student's status may have changed."""
        event = asyncio.Event()
        self._subscribers[event] = student_id
        try:
            yield event
        finally:
            del self._subscribers[event]
            self._revisions.pop(event, None)

    async def poll_database(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            with suppress(sqlite3.Error, StorageFullError):
                await self._notify_subscribers()
                await self._publish_presence()

    async def _notify_subscribers(self) -> None:
        if not self._subscribers:
            return
        revisions = await self._worker.run(Repository.get_revisions, set(self._subscribers.values()))
        for event, student_id in self._subscribers.items():
            if revisions.get(student_id) != self._revisions.get(event, ()):
                self._revisions[event] = revisions.get(student_id)
                event.set()

    async def _publish_presence(self) -> None:
        student_ids = set(self._subscribers.values())
        is_expiring = bool(student_ids) and time.monotonic() - self._published_at > PRESENCE_REFRESH_SECONDS
        if student_ids != self._published_ids or is_expiring:
            self._published_ids, self._published_at = student_ids, time.monotonic()
            await self._worker.run(self._save_presence, student_ids)

    def _save_presence(self, repository: Repository, student_ids: set[int]) -> None:
        with repository.database.begin_transaction(is_durable=False):
            repository.set_presence(self._server_id, student_ids, PRESENCE_LIFETIME_SECONDS)
