"""Find the links in one student's file: text, HTML, a shortcut, an email or an office document."""

import email
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from genmodel.cli.marking.submissions.links import Link, find_links
from genmodel.cli.marking.submissions.model import FILE_HEADINGS, SubmissionRow, Submissions
from genmodel.data.limits import MAX_FILE_BYTES, MAX_FILE_MB
from genmodel.errors import InputError
from genmodel.readers.table import read_file_bytes

DOCUMENT_SUFFIXES = {".html", ".htm", ".url", ".webloc", ".eml", ".rtf", ".pdf", ".docx", ".pptx", ".odt", ".odp"}
MEDIA_SUFFIXES = {".png", ".jpg", ".jpeg", ".gif", ".heic", ".webp", ".bmp", ".tiff", ".emf", ".mp4", ".mov"}
ZIP_SIGNATURE = b"PK\x03\x04"
# zipfile raises RuntimeError for a password, and for an unsupported compression method.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)
# Printable ASCII, and the UTF-8 of a soft hyphen or a zero-width space. Searching only these skips binary data quickly.
TEXT_RUN = re.compile(rb"[\t\r\n -~\xc2\xad\xe2\x80\x8b]{12,}")
# The markup between two runs of one paragraph. Editors split a pasted link into several.
RUN_BOUNDARY = re.compile(
    r"</([wa]):(t|instrText)>(?:<(?!/?\1:(?:p|br|tab|t|instrText)\b)[^<>]*>)*+<\1:\2\b[^<>]*>"
    r"|</?text:(?:span|soft-page-break)\b[^<>]*>"
)
# Office stores the fragment of a hyperlink separately, in a field switch or an attribute.
FRAGMENT_SEPARATOR = re.compile(r'" \\{1,2}l "| (?:w:anchor|location)="')


def is_document(path: Path) -> bool:
    return path.suffix.lower() in DOCUMENT_SUFFIXES


def read_document(path: Path) -> Submissions:
    """Read a single document, which can hold the links of any number of students."""
    links = find_document_links(unpack_document(path.name, read_file_bytes(path)))
    return Submissions(FILE_HEADINGS, [SubmissionRow([path.name], links)])


def unpack_document(name: str, data: bytes) -> list[bytes]:
    """Return the parts that can hold a link, of the file called `name`.

    Raises
    ------
    InputError
        If the file is too large, damaged or encrypted.
    """
    _check_size(len(data))
    if _is_media(name):
        return []
    if data.startswith(ZIP_SIGNATURE):
        return list(_read_zip_parts(data))
    if name.lower().endswith((".eml", ".mht", ".mhtml")):
        payloads = (part.get_payload(decode=True) for part in email.message_from_bytes(data).walk())
        return [payload for payload in payloads if isinstance(payload, bytes)]
    return [data]


def find_document_links(parts: list[bytes]) -> list[Link]:
    return find_links(map(_extract_text, parts))


def _extract_text(part: bytes) -> str:
    """Links are ASCII, so the encoding is irrelevant once the NUL bytes of UTF-16 are removed."""
    text = b"\n".join(TEXT_RUN.findall(part.replace(b"\0", b""))).decode(errors="replace")
    return FRAGMENT_SEPARATOR.sub("#", RUN_BOUNDARY.sub("", text))


def create_unpacking_error() -> InputError:
    return InputError("The file could not be unpacked. It may be damaged or locked with a password.")


def _read_zip_parts(data: bytes) -> Iterator[bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not _is_media(member.filename)]
            _check_size(sum(member.file_size for member in members))
            yield from map(archive.read, members)
    except InputError:
        raise
    except ZIP_ERRORS as error:
        raise create_unpacking_error() from error


def _is_media(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in MEDIA_SUFFIXES


def _check_size(byte_count: int) -> None:
    if byte_count > MAX_FILE_BYTES:
        raise InputError("This file holds more than {limit} MB. Ask for the link in a text file.", limit=MAX_FILE_MB)
