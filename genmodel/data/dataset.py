"""Labelled points with a train/test split, and a record of the source rows that were skipped."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from genmodel.data.encoding import FeatureEncoding
from genmodel.data.notes import Note, SkippedRow
from genmodel.numerics.arrays import Floats, Indices, Labels, Mask
from genmodel.numerics.points import has_nan

INCOMPLETE_NOTE_ID = "incomplete-rows"


class IncompleteRows(NamedTuple):
    """Source rows that are used although they have a missing feature."""

    listed: tuple[SkippedRow, ...] = ()  # truncated
    total: int = 0


NO_INCOMPLETE_ROWS = IncompleteRows()


@dataclass(frozen=True, eq=False)
class Dataset:
    features: tuple[str, ...]
    classes: tuple[str, ...]
    points: Floats  # (N, D), with NaN for a missing feature
    labels: Indices  # (N,): indices into `classes`
    held_out: Mask  # (N,): True for a test row
    label_name: str = "label"
    skipped: tuple[SkippedRow, ...] = ()  # truncated; `n_skipped` is the full count
    n_skipped: int = 0
    notes: tuple[Note, ...] = ()
    encoding: FeatureEncoding = field(default_factory=FeatureEncoding)  # empty unless the data was read from a table
    incomplete_test_rows: IncompleteRows = NO_INCOMPLETE_ROWS  # includes a test file's rows that have no class
    incomplete_training_rows: IncompleteRows = NO_INCOMPLETE_ROWS  # only in a data set that is for naive Bayes alone
    # The points and labels of the training rows that were skipped only for a missing feature. Naive Bayes uses them.
    skipped_incomplete: tuple[Floats, Indices] | None = None

    def get_split(self, held_out: bool) -> tuple[Floats, Labels]:
        """Return the points and labels of the test rows if `held_out`, or else of the training rows."""
        rows = np.flatnonzero(self.held_out == held_out)
        if len(rows) == len(self.labels):
            return self.points, self.labels
        return self.points.take(rows, axis=0), self.labels[rows]

    def select_classes(self, class_indices: Sequence[int]) -> Dataset:
        """Keep the rows of the sorted `class_indices`, and renumber their labels from 0."""
        rows = np.isin(self.labels, class_indices)
        classes = tuple(self.classes[k] for k in class_indices)
        labels = np.searchsorted(class_indices, self.labels[rows])
        selected = replace(self, classes=classes, points=self.points[rows], labels=labels, held_out=self.held_out[rows])
        if self.skipped_incomplete is None:
            return selected
        points, labels = self.skipped_incomplete
        rows = np.isin(labels, class_indices)
        return replace(selected, skipped_incomplete=(points[rows], np.searchsorted(class_indices, labels[rows])))

    def select_training_rows(self) -> Dataset:
        points, labels = self.get_split(held_out=False)
        return replace(self, points=points, labels=labels, held_out=np.zeros(len(labels), bool))

    def select_complete_rows(self) -> Dataset:
        """Skip the test rows that have a missing feature, because a plot has no position for them."""
        incomplete = self.incomplete_test_rows
        if not incomplete.total:
            return self
        rows = ~np.isnan(self.points).any(axis=1)
        return replace(
            self,
            points=self.points[rows],
            labels=self.labels[rows],
            held_out=self.held_out[rows],
            skipped=tuple(sorted((*self.skipped, *incomplete.listed), key=lambda row: (row.in_second_file, row.line))),
            n_skipped=self.n_skipped + incomplete.total,
            notes=tuple(note for note in self.notes if note.id != INCOMPLETE_NOTE_ID),
            incomplete_test_rows=NO_INCOMPLETE_ROWS,
        )

    def include_skipped_incomplete(self) -> Dataset:
        """Append `skipped_incomplete` to the training rows, which gives the rows that naive Bayes is fitted to."""
        if self.skipped_incomplete is None:
            return self
        points, labels = self.skipped_incomplete
        return replace(
            self,
            points=np.concatenate([self.points, points]),
            labels=np.concatenate([self.labels, labels]),
            held_out=np.concatenate([self.held_out, np.zeros(len(labels), bool)]),
            skipped_incomplete=None,
        )

    def impute_means(self, points: Floats) -> Floats:
        """Return `points` with each NaN replaced by its feature's mean over the training rows."""
        if not has_nan(points):
            return points
        return np.where(np.isnan(points), self._training_means, points)

    @cached_property
    def _training_means(self) -> Floats:
        means: Floats = np.nanmean(self.get_split(held_out=False)[0], axis=0)
        return means
