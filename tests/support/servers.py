"""Server subprocesses on loopback, for the tests and the benchmarks."""

import os
import re
import socket
import ssl
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parents[2]
UNVERIFIED_SSL_CONTEXT = ssl._create_unverified_context()  # Caddy signs its own certificate for localhost


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """A server subprocess. `{port}` in `command` is replaced with `port`, which defaults to a free one."""

    def __init__(self, *command, env=None, path="/", port=None, health_path="_stcore/health", **options):
        self.health_path = health_path
        self.port = port or find_free_port()
        self.url = f"http://127.0.0.1:{self.port}{path}"
        self.command = [str(part).replace("{port}", str(self.port)) for part in command]
        self.data = tempfile.TemporaryDirectory()  # holds the classroom database
        self.options = {
            "env": os.environ | {"GENMODEL_DATA": self.data.name} | (env or {}),
            "cwd": tempfile.gettempdir(),
        } | options
        self.log_file = tempfile.TemporaryFile()  # noqa: SIM115

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=self.log_file, stderr=self.log_file, **self.options)
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                with urllib.request.urlopen(self.url + self.health_path, timeout=30, context=UNVERIFIED_SSL_CONTEXT):
                    return self
            except OSError:
                time.sleep(0.1)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def output(self):
        self.log_file.seek(0)
        return self.log_file.read().decode(errors="replace")

    @property
    def teacher_key(self):
        return re.search(r"#teacher\.(\S+)", self.output)[1]

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self.log_file.close()
        self.data.cleanup()


def create_app_server(*arguments, **options):
    return Server(sys.executable, "-m", "genmodel.cli", "--no-browser", "--port", "{port}", *arguments, **options)


def create_file_server(directory):
    """Serve `directory` with `http.server`, under a sub-path of two segments."""
    directory = Path(directory).resolve()
    options = "--bind", "127.0.0.1", "--directory", directory.parents[1]
    path = f"/{directory.parent.name}/{directory.name}/"
    return Server(sys.executable, "-m", "http.server", "{port}", *options, path=path, health_path="")
