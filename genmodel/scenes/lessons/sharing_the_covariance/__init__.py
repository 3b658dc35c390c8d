"""Lesson: shared and separate covariances, and the bias-variance trade-off."""

from genmodel.i18n import translatable
from genmodel.scenes.lessons.lesson import Lesson, Part
from genmodel.scenes.lessons.sharing_the_covariance import error_curves, pokemon, regularisation

LESSON = Lesson(
    "sharing-the-covariance",
    translatable("Sharing the covariance"),
    (
        Part(
            "blend",
            translatable("From QDA to LDA"),
            regularisation.SCENE,
            question=translatable("Why give both classes the same Σ?"),
            text=translatable(
                "Quadratic discriminant analysis (QDA) gives each class its own covariance Σ. Linear discriminant "
                "analysis (LDA) shares one. The slider t moves from one to the other.\n\n"
                "The switch refits the model to 16 small training sets, resampled from these points."
            ),
            prediction_prompt=translatable("At which end of t do those 16 decision boundaries agree more?"),
            choices={"separate": translatable("At the separate end"), "shared": translatable("At the shared end")},
            correct_choice="shared",
            answer=translatable(
                "A shared Σ has fewer parameters, so its boundaries vary less: it has lower variance. But no line "
                "suits these two shapes, so with 60 points of each class it errs more often: it has higher bias.\n\n"
                "Now try a t between the two ends. There the variance is lower still, because even a little sharing "
                "steadies each Σ."
            ),
        ),
        Part(
            "error-curves",
            translatable("Test error"),
            error_curves.SCENE,
            question=translatable("Which model makes fewer errors on new data?"),
            text=translatable(
                "The test error is the error on new data. These data come from two Gaussians with different "
                "covariances, so separate Σ is the right model. But with D features, each Σ has D(D + 1)/2 "
                "parameters to estimate."
            ),
            prediction_prompt=translatable("Does the right model always have the lower test error?"),
            choices={"enough": translatable("Only with enough points"), "always": translatable("Yes, always")},
            correct_choice="enough",
            answer=translatable(
                "Shared Σ has the lower test error with very few points, and with many features. Separate Σ wins "
                "once it has enough points.\n\n"
                "Choose “More features”, and show the training error. Separate Σ overfits: its training error is "
                "lower, while its test error becomes higher."
            ),
        ),
        Part(
            "pokemon",
            translatable("Pokémon"),
            pokemon.SCENE,
            question=translatable("Is this Pokémon Water or Normal?"),
            text=translatable(
                "Hung-yi Lee’s lecture uses the 140 Water and Normal Pokémon numbered below 400 as its training "
                "set, and the other 70 as its test set. It starts with a separate Σ and two features, Defense and "
                "Sp. Def. There are six features in all."
            ),
            prediction_prompt=translatable("What does it take to reach a test accuracy of 75%?"),
            choices={
                "features": translatable("More features"),
                "sharing": translatable("Sharing Σ"),
                "both": translatable("More features and a shared Σ"),
            },
            correct_choice="both",
            answer=translatable(
                "It takes both. With two features, either model is about as accurate as guessing. With six, "
                "separate Σ reaches 64%, and shared Σ reaches 77%."
            ),
        ),
    ),
)
