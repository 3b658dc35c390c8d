"""Time calls and print results as the rows of a Markdown table."""

import statistics
import time


def measure_median_seconds(*calls, rounds=3, seconds_per_round=0.15):
    """Return each call's median time. The calls are interleaved, so that background load affects them equally."""
    samples_by_call = [[] for _ in calls]
    for _ in range(rounds):
        for call, samples in zip(calls, samples_by_call, strict=True):
            time.sleep(0.15)  # let NumPy's and SciPy's thread pools stop spinning
            deadline = time.perf_counter() + seconds_per_round
            while (start := time.perf_counter()) < deadline:
                call()
                samples.append(time.perf_counter() - start)
    return [statistics.median(samples) for samples in samples_by_call]


def format_duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def print_heading(title, *columns):
    print(f"\n### {title}\n")
    print_row(*columns)
    print_row(*["---"] * len(columns))


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def format_verdict(target, is_met):
    return f"{target}: {'met' if is_met else '**missed**'}"
