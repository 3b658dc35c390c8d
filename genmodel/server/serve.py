"""Start the server, and print its URLs."""

import ipaddress
import runpy
import socket
import sqlite3
import sys
import threading
import webbrowser
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import segno
import uvicorn

from genmodel.data.limits import MAX_DOCUMENT_BYTES
from genmodel.errors import InputError
from genmodel.server.addresses import NetworkAdapter, format_url, get_class_url, list_adapters, rank_adapters
from genmodel.server.classroom.workers import read_teacher_key
from genmodel.server.compression import CompressedWebSocketProtocol
from genmodel.server.settings import ServerSettings
from genmodel.tables.teacher_tables import list_teacher_files

PACKAGE_DIRECTORY = Path(__file__).parents[1]
WILDCARD_HOSTS = ("0.0.0.0", "::")


def run_server(settings: ServerSettings, host: str, port: int, open_browser: bool) -> None:
    list_teacher_files(settings.tables_directory)  # fails early if the directory is unreadable
    listener = _create_listener(host, port)
    bound_address, bound_port = listener.getsockname()[:2]
    public_port = settings.published_port or bound_port
    serves_network = not ipaddress.ip_address(bound_address).is_loopback
    if serves_network:
        adapters = rank_adapters(list_adapters()) if host in WILDCARD_HOSTS else [NetworkAdapter("", host, "")]
        settings = add_detected_address(settings, adapters, public_port)
    app = _load_app(settings)

    local_url = format_url("localhost" if host in WILDCARD_HOSTS else host, public_port)
    print(f"genmodel is at {local_url} (Ctrl+C stops it).", flush=True)
    if serves_network:
        print_class_url(settings, adapters, public_port)
    start_url = _print_teacher_link(local_url, settings.data_directory) or local_url
    if open_browser:  # the request waits in the listener's backlog until the server is ready
        threading.Thread(target=webbrowser.open, args=[start_url], daemon=True).start()
    config = uvicorn.Config(
        app,
        loop=select_event_loop(sys.platform),
        log_level="warning",
        ws_max_size=2 * MAX_DOCUMENT_BYTES,
        ws=CompressedWebSocketProtocol,
        timeout_graceful_shutdown=2,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _load_app(settings: ServerSettings) -> Any:
    """Run app.py, which is inside the package in a wheel and beside it in a clone, and return its ASGI app."""
    installed_script = PACKAGE_DIRECTORY / "_app" / "app.py"
    script = installed_script if installed_script.exists() else PACKAGE_DIRECTORY.parent / "app.py"
    return runpy.run_path(str(script), init_globals={"settings": settings})["app"]


def _print_teacher_link(base_url: str, data_directory: Path) -> str | None:
    """Print and return the link. Return None if the database cannot be opened."""
    try:
        link = f"{base_url}#teacher.{read_teacher_key(data_directory)}"
    except (OSError, sqlite3.Error, InputError) as error:
        message = f"Live classes are off, because {data_directory} cannot be used: {error}. Try another --data."
        print(message, flush=True)
        return None
    print(f"\nThe teacher's link, which starts classes and shows their work. Keep it to yourself:\n  {link}")
    print(f"Classes are kept in {data_directory}", flush=True)
    return link


def select_event_loop(platform: str) -> str:
    """On Windows, asyncio's proactor loop stops listening after a failed accept, and its selector holds 512 sockets."""
    return "winloop:new_event_loop" if platform == "win32" else "auto"


def get_socket_options(host: str) -> dict[str, Any]:
    if ":" not in host:
        return {"family": socket.AF_INET}
    return {"family": socket.AF_INET6, "dualstack_ipv6": host in WILDCARD_HOSTS}


def _create_listener(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), **get_socket_options(host))
    except (OSError, OverflowError, ValueError) as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error}. Try another --host or --port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Nagle's algorithm would delay responses by 40 ms
    return listener


def add_detected_address(settings: ServerSettings, adapters: list[NetworkAdapter], port: int) -> ServerSettings:
    """Return `settings` with the first of `adapters`, or else the host name, as `detected_address`."""
    return replace(settings, detected_address=(adapters[0].ip_address if adapters else socket.gethostname(), port))


def print_class_url(settings: ServerSettings, adapters: list[NetworkAdapter], port: int) -> None:
    """Print the URL for students and its QR code. If it was detected, also list the other `adapters`."""
    if not (class_url := get_class_url(settings)):
        print(
            "\nA container cannot see this computer's network address, so links and QR codes made at localhost will not"
            f" open on other devices.\nSet GENMODEL_ADDRESS to it, such as {format_url('192.168.1.23', port)},"
            " and start the container again.",
            flush=True,
        )
        return
    print(f"\nGive your class this address: {class_url}\nAnyone who can reach it can use the app.\n")
    segno.make(class_url, micro=False).terminal(compact="utf" in sys.stdout.encoding.lower())
    if settings.class_address is None and len(adapters) > 1:
        print("If phones cannot open it, set GENMODEL_ADDRESS to one of this computer's other addresses:")
        for adapter in adapters[1:]:
            print(f"  {format_url(adapter.ip_address, port)} ({adapter.name})")
    sys.stdout.flush()
