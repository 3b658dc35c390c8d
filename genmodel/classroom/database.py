"""A connection to classes.sqlite: locking, durability, migration and backup. Several processes can share the file."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from genmodel.classroom.codes import generate_personal_code, generate_teacher_key
from genmodel.classroom.limits import MAX_DATABASE_MB
from genmodel.classroom.migrations import MIGRATIONS
from genmodel.errors import StorageFullError

FILE_NAME = "classes.sqlite"
LOCK_FILE_NAME = "classes.lock"
RESERVE_FILE_NAME = "classes.reserve"
RESERVE_BYTES = 16 * 2**20
PAGE_BYTES = 4096
LOCK_TIMEOUT_SECONDS = 10
STORAGE_FULL_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)


class Database:
    """Creates or migrates the file in `directory`. Only one thread at a time may use an instance."""

    def __init__(self, directory: Path) -> None:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = directory / FILE_NAME
        if not path.exists():  # closing a descriptor of an open database would release this process's locks
            path.touch(mode=0o600)  # it holds the teacher's key, and students' names
        self._reserve_path = directory / RESERVE_FILE_NAME
        self._lock = _connect(directory / LOCK_FILE_NAME)
        self.connection = _connect(path)
        self.connection.row_factory = sqlite3.Row
        try:
            self._configure()
        except BaseException:
            self.connection.close()
            self._lock.close()
            raise

    def _configure(self) -> None:
        self._lock.execute("PRAGMA journal_mode = MEMORY")
        # On macOS, a plain fsync leaves the data in the drive's cache.
        with self._acquire_write_lock():
            for pragma in ("journal_mode = WAL", "fullfsync = ON", "checkpoint_fullfsync = ON", "secure_delete = ON"):
                self.connection.execute(f"PRAGMA {pragma}")
        self._migrate()  # before foreign keys are on, since dropping a table would cascade
        self.connection.execute("PRAGMA foreign_keys = ON")
        self.set_size_limit(MAX_DATABASE_MB)

    def _migrate(self) -> None:
        self.connection.create_function("generate_personal_code", 0, generate_personal_code)
        with self.begin_transaction():
            (version,) = self.connection.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                raise sqlite3.DatabaseError("a newer genmodel has written it")
            for next_version, migration in enumerate(MIGRATIONS[version:], start=version + 1):
                for statement in migration.split(";"):
                    self.connection.execute(statement)
                self.connection.execute(f"PRAGMA user_version = {next_version}")
            if version == 0:
                self.connection.execute("INSERT INTO teacher VALUES (?)", [generate_teacher_key()])

    @contextmanager
    def _acquire_write_lock(self) -> Iterator[None]:
        """Serialise commits and checkpoints across all connections and processes.

        SQLite up to 3.51.2 can lose a commit if one connection checkpoints while another writes (the WAL-reset bug).
        An automatic checkpoint runs inside the commit, so this lock covers it too. A killed process releases it.
        """
        self._lock.execute("BEGIN EXCLUSIVE")
        try:
            yield
        finally:
            self._lock.rollback()

    @contextmanager
    def begin_transaction(self, is_durable: bool = True) -> Iterator[None]:
        """A commit survives a killed process. With `is_durable`, it also survives a power cut."""
        self.connection.execute(f"PRAGMA synchronous = {'FULL' if is_durable else 'NORMAL'}")
        with _translate_storage_errors(), self._acquire_write_lock(), self.connection:
            self.connection.execute("BEGIN IMMEDIATE")
            yield

    def checkpoint(self) -> None:
        """Move the write-ahead log into the main file, and empty it."""
        with _translate_storage_errors(), self._acquire_write_lock():
            self.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def set_size_limit(self, megabytes: int) -> None:
        self.connection.execute(f"PRAGMA max_page_count = {megabytes * 10**6 // PAGE_BYTES}")

    def reserve_space(self) -> None:
        """Set disk space aside for `use_reserve`, unless the disk is nearly full."""
        if not self._reserve_path.exists() and shutil.disk_usage(self._reserve_path.parent).free > 2 * RESERVE_BYTES:
            self._reserve_path.write_bytes(bytes(RESERVE_BYTES))

    @contextmanager
    def use_reserve(self) -> Iterator[None]:
        """Make room for a deletion, which needs free pages and space for its log."""
        self._reserve_path.unlink(missing_ok=True)
        self.set_size_limit(2 * MAX_DATABASE_MB)
        try:
            self.checkpoint()
            yield
        finally:
            self.set_size_limit(MAX_DATABASE_MB)

    def close(self) -> None:
        """Afterwards the main file holds every commit, even while another process has it open."""
        with closing(self._lock), closing(self.connection):
            self.checkpoint()


def write_backup(directory: Path, target: Path) -> None:
    """Copy a consistent snapshot to the empty file `target`, without blocking or migrating a running server's."""
    with closing(_connect(directory / FILE_NAME)) as source, closing(_connect(target)) as destination:
        source.backup(destination)
        destination.execute("PRAGMA journal_mode = DELETE")


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=LOCK_TIMEOUT_SECONDS, isolation_level=None, check_same_thread=False)


@contextmanager
def _translate_storage_errors() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode in STORAGE_FULL_CODES:
            raise StorageFullError from error
        raise
