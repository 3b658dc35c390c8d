"""Every query on classes.sqlite. A caller wraps the methods that write in `database.begin_transaction`."""

import json
import sqlite3
import time
from collections.abc import Collection

from genmodel.classroom.database import Database
from genmodel.classroom.limits import IDLE_AFTER_SECONDS, MAX_DEVICES
from genmodel.classroom.records import Board, ClassRecord, Device, RosterEntry, StoredState, Student, Work
from genmodel.classroom.steps import Step

_SELECT_CLASS = """SELECT code, name, started, step_id, send_count, state, sent_at, state_changed_at,
    (SELECT count(*) FROM students WHERE code = classes.code) FROM classes"""
_SELECT_STEP = "SELECT id, page, fragment, name, is_vote_closed FROM steps"
_SELECT_STUDENT = "SELECT id, students.code, name, personal_code FROM students"
_IS_CHANGED = "handed_in_at IS NOT NULL AND handed_in_revision IS NOT work.revision"
_SELECT_WORK = f"""SELECT student, vote, fragment, is_met, is_removed, handed_in_fragment, handed_in_is_met,
    handed_in_at, {_IS_CHANGED}, vote_created_at, board_created_at, hand_in_created_at FROM work"""


class Repository:
    def __init__(self, database: Database) -> None:
        self.database = database

    def _execute(self, query: str, *parameters: object) -> list[sqlite3.Row]:
        """Fetch every row, so that no open cursor holds up a checkpoint."""
        return self.database.connection.execute(query, parameters).fetchall()

    # The teacher

    def get_teacher_key(self) -> str:
        return str(self._execute("SELECT key FROM teacher")[0][0])

    def set_teacher_key(self, key: str) -> None:
        self._execute("UPDATE teacher SET key = ?", key)

    # Classes

    def list_classes(self) -> list[ClassRecord]:
        """Newest first."""
        return [ClassRecord(*row) for row in self._execute(f"{_SELECT_CLASS} ORDER BY rowid DESC")]

    def find_class(self, code: str | None) -> ClassRecord | None:
        rows = self._execute(f"{_SELECT_CLASS} WHERE code = ?", code)
        return ClassRecord(*rows[0]) if rows else None

    def add_class(self, code: str, name: str) -> None:
        self._execute("INSERT INTO classes (code, name, sent_at) VALUES (?, ?, ?)", code, name, time.time())

    def set_class_state(self, code: str, state: StoredState) -> None:
        self._execute("UPDATE classes SET state = ?, state_changed_at = ? WHERE code = ?", state, time.time(), code)

    def set_current_step(self, code: str, step_id: int) -> None:
        query = "UPDATE classes SET step_id = ?, send_count = send_count + 1, state = 'live', sent_at = ?"
        self._execute(f"{query} WHERE code = ?", step_id, time.time(), code)

    def increment_class_revision(self, code: str) -> None:
        self._execute("UPDATE classes SET revision = revision + 1 WHERE code = ?", code)

    def delete_class(self, code: str) -> None:
        self._execute("DELETE FROM classes WHERE code = ?", code)

    def delete_work_batch(self, code: str, row_count: int) -> bool:
        """Return whether any row was left to delete."""
        rows = "SELECT work.rowid FROM work JOIN steps ON step = id WHERE code = ? LIMIT ?"
        return bool(self._execute(f"DELETE FROM work WHERE rowid IN ({rows}) RETURNING step", code, row_count))

    # Steps

    def list_steps(self, code: str) -> list[Step]:
        return [Step(*row) for row in self._execute(f"{_SELECT_STEP} WHERE code = ? ORDER BY id", code)]

    def find_step(self, code: str, step_id: int | None) -> Step | None:
        rows = self._execute(f"{_SELECT_STEP} WHERE code = ? AND id = ?", code, step_id)
        return Step(*rows[0]) if rows else None

    def add_step(self, code: str, page: str, fragment: str) -> int:
        query = "INSERT INTO steps (code, page, fragment) VALUES (?, ?, ?) RETURNING id"
        return int(self._execute(query, code, page, fragment)[0][0])

    def rename_step(self, code: str, step_id: int, name: str) -> None:
        self._execute("UPDATE steps SET name = ? WHERE code = ? AND id = ?", name, code, step_id)

    def set_vote_closed(self, code: str, step_id: int, is_closed: bool) -> None:
        self._execute("UPDATE steps SET is_vote_closed = ? WHERE code = ? AND id = ?", is_closed, code, step_id)

    # Students and their devices

    def list_students(self, code: str) -> list[Student]:
        rows = self._execute(f"{_SELECT_STUDENT} WHERE code = ? ORDER BY name COLLATE NOCASE", code)
        return [Student(*row) for row in rows]

    def find_student(self, device: Device) -> Student | None:
        query = f"{_SELECT_STUDENT} JOIN devices ON student = id WHERE devices.code = ? AND secret_hash = ?"
        rows = self._execute(query, *device)
        return Student(*rows[0]) if rows else None

    def add_student(self, code: str, name: str, personal_code: str) -> int:
        query = """INSERT INTO students (code, name, personal_code, number)
            SELECT ?, ?, ?, 1 + coalesce(max(number), 0) FROM students WHERE code = ? RETURNING id"""
        return int(self._execute(query, code, name, personal_code, code)[0][0])

    def reset_personal_code(self, code: str, student_id: int, personal_code: str) -> None:
        """Also sign out all of the student's devices."""
        self._execute(
            "UPDATE students SET personal_code = ? WHERE code = ? AND id = ?", personal_code, code, student_id
        )
        self._execute("DELETE FROM devices WHERE code = ? AND student = ?", code, student_id)

    def delete_student(self, code: str, student_id: int) -> None:
        self._execute("DELETE FROM students WHERE code = ? AND id = ?", code, student_id)

    def add_device(self, device: Device, student_id: int) -> None:
        self._execute("INSERT OR IGNORE INTO devices VALUES (?, ?, ?)", *device, student_id)
        oldest = "SELECT rowid FROM devices WHERE student = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
        self._execute(f"DELETE FROM devices WHERE rowid IN ({oldest})", student_id, MAX_DEVICES)

    def delete_device(self, device: Device) -> None:
        self._execute("DELETE FROM devices WHERE code = ? AND secret_hash = ?", *device)

    def get_revisions(self, student_ids: Collection[int]) -> dict[int, tuple[int, ...]]:
        """For each student who still exists, a value that changes whenever their status does."""
        query = """SELECT id, students.revision, classes.revision, sent_at < ?
            FROM students JOIN classes USING (code) WHERE id IN (SELECT value FROM json_each(?))"""
        rows = self._execute(query, time.time() - IDLE_AFTER_SECONDS, json.dumps(list(student_ids)))
        return {row[0]: row[1:] for row in rows}

    def set_presence(self, server_id: str, student_ids: Collection[int], lifetime_seconds: float) -> None:
        now = time.time()
        self._execute("DELETE FROM presence WHERE server = ? OR expires_at < ?", server_id, now)
        if student_ids:
            row = server_id, json.dumps(list(student_ids)), now + lifetime_seconds
            self._execute("INSERT INTO presence VALUES (?, ?, ?)", *row)

    # Work. A request that was created before the stored one changes nothing, so duplicates and delays are harmless.

    def list_roster(self, code: str, step_id: int | None) -> list[RosterEntry]:
        """In the order of joining."""
        connected_ids = "SELECT value FROM presence, json_each(student_ids) WHERE expires_at > ?"
        query = f"""SELECT id, name, number, personal_code, id IN ({connected_ids}), vote, coalesce(work.revision, 0),
            is_met IS 1, is_removed IS 1, handed_in_at IS NOT NULL, {_IS_CHANGED}
            FROM students LEFT JOIN work ON student = id AND step = ? WHERE code = ? ORDER BY id"""
        return [RosterEntry(*row) for row in self._execute(query, time.time(), step_id, code)]

    def count_votes(self, step_id: int) -> dict[str, int]:
        query = "SELECT vote, count(*) FROM work WHERE step = ? AND vote IS NOT NULL AND NOT is_removed GROUP BY vote"
        return {row[0]: row[1] for row in self._execute(query, step_id)}

    def get_work(self, step_id: int, student_id: int) -> Work:
        rows = self._execute(f"{_SELECT_WORK} WHERE step = ? AND student = ?", step_id, student_id)
        return Work(*rows[0][1:]) if rows else Work()

    def list_work(self, step_id: int) -> dict[int, Work]:
        """By student id."""
        return {row[0]: Work(*row[1:]) for row in self._execute(f"{_SELECT_WORK} WHERE step = ?", step_id)}

    def find_picture(self, step_id: int, student_id: int) -> bytes | None:
        rows = self._execute("SELECT picture FROM work WHERE step = ? AND student = ?", step_id, student_id)
        return rows[0][0] if rows else None

    def save_vote(self, step_id: int, student_id: int, choice: str, created_at: int) -> None:
        self._update_work(step_id, student_id, "vote_created_at", created_at, "vote = ?", choice)

    def save_board(self, step_id: int, student_id: int, board: Board, created_at: int) -> None:
        changes = "revision = revision + (fragment IS NOT ?), fragment = ?, picture = ?, is_met = ?"
        self._update_work(step_id, student_id, "board_created_at", created_at, changes, board.fragment, *board)
        query = "UPDATE work SET handed_in_revision = revision WHERE step = ? AND student = ?"
        self._execute(f"{query} AND fragment = handed_in_fragment", step_id, student_id)  # as after Undo

    def save_hand_in(self, step_id: int, student_id: int, board: Board, created_at: int) -> None:
        changes = """handed_in_fragment = ?, handed_in_is_met = ?, handed_in_at = datetime('now'),
            handed_in_revision = CASE WHEN fragment IS ? THEN revision END"""
        values = board.fragment, board.is_met, board.fragment
        self._update_work(step_id, student_id, "hand_in_created_at", created_at, changes, *values)

    def _update_work(
        self, step_id: int, student_id: int, time_column: str, created_at: int, changes: str, *values: object
    ) -> None:
        self._execute("INSERT OR IGNORE INTO work (step, student) VALUES (?, ?)", step_id, student_id)
        query = f"UPDATE work SET {changes}, {time_column} = ? WHERE step = ? AND student = ? AND {time_column} < ?"
        self._execute(query, *values, created_at, step_id, student_id, created_at)
        self._execute("UPDATE students SET revision = revision + 1 WHERE id = ?", student_id)

    def set_removed(self, code: str, step_id: int, student_id: int | None, is_removed: bool) -> None:
        """A `student_id` of None means every student."""
        query = """UPDATE work SET is_removed = ? WHERE student = coalesce(?, student)
            AND step IN (SELECT id FROM steps WHERE code = ? AND id = ?)"""
        self._execute(query, is_removed, student_id, code, step_id)
