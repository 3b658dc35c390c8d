"""Lesson: sampling from a generative model."""

from genmodel.i18n import translatable
from genmodel.scenes.lessons.lesson import Lesson, Part
from genmodel.scenes.lessons.why_generative import sampling

LESSON = Lesson(
    "why-generative",
    translatable("Why “generative”?"),
    (
        Part(
            "sampling",
            translatable("Sampling new points"),
            sampling.SCENE,
            question=translatable("What can this model do besides classify?"),
            text=translatable(
                "A generative model describes p(x), the density of the data, so it can make new data. That is "
                "called sampling. First sample a class, with the priors as its probabilities. Then sample a point "
                "from that class’s Gaussian."
            ),
            prediction_prompt=translatable(
                "The model’s accuracy on these two moons is over 80%. What will a few hundred samples look like?"
            ),
            choices={"blobs": translatable("Two blobs"), "moons": translatable("Two moons")},
            correct_choice="blobs",
            answer=translatable(
                "They make two blobs, and more than a quarter of them land far from any training point. To "
                "classify, a model needs only a reasonable decision boundary. To generate, it needs the right "
                "class-conditional densities."
            ),
        ),
    ),
)
