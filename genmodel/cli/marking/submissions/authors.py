"""Identify the student that a row or a file belongs to. The name inside a link cannot: a copied link copies it."""

import re
from pathlib import PurePosixPath

EMAIL_HEADING = re.compile(r"(student )?e-?mail( address)?|(电子)?邮箱|電子郵件(地址)?")
NAME_HEADING = re.compile(
    r"((full|first|last|given|family|student|user) ?)?name|surname|student|user|identifier|id number"
    r"|(student|user|sis user|sis login|sis) ?(id|number|no\.?)|姓名|名字|姓|名|[学學][号號生]"
)
ID_HEADING = re.compile(r"id")  # forms also number their responses under it
IDENTITY_HEADINGS = (EMAIL_HEADING, NAME_HEADING, ID_HEADING)  # most reliable first
TIME_OR_LINK = re.compile(r"\d:\d\d|https?://|#v\d")
MOODLE_FILE_NAME = re.compile(r"(.+_\d+)_assignsubmission")
CANVAS_FILE_NAME = re.compile(r"[^_]+_(?:LATE_)?(\d+)_(?:link|text|\d+_)")


def is_identity_heading(heading: str) -> bool:
    return any(pattern.fullmatch(_normalise_text(heading)) for pattern in IDENTITY_HEADINGS)


def find_row_authors(headings: list[str], rows: list[list[str]]) -> list[str]:
    """Return a key for the student of each row, or "" where there is none. `rows` have equal lengths."""
    columns = _find_identity_columns(headings, rows)
    return [_normalise_text(" ".join(row[column] for column in columns)) for row in rows]


def find_file_author(path: PurePosixPath) -> str:
    """Return a key for the student of the file at `path`, which is relative to the directory of all students."""
    for part in path.parts:
        if match := MOODLE_FILE_NAME.match(part) or CANVAS_FILE_NAME.match(part):
            return match[1]
    if len(path.parts) > 1:
        return path.parts[0]
    return re.sub(r" ?\(\d+\)$", "", path.stem)  # a browser numbers a second download


def _find_identity_columns(headings: list[str], rows: list[list[str]]) -> list[int]:
    for pattern in IDENTITY_HEADINGS:
        columns = [index for index, heading in enumerate(headings) if pattern.fullmatch(_normalise_text(heading))]
        if any(_normalise_text(row[column]) not in ("", "anonymous") for row in rows for column in columns):
            return columns
    if any(map(is_identity_heading, headings)):
        return []
    for index, cells in enumerate(zip(*rows, strict=True)):
        if len(set(cells)) > 1 and not any(map(TIME_OR_LINK.search, cells)):
            return [index]
    return []


def _normalise_text(text: str) -> str:
    return " ".join(text.replace("_", " ").casefold().split())
