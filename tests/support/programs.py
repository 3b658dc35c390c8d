"""Find and run the external programs that tests need."""

import os
import shutil
import subprocess

from tests.support.servers import ROOT

# .ci/run installs conda-forge's programs in .venv/drivers. Debian installs nginx and runc in /usr/sbin.
SEARCH_PATH = os.pathsep.join([str(ROOT / ".venv" / "drivers" / "bin"), os.environ["PATH"], "/usr/sbin"])


def find_program(*names):
    """Return the path of the first of `names` that is installed."""
    path = next(filter(None, (shutil.which(name, path=SEARCH_PATH) for name in names)), None)
    assert path, f"{names[0]} is not installed. .ci/run shows how to get it."
    return path


def run_command(*command, **options):
    """Return stdout. A non-zero exit status fails the test."""
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def is_successful(program, *arguments):
    """Return whether `program` is installed and exits with status 0."""
    path = shutil.which(program, path=SEARCH_PATH)
    return path is not None and subprocess.run([path, *arguments], capture_output=True).returncode == 0
