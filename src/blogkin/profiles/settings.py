"""How a writer's posts are picked."""

import math
from dataclasses import dataclass
from numbers import Integral, Real

from blogkin.errors import UsageError

PROFILE_METHODS = ("coverage", "centroid", "cluster", "random", "newest", "longest")
METHODS_WITH_DIVERSITY = ("centroid", "cluster")


@dataclass(frozen=True, kw_only=True)
class ProfileSettings:
    """`diversity` is the paper's λ. `max_words` is a budget for all of one writer's picks."""

    method: str = "coverage"
    size: int = 5
    diversity: float | None = None
    max_words: int | None = None

    def __post_init__(self) -> None:
        if self.method not in PROFILE_METHODS:
            raise UsageError(
                f"There is no profile method {self.method!r}. "
                f"Choose from: {', '.join(PROFILE_METHODS)}."
            )
        if not _is_count(self.size):
            raise UsageError(f"--size is a whole number of posts, at least 1, not {self.size!r}.")
        if self.max_words is not None and not _is_count(self.max_words):
            raise UsageError(
                f"--max-words is a whole number of words, at least 1, not {self.max_words!r}."
            )
        if self.diversity is None:
            return
        if self.method not in METHODS_WITH_DIVERSITY:
            raise UsageError(
                f"The {self.method} method does not use --diversity. "
                f"Leave it out, or use --method {' or '.join(METHODS_WITH_DIVERSITY)}."
            )
        if not _is_weight(self.diversity):
            raise UsageError(f"--diversity is a finite number, 0 or more, not {self.diversity!r}.")


def _is_count(value: object) -> bool:
    return isinstance(value, Integral) and int(value) >= 1


def _is_weight(value: object) -> bool:
    return isinstance(value, Real) and 0 <= float(value) < math.inf
