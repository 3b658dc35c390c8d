"""The board's HTML, including all its text. The browser adds only behaviour."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from genmodel.data.presets import get_presets
from genmodel.document.activity import GoalKind, Region
from genmodel.i18n import tr, translatable
from genmodel.scenes.activities.forms import (
    GOAL_LABELS,
    REGION_LABELS,
    render_activity_bar,
    render_activity_dialog,
    render_embed_dialog,
    render_submission_dialog,
)
from genmodel.scenes.board_scene import BoardScene
from genmodel.scenes.playground import controls as playground_controls
from genmodel.templates import Content, Markup, render_attributes, render_html
from genmodel.ui.containers import render_disclosure, render_group
from genmodel.ui.controls import render_action_button, render_button
from genmodel.ui.dialogs import render_classes_dialog, render_drawings_dialog, render_export_dialog
from genmodel.ui.icons import render_icon
from genmodel.ui.markup import render_chart_canvas, render_class_marker

# Each button's (label, keyboard shortcut), keyed by its tool or action.
TOOL_BUTTONS = {
    "spray": (translatable("Spray"), "s"),
    "add": (translatable("Point"), "a"),
    "move": (translatable("Move"), "m"),
    "erase": (translatable("Erase"), "e"),
    "pan": (translatable("Pan"), "p"),
    "probe": (translatable("Probe"), "x"),
}
ADVANCED_TOOLS = ("add", "move", "pan", "probe")
HISTORY_BUTTONS = {"undo": (translatable("Undo"), "Ctrl+Z"), "redo": (translatable("Redo"), "Ctrl+Y")}
EXPORT_BUTTON = {"export": (translatable("Export"), "")}
PLAYGROUND_REGIONS: list[Region] = [name for name in REGION_LABELS if name != "controls"]
ZOOM_BUTTONS = {
    "zoomOut": (translatable("Zoom out"), "-"),
    "zoomIn": (translatable("Zoom in"), "+"),
    "home": (translatable("Reset the view"), "0"),
}


class LessonText(NamedTuple):
    """A lesson's text, as HTML. On a narrow screen, `before` is above the board and `after` is below it."""

    before: Markup = Markup()
    after: Markup = Markup()


def render_playground(scene: BoardScene[Any], preset_labels: Mapping[str, tuple[str, str]]) -> Markup:
    """Return the playground's HTML. `preset_labels` maps each preset's id to its (title, tooltip)."""
    toolbar = _render_data_controls(preset_labels) + _render_drawing_controls(scene.max_classes)
    stage = _render_stage(below_plot=t'<div data-panel="comparison" data-region="scores"></div>')
    advanced_section = render_disclosure(
        "advanced",
        tr("More controls"),
        t'{_render_advanced_tools()}<div class="gm-controls">{scene.render_controls()}</div>',
        playground_controls.ADVANCED_SETTINGS,
        "gm-side",
    )
    return render_html(
        t'{render_activity_bar()}<div class="gm-board gm-playground"><div class="gm-toolbar">{toolbar}</div>'
        t'<div class="gm-main">{stage}<p class="gm-notes"></p></div>'
        t'<div class="gm-controls gm-model" data-region="model">{playground_controls.render_model_selector()}</div>'
        t"{_render_results()}{advanced_section}</div>{render_export_dialog(with_files=True)}"
        t"{render_drawings_dialog()}{render_classes_dialog()}"
        t"{render_activity_dialog(PLAYGROUND_REGIONS, list(GOAL_LABELS), can_sample=True)}{render_submission_dialog()}"
        t"{render_embed_dialog(PLAYGROUND_REGIONS)}"
    )


def _render_data_controls(preset_labels: Mapping[str, tuple[str, str]]) -> Markup:
    preset_buttons = {
        preset_id: render_button(t"<span>{title}</span>", data_preset=preset_id, title=tooltip)
        for preset_id, (title, tooltip) in preset_labels.items()
    }
    menu_items = render_group("gm-presets", [preset_buttons.pop(preset_id) for preset_id in get_presets()])
    if preset_buttons:
        menu_items += render_group("gm-teacher-presets", preset_buttons.values())
    menu_items += render_action_button("drawings", tr("Your drawings"))
    return render_group(
        "gm-data",
        t'<details class="gm-menu" data-region="data">',
        t"<summary>{render_icon('data')}{tr('Data')}{render_icon('down')}</summary>",
        render_group("gm-menu-items", menu_items),
        t"</details>",
        render_action_button("upload", tr("Upload"), region="data"),
        render_action_button("export", tr("Export")),
    )


def _render_drawing_controls(class_count: int) -> Markup:
    class_buttons = render_html(
        t'<button type="button" data-class="{k}" data-key="{k + 1}" title="{tr("Draw this class")} ({k + 1})"'
        t"{' hidden' if k > 1 else ''}>{render_class_marker(k)}<span></span></button>"
        for k in range(class_count)
    )
    # While the advanced section is collapsed, the toolbar shows its selected tool.
    tool_buttons = render_html(map(_render_tool_button, ("spray", *ADVANCED_TOOLS, "erase")))
    clear_button = render_button(tr("Clear"), data_action="clear", aria_label=tr("Clear the board"))
    return (
        _render_button_group(class_buttons, "points")
        + _render_button_group(tool_buttons, "points")
        + _render_button_group(_render_icon_buttons(HISTORY_BUTTONS) + clear_button)
    )


