"""Reject cross-origin WebSocket connections."""

import logging
import re
from functools import lru_cache

from starlette.datastructures import MutableHeaders
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

_log = logging.getLogger(__name__)


class SameOriginMiddleware:
    """Also guards Streamlit's own socket. For an unknown origin, Streamlit would look up this computer's external IP
    address on the internet, and block the event loop meanwhile."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Only browsers send Origin, and only browsers are open to cross-site WebSocket hijacking.
        if scope["type"] == "websocket" and "origin" in (headers := MutableHeaders(scope=scope)):
            origin, host = headers["origin"].partition("://")[2], headers.get("host", "")
            if host not in (origin, re.sub(r":\d+$", "", origin)):  # nginx's usual `Host $host` leaves the port out
                _log_rejection(origin[:100], host[:100])
                await WebSocketClose(WS_1008_POLICY_VIOLATION)(scope, receive, send)
                return
            headers["host"] = origin
        await self.app(scope, receive, send)


@lru_cache(maxsize=100)  # logs once, although a board reconnects every few seconds
def _log_rejection(origin: str, host: str) -> None:
    _log.warning(
        "Refused a socket from a page at %r to the host %r. A proxy must pass on the Host header.", origin, host
    )
