"""Benchmark spraying in Chromium under network latency, limited bandwidth and CPU throttling."""

import math
import time

from playwright.sync_api import sync_playwright

from benchmarks.browser import COUNT_UPDATES, DURATION_SECONDS, MOVE_IN_CIRCLES, SPRAY_POSITION
from benchmarks.timing import format_verdict, print_heading, print_row
from benchmarks.workloads import generate_csv
from genmodel.document.links import encode_link
from genmodel.document.schema import Document, Points
from tests.support.board_page import LAPTOP, PHONE, BoardPage
from tests.support.chromium import launch_chromium
from tests.support.relay import Relay
from tests.support.servers import create_app_server
from tests.support.table_files import load_dataset


def create_link_fragment(point_count):
    dataset = load_dataset(generate_csv(point_count))
    x, y = dataset.points.round(2).T.tolist()
    points = Points(x, y, dataset.labels.tolist(), [0] * point_count)
    return f"#{encode_link(Document(points=points, settings={'covariance': 'separate'}))}"


def measure_spraying(
    browser, server, point_count, round_trip_seconds=0.0, bits_per_second=math.inf, cpu_slowdown=1, is_pressed=True
):
    """Return updates per second, bytes up and bytes down per response, and total bits per second."""
    with Relay(server.port) as relay:
        page = browser.new_context(**PHONE | {"device_scale_factor": 2} if cpu_slowdown > 1 else LAPTOP).new_page()
        page.add_init_script(COUNT_UPDATES)
        student = BoardPage(page).open_url(relay.url + create_link_fragment(point_count))
        student.count.get_by_text(str(point_count), exact=True).wait_for()
        if round_trip_seconds:  # the board measures the round-trip time when it connects
            relay.delay_seconds = round_trip_seconds / 2
            student.reload_page()
        relay.bits_per_second = bits_per_second
        start_position = student.wait_for_rerun().locate_fraction(*SPRAY_POSITION)
        page.mouse.move(*start_position)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": cpu_slowdown})
        if is_pressed:
            page.mouse.down()
        before, start = dict(relay.byte_counts), time.perf_counter()
        response_count, update_count = student.board.evaluate(MOVE_IN_CIRCLES, [*start_position, DURATION_SECONDS])
        seconds = time.perf_counter() - start
        bytes_up, bytes_down = (relay.byte_counts[direction] - before[direction] for direction in before)
        page.context.close()
    return (
        update_count / DURATION_SECONDS,
        bytes_up / max(response_count, 1),
        bytes_down / max(response_count, 1),
        8 * (bytes_up + bytes_down) / seconds,
    )


def main():
    with sync_playwright() as playwright, create_app_server() as server:
        browser = launch_chromium(playwright)
        columns = "Points", "Updates a second", "Target", "Bytes an update, up and down", "Target"
        print_heading("Spraying on Wi-Fi and phones", "Link and device", *columns)
        for name, point_count, target, conditions in [
            ("Round trip of 80 ms", 200, 50, {"round_trip_seconds": 0.08}),
            ("Round trip of 150 ms", 200, 45, {"round_trip_seconds": 0.15}),
            ("2 Mbit/s and 30 ms", 2000, 40, {"round_trip_seconds": 0.03, "bits_per_second": 2e6}),
            ("Laptop on loopback", 7700, 45, {}),
            ("Phone, processor slowed 4 times", 200, 45, {"cpu_slowdown": 4}),
            ("Phone, processor slowed 4 times", 7700, 30, {"cpu_slowdown": 4}),
        ]:
            rate, bytes_up, bytes_down, _ = measure_spraying(browser, server, point_count, **conditions)
            sizes = (
                f"{bytes_up:.0f}, {bytes_down:,.0f}",
                format_verdict("300, 2,500", bytes_up <= 300 and bytes_down <= 2500),
            )
            print_row(name, f"{point_count:,}", f"{rate:.0f}", format_verdict(target, rate >= target), *sizes)
        bit_rate = measure_spraying(browser, server, 7700, is_pressed=False)[-1]
        print_row(
            "Hovering", "7,700", "", "", f"{bit_rate / 1000:.1f} kbit/s", format_verdict("20 kbit/s", bit_rate < 20_000)
        )


if __name__ == "__main__":
    main()
