"""A student's socket: it receives votes and boards, and sends the student's status and stored board."""

import asyncio
from contextlib import nullcontext

from msgspec.structs import replace

from genmodel.classroom import student_service
from genmodel.classroom.protocol import Acknowledgement, Closed, Deferred, Join, Share, StudentRequest, StudentStatus
from genmodel.classroom.records import Device
from genmodel.classroom.views.student import create_status, create_step_board
from genmodel.engine.protocol import ErrorResponse
from genmodel.errors import InputError, StorageFullError, UnknownDeviceError
from genmodel.server.classroom.context import ClassroomContext
from genmodel.server.classroom.workers import DatabaseWorker
from genmodel.server.connection import Connection, race_tasks

MIN_REQUEST_INTERVAL_SECONDS = 0.2


async def handle_student(classroom: ClassroomContext, connection: Connection) -> None:
    request: Join = await connection.receive_message(Join)
    is_guessable = bool(request.name or request.personal_code)  # a reconnection reveals nothing about a code
    try:
        async with classroom.rate_limiter.acquire(connection.client_address) if is_guessable else nullcontext():
            student = await classroom.student_worker.run(student_service.join_class, request)
        session = _StudentSession(classroom.student_worker, connection, student_service.get_device(request))
        with classroom.watcher.subscribe(student.id) as has_changed:
            await session.send_updates()
            await race_tasks(session.forward_changes(has_changed), session.handle_requests())
    except UnknownDeviceError as error:
        await connection.send_message(Closed(str(error)))
    except InputError as error:
        # Closed makes a signed-in browser discard its outbox, so any other failure must let it try again.
        await connection.send_message(Closed(str(error)) if is_guessable else Deferred(str(error)))


class _StudentSession:
    def __init__(self, worker: DatabaseWorker, connection: Connection, device: Device) -> None:
        self._worker, self._connection, self._device = worker, connection, device
        self._lock = asyncio.Lock()  # so that an older status never follows a newer one
        self._sent_status: StudentStatus | None = None
        self._known_board: tuple[int, int] | None = None  # the step and `created_at` of the board that the client has

    async def forward_changes(self, has_changed: asyncio.Event) -> None:
        while await has_changed.wait():
            has_changed.clear()
            async with self._lock:
                await self.send_updates()

    async def handle_requests(self) -> None:
        while True:
            request: StudentRequest = await self._connection.receive_message(StudentRequest)
            async with self._lock:
                response = await self._execute_request(request)
                # First, so that the client never shows the earlier status. After Leave, this sends Closed.
                await self.send_updates()
                await self._connection.send_message(response)
            await asyncio.sleep(MIN_REQUEST_INTERVAL_SECONDS)

    async def _execute_request(self, request: StudentRequest) -> Acknowledgement | Deferred | ErrorResponse:
        try:
            await self._worker.run(student_service.execute_request, self._device, request)
        except UnknownDeviceError:
            raise
        except StorageFullError as error:
            return Deferred(str(error))
        except InputError as error:
            return ErrorResponse(str(error))
        if isinstance(request, Share) and self._known_board and self._known_board[0] == request.step:
            self._known_board = max(self._known_board, (request.step, request.created_at))
        return Acknowledgement()

    async def send_updates(self) -> None:
        context = await self._worker.run(student_service.load_context, self._device)
        status = create_status(context)
        if replace(status, server_time=0) != self._sent_status:
            self._sent_status = replace(status, server_time=0)
            await self._connection.send_message(status)
        if context.step and (context.step.id, context.work.board_created_at) != self._known_board:
            self._known_board = context.step.id, context.work.board_created_at
            await self._connection.send_message(create_step_board(context, context.step))
