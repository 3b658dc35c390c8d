"""Load tests with simulated students on loopback. Every step is bounded in time."""

import asyncio
import time
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.simulated_student import STROKE_SECONDS, SimulatedStudent
from benchmarks.timing import format_duration, format_verdict, print_heading, print_row
from benchmarks.workloads import create_baseline_server, generate_csv, get_memory_mb
from genmodel.document.conversion import create_document
from tests.support.board_page import BoardPage
from tests.support.chromium import launch_chromium
from tests.support.engine_requests import encode_first_request
from tests.support.proxies import create_load_balancer
from tests.support.servers import create_app_server
from tests.support.table_files import load_dataset

CLASS_SIZE = 30
MAX_LATENCY_SECONDS, MIN_UPDATES_PER_SECOND = 0.1, 15


@asynccontextmanager
async def connect_students(port, student_count, board="200 points"):
    clients = [await SimulatedStudent(port).open_session(board=board) for _ in range(student_count)]
    yield clients
    await asyncio.gather(*(student.close_session() for student in clients))


async def measure_drawing(clients, workload):
    """Return the p95 latency and each client's updates per second, while `workload` runs."""
    task, start = asyncio.ensure_future(workload), time.perf_counter()
    latencies = np.concatenate(
        await asyncio.gather(*(student.draw_strokes(lambda: not task.done()) for student in clients))
    )
    await task
    return np.percentile(latencies, 95), len(latencies) / len(clients) / (time.perf_counter() - start)


async def run_capacity_benchmark(name, port, servers, student_counts, board="200 points"):
    for student_count in student_counts:
        async with connect_students(port, student_count, board) as clients:
            p95, rate = await measure_drawing(clients, asyncio.sleep(2 * STROKE_SECONDS))
        memory, is_met = sum(map(get_memory_mb, servers)), p95 <= MAX_LATENCY_SECONDS and rate >= MIN_UPDATES_PER_SECOND
        print_row(
            name,
            board or "200 points",
            student_count,
            format_duration(p95),
            f"{rate:.1f}",
            f"{memory:.0f} MB",
            format_verdict("15, 100 ms", is_met),
        )


def list_first_visit_assets(server):
    with sync_playwright() as playwright:
        student, paths = BoardPage(launch_chromium(playwright).new_page()), []
        student.page.on("request", lambda r: r.url.startswith("http") and paths.append(urlsplit(r.url).path[1:]))
        student.open_url(server.url)
    return paths


async def run_arrivals_benchmark(server, assets):
    async def open_after_delay(delay):
        await asyncio.sleep(delay)
        start = time.perf_counter()
        return await SimulatedStudent(server.port).open_session(assets), time.perf_counter() - start

    clients, latencies = zip(
        *await asyncio.gather(*map(open_after_delay, np.random.default_rng().uniform(0, 10, CLASS_SIZE))), strict=True
    )
    print_row(
        f"{CLASS_SIZE} first visits in 10 s", f"all got a board; the slowest took {format_duration(max(latencies))}", ""
    )
    await asyncio.gather(*(student.close_session() for student in clients))


async def run_contention_benchmark(server):
    large_csv, large_document = generate_csv(1_000_000), create_document(load_dataset(generate_csv(5000)))

    async def drag_heaviest_lesson(student):
        content = encode_first_request(
            large_document, scene="why-not-regression/too-correct", settings={"rival": "svm"}
        )
        end = time.perf_counter() + 2 * STROKE_SECONDS
        while time.perf_counter() < end:
            await student.send_request(content)
            await asyncio.sleep(0.008)

    async def compute_error_curves(student):
        assert b"by_size" in await student.send_request(
            encode_first_request(scene="sharing-the-covariance/error-curves")
        )

    async with connect_students(server.port, CLASS_SIZE + 1) as (heavy_client, *others):
        for name, start_workload in [
            ("One uploads a million rows", lambda: heavy_client.request_table(large_csv)),
            ("One opens them in All features", lambda: heavy_client.request_table(large_csv, "all")),
            ("One drags lesson 1 on 5,000 points", lambda: drag_heaviest_lesson(heavy_client)),
            ("One computes the error curves", lambda: compute_error_curves(heavy_client)),
        ]:
            start = time.perf_counter()
            p95, _ = await measure_drawing(others, start_workload())
            elapsed = format_duration(time.perf_counter() - start)
            result = f"the other {CLASS_SIZE} have a p95 of {format_duration(p95)}, for {elapsed}"
            print_row(name, result, format_verdict("200 ms", p95 < 0.2))


async def run_repeated_visits_benchmark(server):
    data, memory = generate_csv(20_000), []
    for visit_number in range(1, 1001):
        async with connect_students(server.port, 1) as (student,):
            await student.request_table(data)
        if visit_number % 250 == 0:
            memory.append(get_memory_mb(server))
    figures = ", ".join(f"{value:.0f}" for value in memory)
    print_row(
        "1,000 visits, each uploading 20,000 rows",
        f"{figures} MB after each 250",
        format_verdict("levels off", memory[-1] < 1.05 * memory[1]),
    )


def main():
    print_heading(
        "Students drawing at once", "Server", "Board", "Students", "p95", "Updates a second each", "Memory", "Target"
    )
    with create_baseline_server() as server:
        asyncio.run(run_capacity_benchmark("The usual app", server.port, [server], [1, 4], board=None))
    with create_app_server() as server:
        asyncio.run(run_capacity_benchmark("One process", server.port, [server], [15, 30, 60, 100, 150, 200]))
        asyncio.run(run_capacity_benchmark("One process", server.port, [server], [150], "2,000 points"))
        asyncio.run(run_capacity_benchmark("One process", server.port, [server], [20, 150], "Three classes"))
    with create_app_server() as first, create_app_server() as second, create_load_balancer([first, second]) as proxy:
        asyncio.run(run_capacity_benchmark("Two replicas and Caddy", proxy.port, [first, second, proxy], [150]))

    print_heading("A class's bad moments", "Event", "Result", "Target")
    with create_app_server() as server:
        asyncio.run(run_arrivals_benchmark(server, list_first_visit_assets(server)))
        asyncio.run(run_contention_benchmark(server))
    with create_app_server() as server:
        asyncio.run(run_repeated_visits_benchmark(server))


if __name__ == "__main__":
    main()
