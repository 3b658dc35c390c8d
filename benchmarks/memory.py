"""Peak memory under the heaviest loads. The server is killed above `MEMORY_LIMIT_MB`, as its container would be."""

import asyncio
import io
import threading
import time
from contextlib import contextmanager, suppress

import openpyxl
import psutil

from benchmarks.classroom import connect_students
from benchmarks.timing import format_duration, format_verdict, print_heading, print_row
from benchmarks.workloads import generate_csv
from tests.support.servers import create_app_server

MEMORY_LIMIT_MB, TARGET_MB = 1500, 1200
DOCKER_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}


@contextmanager
def limit_memory(server):
    """Yield a growing list of samples of the total RSS of `server` and its children, in MB."""
    samples_mb, stop_event, parent = [0], threading.Event(), psutil.Process(server.process.pid)

    def sample_memory():
        while not stop_event.wait(0.01):
            with suppress(psutil.Error):
                samples_mb.append(sum(process.memory_info().rss for process in [parent, *parent.children()]) / 1e6)
            if samples_mb[-1] > MEMORY_LIMIT_MB:
                server.kill()
                return

    sampler = threading.Thread(target=sample_memory)
    sampler.start()
    try:
        yield samples_mb
    finally:
        stop_event.set()
        sampler.join()


def create_sparse_workbook():
    book, output = openpyxl.Workbook(), io.BytesIO()
    for line in generate_csv(500).decode().splitlines():
        book.active.append(line.split(","))
    book.active["Z1048576"] = "a note"
    book.save(output)
    return output.getvalue()


async def measure_max_latency(light_client, should_continue):
    """Request a small table's page repeatedly, and return the longest latency in seconds."""
    max_latency = 0
    while should_continue():
        start = time.perf_counter()
        assert "The models compared" in await light_client.request_table(
            generate_csv(150 + int(start * 10) % 100), "all"
        )
        max_latency = max(max_latency, time.perf_counter() - start)
        await asyncio.sleep(0.5)
    return max_latency


async def run_load_benchmark(name, server, student_count, data, page, expected):
    async with connect_students(server.port, student_count + 1) as (light_client, *others):
        with limit_memory(server) as samples_mb:
            start = time.perf_counter()
            responses = asyncio.gather(*(student.request_table(data, page) for student in others))
            max_latency = await measure_max_latency(light_client, lambda: not responses.done())
            assert all(expected in html for html in await responses), responses.result()[0][:2000]
    cells = (
        format_duration(time.perf_counter() - start),
        sum(student.has_queued for student in others),
        format_duration(max_latency),
    )
    print_row(
        name, *cells, f"{max(samples_mb):,.0f} MB", format_verdict(f"{TARGET_MB:,} MB", max(samples_mb) < TARGET_MB)
    )


def main():
    columns = "All done in", "Shown a place in the queue", "A neighbour's slowest page", "Peak memory", "Target"
    print_heading("Memory", "Load", *columns)
    for name, *rest in [
        ("30 open All features on 40×999", 30, generate_csv(40, 999), "all", "The models compared"),
        ("30 upload 18 MB", 30, generate_csv(860_000), "board", "f0"),
        ("One opens a million rows of 100 classes", 1, generate_csv(1_000_000, 2, 100), "all", "The models compared"),
        ("Two upload a workbook with a note in Z1048576", 2, create_sparse_workbook(), "board", "stray cells"),
        ("One opens 999 features in 10 classes", 1, generate_csv(2500, 999, 10), "all", "The models compared"),
    ]:
        with create_app_server(env=DOCKER_ENVIRONMENT) as server:
            asyncio.run(asyncio.wait_for(run_load_benchmark(name, server, *rest), 900))


if __name__ == "__main__":
    main()
