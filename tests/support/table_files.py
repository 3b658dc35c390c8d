"""A small data set, with functions that serialise it and read it back."""

import io

import numpy as np
import openpyxl
from msgspec.structs import replace

from genmodel.data.selection import ReadOptions
from genmodel.readers.dataset_builder import build_dataset
from genmodel.readers.guess import guess_selection
from genmodel.readers.table import read_table

POINTS = (np.random.default_rng(5).normal(size=(24, 2)) * [1, 3]).round(2)
LABELS = np.array([0, 1, 0, 0, 1, 1] * 4)


def build_rows(names=("cat", "dog"), format_value="{:.2f}".format):
    return [[format_value(x), format_value(y), names[k]] for (x, y), k in zip(POINTS, LABELS, strict=True)]


def build_csv(body=None, header=("x", "y", "label"), separator=",", end="\n", above=(), below=()):
    lines = [separator.join(row) for row in ([header] if header else []) + (body or build_rows())]
    return end.join([*above, *lines, *below]) + end


def build_workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for row in cells:
            sheet.append(row)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def load_dataset(data, **options):
    table = read_table(data.encode() if isinstance(data, str) else data, ReadOptions(**options))
    return build_dataset(table, guess_selection(table))


def load_builtin_dataset(builtin, **choices):
    """Read a built-in table as if it were uploaded. `choices` overrides the inferred selection."""
    table = read_table(builtin.path.read_bytes())
    return build_dataset(table, replace(guess_selection(table), **{"holdout": builtin.holdout} | choices))
