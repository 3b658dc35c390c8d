"""Benchmark the app in headless Chromium against the baseline in usual_app.py."""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.timing import format_duration, format_verdict, print_heading, print_row
from benchmarks.workloads import create_baseline_server, generate_csv, get_cpu_seconds, get_memory_mb
from tests.support.board_page import LAPTOP, BoardPage
from tests.support.chromium import launch_chromium
from tests.support.servers import create_app_server

DURATION_SECONDS = 4
MIN_COMPARE_RATE_RATIO = 0.8  # of the single board's rate
# An update is a screen refresh that changes the text of w or b, of wₖ and bₖ, or of a lesson's numbers.
COUNT_UPDATES = """
window.responses = window.updates = 0;
let previousText = "";
window.WebSocket = class extends WebSocket {
    constructor(url, ...rest) {
        super(url, ...rest);
        if (String(url).includes("/live")) this.addEventListener("message", () => responses++);
    }
};
window.Worker = class extends Worker {
    constructor(...options) {
        super(...options);
        this.addEventListener("message", ({data}) => data.reply && responses++);
    }
};
(function countUpdate() {
    const selectors = [".gm-playground .gm-results-line", ".gm-class-weights", ".gm-side"];
    const text = selectors.map((selector) => document.querySelector(selector)).find(Boolean)?.textContent;
    if (text !== previousText) updates++;
    previousText = text;
    requestAnimationFrame(countUpdate);
})();
"""
# Far from both means, so that on a large board each new point changes the digits that are shown.
SPRAY_POSITION = 0.8, 0.15
COMPARE_SPRAY_POSITION = 0.9, 0.3  # below the captions
# Dispatches one pointer event per refresh, as a real mouse does. Playwright's own are limited by its round trips.
MOVE_IN_CIRCLES = """async (canvas, [x, y, seconds]) => {
    const start = performance.now();
    responses = updates = 0;
    while (performance.now() - start < 1000 * seconds) {
        await new Promise(requestAnimationFrame);
        const angle = (performance.now() - start) / 200;
        const [clientX, clientY] = [x + 50 * Math.sin(angle), y + 50 * (1 - Math.cos(angle))];
        const mouse = {pointerId: 1, pointerType: "mouse", buttons: 1};
        canvas.dispatchEvent(new PointerEvent("pointermove", {clientX, clientY, ...mouse}));
    }
    return [responses, updates];
}"""
COUNT_BASELINE_EDITS = """async (seconds) => {
    const title = () => document.querySelector(".gtitle")?.textContent;
    let edits = 0;
    for (const end = performance.now() + 1000 * seconds; performance.now() < end; edits++) {
        const before = title();
        document.querySelector(".stButton button").click();
        while (title() === before) await new Promise(requestAnimationFrame);
    }
    return edits;
}"""
MEASURE_CLICK_LATENCY = """async (element) => {
    const text = () => document.querySelector(".gm-root[data-state=current] .gm-numbers")?.textContent;
    const [before, start] = [text(), performance.now()];
    element.click();
    while (!text() || text() === before) await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
}"""
LESSON_DRAGS = [
    ("1: the far group", "why-not-regression", None, {"setting": "group"}),
    ("1: the line", "counting-errors", None, {"setting": "normal"}),
    ("1: a third class", "three-classes", None, {"setting": "third"}),
    ("2: the probe", "bayes-rule", None, {"setting": "probe"}),
    ("3: the mean", "maximum-likelihood", None, {"setting": "mean"}),
    (
        "5: a class, with resampling",
        "sharing-the-covariance",
        "Show boundaries from resampled training sets",
        {"moves": 0},
    ),
    ("6: a class", "naive-bayes", None, {"moves": 0}),
    ("8: the cut", "which-mistake", None, {"setting": "cut"}),
    ("9: a class", "more-classes", None, {"moves": 2}),
    ("7: a class, with logistic", "w-and-b", "5 Logistic", {"moves": 0}),
]


def create_instrumented_page(browser):
    page = browser.new_context(**LAPTOP).new_page()
    page.add_init_script(COUNT_UPDATES)
    return BoardPage(page)


def measure_seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def measure_baseline_rate(browser, server):
    page = create_instrumented_page(browser).page
    page.goto(server.url)
    page.wait_for_selector(".gtitle")
    page.evaluate(COUNT_BASELINE_EDITS, 1)
    cpu_seconds, start = get_cpu_seconds(server), time.perf_counter()
    edit_count = page.evaluate(COUNT_BASELINE_EDITS, DURATION_SECONDS)
    result = edit_count / (time.perf_counter() - start), (get_cpu_seconds(server) - cpu_seconds) / edit_count
    page.context.close()
    return result


