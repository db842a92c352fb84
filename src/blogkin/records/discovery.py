"""Blogs that were found on the web."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from blogkin.records.display import Records
from blogkin.records.friends import Strength
from blogkin.records.posts import Post
from blogkin.records.reports import AddReport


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
    and the private hosts that were not visited, by the reason. `interrupted` says that Ctrl-C ended
    the search early. `added` is the report of `add=True`.
    """

    def __init__(
        self,
        blogs: Iterable[Discovery] = (),
        *,
        visited: int = 0,
        scored: int = 0,
        skipped: Mapping[str, int] | None = None,
        interrupted: bool = False,
    ) -> None:
        super().__init__(blogs)
        self.visited, self.scored, self.skipped = visited, scored, dict(skipped or {})
        self.interrupted = interrupted
        self.added: AddReport | None = None
