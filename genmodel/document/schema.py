"""The document schema, version 2. Browsers and links store it, so an incompatible change needs a migration.

`scripts/write_board_types.py` generates the board's TypeScript types from these classes.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from genmodel.data.limits import MAX_BOARD_CLASSES, MAX_DRAWN_POINTS, MAX_NAME_LENGTH, MAX_SKIPPED_SHOWN
from genmodel.data.notes import Note, SkippedRow
from genmodel.data.presets import DEFAULT_AXES, DEFAULT_CLASSES, DEFAULT_VIEW
from genmodel.data.selection import TableChoices
from genmodel.document.activity import Activity

SCHEMA_VERSION: Literal[2] = 2
MAX_COORDINATE = 1e110
Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Pair = tuple[Coordinate, Coordinate]
Vector = Annotated[list[Coordinate], Meta(min_length=1, max_length=2)]
Box = tuple[Coordinate, Coordinate, Coordinate, Coordinate]  # left, right, bottom, top
Name = Annotated[str, Meta(max_length=MAX_NAME_LENGTH + 20)]  # allows for a "not " prefix or a column-number suffix
Count = Annotated[int, Meta(ge=0, le=10**9)]


class Points(Struct, frozen=True):
    """Four parallel lists, with one entry per point."""

    x: Annotated[list[Coordinate], Meta(max_length=MAX_DRAWN_POINTS)] = []
    y: list[Coordinate] = []
    labels: list[Annotated[int, Meta(ge=0, lt=MAX_BOARD_CLASSES)]] = []  # indices into Document.classes
    held_out: list[Annotated[int, Meta(ge=0, le=1)]] = []  # 1 for a test point

    def __post_init__(self) -> None:
        if not len(self.x) == len(self.y) == len(self.labels) == len(self.held_out):
            raise ValueError("x, y, labels and held_out must have the same length.")


class Summary(Struct, frozen=True):
    """Sufficient statistics of a subsampled table, so that any server can fit and score all of its rows."""

    counts: list[Annotated[int, Meta(ge=1, le=10**9)]]
    n_held_out: Count
    origin: Vector
    centres: list[Vector]  # each μₖ − origin
    roots: list[list[Vector]]  # a square root of each Σₖ
    correct: list[Count]  # flattened; see CORRECT_COUNTS_SHAPE in summary.py

    def __post_init__(self) -> None:
        if not len(self.counts) == len(self.centres) == len(self.roots):
            raise ValueError("counts, centres and roots must have the same length.")
        rows = [*self.centres, *(row for root in self.roots for row in root)]
        if not all(self.roots) or any(len(row) != len(self.origin) for row in rows):
            raise ValueError("roots must be non-empty, and every centre and root row must have the length of origin.")


class Source(Struct, frozen=True):
    """The provenance of the points. `links.py` lists the fields that a link includes."""

    preset: str | None = None  # the preset's id
    file: Annotated[str, Meta(max_length=1000)] | None = None  # the file name, or "" if a link omitted it
    label: Name = "label"  # the label column's name
    skipped: Annotated[tuple[SkippedRow, ...], Meta(max_length=MAX_SKIPPED_SHOWN)] = ()
    n_skipped: Count = 0
    notes: tuple[Note, ...] = ()
    summary: Summary | None = None  # set if the points are a sample
    table: TableChoices | None = None  # the options that reload the full table
    copy_of: str | None = None  # in a lesson: the revision of the playground drawing that was copied


class Document(Struct, frozen=True, kw_only=True):
    version: Literal[2] = SCHEMA_VERSION
    scene: str = "playground"
    points: Points = Points()
    classes: Annotated[tuple[Name, ...], Meta(min_length=2, max_length=MAX_BOARD_CLASSES)] = DEFAULT_CLASSES
    axes: tuple[Name, Name] = DEFAULT_AXES  # with one feature, the second name is empty and y is only jitter
    common_unit: bool = True  # both axes have the same unit, and are drawn at the same scale
    home: Box = DEFAULT_VIEW  # the initial view
    view: Box = DEFAULT_VIEW  # the visible region; a screen with another aspect ratio extends it
    settings: dict[str, Any] = {}  # parsed by the scene, which ignores unknown keys
    source: Source = Source()
    edited: bool = False  # the points differ from those of `source`
    activity: Activity | None = None

    def __post_init__(self) -> None:
        validate_box(self.home)
        validate_box(self.view)
        if max(self.points.labels, default=0) >= len(self.classes):
            raise ValueError(f"points.labels must be less than the number of classes, {len(self.classes)}.")
        if self.source.summary and len(self.source.summary.counts) != len(self.classes):
            raise ValueError("source.summary.counts must have one entry per class.")
        if self.source.summary and len(self.source.summary.origin) != self.n_features:
            raise ValueError("source.summary.origin must have one entry per feature.")

    @property
    def n_features(self) -> int:
        return 2 if self.axes[1] else 1


def validate_box(box: Box) -> None:
    for low, high in (box[:2], box[2:]):
        if not high - low > max(1 / MAX_COORDINATE, 1e-15 * abs(low)):
            raise ValueError(f"box must have a positive width and height, got {box}.")