def measure_drag_rate(browser, server, path, prepare_board, handle_fields):
    """Return updates per second and server CPU seconds per response. If `handle_fields` is None, spray."""
    # Recording slows a page, so a second page locates the handle.
    probe_page, student = create_instrumented_page(browser).record_traffic(), create_instrumented_page(browser)
    for board_page in (probe_page, student):
        prepare_board(board_page.open_url(server.url + path))
        board_page.wait_for_rerun().wait_for_frame()
    spray_position = COMPARE_SPRAY_POSITION if probe_page.frame["subplots"] else SPRAY_POSITION
    x, y = probe_page.locate_handle(**handle_fields) if handle_fields else probe_page.locate_fraction(*spray_position)
    probe_page.page.context.close()
    page = student.page
    page.mouse.move(x, y)
    page.mouse.down()
    cpu_seconds, start = get_cpu_seconds(server), time.perf_counter()
    response_count, update_count = student.board.evaluate(MOVE_IN_CIRCLES, [x, y, DURATION_SECONDS])
    result = update_count / (time.perf_counter() - start), (get_cpu_seconds(server) - cpu_seconds) / response_count
    page.context.close()
    return result


def run_dragging_benchmark(browser, server, baseline):
    print_heading("Dragging", "What moves", "Updates a second", "× usual", "Server CPU an update", "Target")
    base_rate, base_cpu = measure_baseline_rate(browser, baseline)
    print_row("The usual app, 200 points", f"{base_rate:.1f}", "1", format_duration(base_cpu), "")

    def report_result(name, min_speedup, sufficient_rate, *drag):
        rate, cpu_seconds = measure_drag_rate(browser, server, *drag)
        is_met = rate >= min(min_speedup * base_rate, sufficient_rate)
        cost = f"{format_duration(cpu_seconds)} (1/{base_cpu / cpu_seconds:.0f})"
        target = f"{sufficient_rate} a second"
        if min_speedup != sufficient_rate:
            target = f"{min_speedup}× or {target}"
        print_row(name, f"{rate:.0f}", f"{rate / base_rate:.1f}", cost, format_verdict(target, is_met))
        return rate

    def create_drag_case(point_count, tool, *options):
        def prepare_board(student):
            student.upload_file(csv_files[point_count]).count.get_by_text(str(point_count), exact=True).wait_for()
            student.click_button(tool)
            for option in options:
                student.choose_option(option)

        return "", prepare_board, None if tool == "Spray" else {"moves": 0}

    csv_files = {n: generate_csv(n) for n in (200, 5000)}
    for point_count, min_speedup, sufficient_rate in [(200, 10, 55), (5000, 8, 45)]:
        for gesture, *choices in [
            ("Spraying", "Spray", "Shared Σ"),
            ("A whole class, separate Σ", "Move", "Separate Σ"),
        ]:
            report_result(
                f"{gesture}, {point_count:,} points",
                min_speedup,
                sufficient_rate,
                *create_drag_case(point_count, *choices),
            )
    csv_files[2000] = generate_csv(2000)
    single_rate = report_result("Spraying, 2,000 points", 50, 50, *create_drag_case(2000, "Spray", "Shared Σ"))
    min_rate = round(MIN_COMPARE_RATE_RATIO * single_rate)
    report_result("Spraying in Compare, 2,000 points", min_rate, min_rate, *create_drag_case(2000, "Spray", "Compare"))
    csv_files[2000] = generate_csv(2000, class_count=6)
    report_result("Six classes, separate Σ, 2,000 points", 50, 50, *create_drag_case(2000, "Move", "Separate Σ"))
    report_result("A given Gaussian, with its Bayes error", 50, 50, "given", lambda _: None, {"setting": "means.0"})
    for name, path, option, handle_fields in sorted(LESSON_DRAGS, key=lambda drag: drag[0][0]):
        report_result(
            f"Lesson {name}", 6, 45, path, lambda student, o=option: o and student.choose_option(o), handle_fields
        )


def measure_first_visit(browser, url, ready_selector):
    """Return the median seconds to `ready_selector` with a cold cache, and the cold and warm transfer sizes."""
    seconds = []
    for _ in range(5):
        page = browser.new_context(**LAPTOP).new_page()
        network, sizes = page.context.new_cdp_session(page), []
        network.send("Network.enable")
        network.on("Network.loadingFinished", lambda event, s=sizes: s.append(event["encodedDataLength"]))
        network.on(
            "Network.webSocketFrameReceived", lambda e, s=sizes: s.append(len(e["response"]["payloadData"]) * 0.75)
        )
        seconds.append(
            measure_seconds(
                lambda p=page: (p.goto(url), p.wait_for_function(f"document.querySelector('{ready_selector}')"))
            )
        )
        page.wait_for_timeout(300)
        first = sum(sizes)
        page.goto("about:blank")
        page.goto(url)
        page.wait_for_selector(ready_selector)
        second = sum(sizes) - first
        page.context.close()
    return statistics.median(seconds), f"{first / 1e6:.2f} MB, then {second / 1e3:.0f} kB"


