"""The state and the error handling that the student route and the teacher route share."""

import logging
import sqlite3
from collections.abc import Awaitable, Callable
from pathlib import Path

import msgspec

from genmodel.server.classroom.rate_limiter import JoinRateLimiter
from genmodel.server.classroom.watcher import StudentWatcher
from genmodel.server.classroom.workers import DatabaseWorker
from genmodel.server.connection import Connection, race_tasks

HEARTBEAT_SECONDS = 3
_log = logging.getLogger(__name__)

type ClassroomHandler = Callable[[ClassroomContext, Connection], Awaitable[None]]


class ClassroomContext:
    def __init__(self, data_directory: Path) -> None:
        self.student_worker = DatabaseWorker(data_directory)
        self.teacher_worker = DatabaseWorker(data_directory)  # separate, so that an overlay delays no vote
        self.watcher = StudentWatcher(self.student_worker)
        self.rate_limiter = JoinRateLimiter()

    async def run_handler(self, handler: ClassroomHandler, connection: Connection) -> None:
        """Run `handler` with heartbeats. A database error or an invalid message ends the connection."""
        try:
            await race_tasks(handler(self, connection), connection.send_heartbeats(HEARTBEAT_SECONDS))
        except (sqlite3.Error, OSError) as error:  # the browser reconnects, and repeats what was not acknowledged
            _log.warning("The database of classes failed: %s", error)
        except msgspec.DecodeError, UnicodeError:
            _log.debug("A client sent an invalid message.")

    async def close(self) -> None:
        await self.student_worker.close()
        await self.teacher_worker.close()
