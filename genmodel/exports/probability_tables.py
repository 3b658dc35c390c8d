"""Naive Bayes's conditional probability tables, as plain text with the fractions that a student computes by hand."""

import unicodedata
from collections.abc import Iterator, Sequence

import numpy as np

from genmodel.data.dataset import Dataset
from genmodel.models.bernoulli import BernoulliModel
from genmodel.models.classifier import Classifier
from genmodel.models.naive_bayes import NaiveBayesModel, compute_fractions

MAX_FRACTIONS_PRINTED = 600


def format_probability_tables(dataset: Dataset, model: Classifier) -> list[str]:
    """Return the lines of one table for each categorical or 0/1 feature of a naive Bayes `model`."""
    if isinstance(model, NaiveBayesModel):
        categories = dataset.encoding.categories
        value_counts = model.value_counts
        numerators, denominators = compute_fractions(value_counts, model.category_counts, model.smoothing)
    elif isinstance(model, BernoulliModel):
        categories = dict.fromkeys(dataset.features, ("0", "1"))
        value_counts = np.dstack([model.present_counts - model.one_counts, model.one_counts])
        numerators = value_counts.reshape(len(model.classes), -1) + model.smoothing
        denominators = np.repeat(model.present_counts + 2 * model.smoothing, 2, axis=1)
    else:
        return []
    smoothing = f"{model.smoothing:g} added to each count" if model.smoothing else "no smoothing"
    title = f"Conditional probabilities P(value | class), with {smoothing}"
    if numerators.size > MAX_FRACTIONS_PRINTED:
        return [f"{title} ({numerators.size:,} entries; use --json to see them)"]

    fractions = (
        [f"{numerator:.10g}/{denominator:.10g}" for numerator, denominator in zip(*column, strict=True)]
        for column in zip(numerators.T, denominators.T, strict=True)
    )
    rows = []
    for name, values in categories.items():
        rows += [[name, *dataset.classes], *([f"  {value}", *next(fractions)] for value in values)]
    return [f"{title}:", *_align_columns(rows)]


def _align_columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(_measure_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell + " " * (width - _measure_width(cell)) for cell, width in zip(row, widths, strict=True))
        yield "  " + "   ".join(cells).rstrip()


def _measure_width(text: str) -> int:
    """Return the width of `text` in a terminal, where a Chinese character takes two columns."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)
