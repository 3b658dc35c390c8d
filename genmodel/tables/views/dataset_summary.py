"""Render a file's preview, and a summary of its training, test and skipped rows."""

from genmodel.data.dataset import Dataset
from genmodel.data.limits import MAX_SKIPPED_SHOWN
from genmodel.data.notes import SkippedRow, format_skipped_count
from genmodel.errors import InputError
from genmodel.i18n import tr
from genmodel.readers.attempt import ReadAttempt
from genmodel.templates import Markup, render_html
from genmodel.ui import containers
from genmodel.ui.markup import render_paragraph

PREVIEW_ROWS, MAX_PREVIEW_COLUMNS, MAX_CELL_LENGTH = 5, 40, 40
WARNING_NOTE_IDS = ("encoding", "second-other-classes", "second-other-range")


def render_preview(read_attempt: ReadAttempt) -> Markup:
    """Render the table's first rows or, if parsing failed, the file's first lines."""
    table = read_attempt.result
    if isinstance(table, InputError):
        lines = list(enumerate(read_attempt.first_lines[: 2 * PREVIEW_ROWS], start=1))
        css_class = "gm-unwrapped gm-text-cells"
        return (
            containers.render_data_table(tr("The file’s first lines"), [tr("Line"), ""], lines, css_class)
            if lines
            else Markup()
        )
    columns = table.columns[:MAX_PREVIEW_COLUMNS]
    cells = [[cell[:MAX_CELL_LENGTH] for cell in column.cells[:PREVIEW_ROWS].to_pylist()] for column in columns]
    rows = zip(table.line_numbers[:PREVIEW_ROWS].tolist(), *cells, strict=True)
    return containers.render_data_table(
        tr("The table’s first rows"), [tr("Line"), *table.names[:MAX_PREVIEW_COLUMNS]], rows, "gm-unwrapped"
    )


def render_dataset_summary(dataset: Dataset, second_file_error: InputError | None) -> Markup:
    test_count = int(dataset.held_out.sum())
    counts = tr(
        "Rows in the training set: {training}. Rows in the test set: {held_out}.",
        training=f"{len(dataset.labels) - test_count:,}",
        held_out=f"{test_count:,}",
    )
    warnings = [note.message for note in dataset.notes if note.id in WARNING_NOTE_IDS]
    notes = [note.message for note in dataset.notes if note.message not in warnings]
    if second_file_error:
        warnings.append(tr("The test file is not used. {cause}", cause=second_file_error))
    html = render_paragraph(" ".join([counts, *notes])) + render_html(map(containers.render_alert, warnings))
    if dataset.n_skipped:
        title = format_skipped_count(dataset.n_skipped)
        html += _render_row_list(
            "skipped", title, tr("Rows that could not be used"), dataset.skipped, dataset.n_skipped
        )
    incomplete = dataset.incomplete_test_rows
    if incomplete.total:
        title = tr(
            "Test rows with missing features, which are still classified: {count}", count=f"{incomplete.total:,}"
        )
        html += _render_row_list("incomplete", title, tr("Incomplete test rows"), incomplete.listed, incomplete.total)
    return html


def _render_row_list(name: str, title: str, label: str, listed: tuple[SkippedRow, ...], total: int) -> Markup:
    """Render a collapsible table of the lines and reasons of `listed`, which are the first of `total` rows."""
    rows = [(_format_line_number(row), row.why.message) for row in listed[:MAX_SKIPPED_SHOWN]]
    listing = containers.render_data_table(label, [tr("Line"), tr("Reason")], rows, "gm-text-cells")
    if len(rows) < total:
        listing += render_paragraph(tr("The first {count} are listed.", count=len(rows)))
    return containers.render_group("gm-alert", containers.render_details(name, title, listing, len(rows) < 4))


def _format_line_number(row: SkippedRow) -> str:
    return tr("{line}, test file", line=row.line) if row.in_second_file else str(row.line)
