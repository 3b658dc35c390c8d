"""The warning for browsers that are too old, for the app and the static site.

Such a browser cannot run Streamlit's scripts or ours, so the warning is in the HTML document itself.
"""

from collections.abc import Mapping
from functools import cache

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from genmodel import frontend
from genmodel.i18n import LANGUAGES, tr, use_language
from genmodel.templates import Markup, render_html

# docs/classroom.md names the feature behind each version.
SITE_MIN_VERSIONS = {"safari": "16.4", "chrome": "112", "firefox": "121"}
APP_MIN_VERSIONS = SITE_MIN_VERSIONS | {"safari": "17"}
WARNING_STYLE = (
    "position:fixed;top:0;left:0;right:0;z-index:2147483647;padding:16px;"
    "background:#fff3cd;color:#1d2430;font:16px/1.4 sans-serif"
)
# With any of these, Streamlit could respond with something other than the whole, uncompressed document.
IGNORED_REQUEST_HEADERS = (b"accept-encoding", b"if-modified-since", b"if-none-match", b"range")


def render_browser_warning(min_versions: Mapping[str, str]) -> Markup:
    """Return the hidden warning and the script that shows it. It is in every language, as none is chosen yet."""
    paragraphs, close_labels = [], []
    for tag in LANGUAGES:
        with use_language(tag):
            message = tr(
                "This browser is too old for genmodel. Use Safari {safari} (iOS {safari}), Chrome or Edge {chrome}, "
                "Firefox {firefox}, or a later version.",
                **min_versions,
            )
            paragraphs.append(t'<p lang="{tag}" style="margin:0 0 8px">{message}</p>')
            close_labels.append(tr("Close"))
    return render_html(
        t'<div id="gm-browser-warning" role="alert" style="{WARNING_STYLE}" hidden>{paragraphs}'
        t'<button onclick="this.parentNode.hidden = true">{" / ".join(close_labels)}</button></div>'
        t"{_render_script('check_browser.js')}"
    )


def _render_script(file_name: str) -> Markup:
    return render_html(t"<script>{Markup(frontend.read_source(f'hosts/compatibility/{file_name}'))}</script>")


@cache
def _render_app_body_end() -> bytes:
    return render_html(
        render_browser_warning(APP_MIN_VERSIONS), _render_script("prepare_streamlit.js"), t"</body>"
    ).encode()


class BrowserWarningMiddleware:
    """Inserts the warning and a polyfill into Streamlit's index.html."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "GET" and "text/html" in Headers(scope=scope).get("accept", ""):
            headers = [(name, value) for name, value in scope["headers"] if name not in IGNORED_REQUEST_HEADERS]
            scope, send = {**scope, "headers": headers}, _wrap_send(send)
        await self.app(scope, receive, send)


def _wrap_send(send: Send) -> Send:
    """Return a `send` that buffers an HTML response and inserts the warning. Other responses pass through."""
    html_start: Message | None = None
    chunks: list[bytes] = []

    async def send_with_warning(message: Message) -> None:
        nonlocal html_start
        if Headers(raw=message.get("headers", [])).get("content-type", "").startswith("text/html"):
            html_start = message
        elif html_start is None:
            await send(message)
        else:
            chunks.append(message.get("body", b""))
            if not message.get("more_body"):
                body = b"".join(chunks).replace(b"</body>", _render_app_body_end())
                MutableHeaders(scope=html_start)["content-length"] = str(len(body))
                await send(html_start)
                await send({**message, "body": body})

    return send_with_warning
