"""`genmodel backup`: copy every live class to one file, while the server may be running."""

import sqlite3
from pathlib import Path

from genmodel.classroom.database import FILE_NAME, write_backup
from genmodel.errors import InputError


def run_backup(directory: Path, target: Path) -> None:
    if not (directory / FILE_NAME).is_file():
        raise InputError("{directory} has no {name}. Give the server's --data.", directory=directory, name=FILE_NAME)
    try:
        target.touch(mode=0o600, exist_ok=False)  # it will hold the teacher's key, and students' names
    except OSError as error:
        raise InputError("{path} could not be created. {cause}.", path=target, cause=error.strerror) from error
    try:
        write_backup(directory, target)
    except sqlite3.Error as error:
        target.unlink()
        raise InputError("The backup failed: {cause}.", cause=error) from error
    print(f"The classes in {directory} are saved in {target}.")
    print(f"To restore them, copy it to an empty folder as {FILE_NAME}, and give that folder as --data.")
