"""SVG line icons, in a 20×20 view box."""

from genmodel.templates import Markup, render_html

ICON_PATHS = {
    "spray": "M5 7h.1M10 4h.1M15 7h.1M10 10h.1M4 13h.1M16 13h.1M10 16h.1",
    "add": "M10 4v12M4 10h12",
    "move": "M5 3l11 7-5 1.5L9 17z",
    "erase": "M8 16l-4-4 8-8 5 5-7 7zM7 9l5 5M10 16h7",
    "pan": "M10 2v16M2 10h16M8 4l2-2 2 2M8 16l2 2 2-2M4 8l-2 2 2 2M16 8l2 2-2 2",
    "probe": "M10 2v4M10 14v4M2 10h4M14 10h4M10 10h.1M10 5a5 5 0 100 10 5 5 0 000-10",
    "data": "M3 3v14h14M7 12h.1M9 7h.1M12 11h.1M15 5h.1M16 10h.1",
    "compare": "M2 5h16v10H2zM7.3 5v10M12.7 5v10",
    "undo": "M7 4L3 8l4 4M3 8h9a4 4 0 010 8H9",
    "redo": "M13 4l4 4-4 4M17 8H8a4 4 0 000 8h3",
    "clear": "M4 6h12M8 6V3h4v3M6 6l1 11h6l1-11",
    "zoomIn": "M13 13l4 4M9 3a5.5 5.5 0 100 11A5.5 5.5 0 009 3M6.5 8.5h5M9 6v5",
    "zoomOut": "M13 13l4 4M9 3a5.5 5.5 0 100 11A5.5 5.5 0 009 3M6.5 8.5h5",
    "home": "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
    "classes": "M4 16l1-4 8-8 3 3-8 8zM11.5 5.5l3 3",
    "export": "M10 13V3M7 6l3-3 3 3M4 11v6h12v-6",
    "theme": "M16.5 12A7 7 0 018 3.5a7 7 0 108.5 8.5z",
    "menu": "M3 5h14M3 10h14M3 15h14",
    "down": "M5 8l5 5 5-5",
    "done": "M4 11l4 4 8-10",
}


def render_icon(name: str) -> Markup:
    path = ICON_PATHS[name]
    return render_html(
        t'<svg class="gm-icon gm-icon-{name}" viewBox="0 0 20 20" aria-hidden="true"><path d="{path}"/></svg>'
    )
