"""Conversion between documents and data sets of one or two features."""

import numpy as np
from msgspec.structs import replace

from genmodel.data.dataset import Dataset
from genmodel.data.limits import MAX_BOARD_POINTS, MAX_SKIPPED_SHOWN
from genmodel.data.presets import DEFAULT_AXES, Preset
from genmodel.document.columns import HELD_OUT, LABEL, convert_to_columns
from genmodel.document.schema import Document, Points, Source
from genmodel.document.summary import summarise_dataset
from genmodel.geometry import View
from genmodel.numerics.arrays import Floats, Indices

VIEW_MARGIN = 0.1  # as a fraction of the points' range, on each side
DENSITY_VIEW_BOTTOM, DENSITY_VIEW_TOP = -0.35, 1.12  # for one feature; the peak density is scaled to 1
MAX_ASPECT_RATIO = 2  # axes whose ranges differ by a smaller factor share one scale


def create_document(dataset: Dataset, source: Source | None = None, home: View | None = None) -> Document:
    """Return a document for `dataset`, subsampled if it is large. Passing `home` gives both axes the same scale."""
    dataset = dataset.select_complete_rows()
    rows = _sample_rows(dataset)
    points = dataset.points[rows]
    x_name, y_name = (*dataset.features, "")[:2]
    if not y_name:
        points = np.column_stack([points, compute_strip_positions(dataset.labels[rows], len(dataset.classes))])
    view = home or _compute_bounding_view(points)
    if not y_name:
        view = view._replace(bottom=DENSITY_VIEW_BOTTOM, top=DENSITY_VIEW_TOP)
    width, height = view.half_size.tolist()
    similar_ranges = 1 / MAX_ASPECT_RATIO < width / height < MAX_ASPECT_RATIO
    common_unit = home is not None or dataset.features == DEFAULT_AXES or (similar_ranges and bool(y_name))
    x, y = points.T.tolist()
    return Document(
        points=Points(x, y, dataset.labels[rows].tolist(), dataset.held_out[rows].astype(int).tolist()),
        classes=dataset.classes,
        axes=(x_name, y_name),
        common_unit=common_unit,
        home=view,
        view=view,
        source=replace(
            source or Source(),
            label=dataset.label_name,
            skipped=dataset.skipped[:MAX_SKIPPED_SHOWN],
            n_skipped=dataset.n_skipped,
            notes=dataset.notes,
            summary=summarise_dataset(dataset, common_unit) if len(rows) < len(dataset.labels) else None,
        ),
    )


def create_preset_document(preset: Preset) -> Document:
    return create_document(preset.dataset, Source(preset=preset.id), preset.home)


def extract_dataset(document: Document, columns: Floats | None = None) -> Dataset:
    """Return the board's points, which for a large table are a sample. `columns` overrides `document.points`."""
    if columns is None:
        columns = convert_to_columns(document.points)
    n_features, source = document.n_features, document.source
    return Dataset(
        document.axes[:n_features],
        document.classes,
        columns[:n_features].T.copy(),
        columns[LABEL].astype(np.intp),
        columns[HELD_OUT].astype(bool),
        label_name=source.label,
        skipped=source.skipped,
        n_skipped=source.n_skipped,
        notes=source.notes,
    )


def compute_strip_positions(labels: Indices, n_classes: int) -> Floats:
    """Return jittered y-coordinates for a strip plot below the x-axis, with one strip per class."""
    fractions = (labels + np.random.default_rng(0).uniform(0.2, 0.8, len(labels))) / n_classes
    heights: Floats = (DENSITY_VIEW_BOTTOM * (0.1 + 0.85 * fractions)).round(3)
    return heights


def _sample_rows(dataset: Dataset) -> Indices:
    n = len(dataset.labels)
    if n <= MAX_BOARD_POINTS:
        return np.arange(n)
    rows = np.random.default_rng(0).choice(n, MAX_BOARD_POINTS, replace=False)
    for k in range(len(dataset.classes)):  # include a training row of every class, however rare
        class_row = np.argmax((dataset.labels == k) & ~dataset.held_out)
        if class_row not in rows:
            rows[k] = class_row
    return np.sort(rows)


def _compute_bounding_view(points: Floats) -> View:
    low, high = points.min(axis=0), points.max(axis=0)
    range_margin = np.maximum(VIEW_MARGIN * (high - low), 1e-12 * abs(low))
    constant_margin = np.maximum(VIEW_MARGIN * abs(low), 1)
    margin = np.where(high > low, range_margin, constant_margin)
    (left, bottom), (right, top) = (low - margin).tolist(), (high + margin).tolist()
    return View(left, right, bottom, top)
