"""What to read, who reviews what, and who meets whom."""

from dataclasses import dataclass
from typing import Literal

from blogkin.records.display import short_repr
from blogkin.records.friends import Strength
from blogkin.records.posts import Post

Flag = Literal["displaced", "no close reviewer", "too few reviewers", "no words"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Recommendation:
    """A post for `writer` to read, and `words` in it that they use too.

    With `like=`, `writer` is the liked writer whom the post is closest to.
    """

    writer: str
    rank: int
    post: Post
    score: float
    strength: Strength
    words: tuple[str, ...]

    __repr__ = short_repr


@dataclass(frozen=True, slots=True, kw_only=True)
class Assignment:
    """One reviewer of one text. `flag` marks a text that is poorly served, and says why.

    `title` is the opening of a text that has none. A text for which `min_strength` leaves no
    reviewer has one record without any.
    """

    id: str | None
    title: str
    reviewer: str | None = None
    score: float | None = None
    strength: Strength | None = None
    words: tuple[str, ...] = ()
    flag: Flag | None = None

    __repr__ = short_repr


@dataclass(frozen=True, slots=True, kw_only=True)
class Pair:
    """Two writers who should meet, and `words` that both use."""

    a: str
    b: str
    score: float
    strength: Strength
    words: tuple[str, ...]

    __repr__ = short_repr
