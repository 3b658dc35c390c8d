"""A scene's output: marks to paint, in data units, and HTML panels."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from msgspec import Struct, field
from numpy.typing import ArrayLike

from genmodel.boundary import Arc
from genmodel.geometry import Point, View
from genmodel.i18n import tr, translatable
from genmodel.numerics.arrays import Floats
from genmodel.templates import Markup
from genmodel.ui.ids import ButtonId, OptionalGroupId, PanelId, PostponedId, SliderId
from genmodel.ui.styles import Colour, Dash, Shape

GRID_STEPS_PER_HALF_VIEW = 2**13


def convert_to_point(position: ArrayLike) -> Point:
    x, y = np.asarray(position, float).tolist()
    return x, y


def pack_points(points: ArrayLike) -> bytes:
    """Encode (N, 2) `points` as the bytes of a little-endian Float64Array."""
    return np.asarray(points, dtype="<f8").tobytes()


class QuantizedPath(Struct):
    """A path quantised to a quarter of the size: each point is centre + step × a pair of int16 values."""

    centre: Point
    step: Point
    cells: bytes


Path = bytes | QuantizedPath | Arc  # bytes come from `pack_points`


def quantize_paths(paths: list[Floats], view: View) -> list[Path]:
    """Quantise `paths`. They must lie within four half-widths of the centre of `view`, or int16 overflows."""
    centre, step = view.centre, view.half_size / GRID_STEPS_PER_HALF_VIEW
    cells = [np.rint((path - centre) / step).astype("<i2").tobytes() for path in paths]
    return [QuantizedPath(view.centre_tuple, convert_to_point(step), path_cells) for path_cells in cells]


class _Mark(Struct, tag=True, omit_defaults=True):
    pass


class Shade(_Mark):
    """z = xx·u² + 2·xy·uv + yy·v² + x·u + y·v + c, with (u, v) measured from `centre`, through the colour ramp."""

    centre: Point
    terms: list[float]  # xx, xy, yy, x, y, c


class Mixture(_Mark):
    """Blends `colours` by the softmax of their quadratics. Each entry of `terms` is ordered as in `Shade`."""

    centre: Point
    terms: list[list[float]]
    colours: list[Colour]


class Line(_Mark):
    paths: Sequence[Path]
    colour: Colour
    width: float
    dash: Dash = "solid"
    opacity: float = 1
    fill: float = 0  # the fill opacity


class Rings(_Mark):
    """For each radius r, the ellipse centre + r (cos t · axes[0] + sin t · axes[1])."""

    centre: Point
    axes: tuple[Point, Point]
    radii: tuple[float, ...]
    colour: Colour
    labels: tuple[str, ...] = ()
    dash: Dash = "solid"
    label_right: bool = False


class Dots(_Mark):
    points: bytes
    shape: Shape
    colour: Colour
    size: float = 4
    hollow: bool = False


class Circled(_Mark):
    """Highlights a subset of the document's points."""

    count: int  # the document's point count when the frame was computed
    bits: bytes  # a mask with one bit per point, least significant bit first
    size: float  # the radius around a full-size point marker
    opacity: float = 1  # below 1, the circles are painted beneath the points


class Arrow(_Mark):
    start: Point
    end: Point
    label: str


class Label(_Mark):
    at: Point
    text: str


class Handle(_Mark):
    """A draggable marker. It translates the class `moves`, or else sets `setting` to its position minus `origin`.

    Here and in controls, a setting name such as "means.0" addresses an element of a list.
    """

    at: Point
    colour: Colour
    shape: Shape
    label: str = ""
    moves: int | None = None
    setting: str | None = None
    origin: Point | None = None
    along: bool = False  # horizontal dragging only; the setting is a scalar
    other_axis: float | None = None  # set for the tip of an ellipse's axis; the setting is then (xx, xy, yy)
    scale: float = 1  # the tip's distance from the centre, in axis lengths


class Pixels(_Mark):
    """A square image. If `setting` names a string of 0s and 1s, the pointer toggles its pixels."""

    corner: Point  # top left
    side: float
    values: list[float]  # from −1 to 1
    colours: tuple[Colour, Colour]  # for values above and below 0
    setting: str | None = None


Mark = Shade | Mixture | Line | Rings | Dots | Circled | Arrow | Label | Handle | Pixels


