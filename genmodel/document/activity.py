"""The schema of an activity: a teacher's task, stored in the document that it applies to."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from genmodel.data.limits import MAX_QUESTION_LENGTH, MAX_STUDENT_NAME_LENGTH

GoalKind = Literal["ellipse", "hyperbola", "through-origin", "beats", "hand-line"]
ComparedModel = Literal["shared", "separate", "naive-bayes"]
Region = Literal["points", "data", "model", "prior", "layers", "tabs", "controls", "result", "scores", "numbers"]
Restriction = Literal["locked", "hidden"]
MAX_STUDENT_SAMPLE_SIZE = 1000


class Goal(Struct, frozen=True):
    kind: GoalKind
    percent: Annotated[float, Meta(gt=0, le=100)] = 5  # the tolerance, or the required margin
    winner: ComparedModel = "separate"
    loser: ComparedModel = "shared"


class Activity(Struct, frozen=True):
    id: Annotated[str, Meta(max_length=40)]
    question: Annotated[str, Meta(max_length=MAX_QUESTION_LENGTH)] = ""
    regions: dict[Region, Restriction] = {}  # regions that are not listed are unrestricted
    goal: Goal | None = None
    own_sample: Annotated[int, Meta(ge=2, le=MAX_STUDENT_SAMPLE_SIZE)] | None = None  # resampled points per class
    preset: str | None = None  # the teacher's starting preset; any other counts only once it is edited
    is_started: bool = False
    student: Annotated[str, Meta(max_length=MAX_STUDENT_NAME_LENGTH)] = ""  # the submitter's name
