"""Render the selected model's confusion matrix, ROC curves, weights and downloads."""

import numpy as np

from genmodel.data.formatting import format_number
from genmodel.data.limits import MAX_BOARD_CLASSES
from genmodel.data.selection import ModelId
from genmodel.evaluation.comparison import FisherProjection
from genmodel.evaluation.logistic import format_separable_warning
from genmodel.evaluation.roc import RankedScores
from genmodel.i18n import tr, translatable
from genmodel.numerics.arrays import Indices, create_subsample_slice
from genmodel.tables.views import figures
from genmodel.tables.views.comparison import MODEL_NAMES, Comparison
from genmodel.tables.views.downloads import render_downloads
from genmodel.tables.views.explanation import render_explanation
from genmodel.templates import Markup, render_html
from genmodel.ui import containers, controls
from genmodel.ui.confusion import render_confusion_matrix
from genmodel.ui.figures import render_figure
from genmodel.ui.glossary import DEFINITIONS, render_term
from genmodel.ui.markup import render_heading, render_paragraph

MAX_CONFUSION_CLASSES = 30
MAX_NOTES = 3
STD_SAMPLE_SIZE = 20_000
MODEL_DEFINITIONS: dict[ModelId, str] = {
    "shared": DEFINITIONS["lda"],
    "separate": DEFINITIONS["qda"],
    "blend": DEFINITIONS["rda"],
    "naive-bayes": DEFINITIONS["naive-bayes"],
    "bernoulli": translatable(
        "Bernoulli naive Bayes treats each feature as a 0 or 1 that is independent of the others within each class. "
        "Its probabilities use Laplace smoothing, which adds α to every count."
    ),
    "logistic": translatable(
        "Logistic regression is a discriminative model: it fits w and b directly, without modelling the "
        "class-conditional densities."
    ),
}


def render_model_details(comparison: Comparison, has_second_file: bool) -> Markup:
    confusion = comparison.get_displayed_outcome(comparison.selected_model).compute_confusion(
        comparison.choices.threshold
    )
    classes = comparison.dataset.classes
    confusion_panel = _render_split_selector(comparison) + _render_confusion_panel(confusion, classes)
    confusion_panel += _render_low_recall_warning(confusion, classes)
    confusion_panel += render_html(
        render_paragraph(note, "gm-secondary-text") for note in _collect_model_notes(comparison)
    )
    panels = [containers.render_group("gm-stack", confusion_panel)]
    if len(classes) == 2:
        panels += [_render_roc_panel(comparison), _render_weights_panel(comparison)]
    return (
        render_heading(tr(MODEL_NAMES[comparison.selected_model]))
        + render_paragraph(tr(MODEL_DEFINITIONS[comparison.selected_model]), "gm-secondary-text")
        + render_downloads(comparison, has_second_file)
        + containers.render_group("gm-pair" if len(panels) > 1 else "gm-stack", *panels)
        + render_explanation(comparison)
    )


def _render_split_selector(comparison: Comparison) -> Markup:
    radios = [
        controls.render_toggle("radio", "rows", tr("Training set"), not comparison.shows_validation, value="train")
    ]
    if comparison.get_validation_outcome(comparison.selected_model):
        radios.append(
            controls.render_toggle(
                "radio", "rows", comparison.validation_title, comparison.shows_validation, value="test"
            )
        )
    return containers.render_group("gm-inline", *radios, label=tr("Which rows are counted"))


def _render_confusion_panel(confusion: Indices, classes: tuple[str, ...]) -> Markup:
    if len(classes) > MAX_CONFUSION_CLASSES:
        return render_paragraph(
            tr("Choose at most {count} classes to see the confusion matrix.", count=MAX_CONFUSION_CLASSES)
        )
    return containers.render_scroll_region(tr("Confusion matrix"), render_confusion_matrix(confusion, classes))


def _render_low_recall_warning(confusion: Indices, classes: tuple[str, ...]) -> Markup:
    """Warn if the minority class of two has recall below 50%, which a high accuracy can hide."""
    totals = confusion.sum(axis=1)
    k = int(np.argmin(totals))
    if len(classes) > 2 or 2 * confusion[k, k] >= totals[k] or 3 * totals[k] > totals.sum():
        return Markup()
    counts = {"found": f"{confusion[k, k]:,}", "total": f"{totals[k]:,}", "name": classes[k]}
    warning = tr("The recall of {name} is low: the model finds only {found} of its {total} rows.", **counts)
    if k == 0:
        return render_paragraph(
            f"{warning} {tr('A lower threshold raises the recall, and also the false positive rate.')}", "gm-alert"
        )
    button = controls.render_change_button("first", tr("Set the threshold for {name}", name=classes[k]), classes[k])
    return render_paragraph(warning, "gm-alert") + button