def _render_advanced_tools() -> Markup:
    classes_button = render_button(
        t"{render_icon('classes')}{tr('Classes')}",
        data_action="classes",
        data_region="points",
        aria_label=tr("Add, rename or remove classes"),
    )
    return render_group(
        "gm-tools",
        (_render_tool_button(name, "tabs" if name == "probe" else "points") for name in ADVANCED_TOOLS),
        classes_button,
        _render_button_group(_render_icon_buttons(ZOOM_BUTTONS)),
    )


def _render_results() -> Markup:
    tabs_section = render_disclosure(
        "tabs",
        tr("Derivation and more views"),
        t'<div class="gm-controls gm-tabs" data-region="tabs">{playground_controls.render_tab_controls()}</div>'
        t'<div data-panel="numbers" data-region="numbers"></div>',
        playground_controls.TAB_SETTINGS,
        "gm-tab-section",
    )
    return render_html(
        t'<div class="gm-numbers"><div data-panel="result" data-region="result"></div>'
        t'<div class="gm-scores" data-region="scores"><div data-panel="scores"></div>'
        t'{playground_controls.render_test_set_button()}</div><div class="gm-derivation">{tabs_section}</div></div>'
    )


def render_lesson(scene: BoardScene[Any], text: LessonText) -> Markup:
    """Return the HTML of any scene other than the playground."""
    toolbar, numbers_panel = Markup(), render_html(t'<div data-panel="numbers"></div>')
    if scene.has_points:
        toolbar = _render_button_group(
            render_action_button("loadInitial", tr("Lesson’s data")) + render_action_button("mine", tr("My points")),
            "data",
        )
    elif scene.create_playground_document:
        toolbar = _render_button_group(render_action_button("export", tr("Export")))
    if scene.has_plot:
        export_button = "" if scene.create_playground_document else _render_icon_buttons(EXPORT_BUTTON)
        toolbar += _render_button_group(
            export_button
            + _render_icon_buttons(HISTORY_BUTTONS)
            + render_action_button("restart", tr("Start again"), region="data")
        )
    if scene.has_chart:
        numbers_panel = render_chart_canvas() + numbers_panel
    regions: list[Region] = ["points", "controls", "numbers"] if scene.has_points else ["controls", "numbers"]
    zoom_controls = render_group("gm-zoom", _render_button_group(_render_icon_buttons(ZOOM_BUTTONS)))
    stage = _render_stage(render_group("gm-toolbar", toolbar), footer=zoom_controls if scene.has_axes else "")
    goals: list[GoalKind] = ["ellipse", "hyperbola", "through-origin"] if scene.fit_rule else []
    return render_html(
        t'{render_activity_bar()}<div class="gm-board gm-lesson{"" if scene.has_plot else " gm-no-plot"}">'
        t'<div class="gm-lesson-text gm-before">{text.before}</div>{stage}'
        t'<div class="gm-side"><div class="gm-controls" data-region="controls">{scene.render_controls()}</div>'
        t'<div class="gm-numbers" data-region="numbers">{numbers_panel}</div>'
        t'</div><p class="gm-notes"></p><div class="gm-lesson-text gm-after">{text.after}</div></div>'
        t"{render_export_dialog(with_files=False)}{render_activity_dialog(regions, goals, can_sample=False)}"
        t"{render_submission_dialog()}{render_embed_dialog(regions)}"
    )


def _render_stage(above_plot: Content = "", below_plot: Content = "", footer: Content = "") -> Markup:
    margins = render_html(t'<div class="gm-margin gm-margin-{side}"></div>' for side in ("top", "left", "bottom"))
    offline_message = tr("Reconnecting. You can go on drawing; the numbers are out of date until the server answers.")
    unsaved_message = tr(
        "This browser is not storing your work: its storage is full or blocked. Export it, or delete drawings."
    )
    keyboard_help = tr(
        "The arrow keys move a cursor, further with Shift. Enter uses the tool there, or picks up and puts down. "
        "N jumps to the next handle or point."
    )
    return render_html(
        t'<div class="gm-stage">{above_plot}<div class="gm-plot">'
        t'<canvas data-testid="board" tabindex="0" role="application" aria-label="{tr("The board")}"></canvas>'
        t'{margins}<span class="gm-tooltip" hidden></span><p class="gm-cue" hidden><span></span></p>'
        t'<div class="gm-notices"><p class="gm-offline" role="alert" hidden>{offline_message}</p>'
        t'<p class="gm-unsaved" role="alert" hidden>{unsaved_message}</p>'
        t'<p class="gm-notice" role="alert" hidden></p></div></div>'
        t'{below_plot}<div class="gm-plot-footer">{footer}<p class="gm-status"></p>'
        t'<p class="gm-help">{keyboard_help}</p></div>'
        t'<p class="gm-live-region" aria-live="polite"></p></div>'
    )


def _render_button_group(buttons: Markup, region_name: Region | None = None) -> Markup:
    return render_html(t'<div class="gm-group"{render_attributes(data_region=region_name)}>{buttons}</div>')


def _render_icon_buttons(actions: Mapping[str, tuple[str, str]]) -> Markup:
    return render_html(
        render_button(render_icon(name), data_action=name, **_create_label_attributes(*label_and_shortcut))
        for name, label_and_shortcut in actions.items()
    )


def _render_tool_button(name: str, region: Region | None = None) -> Markup:
    message, shortcut = TOOL_BUTTONS[name]
    label = t"{render_icon(name)}<span>{tr(message)}</span>"
    return render_button(label, data_tool=name, data_region=region, **_create_label_attributes(message, shortcut))


def _create_label_attributes(message: str, shortcut: str) -> dict[str, str]:
    label = tr(message)
    return {"data_key": shortcut, "title": f"{label} ({shortcut.title()})" if shortcut else label, "aria_label": label}
