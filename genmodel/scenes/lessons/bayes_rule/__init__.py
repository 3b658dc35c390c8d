"""Lesson: Bayes' rule."""

from genmodel.i18n import translatable
from genmodel.scenes.lessons.bayes_rule import probe
from genmodel.scenes.lessons.lesson import Lesson, Part

LESSON = Lesson(
    "bayes-rule",
    translatable("Bayes’ rule"),
    (
        Part(
            "probe",
            translatable("Prior times density"),
            probe.SCENE,
            question=translatable("Given a point x, which class did it come from?"),
            text=translatable(
                "Bayes’ rule multiplies two numbers for each class C. The prior P(C) says how common the class "
                "is. The class-conditional density p(x | C) says how typical x is of it. The decision boundary is "
                "where the two products are equal."
            ),
            prediction_prompt=translatable("The prior of the blue class goes up. What will the decision boundary do?"),
            choices={
                "turn": translatable("It will turn."),
                "to-blue": translatable("It will slide towards blue."),
                "to-orange": translatable("It will slide towards orange."),
            },
            correct_choice="to-orange",
            answer=translatable(
                "It slides towards the orange class. The prior changes only the bias b, and the weight vector w "
                "stays as it was.\n\n"
                "Now drag x to the top left corner. The posterior is near 1, although no training point is near. "
                "A posterior compares the classes, and does not say that x is likely."
            ),
        ),
    ),
)
