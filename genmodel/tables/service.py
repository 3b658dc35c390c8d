"""Handle the requests of the table pages."""

from dataclasses import replace

import msgspec

from genmodel.data.builtin import POKEMON
from genmodel.data.limits import MAX_BOARD_CLASSES
from genmodel.data.selection import File, TableChoices
from genmodel.document.conversion import create_document
from genmodel.document.schema import Source
from genmodel.engine.protocol import DocumentResponse
from genmodel.engine.queries import SAMPLE_ONLY_MESSAGE, export_document, load_stored_document
from genmodel.errors import InputError
from genmodel.evaluation.comparison import list_model_specs
from genmodel.evaluation.fitting import DecisionRule
from genmodel.exports.formats import EXPORT_FORMATS
from genmodel.readers.predictions import generate_predictions_csv
from genmodel.readers.submission import (
    SUBMISSION_FILENAME,
    generate_submission_csv,
    get_class_spellings,
    resolve_format,
)
from genmodel.scenes.catalogue import SCENES
from genmodel.tables import cache
from genmodel.tables.changes import apply_change
from genmodel.tables.files import get_file_key
from genmodel.tables.job import Job
from genmodel.tables.pipeline import TablePipeline, open_pipeline
from genmodel.tables.protocol import Change, CreateFisherDocument, Download, ExportBoard, Page, RenderPage, TableRequest
from genmodel.tables.views.all_features import send_all_features_page
from genmodel.tables.views.board_page import create_board_form, create_empty_form
from genmodel.tables.views.sharing_curve import USE_SHARING

DEFAULT_CHOICES = TableChoices(File("builtin", POKEMON.id))


def handle_request(job: Job, message: str) -> None:
    try:
        request: TableRequest = msgspec.json.decode(message, type=TableRequest)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError("These choices are damaged. Choose or upload the table again.") from error
    match request:
        case RenderPage():
            _send_page(job, request)
        case Download():
            _send_download(job, request)
        case ExportBoard():
            _export_board(job, request)
        case CreateFisherDocument():
            _send_fisher_document(job, request)
        case _:
            for file in request.files:
                cache.evict_file(get_file_key(file))


def _send_page(job: Job, request: RenderPage) -> None:
    if request.choices is None and request.page == "board":
        job.send_message(create_empty_form(job, request.uploads))
        return
    with open_pipeline(job, request.choices or DEFAULT_CHOICES) as pipeline:
        pipeline = _apply_changes(pipeline, request.changes, request.page)
        if request.page == "board":
            job.send_message(create_board_form(pipeline, request))
        else:
            send_all_features_page(pipeline, request.uploads)


def _apply_changes(pipeline: TablePipeline, changes: list[Change], page: Page) -> TablePipeline:
    for change in changes:
        steps = [change]
        if change.name == USE_SHARING:
            steps = [Change("sharing", value=change.value), Change("model", value="blend")]
        for step in steps:
            pipeline = pipeline.replace_choices(apply_change(pipeline, step, page))
    return pipeline


def _send_download(job: Job, request: Download) -> None:
    with open_pipeline(job, request.choices) as pipeline:
        pipeline = _apply_changes(pipeline, request.changes, "all")
        dataset, test_file_error = pipeline.get_dataset(pipeline.selection)
        options = pipeline.choices.comparing
        specs = list_model_specs(dataset, options.sharing, options.smoothing)
        pipeline.reserve_compute_memory(pipeline.selection)
        rule = DecisionRule(pipeline.fitter.fit(specs.get(options.model, specs["shared"])), options.threshold)
        if request.name in EXPORT_FORMATS:
            job.send_download(EXPORT_FORMATS[request.name].write(dataset, rule))
            return
        training_table = pipeline.parsed_training_file.table
        table = training_table if test_file_error else pipeline.get_prediction_table(dataset)
        if request.name == SUBMISSION_FILENAME:
            file_format = resolve_format(options, table, dataset)
            labels = get_class_spellings(training_table, dataset)
            job.send_download(generate_submission_csv(table, dataset, rule, file_format, labels))
        else:
            job.send_download(generate_predictions_csv(table, dataset, rule))


def _export_board(job: Job, request: ExportBoard) -> None:
    document = load_stored_document(msgspec.json.decode(request.document))
    if document.source.table is None:
        raise InputError(SAMPLE_ONLY_MESSAGE)
    with open_pipeline(job, document.source.table) as pipeline:
        dataset, _ = pipeline.get_dataset(pipeline.board_selection)
        job.send_download(export_document(document, request.name, SCENES, dataset))


def _send_fisher_document(job: Job, request: CreateFisherDocument) -> None:
    with open_pipeline(job, request.choices) as pipeline:
        if projection := pipeline.get_fisher_projection():
            pipeline.reserve_compute_memory(pipeline.selection)
            dataset = projection.dataset.select_classes(range(min(len(projection.dataset.classes), MAX_BOARD_CLASSES)))
            rounded = replace(dataset, points=dataset.points.round(4))
            job.send_message(DocumentResponse(create_document(rounded, Source(file=pipeline.choices.file.name))))
