"""Lesson: the softmax, and the boundaries of more than two classes."""

from genmodel.i18n import translatable
from genmodel.scenes.lessons.lesson import Lesson, Part
from genmodel.scenes.lessons.more_classes import pairwise_boundaries, softmax

LESSON = Lesson(
    "more-classes",
    translatable("More than two classes"),
    (
        Part(
            "softmax",
            translatable("From the sigmoid"),
            softmax.SCENE,
            question=translatable("What becomes of the sigmoid with three classes?"),
            text=translatable(
                "Each class k gets a score aₖ = wₖ·x + bₖ, called its discriminant function. The softmax turns "
                "the scores into posteriors: it raises e to each score, and divides by the total."
            ),
            prediction_prompt=translatable(
                "The green mean μ₃ moves nearer to x. What happens there to the odds of blue against orange, the "
                "ratio of their posteriors?"
            ),
            choices={"stay": translatable("They stay the same."), "change": translatable("They change.")},
            correct_choice="stay",
            answer=translatable(
                "Blue and orange both lose probability to green, but in proportion. Their odds depend only on their "
                "own two scores.\n\n"
                "With green far away, P(C₁ | x) is σ(a₁ − a₂): the sigmoid is the softmax of two classes."
            ),
        ),
        Part(
            "meeting",
            translatable("Where boundaries meet"),
            pairwise_boundaries.SCENE,
            question=translatable("What do the decision boundaries of three classes look like?"),
            text=translatable(
                "Each pair of classes has a pairwise boundary, where their two scores are equal. With a shared Σ "
                "it is a line. Two of the three lines are shown, and the switch adds the third."
            ),
            prediction_prompt=translatable("Can the three lines leave a triangle between them?"),
            choices={"can": translatable("Yes, for some means"), "cannot": translatable("No, they meet in one point.")},
            correct_choice="cannot",
            answer=translatable(
                "Where blue ties with orange and with green, orange ties with green too. So the three lines pass "
                "through one point, unless they are parallel. Each is a decision boundary only where the third "
                "class scores lower.\n\n"
                "With a separate Σ the boundaries curve, and still meet."
            ),
        ),
    ),
)
