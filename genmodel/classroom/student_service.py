"""What a student can do in a class. Every call authenticates its `device`."""

import logging
import secrets
import unicodedata
from typing import NamedTuple

import msgspec

from genmodel.classroom.codes import generate_personal_code, hash_secret, normalize_code, validate_name
from genmodel.classroom.limits import MAX_STUDENTS
from genmodel.classroom.pictures import create_picture
from genmodel.classroom.protocol import Join, Leave, Share, StudentRequest, Vote
from genmodel.classroom.records import Board, ClassRecord, Device, Student, Work
from genmodel.classroom.repository import Repository
from genmodel.classroom.steps import Step, check_fragment_length
from genmodel.data.limits import MAX_STUDENT_NAME_LENGTH
from genmodel.document.links import encode_link
from genmodel.engine.board_state import BoardState
from genmodel.engine.frame import ERROR_MESSAGES
from genmodel.engine.queries import load_stored_document
from genmodel.engine.session import encode_json
from genmodel.errors import InputError, InvalidCodeError, UnknownDeviceError
from genmodel.i18n import translatable
from genmodel.scenes.activities.integrity import restore_fixed_fields
from genmodel.scenes.catalogue import SCENES

_log = logging.getLogger(__name__)


class StudentContext(NamedTuple):
    student: Student
    record: ClassRecord
    step: Step | None  # the class's current one
    work: Work
    vote_counts: dict[str, int] | None  # once the vote is closed


def get_device(request: Join) -> Device:
    return Device(normalize_code(request.code), hash_secret(request.secret))


def join_class(repository: Repository, request: Join) -> Student:
    """Idempotent for one secret, so that a request whose response was lost can be repeated."""
    device = get_device(request)
    if (request.name or request.personal_code) and not repository.find_student(device):
        with repository.database.begin_transaction():
            repository.add_device(device, _identify_student(repository, device.code, request))
    return _authenticate(repository, device)


def _identify_student(repository: Repository, code: str, request: Join) -> int:
    record = repository.find_class(code)
    if record is None:
        raise InvalidCodeError(translatable("No class has this code. Check it against the teacher’s screen."))
    if record.state == "ended":
        raise InputError("This class has ended. Your teacher can resume it.")
    students = repository.list_students(code)
    if request.personal_code:
        return _match_personal_code(students, normalize_code(request.personal_code)).id

    name = validate_name(request.name or "", MAX_STUDENT_NAME_LENGTH)
    if _fold_name(name) in {_fold_name(student.name) for student in students}:
        raise InputError(
            "Someone in this class already has that name. If that is you, use your personal code. "
            "If not, add an initial or a number."
        )
    if len(students) >= MAX_STUDENTS:
        raise InputError("This class is full: it has {limit} students.", limit=MAX_STUDENTS)
    return repository.add_student(code, name, generate_personal_code())


def _fold_name(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _match_personal_code(students: list[Student], personal_code: str) -> Student:
    for student in students:
        if secrets.compare_digest(student.personal_code.encode(), personal_code.encode()):
            return student
    raise InvalidCodeError(translatable("Nobody in this class has this personal code. Your teacher can look yours up."))


def _authenticate(repository: Repository, device: Device) -> Student:
    if (student := repository.find_student(device)) is None:
        raise UnknownDeviceError
    return student


def load_context(repository: Repository, device: Device) -> StudentContext:
    student = _authenticate(repository, device)
    if (record := repository.find_class(device.code)) is None:
        raise UnknownDeviceError
    if (step := repository.find_step(record.code, record.step_id)) is None:
        return StudentContext(student, record, None, Work(), None)
    vote_counts = repository.count_votes(step.id) if step.part and step.is_vote_closed else None
    return StudentContext(student, record, step, repository.get_work(step.id, student.id), vote_counts)


def execute_request(repository: Repository, device: Device, request: StudentRequest) -> None:
    """A request can be for an earlier step, since it may have waited for a connection."""
    match request:
        case Vote():
            _save_vote(repository, device, request)
        case Share():
            _save_board(repository, device, request)
        case Leave():
            with repository.database.begin_transaction():
                repository.delete_device(device)


def _get_step(repository: Repository, device: Device, step_id: int) -> Step:
    if (step := repository.find_step(device.code, step_id)) is None:
        raise InputError("This step is not part of your class.")
    return step


def _save_vote(repository: Repository, device: Device, vote: Vote) -> None:
    with repository.database.begin_transaction():
        student, step = _authenticate(repository, device), _get_step(repository, device, vote.step)
        work = repository.get_work(step.id, student.id)
        if work.vote_created_at >= vote.created_at:
            return  # a repeat of a vote that was counted, or an older one
        record = repository.find_class(device.code)
        is_open = not step.is_vote_closed and record is not None and record.state != "ended"
        if not is_open and work.vote:
            raise InputError("The vote had closed, so your earlier choice stands.")
        if not is_open or step.part is None or vote.choice not in step.part.choices:
            raise InputError("The vote had closed, so yours was not counted.")
        repository.save_vote(step.id, student.id, vote.choice, vote.created_at)


def _save_board(repository: Repository, device: Device, share: Share) -> None:
    student, step = _authenticate(repository, device), _get_step(repository, device, share.step)
    board = _validate_board(step, student, share)  # before the write lock, since it fits the model
    with repository.database.begin_transaction(is_durable=share.is_hand_in):
        _authenticate(repository, device)
        record = repository.find_class(device.code)
        if record and record.state == "ended" and share.created_at > 1000 * record.state_changed_at:
            raise InputError("This class has ended, so changes and hand-ins are no longer saved.")
        repository.save_board(step.id, student.id, board, share.created_at)
        if share.is_hand_in:
            repository.save_hand_in(step.id, student.id, board, share.created_at)


def _validate_board(step: Step, student: Student, share: Share) -> Board:
    """The goal and the locked parts are the teacher's, whatever the request says."""
    document = load_stored_document(msgspec.json.decode(share.document))
    check_fragment_length(encode_link(document))
    if document.scene != step.start.scene:
        raise InputError(ERROR_MESSAGES["damaged"])
    try:
        if step.activity:
            document = restore_fixed_fields(step.create_start(student.id), document)
        else:
            document = msgspec.structs.replace(document, activity=None)
        verdict = SCENES[document.scene].evaluate_activity(BoardState.from_document(document))
        picture = encode_json(create_picture(document, is_thumbnail=True))
    except InputError:
        raise
    except (ValueError, ArithmeticError) as error:
        raise InputError(ERROR_MESSAGES["too-extreme"]) from error
    except Exception as error:  # without a response, the browser would repeat this request for ever
        _log.exception("The engine failed on a student's board.")
        raise InputError(ERROR_MESSAGES["fault"]) from error
    return Board(encode_link(document), picture, verdict.is_met if verdict else None)
