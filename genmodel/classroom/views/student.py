"""What a student sees of a class: the form for joining, and a banner with its dialogs on every page."""

import time

from genmodel.classroom.codes import format_personal_code
from genmodel.classroom.protocol import StepBoard, StepStatus, StudentStatus
from genmodel.classroom.steps import Step
from genmodel.classroom.student_service import StudentContext
from genmodel.classroom.views.tally import render_vote_result
from genmodel.data.limits import MAX_STUDENT_NAME_LENGTH
from genmodel.document.links import decode_link
from genmodel.i18n import tr, translatable
from genmodel.scenes import playground
from genmodel.templates import Markup, render_html
from genmodel.ui.controls import render_button, render_field
from genmodel.ui.dialogs import render_dialog
from genmodel.ui.markup import render_paragraph

OFFLINE = translatable("The server is not answering. This page keeps trying.")


def render_join_form() -> Markup:
    privacy = tr(
        "Your teacher will see your name, your votes, and the class’s boards, which may also be on the projector "
        "without your name. Your own drawings and files stay private. The server keeps your work until the teacher "
        "deletes the class."
    )
    attributes = t'required maxlength="20" autocomplete="off" autocapitalize="characters" spellcheck="false"'
    code, personal_code = (render_html(t'<input name="{name}" {attributes}>') for name in ("code", "personal_code"))
    name = render_html(t'<input name="name" required maxlength="{MAX_STUDENT_NAME_LENGTH}" autocomplete="off">')
    returning = tr("I have joined this class before")
    signed_in = tr("This browser is in one class at a time. Leave that one, and then press Join again.")
    hint = tr("It is in your class banner on the device that you used before. Your teacher can also look it up.")
    return render_html(
        t'<form class="gm-stack gm-join"><h1>{tr("Join a class")}</h1>{render_field(tr("The class’s code"), code)}'
        t'<label class="gm-toggle"><input type="checkbox" data-returning>{returning}</label>'
        t"<fieldset data-new-student>{render_field(tr('Your name'), name)}</fieldset>"
        t"<fieldset data-returning-student disabled hidden>{render_field(tr('Your personal code'), personal_code)}"
        t"{render_paragraph(hint, 'gm-secondary-text')}</fieldset>"
        t'<button class="gm-primary">{tr("Join")}</button><p class="gm-alert" role="alert" hidden></p>'
        t"{render_paragraph(privacy, 'gm-secondary-text')}<template data-offline>{tr(OFFLINE)}</template>"
        t"<template data-signed-in>{signed_in}</template></form>"
    )


def create_status(context: StudentContext) -> StudentStatus:
    student, record, step, work, _ = context
    step_status = None
    if step:
        step_status = StepStatus(
            id=step.id,
            page=step.page,
            is_vote_open=step.part is not None and not step.is_vote_closed and record.state != "ended",
            vote=work.vote,
            is_handed_in=work.handed_in_at is not None,
            is_changed_since_hand_in=bool(work.is_changed_since_hand_in),
        )
    return StudentStatus(
        code=record.code,
        student_id=student.id,
        name=student.name,
        state=record.state,
        send_count=record.send_count,
        step=step_status,
        html=_render_banner(context) + _render_dialogs(context),
        server_time=max(int(1000 * time.time()), work.vote_created_at, work.board_created_at, work.hand_in_created_at),
    )


def create_step_board(context: StudentContext, step: Step) -> StepBoard:
    work = context.work
    board = decode_link(work.fragment) if work.fragment else None
    return StepBoard(step.id, step.create_start(context.student.id), board, work.board_created_at)


def _render_button(action: str, label: str, condition: str = "", css_class: str = "") -> Markup:
    """The browser shows an element with `data-when` only while that condition holds."""
    return render_button(
        label, class_=css_class, data_class_action=action, data_when=condition or None, hidden=bool(condition)
    )


