"""What the explorer shows. Posts come as short excerpts, and every link is http or https."""

from dataclasses import dataclass
from datetime import datetime

from blogkin.records import Strength, Why, Writer
from blogkin.records.friends import Linked


@dataclass(frozen=True, slots=True, kw_only=True)
class Excerpt:
    """A short part of a post. `marks` are the start and end, in characters, of shared words."""

    title: str | None
    date: datetime | None
    url: str | None
    text: str
    marks: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class WriterCard:
    """A writer in a list, with their telling words and the numbers of their community and area.

    In the results of a search, `matches` say where each of its words was found.
    """

    name: str
    posts: int
    words: tuple[str, ...]
    community: int | None
    area: int | None
    matches: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class WriterList:
    """One page of a list of `total` writers, from 1. If `partial`, none fits all of a search."""

    total: int
    page: int
    pages: int
    writers: tuple[WriterCard, ...]
    partial: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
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


@dataclass(frozen=True, slots=True, kw_only=True)
class CommunityPage:
    """A community and one page of its writers, the most central first."""

    community: CommunityCard
    members: WriterList


@dataclass(frozen=True, slots=True, kw_only=True)
class StartPost:
    """A post that stands for `share` of its writer's posts, or one that the keeper pinned."""

    post: Excerpt
    share: float | None = None
    words: tuple[str, ...] = ()
    pinned: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Interest:
    """A topic, the share of a writer's posts that are in it, and their number in each period."""

    topic: str
    share: float
    posts: tuple[int, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Phase:
    """A stretch of a writer's posts, and its telling words."""

    since: datetime | None
    until: datetime | None
    words: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Interests:
    """What a writer writes about, and when. `periods` are the first months of equal spans.

    `subjects` are named by the writer's own words, and count the posts that use the first of them.
    `topics` are those that `topic=` takes.
    """

    periods: tuple[str, ...]
    months_per_period: int
    subjects: tuple[Interest, ...]
    topics: tuple[Interest, ...]
    phases: tuple[Phase, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class WriterOverview:
    """A writer: their words, their community, where to start reading, and their interests."""

    writer: Writer
    words: tuple[str, ...]
    community: CommunityCard | None
    start_here: tuple[StartPost, ...]
    interests: Interests


@dataclass(frozen=True, slots=True, kw_only=True)
class Suggestion:
    """A friend or a reader, with the shared words and a post of theirs.

    `linked` says whether the writer already links "to" them, is linked "from" them, or "both".
    """

    rank: int
    name: str
    score: float
    strength: Strength
    words: tuple[str, ...]
    post: Excerpt | None
    url: str | None
    feed: str | None
    pinned: bool = False
    linked: Linked | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Suggestions:
    """The closest writers first. `close_match` is false if little stands behind any of them."""

    method: str
    close_match: bool
    friends: tuple[Suggestion, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class PassagePair:
    """A passage by each of two writers, and the cosine of their posts."""

    a: Excerpt
    b: Excerpt
    similarity: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Reasons(Why):
    """What two writers have in common, with passages in place of whole posts."""

    pairs: tuple[PassagePair, ...]  # type: ignore[assignment]


@dataclass(frozen=True, slots=True, kw_only=True)
class Disc:
    """A community's place on the map, and its writers'. Neighbours are about 2 apart.

    The disc without a number holds those in no community.
    """

    community: int | None
    id: str | None
    area: int | None
    label: str
    x: float
    y: float
    radius: float
    names: tuple[str, ...]
    xs: tuple[float, ...]
    ys: tuple[float, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class AreaDisc:
    """The disc around an area's communities."""

    area: int
    label: str
    x: float
    y: float
    radius: float


@dataclass(frozen=True, slots=True, kw_only=True)
class WriterMap:
    """`shown` of the `total` writers: in a very large library, each community's most central."""

    total: int
    shown: int
    discs: tuple[Disc, ...]
    areas: tuple[AreaDisc, ...]
