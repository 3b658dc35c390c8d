"""Lesson: Gaussian and Bernoulli naive Bayes."""

from genmodel.i18n import translatable
from genmodel.scenes.lessons.lesson import Lesson, Part
from genmodel.scenes.lessons.naive_bayes import digits, independence

LESSON = Lesson(
    "naive-bayes",
    translatable("Naive Bayes"),
    (
        Part(
            "independence",
            translatable("One feature at a time"),
            independence.SCENE,
            question=translatable("What if we look at each feature alone?"),
            text=translatable(
                "Gaussian naive Bayes assumes that the features are independent within each class. Its Σ is then "
                "diagonal, so its density contours cannot tilt. A full Σ, as in the last lesson, also models the "
                "correlation between the features."
            ),
            prediction_prompt=translatable(
                "If the orange mean μ₂ moves far down and to the right, will naive Bayes still be less accurate "
                "than a full Σ?"
            ),
            choices={
                "trails": translatable("Yes, its shapes are still wrong."),
                "level": translatable("No, it will catch up."),
            },
            correct_choice="level",
            answer=translatable(
                "It catches up. Where the classes touch, its accuracy is under 80%, and that of a full Σ is over "
                "95%: they overlap along either axis, and only the correlation separates them. Far apart, the "
                "wrong shape causes no errors."
            ),
        ),
        Part(
            "digits",
            translatable("Handwritten digits"),
            digits.SCENE,
            question=translatable("What if a feature is just on or off?"),
            text=translatable(
                "Each of these 64 pixels is a binary feature: inked or blank. Bernoulli naive Bayes gives each "
                "pixel one parameter θ for each class: the probability that it is inked. The two small images "
                "show them."
            ),
            prediction_prompt=translatable("Where should you add ink to turn this 3 into an 8?"),
            choices={
                "left": translatable("At the left"),
                "right": translatable("At the right"),
                "top": translatable("Along the top"),
            },
            correct_choice="left",
            answer=translatable(
                "The pixels at the left close the loops, and inking four of them is enough. Show the weights w: "
                "they favour the 8 most strongly there.\n\n"
                "Then show the samples. They are speckled, because each pixel is sampled independently of its "
                "neighbours."
            ),
        ),
    ),
)