def _render_banner(context: StudentContext) -> Markup:
    student, record, step, work, vote_counts = context
    messages = {
        "on-step": render_html(t"<b>{tr('Your teacher can see this board.')}</b>"),
        "off-step": tr("Your teacher cannot see this page."),
        "waiting": tr("Wait for your teacher, or draw what you like."),
        "ended": tr("This class has ended."),
        "voted": tr("Your teacher has your vote.") if work.is_removed else tr("Your vote is counted."),
        "handed-in": tr("Your teacher has your hand-in."),
        "changed": tr("You have changed the board since. Hand in again to send that."),
        "sending": tr("Sending…"),
        "offline": tr(OFFLINE),
    }
    status = [t' <span data-when="{name}" hidden>{text}</span>' for name, text in messages.items()]
    identity = tr("You are {name}, in {group}.", name=student.name, group=record.name)
    buttons = _render_button("openStep", tr("Go to the class’s step"), "can-open-step", "gm-primary")
    if step and step.part:
        buttons += _render_button("closeStep", tr("My own board"), "on-step")
    elif step and _accepts_own_points(step):
        buttons += _render_button("offerOwnPoints", tr("Bring my own points"), "on-step")
    buttons += _render_button("showPersonalCode", tr("Personal code")) + _render_button(
        "offerLeave", tr("Leave the class")
    )
    result = ""
    if step and step.part and vote_counts is not None:
        result = render_html(t'<details open data-when="on-step" hidden><summary>{tr("How the class voted")}</summary>')
        result += render_html(t"{render_vote_result(step.part, vote_counts)}</details>")

    question = tr("Still {name}?", name=student.name)
    answers = _render_button("confirmIdentity", tr("Yes, that is me"), css_class="gm-primary")
    answers += _render_button("offerSwitch", tr("No, I am someone else"))
    explanation = tr("This browser is signed in to {group}.", group=record.name)
    return render_html(
        t'<div class="gm-banner-bar" data-when="confirmed" hidden><p role="status"><span>{identity}</span>{status}</p>'
        t'{buttons}{result}</div><dialog class="gm-dialog gm-identity" data-keep="identity-{student.id}" '
        t'aria-label="{question}"><div class="gm-banner-bar"><p><b>{question}</b> {explanation}</p>{answers}</div>'
        t"</dialog>"
    )


def _accepts_own_points(step: Step) -> bool:
    regions = step.activity.regions if step.activity else {}
    return step.start.scene == playground.SCENE.id and not regions.keys() & {"data", "points"}


def _render_dialogs(context: StudentContext) -> Markup:
    code = format_personal_code(context.student.personal_code)
    code_html = render_html(
        t'<div class="gm-stack" data-when="confirmed" hidden><p class="gm-personal-code">{code}</p>',
        render_paragraph(
            tr(
                "With this personal code and the class code {code}, you can join as yourself on any device. "
                "Write it down, and keep it to yourself.",
                code=context.record.code,
            )
        ),
        t"</div>",
    )
    own_points = render_paragraph(
        tr(
            "The points on your playground will replace those on the class’s board. Your teacher will see them with "
            "your name, and the whole room may see them on the projector."
        )
    )
    own_points += _render_button("bringOwnPoints", tr("Show them to the class"), css_class="gm-primary")
    pending = tr(
        "Work from this browser is still being sent to the class. Keep this page open until this message goes."
    )
    no_drawing = tr("You have no drawing yet. Make one in the playground, then come back.")
    return (
        render_dialog("personal-code", tr("Your personal code"), code_html)
        + render_dialog("own-points", tr("Bring my own points"), own_points)
        + render_dialog("leave", tr("Leave the class"), _render_leave_options(context) + code_html)
        + render_dialog("switch", tr("Sign {name} out", name=context.student.name), _render_switch_options(context))
        + render_html(t"<template data-departure>{pending}</template><template data-no-drawing>{no_drawing}</template>")
    )


def _render_switch_options(context: StudentContext) -> Markup:
    explanation = tr(
        "The drawings, files and answers in this browser will be put away, and you will start afresh. "
        "They come back when {name} joins here again with their personal code.",
        name=context.student.name,
    )
    return render_paragraph(explanation) + _render_button("switchStudent", tr("Start afresh"), css_class="gm-primary")


def _render_leave_options(context: StudentContext) -> Markup:
    summary = tr(
        "The name, votes and class boards of {name} will be removed from this browser. The teacher keeps them.",
        name=context.student.name,
    )
    personal_data = tr(
        "This browser also holds drawings, files or answers that the teacher does not have. On a shared device, "
        "delete them too. To keep a copy, first press Save all to a file, in Your drawings."
    )
    return render_html(
        render_paragraph(summary),
        t'<p data-when="has-personal-data" hidden>{personal_data}</p><div class="gm-row">',
        _render_button("leaveAndErase", tr("Leave"), "has-no-personal-data", "gm-primary"),
        _render_button("leaveAndErase", tr("Leave and delete everything"), "has-personal-data"),
        _render_button("leave", tr("Leave and keep the drawings"), "has-personal-data"),
        t"</div>",
    )
