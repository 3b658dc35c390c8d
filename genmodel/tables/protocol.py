"""The requests and responses of the table pages. Messages common to all jobs are in `job.py`."""

from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct

from genmodel.data.limits import MAX_FILE_BYTES, create_file_size_error
from genmodel.data.selection import File, TableChoices
from genmodel.document.schema import Document
from genmodel.engine.protocol import DocumentResponse
from genmodel.i18n import tr
from genmodel.templates import Markup

Page = Literal["board", "all"]


class Change(Struct):
    """One input event from a form control."""

    name: str
    key: str = ""  # the column, class or file that the control applies to
    value: str = ""


class LoadedTable(Struct):
    """The choices behind the board's current points, and whether the user has edited those points."""

    table: TableChoices
    edited: bool


class RenderPage(Struct, tag=True):
    """Apply `changes` to `choices`, and render `page`."""

    page: Page
    choices: TableChoices | None
    changes: Annotated[list[Change], Meta(max_length=2000)]
    uploads: list[File]  # the files stored in the browser
    on_board: LoadedTable | None


class Download(Struct, tag=True):
    choices: TableChoices
    name: str
    changes: Annotated[list[Change], Meta(max_length=2000)] = []  # not yet applied to `choices`


class ExportBoard(Struct, tag=True):
    """Export the full table of a board that holds only a sample of it."""

    document: Raw
    name: str


class CreateFisherDocument(Struct, tag=True):
    """Request a document of the data projected onto Fisher's discriminant directions."""

    choices: TableChoices


class EvictFiles(Struct, tag=True):
    """Evict `files` from the server's cache."""

    files: list[File]


class Form(Struct, tag=True):
    choices: TableChoices | None  # after the request's changes
    html: Markup
    document: Document | None = None  # to load into the board
    notice: str = ""  # to show on the board
    matches_board: bool = False


class Results(Struct, tag=True):
    html: Markup


TableRequest = RenderPage | Download | ExportBoard | CreateFisherDocument | EvictFiles
TableResponse = Form | Results | DocumentResponse


class TableMessages(Struct):
    """Translated messages that the browser displays without a server response."""

    sending: str
    too_large: str
    pasted: str
    offline: str
    unreadable: str
    unsaved: str
    preparing: str


class TableSpec(Struct):
    page: Page
    max_file_bytes: int
    messages: TableMessages


def create_table_spec(page: Page) -> TableSpec:
    messages = TableMessages(
        sending=tr("Sending your file…"),
        too_large=str(create_file_size_error()),
        pasted=tr("Pasted cells"),
        offline=tr("The server is not answering. Your table and your choices are safe, and this page keeps trying."),
        unreadable=tr("The browser could not read that. Choose a file, and not a folder."),
        unsaved=tr("This browser cannot store your file, so a reload will lose it."),
        preparing=tr("Preparing the download…"),
    )
    return TableSpec(page, MAX_FILE_BYTES, messages)
