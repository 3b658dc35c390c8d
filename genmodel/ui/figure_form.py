"""The form that configures an exported figure: its view, size, theme, layers and legend."""

from typing import NamedTuple

import msgspec
from msgspec import Struct

from genmodel.document.activity import Region
from genmodel.i18n import tr, translatable
from genmodel.templates import Markup, render_attributes, render_html
from genmodel.ui.controls import render_field, render_select, render_toggle
from genmodel.ui.model_controls import MODEL_LAYER_LABELS

MIN_SIDE_PIXELS, MAX_SIDE_PIXELS = 300, 4000


class FigureView(Struct):
    """One option of the view selector. `frontend/board/export/views.js` reads it as JSON."""

    label: str
    source: str  # the part of the frame that is painted: "plot", "chart" or "surfaces"
    settings: dict[str, object] = {}  # override the document's
    required_regions: tuple[Region, ...] = ()  # restricting one of them forbids a change to `settings`
    shown_in: tuple[Region, ...] = ()  # hiding one of them hides the view
    legend: list[dict[str, str]] = []  # additional entries


class FigureSize(NamedTuple):
    label: str
    width: int  # in pixels
    height: int
    scale: float  # pixels per plot unit; a tick label is 12 units high


# Tick labels are about 15 pt on a 13⅓ in slide, and 8 pt on paper at 300 dpi.
FIGURE_SIZES = {
    "slide": FigureSize(translatable("Slide, 16:9"), 1920, 1080, 2.4),
    "slide-4-3": FigureSize(translatable("Slide, 4:3"), 1440, 1080, 2.4),
    "column": FigureSize(translatable("Paper, one column"), 1050, 1200, 2.75),
    "page": FigureSize(translatable("Paper, full width"), 2100, 1200, 2.75),
    "square": FigureSize(translatable("Square"), 1200, 1200, 2.2),
}
LAYER_LABELS = {
    "points": translatable("Points"),
    **MODEL_LAYER_LABELS,
    "handles": translatable("Drag handles"),
    "legend": translatable("Legend"),
}


def create_playground_views() -> dict[str, FigureView]:
    roc_legend = [
        {"text": tr("ROC curve"), "colour": "ink", "dash": "solid"},
        {"text": tr("Chance"), "colour": "muted", "dash": "dotted"},
        {"text": tr("Threshold"), "colour": "green", "shape": "diamond"},
    ]

    def create_tab_view(label: str, source: str, panel: str) -> FigureView:
        return FigureView(label, source, {"side_by_side": False, "panel": panel}, ("tabs",), ("tabs", "numbers"))

    return {
        "board": FigureView(tr("The board"), "plot", {"side_by_side": False}),
        "compare": FigureView(tr("Compare"), "plot", {"side_by_side": True}, ("model", "scores")),
        "roc": msgspec.structs.replace(create_tab_view(tr("ROC curve"), "chart", "decide"), legend=roc_legend),
        "along": create_tab_view(tr("Along w"), "chart", "along"),
        "surfaces": create_tab_view(tr("3-D"), "surfaces", "surfaces"),
    }


def create_lesson_views() -> dict[str, FigureView]:
    return {
        "board": FigureView(tr("The board"), "plot"),
        "chart": FigureView(tr("The chart"), "chart", shown_in=("numbers",)),
    }


def render_figure_form(views: dict[str, FigureView]) -> Markup:
    view_select = render_select(
        "view",
        tr("View"),
        {name: view.label for name, view in views.items()},
        "board",
        data_views=msgspec.json.encode(views).decode(),
    )
    size_select = render_select(
        "size",
        tr("Size"),
        {name: tr(size.label) for name, size in FIGURE_SIZES.items()} | {"custom": tr("Custom")},
        "slide",
        data_sizes=msgspec.json.encode({name: size._asdict() for name, size in FIGURE_SIZES.items()}).decode(),
    )
    theme_select = render_select("theme", tr("Theme"), {"light": tr("Light"), "dark": tr("Dark")}, "light")
    limits = render_attributes(min=MIN_SIDE_PIXELS, max=MAX_SIDE_PIXELS, required=True)
    side_fields = [
        render_field(label, t'<input type="number" name="{name}"{limits}>')
        for name, label in {"width": tr("Width in pixels"), "height": tr("Height in pixels")}.items()
    ]
    size_limits = tr(
        "Each side can have from {minimum} to {maximum} pixels.", minimum=MIN_SIDE_PIXELS, maximum=MAX_SIDE_PIXELS
    )
    toggles = [render_toggle("checkbox", name, tr(label)) for name, label in LAYER_LABELS.items()]
    missing_view = tr(
        "This board has no such view. Compare and 3-D need a model with two features. The ROC curve also needs two "
        "classes and every row, and Along w needs those and a shared Σ."
    )
    return render_html(
        t'<form class="gm-figure-form"><div class="gm-figure-preview">'
        t'<canvas role="img" aria-label="{tr("A preview of the figure")}"></canvas>'
        t'<p role="status" data-missing-view="{missing_view}" data-invalid-size="{size_limits}"></p></div>'
        t'<div class="gm-figure-fields">{view_select}{theme_select}{size_select}{side_fields}'
        t"<p>{size_limits}</p>"
        t'<div class="gm-figure-layers" role="group" aria-label="{tr("Layers")}">{toggles}</div></div></form>'
    )
