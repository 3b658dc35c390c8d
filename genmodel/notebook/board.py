"""The board as a Jupyter widget. The engine runs in the kernel, so it needs no server and no internet."""

from dataclasses import replace
from typing import Any

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from genmodel.data.dataset import Dataset
from genmodel.data.limits import MAX_BOARD_CLASSES
from genmodel.data.presets import DEFAULT_AXES
from genmodel.document.conversion import create_document, extract_dataset
from genmodel.document.schema import Document, Source
from genmodel.engine.board_state import BoardState
from genmodel.engine.session import BoardSession, encode_json
from genmodel.i18n import tr, use_language
from genmodel.models.gaussian import GaussianModel
from genmodel.notebook.scripts import bundle_widget_module, read_asset
from genmodel.numerics.arrays import Floats, Labels, Mask, make_read_only
from genmodel.numerics.labels import group_rows
from genmodel.numerics.points import FeatureNames, get_feature_names, require_finite, validate_points
from genmodel.scenes.catalogue import create_session
from genmodel.scenes.playground import SCENE
from genmodel.scenes.playground.settings import fit_model
from genmodel.scenes.spec import build_spec

try:
    import anywidget
    import traitlets
except ImportError as error:
    raise ImportError('The notebook board needs anywidget. Run: pip install "genmodel[notebook]"') from error

SOURCE_NAME = "Python"


class Board(anywidget.AnyWidget):
    """An interactive board for Jupyter, which refits a Gaussian classifier as you draw.

    Display it as the last expression of a cell. Its attributes follow the drawing, and
    ``board.observe(callback, "document")`` calls `callback` after each change.

    Parameters
    ----------
    points : array-like of shape (n_samples, n_features), optional
        The initial points, with one or two features. A DataFrame's column names label the axes.
        By default, the board starts empty.
    labels : array-like of shape (n_samples,), optional
        The class of each point. Required if `points` is given.
    language : {"en", "zh-Hans", "zh-Hant"}, default="en"
        The language of the interface.

    Attributes
    ----------
    points : ndarray of shape (n_samples, n_features)
        The current points. Read-only.
    labels : ndarray of shape (n_samples,)
        The class of each point. Read-only.
    held_out : ndarray of bool, of shape (n_samples,)
        True for each point in the test set. Read-only.
    model : GaussianModel or None
        The model that the board's controls specify, or None until two classes have points.

    Raises
    ------
    ValueError
        If only one of `points` and `labels` is given, if a coordinate is not finite, or if there are more than two
        features or more than six classes.

    Examples
    --------
    >>> from genmodel.notebook import Board
    >>> board = Board([[0, 0], [1, 2], [2, 1], [4, 5], [6, 4], [5, 8]], [0, 0, 0, 1, 1, 1])
    >>> board.points.shape
    (6, 2)
    >>> board.model.predict([[5, 5]])
    array([1])
    """

    _esm = bundle_widget_module()
    document = traitlets.Instance(Document)
    _last_step = traitlets.Unicode().tag(sync=True)  # the document as JSON, which synchronises the views

    def __init__(self, points: ArrayLike | None = None, labels: ArrayLike | None = None, language: str = "en") -> None:
        if (points is None) != (labels is None):
            raise ValueError("points and labels must both be given, or both be None.")
        if isinstance(labels, str):
            raise ValueError(f"labels must be an array such as df[{labels!r}], got the string {labels!r}.")
        self._language = language
        self._sessions: dict[str, BoardSession] = {}
        self._input_dataset: Dataset | None = None
        self._input_classes: dict[str, Any] = {}  # the original label values, by class name
        self._input_features: FeatureNames | None = None
        initial = Document() if points is None or labels is None else self._load_input(points, labels)
        super().__init__(document=msgspec.structs.replace(initial, settings=SCENE.create_initial_document().settings))
        self.on_msg(self._handle_message)

    @property
    def points(self) -> Floats:
        """The current points, of shape (n_samples, n_features)."""
        return make_read_only(self._dataset.points.copy())

    @property
    def labels(self) -> Labels:
        """The class of each point, of shape (n_samples,)."""
        return make_read_only(self._classes[self._dataset.labels])

    @property
    def held_out(self) -> Mask:
        """The mask of the test set, of shape (n_samples,)."""
        return make_read_only(self._dataset.held_out.copy())

    @property
    def model(self) -> GaussianModel | None:
        """The model that the board's controls specify, or None until two classes have points."""
        board = BoardState.from_document(self.document)
        if len(board.present_classes) < 2:
            return None
        settings, _ = SCENE.parse_settings(self.document.settings)
        has_input_axes = self._input_dataset is not None and self._dataset.features == self._input_dataset.features
        features = self._input_features if has_input_axes else None
        return replace(fit_model(board, settings), classes=self._classes[board.present_classes], features=features)

    @property
    def _dataset(self) -> Dataset:
        """For a large input, the document holds only a read-only sample, so the input itself is used."""
        if self._input_dataset and self.document.source.summary:
            return self._input_dataset
        return extract_dataset(self.document)

    @property
    def _classes(self) -> Labels:
        """The original label values. They become strings once a class is added or renamed."""
        names = self.document.classes
        if all(name in self._input_classes for name in names):
            return np.array([self._input_classes[name] for name in names])
        return np.array(names)

    def _load_input(self, points: ArrayLike, labels: ArrayLike) -> Document:
        x = validate_points(points).copy()
        require_finite(x)
        classes, rows = group_rows(labels, len(x))
        if x.shape[1] > 2 or len(classes) > MAX_BOARD_CLASSES:
            raise ValueError(
                f"Board supports at most two features and {MAX_BOARD_CLASSES} classes, "
                f"got n_features={x.shape[1]} and n_classes={len(classes)}."
            )
        class_indices = np.empty(len(x), np.intp)
        for class_index, row_indices in enumerate(rows):
            class_indices[row_indices] = class_index
        self._input_classes = {str(value): value for value in classes.tolist()}
        self._input_features = get_feature_names(points)
        features = tuple(map(str, self._input_features or DEFAULT_AXES[: x.shape[1]]))
        self._input_dataset = Dataset(features, tuple(self._input_classes), x, class_indices, np.zeros(len(x), bool))
        return create_document(self._input_dataset, Source(file=SOURCE_NAME))

    def _handle_message(self, _: object, content: dict[str, str], _buffers: object) -> None:
        """Responses are broadcast to every view of this widget, and each view selects its own by `connection_id`."""
        connection_id, kind = content["channelId"], content["kind"]
        if kind == "spec":
            with use_language(self._language):
                spec = msgspec.structs.replace(build_spec(SCENE), initial_document=self.document)
                disconnect_message = tr("The kernel has stopped, so the numbers are out of date. Run this cell again.")
            self.send(
                {
                    "channelId": connection_id,
                    "reply": encode_json({"spec": spec, "disconnect_message": disconnect_message}).decode(),
                }
            )
        elif kind == "asset":
            self.send({"channelId": connection_id}, [read_asset(content["name"])])
        elif kind == "close":
            self._sessions.pop(connection_id, None)
        else:
            self._handle_request(connection_id, content["message"])

    def _handle_request(self, connection_id: str, message: str) -> None:
        session = self._sessions.setdefault(connection_id, create_session(self._language))
        old_document = session.replica.document
        self.send({"channelId": connection_id, "reply": session.handle_message(message)})
        new_document = session.replica.document
        if new_document is not None and new_document != old_document:
            self.document = new_document
