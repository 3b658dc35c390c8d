"""WebSocket compression. Consecutive board frames are similar, so they shrink tenfold."""

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.http11 import Request

# uvicorn's default deflate window is 4 kB, which does not reach back to the previous frame.
DEFLATE_EXTENSION = ServerPerMessageDeflateFactory(compress_settings={"level": 1, "memLevel": 7})


class CompressedWebSocketProtocol(WebSocketsSansIOProtocol):
    def handle_connect(self, event: Request) -> None:
        # Decompressing a large upload would block the event loop.
        carries_files = event.path.partition("?")[0].endswith("/tables")
        self.conn.available_extensions = [] if carries_files else [DEFLATE_EXTENSION]
        super().handle_connect(event)
