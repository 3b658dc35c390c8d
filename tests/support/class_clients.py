"""WebSocket clients for the classroom's teacher and student routes."""

import csv
import io
import itertools
import json
import secrets
import time

import msgspec
from websockets.sync.client import connect

from genmodel.document.links import decode_link

SOCKET_TIMEOUT_SECONDS = 20
_timestamps = itertools.count(int(1000 * time.time()))


class SocketClient:
    def __init__(self, exit_stack, server, route):
        url = f"ws://127.0.0.1:{server.port}/{route}"
        self.socket = exit_stack.enter_context(connect(url, proxy=None, max_size=None))
        self.latest = {}  # the last message of each type

    def send_message(self, **fields):
        self.socket.send(json.dumps(fields).encode())
        return self

    def receive_message(self, *types):
        while True:
            message = json.loads(self.socket.recv(timeout=SOCKET_TIMEOUT_SECONDS))
            self.latest[message["type"]] = message
            if message["type"] in types:
                return message
            assert message["type"] not in ("Closed", "ErrorResponse"), message


class TeacherClient(SocketClient):
    def __init__(self, exit_stack, server, key=None, **view):
        super().__init__(exit_stack, server, "teacher")
        self.key, self.view = server.teacher_key if key is None else key, view

    def send_request(self, command=None):
        return self.send_message(key=self.key, address="http://lab.test/", view=self.view, command=command)

    def execute_command(self, command_type, **fields):
        response = self.send_request({"type": command_type, **fields}).receive_message(
            "CommandResult", "ErrorResponse", "Closed"
        )
        self.view = response.get("view", self.view)
        return response

    def start_class(self, target=None, name="Maths <b>1</b>"):
        code = self.execute_command("StartClass", name=name)["view"]["code"]
        if target:
            self.execute_command("SendClass", link=target)
        return code

    def wait_for_text(self, text):
        self.send_request()
        while text not in (html := self.receive_message("ScreenUpdate")["html"] or ""):
            pass
        return html

    def download_rows(self):
        text, chunk = "", self.send_request({"type": "DownloadCsv"}).receive_message("CsvChunk")
        while not chunk["is_last"]:
            text, chunk = text + chunk["text"], self.receive_message("CsvChunk")
        self.receive_message("CommandResult")
        return parse_csv(text + chunk["text"])


class StudentClient(SocketClient):
    def __init__(self, exit_stack, server, code, name=None, secret=None, personal_code=None):
        super().__init__(exit_stack, server, "student")
        self.secret = secret or secrets.token_hex(16)
        self.send_message(type="Join", code=code, secret=self.secret, name=name, personal_code=personal_code)
        self.first_response = self.receive_message("StudentStatus", "Closed")

    @property
    def status(self):
        return self.latest["StudentStatus"]

    @property
    def personal_code(self):
        return self.status["html"].partition('"gm-personal-code">')[2][:9]

    def send_work(self, **fields):
        defaults = {"step": self.status["step"]["id"], "created_at": next(_timestamps)}
        return self.send_message(**defaults | fields).receive_message(
            "Acknowledgement", "Deferred", "ErrorResponse", "Closed"
        )["type"]

    def cast_vote(self, choice, **fields):
        return self.send_work(type="Vote", choice=choice, **fields)

    def share_board(self, document, is_hand_in=False, **fields):
        return self.send_work(type="Share", document=msgspec.to_builtins(document), is_hand_in=is_hand_in, **fields)


def parse_csv(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def read_link_x(link):
    """The x-coordinates in a link of the class CSV, or None for an empty cell."""
    return decode_link(link.partition("#")[2]).points.x if link else None
