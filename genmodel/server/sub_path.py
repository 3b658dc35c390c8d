"""Make the health check and trailing slashes work with or without a sub-path."""

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from genmodel.server.addresses import get_base_path

HEALTH_CHECK_PATH = "/_stcore/health"


class SubPathMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"] if scope["type"] == "http" else ""
        if path == HEALTH_CHECK_PATH:  # Streamlit serves it under the sub-path, but Docker and Caddy omit that
            scope = {**scope, "path": get_base_path() + HEALTH_CHECK_PATH}
        elif path.endswith("/") and path.rstrip("/") not in ("", get_base_path()):
            # The URL is relative, because a proxy may have stripped the sub-path.
            page, query = scope["raw_path"].decode("latin-1").split("/")[-2], scope["query_string"].decode("latin-1")
            await RedirectResponse(f"../{page}?{query}".removesuffix("?"))(scope, receive, send)
            return
        await self.app(scope, receive, send)
