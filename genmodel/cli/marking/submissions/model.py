"""The rows of an export, whatever its format."""

from dataclasses import dataclass, field

from genmodel.cli.marking.submissions.links import Link

FILE_HEADINGS = ["file"]


@dataclass(frozen=True)
class SubmissionRow:
    cells: list[str]  # unchanged
    links: list[Link]
    author: str = ""  # identifies the student on the platform; empty if the export does not
    error: str = ""  # why the row's file has no links


@dataclass(frozen=True)
class Submissions:
    headings: list[str]  # empty if there is no header row
    rows: list[SubmissionRow]
    instruction_links: list[Link] = field(default_factory=list)  # from titles, headings and question columns
    titles: list[str] = field(default_factory=list)  # the rows above the header
    is_class_csv: bool = False  # a live class's download