def _collect_model_notes(comparison: Comparison) -> list[str]:
    evaluation = comparison.evaluations[comparison.selected_model]
    if evaluation.is_separable:
        return [format_separable_warning(len(comparison.dataset.classes))]
    has_categorical = bool(comparison.dataset.encoding.categories)  # one-hot features always sum to 1
    notes = [
        note for note in evaluation.regularisation_notes if not (has_categorical and note.id == "redundant-directions")
    ]
    return [note.message for note in notes[:MAX_NOTES]]


def _render_roc_panel(comparison: Comparison) -> Markup:
    outcomes = {model: comparison.get_displayed_outcome(model) for model in comparison.evaluations}
    rankings = {
        tr(MODEL_NAMES[model]): outcome
        for model, outcome in outcomes.items()
        if isinstance(outcome, RankedScores) and outcome.auc is not None
    }
    if not rankings:
        return render_paragraph(tr("The ROC curves need rows of both classes."))
    selected_name, choices = tr(MODEL_NAMES[comparison.selected_model]), comparison.choices
    curves = figures.create_roc_figure(rankings, selected_name, choices.threshold, comparison.dataset.classes)
    explanation = tr(
        "The positive class is {name}. The true positive rate (recall) is the fraction of its rows that are predicted "
        "positive. The false positive rate is the same fraction for {other}. Each marker shows the current threshold.",
        name=comparison.dataset.classes[0],
        other=comparison.dataset.classes[1],
    )
    return containers.render_group(
        "gm-stack",
        render_paragraph(render_term("roc", tr("ROC curves"))),
        render_figure(curves, tr("The ROC curves, with a dot at the threshold")),
        render_paragraph(f"{explanation} {tr('Click the thick curve to set the threshold.')}", "gm-secondary-text"),
    )


def _render_weights_panel(comparison: Comparison) -> Markup:
    evaluation, dataset = comparison.evaluations[comparison.selected_model], comparison.dataset
    if evaluation.coefficients is None:
        reason = tr("This model is not linear, so the entries of w do not say which class a feature favours.")
        model = comparison.selected_model
        if model == "bernoulli" or (model == "naive-bayes" and not dataset.encoding.numeric_columns):
            reason = tr("Without smoothing, a count of 0 means that some entries of w are infinite.")
        return Markup() if evaluation.is_separable else render_paragraph(reason, "gm-secondary-text")
    w, b = evaluation.coefficients
    sample = dataset.points[create_subsample_slice(len(dataset.points), STD_SAMPLE_SIZE)]
    feature_stds = dataset.impute_means(sample).std(axis=0)
    explanation = tr(
        "The numbers are the entries of the weight vector w, and the bias b is {b}. Each bar is a weight "
        "times its feature’s standard deviation. Blue bars favour {first}, and orange bars favour {second}.",
        b=format_number(b, 4),
        first=dataset.classes[0],
        second=dataset.classes[1],
    )
    bars = render_figure(figures.create_weights_figure(dataset.features, w, feature_stds), tr("The weights"))
    return containers.render_group("gm-wide", bars, render_paragraph(explanation, "gm-secondary-text"))


def render_fisher_projection(projection: FisherProjection | None) -> Markup:
    if projection is None:
        return Markup()
    dataset = projection.dataset
    if len(dataset.features) == 1:
        title, figure = tr("The classes along Fisher’s direction"), figures.create_histogram_figure(dataset)
    else:
        title, figure = tr("The classes in Fisher’s directions"), figures.create_scatter_figure(dataset)
    label = tr("Open this view in the playground")
    if len(dataset.classes) > MAX_BOARD_CLASSES:
        label = tr("Open its first six classes in the playground")
    return (
        render_heading(title)
        + render_paragraph(_describe_fisher_projection(projection))
        + render_figure(figure, title)
        + controls.render_action_button("fisher", label)
    )


def _describe_fisher_projection(projection: FisherProjection) -> str:
    has_one_direction = len(projection.dataset.features) == 1
    messages = [
        tr("Fisher’s directions maximise the variance between the classes, relative to the variance within them.")
    ]
    if len(projection.dataset.classes) == 2:
        messages.append(tr("Two classes have only one such direction, which is that of w."))
    elif has_one_direction:
        messages.append(tr("The class means lie on one line, so there is only one such direction."))
    messages.append(tr("On this projection, LDA has a training accuracy of {score}.", score=projection.train))
    if projection.test.total:
        messages.append(tr("Its test accuracy is {score}.", score=projection.test))
        if not has_one_direction:
            messages.append(tr("Hollow markers are the test set."))
    return " ".join(messages)
