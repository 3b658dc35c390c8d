"""Lesson: the Bayes error, misclassification costs and the ROC curve."""

from genmodel.i18n import translatable
from genmodel.scenes.lessons.lesson import Lesson, Part
from genmodel.scenes.lessons.which_mistake import bayes_error, costs

LESSON = Lesson(
    "which-mistake",
    translatable("Which mistake is worse?"),
    (
        Part(
            "least-error",
            translatable("The Bayes error"),
            bayes_error.SCENE,
            question=translatable("How few mistakes can a classifier make?"),
            text=translatable(
                "There is one feature x, and both Gaussians are known exactly. Each curve is a class’s density "
                "times its prior. The rule predicts blue to the left of a threshold, which the diamond moves, and "
                "orange to its right."
            ),
            prediction_prompt=translatable("At the optimal threshold, what will the probability of error be?"),
            choices={
                "zero": translatable("Zero, as the Gaussians are known"),
                "some": translatable("About one in ten"),
            },
            correct_choice="some",
            answer=translatable(
                "The optimal threshold is where the two curves cross, and the probability of error there is still "
                "10.6%. That is the Bayes error. It comes from the overlap of the classes, so no classifier and "
                "no amount of data can beat it."
            ),
        ),
        Part(
            "costs",
            translatable("Costs and the ROC curve"),
            costs.SCENE,
            question=translatable("What if one mistake costs more than the other?"),
            text=translatable(
                "Blue (C₁) is the positive class, and is rare, like an illness. Accuracy is over 90%, yet most "
                "blue points are missed.\n\n"
                "The ROC curve plots, for every threshold, the true positive rate (the fraction of blue predicted "
                "blue) against the false positive rate (the fraction of orange predicted blue)."
            ),
            prediction_prompt=translatable(
                "Missing a blue point now costs ten times as much as a false positive. What happens to the ROC curve?"
            ),
            choices={
                "stays": translatable("It stays, and its marker moves along it."),
                "rises": translatable("It rises."),
            },
            correct_choice="stays",
            answer=translatable(
                "The model has not changed, so neither has its ROC curve. Only the threshold on the posterior "
                "falls, from 1/2 to 1/11. The decision boundary moves into the orange class, which raises both "
                "the true and the false positive rate.\n\n"
                "The accuracy is now lower, and so is the total cost."
            ),
        ),
    ),
)
