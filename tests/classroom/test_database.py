"""Limits, a full database, shutdown, backup and locking."""

import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import msgspec
import numpy as np
import pytest

from genmodel.classroom import database, limits, student_service, teacher_service
from genmodel.classroom.database import FILE_NAME, Database
from genmodel.classroom.protocol import Join, SendClass, Share, ViewState
from genmodel.classroom.repository import Repository
from genmodel.errors import InputError, StorageFullError
from tests.cli.test_fit import run_genmodel as run_command
from tests.scenes.test_activities import open_activity, replace_points
from tests.support.class_clients import StudentClient, TeacherClient, read_link_x
from tests.support.class_pages import expect_banner, join_class
from tests.support.servers import Server, create_app_server


@pytest.fixture
def repository(tmp_path):
    with closing(Database(tmp_path)) as opened_database:
        yield Repository(opened_database)


def test_each_limit_is_refused_by_name(repository):
    codes = [teacher_service.start_class(repository, str(number)) for number in range(limits.MAX_CLASSES)]
    with pytest.raises(InputError, match="at most 50 classes"):
        teacher_service.start_class(repository, "A")
    with repository.database.begin_transaction():
        for number in range(limits.MAX_STUDENTS):
            repository.add_student(codes[0], str(number), str(number))
    with pytest.raises(InputError, match="it has 300 students"):
        student_service.join_class(repository, Join(codes[0], "x" * 16, "Late"))
    with pytest.raises(InputError, match="too large"):
        teacher_service.execute_command(repository, ViewState(codes[0]), SendClass(link="v2." + "A" * 200_000))


def test_a_repeated_start_returns_the_same_class(repository):
    assert len({teacher_service.start_class(repository, "Maths") for _ in range(2)}) == 1


@pytest.mark.parametrize("first_deletion_fails", [False, True])
def test_a_full_database_refuses_work_until_a_class_is_deleted(repository, rng, monkeypatch, first_deletion_fails):
    monkeypatch.setattr(database, "MAX_DATABASE_MB", 1)
    repository.database.set_size_limit(1)
    board = msgspec.Raw(
        msgspec.json.encode(replace_points(open_activity("ellipse"), *np.round(rng.normal(size=(2, 900, 2)), 3)))
    )

    def hand_in(code, number):
        request = Join(code, f"{number:16}", str(number))
        student_service.join_class(repository, request)
        share = Share(repository.find_class(code).step_id, 2, board, is_hand_in=True)
        student_service.execute_request(repository, student_service.get_device(request), share)

    old_code, code = (teacher_service.start_class(repository, name) for name in ("Old", "New"))
    for each in (old_code, code):
        teacher_service.execute_command(repository, ViewState(each), SendClass("activity.ellipse"))
    with pytest.raises(StorageFullError):
        for number in range(limits.MAX_STUDENTS):
            hand_in(old_code, number)
    with pytest.raises(StorageFullError):
        hand_in(code, 0)

    if first_deletion_fails:  # as on a full disk, where the log of one large transaction does not fit

        def fail_once(_):
            del repository.delete_class
            raise StorageFullError

        repository.delete_class = fail_once
    teacher_service.delete_class(repository, old_code)
    hand_in(code, 0)
    assert [(record.name, record.student_count) for record in repository.list_classes()] == [("New", 1)]


SERVE_WITH_1_MB = """
from genmodel.classroom import limits
limits.MAX_DATABASE_MB = 1
from genmodel.cli import main
main()
"""


def test_the_browser_keeps_a_hand_in_until_the_server_has_room(create_page, exit_stack):
    with Server(sys.executable, "-c", SERVE_WITH_1_MB, "--no-browser", "--port", "{port}") as server:
        old_class, teacher = TeacherClient(exit_stack, server), TeacherClient(exit_stack, server)
        old_code = old_class.start_class(name="Old")
        ann = join_class(create_page(), server.url, teacher.start_class("activity.ellipse"), "Ann")
        with closing(sqlite3.connect(Path(server.data.name, FILE_NAME), autocommit=True)) as connection:
            connection.execute("UPDATE classes SET name = hex(zeroblob(600000)) WHERE code = ?", [old_code])
        for row in range(1, 9):
            ann.drag_pointer(ann.locate_fraction(0.2, row / 10), ann.locate_fraction(0.8, row / 10), steps=30)
        expect_banner(ann.click_button("Hand in"), "storage for classes is full")
        points = expect_banner(ann.reload_page(), "Sending…").wait_for_frame().document["points"]
        assert old_class.execute_command("DeleteClass")["type"] == "CommandResult"
        expect_banner(ann, "Your teacher has your hand-in.")
        assert read_link_x(teacher.download_rows()[0]["handed_in_link"]) == points["x"]


def count_votes(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT count(vote) FROM work").fetchone()[0]


def test_a_backup_and_a_stopped_servers_file_hold_every_vote(exit_stack, tmp_path):
    with create_app_server() as server, create_app_server("--data", server.data.name) as replica:
        code = TeacherClient(exit_stack, replica).start_class("bayes-rule")
        StudentClient(exit_stack, server, code, "Ann").cast_vote("turn")
        backup = tmp_path / "backup.sqlite"
        assert run_command("backup", backup, "--data", server.data.name).returncode == 0
        assert list(tmp_path.iterdir()) == [backup]
        assert "File exists" in run_command("backup", backup, "--data", server.data.name).stderr
        assert "has no classes.sqlite" in run_command("backup", tmp_path / "other", "--data", tmp_path).stderr
        assert (count_votes(backup), backup.stat().st_mode & 0o077) == (1, 0)

        StudentClient(exit_stack, server, code, "Bo").cast_vote("turn")
        server.process.terminate()
        server.process.wait(timeout=20)
        assert count_votes(shutil.copy(Path(server.data.name, FILE_NAME), tmp_path / "copy.sqlite")) == 2


def test_a_checkpoint_and_a_write_never_overlap(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "LOCK_TIMEOUT_SECONDS", 0.05)
    with closing(Database(tmp_path)) as first, closing(Database(tmp_path)) as second:
        assert first.connection.execute("PRAGMA fullfsync").fetchone()[0] == 1
        with first.begin_transaction(), pytest.raises(sqlite3.OperationalError, match="locked"):
            second.checkpoint()

        errors = []

        def write_during_checkpoint(_):
            try:
                with second.begin_transaction():
                    pass
            except sqlite3.OperationalError as error:
                errors.append(str(error))

        first.connection.set_trace_callback(write_during_checkpoint)
        first.checkpoint()
        assert errors == ["database is locked"]


def test_a_newer_schema_is_not_changed(repository, tmp_path):
    repository.database.connection.execute("PRAGMA user_version = 99")
    with pytest.raises(sqlite3.DatabaseError, match="newer"):
        Database(tmp_path)
