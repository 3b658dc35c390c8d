"""A live class of simulated students, with the teacher's wall in real Chromium."""

import asyncio
import json
import random
import secrets
import time
from concurrent.futures import ThreadPoolExecutor

import msgspec
import numpy as np
from msgspec.structs import replace
from playwright.sync_api import sync_playwright
from websockets.asyncio.client import connect

from benchmarks.classroom import connect_students, measure_drawing
from benchmarks.simulated_student import STROKE_SECONDS
from benchmarks.timing import format_duration, format_verdict, print_heading, print_row
from genmodel.classroom.protocol import Join, Share
from genmodel.document.schema import Points
from tests.support.board_page import LAPTOP, BoardPage
from tests.support.chromium import launch_chromium
from tests.support.engine_requests import load_preset
from tests.support.servers import create_app_server

CLASS_SIZE = 150
DURATION_SECONDS = 4 * STROKE_SECONDS
# Each shared board is identified by the y of its first point.
RECORD_WALL_TIMINGS = """
window.arrivals = {};
window.frameIntervals = [];
window.WebSocket = class extends WebSocket {
    constructor(url, ...rest) {
        super(url, ...rest);
        if (String(url).includes("/teacher")) this.addEventListener("message", ({data}) => {
            const pictures = Object.values(JSON.parse(new TextDecoder().decode(data)).pictures ?? {});
            requestAnimationFrame(() => { for (const {points} of pictures) arrivals[points.y[0]] = Date.now(); });
        });
    }
};
(function refresh(before) { requestAnimationFrame((now) => { frameIntervals.push(now - before); refresh(now); }); })(0);
"""


async def join_class(port, code, number):
    await asyncio.sleep(random.uniform(0, 5))
    socket = await connect(f"ws://127.0.0.1:{port}/student", proxy=None, ping_interval=None, max_queue=None)
    await socket.send(msgspec.json.encode(Join(code, secrets.token_hex(), f"S{number}")))
    while (response := json.loads(await socket.recv()))["type"] != "StepBoard":
        assert response["type"] in ("Heartbeat", "StudentStatus"), response
    return socket, response["step"]


async def send_boards(socket, step, send_times):
    document, end = load_preset("different-shapes"), time.perf_counter() + DURATION_SECONDS - STROKE_SECONDS
    await asyncio.sleep(random.uniform(0, STROKE_SECONDS))
    while time.perf_counter() < end:
        number, original = 1 + len(send_times) / 1024, document.points
        points = Points(original.x, [number, *original.y[1:]], original.labels, original.held_out)
        board = msgspec.json.encode(replace(document, points=points, edited=True, settings={"covariance": "separate"}))
        send_times[number] = time.time()
        await socket.send(msgspec.json.encode(Share(step, int(1000 * time.time()), msgspec.Raw(board), False)))
        await asyncio.sleep(STROKE_SECONDS)


async def simulate_lesson(port, code, drawing_count):
    """Every member shares a board each `STROKE_SECONDS`, while `drawing_count` clients draw continuously."""
    async with connect_students(port, drawing_count) as clients:
        _, baseline_rate = await measure_drawing(clients, asyncio.sleep(STROKE_SECONDS))
        start, send_times = time.perf_counter(), {}
        members = await asyncio.gather(
            *(join_class(port, code, f"{drawing_count}.{number}") for number in range(CLASS_SIZE))
        )
        join_seconds = time.perf_counter() - start
        _, rate = await measure_drawing(
            clients, asyncio.gather(*(send_boards(*member, send_times) for member in members))
        )
        await asyncio.gather(*(socket.close() for socket, _ in members))
    return join_seconds, send_times, baseline_rate, rate


def main():
    columns = "All joined", "To the wall, p95", "The wall's refreshes a second", "Board updates a second", "Target"
    print_heading(f"A live class of {CLASS_SIZE}", "Hands moving at once", *columns)
    with sync_playwright() as playwright, ThreadPoolExecutor() as executor:
        browser = launch_chromium(playwright)
        for drawing_count in (10, CLASS_SIZE):
            with create_app_server() as server:
                page = browser.new_context(**LAPTOP).new_page()
                page.add_init_script(RECORD_WALL_TIMINGS)
                teacher = BoardPage(page).open_url(f"{server.url}#teacher.{server.teacher_key}").navigate_to("Teach")
                page.get_by_label("The new class’s name").fill("Benchmark")
                code = teacher.click_button("Start a class").page.get_by_test_id("class-code").inner_text()
                page.get_by_label("Where to send the class").select_option("activity.ellipse")
                teacher.click_button("Send everyone").page.get_by_test_id("tally").wait_for()
                join_seconds, send_times, baseline_rate, rate = executor.submit(
                    asyncio.run, simulate_lesson(server.port, code, drawing_count)
                ).result()
                page.wait_for_timeout(1500)
                arrivals, frame_intervals = page.evaluate("[Object.entries(arrivals), frameIntervals.slice(-600)]")
                page.context.close()
            paint_times = {float(number): timestamp / 1000 for number, timestamp in arrivals}
            delay = np.percentile(
                [paint_times.get(number, np.inf) - timestamp for number, timestamp in send_times.items()],
                95,
                method="higher",
            )
            rates = f"{rate:.1f}, against {baseline_rate:.1f} outside a class"
            verdict = format_verdict("20 s, 1 s", join_seconds < 20 and delay < 1)
            print_row(
                drawing_count,
                format_duration(join_seconds),
                format_duration(delay),
                f"{1000 / np.mean(frame_intervals):.0f}",
                rates,
                verdict,
            )


if __name__ == "__main__":
    main()
