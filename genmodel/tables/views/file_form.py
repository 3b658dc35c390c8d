"""Render the form controls that select the files and their read options."""

from collections import Counter
from typing import Literal, NamedTuple

from genmodel.data.builtin import BUILTIN_TABLES
from genmodel.data.limits import MAX_COLUMNS, MAX_FILE_MB
from genmodel.data.selection import File
from genmodel.errors import InputError
from genmodel.i18n import tr, translatable
from genmodel.readers.attempt import ReadAttempt
from genmodel.readers.table import Table
from genmodel.readers.text import ENCODINGS
from genmodel.tables.changes import DETECT_CODES
from genmodel.tables.files import get_file_key, list_server_files
from genmodel.tables.job import Job
from genmodel.tables.pipeline import TablePipeline
from genmodel.tables.protocol import Page
from genmodel.tables.views.upload_summary import render_upload_summary
from genmodel.templates import Markup, render_attributes, render_html
from genmodel.ui import containers, controls
from genmodel.ui.markup import render_paragraph

MAX_CODES_LENGTH = 200

type LabelFileKey = Literal["labels", "test_labels"]


class LabelFileMessages(NamedTuple):
    add: str
    name: str
    remove: str
    options: str


LABEL_FILE_MESSAGES: dict[LabelFileKey, LabelFileMessages] = {
    "labels": LabelFileMessages(
        translatable("Add the classes from a label file"),
        translatable("The label file is {name}."),
        translatable("Remove the label file"),
        translatable("How the label file is read"),
    ),
    "test_labels": LabelFileMessages(
        translatable("Add a label file for the test file"),
        translatable("The test label file is {name}."),
        translatable("Remove the test label file"),
        translatable("How the test label file is read"),
    ),
}


def render_first_file_form(job: Job, pipeline: TablePipeline | None, uploads: list[File], page: Page) -> Markup:
    file = pipeline.choices.file if pipeline else None
    html = Markup()
    if file or uploads:
        titles = _get_file_titles([*uploads, *list_server_files(job.tables_directory)])
        html += controls.render_select("table", tr("Table"), titles, get_file_key(file) if file else None)
    buttons = [controls.render_action_button("upload", tr("Upload") if page == "all" else tr("Choose a file"))]
    if file and file.origin == "upload":
        buttons.append(controls.render_action_button("remove", tr("Remove this file")))
    html += controls.render_row(*buttons)
    if file is None:
        instructions = tr(
            "Bring a CSV, text, Excel, Parquet or JSON file with a column of classes, up to {size} MB and "
            "{columns} columns. Messy files are welcome. This browser keeps it until you remove it.",
            size=MAX_FILE_MB,
            columns=f"{MAX_COLUMNS:,}",
        )
        html += render_paragraph(instructions)
    elif file.origin == "builtin" and file.id in BUILTIN_TABLES:
        html += render_paragraph(tr(BUILTIN_TABLES[file.id].credit), "gm-secondary-text")
    paste_controls = render_html(
        t'<textarea rows="4" aria-label="{tr("Cells")}"></textarea>'
    ) + controls.render_action_button("paste", tr("Read the cells"))
    html += containers.render_details("paste", tr("Paste cells from a spreadsheet"), paste_controls)
    if pipeline:
        html += _render_read_options(
            pipeline.choices.file, pipeline.parsed_training_file, "first", tr("How the file is read")
        )
        if pipeline.choices.file.origin == "upload":
            html += _render_label_file_form(pipeline, "labels")
        html += render_upload_summary(pipeline, page)
    return html


def render_second_file_form(pipeline: TablePipeline) -> Markup:
    file = pipeline.choices.second
    if file is None or pipeline.parsed_test_file is None:
        return controls.render_action_button("upload", tr("Add a test file to evaluate or predict"), "second")
    return (
        render_paragraph(tr("The test file is {name}.", name=file.name))
        + controls.render_row(
            controls.render_action_button("upload", tr("Replace it"), "second"),
            controls.render_action_button("remove", tr("Remove it"), "second"),
        )
        + _render_read_options(file, pipeline.parsed_test_file, "second", tr("How the test file is read"))
        + _render_label_file_form(pipeline, "test_labels")
    )


