"""The lessons, in teaching order."""

from genmodel.i18n import tr
from genmodel.scenes.lessons import (
    bayes_rule,
    maximum_likelihood,
    more_classes,
    naive_bayes,
    sharing_the_covariance,
    w_and_b,
    which_mistake,
    why_generative,
    why_not_regression,
)
from genmodel.scenes.lessons.lesson import Lesson

LESSONS = (
    why_not_regression.LESSON,
    bayes_rule.LESSON,
    maximum_likelihood.LESSON,
    why_generative.LESSON,
    sharing_the_covariance.LESSON,
    naive_bayes.LESSON,
    w_and_b.LESSON,
    which_mistake.LESSON,
    more_classes.LESSON,
)
# Each (lesson, part), keyed by the part's address, in teaching order.
PARTS = {lesson.get_address(part): (lesson, part) for lesson in LESSONS for part in lesson.parts}


def format_lesson_title(lesson: Lesson) -> str:
    return f"{LESSONS.index(lesson) + 1}. {tr(lesson.title)}"
