"""Lesson: deriving w and b from two Gaussians with a shared covariance."""

from genmodel.i18n import translatable
from genmodel.scenes.lessons.lesson import Lesson, Part
from genmodel.scenes.lessons.w_and_b import derivation

LESSON = Lesson(
    "w-and-b",
    translatable("From Gaussians to w and b"),
    (
        Part(
            "derivation",
            translatable("The derivation"),
            derivation.SCENE,
            question=translatable("Why is the decision boundary straight?"),
            text=translatable(
                "The sigmoid σ(z) = 1 / (1 + e⁻ᶻ) turns the log-odds z into the posterior, as the chart shows. "
                "Steps 1 to 4 show that with a shared Σ, z is linear: z = w·x + b.\n\n"
                "Step 5 adds logistic regression, which uses no Gaussians. It fits σ(w·x + b) directly to the "
                "labels."
            ),
            prediction_prompt=translatable("Will logistic regression find the same w and b as the Gaussian model?"),
            choices={"same": translatable("Yes, the same"), "other": translatable("No, other ones")},
            correct_choice="other",
            answer=translatable(
                "It finds other ones. The Gaussian model’s w and b come from the means and the covariance, so the "
                "far blue points pull on them. Logistic regression fits the posterior directly, and is hardly "
                "affected by points far on their correct side."
            ),
        ),
    ),
)