def run_latency_benchmark(browser, server, baseline):
    print_heading("Waiting", "Step", "Time", "Note", "Target")
    baseline_seconds, baseline_bytes = measure_first_visit(browser, baseline.url, ".gtitle")
    app_seconds, app_bytes = measure_first_visit(browser, server.url, "[data-state=current]")
    print_row("First visit, the usual app", format_duration(baseline_seconds), baseline_bytes, "")
    print_row(
        "First visit",
        format_duration(app_seconds),
        app_bytes,
        format_verdict("no slower", app_seconds <= baseline_seconds),
    )

    student = create_instrumented_page(browser).open_url(server.url)
    page = student.page

    def report_result(name, seconds, limit):
        verdict = format_verdict(format_duration(limit), max(seconds) <= limit)
        print_row(
            name, format_duration(statistics.median(seconds)), f"slowest {format_duration(max(seconds))}", verdict
        )

    def measure_clicks(selector):
        return [element.evaluate(MEASURE_CLICK_LATENCY) for element in page.locator(selector).all()[1:]]

    report_result("Switch preset", measure_clicks("[data-preset]"), 0.1)
    report_result("Switch model", measure_clicks("[name=covariance]") + measure_clicks("[name=form]"), 0.1)
    seconds = []
    for index in range(7):
        page.locator(".gm-shell summary").click()
        seconds.append(page.locator(".gm-page-list > a").nth(index).evaluate(MEASURE_CLICK_LATENCY))
    seconds.append(page.get_by_role("link", name="Playground").first.evaluate(MEASURE_CLICK_LATENCY))
    report_result("Switch to a lesson, or back", seconds, 0.5)

    scores, charts = page.get_by_role("region", name="The models compared"), page.locator(".barlayer .trace").first
    scores_seconds = measure_seconds(
        lambda: (page.get_by_role("link", name="All features").first.click(), scores.wait_for())
    )
    note = f"its charts {format_duration(scores_seconds + measure_seconds(charts.wait_for))}"
    print_row(
        "Switch to All features", format_duration(scores_seconds), note, format_verdict("500 ms", scores_seconds <= 0.5)
    )
    student.navigate_to("5. Sharing")
    curves_seconds = measure_seconds(
        lambda: (student.open_next_part(), page.locator(".scatterlayer .trace").nth(7).wait_for())
    )
    print_row("Error curves, new draws", format_duration(curves_seconds), "with a spinner", "")
    page.context.close()


def print_file_step(name, size, start, server):
    elapsed = format_duration(time.perf_counter() - start)
    print_row(name, size, elapsed, f"{get_memory_mb(server, peak=True):.0f} MB", "")


def run_files_benchmark(browser):
    print_heading("Files in the browser", "Step", "Input", "Time", "Server's peak memory", "Target")
    for row_count, feature_count in [(200, 2), (1_000_000, 2), (50_000, 50)]:
        with create_app_server() as server, tempfile.TemporaryDirectory() as directory:
            path = Path(directory, "table.csv")
            student = create_instrumented_page(browser).open_url(server.url).click_button("Pokémon").wait_for_frame()
            path.write_bytes(generate_csv(row_count, feature_count))
            size, page = f"{row_count:,}×{feature_count}", student.page
            is_plotted = f"document.querySelector('[data-testid=readout-count]').textContent === '{row_count}'"
            start = time.perf_counter()
            page.set_input_files("input[type=file]", path)
            page.wait_for_function(is_plotted)
            seconds, peak = time.perf_counter() - start, get_memory_mb(server, peak=True)
            verdict = format_verdict("3 s, 500 MB", seconds < 3 and peak < 500)
            print_row("Upload to picture", size, format_duration(seconds), f"{peak:.0f} MB", verdict)
            start = time.perf_counter()
            student.click_button("Export").download_file("Points (CSV)")
            print_file_step("Export the points", size, start, server)
            student.click_button("Close")
            start = time.perf_counter()
            page.get_by_role("link", name="All features").first.click()
            page.get_by_role("region", name="The models compared").wait_for()
            print_file_step("All features", size, start, server)
            student.wait_for_table()
            print_file_step("…with its folds", size, start, server)
            page.context.close()


def main():
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        with create_app_server() as server, create_baseline_server() as baseline:
            run_dragging_benchmark(browser, server, baseline)
            run_latency_benchmark(browser, server, baseline)
        run_files_benchmark(browser)


if __name__ == "__main__":
    main()
