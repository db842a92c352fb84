"""The frozen records that go into and come out of a library."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

Strength = Literal["strong", "fair", "weak"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Post:
    """One post, in plain text. A co-authored post is one record for each of its writers."""

    writer: str
    text: str
    id: str | None = None
    date: datetime | None = None
    title: str | None = None
    url: str | None = None
    comments: str | None = None
    topics: tuple[str, ...] = ()
    coauthors: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Writer:
    """What a library holds of one writer. `feed` is set only where it is safe to publish."""

    name: str
    posts: int
    first: datetime | None
    last: datetime | None
    url: str | None = None
    feed: str | None = None
    discoverable: bool = True


@dataclass(frozen=True, slots=True, kw_only=True)
class Friend:
    """One place in a writer's list. `closest_post` is filled by `match`."""

    writer: str
    rank: int
    friend: str
    score: float
    strength: Strength
    words: tuple[str, ...] = ()
    closest_post: Post | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Pick:
    """A post that stands for `share` of its writer's posts, which are about `words`."""

    rank: int
    post: Post
    share: float
    words: tuple[str, ...]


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


@dataclass(frozen=True, slots=True, kw_only=True)
class SharedWord:
    """A telling word, how many posts on each side use it, and when both were using it."""

    word: str
    posts_a: int
    posts_b: int
    since: datetime | None
    until: datetime | None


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


@dataclass(frozen=True, slots=True, kw_only=True)
class Community:
    """A circle of writers, the most central first. Numbers start at 1, with the largest."""

    number: int
    label: str
    words: tuple[str, ...]
    writers: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class TopicShare:
    """A topic with a text's probability for it, or the share of a writer's posts in it."""

    topic: str
    share: float


@dataclass(frozen=True, slots=True)
class Failure:
    """A file or feed that could not be read while the others were."""

    source: str
    reason: str

    @property
    def message(self) -> str:
        return f"{self.source}: {self.reason}"


@dataclass(frozen=True, slots=True, kw_only=True)
class AddReport:
    """What `add` or `refresh` kept and skipped, and why."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    wordless: int = 0
    writers: int = 0
    subscribed: int = 0
    feeds_read: int = 0
    skipped: dict[str, int] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    failed_files: tuple[Failure, ...] = ()
    failed_feeds: tuple[Failure, ...] = ()
