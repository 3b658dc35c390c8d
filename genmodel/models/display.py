"""Render a fitted model as an HTML table, for notebooks."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

import numpy as np

from genmodel.models.log_odds import LogOdds
from genmodel.numerics.arrays import Floats, Indices, Labels
from genmodel.templates import Markup, render_html

MAX_CLASSES, MAX_NOTES, MAX_VECTOR_LENGTH = 12, 12, 6


class FittedModel(Protocol):
    """The attributes of a `Classifier` that the table shows."""

    @property
    def classes(self) -> Labels: ...
    @property
    def counts(self) -> Indices: ...
    @property
    def priors(self) -> Floats: ...
    @property
    def means(self) -> Floats: ...
    @property
    def log_odds(self) -> LogOdds: ...
    @property
    def notes(self) -> Sequence[str]: ...
    @property
    def n_parameters(self) -> int: ...


def render_model_html(model: FittedModel) -> Markup:
    class_count, feature_count = model.means.shape
    class_fields = zip(model.classes[:MAX_CLASSES].tolist(), model.counts, model.priors, model.means, strict=False)
    rows = [
        render_html(t"<tr><th>{name}</th><td>{count:,}</td><td>{prior:.3g}</td><td>{_format_vector(mean)}</td></tr>")
        for name, count, prior, mean in class_fields
    ]
    lines = [f"{class_count - MAX_CLASSES} more classes are not shown."] if class_count > MAX_CLASSES else []
    if class_count == 2 and feature_count <= MAX_VECTOR_LENGTH:
        with suppress(ValueError):  # a count of 0 makes the log-odds infinite
            z = model.log_odds
            quadratic = f"A = ({', '.join(map(_format_vector, z.A))}), " if np.any(z.A) else ""
            lines.append(f"{quadratic}w = {_format_vector(z.w)}, b = {z.b:.4g}")
    rows += [
        render_html(t'<tr><td colspan="4" style="text-align:left">{line}</td></tr>')
        for line in (*lines, *model.notes[:MAX_NOTES])
    ]
    caption = f"{type(model).__name__}, with {model.n_parameters:,} parameters"
    head = t"<tr><th>Class</th><th>Rows</th><th>Prior</th><th>Mean</th></tr>"
    return render_html(t"<table><caption>{caption}</caption><thead>{head}</thead><tbody>{rows}</tbody></table>")


def _format_vector(values: Floats) -> str:
    formatted = [f"{value:.4g}" for value in values[:MAX_VECTOR_LENGTH].tolist()]
    return f"({', '.join(formatted)}{', …' if len(values) > MAX_VECTOR_LENGTH else ''})"
