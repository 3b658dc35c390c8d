"""Render the controls that pick a row and edit its values."""

from genmodel.data.dataset import Dataset
from genmodel.data.formatting import format_list
from genmodel.i18n import tr
from genmodel.tables.example_row import ExampleRow, RowField
from genmodel.templates import Markup, render_attributes, render_html
from genmodel.ui import containers, controls
from genmodel.ui.markup import render_paragraph


def render_row_form(dataset: Dataset, row: ExampleRow) -> Markup:
    row_count, number = len(dataset.labels), "" if row.index is None else str(row.index + 1)
    attributes = render_attributes(name="row_number", min=1, max=row_count, step=1, value=number)
    label = tr("Row, from 1 to {count}", count=f"{row_count:,}")
    picker = [
        controls.render_field(label, t'<input type="number"{attributes}>'),
        controls.render_change_button("row_number", tr("Clear the values")),
    ]
    if row.is_edited and number:
        picker.append(controls.render_change_button("row_number", tr("Restore the row"), number))
    introduction = tr("Pick a row, or enter values of your own. A blank field is a missing feature.")
    content = (
        render_paragraph(introduction, "gm-secondary-text")
        + containers.render_group("gm-inline", *picker)
        + containers.render_group("gm-row-fields", *map(_render_field, row.fields), label=tr("The row’s values"))
    )
    if invalid := [field.column for field in row.fields if field.is_invalid]:
        warning = tr(
            "The model cannot use these values, so they count as missing: {features}. A logarithm needs a number "
            "above 0, and Bernoulli naive Bayes needs 0 or 1.",
            features=format_list(invalid),
        )
        content += containers.render_alert(warning)
    return containers.render_group("gm-stack", content)


def _render_field(field: RowField) -> Markup:
    if field.categories is not None:
        options = {"": "", **controls.create_identity_options(field.categories)}
        return controls.render_select("row_edits", field.column, options, field.text, field.column)
    # The fields share a name, so `data-fold` is what identifies the focused one when the page is patched.
    attributes = render_attributes(name="row_edits", data_about=field.column, data_fold=field.column, value=field.text)
    return controls.render_field(field.column, render_html(t'<input type="number" step="any"{attributes}>'))
