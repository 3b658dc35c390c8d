"""Render the selected model's download buttons."""

from genmodel.exports.formats import EXPORT_FORMATS
from genmodel.i18n import tr
from genmodel.readers.submission import (
    FIRST_ROW_NUMBERS,
    MAX_HEADING_LENGTH,
    SUBMISSION_FILENAME,
    get_column_source,
    resolve_format,
)
from genmodel.tables.views.comparison import Comparison
from genmodel.templates import Markup
from genmodel.ui import containers, controls

PREDICTIONS_FILENAME = "predictions.csv"


def render_downloads(comparison: Comparison, has_second_file: bool) -> Markup:
    dataset, model = comparison.dataset, comparison.selected_model
    labels = {
        PREDICTIONS_FILENAME: tr("Predictions for the test file (CSV)") if has_second_file else tr("Predictions (CSV)")
    }
    labels |= {name: tr(export.label) for name, export in EXPORT_FORMATS.items()}
    is_gaussian = model not in ("logistic", "bernoulli") and not (
        model == "naive-bayes" and dataset.encoding.categories
    )
    if not (is_gaussian or (model == "bernoulli" and len(dataset.classes) == 2)):
        del labels["model.py"]
    buttons = (controls.render_action_button("download", label, name) for name, label in labels.items())
    return containers.render_group("gm-inline", *buttons) + _render_submission_form(comparison, has_second_file)


def _render_submission_form(comparison: Comparison, has_second_file: bool) -> Markup:
    pipeline, options = comparison.pipeline, comparison.choices
    table = (
        pipeline.get_prediction_table(comparison.dataset) if has_second_file else pipeline.parsed_training_file.table
    )
    file_format = resolve_format(options, table, comparison.dataset)
    sources = {source: tr("Row numbers from {number}", number=number) for source, number in FIRST_ROW_NUMBERS.items()}
    sources |= {get_column_source(column): column.name for column in table.columns}
    fields = containers.render_group(
        "gm-submission",
        controls.render_select("id_source", tr("ID values"), sources, file_format.id_source),
        _render_heading_input("id_heading", tr("ID heading"), options.id_heading, file_format.id_heading),
        _render_heading_input(
            "prediction_heading", tr("Prediction heading"), options.prediction_heading, comparison.dataset.label_name
        ),
        controls.render_action_button("download", tr("Submission (CSV)"), SUBMISSION_FILENAME),
    )
    return containers.render_details("submission", tr("Only an ID and the prediction, as for Kaggle"), fields)


def _render_heading_input(name: str, label: str, value: str, placeholder: str) -> Markup:
    """The page keeps the text of a focused field only while its `data-about` is unchanged."""
    return controls.render_field(
        label,
        t'<input type="text" name="{name}" data-about="submission" value="{value}" placeholder="{placeholder}" '
        t'maxlength="{MAX_HEADING_LENGTH}" autocomplete="off" autocapitalize="off" spellcheck="false">',
    )
