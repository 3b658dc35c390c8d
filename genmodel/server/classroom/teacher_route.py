"""The teacher's socket: it receives commands, and keeps the teacher's view or the projector view up to date."""

import asyncio
import secrets
from contextlib import suppress

from starlette.concurrency import run_in_threadpool

from genmodel.classroom import protocol, teacher_service
from genmodel.classroom.protocol import Closed, Command, CommandResult, CsvChunk, KeyIssued, TeacherRequest, ViewState
from genmodel.classroom.repository import Repository
from genmodel.classroom.views import csv_export
from genmodel.classroom.views.screen import TeacherScreen
from genmodel.classroom.views.teacher import NOT_THE_TEACHER
from genmodel.engine.protocol import ErrorResponse
from genmodel.errors import InputError
from genmodel.i18n import tr
from genmodel.server.classroom.context import ClassroomContext
from genmodel.server.classroom.watcher import POLL_SECONDS
from genmodel.server.classroom.workers import DatabaseWorker
from genmodel.server.connection import Connection


async def handle_teacher(classroom: ClassroomContext, connection: Connection) -> None:
    worker, screen = classroom.teacher_worker, TeacherScreen()
    request: TeacherRequest = await connection.receive_message(TeacherRequest)
    while await _is_authorized(worker, request):  # on every poll, so that a new key also closes the pages that are open
        if command := request.command:
            request.command = None
            try:
                await _execute_command(worker, connection, request, command)
            except InputError as error:
                await connection.send_message(ErrorResponse(str(error)))
        if update := await worker.run(screen.create_update, request.view, request.address):
            await connection.send_message(update)
        with suppress(TimeoutError):
            request = await asyncio.wait_for(connection.receive_message(TeacherRequest), POLL_SECONDS)
    await connection.send_message(Closed(tr(NOT_THE_TEACHER)))


async def _is_authorized(worker: DatabaseWorker, request: TeacherRequest) -> bool:
    key = await worker.run(Repository.get_teacher_key)
    return secrets.compare_digest(request.key.encode(), key.encode())


async def _execute_command(
    worker: DatabaseWorker, connection: Connection, request: TeacherRequest, command: Command
) -> None:
    """Update `request.key` and `request.view` in place. They apply until the next request arrives."""
    code, hides_names = request.view.code or "", request.view.hides_names
    match command:
        case protocol.IssueKey():
            request.key = await worker.run(teacher_service.issue_key)
            await connection.send_message(KeyIssued(request.key))
        case protocol.DownloadCsv():
            await _send_csv(worker, connection, code, request.address)
        case protocol.StartClass(name):
            code = await worker.run(teacher_service.start_class, name)
            request.view = ViewState(code, hides_names=hides_names, shows_code=True)
        case protocol.DeleteClass():
            await worker.run(teacher_service.delete_class, code)
            request.view = ViewState(hides_names=hides_names)
        case _:
            request.view = await worker.run(teacher_service.execute_command, request.view, command)
    await connection.send_message(CommandResult(request.view))


async def _send_csv(worker: DatabaseWorker, connection: Connection, code: str, address: str) -> None:
    students = await worker.run(Repository.list_students, code)
    steps = await worker.run(Repository.list_steps, code)
    await connection.send_message(CsvChunk(csv_export.HEADER_LINE.decode()))
    for number, step in enumerate(steps, start=1):
        work = await worker.run(Repository.list_work, step.id)
        rows = await run_in_threadpool(csv_export.format_step_rows, students, work, number, step, address)
        await connection.send_message(CsvChunk(rows.decode()))
    last_rows = b"" if steps else csv_export.format_student_rows(students)
    await connection.send_message(CsvChunk(last_rows.decode(), is_last=True))
