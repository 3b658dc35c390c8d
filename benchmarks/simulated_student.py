"""A client that speaks Streamlit's protocol and the /live and /tables protocols, on loopback only."""

import asyncio
import json
import random
import re
import time
from functools import cache

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.workloads import generate_csv
from genmodel.document.conversion import create_document
from genmodel.scenes.lessons.more_classes.softmax import create_three_class_document
from tests.support.engine_requests import encode_first_request, load_preset
from tests.support.table_files import load_dataset

STROKE_SECONDS = 4
REFRESH_SECONDS = 1 / 60
MAX_IN_FLIGHT, MAX_IN_FLIGHT_WHEN_BUSY = 2, 1  # the real board's limits on loopback


def encode_draw_request(**fields):
    return json.dumps({"type": "Draw", **fields}).encode()


DOCUMENT_FACTORIES = {
    "200 points": lambda: load_preset("different-shapes"),
    "2,000 points": lambda: create_document(load_dataset(generate_csv(2000))),
    "Three classes": create_three_class_document,
}


@cache
def encode_stroke_requests(board, covariance):
    """Return the requests that open `board`, begin a stroke on it, and end the stroke."""
    opening = encode_first_request(DOCUMENT_FACTORIES[board](), settings={"covariance": covariance})
    viewport_state, points = json.loads(opening)["viewport_state"], json.loads(opening)["changes"]["points"]
    return (
        opening,
        encode_draw_request(changes={"points": points}, viewport_state=viewport_state | {"is_moving": True}),
        encode_draw_request(viewport_state=viewport_state),
    )


def encode_spray_request(point_count):
    x, y = ([round(random.uniform(-4, 4), 2) for _ in range(point_count)] for _ in "xy")
    return encode_draw_request(
        edit={"type": "Added", "points": {"x": x, "y": y, "labels": [0] * point_count, "held_out": [0] * point_count}}
    )


class SimulatedStudent:
    def __init__(self, port):
        self.address, self.http = f"127.0.0.1:{port}", requests.Session()
        self.http.trust_env = False
        self.widgets, self.live, self.sent_count = {}, None, 0
        self.has_queued = False

    async def open_session(self, assets=(), board="200 points"):
        await asyncio.to_thread(lambda: [self._fetch_asset(path) for path in ("", "_stcore/health", *assets)])
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        options = {"additional_headers": {"Cookie": cookies}, "max_size": None, "proxy": None, "open_timeout": 60}
        options["ping_interval"] = None  # as in a browser
        self.options, self.opened_at = options, time.time()
        self.session = await connect(f"ws://{self.address}/_stcore/stream", subprotocols=["streamlit"], **options)
        await self.rerun_script()
        if board:
            self.live = await connect(f"ws://{self.address}/live", **options)
            opening, self.begin_request, self.end_request = encode_stroke_requests(
                board, random.choice(["shared", "separate"])
            )
            await self.send_request(opening)
        return self

    async def close_session(self):
        await asyncio.gather(*(socket.close() for socket in (self.session, self.live) if socket))
        self.http.close()

    def _fetch_asset(self, path):
        with self.http.get(f"http://{self.address}/{path}", stream=True, timeout=60) as response:
            response.raise_for_status()
            response.raw.read()

    async def _send_and_wait(self, request, response_type):
        await self.session.send(request.SerializeToString())
        while True:
            response = ForwardMsg.FromString(await asyncio.wait_for(self.session.recv(), 120))
            if name := response.delta.new_element.WhichOneof("type"):
                assert name != "exception"
                self.widgets[name] = getattr(response.delta.new_element, name)
            if response.WhichOneof("type") == response_type:
                return response

    async def rerun_script(self, page="", *widgets):
        request = BackMsg()
        request.rerun_script.page_name = page
        request.rerun_script.widget_states.widgets.extend(widgets)
        await self._send_and_wait(request, "script_finished")

    async def request_table(self, data, page="board", name="a.csv"):
        """Return the page's final HTML. Like the browser, send `data` only if the server requests it."""
        file = {"origin": "upload", "id": f"{id(self)}-{self.opened_at}-{len(data)}", "name": name, "size": len(data)}
        request = {
            "type": "RenderPage",
            "page": page,
            "choices": {"file": file},
            "changes": [{"name": "load-on-board"}],
        }
        html = ""
        async with connect(f"ws://{self.address}/tables", **self.options) as job:
            await job.send(json.dumps(request | {"uploads": [], "on_board": None}))
            while (update := json.loads(await job.recv()))["type"] != "JobComplete":
                if update["type"] == "ErrorResponse":
                    return update["reason"]
                self.has_queued |= "queue" in update.get("text", "")
                html = update.get("html", html)
                if update["type"] == "FileRequest":
                    for start in range(0, len(data), 2**18):
                        await job.send(data[start : start + 2**18])
        return html

    async def send_request(self, content):
        await self.live.send(content)
        self.sent_count += 1
        return await asyncio.wait_for(self.live.recv(), 60)

    async def draw_strokes(self, should_continue):
        """Draw while `should_continue()`, throttled like the real board. Return each frame's latency in seconds."""
        if self.live is None:
            return await self._rerun_while(should_continue)
        latencies, sent_at, response_event = [], {}, asyncio.Event()
        max_in_flight = MAX_IN_FLIGHT

        async def receive_frames():
            nonlocal max_in_flight
            async for frame in self.live:
                newest = int(re.search(rb'"request_count":(\d+)', frame)[1])
                latencies.append(time.perf_counter() - sent_at[newest])
                max_in_flight = MAX_IN_FLIGHT_WHEN_BUSY if frame.startswith(b'{"type":"QuickFrame"') else MAX_IN_FLIGHT
                for number in [number for number in sent_at if number <= newest]:
                    del sent_at[number]
                response_event.set()

        async def wait_until(is_ready):
            while not is_ready():
                response_event.clear()
                async with asyncio.timeout(60):
                    await response_event.wait()

        async def send_timed_request(content):
            self.sent_count += 1
            sent_at[self.sent_count] = time.perf_counter()
            await self.live.send(content)

        async def draw_stroke(seconds):
            start, sprayed_count = time.perf_counter(), 0
            await send_timed_request(self.begin_request)
            while should_continue() and time.perf_counter() < start + seconds:
                await asyncio.sleep(REFRESH_SECONDS)
                await wait_until(lambda: len(sent_at) < max_in_flight)
                new_count = max(round((time.perf_counter() - start) / REFRESH_SECONDS) - sprayed_count, 1)
                sprayed_count += new_count
                await send_timed_request(encode_spray_request(new_count))
            await send_timed_request(self.end_request)
            await wait_until(lambda: not sent_at)

        receiver_task = asyncio.create_task(receive_frames())
        await asyncio.sleep(random.random() * REFRESH_SECONDS)
        await draw_stroke(random.uniform(0, STROKE_SECONDS))  # stagger the clients' strokes
        while should_continue():
            await draw_stroke(STROKE_SECONDS)
        receiver_task.cancel()
        await asyncio.wait([receiver_task])
        return latencies

    async def _rerun_while(self, should_continue):
        """The baseline app has no /live route, so each update is a rerun."""
        latencies = []
        while should_continue():
            start = time.perf_counter()
            await self.rerun_script()
            latencies.append(time.perf_counter() - start)
        return latencies