class LegendEntry(Struct, omit_defaults=True):
    """A legend entry: a marker if `shape` is set, or else a line."""

    text: str
    colour: Colour
    shape: Shape | None = None
    hollow: bool = False
    dash: Dash = "solid"


class Chart(Struct):
    """A small plot beside the board."""

    view: tuple[float, float, float, float]
    axes: tuple[str, str]
    marks: list[Mark]
    setting: str | None = None  # dragging on the chart sets this to the x-coordinate


class Cue(Struct):
    """A hint at what to drag, shown until the user's first interaction."""

    at: Point
    text: str


class PosteriorTooltip(Struct):
    """The class scores from which the client computes the posterior tooltip, so that hovering needs no request."""

    centre: Point
    terms: list[list[float]]  # per class, as in `Mixture`
    labels: list[str]  # the most probable of these classes is shown


class CaptionRow(Struct, omit_defaults=True):
    label: str
    value: str
    is_highlighted: bool = False


class Subplot(Struct):
    """One of several plots of the same points and view. Its marks are painted beneath the frame's, layer by layer."""

    title: str
    caption: list[CaptionRow]
    under: list[Mark] = []
    over: list[Mark] = []
    tooltip: PosteriorTooltip | None = None  # replaces `Frame.tooltip`, unless that is None
    is_selected: bool = False  # the panels beside the board describe this subplot's model


class ControlStates(Struct):
    """The state of a board's controls, apart from the values of their settings."""

    buttons: dict[ButtonId, dict[str, Any]] = {}  # the settings that each enabled button sets
    button_views: dict[ButtonId, tuple[float, float, float, float]] = {}  # the view that a button also sets
    visible_groups: list[OptionalGroupId] = []
    disabled: list[
        SliderId | Literal["panel", "compare", "arrow", "openInPlayground"]
    ] = []  # settings and actions that currently have no effect
    implied_values: dict[SliderId, float] = {}  # the displayed value of each setting that is None
    invalid_settings: list[str] = []  # settings whose values were replaced by defaults


class Frame(Struct, tag=True):
    # The plot. A class's database stores these six fields and the marks' tags, so their names are part of its format.
    under: list[Mark] = []  # painted below the points
    over: list[Mark] = []
    legend: list[LegendEntry] = []
    axes: tuple[str, str] | None = None  # overrides Document.axes; an empty second name hides the y scale
    only_class: int | None = None  # the only class whose points are painted, or None for all
    subplots: list[Subplot] = []  # if any, they replace the single plot, and each also shows `under` and `over`

    home: tuple[float, float, float, float] | None = None  # the initial view, for a scene without points
    has_equal_scales: bool = True  # False lets the axes differ in scale, even if the document has a common unit
    predictions: bytes = b""  # each document point's predicted class as a uint8, where a confusion matrix is shown
    hidden_layers: list[Mark] = []  # layers that are switched off, which only linked highlighting paints
    tooltip: PosteriorTooltip | None = None
    cue: Cue | None = None
    chart: Chart | None = None
    controls: ControlStates = field(default_factory=ControlStates)

    panels: dict[PanelId, Markup] = {}
    postponed: list[PostponedId] = []  # these keep their stale content, dimmed, until the stroke ends
    status: str = ""  # the status line under the plot
    notes: list[str] = []  # additional messages
    facts: dict[str, Any] = {}  # the values behind the text, for tests
    request_count: int = 0  # the number of Draw requests on this connection that the frame covers


class QuickFrame(Struct, tag=True):
    """A partial update, sent mid-stroke under load. The other fields of the last `Frame` are retained."""

    under: list[Mark]
    over: list[Mark]
    panels: dict[PanelId, Markup]
    postponed: list[PostponedId]
    request_count: int = 0


ERROR_MESSAGES = {
    "no-points": translatable("This lesson needs some points. Draw them in the playground."),
    "missing-class": translatable("This lesson needs points of both classes. Draw some in the playground."),
    "many-classes": translatable("These points have more than two classes, and this board fits only two."),
    "one-feature": translatable("These points have only one feature, and this lesson needs two."),
    "damaged": translatable("This drawing is damaged, and cannot be fitted. Undo the last step, or load other points."),
    "too-extreme": translatable("These numbers are too extreme to draw. Undo the last step, or reset the view."),
    "fault": translatable("genmodel has failed here, through no fault of yours. Your work is safe."),
}


def create_error_frame(error_id: str) -> Frame:
    return Frame(status=tr(ERROR_MESSAGES[error_id]), facts={"problem": error_id})
