"""The table form below the playground's board, and the document that it loads into the board."""

from msgspec.structs import replace

from genmodel.data.dataset import Dataset
from genmodel.data.formatting import format_list
from genmodel.data.notes import format_skipped_count
from genmodel.data.selection import File
from genmodel.document.conversion import create_document
from genmodel.document.schema import Source
from genmodel.errors import InputError
from genmodel.i18n import tr
from genmodel.tables.changes import ATTACHMENT_FIELDS
from genmodel.tables.job import Job
from genmodel.tables.pipeline import TablePipeline
from genmodel.tables.protocol import Form, RenderPage
from genmodel.tables.views.dataset_summary import render_dataset_summary, render_preview
from genmodel.tables.views.file_form import render_first_file_form, render_second_file_form
from genmodel.tables.views.selection_form import render_selection_form
from genmodel.templates import Markup
from genmodel.ui import containers, controls
from genmodel.ui.markup import render_heading, render_paragraph


def create_empty_form(job: Job, uploads: list[File]) -> Form:
    return Form(None, _render_columns(render_first_file_form(job, None, uploads, "board")))


def create_board_form(pipeline: TablePipeline, request: RenderPage) -> Form:
    """Render the form, with a new document if the board needs one.

    A board that displays a table tracks the choices. Any other board is replaced only when the user changes a
    choice.
    """
    form = Form(pipeline.choices, Markup())
    is_load_requested = any(change.name == "load-on-board" for change in request.changes)
    try:
        dataset, second_file_error = pipeline.get_dataset(pipeline.board_selection)
    except InputError as error:
        status_html = containers.render_alert(str(error))
        if request.changes:
            form.notice = tr("{cause} The board is unchanged.", cause=error)
    else:
        dataset = dataset.select_complete_rows()
        form.matches_board = _is_loaded_on_board(pipeline, request)
        if is_load_requested or (not form.matches_board and (request.changes or request.on_board)):
            pipeline.reserve_compute_memory(pipeline.board_selection)
            form.document = create_document(dataset, Source(file=pipeline.choices.file.name, table=pipeline.choices))
            form.notice, form.matches_board = _format_load_notice(dataset, request), True
        status_html = _render_sync_status(form, request) + render_dataset_summary(dataset, second_file_error)

    file_forms = render_first_file_form(pipeline.job, pipeline, request.uploads, "board") + render_second_file_form(
        pipeline
    )
    results = containers.render_group("gm-stack", status_html) + render_preview(pipeline.parsed_training_file)
    results += controls.render_action_button("go", tr("Compare the models on all features"), "all-features")
    form.html = _render_columns(file_forms, render_selection_form(pipeline, "board"), results)
    return form


def _render_columns(*columns: str) -> Markup:
    return render_heading(tr("Your own table")) + containers.render_group(
        "gm-columns", *(containers.render_group("gm-stack", column) for column in columns)
    )


def _is_loaded_on_board(pipeline: TablePipeline, request: RenderPage) -> bool:
    if request.on_board is None:
        return False
    loaded, requested = request.on_board.table, pipeline.choices
    is_same_file = replace(loaded.file, name="", size=0) == replace(requested.file, name="", size=0)
    if not is_same_file or any(getattr(loaded, name) != getattr(requested, name) for name in ATTACHMENT_FIELDS):
        return False
    try:
        return pipeline.replace_choices(loaded).board_selection == pipeline.board_selection
    except InputError:
        return False


def _render_sync_status(form: Form, request: RenderPage) -> Markup:
    """Render a message and a load button if the board's points differ from the table's."""
    if not form.matches_board:
        return render_paragraph(tr("The board shows other points.")) + controls.render_change_button(
            "load-on-board", tr("Put this table on the board")
        )
    if form.document is None and request.on_board and request.on_board.edited:
        button = controls.render_change_button("load-on-board", tr("Load the rows again"))
        return render_paragraph(tr("The board has your own changes to these rows.")) + button
    return Markup()


def _format_load_notice(dataset: Dataset, request: RenderPage) -> str:
    loaded = tr(
        "Loaded {count} rows. The board shows {features}, and the classes are {classes}.",
        count=f"{len(dataset.labels):,}",
        features=format_list(dataset.features),
        classes=format_list(dataset.classes),
    )
    messages = [loaded, format_skipped_count(dataset.n_skipped)]
    if request.on_board and request.on_board.edited:
        messages.append(tr("The points that you changed by hand are in Your drawings, and Undo brings them back."))
    return " ".join(filter(None, messages))
