"""HTML elements that group other content."""

from collections.abc import Iterable

from genmodel.templates import Content, Markup, render_attributes, render_html
from genmodel.ui.icons import render_icon
from genmodel.ui.markup import render_paragraph, render_table


def render_details(name: str, title: str, body: Content, is_open: bool = False) -> Markup:
    attributes = render_attributes(data_fold=name, open=is_open)
    return render_html(t"<details{attributes}><summary>{title}</summary>{body}</details>")


def render_disclosure(name: str, title: str, body: Content, setting_names: Iterable[str], css_class: str) -> Markup:
    """Render a button, and the collapsed section that it expands. A change to one of `setting_names` expands it too."""
    return render_html(
        t'<button type="button" class="gm-disclosure" data-disclosure="{name}" aria-expanded="false">'
        t"{title}{render_icon('down')}</button>"
        t'<div class="{css_class}" data-section="{name}" data-settings="{" ".join(setting_names)}" hidden>{body}</div>'
    )


def render_group(css_class: str, *children: Content, label: str = "") -> Markup:
    aria_attributes = render_attributes(role="group", aria_label=label) if label else ""
    return render_html(t'<div class="{css_class}"{aria_attributes}>{children}</div>')


def render_alert(text: str) -> Markup:
    return render_html(t'<div role="alert">{render_paragraph(text, "gm-alert")}</div>')


def render_scroll_region(label: str, body: Content) -> Markup:
    return render_html(t'<div class="gm-scroll" tabindex="0" role="region" aria-label="{label}">{body}</div>')


def render_data_table(
    label: str, header: Iterable[str], rows: Iterable[Iterable[object]], css_class: str = ""
) -> Markup:
    return render_scroll_region(label, render_table(list(header), (list(map(str, row)) for row in rows), css_class))
