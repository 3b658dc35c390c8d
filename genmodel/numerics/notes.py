"""Notes that record how a fit was regularised, and their translated messages."""

from dataclasses import dataclass
from typing import Literal

from genmodel.i18n import tr, translatable

type NoteId = Literal[
    "constant-features",
    "redundant-directions",
    "all-classes-flat",
    "class-flat",
    "shared-too-few-rows",
    "class-too-few-rows",
    "shrunk-to-identity",
    "shrunk-to-shared",
    "incomplete-rows-used",
    "incomplete-rows-dropped",
]

_SHARED_TOO_FEW_ROWS = translatable(
    "There are too few rows to estimate a shared Σ of {count} features, so it is shrunk towards equal variances and "
    "no correlations, with shrinkage λ = {shrinkage}."
)
_SHRUNK_TO_SHARED = translatable(
    "Each class’s Σ is shrunk towards the shared Σ. The shared Σ is itself shrunk towards equal variances "
    "and no correlations, with shrinkage λ = {shrinkage}."
)

# The singular and plural message of each note.
MESSAGES: dict[NoteId, tuple[str, str]] = {
    "constant-features": (
        translatable("One feature has the same value in every row, so the model ignores it."),
        translatable("{count} features have the same value in every row, so the model ignores them."),
    ),
    "redundant-directions": (
        translatable(
            "The points never vary in one direction, because a feature is a combination of others or there are too few "
            "points. The model ignores that direction."
        ),
        translatable(
            "The points never vary in {count} directions, because features are combinations of others or there are too "
            "few points. The model ignores those directions."
        ),
    ),
    "all-classes-flat": (
        translatable(
            "Every class has zero variance in one direction. The model sets the standard deviation there to a "
            "tenth of the distance between the classes."
        ),
        translatable(
            "Every class has zero variance in {count} directions. The model sets the standard deviation there to "
            "a tenth of the distance between the classes."
        ),
    ),
    "class-flat": (
        translatable(
            "Class {name} has zero variance in one direction. The model sets its standard deviation there to a "
            "tenth of its distance to the nearest class."
        ),
        translatable(
            "Class {name} has zero variance in {count} directions. The model sets its standard deviation there to "
            "a tenth of its distance to the nearest class."
        ),
    ),
    "shared-too-few-rows": (_SHARED_TOO_FEW_ROWS, _SHARED_TOO_FEW_ROWS),
    "class-too-few-rows": (
        translatable(
            "Class {name} has too few rows to estimate its own Σ, so its Σ is shrunk towards the shared Σ. The "
            "shared Σ is itself shrunk towards equal variances and no correlations, with shrinkage λ = "
            "{shrinkage}."
        ),
        translatable(
            "{count} classes have too few rows to estimate their own Σ, so each Σ is shrunk towards the shared Σ. "
            "The shared Σ is itself shrunk towards equal variances and no correlations, with shrinkage λ = "
            "{shrinkage}."
        ),
    ),
    "shrunk-to-identity": (
        translatable(
            "The shared Σ is shrunk towards equal variances and no correlations, with shrinkage λ = {shrinkage}."
        ),
        translatable(
            "Each class’s Σ is shrunk towards equal variances and no correlations, with shrinkage λ = {shrinkage}."
        ),
    ),
    "shrunk-to-shared": (_SHRUNK_TO_SHARED, _SHRUNK_TO_SHARED),
    "incomplete-rows-used": (
        translatable("One training row has missing features. Naive Bayes uses the values that it has."),
        translatable("{count} training rows have missing features. Naive Bayes uses the values that they have."),
    ),
    "incomplete-rows-dropped": (
        translatable("One training row has missing features, so the fit leaves it out."),
        translatable("{count} training rows have missing features, so the fit leaves them out."),
    ),
}


@dataclass(frozen=True)
class RegularisationNote:
    id: NoteId
    count: int  # of features, directions, classes or rows
    name: str = ""  # of the class
    shrinkage: float = 0.0  # λ

    @property
    def message(self) -> str:
        singular, plural = MESSAGES[self.id]
        message = singular if self.count == 1 else plural
        return tr(message, count=self.count, name=self.name, shrinkage=f"{self.shrinkage:.3g}")
