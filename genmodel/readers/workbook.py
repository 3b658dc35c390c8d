"""Convert one sheet of a workbook to CSV text.

The workbook is opened in a child process with a memory limit. Calamine holds the GIL while it reads, which would
block every other session, and it aborts the process on a sheet with one stray cell a million rows down.
"""

import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Mapping
from pathlib import Path

from genmodel.data.formatting import format_list
from genmodel.data.limits import MAX_DECOMPRESSED_MB
from genmodel.errors import InputError, WorkbookError

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
CHILD_SCRIPT = Path(__file__).with_name("workbook_child.py")
MIN_MEMORY_BYTES, MAX_MEMORY_BYTES = 80 * 2**20, 750 * 2**20  # calamine takes up to 100 bytes for each cell
TIMEOUT_SECONDS = 30
MAX_FAILED_SHEETS = 5


def compute_memory_limit(data: bytes) -> int:
    """Return the child process's memory limit in bytes. Raise `InputError` for a corrupt or oversized archive."""
    unpacked_bytes = 4 * len(data)
    if data.startswith(b"PK"):
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                unpacked_bytes = sum(member.file_size for member in archive.infolist())
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise create_unreadable_error() from error
    if unpacked_bytes > MAX_DECOMPRESSED_MB * 10**6:
        raise InputError(
            "The workbook unpacks to more than {limit} MB. Save the sheet as CSV.", limit=MAX_DECOMPRESSED_MB
        )
    return min(MIN_MEMORY_BYTES + 6 * unpacked_bytes, MAX_MEMORY_BYTES)


def read_sheet(data: bytes, sheet: str | None, pad_decimals: bool = True) -> tuple[tuple[str, ...], str, str]:
    """Return all sheet names, the name of the sheet read, and its CSV text. If `sheet` is None, it is inferred."""
    failed_sheets: list[str] = []
    while True:
        request = {
            "sheet": sheet,
            "failed_sheets": failed_sheets,
            "memory_limit": compute_memory_limit(data),
            "pad_decimals": pad_decimals,
        }
        child = _run_child(data, request)
        # The child writes JSON lines to stderr: all sheet names, then the name of each sheet as it opens it.
        reports = [json.loads(line) for line in child.stderr.splitlines() if line.startswith(b'["')]
        if not reports:
            raise create_unreadable_error()
        sheets, last_opened = tuple(reports[0]), reports[-1][0]
        if sheet is not None and sheet not in sheets:
            raise InputError(
                "There is no sheet called “{sheet}”. The sheets are: {sheets}.", sheet=sheet, sheets=format_list(sheets)
            )
        if child.returncode == 0 and (child.stdout or not failed_sheets):
            return sheets, last_opened, child.stdout.decode()
        failed_sheets.append(last_opened)
        if sheet is not None or child.returncode == 0 or len(failed_sheets) == min(len(sheets), MAX_FAILED_SHEETS):
            raise WorkbookError(failed_sheets[0], sheets)


def _run_child(data: bytes, request: Mapping[str, object]) -> subprocess.CompletedProcess[bytes]:
    command = [sys.executable, "-P", str(CHILD_SCRIPT), json.dumps(request)]  # run by path, to avoid importing NumPy
    try:
        return subprocess.run(command, input=data, capture_output=True, timeout=TIMEOUT_SECONDS, check=False)
    except subprocess.TimeoutExpired as error:
        raise create_unreadable_error() from error


def create_unreadable_error() -> InputError:
    return InputError(
        "The workbook could not be read. It may be damaged or locked with a password. Save the sheet as CSV."
    )
