"""Render the form controls that select a table's columns, classes and train/test split."""

from genmodel.data.formatting import format_list
from genmodel.data.holdout import ByShare, ByThreshold, ByValue
from genmodel.data.limits import MAX_BOARD_CLASSES
from genmodel.data.selection import Selection
from genmodel.errors import InputError
from genmodel.i18n import tr
from genmodel.readers.board_selection import get_board_classes, get_feature_pair
from genmodel.readers.column import Column
from genmodel.readers.guess import find_unused_categorical_features
from genmodel.readers.table import Table
from genmodel.tables.changes import ONE_VS_REST, iter_split_columns
from genmodel.tables.pipeline import TablePipeline
from genmodel.tables.protocol import Page
from genmodel.templates import Markup
from genmodel.ui import containers, controls
from genmodel.ui.markup import render_paragraph

MAX_EXPANDED_COLUMNS = 16


def render_selection_form(pipeline: TablePipeline, page: Page) -> Markup:
    table = pipeline.parsed_training_file.result
    if isinstance(table, InputError):
        return Markup()
    try:
        selection = pipeline.selection
    except InputError:
        stored = pipeline.choices.selection
        return controls.render_select(
            "label", tr("Class column"), controls.create_identity_options(table.names), stored.label if stored else None
        )
    html = controls.render_select(
        "label", tr("Class column"), controls.create_identity_options(table.names), selection.label
    )
    if page == "board":
        html += _render_class_selectors(table, selection, get_board_classes(table, selection), page)
        html += render_axis_selectors(table, selection, pipeline.choices.pair)
    else:
        html += _render_class_selectors(table, selection, selection.classes or (), page)
    return html + _render_feature_selectors(table, selection, page) + _render_holdout_controls(table, selection)


def render_axis_selectors(table: Table, selection: Selection, preferred: tuple[str, ...]) -> Markup:
    numeric_options = controls.create_identity_options(
        column.name for column in table.columns if column.numbers is not None and column.name != selection.label
    )
    x_feature, y_feature, *_ = *get_feature_pair(table, selection, preferred), None, None
    if len(numeric_options) < 2:
        return (
            controls.render_select("across", tr("x-axis"), numeric_options, x_feature) if numeric_options else Markup()
        )
    return controls.render_row(
        controls.render_select("across", tr("x-axis"), numeric_options, x_feature),
        controls.render_select("up", tr("y-axis"), numeric_options, y_feature),
    )


def _render_class_selectors(table: Table, selection: Selection, selected: tuple[str, ...], page: Page) -> Markup:
    names = table.get_column(selection.label).require_categories().names
    if len(names) < 2:
        return Markup()
    first, second, *_ = *selected, ONE_VS_REST
    rest_option = {ONE_VS_REST: tr("All the others together")} if len(names) > 2 or second == ONE_VS_REST else {}
    html = controls.render_row(
        controls.render_select("first", tr("First class, C₁"), controls.create_identity_options(names), first),
        controls.render_select(
            "second", tr("Second class, C₂"), controls.create_identity_options(names) | rest_option, second
        ),
    )
    if len(names) == 2 or second == ONE_VS_REST:
        return html
    checkboxes = [
        controls.render_toggle("checkbox", "class", name, name in selected, name)
        for name in names
        if name not in selected[:2]
    ]
    shortcuts = controls.render_change_button("classes", tr("Only these two"))
    if page == "all" or len(names) <= MAX_BOARD_CLASSES:
        shortcuts = controls.render_change_button("classes", tr("Every class"), "all") + shortcuts
    shortcuts = controls.render_row(shortcuts)
    title = tr("Further classes: {count} of {total}", count=len(selected) - 2, total=len(names) - 2)
    content = containers.render_group("gm-checkboxes", *checkboxes) + shortcuts
    return html + containers.render_details("classes", title, content, len(checkboxes) <= 4)


def _render_feature_selectors(table: Table, selection: Selection, page: Page) -> Markup:
    columns = [column for column in table.columns if column.name != selection.label]
    roles = [
        controls.render_select(
            "role", column.name, _get_role_options(column, selection), _get_current_role(column, selection), column.name
        )
        for column in columns
    ]
    shortcuts = controls.render_row(
        controls.render_change_button("features", tr("Only numeric"), "numbers"),
        controls.render_change_button("features", tr("None")),
    )
    title = tr("Features: {count} of {total} columns", count=len(selection.features), total=len(columns))
    is_open = page == "all" and len(columns) <= MAX_EXPANDED_COLUMNS
    html = containers.render_details(
        "features", title, containers.render_group("gm-roles", *roles) + shortcuts, is_open
    )
    if page == "all" and (categorical := find_unused_categorical_features(table, selection)):
        suggestion = controls.render_change_button("features", tr("Use the categorical features"), "words")
        suggestion += render_paragraph(
            tr(
                "A categorical feature has categories, such as colours, in place of numbers. These are not used yet: "
                "{columns}.",
                columns=format_list(categorical, 8),
            ),
            "gm-secondary-text",
        )
        return containers.render_group("gm-stack", suggestion) + html
    # The empty placeholder keeps the list at the same DOM position, so that it stays expanded.
    return containers.render_group("gm-stack") + html


def _get_role_options(column: Column, selection: Selection) -> dict[str, str]:
    roles = {"unused": tr("Not used")}
    if column.numbers is not None:
        roles |= {"number": tr("Numeric"), "log": tr("Logarithm")}
    is_continuous = column.numbers is not None and (column.numbers[:1000] % 1 > 0).mean() > 0.9
    if (column.name in selection.words or not is_continuous) and column.categories is not None:
        roles["words"] = tr("Categorical")
    return roles


def _get_current_role(column: Column, selection: Selection) -> str:
    if column.name not in selection.features:
        return "unused"
    if column.numbers is None or column.name in selection.words:
        return "words"
    return "log" if column.name in selection.logs else "number"


def _render_holdout_controls(table: Table, selection: Selection) -> Markup:
    holdout = selection.holdout
    kinds = {"": tr("None"), "share": tr("A random fraction of each class")}
    by_column = {"threshold": tr("By a threshold on a column"), "value": tr("By a column’s value")}
    kinds |= {kind: label for kind, label in by_column.items() if any(iter_split_columns(table, selection, kind))}
    kind = str(holdout.__struct_config__.tag) if holdout else ""
    details = []
    if isinstance(holdout, ByShare):
        details.append(
            controls.render_number_input(
                "percent", tr("Test set size, in percent"), round(100 * holdout.share), (1, 95, 1)
            )
        )
        details.append(controls.render_number_input("seed", tr("Random seed"), holdout.seed, (0, 10**6, 1)))
    elif holdout is not None:
        columns = controls.create_identity_options(column.name for column in iter_split_columns(table, selection, kind))
        details.append(controls.render_select("split-column", tr("Split by"), columns, holdout.column))
    if isinstance(holdout, ByThreshold):
        details.append(controls.render_number_input("limit", tr("Train on rows below"), holdout.limit))
    if isinstance(holdout, ByValue):
        names = table.get_column(holdout.column).require_categories().names
        checkboxes = [controls.render_toggle("checkbox", "held", name, name in holdout.values, name) for name in names]
        details.append(
            containers.render_group("gm-checkboxes", *checkboxes, label=tr("The values that go to the test set"))
        )
    explanation = tr("The test set is kept out of the fit, to measure the accuracy on new rows.")
    return (
        controls.render_select("holdout", tr("Test set"), kinds, kind)
        + controls.render_row(*details)
        + render_paragraph(explanation, "gm-secondary-text")
    )
