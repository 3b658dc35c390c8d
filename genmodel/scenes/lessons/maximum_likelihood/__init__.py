"""Lesson: maximum-likelihood estimation of a Gaussian."""

from genmodel.i18n import translatable
from genmodel.scenes.lessons.lesson import Lesson, Part
from genmodel.scenes.lessons.maximum_likelihood import manual_fit

LESSON = Lesson(
    "maximum-likelihood",
    translatable("Maximum likelihood"),
    (
        Part(
            "hand-fit",
            translatable("Fit by hand"),
            manual_fit.SCENE,
            question=translatable("Which Gaussian fits these points best?"),
            text=translatable(
                "A Gaussian has a mean μ, its centre, and a covariance matrix Σ, its size and shape. Its "
                "likelihood L is the product of its densities at all the points. Drag μ and the two diamonds to "
                "raise the likelihood."
            ),
            prediction_prompt=translatable(
                "A formula takes the points’ mean for μ, and the mean of (x−μ)(x−μ)ᵀ for Σ. Can you reach a "
                "higher likelihood?"
            ),
            choices={"tie": translatable("No, I can only tie."), "beat": translatable("Yes, with care")},
            correct_choice="tie",
            answer=translatable(
                "You can only tie: the formula is the maximum-likelihood estimate. Even then, the likelihood of "
                "these 79 Water Pokémon is only 4.40×10⁻³²⁹, which a computer rounds to 0. That is why we use the "
                "log-likelihood, a sum.\n\n"
                "The diamonds are two standard deviations from μ, where a density contour encloses 86% of the "
                "probability. At one standard deviation, it encloses only 39%."
            ),
        ),
    ),
)
