"""Buttons and forms of the teacher's pages. Each changes the page's `ViewState`, or sends a `Command`."""

import msgspec

from genmodel.classroom.protocol import Command
from genmodel.templates import Markup, render_html
from genmodel.ui.controls import render_button


def _encode_attribute(value: object) -> str:
    return msgspec.json.encode(value).decode()


def render_view_button(label: str, css_class: str = "", is_pressed: bool | None = None, **changes: object) -> Markup:
    state = {} if is_pressed is None else {"aria_disabled": "false", "aria_pressed": str(is_pressed).lower()}
    return render_button(label, class_=css_class, data_view=_encode_attribute(changes), **state)


def render_command_button(command: Command, label: str, confirmation: str = "", css_class: str = "") -> Markup:
    return render_button(label, class_=css_class, data_command=_encode_attribute(command), data_confirm=confirmation)


def render_command_form(command: Command, body_html: Markup, css_class: str) -> Markup:
    """The form's fields replace those of `command`. Updates leave it alone until `command` changes."""
    encoded = _encode_attribute(command)
    return render_html(t'<form class="{css_class}" data-command="{encoded}" data-keep="{encoded}">{body_html}</form>')
