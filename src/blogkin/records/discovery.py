"""Blogs that were found on the web."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from blogkin.records.display import Records
from blogkin.records.friends import Strength
from blogkin.records.posts import Post
from blogkin.records.reports import AddReport

Ending = Literal["sites", "hops", "links", "interrupted"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Discovery:
    """A blog outside the library, named `friend`, and the `writer` whom it is closest to.

    `via` names the writers whose links led to it, from a start to the one who links to it.
    `closest_post` is the blog's post that is closest to the writer's: the one to start with.
    """

    writer: str
    rank: int
    friend: str
    score: float
    strength: Strength
    words: tuple[str, ...]
    url: str
    feed: str
    via: tuple[str, ...]
    closest_post: Post | None


class Discoveries(Records[Discovery]):
    """A list of blogs, the closest first, that also says how the search went.

    Of the `visited` sites, `scored` were blogs that could be listed. `skipped` counts the others,
    and the private hosts that were not visited, by the reason. `ended` says what stopped the
    search: the limit on "sites" or "hops", no more "links", or Ctrl-C, which is "interrupted".
    `added` is the report of `add=True`.
    """

    def __init__(
        self,
        blogs: Iterable[Discovery] = (),
        *,
        visited: int = 0,
        scored: int = 0,
        skipped: Mapping[str, int] | None = None,
        ended: Ending = "links",
    ) -> None:
        super().__init__(blogs)
        self.visited, self.scored, self.skipped = visited, scored, dict(skipped or {})
        self.ended = ended
        self.added: AddReport | None = None

    @property
    def interrupted(self) -> bool:
        return self.ended == "interrupted"
