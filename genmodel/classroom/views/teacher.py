"""The teacher's own view, with names and controls."""

from genmodel.classroom import protocol
from genmodel.classroom.limits import MAX_TITLE_LENGTH
from genmodel.classroom.records import ClassRecord
from genmodel.classroom.steps import Step, list_built_in_steps
from genmodel.classroom.views.controls import render_command_button, render_command_form, render_view_button
from genmodel.classroom.views.invitation import render_invitation
from genmodel.classroom.views.snapshot import ClassSnapshot
from genmodel.classroom.views.tally import render_tally, render_vote_result
from genmodel.classroom.views.wall import render_mode_buttons
from genmodel.i18n import tr, translatable
from genmodel.scenes.lessons.catalogue import PARTS
from genmodel.templates import Markup, render_html
from genmodel.ui.controls import render_button, render_field, render_options
from genmodel.ui.dialogs import render_copy_field, render_dialog
from genmodel.ui.markup import render_paragraph

NOT_THE_TEACHER = translatable(
    "This page is the teacher’s. Open the teacher’s link that the server printed when it started."
)
STATE_MESSAGES = {
    "idle": translatable("This class is idle, so nobody is moved to its step. Send everyone to a step to go on."),
    "paused": translatable("Students are working freely. Send everyone to a step to go on."),
    "ended": translatable("This class has ended. Nobody can join or vote, and its records are kept."),
}


def render_key_dialog() -> Markup:
    """The browser fills in the link."""
    advice = tr(
        "Every other browser is signed out, and the old link no longer works. Your classes are kept. "
        "Keep this link to yourself. The server also prints it when it starts."
    )
    return render_dialog("teacher-key", tr("Your new teacher’s link"), render_paragraph(advice) + render_copy_field())


def _render_sign_out() -> Markup:
    return render_button(tr("Sign out"), data_sign_out=True)


def render_class_list(classes: list[ClassRecord]) -> Markup:
    entries = render_html(
        render_view_button(
            render_html(t"<b>{record.name}</b><small>{_describe_class(record)}</small>"), code=record.code
        )
        for record in classes
    )
    name = t'<input name="name" required maxlength="{MAX_TITLE_LENGTH}" autocomplete="off">'
    fields = render_html(
        t'{render_field(tr("The new class’s name"), name)}<button class="gm-primary">{tr("Start a class")}</button>'
    )
    new_key = render_command_button(
        protocol.IssueKey(),
        tr("Issue a new key"),
        tr("This signs out every other browser, and replaces the teacher’s link. Your classes are kept."),
    )
    return render_html(
        t'<div class="gm-stack gm-join"><h1>{tr("Your classes")}</h1>'
        t"{render_command_form(protocol.StartClass(''), fields, 'gm-stack')}"
        t'<div class="gm-stack gm-class-names">{entries}</div><div class="gm-row">{_render_sign_out()}{new_key}</div>'
        t"</div>"
    )


def _describe_class(record: ClassRecord) -> str:
    details = tr("Started: {date}. Students: {count}.", date=record.started, count=record.student_count)
    return f"{details} {tr('This class has ended.')}" if record.state == "ended" else details


def render_class(snapshot: ClassSnapshot, boards_html: Markup) -> Markup:
    record, view = snapshot.record, snapshot.view
    invitation = render_invitation(record.code, snapshot.address) if view.shows_code else ""
    state = render_paragraph(tr(STATE_MESSAGES[record.state]), "gm-alert") if record.state != "live" else ""
    return render_html(
        t"{_render_header(snapshot)}<div>{state}</div><div>{_render_pacing(snapshot)}</div><div>{invitation}</div>"
        t'<div class="gm-class-body">{_render_step_list(snapshot)}<div class="gm-stack">'
        t"<div>{_render_step_header(snapshot)}</div>{_render_wall_controls(snapshot)}{boards_html}</div></div>"
    )


def _render_header(snapshot: ClassSnapshot) -> Markup:
    record, view = snapshot.record, snapshot.view
    code = render_html(t"{tr('Class code')} <b data-testid='class-code'>{record.code}</b>")
    if record.state == "ended":
        end_or_resume = render_command_button(
            protocol.SetClassState("paused"), tr("Resume the class"), "", "gm-primary"
        )
    else:
        end_or_resume = render_command_button(protocol.SetClassState("ended"), tr("End the class"))
    deletion = tr("Delete this class for good, with all its names, votes and boards?")
    buttons = (
        render_view_button(code, is_pressed=view.shows_code, shows_code=not view.shows_code),
        render_html(
            t'<a class="gm-next" href="projector#{record.code}" target="_blank">{tr("Open the projector view")}</a>'
        ),
        render_command_button(protocol.DownloadCsv(), tr("Download (CSV)")),
        end_or_resume,
        render_command_button(protocol.DeleteClass(), tr("Delete the class"), deletion),
        render_view_button(tr("All classes"), code=None, step=None, student=None, overlay=None, shows_code=False),
        _render_sign_out(),
    )
    connected_count = sum(entry.is_connected for entry in snapshot.roster)
    presence = tr("Connected: {count} of {total}.", count=connected_count, total=record.student_count)
    return render_html(
        t'<div class="gm-class-head"><h1>{record.name}</h1><p data-testid="presence">{presence}</p>{buttons}</div>'
    )


