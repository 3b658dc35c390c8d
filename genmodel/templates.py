"""Render template strings as HTML. Every value is escaped, unless it is `Markup`."""

from collections.abc import Iterable
from html import escape
from string.templatelib import Template
from typing import NoReturn

type Content = str | Template | Iterable[Content]


class Markup(str):
    """Trusted HTML. Create it with `render_html`. Plain text that is concatenated with it is escaped."""

    __slots__ = ()

    def __add__(self, other: Content) -> Markup:
        return Markup(str.__add__(self, _render_content(other)))

    def __radd__(self, other: str) -> Markup:
        return render_html(other, self)

    def __format__(self, format_spec: str) -> NoReturn:
        raise TypeError("Markup would become plain text in an f-string or str.format. Use a template string.")


def render_html(*parts: Content) -> Markup:
    """Concatenate `parts`. Only `Markup` and a template's literal strings are trusted.

    An interpolation is safe in element content and in a quoted attribute value. It may be any `Content`, or a number.
    """
    return Markup("".join(map(_render_content, parts)))


def render_attributes(**attributes: object) -> Markup:
    """Render each attribute after a space. True gives a bare name, and False and None give nothing.

    Underscores in names become hyphens, and a trailing one is dropped, as in `class_`.
    """
    named_values = ((name.rstrip("_").replace("_", "-"), value) for name, value in attributes.items())
    return render_html(
        t" {name}" if value is True else t' {name}="{value}"'
        for name, value in named_values
        if value is not None and value is not False
    )


def _render_content(content: object) -> str:
    if type(content) is Template:
        html = ""
        for part in content:
            if isinstance(part, str):
                html += part
            else:
                html += _render_content(format(part.value, part.format_spec) if part.format_spec else part.value)
        return html
    if isinstance(content, str):
        return str(content) if type(content) is Markup else escape(content)
    if isinstance(content, Iterable):
        return "".join(map(_render_content, content))
    return escape(str(content))
