"""Print every benchmark's table, or only those named: python -m benchmarks browser"""

import subprocess
import sys

# Run each benchmark in its own process, so that none inherits memory or threads.
for name in sys.argv[1:] or [
    "browser",
    "network",
    "static_site",
    "command",
    "library",
    "classroom",
    "live_class",
    "memory",
]:
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
