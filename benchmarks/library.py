"""Benchmark the library against scikit-learn's fastest solver for the same model."""

import ctypes
import re
import sys
import tracemalloc
import warnings
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis as LDA
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis as QDA
from sklearn.linear_model import LinearRegression, LogisticRegression, Perceptron, RidgeClassifier
from sklearn.naive_bayes import BernoulliNB, GaussianNB
from sklearn.svm import SVC, LinearSVC

from benchmarks.timing import format_duration, format_verdict, measure_median_seconds, print_heading, print_row
from genmodel import fit_bernoulli, fit_gaussian, rivals

SHAPES = [  # rows, features, classes
    (200, 2, 2),
    (1_000_000, 2, 2),
    (100_000, 50, 2),
    (200_000, 10, 100),
    (63, 2308, 4),
    (300, 800, 25),
    (3000, 700, 12),
    (15_000, 300, 20),
    (400, 10_000, 2),
]


def generate_dataset(n, d, k, rng):
    labels = rng.permutation(n) % k
    x = rng.normal(size=(n, d))
    x[:, 1:] += 0.4 * x[:, :-1]
    return x + rng.normal(size=(k, d))[labels] * 1.4 / np.sqrt(d), labels


def compare_calls(name, size, call, baselines):
    """Print the time and memory of `call`, relative to the fastest of `baselines`."""
    seconds, *baseline_seconds = measure_median_seconds(call, *baselines, rounds=2)
    ratio = min(baseline_seconds) / seconds
    memory = measure_peak_bytes(call) / measure_peak_bytes(baselines[np.argmin(baseline_seconds)])
    cells = format_duration(seconds), format_duration(min(baseline_seconds)), f"{ratio:.1f}×", f"{memory:.2f}×"
    print_row(name, size, *cells, format_verdict("2× in under 2×", ratio >= 2 and memory < 2))


def run_models_benchmark(x, y):
    (n, d), k, bits = x.shape, y.max() + 1, (x > 0.5).astype(float)
    size = f"{n:,}×{d:,}, {k} classes"
    # scikit-learn refuses a Σ that it cannot invert.
    solvers = ["svd", *(["lsqr"] if d < 1000 else []), *(["eigen"] if n > 2 * d else [])]
    quadratic = [QDA(), QDA(solver="eigen")] if n / k > d else []
    for name, points, fit, baselines in [
        ("shared", x, fit_gaussian, [LDA(solver=solver) for solver in solvers]),
        ("separate", x, partial(fit_gaussian, covariance="separate"), quadratic),
        ("naive Bayes", x, partial(fit_gaussian, covariance="separate", diagonal=True), [GaussianNB()]),
        ("Bernoulli", bits, fit_bernoulli, [BernoulliNB(binarize=None)]),
    ]:
        if baselines:
            compare_calls(
                f"Fit, {name}",
                size,
                partial(fit, points, y),
                [partial(baseline.fit, points, y) for baseline in baselines],
            )
            call, baseline_call = fit(points, y).predict_proba, baselines[0].predict_proba
            compare_calls(f"Posteriors, {name}", size, partial(call, points), [partial(baseline_call, points)])


def run_linear_classifiers_benchmark(x, y):
    logistic = [LogisticRegression(alpha=0, solver=s) for s in ("lbfgs", "newton-cholesky")]
    exact_svm = [SVC(kernel="linear")] if len(x) < 1000 else []
    for name, call, baselines in [
        ("Least squares", rivals.least_squares, [LinearRegression(), RidgeClassifier(alpha=0)]),
        ("Logistic", rivals.logistic, logistic),
        ("Perceptron", rivals.perceptron, [Perceptron()]),
        ("SVM", rivals.svm, [LinearSVC(loss="hinge"), *exact_svm]),
    ]:
        compare_calls(
            name,
            f"{len(x):,}×{x.shape[1]}",
            partial(call, x, y == 0),
            [partial(baseline.fit, x, y) for baseline in baselines],
        )


def measure_peak_bytes(call):
    """`tracemalloc` misses what C code allocates, and RSS misses allocations smaller than a page."""
    tracemalloc.start()
    call()
    traced = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    resident = (
        min(measure_rss_growth(call), measure_rss_growth(call)) if sys.platform == "linux" else 0
    )  # noise only adds
    return max(traced, resident)


def measure_rss_growth(call):
    def read_peak_rss():
        return 1024 * int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])

    ctypes.CDLL(None).malloc_trim(0)  # otherwise `call` could reuse freed memory without raising RSS
    Path("/proc/self/clear_refs").write_text("5")  # resets VmHWM
    before = read_peak_rss()
    call()
    return read_peak_rss() - before


def main():
    warnings.simplefilter("ignore")
    rng = np.random.default_rng()  # new data on every run, so that nothing is tuned to it
    print_heading("Library", "Call", "Input", "genmodel", "scikit-learn", "Speed-up", "Memory", "Target")
    for shape in SHAPES:
        run_models_benchmark(*generate_dataset(*shape, rng))
    for n, d in [(200, 2), (100_000, 2), (20_000, 20)]:
        run_linear_classifiers_benchmark(*generate_dataset(n, d, 2, rng))

    print_heading("Ten times the rows", "Call", "Rows", "Time", "Peak memory")
    for covariance in ("shared", "separate"):
        fits = [partial(fit_gaussian, *generate_dataset(n, 2, 2, rng), covariance) for n in (300_000, 3_000_000)]
        (short, long), (small, large) = measure_median_seconds(*fits), map(measure_peak_bytes, fits)
        print_row(f"Fit, {covariance}", "300,000 to 3,000,000", f"{long / short:.1f}×", f"{large / small:.1f}×")


if __name__ == "__main__":
    main()
