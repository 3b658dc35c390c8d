"""The view for the room: the code, the question, the tally and the anonymous wall. It has no class controls."""

import math
import unicodedata

from genmodel.classroom.views.controls import render_view_button
from genmodel.classroom.views.invitation import render_invitation
from genmodel.classroom.views.snapshot import ClassSnapshot
from genmodel.classroom.views.tally import render_tally, render_vote_result
from genmodel.classroom.views.wall import render_mode_buttons
from genmodel.i18n import tr
from genmodel.templates import Markup, render_html
from genmodel.ui.controls import render_button

FULL_SIZE_QUESTION_LENGTH = 130  # a longer one is set smaller, so that it covers the same area


def render_projector(snapshot: ClassSnapshot, boards_html: Markup) -> Markup:
    record, step, view = snapshot.record, snapshot.step, snapshot.view
    if record.state == "ended":
        return render_projector_message(tr("This class has ended."), record.name)
    buttons = render_button(tr("Full screen"), data_fullscreen=True)
    has_current_step = step is not None and record.state != "idle"
    if has_current_step:
        code_button = render_view_button(tr("Class code"), is_pressed=view.shows_code, shows_code=not view.shows_code)
        buttons = render_mode_buttons(step, view) + code_button + buttons

    if step is None or not has_current_step or view.shows_code:
        header = render_html(t"<h1>{record.name}</h1><p>{tr('Students: {count}.', count=record.student_count)}</p>")
        body, footer = render_invitation(record.code, snapshot.address), ""
    else:
        question = tr(step.part.prediction_prompt) if step.part else step.question
        scale = min(1, math.sqrt(FULL_SIZE_QUESTION_LENGTH / _measure_text(question)))
        header = render_html(t'<h1 style="--gm-scale:{scale:.2f}">{question}</h1>')
        header += render_invitation(record.code, snapshot.address, is_compact=True)
        body = render_html(t'{_render_choices(snapshot)}<div class="gm-projector-boards">{boards_html}</div>')
        footer = render_tally(step, snapshot.roster)
    return render_html(
        t'<div class="gm-projector"><header>{header}</header><div class="gm-projector-body">{body}</div>'
        t'<footer>{footer}<div class="gm-projector-controls">{buttons}</div></footer></div>'
    )


def render_projector_message(message: str, title: str = "") -> Markup:
    heading = t"<h1>{title}</h1>" if title else ""
    return render_html(t'<div class="gm-projector gm-projector-message">{heading}<p>{message}</p></div>')


def _measure_text(text: str) -> int:
    """The width in Latin letters, of which a Chinese character takes two."""
    return sum(2 if unicodedata.east_asian_width(character) == "W" else 1 for character in text)


def _render_choices(snapshot: ClassSnapshot) -> Markup:
    step = snapshot.step
    if step is None or step.part is None:
        return Markup()
    if step.is_vote_closed:
        html = render_vote_result(step.part, snapshot.vote_counts)
    else:
        html = render_html(t"<ul>{(t'<li>{tr(text)}</li>' for text in step.part.choices.values())}</ul>")
    return render_html(t'<div class="gm-projector-choices">{html}</div>')
