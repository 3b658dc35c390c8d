"""Render the bar that says what was inferred from an upload. `frontend/tables/upload_summary.js` shows it."""

from typing import Literal

from genmodel.data.dataset import Dataset
from genmodel.data.formatting import format_list
from genmodel.data.selection import ReadOptions
from genmodel.errors import InputError
from genmodel.i18n import tr
from genmodel.readers.board_selection import get_feature_pair
from genmodel.tables.pipeline import TablePipeline
from genmodel.tables.protocol import Page
from genmodel.templates import Markup, render_html
from genmodel.ui import controls
from genmodel.ui.markup import render_paragraph

# Other choices can correct a "refused" file, but not an "unreadable" one. Only the board has "unplottable" tables.
type TableStatus = Literal["ready", "unplottable", "refused", "unreadable"]

MAX_LISTED_FEATURES = 5


def render_upload_summary(pipeline: TablePipeline, page: Page) -> Markup:
    status, text = _summarise_table(pipeline, page)
    buttons = (
        controls.render_action_button("editChoices", tr("Change the choices")),
        controls.render_action_button("closeSummary", tr("Dismiss")),
    )
    return render_html(
        t'<div class="gm-upload-summary" role="status" data-status="{status}">{render_paragraph(text)}{buttons}</div>'
    )


def _summarise_table(pipeline: TablePipeline, page: Page) -> tuple[TableStatus, str]:
    try:
        is_plotted = page == "board" and bool(get_feature_pair(pipeline.parsed_training_file.table, pipeline.selection))
        dataset, _ = pipeline.get_dataset(pipeline.board_selection if is_plotted else pipeline.selection)
    except InputError as error:
        name = pipeline.choices.file.name
        if _is_unreadable(pipeline):
            return "unreadable", tr("{name} was not added. {cause}", name=name, cause=error)
        return "refused", tr("{name} cannot be used with the current choices.", name=name)
    return "unplottable" if page == "board" and not is_plotted else "ready", _format_choices(pipeline, dataset)


def _is_unreadable(pipeline: TablePipeline) -> bool:
    """Return whether the file has no text and no other sheet, so that no read option can help."""
    attempt = pipeline.parsed_training_file
    has_content = len(attempt.sheets) > 1 or any(line.strip() for line in attempt.first_lines)
    has_options = pipeline.choices.file.options != ReadOptions() or pipeline.choices.labels is not None
    return isinstance(attempt.result, InputError) and not (has_content or has_options)


def _format_choices(pipeline: TablePipeline, dataset: Dataset) -> str:
    sentences = [
        tr(
            "The class column is “{label}”, and the features are {features}.",
            label=dataset.label_name,
            features=format_list(dataset.encoding.columns or dataset.features, MAX_LISTED_FEATURES),
        )
    ]
    table = pipeline.parsed_training_file.table
    if not any(column.has_heading for column in table.columns[:-1]):  # a label file names the last column
        sentences.append(tr("The file has no header."))
    if table.missing_codes:
        sentences.append(tr("These codes are read as missing values: {codes}.", codes=format_list(table.missing_codes)))
    if test_count := int(dataset.held_out.sum()):
        sentences.append(tr("Rows in the test set: {count}.", count=f"{test_count:,}"))
    return " ".join(sentences)
