"""A scene's input: the document's points as arrays, and the viewport."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from genmodel.data.dataset import Dataset
from genmodel.document.columns import convert_to_columns
from genmodel.document.conversion import extract_dataset
from genmodel.document.names import translate_names
from genmodel.document.schema import Document
from genmodel.document.summary import restore_moments
from genmodel.geometry import View
from genmodel.models.gaussian import GaussianModel, compute_class_moments, fit_moments
from genmodel.numerics.arrays import Floats, Indices
from genmodel.numerics.moments import Moments
from genmodel.numerics.options import Priors

DEFAULT_SIDE_PIXELS = 600


@dataclass(frozen=True, eq=False)
class BoardState:
    document: Document  # in a session, its `points` is empty; use `columns`
    columns: Floats  # (4, N), from `convert_to_columns`
    view: View  # the visible region
    pixel_size: Floats  # (2,): the width and height of a pixel, in data units
    is_moving: bool = False
    is_brief: bool = False  # the scene may defer its expensive panels until the stroke ends

    @staticmethod
    def from_document(document: Document) -> BoardState:
        """Create a state with a default viewport, for use without a screen."""
        view = View(*document.view)
        extent = np.full(2, view.half_size.max()) if document.common_unit else view.half_size
        return BoardState(document, convert_to_columns(document.points), view, 2 * extent / DEFAULT_SIDE_PIXELS)

    @cached_property
    def dataset(self) -> Dataset:
        """All points, both training and test."""
        return extract_dataset(self.document, self.columns)

    @cached_property
    def points(self) -> Floats:
        """The training points."""
        return self.dataset.points.compress(~self.dataset.held_out, axis=0)

    @cached_property
    def labels(self) -> Indices:
        return self.dataset.labels[~self.dataset.held_out]

    @cached_property
    def classes(self) -> tuple[str, ...]:
        """The class names, translated for display."""
        return translate_names(self.document, self.document.classes)

    @cached_property
    def counts(self) -> Indices:
        return np.bincount(self.labels, minlength=len(self.classes))

    @cached_property
    def present_classes(self) -> list[int]:
        """The indices of the classes that have training points. A fitted model has only these."""
        return list(np.flatnonzero(self.counts).tolist())

    @cached_property
    def moments(self) -> Moments:
        if summary := self.document.source.summary:
            return restore_moments(summary, self.classes)
        moments = compute_class_moments(self.points, self.labels, self.present_classes)
        return replace(moments, classes=np.array(self.classes)[self.present_classes])

    @property
    def means(self) -> Floats:
        return np.array([mean.rounded for mean in self.moments.means])

    @property
    def home(self) -> View:
        """The initial view, which is independent of the screen size and the zoom."""
        return View(*self.document.home)

    @property
    def short_side_pixels(self) -> float:
        """The length of the plot's shorter side."""
        (left, right, bottom, top), (pixel_width, pixel_height) = self.view, self.pixel_size.tolist()
        return float(min((right - left) / pixel_width, (top - bottom) / pixel_height))

    def fit_gaussian(self, t: float, diagonal: bool = False, priors: Priors = None) -> GaussianModel:
        """Fit the training points. `t` is 0 for separate covariances, and 1 for a shared one."""
        return fit_moments(self.moments, t, diagonal, priors, self.document.common_unit)
