"""Serve scripts and styles with gzip and immutable caching. Streamlit would serve its own uncompressed."""

import gzip
import hashlib
import re
from functools import cache
from pathlib import Path

import plotly
import streamlit
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from genmodel import frontend
from genmodel.server.browser_support import BrowserWarningMiddleware

STREAMLIT_STATIC_DIRECTORY = Path(streamlit.__file__).with_name("static") / "static"
PLOTLY_URL_PATH = "board/plotly.js"  # the URL path that the board requests
PLOTLY_SCRIPT = Path(plotly.__file__).with_name("package_data") / "plotly.min.js"
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}
# Matches one of our modules in a versioned directory, or one of Streamlit's files, under any sub-path.
ASSET_URL_PATTERN = re.compile(r"/modules/\w+/(?P<module>.+)$|/(?P<streamlit_file>static/\w+/[^/]+)$")


@cache
def list_app_modules() -> dict[str, Path]:
    """Return the app's JavaScript modules, by their paths relative to `genmodel.frontend`."""
    return frontend.list_modules("tables", "classroom", "hosts/streamlit")


@cache
def get_modules_url_path() -> str:
    """Return the modules' URL path. It contains a hash of their content, so they can be cached indefinitely."""
    contents = [path.read_bytes() for path in (list_app_modules() | frontend.list_fonts()).values()]
    digest = hashlib.sha256(b"".join(contents) + plotly.__version__.encode())
    return f"modules/{digest.hexdigest()[:12]}"


@cache
def _list_assets() -> dict[str, Path]:
    streamlit_paths = [path for path in STREAMLIT_STATIC_DIRECTORY.glob("*/*") if path.suffix in (".js", ".css")]
    streamlit_files = {f"static/{path.parent.name}/{path.name}": path for path in streamlit_paths}
    return list_app_modules() | frontend.list_fonts() | streamlit_files | {PLOTLY_URL_PATH: PLOTLY_SCRIPT}


@cache  # bounded by the number of files
def _compress_file(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


def precompress_main_script() -> None:
    """Compress the largest script before many clients request it at once."""
    for path in STREAMLIT_STATIC_DIRECTORY.glob("js/index.*.js"):
        _compress_file(path)


class AssetMiddleware:
    """This is middleware and not a route, because Streamlit reserves /static."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = BrowserWarningMiddleware(app)  # for the index.html that Streamlit serves

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        match = ASSET_URL_PATTERN.search(scope["path"]) if scope.get("method") == "GET" else None
        path = _list_assets().get(match["module"] or match["streamlit_file"]) if match else None
        if path is None:
            await self.app(scope, receive, send)
            return
        headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
        if "gzip" in Headers(scope=scope).get("accept-encoding", ""):
            body, headers["Content-Encoding"] = await run_in_threadpool(_compress_file, path), "gzip"
        else:
            body = await run_in_threadpool(path.read_bytes)
        await Response(body, headers=headers, media_type=MEDIA_TYPES[path.suffix])(scope, receive, send)
