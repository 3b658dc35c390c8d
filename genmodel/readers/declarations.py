"""What a file declares about a column. A declaration takes precedence over inference."""

from dataclasses import dataclass
from typing import Literal

type Kind = Literal["numeric", "categorical", "text"]
type Role = Literal["class", "feature", "ignored"]


@dataclass(frozen=True)
class Declaration:
    """A `kind` or `role` of None is inferred."""

    kind: Kind | None = None
    values: tuple[str, ...] = ()  # the categories of a categorical column; empty if they are not listed
    role: Role | None = None


UNDECLARED = Declaration()
