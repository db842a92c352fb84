"""The JSON form of the library's records, in the API and in a static site's files."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from blogkin import records
from blogkin.library.exploring.excerpts import marks
from blogkin.library.exploring.explorer import Portrait
from blogkin.library.exploring.friends import FriendList
from blogkin.library.exploring.timelines import Interests
from blogkin.library.exploring.writers import WriterDirectory
from blogkin.records.friends import Linked


@dataclass(slots=True)
class Excerpt:
    """A short part of a post. `marks` are the start and end, in characters, of shared words."""

    title: str | None
    date: datetime | None
    url: str | None
    text: str
    marks: list[tuple[int, int]]


@dataclass(slots=True)
class CommunityCard:
    """A circle of writers with a shared interest, within a broader `area`.

    Numbers start at 1, with the largest, and change with the library. Store the `id`.
    """

    number: int
    label: str
    words: tuple[str, ...]
    size: int
    id: str
    area: int
    area_label: str


@dataclass(slots=True)
class StartPost:
    """A post that stands for `share` of its writer's posts, or one that the keeper pinned."""

    post: Excerpt
    share: float | None
    words: tuple[str, ...]
    pinned: bool


@dataclass(slots=True)
class WriterOverview:
    """A writer: their words, their community, where to start reading, and their interests."""

    writer: records.Writer
    words: tuple[str, ...]
    community: CommunityCard | None
    start_here: list[StartPost]
    interests: Interests


@dataclass(slots=True)
class Suggestion:
    """A friend or a reader, with the shared words and a post of theirs.

    `linked` says whether the writer already links "to" them, is linked "from" them, or "both".
    """

    rank: int
    name: str
    score: float
    strength: records.Strength
    words: tuple[str, ...]
    post: Excerpt | None
    url: str | None
    feed: str | None
    pinned: bool
    linked: Linked | None


@dataclass(slots=True)
class Suggestions:
    """The closest writers first. `close_match` is false if little stands behind any of them."""

    method: str
    close_match: bool
    friends: list[Suggestion]


@dataclass(slots=True)
class PassagePair:
    """A passage by each of two writers, and the cosine of their posts."""

    a: Excerpt
    b: Excerpt
    similarity: float


@dataclass(frozen=True, kw_only=True)
class Reasons(records.Why):
    """What two writers have in common, with passages in place of whole posts."""

    pairs: list[PassagePair]  # type: ignore[assignment]


def community(each: records.Community) -> CommunityCard:
    named = each.number, each.label, each.words
    return CommunityCard(*named, len(each.writers), each.id, each.area, each.area_label)


def overview(portrait: Portrait) -> WriterOverview:
    writer, words, circle, picks, pinned, interests = portrait
    start_here = [
        StartPost(_excerpt(pick.post), pick.share or None, pick.words, pick.rank <= pinned)
        for pick in picks
    ]
    return WriterOverview(
        writer, words, community(circle) if circle else None, start_here, interests
    )


def suggestions(
    found: FriendList, writers: WriterDirectory, *, marked: bool = False
) -> Suggestions:
    friends = [
        Suggestion(
            each.rank,
            each.friend,
            each.score,
            each.strength,
            each.words,
            _excerpt(post, each.words if marked else ()) if (post := each.closest_post) else None,
            writers.site(each.friend),
            writers.feed(each.friend),
            each.rank <= found.pinned,
            each.linked,
        )
        for each in found.friends
    ]
    return Suggestions(found.method, bool(found.close), friends)


def reasons(why: records.Why) -> Reasons:
    shown = {name: getattr(why, name) for name in why.__slots__}
    shown["pairs"] = [
        PassagePair(_excerpt(pair.a, pair.words), _excerpt(pair.b, pair.words), pair.similarity)
        for pair in why.pairs
    ]
    return Reasons(**shown)


def _excerpt(post: records.Post, words: Collection[str] = ()) -> Excerpt:
    return Excerpt(post.title, post.date, post.url, post.text, marks(post.text, words))
