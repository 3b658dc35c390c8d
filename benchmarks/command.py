"""Time `genmodel fit` against a pandas and scikit-learn script on the same file, and time `genmodel mark`.

With --formats, measure only how time and memory grow with the row count in each file format.
"""

import gzip
import io
import subprocess
import sys
import tempfile
import zipfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from msgspec.structs import replace

from benchmarks.timing import format_duration, format_verdict, measure_median_seconds, print_heading, print_row
from benchmarks.workloads import generate_csv
from genmodel.document.links import encode_link
from genmodel.document.schema import Points
from genmodel.scenes.activities.built_in import get_built_in_activities
from genmodel.scenes.activities.start import start_activity
from tests.support.file_formats import build_zip
from tests.support.table_files import build_workbook

BASELINE_SCRIPT = """
import sys, pandas
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
path = sys.argv[1]
options = {"sep": ";", "decimal": ","} if "commas" in path else {}
table = pandas.read_excel(path, engine="calamine") if path.endswith("xlsx") else pandas.read_csv(path, **options)
print(LinearDiscriminantAnalysis(solver="lsqr").fit(table.iloc[:, :-1], table.iloc[:, -1]).coef_)
"""
# A fresh parent, because a child's `ru_maxrss` includes the memory of the process that it was forked from.
MEASURE_SCRIPT = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run([sys.executable, "-m", "genmodel.cli", "fit", *sys.argv[1:]], check=True, stdout=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak_bytes / 1e6)
"""
ROW_COUNTS = (100_000, 1_000_000)


def generate_workbook(row_count):
    header, *lines = (line.split(",") for line in generate_csv(row_count).decode().splitlines())
    return build_workbook(Data=[header, *([float(x), float(y), label] for x, y, label in lines)])


def create_hand_in_link(student):
    start = start_activity(get_built_in_activities()["ellipse"].document)
    x, y = np.random.default_rng().normal(size=(2, 200)).round(2).tolist()
    points, activity = Points(x, y, [0, 1] * 100, [0] * 200), replace(start.activity, student=student)
    return f"http://localhost:8501/#{encode_link(replace(start, points=points, edited=True, activity=activity))}"


def write_exports(directory, student_count):
    """Return the paths of a CSV and a ZIP that hold the same hand-ins."""
    links = {f"student{index}": create_hand_in_link(f"student{index}") for index in range(student_count)}
    csv_path, zip_path = Path(directory, "export.csv"), Path(directory, "export.zip")
    csv_path.write_text("Name,Grade,Online text\n" + "".join(f"{name},,<p>{url}</p>\n" for name, url in links.items()))
    with zipfile.ZipFile(zip_path, "w", zipfile.ZIP_DEFLATED) as archive:
        for index, (name, url) in enumerate(links.items()):
            archive.writestr(f"{name}_{index}_link.html", f'<meta content="0; url={url}"><a href="{url}">Open</a>')
    return csv_path, zip_path


def generate_format_files(row_count):
    """Return each format's files: the table, then any label file. JSON has short values, to stay within 25 MB."""
    csv = generate_csv(row_count)
    frame = pd.read_csv(io.BytesIO(csv))
    short = pd.DataFrame({"x": frame.f0.abs().round(1), "y": frame.f1.abs().round(1), "c": (frame.label == "cat") * 1})
    return {
        "CSV": [csv],
        "gzip": [gzip.compress(csv, 1)],
        "ZIP": [build_zip({"table.csv": csv})],
        "Parquet": [frame.to_parquet()],
        "JSON": [short.to_json(orient="records").encode()],
        "JSON Lines": [short.to_json(orient="records", lines=True).encode()],
        "Label file": [frame[names].to_csv(index=False).encode() for names in (["f0", "f1"], ["label"])],
    }


def measure_fit(directory, contents):
    """Return the wall time, the CPU time and the peak RSS in MB of the largest process."""
    paths = [Path(directory, name) for name in ("table", "labels")]
    for path, data in zip(paths, contents, strict=False):
        path.write_bytes(data)
    arguments = [paths[0], *(["--label-file", paths[1]] if len(contents) > 1 else [])]
    output = subprocess.run([sys.executable, "-c", MEASURE_SCRIPT, *arguments], check=True, stdout=subprocess.PIPE)
    return map(float, output.stdout.split())


def benchmark_formats():
    print_heading("Formats", "Format", "Rows", "Size", "Time", "CPU time", "Peak memory")
    with tempfile.TemporaryDirectory() as directory:
        for row_count in ROW_COUNTS:
            for name, contents in generate_format_files(row_count).items():
                *seconds, peak_mb = measure_fit(directory, contents)
                size = f"{sum(map(len, contents)) / 1e6:.1f} MB"
                print_row(name, f"{row_count:,}", size, *map(format_duration, seconds), f"{peak_mb:.0f} MB")


def main():
    benchmark_formats()
    print_heading("Command", "File", "genmodel fit", "pandas and scikit-learn", "Speed-up", "Target")
    files = {
        "200×2.csv": generate_csv(200),
        "200×2.xlsx": generate_workbook(200),
        "1,000,000×2.csv": generate_csv(1_000_000),
        "1,000,000×2, decimal commas.csv": generate_csv(1_000_000).replace(b",", b";").replace(b".", b","),
        "50,000×50.csv": generate_csv(50_000, 50),
        "2,500×999.csv": generate_csv(2500, 999),
        "100,000×2.xlsx": generate_workbook(100_000),
    }
    run = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL)
    with tempfile.TemporaryDirectory() as directory:
        for name, data in files.items():
            path = Path(directory, name)
            path.write_bytes(data)
            commands = ["-m", "genmodel.cli", "fit", path], ["-c", BASELINE_SCRIPT, path]
            app_seconds, baseline_seconds = measure_median_seconds(
                *(partial(run, [sys.executable, *command]) for command in commands)
            )
            target = format_verdict("1 s", app_seconds < 1) if len(data) < 100_000 else ""
            print_row(
                name,
                format_duration(app_seconds),
                format_duration(baseline_seconds),
                f"{baseline_seconds / app_seconds:.1f}×",
                target,
            )

        print_heading("Marking", "Hand-ins of 200 points", "CSV", "ZIP")
        for student_count in (120, 3000):
            commands = [
                [sys.executable, "-m", "genmodel.cli", "mark", path] for path in write_exports(directory, student_count)
            ]
            seconds = measure_median_seconds(
                *(partial(run, command, stderr=subprocess.DEVNULL) for command in commands)
            )
            print_row(f"{student_count:,}", *map(format_duration, seconds))


if __name__ == "__main__":
    benchmark_formats() if "--formats" in sys.argv else main()
