"""The baseline server, process measurements and generated input for the benchmarks."""

import sys
from pathlib import Path

import numpy as np
import psutil
import pyarrow as pa
import pyarrow.csv

from tests.support.servers import Server


def create_baseline_server():
    options = ["--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    script = Path(__file__).with_name("usual_app.py")
    return Server(sys.executable, "-m", "streamlit", "run", script, *options, "--browser.gatherUsageStats=false")


def get_cpu_seconds(server):
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


def get_memory_mb(server, peak=False):
    """Return the current RSS in MB, or with `peak` the maximum so far, which needs Linux."""
    if not peak:
        return psutil.Process(server.process.pid).memory_info().rss / 1e6
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def generate_csv(row_count, feature_count=2, class_count=2):
    """Return the bytes of a CSV file of unseeded random data."""
    rng = np.random.default_rng()
    labels = rng.integers(class_count, size=row_count)
    centres = (
        rng.normal(size=(class_count, feature_count)) * 2
        if class_count > 2
        else np.outer([0, 1.5], np.ones(feature_count))
    )
    names = np.array([f"kind {k}" for k in range(class_count)] if class_count > 2 else ["cat", "dog"])
    columns = {f"f{j}": (rng.normal(size=row_count) + centres[labels, j]).round(5) for j in range(feature_count)}
    output = pa.BufferOutputStream()
    options = pyarrow.csv.WriteOptions(quoting_style="none")
    pyarrow.csv.write_csv(pa.table(columns | {"label": names[labels]}), output, options)
    return output.getvalue().to_pybytes()
