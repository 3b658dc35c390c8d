"""This process's connections to the database, each on a thread of its own so that no board waits for the disk."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from contextvars import copy_context
from pathlib import Path
from typing import Concatenate

from genmodel.classroom.database import Database
from genmodel.classroom.repository import Repository
from genmodel.errors import StorageFullError

_log = logging.getLogger(__name__)


def read_teacher_key(data_directory: Path) -> str:
    with closing(Database(data_directory)) as database:
        return Repository(database).get_teacher_key()


class DatabaseWorker:
    def __init__(self, data_directory: Path) -> None:
        self._data_directory = data_directory
        self._executor = ThreadPoolExecutor(1)
        self._repository: Repository | None = None  # opened by the first job

    async def run[**P, T](self, job: Callable[Concatenate[Repository, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        def run_job() -> T:
            self._repository = self._repository or Repository(Database(self._data_directory))
            return job(self._repository, *args, **kwargs)

        return await asyncio.get_running_loop().run_in_executor(self._executor, copy_context().run, run_job)

    async def close(self) -> None:
        """Finish the queued jobs, then checkpoint."""
        await asyncio.get_running_loop().run_in_executor(self._executor, self._close_database)

    def _close_database(self) -> None:
        repository, self._repository = self._repository, None
        try:
            if repository:
                repository.database.close()
        except (sqlite3.Error, StorageFullError) as error:
            _log.warning("The last checkpoint failed, so classes.sqlite-wal still holds recent work: %s", error)
