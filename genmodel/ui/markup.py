"""HTML and MathML fragments for the panels."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from latex2mathml.converter import convert

from genmodel.data.formatting import format_number
from genmodel.i18n import tr
from genmodel.numerics.arrays import Floats
from genmodel.templates import Content, Markup, render_html
from genmodel.ui.highlight import tag_symbols
from genmodel.ui.styles import COLOURS, SHAPES, Colour, Dash

SUBSCRIPTS = "₁₂₃₄₅₆"


def render_formula(latex: str, *values: float | Floats | str) -> Markup:
    """Render `latex` as MathML. Each @ is replaced by the next of `values`, and each & allows a line break."""
    segments = _compile_formula(latex)
    parts = [part for segment, value in zip(segments, values, strict=False) for part in (segment, _render_value(value))]
    return render_html(*parts, segments[len(values)])


@cache
def _compile_formula(latex: str) -> list[Markup]:
    """Return the MathML split at each @. It is cached, because the conversion takes about a millisecond."""
    mathml = "".join(re.sub(r"<math[^>]*>", '<math displaystyle="true">', convert(part)) for part in latex.split("&"))
    mathml = re.sub(r"&#x(\w+);", lambda code: render_html(chr(int(code[1], 16))), mathml)
    mathml = re.sub(r"<mo[^>]*>([()|])</mo>", r'<mo stretchy="false" lspace="0" rspace="0">\1</mo>', mathml)
    mathml = re.sub(r"<mi>(ln|exp)</mi>", r'<mo lspace="0.1em" rspace="0.2em">\1</mo>', mathml)
    mathml = re.sub(r"<mrow( /)?>(?(1)|</mrow>)", "<mi></mi>", mathml)  # so that a line's leading + keeps its spacing
    mathml = mathml.replace("<mi>Σ</mi>", "<mn>Σ</mn>")  # upright
    mathml = tag_symbols(mathml)
    return list(map(Markup, re.split(r"<m[io]>@</m[io]>", f'<div class="gm-formula">{mathml}</div>')))


def _render_value(value: float | Floats | str) -> Content:
    if isinstance(value, str):
        return t"<mn>{value}</mn>"
    if not isinstance(value, np.ndarray):
        return t"<mn>{format_number(value, 4)}</mn>"
    rows = value.reshape(len(value), -1).tolist()
    # Numbers need no escaping, and a frame has dozens of them.
    cells = ["".join([f"<mtd><mn>{format_number(entry)}</mn></mtd>" for entry in row]) for row in rows]
    return Markup(f"<mtable><mtr>{'</mtr><mtr>'.join(cells)}</mtr></mtable>")


def format_signed_term(value: float, digits: int = 3) -> str:
    """Format `value` as a term of a sum, with a leading + or −."""
    return f"\u2009{'−' if value < 0 else '+'}\u2009{format_number(abs(value), digits)}"


def render_table(header: Sequence[Content], rows: Iterable[Sequence[Content]], css_class: str = "") -> Markup:
    """The first cell of each row is its header."""
    header_cells = [t"<th>{cell}</th>" if cell else t"<td></td>" for cell in header]
    head = t"<thead><tr>{header_cells}</tr></thead>" if header else ""
    body = [t"<tr><th>{row[0]}</th>{[t'<td>{cell}</td>' for cell in row[1:]]}</tr>" for row in rows]
    return render_html(t'<table class="gm-table {css_class}">{head}<tbody>{body}</tbody></table>')


def render_class_marker(k: int) -> Markup:
    return render_html(t'<i class="gm-marker gm-{SHAPES[k]} gm-{COLOURS[k]}"></i>')


def render_class_name(k: int, name: str, symbol: str = "") -> Markup:
    suffix = t" <small>({symbol})</small>" if symbol else ""
    return render_html(t'<span class="gm-name">{render_class_marker(k)}<span>{name}</span>{suffix}</span>')


def render_class_header(classes: Sequence[str]) -> list[str]:
    return ["", *(render_class_name(k, name, f"C{SUBSCRIPTS[k]}") for k, name in enumerate(classes))]


def render_line_label(colour: Colour, dash: Dash, name: str) -> Markup:
    return render_html(t'<i class="gm-line gm-{colour} gm-{dash}"></i>{name}')


def render_bar(fraction: float, colour: Colour, text: str) -> Markup:
    width = min(max(fraction, 0), 1)
    return render_html(t'<span class="gm-bar gm-{colour}"><span style="width:{width:.1%}"></span></span>{text}')


def render_heading(text: str) -> Markup:
    return render_html(t'<h2 class="gm-heading">{text}</h2>')


def render_paragraph(text: str, css_class: str = "") -> Markup:
    return render_html(t'<p class="gm-text {css_class}">{text}</p>')


def render_chart_canvas() -> Markup:
    label = tr("A chart of the numbers beside it")
    return render_html(t'<canvas class="gm-chart" role="img" aria-label="{label}"></canvas>')
