"""Read a course platform's export: a table, a list of links, or a ZIP or directory of students' files."""

from pathlib import Path

from genmodel.cli.marking.submissions.archives import is_archive, read_archive, read_directory
from genmodel.cli.marking.submissions.documents import is_document, read_document
from genmodel.cli.marking.submissions.model import Submissions
from genmodel.cli.marking.submissions.tables import read_submission_table
from genmodel.data.selection import ReadOptions
from genmodel.errors import InputError
from genmodel.readers.table import read_file_bytes


def read_submissions(path: Path, options: ReadOptions) -> Submissions:
    """Read the export at `path`.

    Raises
    ------
    InputError
        If it is unreadable, exceeds a limit, or has no link.
    """
    if path.is_dir():
        submissions = read_directory(path)
    elif is_document(path):
        submissions = read_document(path)
    elif is_archive(path):
        submissions = read_archive(path, options)
    else:
        submissions = read_submission_table(read_file_bytes(path), options)
    if not submissions.is_class_csv and not any(row.links for row in submissions.rows):
        if path.is_dir():
            raise InputError("No file in this directory has a genmodel link.")
        raise InputError("There is no genmodel link in this file.")
    return submissions
