"""What the teacher can do. The caller has checked the teacher's key."""

import time

from msgspec.structs import replace

from genmodel.classroom import protocol
from genmodel.classroom.codes import (
    generate_class_code,
    generate_personal_code,
    generate_teacher_key,
    normalize_name,
    validate_name,
)
from genmodel.classroom.limits import MAX_CLASSES, MAX_STEPS, MAX_TITLE_LENGTH
from genmodel.classroom.protocol import ClassCommand, ViewState
from genmodel.classroom.records import ClassRecord
from genmodel.classroom.repository import Repository
from genmodel.classroom.steps import parse_target
from genmodel.errors import InputError, StorageFullError

DUPLICATE_START_SECONDS = 10
DELETION_BATCH_ROWS = 20  # whose log fits in the database's reserve


def issue_key(repository: Repository) -> str:
    """Replace the teacher's key, which signs out every browser that has the old one."""
    key = generate_teacher_key()
    with repository.database.begin_transaction():
        repository.set_teacher_key(key)
    return key


def start_class(repository: Repository, name: str) -> str:
    """Return the class's code. A repeated request returns the class that it has just started."""
    name = validate_name(name, MAX_TITLE_LENGTH)
    repository.database.reserve_space()
    with repository.database.begin_transaction():
        classes = repository.list_classes()
        if classes and _is_duplicate(classes[0], name):
            return classes[0].code
        if len(classes) >= MAX_CLASSES:
            raise InputError("This server holds at most {limit} classes. Delete an old one first.", limit=MAX_CLASSES)
        while repository.find_class(code := generate_class_code()):
            pass
        repository.add_class(code, name)
    return code


def _is_duplicate(newest: ClassRecord, name: str) -> bool:
    is_unused = newest.step_id is None and newest.student_count == 0
    return is_unused and newest.name == name and time.time() - newest.sent_at < DUPLICATE_START_SECONDS


def delete_class(repository: Repository, code: str) -> None:
    """It succeeds when the storage is full too, since that is how the teacher frees some."""
    database = repository.database
    try:
        with database.begin_transaction():
            repository.delete_class(code)
        database.checkpoint()  # or the log would still hold the deleted rows
    except StorageFullError:
        with database.use_reserve():
            has_more_work = True
            while has_more_work:
                with database.begin_transaction():
                    has_more_work = repository.delete_work_batch(code, DELETION_BATCH_ROWS)
                    if not has_more_work:
                        repository.delete_class(code)
                database.checkpoint()


def execute_command(repository: Repository, view: ViewState, command: ClassCommand) -> ViewState:
    """Apply `command` to the class that `view` shows, and return the next view."""
    repository.database.reserve_space()
    with repository.database.begin_transaction():
        if (record := repository.find_class(view.code)) is None:
            raise InputError("This class has been deleted.")
        repository.increment_class_revision(record.code)
        view = _apply_command(repository, record, view, command)
    if isinstance(command, protocol.RemoveStudent):
        repository.database.checkpoint()
    return view


def _apply_command(repository: Repository, record: ClassRecord, view: ViewState, command: ClassCommand) -> ViewState:
    code = record.code
    match command:
        case protocol.SendClass(target, link):
            _send_class(repository, record, *parse_target(link or target))
            return replace(view, step=None, student=None, shows_code=False, overlay=None)
        case protocol.SetClassState(state):
            repository.set_class_state(code, state)
            return replace(view, shows_code=False)
        case protocol.RenameStep(step_id, name):
            repository.rename_step(code, step_id, normalize_name(name) and validate_name(name, MAX_TITLE_LENGTH))
        case protocol.CloseVote(step_id) | protocol.ReopenVote(step_id):
            repository.set_vote_closed(code, step_id, isinstance(command, protocol.CloseVote))
        case protocol.RemoveBoard(step_id, student_id):
            repository.set_removed(code, step_id, student_id, is_removed=True)
            return replace(view, student=None)
        case protocol.RestoreBoards(step_id):
            repository.set_removed(code, step_id, None, is_removed=False)
        case protocol.RemoveStudent(student_id):
            repository.delete_student(code, student_id)
            return replace(view, student=None)
        case protocol.ResetPersonalCode(student_id):
            repository.reset_personal_code(code, student_id, generate_personal_code())
    return view


def _send_class(repository: Repository, record: ClassRecord, page: str, fragment: str) -> None:
    """Returning to an earlier step keeps its votes and its boards."""
    if record.state == "ended":
        raise InputError("This class has ended. Resume it first.")
    steps = repository.list_steps(record.code)
    step_id = next((step.id for step in steps if (step.page, step.fragment) == (page, fragment)), None)
    if step_id is None:
        if len(steps) >= MAX_STEPS:
            raise InputError("A class has at most {limit} steps. Start another class.", limit=MAX_STEPS)
        step_id = repository.add_step(record.code, page, fragment)
    repository.set_current_step(record.code, step_id)
