"""The WebSocket wrapper that every route uses."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from genmodel.data.limits import MAX_DOCUMENT_BYTES
from genmodel.engine.protocol import Heartbeat
from genmodel.engine.session import encode_json
from genmodel.errors import ProtocolError
from genmodel.i18n import use_language

DISCONNECT_ERRORS = (WebSocketDisconnect, RuntimeError)  # Starlette raises RuntimeError on a closed socket

type SocketHandler = Callable[[Connection], Awaitable[None]]


class Connection:
    """An accepted WebSocket. Once it has closed, each method raises one of `DISCONNECT_ERRORS`."""

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self.client_address = socket.client.host if socket.client else ""
        self.language = socket.query_params.get("lang", "")

    def send_bytes(self, data: bytes) -> Awaitable[None]:
        return self._socket.send_bytes(data)

    def send_message(self, message: Struct, *, as_text: bool = False) -> Awaitable[None]:
        """Send `message` as JSON, in a binary frame unless `as_text` is true."""
        data = encode_json(message)
        return self._socket.send_text(data.decode()) if as_text else self._socket.send_bytes(data)

    async def send_heartbeats(self, interval_seconds: float, *, as_text: bool = False) -> None:
        while True:
            await asyncio.sleep(interval_seconds)
            await self.send_message(Heartbeat(), as_text=as_text)

    async def receive_data(self) -> bytes | str:
        """Return the payload of the next binary or text frame."""
        event = await self._socket.receive()
        if event["type"] != "websocket.receive":
            raise WebSocketDisconnect
        data: bytes | None = event.get("bytes")
        return event["text"] if data is None else data

    async def receive_message(self, message_type: Any) -> Any:
        """Decode the next frame, which must be binary JSON, as `message_type`."""
        data = await self.receive_data()
        if isinstance(data, str):
            raise msgspec.DecodeError("Expected a binary frame, got text.")
        if len(data) > MAX_DOCUMENT_BYTES:
            raise WebSocketDisconnect
        return msgspec.json.decode(data, type=message_type)


def create_endpoint(handler: SocketHandler) -> Callable[[WebSocket], Awaitable[None]]:
    """Return an endpoint that accepts a socket, runs `handler` in the client's language, and closes the socket."""

    async def handle_socket(socket: WebSocket) -> None:
        await socket.accept()
        connection = Connection(socket)
        with use_language(connection.language), suppress(*DISCONNECT_ERRORS):
            try:
                await handler(connection)
            except ProtocolError as error:
                await socket.close(WS_1008_POLICY_VIOLATION, str(error))
            else:
                await socket.close()

    return handle_socket


async def race_tasks(*coroutines: Awaitable[None]) -> None:
    """Run `coroutines` until the first one ends. Cancel the others, and propagate its exception."""
    tasks = [asyncio.ensure_future(coroutine) for coroutine in coroutines]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    for error in [task.exception() for task in done]:
        if error:
            raise error
