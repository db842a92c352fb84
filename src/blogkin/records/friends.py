"""Matches between writers, and the reasons behind them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from blogkin.records.display import short_repr, why_html
from blogkin.records.posts import Post

Strength = Literal["strong", "fair", "weak"]
# The first of two writers links "to" the other, is linked "from" them, or "both".
Linked = Literal["to", "from", "both"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Friend:
    """One place in a writer's list. `closest_post` is filled by `match`.

    `linked` says which way their posts link to each other already, if they do.
    """

    writer: str
    rank: int
    friend: str
    score: float
    strength: Strength
    words: tuple[str, ...] = ()
    closest_post: Post | None = None
    linked: Linked | None = None

    __repr__ = short_repr


@dataclass(frozen=True, slots=True, kw_only=True)
class SharedTopic:
    """A topic of both writers. `part` is its addend in the `two-level` score."""

    topic: str
    posts_a: int
    posts_b: int
    part: float | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class PostPair:
    """A post by each of two writers, their cosine, and the shared words as each wrote them."""

    a: Post
    b: Post
    similarity: float
    words: tuple[str, ...]

    __repr__ = short_repr


@dataclass(frozen=True, slots=True, kw_only=True)
class SharedWord:
    """A telling word or phrase, how many posts on each side use it, and when both were using it."""

    word: str
    posts_a: int
    posts_b: int
    since: datetime | None
    until: datetime | None

    __repr__ = short_repr


@dataclass(frozen=True, slots=True, kw_only=True)
class Why:
    """The reasons behind one match."""

    a: str
    b: str
    method: str
    score: float
    strength: Strength
    topics: tuple[SharedTopic, ...]
    words: tuple[SharedWord, ...]
    pairs: tuple[PostPair, ...]
    linked: Linked | None = None

    __repr__ = short_repr
    _repr_html_ = why_html
