"""The structure of a lesson. Its text fields are gettext ids, to be passed to `tr`."""

from dataclasses import dataclass
from typing import Any

from genmodel.scenes.board_scene import BoardScene


@dataclass(frozen=True)
class Part:
    id: str
    title: str
    scene: BoardScene[Any]
    question: str
    text: str
    prediction_prompt: str
    choices: dict[str, str]  # each choice's text, keyed by id
    correct_choice: str  # the id of the correct choice
    answer: str  # holds for the lesson's own data; a blank line separates paragraphs


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    parts: tuple[Part, ...]

    def get_address(self, part: Part) -> str:
        """Return the address of `part`'s page. The first part has the lesson's own address."""
        return self.id if part is self.parts[0] else part.id
