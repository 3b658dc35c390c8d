"""The students' boards: side by side, one enlarged, or overlaid. The projector's versions hold no names."""

import math

from genmodel.classroom import protocol
from genmodel.classroom.codes import format_personal_code
from genmodel.classroom.overlay import Overlay, list_overlay_modes
from genmodel.classroom.protocol import ViewState
from genmodel.classroom.records import RosterEntry
from genmodel.classroom.steps import Step
from genmodel.classroom.views.controls import render_command_button, render_view_button
from genmodel.data.formatting import format_percent
from genmodel.i18n import tr, translatable
from genmodel.templates import Markup, render_html
from genmodel.ui.containers import render_details, render_group
from genmodel.ui.markup import render_paragraph, render_table

LARGE_CANVAS = "large"  # the name of the canvas for one board, or for the overlay
MAX_SHARP_TILES = 24  # with more, the tiles are small and get fewer pixels
OVERLAY_LABELS = {
    "own": translatable("Overlay, as drawn"),
    "separate": translatable("Overlay, separate Σ"),
    "shared": translatable("Overlay, shared Σ"),
}


def get_canvas_name(step: Step, entry: RosterEntry) -> str:
    return f"{step.id}-{entry.student_id}"


def get_display_name(entry: RosterEntry, view: ViewState) -> str:
    """A hidden name is never sent to the browser."""
    return tr("Student {number}", number=entry.number) if view.hides_names else entry.name


def render_mode_buttons(step: Step | None, view: ViewState) -> Markup:
    if step is None or not (modes := list_overlay_modes(step.start)):
        return Markup()
    labels = {None: tr("Wall")} | {mode: tr(OVERLAY_LABELS[mode]) for mode in modes}
    buttons = (
        render_view_button(label, is_pressed=view.overlay == mode, overlay=mode, student=None, shows_code=False)
        for mode, label in labels.items()
    )
    return render_html(t'<div class="gm-group">{buttons}</div>')


def render_named_tiles(roster: list[RosterEntry], step: Step | None, view: ViewState) -> Markup:
    if not roster:
        return render_paragraph(tr("Nobody has joined yet."), "gm-secondary-text")
    tiles = ""
    for entry in roster:
        if not entry.is_removed:
            picture = _render_thumbnail(step, entry, len(roster)) if step and step.has_plot else ""
            caption = render_html(
                t"<span>{get_display_name(entry, view)}</span><small>{_describe_progress(entry)}</small>"
            )
            tiles += _render_tile(entry, picture + caption)
    return render_html(t'<div class="gm-wall">{tiles}</div>')


def render_anonymous_tiles(roster: list[RosterEntry], step: Step) -> Markup:
    """A grid that fits the screen without scrolling."""
    entries = [entry for entry in roster if step.has_plot and entry.board_revision and not entry.is_removed]
    columns_per_row = 1 if step.part else 1.8  # a lesson's choices take part of the width
    column_count = max(2, math.ceil(math.sqrt(columns_per_row * len(entries))))
    grid = f"--gm-columns:{column_count};--gm-rows:{max(1, math.ceil(len(entries) / column_count))}"
    tiles = render_html(_render_tile(entry, _render_thumbnail(step, entry, len(entries))) for entry in entries)
    return render_html(t'<div class="gm-anonymous-wall" style="{grid}">{tiles}</div>')


def _render_tile(entry: RosterEntry, body_html: Markup) -> Markup:
    classes = {"gm-tile": True, "gm-is-met": entry.is_met, "gm-is-connected": entry.is_connected}
    css_class = " ".join(name for name, applies in classes.items() if applies)
    return render_view_button(body_html, css_class, student=entry.student_id)


def _render_thumbnail(step: Step, entry: RosterEntry, tile_count: int) -> Markup:
    name, width = get_canvas_name(step, entry), 600 if tile_count <= MAX_SHARP_TILES else 200
    size = t'width="{width}" height="{width * 3 // 4}"'
    label = t'role="img" aria-label="{tr("The board")}"'
    return render_html(t'<canvas data-keep="{name}-{width}" data-picture="{name}" {size} {label}></canvas>')


def _describe_progress(entry: RosterEntry) -> str:
    facts = [
        (entry.is_met, f"✓ {tr('Goal met')}"),
        (entry.is_handed_in, tr("Changed since handing in") if entry.is_changed_since_hand_in else tr("Handed in")),
        (entry.vote, tr("Voted")),
        (not entry.is_connected, tr("Not connected")),
    ]
    return " · ".join(text for applies, text in facts if applies)


def render_student_details(entry: RosterEntry, step: Step | None, view: ViewState, links: dict[str, str]) -> Markup:
    """`links` maps each link's label to its address."""
    back = render_view_button(tr("Back to the wall"), student=None)
    has_picture = step is not None and step.has_plot and entry.board_revision > 0
    if view.is_projector:
        return _render_large_canvas(back, has_picture)
    html = render_html(t"<h2>{get_display_name(entry, view)}</h2><p>{_describe_progress(entry)}</p>{back}")
    html += render_html(t'<a href="{link}" target="_blank">{label}</a>' for label, link in links.items())
    if step and entry.board_revision and not entry.is_removed:
        removal = protocol.RemoveBoard(step.id, entry.student_id)
        html += render_command_button(removal, tr("Remove this board from the wall"))
    html += _render_personal_code(entry) + render_command_button(
        protocol.RemoveStudent(entry.student_id),
        tr("Remove this student"),
        tr("Remove this student from the class, with their votes and boards?"),
    )
    return _render_large_canvas(html, has_picture)


def _render_personal_code(entry: RosterEntry) -> Markup:
    warning = tr("Whoever has this code can join as this student. Give it only to them.")
    reset = render_command_button(
        protocol.ResetPersonalCode(entry.student_id),
        tr("Issue a new personal code"),
        tr("This signs the student out on every device, and keeps their work. They then join with the new code."),
    )
    code = t'<p class="gm-personal-code" data-testid="personal-code">{format_personal_code(entry.personal_code)}</p>'
    body = render_group("gm-stack", code, render_paragraph(warning), reset)
    return render_details(f"code-{entry.student_id}", tr("Personal code"), body)


def render_overlay(overlay: Overlay, board_count: int) -> Markup:
    """`board_count` includes the boards that `overlay` had to skip."""
    if not overlay.board_count:
        return render_paragraph(tr("No student has a decision boundary between two classes yet."), "gm-secondary-text")
    html = render_paragraph(tr("Boards shown: {count} of {total}.", count=overlay.board_count, total=board_count))
    if overlay.board_count < board_count:
        html += render_paragraph(
            tr("The other students have no decision boundary or line yet, or their axes have a different scale."),
            "gm-secondary-text",
        )
    if overlay.variances:
        labels = {"separate": tr("Separate Σ"), "shared": tr("Shared Σ")}
        html += render_table(
            [], [(labels[kind], format_percent(value, 1)) for kind, value in overlay.variances.items()]
        )
        meaning = tr(
            "These percentages measure each model’s variance: how often a student’s classifier disagrees with the "
            "majority of the students’ classifiers."
        )
        html += render_paragraph(meaning)
    return _render_large_canvas(html, has_picture=True)


def _render_large_canvas(side_html: Markup, has_picture: bool) -> Markup:
    attributes = t'data-keep="{LARGE_CANVAS}" data-picture="{LARGE_CANVAS}" role="img" aria-label="{tr("The board")}"'
    canvas = t"<canvas {attributes}></canvas>" if has_picture else ""
    return render_html(t'<div class="gm-large">{canvas}<div class="gm-stack">{side_html}</div></div>')
