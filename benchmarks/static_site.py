"""Benchmark a fresh build of the static site behind `http.server`."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.browser import (
    DURATION_SECONDS,
    MOVE_IN_CIRCLES,
    SPRAY_POSITION,
    create_instrumented_page,
    measure_seconds,
)
from benchmarks.network import create_link_fragment
from benchmarks.timing import format_duration, format_verdict, print_heading, print_row
from tests.support.chromium import launch_chromium
from tests.support.relay import Relay
from tests.support.servers import create_file_server

VISIT_COUNT = 3


def measure_visit(page, url):
    """Return the seconds until the prerendered frame is shown, and until the engine's first frame is."""
    start, seconds = time.perf_counter(), []
    page.goto(url, wait_until="commit")
    for selector in ("[data-testid=readout-w]", "[data-state=current]"):
        page.wait_for_function(f"document.querySelector('{selector}')", timeout=120_000)
        seconds.append(time.perf_counter() - start)
    return seconds


def measure_cold_and_warm_visits(browser, url):
    page = create_instrumented_page(browser).page
    first_paint_seconds, cold_seconds = measure_visit(page, url)
    page.wait_for_function("navigator.serviceWorker.controller", timeout=120_000)
    page.goto("about:blank")
    warm_seconds = measure_visit(page, url)[1]
    page.context.close()
    return first_paint_seconds, cold_seconds, warm_seconds


def measure_spraying_rate(browser, url, point_count):
    student = create_instrumented_page(browser).open_url(url + create_link_fragment(point_count))
    student.count.get_by_text(str(point_count), exact=True).wait_for()
    student.page.wait_for_function("navigator.serviceWorker.controller")
    student.page.context.set_offline(True)
    start_position = student.locate_fraction(*SPRAY_POSITION)
    student.page.mouse.move(*start_position)
    student.page.mouse.down()
    update_count = student.board.evaluate(MOVE_IN_CIRCLES, [*start_position, DURATION_SECONDS])[1]
    student.page.context.close()
    return update_count / DURATION_SECONDS


def main():
    print_heading("The static site", "Step", "Result", "Target")
    with tempfile.TemporaryDirectory() as root, sync_playwright() as playwright:
        directory, browser = Path(root, "course", "genmodel"), launch_chromium(playwright)
        command = [sys.executable, "-m", "genmodel.cli", "site", directory]
        seconds = measure_seconds(lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL))
        size_mb = sum(path.stat().st_size for path in directory.rglob("*")) / 1e6
        print_row("Build it", f"{format_duration(seconds)}, for {size_mb:.0f} MB", "")
        with (
            create_file_server(directory) as site,
            Relay(site.port, round_trip_seconds=0.03, bits_per_second=20e6) as relay,
        ):
            throttled_url = site.url.replace(str(site.port), str(relay.port))
            for name, url, visit_count in [
                ("on loopback", site.url, VISIT_COUNT),
                ("at 20 Mbit/s and 30 ms", throttled_url, 1),
            ]:
                visits = [measure_cold_and_warm_visits(browser, url) for _ in range(visit_count)]
                first_paint_seconds, cold_seconds, warm_seconds = map(statistics.median, zip(*visits, strict=True))
                print_row(
                    f"The opening picture, {name}",
                    format_duration(first_paint_seconds),
                    format_verdict("1 s", first_paint_seconds < 1),
                )
                print_row(f"Live on a first visit, {name}", format_duration(cold_seconds), "")
                print_row(
                    f"Live on a second visit, {name}",
                    format_duration(warm_seconds),
                    format_verdict("3 s", warm_seconds < 3),
                )
            for point_count in (200, 5000):
                rate = measure_spraying_rate(browser, site.url, point_count)
                print_row(
                    f"Spraying offline, separate Σ, {point_count:,} points",
                    f"{rate:.0f} a second",
                    format_verdict(55, rate >= 55),
                )


if __name__ == "__main__":
    main()