def _render_label_file_form(pipeline: TablePipeline, key: LabelFileKey) -> Markup:
    file = pipeline.choices.labels if key == "labels" else pipeline.choices.test_labels
    messages = LABEL_FILE_MESSAGES[key]
    if file is None:
        return controls.render_action_button("upload", tr(messages.add), key)
    return (
        render_paragraph(tr(messages.name, name=file.name))
        + controls.render_action_button("remove", tr(messages.remove), key)
        + _render_read_options(file, pipeline.parse_label_files()[file], key, tr(messages.options))
    )


def _get_file_titles(files: list[File]) -> dict[str, str]:
    """Map each file's id to its name, with a numeric suffix for duplicate names."""
    name_counts: Counter[str] = Counter()
    titles = {}
    for file in files:
        name_counts[file.name] += 1
        titles[get_file_key(file)] = (
            file.name if name_counts[file.name] == 1 else f"{file.name} ({name_counts[file.name]})"
        )
    return titles


def _render_read_options(file: File, read_attempt: ReadAttempt, key: str, title: str) -> Markup:
    """Render the read options. The section starts expanded if parsing failed or an inferred option is uncertain."""
    options, table = file.options, read_attempt.result
    automatic = {"": tr("Detect automatically")}
    selects = []
    if len(read_attempt.sheets) > 1:
        selects.append(
            controls.render_select(
                "sheet", tr("Sheet"), controls.create_identity_options(read_attempt.sheets), read_attempt.sheet, key
            )
        )
    if read_attempt.encoding_previews:
        encodings = {
            codec: f"{ENCODINGS[codec]}: {sample}" if sample else ENCODINGS[codec]
            for codec, sample in read_attempt.encoding_previews
        }
        current_encoding = next(
            (codec for codec in encodings if ENCODINGS[codec] == ENCODINGS.get(read_attempt.encoding or "")), None
        )
        separators = {
            ",": tr("Comma"),
            ";": tr("Semicolon"),
            "\t": tr("Tab"),
            "|": tr("Vertical bar"),
            " ": tr("Spaces"),
        }
        selects.append(controls.render_select("encoding", tr("Encoding"), encodings, current_encoding, key))
        selects.append(
            controls.render_select("separator", tr("Separator"), automatic | separators, options.separator or "", key)
        )
    lines = {
        str(line_number): tr("Line {number}: {text}", number=line_number, text=text)
        for line_number, text in enumerate(read_attempt.first_lines, start=1)
        if text.strip()
    }
    is_label_file = key in LABEL_FILE_MESSAGES  # its header is inferred from the feature file, and it has no features
    header = table.header_line if isinstance(table, Table) and not is_label_file else options.header
    decimal_marks = {".": tr("Point: 1,234.5"), ",": tr("Comma: 1.234,5")}
    spellings = {"merge": tr("“Cat” and “cat” are the same"), "exact": tr("Exactly as written")}
    selects += [
        controls.render_select(
            "header",
            tr("Header"),
            automatic | {"0": tr("No header")} | lines,
            "" if header is None else str(header),
            key,
        ),
        controls.render_select("spellings", tr("Spellings"), automatic | spellings, options.spellings or "", key),
    ]
    if not is_label_file:
        selects.append(
            controls.render_select("decimal", tr("Decimal mark"), automatic | decimal_marks, options.decimal or "", key)
        )
        selects.append(_render_missing_codes(file, read_attempt, key))
    is_open = not is_label_file and _has_uncertain_options(read_attempt)
    return containers.render_details(f"reading-{key}", title, selects, is_open)


def _render_missing_codes(file: File, read_attempt: ReadAttempt, key: str) -> Markup:
    table, given_codes = read_attempt.result, file.options.missing
    codes = table.missing_codes if isinstance(table, Table) else given_codes or ()
    attributes = render_attributes(name="missing", data_about=key, value="; ".join(codes), maxlength=MAX_CODES_LENGTH)
    field = controls.render_field(
        tr("Missing-value codes, separated by semicolons"),
        t'<input type="text"{attributes} autocomplete="off" spellcheck="false">',
    )
    if given_codes is None:
        return field
    label = tr("Detect the codes automatically")
    return field + controls.render_button(label, name="missing", data_about=key, value=DETECT_CODES)


def _has_uncertain_options(read_attempt: ReadAttempt) -> bool:
    table = read_attempt.result
    if isinstance(table, InputError) or len(read_attempt.sheets) > 1 or table.missing_codes:
        return True
    has_legacy_encoding = any(note.id == "encoding" for note in table.notes)
    return has_legacy_encoding or any(column.ambiguous_row is not None for column in table.columns)
