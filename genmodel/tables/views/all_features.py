"""The All features page, which compares the models. Its results are re-sent as each slower part completes."""

import numpy as np

from genmodel.data.dataset import Dataset
from genmodel.data.formatting import format_list
from genmodel.data.selection import File
from genmodel.errors import InputError
from genmodel.evaluation.comparison import estimate_multinomial_cost, list_model_specs
from genmodel.i18n import tr
from genmodel.tables.job import Progress
from genmodel.tables.pipeline import TablePipeline
from genmodel.tables.protocol import Form, Results
from genmodel.tables.threshold import get_threshold_key
from genmodel.tables.views.comparison import MODEL_NAMES, Comparison, render_comparison_table
from genmodel.tables.views.dataset_summary import render_dataset_summary, render_preview
from genmodel.tables.views.file_form import render_first_file_form, render_second_file_form
from genmodel.tables.views.model_details import render_fisher_projection, render_model_details
from genmodel.tables.views.selection_form import render_axis_selectors, render_selection_form
from genmodel.tables.views.sharing_curve import render_sharing_section
from genmodel.templates import Markup, render_html
from genmodel.ui import containers, controls
from genmodel.ui.markup import render_heading, render_paragraph

# Costs are in multiplications per fit.
PARTIAL_RESULTS_COST = 3e6  # above this, send the training scores before cross-validating
MANUAL_CROSS_VALIDATION_COST = 1e9  # from this, cross-validate only on request
COST_PER_ROW = 100


def send_all_features_page(pipeline: TablePipeline, uploads: list[File]) -> None:
    first_file_form = render_first_file_form(pipeline.job, pipeline, uploads, "all")
    form = render_html(t"<h1>{tr('All features')}</h1>") + containers.render_group("gm-stack", first_file_form)
    form += containers.render_group("gm-stack", render_second_file_form(pipeline))
    form += containers.render_group("gm-stack", render_selection_form(pipeline, "all"))
    pipeline.job.send_message(Form(pipeline.choices, form))
    try:
        dataset, second_file_error = pipeline.get_dataset(pipeline.selection)
    except InputError as error:
        pipeline.job.send_message(
            Results(containers.render_alert(str(error)) + render_preview(pipeline.parsed_training_file))
        )
        return

    choices = pipeline.choices.comparing
    model_specs = list_model_specs(dataset, choices.sharing, choices.smoothing)
    evaluations = {}
    for completed_count, (model, model_spec) in enumerate(model_specs.items()):
        progress = Progress(tr("Fitting {model}…", model=tr(MODEL_NAMES[model])), completed_count / len(model_specs))
        evaluations[model] = pipeline.evaluate_model(model_spec, progress)
    comparison = Comparison(dataset, choices, evaluations, get_threshold_key(pipeline) or "", pipeline)
    summary = render_dataset_summary(dataset, second_file_error) + containers.render_details(
        "rows", tr("The table’s first rows"), render_preview(pipeline.parsed_training_file)
    )
    summary = containers.render_group(
        "gm-stack", summary, *map(containers.render_alert, _collect_warnings(pipeline, dataset))
    )

    def send_results(*extra_sections: Markup) -> None:
        has_second_file = pipeline.parsed_test_file is not None and second_file_error is None
        sections = [summary, render_comparison_table(comparison), render_model_details(comparison, has_second_file)]
        sections += extra_sections
        pipeline.job.send_message(Results(render_html(t"<section>{section}</section>" for section in sections)))

    row_count, feature_count = dataset.points.shape
    fit_cost = row_count * (feature_count**2 + COST_PER_ROW) + len(dataset.classes) * feature_count**3
    if not dataset.held_out.any() and (fit_cost < MANUAL_CROSS_VALIDATION_COST or choices.cross_validate):
        has_multinomial = "logistic" in model_specs and len(dataset.classes) > 2
        total_cost = fit_cost + (estimate_multinomial_cost(dataset) if has_multinomial else 0)
        if total_cost > PARTIAL_RESULTS_COST and not pipeline.has_cached_cross_validation(list(model_specs.values())):
            comparison.is_cross_validating = True
            send_results()
        folds = pipeline.cross_validate_models(list(model_specs.values()))
        comparison.fold_outcomes = {model: folds[model_spec] for model, model_spec in model_specs.items()}
    last_sections = render_fisher_projection(pipeline.get_fisher_projection()), _render_playground_link(pipeline)

    def send_all_sections(sharing_section: Markup) -> None:
        send_results(sharing_section, *last_sections)

    send_all_sections(render_sharing_section(comparison, send_placeholder=send_all_sections))


def _collect_warnings(pipeline: TablePipeline, dataset: Dataset) -> list[str]:
    if dataset.encoding.categories:  # one-hot features always sum to 1, and the models' own notes cover the other cases
        return []
    counts, feature_count = np.bincount(dataset.labels[~dataset.held_out]).tolist(), len(dataset.features)
    redundant = pipeline.get_redundant_features() if sum(counts) > feature_count else []
    columns = dict(zip(dataset.features, dataset.points.T, strict=True))
    constant = [name for name in redundant if np.ptp(columns[name][~dataset.held_out]) == 0]
    warnings = []
    if constant:
        warnings.append(
            tr(
                "These features are constant in the training rows, so the Gaussian models ignore them: {features}.",
                features=format_list(constant),
            )
        )
    if combinations := [name for name in redundant if name not in constant]:
        warnings.append(
            tr(
                "These features are a linear combination of the others: {features}. "
                "With enough rows that changes nothing for a full Σ, but naive Bayes counts the same evidence twice.",
                features=format_list(combinations),
            )
        )
    min_row_count = feature_count - len(redundant) + 1
    if small_classes := [name for name, count in zip(dataset.classes, counts, strict=True) if count < min_row_count]:
        warnings.append(
            tr(
                "A separate Σ needs {count} training rows of each class, and these have fewer: {classes}. "
                "Their covariances are regularised. Do not trust the training accuracy.",
                count=min_row_count,
                classes=format_list(small_classes),
            )
        )
    return warnings


def _render_playground_link(pipeline: TablePipeline) -> Markup:
    selectors = render_axis_selectors(pipeline.parsed_training_file.table, pipeline.selection, pipeline.choices.pair)
    if not selectors:
        return Markup()
    explanation = render_paragraph(
        tr("The playground shows two features, and up to six of the chosen classes."), "gm-secondary-text"
    )
    return (
        render_heading(tr("Two features on the board"))
        + explanation
        + containers.render_group(
            "gm-inline", selectors, controls.render_action_button("open", tr("Open this pair in the playground"))
        )
    )