def _render_pacing(snapshot: ClassSnapshot) -> Markup:
    """The controls that send the class to a step."""
    record = snapshot.record
    if record.state == "ended":
        return Markup()
    names = list_built_in_steps()
    groups = {
        tr("Lessons"): {target: name for target, name in names.items() if target in PARTS},
        tr("Ready-made activities"): {target: name for target, name in names.items() if target not in PARTS},
    }
    options = render_html(
        t'<optgroup label="{label}">{render_options(group)}</optgroup>' for label, group in groups.items()
    )
    link_label = tr("Or paste an activity’s link")
    fields = render_html(
        t'<select name="target" aria-label="{tr("Where to send the class")}">{options}</select>'
        t'<input name="link" aria-label="{link_label}" placeholder="{link_label}" autocomplete="off">'
        t'<button class="gm-primary">{tr("Send everyone")}</button>'
    )
    html = render_command_form(protocol.SendClass(), fields, "gm-send")
    current = next((step for step in snapshot.steps if step.id == record.step_id), None)
    if current and current.part and (later := list(PARTS)[list(PARTS).index(current.page) + 1 :]):
        html += render_command_button(protocol.SendClass(later[0]), tr("Next part") + " →")
    if current and record.state == "live":
        html += render_command_button(protocol.SetClassState("paused"), tr("Let them work freely"))
    return render_html(t'<div class="gm-pacing">{html}</div>')


def _render_step_list(snapshot: ClassSnapshot) -> Markup:
    items = ""
    for number, step in enumerate(snapshot.steps, start=1):
        is_current = step.id == snapshot.record.step_id
        caption = (
            tr("Step {number}, the current one", number=number) if is_current else tr("Step {number}", number=number)
        )
        label = render_html(t"<small>{caption}</small><span>{step.name}</span>")
        changes = {"step": None if is_current else step.id, "student": None, "overlay": None}
        items += render_html(t"<li>{render_view_button(label, '', step == snapshot.step, **changes)}</li>")
    return render_html(t'<ol class="gm-steps" aria-label="{tr("Steps")}">{items}</ol>')


def _render_step_header(snapshot: ClassSnapshot) -> Markup:
    step = snapshot.step
    if step is None:
        return Markup()
    html = render_html(t'<h2 class="gm-step-title">{step.question}</h2>')
    if step.part:
        html += t"<p>{tr(step.part.prediction_prompt)}</p>"
    html += render_tally(step, snapshot.roster)
    if step.part and step.is_vote_closed:
        html += render_vote_result(step.part, snapshot.vote_counts)
        html += render_command_button(protocol.ReopenVote(step.id), tr("Reopen the vote"))
    elif step.part:
        html += render_command_button(
            protocol.CloseVote(step.id), tr("Close the vote and show its result"), "", "gm-primary"
        )
    return render_html(t'<div class="gm-step-head">{html}</div>')


def _render_wall_controls(snapshot: ClassSnapshot) -> Markup:
    step, view, record = snapshot.step, snapshot.view, snapshot.record
    html = render_view_button(tr("Hide names"), is_pressed=view.hides_names, hides_names=not view.hides_names)
    if step:
        html += render_mode_buttons(step, view) + _render_rename_form(step)
        if record.state != "ended" and (step.id != record.step_id or record.state != "live"):
            command = protocol.SendClass(link=step.fragment or step.page)
            html += render_command_button(command, tr("Return everyone to this step"))
        if any(entry.is_removed for entry in snapshot.roster):
            html += render_command_button(protocol.RestoreBoards(step.id), tr("Bring back the removed boards"))
    return render_html(t'<div class="gm-wall-views">{html}</div>')


def _render_rename_form(step: Step) -> Markup:
    label = tr("A name for this step")
    attributes = t'aria-label="{label}" placeholder="{label}" maxlength="{MAX_TITLE_LENGTH}" autocomplete="off"'
    name = t'<input name="name" {attributes}>'
    return render_command_form(
        protocol.RenameStep(step.id, ""), render_html(t"{name}<button>{tr('Rename')}</button>"), "gm-rename"
    )
