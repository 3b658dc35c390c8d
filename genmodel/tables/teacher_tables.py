"""The tables in the directory given by --tables or GENMODEL_TABLES, which every user can open."""

import hashlib
import os
import sys
from functools import cache
from pathlib import Path

from genmodel.data.selection import File, TableChoices
from genmodel.document.conversion import create_document
from genmodel.document.schema import Source
from genmodel.errors import InputError
from genmodel.readers.board_selection import restrict_to_board
from genmodel.readers.dataset_builder import build_dataset
from genmodel.readers.guess import guess_selection
from genmodel.readers.table import read_file_bytes, read_table
from genmodel.scenes.spec import PresetEntry

MAX_TABLES = 24


@cache
def list_teacher_files(directory: Path | None) -> dict[str, Path]:
    """Return the paths by file name, without hidden files and Excel's lock files."""
    if directory is None:
        return {}
    try:
        paths = sorted(path for path in directory.iterdir() if path.is_file() and not path.name.startswith((".", "~$")))
    except OSError as error:
        raise InputError(
            "The folder {path} could not be read. {cause}.", path=directory, cause=error.strerror
        ) from error
    for path in paths[MAX_TABLES:]:
        print(f"genmodel: {path.name} is left out. Only the first {MAX_TABLES} files are read.", file=sys.stderr)
    return {path.name: path for path in paths[:MAX_TABLES]}


@cache
def load_teacher_presets(directory: Path | None) -> dict[str, PresetEntry]:
    """Return the tables that the board can show, by preset id."""
    presets_by_id = {}
    for name, path in list_teacher_files(directory).items():
        try:
            data = read_file_bytes(path)
            table = read_table(data)
            dataset = build_dataset(table, restrict_to_board(table, guess_selection(table)))
        except InputError as error:
            print(f"genmodel: {name} is not among the presets. {error}", file=sys.stderr)
            continue
        preset_id = f"class:{hashlib.sha256(os.fsencode(name)).hexdigest()[:12]}"  # hashed, as links contain it
        source = Source(preset_id, name, table=TableChoices(File("teacher", name, name, len(data))))
        presets_by_id[preset_id] = PresetEntry(path.stem, name, create_document(dataset, source))
    return presets_by_id
