"""The live route's guards, against a real server with a memory limit."""

import json
import socket
import sys
import urllib.request
from contextlib import ExitStack

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.engine_requests import build_document, encode_first_request
from tests.support.servers import create_app_server


@pytest.fixture(scope="module")
def limited_server():
    with create_app_server() as server:
        if sys.platform == "linux":
            psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_DATA, (2**31, 2**31))
        yield server
        assert "Traceback" not in server.output


def open_socket(server, path="live", **options):
    return connect(f"ws://127.0.0.1:{server.port}/{path}", max_queue=None, proxy=None, **options)


def is_responsive(client):
    client.send(encode_first_request())
    return "straight line" in json.loads(client.recv(timeout=10))["status"]


def test_cross_origin_connections_are_rejected(limited_server):
    with open_socket(limited_server, origin=f"http://127.0.0.1:{limited_server.port}") as client:
        assert is_responsive(client)
    # Streamlit itself would accept this origin, so a 403 shows that our middleware runs first.
    with (
        pytest.raises(InvalidStatus, match="403"),
        open_socket(limited_server, "_stcore/stream", origin="http://localhost:1"),
    ):
        pass
    for origin in ("http://elsewhere.example", "null", "http://127.0.0.1:1", "http://["):
        with pytest.raises(InvalidStatus, match="403"), open_socket(limited_server, origin=origin):
            pass
    assert "page at 'elsewhere.example'" in limited_server.output


@pytest.mark.parametrize("path", ["live", "_stcore/stream"])
def test_a_host_header_without_a_port_is_accepted(limited_server, path):
    tcp_socket = socket.create_connection(("127.0.0.1", limited_server.port))
    with connect(f"ws://classroom.test/{path}", sock=tcp_socket, origin="http://classroom.test:8080") as client:
        assert client.response.status_code == 101


def test_frames_are_compressed_and_files_are_not(limited_server):
    for path, expected in [("live", 1), ("tables", 0)]:
        with open_socket(limited_server, path) as client:
            assert len(client.protocol.extensions) == expected


INVALID_MESSAGES = {
    "empty": lambda: b"",
    "text": lambda: "hello",
    "truncated": lambda: encode_first_request()[:-3],
    "not JSON": lambda: b"{{",
    "deep JSON": lambda: b'{"type":"OpenStored","stored":' + b"[" * 100_000,
    "unknown request": lambda: b'{"type":"Other"}',
    "infinite view": lambda: encode_first_request(view=[0, float("inf"), 0, 1]),
    "too long": lambda: encode_first_request() + b" " * 1_000_000,
    "over ws_max_size": lambda: bytes(31 * 2**20),
}


@pytest.mark.parametrize("create_message", INVALID_MESSAGES.values(), ids=INVALID_MESSAGES)
def test_an_invalid_message_closes_only_its_own_connection(limited_server, create_message):
    with open_socket(limited_server) as other_client, open_socket(limited_server) as sender:
        with pytest.raises(ConnectionClosed) as closed:
            sender.send(create_message())
            sender.recv(timeout=10)
        assert closed.value.rcvd is None or closed.value.rcvd.code in (1008, 1009)
        assert is_responsive(other_client)


def test_exceeding_the_rate_limit_closes_the_connection(limited_server):
    small_request = encode_first_request(build_document())
    with open_socket(limited_server) as other_client, open_socket(limited_server) as sender:
        with pytest.raises(ConnectionClosed):
            for _ in range(2000):
                sender.send(small_request)
            for _ in range(2000):
                sender.recv(timeout=10)
        assert is_responsive(other_client)


def test_scripts_are_compressed_and_cached(limited_server):
    request = urllib.request.Request(
        f"{limited_server.url}modules/abc/board/mount.js", headers={"Accept-Encoding": "gzip"}
    )
    with urllib.request.urlopen(request) as response:
        assert response.headers["Content-Encoding"] == "gzip"
        assert "immutable" in response.headers["Cache-Control"]


def test_by_default_only_loopback_is_served(limited_server):
    listening_addresses = [
        c.laddr.ip for c in psutil.Process(limited_server.process.pid).net_connections() if c.status == "LISTEN"
    ]
    assert listening_addresses == ["127.0.0.1"]


def test_a_busy_server_sends_quick_frames_only_during_a_stroke(limited_server):
    with ExitStack() as stack:
        clients = [stack.enter_context(open_socket(limited_server)) for _ in range(40)]
        assert all(map(is_responsive, clients))
        viewport_state = json.loads(encode_first_request())["viewport_state"]
        server = psutil.Process(limited_server.process.pid)
        for is_moving, expected_types in [(True, {"QuickFrame", "Frame"}), (False, {"Frame"})]:
            server.suspend()  # so that all requests are queued at once
            for client in clients:
                client.send(
                    json.dumps({"type": "Draw", "viewport_state": viewport_state | {"is_moving": is_moving}}).encode()
                )
            clients.pop().socket.shutdown(socket.SHUT_RDWR)  # a disconnect must not block the queue
            server.resume()
            assert {json.loads(client.recv(timeout=10))["type"] for client in clients} == expected_types
