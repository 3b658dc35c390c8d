"""The HTML of a lesson's text, before and after its board."""

from genmodel.i18n import tr
from genmodel.scenes.board_html import LessonText
from genmodel.scenes.lessons.catalogue import PARTS, format_lesson_title
from genmodel.scenes.lessons.lesson import Lesson, Part
from genmodel.templates import Markup, render_html
from genmodel.ui.icons import render_icon


def render_lesson_text(address: str) -> LessonText:
    lesson, part = PARTS[address]
    before = render_html(
        t'<h1 class="gm-lesson-title">{format_lesson_title(lesson)}</h1>{_render_part_links(lesson, part)}'
        t'<h2 class="gm-question">{tr(part.question)}</h2>{_render_paragraphs(tr(part.text))}'
        t"{_render_prediction_form(address, part)}"
    )
    credit = tr("After Hung-yi Lee’s lecture “Classification: Probabilistic Generative Model”.")
    after = render_html(t'{_render_answer(part)}{_render_next_link(address)}<p class="gm-credit">{credit}</p>')
    return LessonText(before, after + _render_class_notices(part))


def _render_class_notices(part: Part) -> Markup:
    """Render the messages for "My points". own_points.js substitutes their {name} and {colour}."""
    omitted = tr(
        "This part takes {count} classes, so it leaves out your class “{name}”.",
        count=part.scene.max_classes,
        name="{name}",
    )
    recoloured = tr("Your class “{name}” has the colour {colour} here.")
    return render_html(
        t'<template class="gm-class-notices" data-omitted="{omitted}" data-recoloured="{recoloured}"></template>'
    )


def _render_part_links(lesson: Lesson, current_part: Part) -> Markup:
    if len(lesson.parts) == 1:
        return Markup()
    links = render_html(
        t'<a data-page="{lesson.get_address(part)}" data-done-with="{lesson.get_address(part)}"'
        t"{' aria-current=page' if part is current_part else ''}>{render_icon('done')}{tr(part.title)}</a>"
        for part in lesson.parts
    )
    return render_html(t'<nav class="gm-parts" aria-label="{tr("The parts of this lesson")}">{links}</nav>')


def _render_paragraphs(text: str) -> Markup:
    return render_html(t"<p>{paragraph}</p>" for paragraph in text.split("\n\n"))


def _render_prediction_form(address: str, part: Part) -> Markup:
    choices = render_html(
        t'<label><input type="radio" name="prediction" value="{choice_id}"'
        t"{' data-right' if choice_id == part.correct_choice else ''}><span>{tr(label)}</span></label>"
        for choice_id, label in part.choices.items()
    )
    return render_html(
        t'<form class="gm-predict" data-part="{address}"><fieldset>'
        t"<legend><span><b>{tr('Predict.')}</b> {tr(part.prediction_prompt)}</span></legend>{choices}</fieldset></form>"
    )


def _render_answer(part: Part) -> Markup:
    user_data_note = tr("This answer is about the lesson’s data. The numbers by the board are about your points.")
    return render_html(
        t'<div class="gm-answer">'
        t'<p class="gm-hint" data-while="unchosen">{tr("Choose a prediction to unlock the answer.")}</p>'
        t'<p class="gm-hint" data-while="chosen">{tr("Now try it, and then check.")}</p>'
        t'<p class="gm-hint" data-while="voting" hidden>{tr("The answer opens when your teacher closes the vote.")}</p>'
        t'<button type="button" data-reveal>{tr("Show the answer")}</button>'
        t'<div class="gm-revealed" tabindex="-1" hidden>'
        t'<p data-verdict="right"><b>{tr("You predicted right.")}</b></p>'
        t'<p data-verdict="wrong"><b>{tr("It is not what you predicted.")}</b></p>'
        t'{_render_paragraphs(tr(part.answer))}<p class="gm-on-own-points">{user_data_note}</p></div></div>'
    )


def _render_next_link(address: str) -> Markup:
    later_addresses = list(PARTS)[list(PARTS).index(address) + 1 :]
    if not later_addresses:
        return render_html(t'<a class="gm-next" data-page="">{tr("Back to the playground")} →</a>')
    lesson, part = PARTS[later_addresses[0]]
    title = tr(lesson.title if part is lesson.parts[0] else part.title)
    return render_html(t'<a class="gm-next" data-page="{later_addresses[0]}">{tr("Next: {title}", title=title)} →</a>')
