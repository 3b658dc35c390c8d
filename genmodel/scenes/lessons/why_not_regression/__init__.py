"""Lesson: why least-squares regression is a poor classifier."""

from genmodel.i18n import translatable
from genmodel.scenes.lessons.lesson import Lesson, Part
from genmodel.scenes.lessons.why_not_regression import counting_errors, outliers, three_classes

LESSON = Lesson(
    "why-not-regression",
    translatable("Why not regression?"),
    (
        Part(
            "too-correct",
            translatable("Too correct"),
            outliers.SCENE,
            question=translatable("Can we just fit a line to the labels +1 and −1?"),
            text=translatable(
                "Least squares fits a linear score z = w·x + b to +1 for blue points and −1 for orange ones. The "
                "solid line is its decision boundary, where z is 0. The dashed line on top of it is that of the "
                "playground’s Gaussian model.\n\n"
                "The diamond carries a group of 20 blue points."
            ),
            prediction_prompt=translatable("That group moves far out on the blue side. Which lines will tilt?"),
            choices={
                "none": translatable("Neither of them"),
                "least-squares": translatable("Only least squares"),
                "both": translatable("Least squares and the Gaussian model"),
            },
            correct_choice="both",
            answer=translatable(
                "Both tilt, and misclassify some points. A far point scores much more than +1, so least squares "
                "penalises it for being too correct. The Gaussian model’s line is always parallel to that of "
                "least squares.\n\n"
                "With the group far away, add the other classifiers, one at a time. None of them tilts."
            ),
        ),
        Part(
            "counting-errors",
            translatable("Counting errors"),
            counting_errors.SCENE,
            question=translatable("Why not minimise the number of errors?"),
            text=translatable(
                "A loss is the number that training tries to make small. The one that we care about is the 0–1 "
                "loss: the number of misclassified points, which are circled here. The diamond turns the decision "
                "boundary."
            ),
            prediction_prompt=translatable("If you turn the line by one degree, how does the count change?"),
            choices={"little": translatable("By a little, every time"), "none": translatable("Usually not at all")},
            correct_choice="none",
            answer=translatable(
                "Usually it does not change at all. The chart shows a staircase: flat, then a jump. The 0–1 loss "
                "has no gradient to follow, so classifiers minimise other losses that do have one."
            ),
        ),
        Part(
            "three-classes",
            translatable("Three classes"),
            three_classes.SCENE,
            question=translatable("Can three classes be the numbers 1, 2 and 3?"),
            text=translatable(
                "Give each class a number as its code. Regression fits the codes, and we round its output to the "
                "nearest one: that gives the coloured decision regions. The lines are the Gaussian model’s "
                "decision boundaries."
            ),
            prediction_prompt=translatable(
                "The classes get their codes in another order. Whose decision regions will change?"
            ),
            choices={
                "regression": translatable("Regression’s"),
                "gaussians": translatable("The Gaussian model’s"),
                "both": translatable("Those of both models"),
            },
            correct_choice="regression",
            answer=translatable(
                "Regression’s regions turn each time, and always misclassify some points. The codes claim that "
                "class 2 lies between the other two, which is false. The Gaussian model’s decision boundaries do "
                "not move, because it treats a label only as a name."
            ),
        ),
    ),
)
