"""Posts and their writers."""

from dataclasses import dataclass
from datetime import datetime

from blogkin.records.display import short_repr


@dataclass(frozen=True, slots=True, kw_only=True)
class Post:
    """One post, in plain text. A co-authored post is one record for each of its writers.

    `links` are the web addresses that the post links to.
    """

    writer: str
    text: str
    id: str | None = None
    date: datetime | None = None
    title: str | None = None
    url: str | None = None
    comments: str | None = None
    topics: tuple[str, ...] = ()
    coauthors: tuple[str, ...] = ()
    links: tuple[str, ...] = ()

    __repr__ = short_repr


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

    __repr__ = short_repr
