"""The HTML of the board's dialogs."""

from genmodel.data.limits import MAX_BOARD_CLASSES
from genmodel.exports.formats import EXPORT_FORMATS
from genmodel.i18n import tr
from genmodel.templates import Content, Markup, render_html
from genmodel.ui.controls import render_button, render_row
from genmodel.ui.figure_form import create_lesson_views, create_playground_views, render_figure_form
from genmodel.ui.markup import render_class_marker


def render_export_dialog(with_files: bool) -> Markup:
    """`with_files` is true for the playground, which also has more views."""
    file_buttons = [  # in the "result" region, because the files reveal a w and b that an activity may hide
        render_button(tr(export_format.label), data_file=name, data_region="result")
        for name, export_format in EXPORT_FORMATS.items()
    ]
    latex_button = render_button(
        tr("Copy as LaTeX"),
        data_latex=True,
        data_offline=tr("The equations need a connection to the server."),
        data_region="result",
        hidden=not with_files,
    )
    image_buttons = (
        render_button(tr("Picture (PNG)"), data_image="png"),
        render_button(tr("Picture (SVG)"), data_image="svg"),
    )
    activity_button = render_button(tr("Make an activity"), data_make_activity=True)
    embed_button = render_button(tr("Embed in a page"), data_embed=True)
    link_contents = tr(
        "This link holds the points, the names of the classes and axes, the settings and the view. "
        "It holds nothing else from a file, and no server stores it."
    )
    return render_dialog(
        "export",
        tr("Export and share"),
        render_html(
            render_figure_form(create_playground_views() if with_files else create_lesson_views()),
            t'<div class="gm-export-buttons"><div class="gm-row gm-figure-buttons">{image_buttons}</div>',
            render_row(latex_button, *(file_buttons if with_files else [])),
            t'</div><p class="gm-message" role="status"></p>',
            t'<textarea class="gm-latex" rows="6" readonly hidden aria-label="{tr("The equations as LaTeX")}">',
            t"</textarea>",
            t'<div class="gm-share gm-needs-links"><div class="gm-stack">',
            t"<p>{link_contents}</p>",
            render_copy_field(),
            render_row(activity_button, embed_button),
            t'<p class="gm-no-qr" hidden>{tr("There are too many points for a QR code.")}</p></div>',
            t'<img class="gm-qr" alt="{tr("The link as a QR code")}" hidden></div>',
        ),
    )


def render_copy_field(label: str = "") -> Markup:
    label = label or tr("Copy the link")
    return render_html(
        t'<div class="gm-copy"><input readonly aria-label="{label}"><button type="button" data-copy>{label}</button>'
        t'<span role="status"></span></div>'
    )


def render_drawings_dialog() -> Markup:
    retention = tr(
        "This browser keeps everything that you draw on or name. It can also delete it all: Safari does so after "
        "seven days without a visit. Save your drawings to a file to keep them, or to move them to another device."
    )
    backup_buttons = render_row(
        render_button(tr("Save all to a file"), data_save_backup=True),
        render_button(tr("Restore from a file"), data_restore_backup=True),
    )
    return render_dialog(
        "drawings",
        tr("Your drawings"),
        (
            t'<p>{retention}</p>{backup_buttons}<p class="gm-message" role="status"></p>'
            t'<ul class="gm-drawings"></ul><p class="gm-no-drawings">{tr("You have no drawings yet.")}</p>'
            t'<template><li><button type="button" data-open title="{tr("Open")}" aria-label="{tr("Open")}"></button>'
            t'<div><input maxlength="80" aria-label="{tr("Name")}"><span class="gm-details"></span>'
            t'<span class="gm-on-board">{tr("It is on the board now.")}</span>'
            t'<span class="gm-not-saved">{tr("To keep it in this list, name it or draw on it.")}</span></div>'
            t'<button type="button" data-delete>{tr("Delete")}</button>'
            t'<button type="button" data-restore>{tr("Restore")}</button></li></template>'
        ),
    )


def render_classes_dialog() -> Markup:
    rows = render_html(
        t'<li>{render_class_marker(k)}<input maxlength="40" aria-label="{tr("Name of class {number}", number=k + 1)}">'
        t'<button type="button" data-remove>{tr("Remove it")}</button></li>'
        for k in range(MAX_BOARD_CLASSES)
    )
    return render_dialog(
        "classes",
        tr("Classes"),
        (
            t'<ul class="gm-class-list">{rows}</ul><button type="button" data-add>{tr("Add a class")}</button>'
            t"<p>{tr('Removing a class removes its points, and each later class takes the colour above it.')}</p>"
        ),
    )


def render_dialog(name: str, title: str, body: Content) -> Markup:
    return render_html(
        t'<dialog class="gm-dialog" data-dialog="{name}" aria-label="{title}"><div class="gm-dialog-body">'
        t'<header><h2 class="gm-heading">{title}</h2><button type="button" data-close>{tr("Close")}</button></header>'
        t"{body}</div></dialog>"
    )
