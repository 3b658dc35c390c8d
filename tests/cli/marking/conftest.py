import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from genmodel.cli import main
from tests.support.submissions import format_csv, parse_csv


class Output(NamedTuple):
    status: int
    rows: list
    messages: str


@pytest.fixture
def run_mark(tmp_path, monkeypatch, capsys):
    """Run `genmodel mark` on a path, on bytes, or on the rows of a CSV."""

    def run_command(export, *options):
        if not isinstance(export, Path):
            (tmp_path / "export").write_bytes(export if isinstance(export, bytes) else format_csv(export))
            export = tmp_path / "export"
        monkeypatch.setattr(sys, "argv", ["genmodel", "mark", *map(str, [export, *options])])
        status, captured = main(), capsys.readouterr()
        return Output(status, parse_csv(captured.out), captured.err)

    return run_command
